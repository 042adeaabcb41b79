#include "app/inside/terms-panel.h"

#include "plot/inside/terms.h"

#include <glib/gi18n.h>
#include <math.h>

struct _TsTermsPanel
{
  TsPlanePanel parent_instance;

  TsTermsPlot plot;
  GtkAdjustment *added;
  double pointer_x, pointer_y;
};

G_DEFINE_FINAL_TYPE (TsTermsPanel, ts_terms_panel, TS_TYPE_PLANE_PANEL)

gboolean
ts_terms_panel_applies (TsDocument *document)
{
  return ts_document_get_dataset (document) != NULL
         && ts_terms_apply (ts_document_get_model (document));
}

static gpointer
compute (TsPlane *plane, const TsModel *model, int target, TsJob *job)
{
  return ts_terms_new (plane, model);
}

static void
refresh (TsTermsPanel *self)
{
  TsPlotView *view = ts_plot_panel_get_view (self);
  const TsTerms *terms = self->plot.terms;
  g_autofree char *sum = NULL, *last = NULL, *summary = NULL;

  if (terms == NULL)
    return;

  self->plot.n_added =
      CLAMP ((int) lround (gtk_adjustment_get_value (self->added)), 1, terms->n_terms);
  sum = ts_terms_summarize (terms);
  last = ts_terms_describe (terms, self->plot.n_added - 1, 0.5F);
  summary = g_strjoin ("\n", self->plot.n_added < terms->n_terms ? last : sum,
                       _ ("The left and right arrow keys take units away and add them."), NULL);
  ts_plot_view_set_summary (view, summary);
  ts_plot_view_set_plot (view, ts_terms_plot_draw, &self->plot);
}

static void
show (TsPlanePanel *panel, gconstpointer terms)
{
  TsTermsPanel *self = TS_TERMS_PANEL (panel);
  double n_terms;

  self->plot.terms = terms;
  n_terms = self->plot.terms->n_terms;
  if (gtk_adjustment_get_upper (self->added) != n_terms)
    gtk_adjustment_configure (self->added, n_terms, 1, n_terms, 1, 4, 0);
  refresh (self);
}

static void
move (TsPlanePanel *panel, int direction)
{
  TsTermsPanel *self = TS_TERMS_PANEL (panel);

  gtk_adjustment_set_value (self->added, self->plot.n_added + direction);
}

static void
draw_readout (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsTermsPanel *self = data;

  if (self->plot.terms != NULL)
    ts_terms_plot_draw_readout (cr, &(TsRect){ 0, 0, width, height }, palette, self->plot.terms,
                                self->pointer_x, self->pointer_y);
}

static void
on_motion (TsTermsPanel *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  ts_plot_view_set_overlay (ts_plot_panel_get_view (self), draw_readout, self);
}

static void
on_pointer_left (TsPlotView *view)
{
  ts_plot_view_set_overlay (view, NULL, NULL);
}

static void
ts_terms_panel_class_init (TsTermsPanelClass *klass)
{
  TsPlanePanelClass *panel_class = TS_PLANE_PANEL_CLASS (klass);

  panel_class->applies = ts_terms_apply;
  panel_class->compute = compute;
  panel_class->free_picture = (GDestroyNotify) ts_terms_free;
  panel_class->show = show;
  panel_class->move = move;
}

static void
ts_terms_panel_init (TsTermsPanel *self)
{
  GtkWidget *view = GTK_WIDGET (ts_plot_panel_get_view (self));
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkWidget *slider =
      g_object_new (GTK_TYPE_SCALE, "name", "units-added", "width-request", 110, "round-digits", 0,
                    "tooltip-text", _ ("Add the Units One by One"), NULL);

  self->added = gtk_range_get_adjustment (GTK_RANGE (slider));
  g_signal_connect_swapped (self->added, "value-changed", G_CALLBACK (refresh), self);
  ts_widget_set_spoken_name (slider, _ ("Add the Units One by One"));
  ts_plot_panel_add_tool (self, slider);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_pointer_left), view);
  gtk_widget_add_controller (view, motion);
}
