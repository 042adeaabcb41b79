#include "app/cost/gradients-panel.h"

#include "plot/training/charts.h"

typedef struct
{
  TsSnapshot *snapshot;
  TsPathFinder *finder;
  TsGradients *previous; /* or NULL */
} Request;

struct _TsGradientsPanel
{
  TsChartPanel parent_instance;

  TsWorker *worker;
  TsPathFinder *finder;
  TsGradients *gradients;
};

G_DEFINE_FINAL_TYPE (TsGradientsPanel, ts_gradients_panel, TS_TYPE_CHART_PANEL)

gboolean
ts_gradients_panel_applies (TsDocument *document)
{
  const TsSnapshot *snapshot = ts_document_get_snapshot (document);

  return snapshot != NULL && snapshot->dataset != NULL
         && ts_gradient_check_applies (&snapshot->model->network);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_snapshot_unref (request->snapshot);
  ts_path_finder_unref (request->finder);
  g_clear_pointer (&request->previous, ts_gradients_unref);
  g_free (request);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_gradients_new (request->snapshot, request->finder, request->previous, job);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsGradientsPanel *self = owner;

  g_clear_pointer (&self->gradients, ts_gradients_unref);
  self->gradients = result;
  ts_chart_panel_show (self, result != NULL ? ts_chart_new_gradients (result) : NULL);
}

static const TsWorkerClass worker_class = { compute, deliver, free_request,
                                            (GDestroyNotify) ts_gradients_unref, .live = TRUE };

/* Even while hidden, so that it keeps no data alive that has been closed. */
static void
forget (TsGradientsPanel *self)
{
  ts_worker_cancel (self->worker);
  deliver (self, NULL, NULL, NULL);
}

static void
update (TsGradientsPanel *self)
{
  TsDocument *document = ts_panel_get_document (self);
  Request *request;

  if (!ts_gradients_panel_applies (document))
    return;

  request = g_new0 (Request, 1);
  request->snapshot = ts_snapshot_ref (ts_document_get_snapshot (document));
  request->finder = ts_path_finder_ref (self->finder);
  ts_set_counted (&request->previous, self->gradients, ts_gradients);
  ts_worker_submit (self->worker, request);
}

static void
ts_gradients_panel_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::dataset", G_CALLBACK (forget), panel,
                           G_CONNECT_SWAPPED);
}

static void
ts_gradients_panel_finalize (GObject *object)
{
  TsGradientsPanel *self = TS_GRADIENTS_PANEL (object);

  ts_path_finder_unref (self->finder);
  g_clear_pointer (&self->gradients, ts_gradients_unref);
  G_OBJECT_CLASS (ts_gradients_panel_parent_class)->finalize (object);
}

static void
ts_gradients_panel_class_init (TsGradientsPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_gradients_panel_finalize;
  TS_PANEL_CLASS (klass)->attach = ts_gradients_panel_attach;
  ts_panel_class_follow (klass, "notify::snapshot", G_CALLBACK (update));
  ts_panel_class_follow (klass, "notify::model", G_CALLBACK (ts_chart_panel_mark_moment));
}

static void
ts_gradients_panel_init (TsGradientsPanel *self)
{
  self->worker = ts_panel_add_worker (self, &worker_class);
  self->finder = ts_path_finder_new (TS_PATH_QUICK);
}
