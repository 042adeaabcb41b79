#include "document/assessor.h"

#include "analysis/verdict/data-findings.h"
#include "base/worker.h"

struct _TsAssessor
{
  GObject parent_instance;

  TsDocument *document;
  TsDataset *dataset;
  TsWorker *examiner, *fitter, *judge;
  GPtrArray *data_findings;
  TsYardsticks *yardsticks;
  TsModel *judged; /* the model that the assessment is or will be of */
  TsStop stop;     /* how its run stood then */
  TsAssessment *assessment;
};

G_DEFINE_FINAL_TYPE (TsAssessor, ts_assessor, G_TYPE_OBJECT)

typedef struct
{
  TsSnapshot *snapshot;
  TsModel *model;
  TsYardsticks *yardsticks;
  GPtrArray *data_findings;
} Request;

static void
submit (TsAssessor *self, TsModel *model)
{
  Request request = { ts_snapshot_ref (ts_document_get_snapshot (self->document)),
                      ts_model_ref (model), ts_yardsticks_ref (self->yardsticks),
                      g_ptr_array_ref (self->data_findings) };

  self->judged = ts_model_ref (model);
  self->stop = ts_document_get_stop (self->document);
  ts_worker_submit (self->judge, g_memdup2 (&request, sizeof request));
}

static void
change_dataset (TsAssessor *self, TsDataset *dataset)
{
  ts_worker_cancel (self->examiner);
  ts_worker_cancel (self->fitter);
  g_clear_pointer (&self->data_findings, g_ptr_array_unref);
  g_clear_pointer (&self->yardsticks, ts_yardsticks_unref);
  ts_set_counted (&self->dataset, dataset, ts_dataset);
  if (dataset != NULL)
    ts_worker_submit (self->examiner, ts_dataset_ref (dataset));
}

static void
update (TsAssessor *self)
{
  TsDocument *document = self->document;
  TsDataset *dataset = ts_document_get_dataset (document);
  gboolean rests =
      dataset != NULL && ts_document_is_at_rest (document) && ts_document_get_epoch (document) > 0;
  TsModel *model = rests ? ts_document_get_model (document) : NULL;
  gboolean changed = dataset != self->dataset;

  if (changed)
    change_dataset (self, dataset);
  if (changed || model != self->judged || self->stop != ts_document_get_stop (document))
    {
      changed |= self->assessment != NULL;
      ts_worker_cancel (self->judge);
      g_clear_pointer (&self->judged, ts_model_unref);
      g_clear_pointer (&self->assessment, ts_assessment_free);
    }

  if (model != NULL && self->yardsticks == NULL && ts_worker_get_job (self->fitter) == NULL)
    ts_worker_submit (self->fitter, ts_dataset_ref (dataset));
  if (model != NULL && self->judged == NULL && self->yardsticks != NULL
      && self->data_findings != NULL)
    submit (self, model);
  if (changed)
    g_signal_emit_by_name (self, "changed");
}

static gpointer
examine (gpointer request, TsJob *job, GError **error)
{
  const TsDataset *dataset = request;

  return ts_findings_examine_data (dataset->data, dataset->split, dataset, job);
}

static void
take_findings (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TS_ASSESSOR (owner)->data_findings = result;
  update (owner);
  g_signal_emit_by_name (owner, "changed");
}

static gpointer
fit (gpointer dataset, TsJob *job, GError **error)
{
  return ts_yardsticks_new (dataset, job);
}

static void
take_yardsticks (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TS_ASSESSOR (owner)->yardsticks = result;
  update (owner);
}

static gpointer
assess (gpointer data, TsJob *job, GError **error)
{
  const Request *request = data;

  return ts_assessment_new (request->snapshot, request->model, request->yardsticks,
                            request->data_findings, job);
}

static void
take_assessment (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TS_ASSESSOR (owner)->assessment = result;
  g_signal_emit_by_name (owner, "changed");
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_snapshot_unref (request->snapshot);
  ts_model_unref (request->model);
  ts_yardsticks_unref (request->yardsticks);
  g_ptr_array_unref (request->data_findings);
  g_free (request);
}

static const TsWorkerClass examiner_class = { examine, take_findings,
                                              (GDestroyNotify) ts_dataset_unref,
                                              (GDestroyNotify) g_ptr_array_unref };
static const TsWorkerClass fitter_class = { fit, take_yardsticks, (GDestroyNotify) ts_dataset_unref,
                                            (GDestroyNotify) ts_yardsticks_unref };
static const TsWorkerClass judge_class = { assess, take_assessment, free_request,
                                           (GDestroyNotify) ts_assessment_free };

TsAssessor *
ts_assessor_get (TsDocument *document)
{
  TsAssessor *self = g_object_get_data (G_OBJECT (document), "ts-assessor");

  if (self != NULL)
    return self;

  self = g_object_new (TS_TYPE_ASSESSOR, NULL);
  self->document = document;
  g_object_set_data_full (G_OBJECT (document), "ts-assessor", self, g_object_unref);
  g_signal_connect_swapped (document, "changed", G_CALLBACK (update), self);
  update (self);
  return self;
}

GPtrArray *
ts_assessor_get_data_findings (TsAssessor *self)
{
  return self->data_findings;
}

const TsAssessment *
ts_assessor_get_assessment (TsAssessor *self)
{
  return self->assessment;
}

GPtrArray *
ts_assessor_get_findings (TsAssessor *self)
{
  return self->assessment != NULL ? self->assessment->findings : self->data_findings;
}

/* Several options are always settings, which may only be valid together. */
gboolean
ts_assessor_cure (TsAssessor *self, const TsFinding *finding, GError **error)
{
  g_auto (GStrv) words = g_strdupv (finding->options);
  g_auto (TsOptions) options = { .settings = *ts_document_get_settings (self->document) };

  if (words[2] == NULL)
    return ts_document_set_option (self->document, words[0], words[1], error);

  for (GStrv word = words; *word != NULL; word += 2)
    if (!ts_options_edit (&options, word[0], word[1], error))
      return FALSE;
  return ts_document_set_settings (self->document, &options.settings, error);
}

static void
ts_assessor_finalize (GObject *object)
{
  TsAssessor *self = TS_ASSESSOR (object);

  change_dataset (self, NULL);
  ts_worker_free (self->examiner);
  ts_worker_free (self->fitter);
  ts_worker_free (self->judge);
  g_clear_pointer (&self->judged, ts_model_unref);
  g_clear_pointer (&self->assessment, ts_assessment_free);
  G_OBJECT_CLASS (ts_assessor_parent_class)->finalize (object);
}

static void
ts_assessor_class_init (TsAssessorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_assessor_finalize;
  g_signal_new ("changed", TS_TYPE_ASSESSOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
ts_assessor_init (TsAssessor *self)
{
  self->examiner = ts_worker_new (&examiner_class, self);
  self->fitter = ts_worker_new (&fitter_class, self);
  self->judge = ts_worker_new (&judge_class, self);
}
