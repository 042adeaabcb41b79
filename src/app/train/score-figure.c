#include "app/train/score-figure.h"

#include "analysis/evaluate/evaluation.h"
#include "analysis/evaluate/report.h"
#include "model/score.h"

#include <math.h>

struct _TsScoreFigure
{
  TsPanel parent_instance;

  TsWorker *worker;
  GtkLabel *caption;
  GtkLabel *value;
};

G_DEFINE_FINAL_TYPE (TsScoreFigure, ts_score_figure, TS_TYPE_PANEL)

typedef struct
{
  TsModel *model;
  TsDataset *dataset;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->model);
  ts_dataset_unref (request->dataset);
  g_free (request);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_score_new (request->model, request->dataset,
                       ts_evaluation_choose_part (request->dataset), job);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  g_autoptr (TsScore) score = result;
  g_autofree char *text = ts_report_format_headline (score);

  gtk_label_set_label (TS_SCORE_FIGURE (owner)->value, text);
}

static const TsWorkerClass worker_class = {
  compute, deliver, free_request, (GDestroyNotify) ts_score_free, .live = TRUE,
};

static void
on_dataset_changed (TsScoreFigure *self)
{
  TsDataset *dataset = ts_document_get_dataset (ts_panel_get_document (self));
  TsPart part = dataset != NULL ? ts_evaluation_choose_part (dataset) : TS_PART_TEST;
  TsTask task = dataset != NULL ? dataset->encoder->task : TS_TASK_CLASSIFY;

  ts_worker_cancel (self->worker);
  gtk_label_set_label (self->caption, ts_report_name_headline (task, part));
  gtk_label_set_label (self->value, "—");
}

static void
on_model_changed (TsScoreFigure *self)
{
  TsDocument *document = ts_panel_get_document (self);
  Request *request;

  if (ts_document_get_dataset (document) == NULL)
    return;

  request = g_new (Request, 1);
  request->model = ts_model_ref (ts_document_get_model (document));
  request->dataset = ts_dataset_ref (ts_document_get_dataset (document));
  ts_worker_submit (self->worker, request);
}

static void
ts_score_figure_class_init (TsScoreFigureClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (on_dataset_changed));
  ts_panel_class_follow (klass, "notify::model", G_CALLBACK (on_model_changed));

  ts_widget_class_set_template (widget_class, "score-figure.ui");
  gtk_widget_class_bind_template_child (widget_class, TsScoreFigure, caption);
  gtk_widget_class_bind_template_child (widget_class, TsScoreFigure, value);
}

static void
ts_score_figure_init (TsScoreFigure *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ts_panel_add_worker (self, &worker_class);
}
