#include "document/decider.h"

#include "base/worker.h"
#include "model/calibrate.h"

struct _TsDecider
{
  void (*func) (gpointer owner);
  gpointer owner;
  TsWorker *worker;
  TsModel *given;
  gboolean measured; /* or being measured */
  TsModel *decided;
};

typedef struct
{
  TsModel *model;
  TsDataset *dataset;
} Request;

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_model_ensure_calibration (request->model, request->dataset);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsDecider *decider = owner;
  g_autoptr (TsModel) calibrated = result;
  g_autoptr (TsModel) before = NULL;

  if (calibrated == NULL || calibrated->calibration == NULL)
    return;

  before = decider->decided;
  decider->decided = ts_model_calibrate (before, calibrated->calibration);
  decider->func (decider->owner);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->model);
  ts_dataset_unref (request->dataset);
  g_free (request);
}

TsDecider *
ts_decider_new (void (*func) (gpointer owner), gpointer owner)
{
  static const TsWorkerClass worker_class = { compute, deliver, free_request,
                                              (GDestroyNotify) ts_model_unref };
  TsDecider *decider = g_new0 (TsDecider, 1);

  decider->func = func;
  decider->owner = owner;
  decider->worker = ts_worker_new (&worker_class, decider);
  return decider;
}

void
ts_decider_free (TsDecider *decider)
{
  ts_worker_free (decider->worker);
  g_clear_pointer (&decider->given, ts_model_unref);
  g_clear_pointer (&decider->decided, ts_model_unref);
  g_free (decider);
}

TsModel *
ts_decider_get_model (TsDecider *decider, TsModel *model, const TsDecision *decision,
                      TsDataset *dataset)
{
  if (model != decider->given)
    {
      ts_worker_cancel (decider->worker);
      ts_set_counted (&decider->given, model, ts_model);
      ts_set_counted (&decider->decided, model, ts_model);
      decider->measured = model == NULL || model->calibration != NULL;
    }
  if (model != NULL && !ts_decision_equal (decision, &decider->decided->decision))
    {
      g_autoptr (TsModel) before = decider->decided;

      decider->decided = ts_model_decide (before, decision);
    }
  if (!decider->measured && dataset != NULL)
    {
      Request request = { ts_model_ref (model), ts_dataset_ref (dataset) };

      decider->measured = TRUE;
      ts_worker_submit (decider->worker, g_memdup2 (&request, sizeof request));
    }
  return decider->decided;
}
