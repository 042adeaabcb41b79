#include "app/cost/chart-panel.h"

#include "app/cost/rewind.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct
{
  TsChart *chart;
  double pointer; /* its x, or NAN when it is elsewhere */
  double drag_start;
} TsChartPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TsChartPanel, ts_chart_panel, TS_TYPE_PLOT_PANEL)

static TsChartPanelPrivate *
get_private (gpointer panel)
{
  return ts_chart_panel_get_instance_private (TS_CHART_PANEL (panel));
}

static char *
read_chart (const TsChart *chart, double epoch)
{
  g_autofree char *heading = g_strdup_printf (_ ("Epoch %ld"), (long) epoch);

  return chart->placeholder != NULL ? g_strdup (chart->placeholder)
                                    : ts_chart_read (chart, heading, epoch);
}

/* A chart may be a little behind a run that is training. */
void
ts_chart_panel_mark_moment (gpointer panel)
{
  TsChart *chart = get_private (panel)->chart;
  TsPlotView *view = ts_plot_panel_get_view (panel);
  g_autofree char *summary = NULL;

  if (chart != NULL && chart->lines->len > 0)
    {
      const GArray *points = g_array_index (chart->lines, TsChartLine, 0).points;

      chart->marker = MIN ((double) ts_document_get_epoch (ts_panel_get_document (panel)),
                           g_array_index (points, TsChartPoint, points->len - 1).x);
    }
  if (chart != NULL)
    summary = read_chart (chart, isnan (chart->marker) ? 0 : chart->marker);
  ts_plot_view_set_summary (view, summary);
  ts_plot_view_invalidate (view);
}

void
ts_chart_panel_show (gpointer panel, TsChart *chart)
{
  ts_chart_free (get_private (panel)->chart);
  get_private (panel)->chart = chart;
  ts_chart_panel_mark_moment (panel);
}

static void
draw_plot (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  if (get_private (data)->chart != NULL)
    ts_chart_draw (cr, width, height, palette, get_private (data)->chart);
}

static gboolean
lay_out (TsChartPanel *self, TsAxes *axes)
{
  const TsChart *chart = get_private (self)->chart;
  TsPlotView *view = ts_plot_panel_get_view (self);

  if (chart == NULL || chart->placeholder != NULL)
    return FALSE;
  *axes = ts_chart_lay_out (chart, ts_plot_view_get_palette (view),
                            gtk_widget_get_width (GTK_WIDGET (view)),
                            gtk_widget_get_height (GTK_WIDGET (view)));
  return TRUE;
}

/* At the pointer; or for the keyboard, at the moment shown. */
static void
draw_readout (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsChartPanelPrivate *priv = get_private (data);
  g_autofree char *text = NULL;
  double epoch, x;
  TsAxes axes;

  if ((isnan (priv->pointer)
       && !gtk_widget_has_visible_focus (GTK_WIDGET (ts_plot_panel_get_view (data))))
      || !lay_out (data, &axes))
    return;

  epoch =
      isnan (priv->pointer) ? priv->chart->marker : round (ts_axes_unmap_x (&axes, priv->pointer));
  if (!(epoch >= 0 && epoch <= axes.x.max))
    return;

  x = ts_axes_map_x (&axes, epoch);
  text = read_chart (priv->chart, epoch);
  ts_rect_fill (cr, (TsRect){ floor (x), axes.area.y, 1, axes.area.height }, palette->dim_text,
                0.6);
  ts_label_draw_bubble (cr, palette, text, x, axes.area.y, &(TsRect){ 0, 0, width, height });
}

static void
point_at (TsChartPanel *self, double x)
{
  get_private (self)->pointer = x;
  gtk_widget_queue_draw (GTK_WIDGET (ts_plot_panel_get_view (self)));
}

static void
on_leave (TsChartPanel *self)
{
  point_at (self, NAN);
}

static void
on_drag_update (TsChartPanel *self, double dx)
{
  TsAxes axes;

  if (lay_out (self, &axes))
    ts_rewind_to (ts_panel_get_document (self),
                  ts_axes_unmap_x (&axes, get_private (self)->drag_start + dx));
}

static void
on_drag_begin (TsChartPanel *self, double x)
{
  get_private (self)->drag_start = x;
  gtk_widget_grab_focus (GTK_WIDGET (ts_plot_panel_get_view (self)));
  on_drag_update (self, 0);
}

static gboolean
on_key (TsChartPanel *self, guint key, guint code, GdkModifierType state)
{
  return ts_rewind_by_key (ts_panel_get_document (self), key, state);
}

static void
ts_chart_panel_finalize (GObject *object)
{
  ts_chart_free (get_private (object)->chart);
  G_OBJECT_CLASS (ts_chart_panel_parent_class)->finalize (object);
}

static void
ts_chart_panel_class_init (TsChartPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_chart_panel_finalize;
}

static void
ts_chart_panel_init (TsChartPanel *self)
{
  GtkWidget *view = GTK_WIDGET (ts_plot_panel_get_view (self));
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  get_private (self)->pointer = NAN;
  ts_plot_view_set_plot (TS_PLOT_VIEW (view), draw_plot, self);
  ts_plot_view_set_overlay (TS_PLOT_VIEW (view), draw_readout, self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (point_at), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (view, motion);
  gtk_widget_add_controller (view, keys);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (drag));
}
