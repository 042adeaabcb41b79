#include "app/runs/runs-page.h"

#include "app/evaluate/plot-card.h"
#include "app/runs/runs-table.h"
#include "app/runs/search-panel.h"
#include "app/runs/standings.h"
#include "app/runs/sweep-panel.h"
#include "app/runs/trials-panel.h"
#include "app/train/train-hint.h"
#include "plot/runs/curves.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_CLEAR_RUNS 8
#define KEY_STEPS 40

/* The more runs there are to draw, the longer the page rests between updates. */
#define REST_MS 40
#define REST_MS_PER_RUN 2

struct _TsRunsPage
{
  TsPanel parent_instance;

  GtkWidget *empty;
  TsRunsTable *table;
  TsPlotCard *card;
  GtkDropDown *measure;
  GtkToggleButton *logarithmic;
  GtkWidget *search_panel;

  GPtrArray *plotted; /* the runs, the most important first */
  GArray *curves;     /* of TsCurvesRun; scratch for describe() */
  double pointer;     /* its x, or NAN when it is elsewhere */
  guint rest_source;
  gboolean behind;
};

G_DEFINE_FINAL_TYPE (TsRunsPage, ts_runs_page, TS_TYPE_PANEL)

/* Valid until the document next changes. */
static TsCurvesPlot
describe (TsRunsPage *self)
{
  TsMeasure measure = gtk_drop_down_get_selected (self->measure);

  g_array_set_size (self->curves, 0);
  for (guint i = 0; i < self->plotted->len; i++)
    {
      const TsRunRecord *run = self->plotted->pdata[i];
      TsCurvesRun curve = { run->name, run->snapshot->history, run->color,
                            self->curves->len >= MOST_CLEAR_RUNS };

      if (ts_curves_can_place (curve.history, measure))
        g_array_append_val (self->curves, curve);
    }
  return (TsCurvesPlot){ (TsCurvesRun *) self->curves->data, (int) self->curves->len, measure,
                         gtk_toggle_button_get_active (self->logarithmic) };
}

static void
draw_plot (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsCurvesPlot plot = describe (data);

  ts_curves_plot_draw (cr, width, height, palette, &plot);
}

static void
draw_readout (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsRunsPage *self = data;
  TsCurvesPlot plot = describe (self);
  g_autofree char *text = NULL;
  TsAxes axes;

  if (isnan (self->pointer))
    return;
  axes = ts_curves_plot_lay_out (&plot, palette, width, height);
  if (!ts_rect_contains (&axes.area, self->pointer, axes.area.y))
    return;

  text = ts_curves_plot_read (&plot, &axes, self->pointer);
  ts_rect_fill (cr, (TsRect){ floor (self->pointer), axes.area.y, 1, axes.area.height },
                palette->dim_text, 0.6);
  ts_label_draw_bubble (cr, palette, text, self->pointer, axes.area.y, &axes.bounds);
}

static void
point_at (TsRunsPage *self, double x)
{
  self->pointer = x;
  gtk_widget_queue_draw (GTK_WIDGET (ts_plot_card_get_view (self->card)));
}

static void
on_leave (TsRunsPage *self)
{
  point_at (self, NAN);
}

static gboolean
on_key (TsRunsPage *self, guint key)
{
  int width = gtk_widget_get_width (GTK_WIDGET (ts_plot_card_get_view (self->card)));
  double step = (key == GDK_KEY_Left ? -1.0 : 1.0) * width / KEY_STEPS;

  if (key != GDK_KEY_Left && key != GDK_KEY_Right)
    return FALSE;

  point_at (self, isnan (self->pointer) ? width / 2.0 : CLAMP (self->pointer + step, 0, width));
  return TRUE;
}

static void
plot_run (TsRunsPage *self, TsRunRecord *run)
{
  if (run != NULL && run->number > 0 && !ts_runs_table_is_hidden (run)
      && !g_ptr_array_find (self->plotted, run, NULL))
    g_ptr_array_add (self->plotted, g_object_ref (run));
}

static const char *
choose_hint (TsRunsPage *self, const TsCurvesPlot *plot)
{
  if (plot->n_runs < (int) self->plotted->len)
    return _ ("Runs that did not record this are left out");
  for (int i = 0; i < plot->n_runs; i++)
    if (isnan (plot->runs[i].history->points[0].loss))
      return _ ("Older files did not record the training loss");
  return plot->n_runs > MOST_CLEAR_RUNS ? _ ("Select a run to bring it forward")
                                        : _ ("Without the penalty");
}

static void
refresh (TsRunsPage *self)
{
  TsDocument *document = ts_panel_get_document (self);
  GListModel *runs = ts_document_get_runs (document);
  guint n_runs = g_list_model_get_n_items (runs);
  g_autoptr (GPtrArray) selected = ts_runs_table_list_selected (self->table);
  TsCurvesPlot plot;

  ts_runs_table_refresh (self->table);
  g_ptr_array_set_size (self->plotted, 0);
  plot_run (self, ts_document_get_run (document));
  for (guint i = 0; i < selected->len; i++)
    plot_run (self, selected->pdata[i]);
  plot_run (self, ts_standings_get (document).best);
  for (guint i = n_runs; i-- > 0;)
    {
      g_autoptr (TsRunRecord) run = g_list_model_get_item (runs, i);

      plot_run (self, run);
    }

  plot = describe (self);
  g_object_set (self->card, "hint", choose_hint (self, &plot), NULL);
  ts_plot_card_show (self->card, draw_plot, self, ts_curves_plot_summarize (&plot));
  gtk_widget_set_visible (self->empty, n_runs == 0);
  gtk_widget_set_visible (GTK_WIDGET (self->table), n_runs > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->card), n_runs > 0);
  gtk_widget_set_visible (self->search_panel, ts_document_get_data (document) != NULL);
}

static void update (TsRunsPage *self);

static gboolean
end_rest (gpointer data)
{
  TsRunsPage *self = data;

  self->rest_source = 0;
  if (self->behind)
    update (self);
  return G_SOURCE_REMOVE;
}

static void
update (TsRunsPage *self)
{
  self->behind = self->rest_source != 0;
  if (self->behind)
    return;

  self->rest_source =
      g_timeout_add (REST_MS + REST_MS_PER_RUN * self->plotted->len, end_rest, self);
  refresh (self);
}

static void
ts_runs_page_attach (TsPanel *panel, TsDocument *document)
{
  g_object_set (TS_RUNS_PAGE (panel)->table, "document", document, NULL);
}

static void
ts_runs_page_dispose (GObject *object)
{
  TsRunsPage *self = TS_RUNS_PAGE (object);

  G_OBJECT_CLASS (ts_runs_page_parent_class)->dispose (object);
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_pointer (&self->plotted, g_ptr_array_unref);
  g_clear_pointer (&self->curves, g_array_unref);
}

static void
ts_runs_page_class_init (TsRunsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_runs_page_dispose;
  TS_PANEL_CLASS (klass)->attach = ts_runs_page_attach;
  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));

  g_type_ensure (TS_TYPE_PLOT_CARD);
  g_type_ensure (TS_TYPE_RUNS_TABLE);
  g_type_ensure (TS_TYPE_SEARCH_PANEL);
  g_type_ensure (TS_TYPE_SWEEP_PANEL);
  g_type_ensure (TS_TYPE_TRAIN_HINT);
  g_type_ensure (TS_TYPE_TRIALS_PANEL);
  ts_widget_class_set_template (widget_class, "runs-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TsRunsPage, empty);
  gtk_widget_class_bind_template_child (widget_class, TsRunsPage, table);
  gtk_widget_class_bind_template_child (widget_class, TsRunsPage, card);
  gtk_widget_class_bind_template_child (widget_class, TsRunsPage, measure);
  gtk_widget_class_bind_template_child (widget_class, TsRunsPage, logarithmic);
  gtk_widget_class_bind_template_child (widget_class, TsRunsPage, search_panel);
}

static void
ts_runs_page_init (TsRunsPage *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkWidget *view;

  self->plotted = g_ptr_array_new_with_free_func (g_object_unref);
  self->curves = g_array_new (FALSE, FALSE, sizeof (TsCurvesRun));
  self->pointer = NAN;
  gtk_widget_init_template (GTK_WIDGET (self));

  view = GTK_WIDGET (ts_plot_card_get_view (self->card));
  ts_plot_view_set_overlay (TS_PLOT_VIEW (view), draw_readout, self);
  gtk_widget_add_controller (view, motion);
  gtk_widget_add_controller (view, keys);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (point_at), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (self->table, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->measure, "notify::selected", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->logarithmic, "toggled", G_CALLBACK (update), self);
}
