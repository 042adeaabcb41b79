#include "app/cost/cost-panel.h"

#include "app/cost/rewind.h"
#include "app/cost/runs-menu.h"
#include "app/widgets/plot-view.h"
#include "plot/cost/cost.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

/* Pixels within which the pointer counts as being on a checkpoint. */
#define PULL 8.0

struct _TsCostPanel
{
  TsPanel parent_instance;

  GtkBox *header;
  GtkLabel *caption;
  GtkWidget *no_validation;
  GtkWidget *rewound;
  GtkMenuButton *runs_button;
  TsPlotView *view;
  GtkGesture *drag;
  GMenuModel *plot_section;

  GArray *earlier; /* of TsCostRun; scratch for describe() */
  gboolean logarithmic;
  double pointer; /* its x, or NAN when it is elsewhere */
  double drag_start;
};

G_DEFINE_FINAL_TYPE (TsCostPanel, ts_cost_panel, TS_TYPE_PANEL)

enum
{
  PROP_LOGARITHMIC = 1,
};

static gboolean
can_train (TsDocument *document)
{
  return ts_document_get_dataset (document) != NULL
         && ts_settings_check_trainable (ts_document_get_settings (document), NULL);
}

/* Valid until the document next changes. */
static TsCostPlot
describe (TsCostPanel *self)
{
  TsCostPlot plot = ts_runs_menu_describe (ts_panel_get_document (self), self->earlier);

  plot.logarithmic = self->logarithmic;
  if (can_train (ts_panel_get_document (self)))
    plot.placeholder = _ ("Press Space to train, and watch the cost fall");
  return plot;
}

static void
draw_plot (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsCostPlot plot = describe (data);

  ts_cost_plot_draw (cr, width, height, palette, &plot);
}

static gboolean
is_near (const TsAxes *axes, const TsCheckpoint *checkpoint, double x)
{
  return checkpoint != NULL && fabs (ts_axes_map_x (axes, checkpoint->state.epoch) - x) < PULL;
}

static void
draw_overlay (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsCostPanel *self = data;
  TsCheckpoint *shown = ts_document_get_shown_checkpoint (ts_panel_get_document (self));
  TsCostPlot plot = describe (self);
  TsAxes axes;

  if (plot.snapshot == NULL || (shown == NULL && isnan (self->pointer)))
    return;

  axes = ts_cost_plot_lay_out (&plot, palette, width, height);
  if (shown != NULL)
    ts_cost_plot_draw_playhead (&plot, cr, palette, &axes, shown->state.epoch);

  if (shown != NULL
      && (gtk_gesture_is_active (self->drag) || is_near (&axes, shown, self->pointer)))
    ts_cost_plot_draw_readout (&plot, cr, palette, &axes, shown->state.epoch);
  else if (ts_rect_contains (&axes.area, self->pointer, axes.area.y)
           && (ts_cost_plot_get_length (&plot) > 0 || plot.n_earlier > 0))
    ts_cost_plot_draw_readout (&plot, cr, palette, &axes,
                               llround (ts_axes_unmap_x (&axes, self->pointer)));
}

static char *
format_caption (const TsSnapshot *snapshot, const TsCheckpoint *shown)
{
  if (shown == NULL)
    return g_strdup (
        ts_rewind_is_possible (snapshot) ? _ ("Drag along the curve to go back in time") : "");

  return g_strdup_printf (shown == snapshot->best ? _ ("Showing epoch %ld of %ld, the best")
                                                  : _ ("Showing epoch %ld of %ld"),
                          (long) shown->state.epoch, (long) snapshot->epoch);
}

static const char *
explain_missing_curve (TsDocument *document)
{
  const TsSettings *settings = ts_document_get_settings (document);
  TsDataset *dataset = ts_document_get_dataset (document);

  if (dataset == NULL || dataset->parts[TS_PART_VALIDATION].n > 0
      || ts_document_get_epoch (document) == 0)
    return NULL;
  return ts_recipe_explain_no_validation (settings, dataset->data);
}

static void
update (TsCostPanel *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  TsCheckpoint *shown = ts_document_get_shown_checkpoint (ts_panel_get_document (self));
  TsCostPlot plot = describe (self);
  gboolean rewinds = ts_rewind_is_possible (plot.snapshot);
  g_autofree char *caption = format_caption (plot.snapshot, shown);
  g_autofree char *summary = ts_cost_plot_summarize (&plot);
  const char *reason = shown == NULL ? explain_missing_curve (ts_panel_get_document (self)) : NULL;

  gtk_label_set_text (self->caption, caption);
  ts_widget_set_css_class (self->caption, "hint", shown == NULL);
  gtk_widget_set_visible (self->no_validation, reason != NULL);
  if (g_strcmp0 (reason, gtk_widget_get_tooltip_text (self->no_validation)) != 0)
    {
      gtk_widget_set_tooltip_text (self->no_validation, reason);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->no_validation),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      reason != NULL ? reason : "", -1);
    }
  if (shown == NULL && gtk_widget_get_focus_child (self->rewound) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_set_visible (self->rewound, shown != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->runs_button), plot.n_earlier > 0);

  gtk_widget_action_set_enabled (widget, "cost.move", rewinds);
  gtk_widget_action_set_enabled (widget, "cost.first", rewinds);
  gtk_widget_action_set_enabled (widget, "cost.best", rewinds && plot.snapshot->best != NULL);
  gtk_widget_action_set_enabled (widget, "cost.latest", shown != NULL);
  gtk_widget_action_set_enabled (widget, "cost.resume", shown != NULL);

  ts_plot_view_set_summary (self->view, shown != NULL ? caption : summary);
  ts_plot_view_invalidate (self->view);
}

static void
on_motion (TsCostPanel *self, double x, double y)
{
  self->pointer = x;
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

static void
on_leave (TsCostPanel *self)
{
  on_motion (self, NAN, NAN);
}

static TsAxes
lay_out (TsCostPanel *self)
{
  TsCostPlot plot = describe (self);

  return ts_cost_plot_lay_out (&plot, ts_plot_view_get_palette (self->view),
                               gtk_widget_get_width (GTK_WIDGET (self->view)),
                               gtk_widget_get_height (GTK_WIDGET (self->view)));
}

static void
on_drag_update (TsCostPanel *self, double dx, double dy)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (ts_panel_get_document (self));
  TsAxes axes = lay_out (self);
  double x = self->drag_start + dx;
  double epoch = ts_axes_unmap_x (&axes, x);
  TsCheckpoint *checkpoint = NULL;

  if (!ts_rewind_is_possible (snapshot) || self->drag_start > axes.bounds.x + axes.bounds.width)
    return;

  if (epoch < snapshot->epoch - 0.5)
    checkpoint = ts_snapshot_find_checkpoint (snapshot, llround (epoch));
  if (checkpoint != NULL && is_near (&axes, snapshot->best, x))
    checkpoint = snapshot->best;
  ts_document_show_checkpoint (ts_panel_get_document (self), checkpoint);
}

static void
on_drag_begin (TsCostPanel *self, double x, double y)
{
  self->drag_start = x;
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  on_drag_update (self, 0, 0);
}

static void
move (GtkWidget *widget, const char *name, GVariant *steps)
{
  ts_rewind_by (ts_panel_get_document (widget), g_variant_get_int32 (steps));
}

static void
show_first (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TsDocument *document = ts_panel_get_document (widget);

  ts_document_show_checkpoint (
      document, ts_snapshot_find_checkpoint (ts_document_get_snapshot (document), 0));
}

static void
show_best (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TsDocument *document = ts_panel_get_document (widget);

  ts_document_show_checkpoint (document, ts_document_get_snapshot (document)->best);
}

static void
show_latest (GtkWidget *widget, const char *name, GVariant *parameter)
{
  ts_document_show_checkpoint (ts_panel_get_document (widget), NULL);
}

static void
resume (GtkWidget *widget, const char *name, GVariant *parameter)
{
  ts_document_set_playing (ts_panel_get_document (widget), TRUE);
}

static void
ts_cost_panel_attach (TsPanel *panel, TsDocument *document)
{
  TsCostPanel *self = TS_COST_PANEL (panel);

  ts_plot_view_set_plot (self->view, draw_plot, self);
  ts_plot_view_set_overlay (self->view, draw_overlay, self);
  ts_runs_menu_attach (self->runs_button, document);
}

static void
ts_cost_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, TS_COST_PANEL (object)->logarithmic);
}

static void
ts_cost_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsCostPanel *self = TS_COST_PANEL (object);

  self->logarithmic = g_value_get_boolean (value);
  ts_plot_view_invalidate (self->view);
}

static void
ts_cost_panel_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TS_TYPE_COST_PANEL);
  G_OBJECT_CLASS (ts_cost_panel_parent_class)->dispose (object);
}

static void
ts_cost_panel_finalize (GObject *object)
{
  g_array_unref (TS_COST_PANEL (object)->earlier);
  G_OBJECT_CLASS (ts_cost_panel_parent_class)->finalize (object);
}

static void
ts_cost_panel_class_init (TsCostPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = ts_cost_panel_get_property;
  object_class->set_property = ts_cost_panel_set_property;
  object_class->dispose = ts_cost_panel_dispose;
  object_class->finalize = ts_cost_panel_finalize;
  TS_PANEL_CLASS (klass)->attach = ts_cost_panel_attach;
  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));

  g_object_class_install_property (
      object_class, PROP_LOGARITHMIC,
      g_param_spec_boolean ("logarithmic", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_install_property_action (widget_class, "cost.logarithmic", "logarithmic");
  gtk_widget_class_install_action (widget_class, "cost.move", "i", move);
  gtk_widget_class_install_action (widget_class, "cost.first", NULL, show_first);
  gtk_widget_class_install_action (widget_class, "cost.best", NULL, show_best);
  gtk_widget_class_install_action (widget_class, "cost.latest", NULL, show_latest);
  gtk_widget_class_install_action (widget_class, "cost.resume", NULL, resume);

  g_type_ensure (TS_TYPE_PLOT_VIEW);
  ts_widget_class_set_template (widget_class, "cost-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsCostPanel, header);
  gtk_widget_class_bind_template_child (widget_class, TsCostPanel, caption);
  gtk_widget_class_bind_template_child (widget_class, TsCostPanel, no_validation);
  gtk_widget_class_bind_template_child (widget_class, TsCostPanel, rewound);
  gtk_widget_class_bind_template_child (widget_class, TsCostPanel, runs_button);
  gtk_widget_class_bind_template_child (widget_class, TsCostPanel, view);
  gtk_widget_class_bind_template_child (widget_class, TsCostPanel, drag);
  gtk_widget_class_bind_template_child (widget_class, TsCostPanel, plot_section);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
}

static void
ts_cost_panel_init (TsCostPanel *self)
{
  self->earlier = g_array_new (FALSE, FALSE, sizeof (TsCostRun));
  self->pointer = NAN;

  gtk_widget_init_template (GTK_WIDGET (self));
  ts_plot_view_extend_menu (self->view, self->plot_section);
  gtk_box_append (self->header, ts_plot_view_create_menu_button (self->view));
}
