#include "app/explain/explain-panel.h"

#include "analysis/explain/wording.h"
#include "app/sidebar/drop-down.h"
#include "model/scan.h"
#include "plot/label.h"

#include <glib/gi18n.h>

#define ANSWERS_WIDTH 120

typedef struct
{
  TsQuestion question;
  TsDataset *dataset;
  TsCrowd *crowd; /* of that dataset, once it has been drawn */
  const TsExplainPanelClass *klass;
  gpointer result;
} Request;

typedef struct
{
  TsWorker *worker;
  GtkDropDown *answers;
  gulong answers_handler;
  TsEncoder *encoder; /* whose answers are listed */
  TsDataset *dataset; /* whose crowd is kept */
  TsCrowd *crowd;
  gpointer result;
} TsExplainPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TsExplainPanel, ts_explain_panel, TS_TYPE_PLOT_PANEL)

static void
draw_words (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer words)
{
  ts_label_draw (cr, palette, words, width / 2, height / 2, &(TsLabelStyle){ 0.5, 0.5, width });
}

/* Takes @result. Without one, it shows the static text @words. */
static void
show (TsExplainPanel *self, gpointer result, const char *words)
{
  TsExplainPanelPrivate *priv = ts_explain_panel_get_instance_private (self);
  TsExplainPanelClass *klass = TS_EXPLAIN_PANEL_GET_CLASS (self);
  TsPlotView *view = ts_plot_panel_get_view (self);
  g_autofree char *summary = result != NULL ? klass->summarize (result) : g_strdup (words);

  ts_plot_view_set_plot (view, result != NULL ? klass->draw : draw_words,
                         result != NULL ? result : (gpointer) words);
  ts_plot_view_set_summary (view, summary);
  g_clear_pointer (&priv->result, klass->free_result);
  priv->result = result;
}

static TsCrowd *
draw_crowd (const Request *request)
{
  const TsTable *table = request->question.table;
  g_autoptr (TsBinding) binding = NULL;

  if (request->dataset != NULL)
    return ts_crowd_new_for_dataset (request->dataset);
  binding = ts_binding_new (request->question.model->encoder, table, FALSE, NULL);
  return ts_crowd_new (binding, table, (TsRowSet){ NULL, ts_table_count_rows (table) });
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  if (request->crowd == NULL)
    request->crowd = draw_crowd (request);
  request->result = request->klass->answer (&request->question, request->crowd, job, error);
  return request->result != NULL ? request : NULL;
}

static void
deliver (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  TsExplainPanelPrivate *priv = ts_explain_panel_get_instance_private (owner);
  Request *request = data;

  ts_set_counted (&priv->dataset, request->dataset, ts_dataset);
  ts_set_counted (&priv->crowd, request->crowd, ts_crowd);
  show (owner, g_steal_pointer (&request->result), NULL);
  ts_plot_panel_set_caption (owner, request->question.caption);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->result, request->klass->free_result);
  ts_model_unref (request->question.model);
  g_clear_pointer (&request->question.table, ts_table_unref);
  g_clear_pointer (&request->dataset, ts_dataset_unref);
  g_clear_pointer (&request->crowd, ts_crowd_unref);
  g_free (request->question.record);
  g_free (request->question.caption);
  g_free (request);
}

static const TsWorkerClass worker_class = { compute, deliver, free_request, .live = TRUE };

static void
give_up (TsExplainPanel *self, const char *words)
{
  TsExplainPanelPrivate *priv = ts_explain_panel_get_instance_private (self);

  ts_worker_cancel (priv->worker);
  g_clear_pointer (&priv->dataset, ts_dataset_unref);
  g_clear_pointer (&priv->crowd, ts_crowd_unref);
  ts_plot_panel_set_caption (self, NULL);
  show (self, NULL, words);
}

/* The first choice leaves it to the explanation. Two classes are mirror images, and need none. */
static void
list_answers (TsExplainPanel *self, const TsModel *model)
{
  TsExplainPanelPrivate *priv = ts_explain_panel_get_instance_private (self);
  int n = ts_model_count_answers (model);
  g_autofree const char **names = g_new0 (const char *, n + 2);

  names[0] = _ ("Automatic");
  for (int i = 0; i < n; i++)
    names[i + 1] = ts_answer_get_name (model->encoder, i);
  g_signal_handler_block (priv->answers, priv->answers_handler);
  ts_drop_down_set_names (priv->answers, names);
  gtk_drop_down_set_selected (priv->answers, 0);
  g_signal_handler_unblock (priv->answers, priv->answers_handler);
  gtk_widget_set_visible (GTK_WIDGET (priv->answers), n > 1 && model->encoder->n_classes != 2);
  ts_set_counted (&priv->encoder, model->encoder, ts_encoder);
}

void
ts_explain_panel_refresh (gpointer panel)
{
  TsExplainPanel *self = TS_EXPLAIN_PANEL (panel);
  TsExplainPanelPrivate *priv = ts_explain_panel_get_instance_private (self);
  TsDocument *document = ts_panel_get_document (self);
  TsModel *model = document != NULL ? ts_document_get_model (document) : NULL;
  TsDataset *dataset = document != NULL ? ts_document_get_dataset (document) : NULL;
  const char *lack = _ ("This needs a model and the data that trained it");
  Request *request;
  const char *obstacle;

  if (!gtk_widget_get_mapped (panel))
    return;
  if (model == NULL || (dataset != NULL && dataset->encoder != model->encoder))
    {
      give_up (self, lack);
      return;
    }
  if (model->encoder != priv->encoder)
    {
      give_up (self, _ ("Working it out…"));
      list_answers (self, model);
    }

  request = g_new0 (Request, 1);
  request->klass = TS_EXPLAIN_PANEL_GET_CLASS (self);
  request->question.model = ts_model_ref (model);
  request->question.answer = (int) gtk_drop_down_get_selected (priv->answers) + TS_ANY_ANSWER;
  ts_set_counted (&request->dataset, dataset, ts_dataset);
  if (dataset != NULL && dataset == priv->dataset)
    request->crowd = ts_crowd_ref (priv->crowd);

  obstacle = request->klass->ask (self, &request->question);
  if (obstacle == NULL && (dataset != NULL || request->question.table != NULL))
    ts_worker_submit (priv->worker, request);
  else
    {
      free_request (request);
      give_up (self, obstacle != NULL ? obstacle : lack);
    }
}

static void
ts_explain_panel_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::model", G_CALLBACK (ts_explain_panel_refresh), panel,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::dataset", G_CALLBACK (ts_explain_panel_refresh),
                           panel, G_CONNECT_SWAPPED);
}

static void
ts_explain_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ts_explain_panel_parent_class)->map (widget);
  ts_explain_panel_refresh (widget);
}

/* What was shown may be out of date by the time that the panel is back. */
static void
ts_explain_panel_unmap (GtkWidget *widget)
{
  give_up (TS_EXPLAIN_PANEL (widget), _ ("Working it out…"));
  GTK_WIDGET_CLASS (ts_explain_panel_parent_class)->unmap (widget);
}

static void
ts_explain_panel_finalize (GObject *object)
{
  TsExplainPanelPrivate *priv = ts_explain_panel_get_instance_private (TS_EXPLAIN_PANEL (object));

  g_clear_pointer (&priv->encoder, ts_encoder_unref);
  G_OBJECT_CLASS (ts_explain_panel_parent_class)->finalize (object);
}

static void
ts_explain_panel_class_init (TsExplainPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_explain_panel_finalize;
  GTK_WIDGET_CLASS (klass)->map = ts_explain_panel_map;
  GTK_WIDGET_CLASS (klass)->unmap = ts_explain_panel_unmap;
  TS_PANEL_CLASS (klass)->attach = ts_explain_panel_attach;
}

static void
ts_explain_panel_init (TsExplainPanel *self)
{
  TsExplainPanelPrivate *priv = ts_explain_panel_get_instance_private (self);

  priv->worker = ts_panel_add_worker (self, &worker_class);
  priv->answers = ts_drop_down_new ();
  g_object_set (priv->answers, "width-request", ANSWERS_WIDTH, "visible", FALSE, "margin-end", 6,
                "tooltip-text", _ ("The class or target to explain"), NULL);
  ts_widget_set_spoken_name (priv->answers, _ ("The class or target to explain"));
  priv->answers_handler =
      g_signal_connect_object (priv->answers, "notify::selected",
                               G_CALLBACK (ts_explain_panel_refresh), self, G_CONNECT_SWAPPED);
  ts_plot_panel_add_tool (self, GTK_WIDGET (priv->answers));
}
