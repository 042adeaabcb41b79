#include "app/explain/reasons-panel.h"

#include "app/train/train-hint.h"
#include "plot/explain/reasons.h"

#include <glib/gi18n.h>

#define POPOVER_KEY "ts-reasons-popover"
#define WIDTH 370
#define LINE_HEIGHT 26
#define MOST_LINES 11

struct _TsReasonsPanel
{
  TsExplainPanel parent_instance;

  /* One pair or the other. */
  TsTable *table;
  gsize row;
  TsEncoder *encoder;
  double *record;
};

G_DEFINE_FINAL_TYPE (TsReasonsPanel, ts_reasons_panel, TS_TYPE_EXPLAIN_PANEL)

static const char *
ask (TsExplainPanel *panel, TsQuestion *question)
{
  TsReasonsPanel *self = TS_REASONS_PANEL (panel);
  TsEncoder *encoder = question->model->encoder;
  g_autoptr (TsBinding) binding =
      self->table != NULL ? ts_binding_new (encoder, self->table, FALSE, NULL) : NULL;

  if (self->encoder == encoder)
    question->record = g_memdup2 (self->record, encoder->n_inputs * sizeof (double));
  else if (binding != NULL)
    {
      question->record = g_new (double, encoder->n_inputs);
      question->table = ts_table_ref (self->table);
      question->caption = g_strdup_printf (ts_train_hint_is_untrained (ts_panel_get_document (self))
                                               ? _ ("Row %'zu, untrained network")
                                               : _ ("Row %'zu"),
                                           self->row + 1);
      ts_binding_read (binding, ts_cursor_seek (&(TsCursor){ self->table }, self->row), NULL,
                       question->record);
    }
  return question->record == NULL ? _ ("Pick a row to see the reasons for its prediction") : NULL;
}

static gpointer
answer (const TsQuestion *question, const TsCrowd *crowd, TsJob *job, GError **error)
{
  return ts_reasons_new (question->model, crowd, question->record, question->answer, job, error);
}

static char *
summarize (gconstpointer reasons)
{
  return ts_reasons_plot_summarize (reasons);
}

static void
set_subject (TsReasonsPanel *self, TsTable *table, TsEncoder *encoder, const double *record)
{
  ts_set_counted (&self->table, table, ts_table);
  ts_set_counted (&self->encoder, encoder, ts_encoder);
  g_free (self->record);
  self->record = encoder != NULL ? g_memdup2 (record, encoder->n_inputs * sizeof (double)) : NULL;
}

/* A row of a table that has been through the model's readings. @table may be NULL, for none. */
static void
show_row (TsReasonsPanel *self, TsTable *table, gsize row)
{
  set_subject (self, table, NULL, NULL);
  self->row = row;
  ts_explain_panel_refresh (self);
}

/* Makes the plot as tall as its lines need, where its place does not settle that. */
static void
fit_height (TsReasonsPanel *self, const TsEncoder *encoder)
{
  g_object_set (ts_plot_panel_get_view (self), "height-request",
                LINE_HEIGHT * (MIN (encoder->n_inputs + 2, MOST_LINES) + 2), NULL);
}

void
ts_reasons_panel_show_record (TsReasonsPanel *self, TsEncoder *encoder, const double *record)
{
  set_subject (self, NULL, encoder, record);
  fit_height (self, encoder);
  ts_explain_panel_refresh (self);
}

static void
follow_pick (TsRowBrowser *browser, TsReasonsPanel *self)
{
  gsize row = 0;
  TsTable *table = ts_row_browser_get_picked (browser, &row);

  if (table != self->table || row != self->row)
    show_row (self, table, row);
}

void
ts_reasons_add_to_browser (TsRowBrowser *browser, TsDocument *document, gboolean shown)
{
  GtkWidget *panel = g_object_new (TS_TYPE_REASONS_PANEL, "document", document, "width-request",
                                   WIDTH, "hexpand", FALSE, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", "why", "label", _ ("Why?"), "active", shown,
                    "tooltip-text", _ ("Show the reasons for the picked row’s prediction"), NULL);

  g_object_bind_property (button, "active", panel, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (browser, "row-picked", G_CALLBACK (follow_pick), panel, 0);
  g_signal_connect_object (browser, "changed", G_CALLBACK (follow_pick), panel, 0);
  ts_row_browser_add_tool (browser, button);
  ts_row_browser_add_side (browser, panel);
}

static GtkPopover *
get_popover (GtkWidget *parent)
{
  GtkWidget *popover = g_object_get_data (G_OBJECT (parent), POPOVER_KEY), *panel;

  if (popover != NULL)
    return GTK_POPOVER (popover);

  panel =
      g_object_new (TS_TYPE_REASONS_PANEL, "width-request", WIDTH, "document",
                    ts_panel_get_document (gtk_widget_get_ancestor (parent, TS_TYPE_PANEL)), NULL);
  gtk_widget_remove_css_class (panel, "card");
  popover = g_object_new (GTK_TYPE_POPOVER, "child", panel, "position", GTK_POS_LEFT, NULL);
  gtk_widget_set_parent (popover, parent);
  g_object_set_data (G_OBJECT (parent), POPOVER_KEY, popover);
  g_signal_connect_object (parent, "unmap", G_CALLBACK (gtk_popover_popdown), popover,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (parent, "destroy", G_CALLBACK (gtk_widget_unparent), popover,
                           G_CONNECT_SWAPPED);
  return GTK_POPOVER (popover);
}

void
ts_reasons_pop_up (GtkWidget *parent, const GdkRectangle *place, const TsDataset *dataset,
                   gsize row)
{
  GtkPopover *popover = get_popover (parent);
  TsReasonsPanel *self = TS_REASONS_PANEL (gtk_popover_get_child (popover));

  fit_height (self, dataset->encoder);
  show_row (self, ts_dataset_get_source (dataset, row)->table, dataset->table_rows[row]);
  gtk_popover_set_pointing_to (popover, place);
  gtk_popover_popup (popover);
}

static void
ts_reasons_panel_finalize (GObject *object)
{
  set_subject (TS_REASONS_PANEL (object), NULL, NULL, NULL);
  G_OBJECT_CLASS (ts_reasons_panel_parent_class)->finalize (object);
}

static void
ts_reasons_panel_class_init (TsReasonsPanelClass *klass)
{
  TsExplainPanelClass *explain_class = TS_EXPLAIN_PANEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_reasons_panel_finalize;
  explain_class->ask = ask;
  explain_class->answer = answer;
  explain_class->draw = ts_reasons_plot_draw;
  explain_class->summarize = summarize;
  explain_class->free_result = (GDestroyNotify) ts_reasons_free;
}

static void
ts_reasons_panel_init (TsReasonsPanel *self)
{
  ts_plot_panel_set_title (self, _ ("Reasons"));
}
