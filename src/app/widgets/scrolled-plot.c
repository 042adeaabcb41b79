#include "app/widgets/scrolled-plot.h"

typedef struct
{
  TsPlotView *view;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
} TsScrolledPlotPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (TsScrolledPlot, ts_scrolled_plot, GTK_TYPE_WIDGET,
                                  G_ADD_PRIVATE (TsScrolledPlot)
                                      G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static TsScrolledPlotPrivate *
get_private (gpointer self)
{
  return ts_scrolled_plot_get_instance_private (TS_SCROLLED_PLOT (self));
}

TsPlotView *
ts_scrolled_plot_get_view (gpointer self)
{
  return get_private (self)->view;
}

GtkAdjustment *
ts_scrolled_plot_get_adjustment (gpointer self, GtkOrientation orientation)
{
  return get_private (self)->adjustments[orientation];
}

void
ts_scrolled_plot_set_range (gpointer self, GtkOrientation orientation, double total, double visible,
                            double step)
{
  GtkAdjustment *adjustment = get_private (self)->adjustments[orientation];

  visible = MAX (visible, 1);
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0,
                            MAX (total, visible), step, 0.9 * visible, visible);
}

static void
ts_scrolled_plot_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *view = GTK_WIDGET (get_private (widget)->view);

  gtk_widget_measure (view, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_allocate (view, width, height, baseline, NULL);
  TS_SCROLLED_PLOT_GET_CLASS (widget)->resize (TS_SCROLLED_PLOT (widget), width, height);
}

static void
set_adjustment (TsScrolledPlotPrivate *priv, guint axis, GtkAdjustment *adjustment)
{
  if (priv->adjustments[axis] != NULL)
    g_signal_handlers_disconnect_by_data (priv->adjustments[axis], priv->view);
  g_clear_object (&priv->adjustments[axis]);
  priv->adjustments[axis] =
      g_object_ref_sink (adjustment != NULL ? adjustment : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (priv->adjustments[axis], "value-changed",
                           G_CALLBACK (ts_plot_view_invalidate), priv->view, G_CONNECT_SWAPPED);
}

static void
ts_scrolled_plot_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    set_adjustment (get_private (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
ts_scrolled_plot_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, get_private (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
ts_scrolled_plot_dispose (GObject *object)
{
  TsScrolledPlotPrivate *priv = get_private (object);

  if (priv->view != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&priv->view)));
  g_clear_object (&priv->adjustments[0]);
  g_clear_object (&priv->adjustments[1]);
  G_OBJECT_CLASS (ts_scrolled_plot_parent_class)->dispose (object);
}

static void
ts_scrolled_plot_class_init (TsScrolledPlotClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = ts_scrolled_plot_set_property;
  object_class->get_property = ts_scrolled_plot_get_property;
  object_class->dispose = ts_scrolled_plot_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = ts_scrolled_plot_size_allocate;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
ts_scrolled_plot_init (TsScrolledPlot *self)
{
  TsScrolledPlotPrivate *priv = get_private (self);

  priv->view = g_object_new (TS_TYPE_PLOT_VIEW, NULL);
  g_signal_connect (priv->view, "notify::has-focus", G_CALLBACK (ts_plot_view_invalidate), NULL);
  gtk_widget_set_parent (GTK_WIDGET (priv->view), GTK_WIDGET (self));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
