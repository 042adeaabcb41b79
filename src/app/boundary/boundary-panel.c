#include "app/boundary/boundary-panel.h"

#include "app/boundary/boundary-feed.h"
#include "app/boundary/boundary-options.h"
#include "app/boundary/sample-controls.h"
#include "app/boundary/sketch-bar.h"
#include "app/widgets/dialogs.h"

#include <glib/gi18n.h>

struct _TsBoundaryPanel
{
  TsPanel parent_instance;

  GtkBox *header;
  GtkLabel *title;
  GtkToggleButton *draw;
  GtkWidget *options_button;
  TsBoundaryOptions *options;
  TsSketchBar *bar;
  TsBoundaryView *view;
  GtkLabel *hint;

  TsBoundaryFeed *feed;
  TsBoundary *boundary; /* the last one computed, or a blank canvas */
  guint stroke;
};

G_DEFINE_FINAL_TYPE (TsBoundaryPanel, ts_boundary_panel, TS_TYPE_PANEL)

static TsDocument *
get_document (TsBoundaryPanel *self)
{
  return ts_panel_get_document (TS_PANEL (self));
}

static TsSketch *
get_sketch (TsBoundaryPanel *self)
{
  return ts_document_get_sketch (get_document (self));
}

static gboolean
is_drawing (TsBoundaryPanel *self)
{
  return gtk_toggle_button_get_active (self->draw) && get_sketch (self) != NULL;
}

static void
update_tools (TsBoundaryPanel *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean drawing = is_drawing (self);

  gtk_widget_action_set_enabled (widget, "sketch.clear", drawing);
  gtk_widget_action_set_enabled (widget, "sketch.add-class", drawing);
  gtk_widget_action_set_enabled (widget, "sketch.choose", drawing);
  ts_boundary_view_set_tool (self->view,
                             drawing ? ts_sketch_bar_get_tool (self->bar) : TS_TOOL_NONE,
                             ts_sketch_bar_get_label (self->bar));
}

static const char *
choose_hint (TsBoundaryPanel *self)
{
  if (self->boundary != NULL && ts_document_is_blank (get_document (self)))
    return self->boundary->classes != NULL ? _ ("Draw points of two classes or more")
                                           : _ ("Draw points with different values");
  if (self->boundary == NULL && ts_document_get_model (get_document (self)) != NULL
      && ts_document_get_dataset (get_document (self)) == NULL)
    return _ ("The boundary needs the model’s data");
  return NULL;
}

static void
update_texts (TsBoundaryPanel *self)
{
  const char *title = ts_boundary_get_title (self->boundary);
  const char *hint = choose_hint (self);

  gtk_label_set_text (self->title, title);
  g_object_set (ts_boundary_view_get_plot_view (self->view), "title", title, NULL);
  gtk_label_set_text (self->hint, hint != NULL ? hint : "");
  gtk_widget_set_visible (GTK_WIDGET (self->hint), hint != NULL);
}

static void
refresh (TsBoundaryPanel *self)
{
  TsBoundary *boundary = self->boundary;
  gboolean sketched =
      get_sketch (self) != NULL && ts_sketch_find_obstacle (get_sketch (self), boundary) == NULL;
  g_autoptr (TsBoundary) preview = sketched ? ts_sketch_preview (get_sketch (self)) : NULL;

  ts_boundary_view_set_boundary (self->view, sketched ? preview : boundary);
  if (sketched)
    ts_sketch_bar_offer (self->bar, ts_sketch_get_classes (get_sketch (self)), boundary);
  else
    gtk_toggle_button_set_active (self->draw, FALSE);

  update_texts (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->draw), boundary != NULL);
  gtk_widget_set_sensitive (self->options_button,
                            boundary != NULL && !ts_document_is_blank (get_document (self)));
  update_tools (self);
}

static void
set_boundary (TsBoundaryPanel *self, TsBoundary *boundary)
{
  g_clear_pointer (&self->boundary, ts_boundary_unref);
  self->boundary = boundary != NULL ? ts_boundary_ref (boundary) : NULL;
  if (boundary != NULL && get_sketch (self) != NULL)
    ts_document_draw_on (get_document (self), boundary);
  refresh (self);
}

static void
on_boundary (gpointer self, TsBoundary *boundary, TsPlane *better)
{
  TsBoundaryWish wish = *ts_document_get_wish (get_document (self));

  set_boundary (self, boundary);
  if (better == NULL || wish.choice.kind != TS_PLANE_AUTOMATIC)
    return;

  wish.choice = (TsPlaneChoice){ better->choice.kind,
                                 { better->choice.inputs[0], better->choice.inputs[1] },
                                 better->choice.held_row };
  ts_document_set_wish (get_document (self), &wish);
}

static void
follow_model (TsPanel *panel)
{
  TsDocument *document = ts_panel_get_document (panel);

  if (ts_document_get_dataset (document) != NULL)
    ts_boundary_feed_show (TS_BOUNDARY_PANEL (panel)->feed, ts_document_get_model (document),
                           ts_document_get_update (document), ts_document_is_playing (document));
}

/* The last picture stays up while the next is computed. */
static void
follow_plane (TsPanel *panel)
{
  TsBoundaryPanel *self = TS_BOUNDARY_PANEL (panel);
  TsDocument *document = get_document (self);

  ts_boundary_feed_restart (self->feed, ts_document_get_plane (document),
                            ts_document_get_wish (document));
  follow_model (panel);
}

static void
follow_drawing (TsPanel *panel)
{
  TsBoundaryPanel *self = TS_BOUNDARY_PANEL (panel);

  if (ts_document_get_data (get_document (self)) == NULL && get_sketch (self) == NULL)
    set_boundary (self, NULL);
  else if (self->boundary != NULL)
    refresh (self);
}

/* Undoing moves the points at once, before there is a boundary for them. */
static void
follow_stroke (TsPanel *panel)
{
  TsBoundaryPanel *self = TS_BOUNDARY_PANEL (panel);
  guint stroke = get_sketch (self) != NULL ? ts_sketch_get_stroke (get_sketch (self)) : 0;

  if (stroke == self->stroke)
    return;

  self->stroke = stroke;
  follow_drawing (panel);
}

/* Beside the card, so that the picture stays in view while it is being adjusted. */
static void
on_options_shown (TsBoundaryPanel *self, GtkPopover *popover)
{
  graphene_rect_t card;

  if (gtk_widget_compute_bounds (GTK_WIDGET (self), self->options_button, &card))
    gtk_popover_set_pointing_to (popover, &(GdkRectangle){ (int) card.origin.x, (int) card.origin.y,
                                                           (int) card.size.width,
                                                           (int) card.size.height / 2 });
}

static void
on_shaded (TsBoundaryPanel *self)
{
  ts_boundary_view_set_hard (self->view, ts_boundary_options_get_hard (self->options));
}

static void
on_picked (TsBoundaryPanel *self, guint row)
{
  ts_boundary_options_hold_row (self->options, row);
}

static void
on_draw_toggled (TsBoundaryPanel *self)
{
  const char *obstacle;

  if (!gtk_toggle_button_get_active (self->draw) || self->boundary == NULL)
    {
      update_tools (self);
      return;
    }

  obstacle = ts_sketch_find_obstacle (get_sketch (self), self->boundary);
  if (obstacle != NULL)
    ts_dialogs_toast (GTK_WIDGET (self), obstacle);
  else
    ts_document_draw_on (get_document (self), self->boundary);
  refresh (self);
  gtk_widget_grab_focus (GTK_WIDGET (ts_boundary_view_get_plot_view (self->view)));
}

static void
on_blank_canvas (TsBoundaryPanel *self)
{
  g_autoptr (TsBoundary) blank = ts_boundary_new_blank ();

  set_boundary (self, blank);
  gtk_toggle_button_set_active (self->draw, TRUE);
  ts_sketch_bar_choose (self->bar, 0);
}

static void
on_touched (TsBoundaryPanel *self, const TsSpot *spot, const TsSpot *reach, gboolean erase)
{
  g_autofree char *answer = ts_sketch_bar_dup_answer (self->bar);

  if (erase)
    ts_sketch_erase (get_sketch (self), *spot, *reach);
  else
    ts_sketch_add (get_sketch (self), *spot, answer);
  refresh (self);
}

static void
on_lifted (TsBoundaryPanel *self)
{
  ts_document_end_stroke (get_document (self));
}

static void
clear (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ts_sketch_erase_all (get_sketch (TS_BOUNDARY_PANEL (widget)));
  on_lifted (TS_BOUNDARY_PANEL (widget));
  ts_sketch_bar_choose (TS_BOUNDARY_PANEL (widget)->bar, 0);
}

static void
add_class (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsBoundaryPanel *self = TS_BOUNDARY_PANEL (widget);
  int label = ts_sketch_add_class (get_sketch (self));

  refresh (self);
  if (label >= 0)
    ts_sketch_bar_choose (self->bar, label);
  else
    ts_dialogs_toast (widget, _ ("There is no room for another class"));
}

static void
choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ts_sketch_bar_choose (TS_BOUNDARY_PANEL (widget)->bar, g_variant_get_int32 (parameter));
}

static void
ts_boundary_panel_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "cleared", G_CALLBACK (on_blank_canvas), panel,
                           G_CONNECT_SWAPPED);

  /* Even while hidden, since a closing window must shut the options: GTK 4.8 leaks an open popover.
   */
  g_signal_connect_object (document, "notify::dataset", G_CALLBACK (follow_drawing), panel,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::sketch", G_CALLBACK (follow_drawing), panel,
                           G_CONNECT_SWAPPED);
  ts_panel_follow (panel, "changed", follow_stroke);
  ts_panel_follow (panel, "notify::plane", follow_plane);
  ts_panel_follow (panel, "changed", follow_model);
}

static void
ts_boundary_panel_dispose (GObject *object)
{
  TsBoundaryPanel *self = TS_BOUNDARY_PANEL (object);

  g_clear_pointer (&self->feed, ts_boundary_feed_free);
  g_clear_pointer (&self->boundary, ts_boundary_unref);
  G_OBJECT_CLASS (ts_boundary_panel_parent_class)->dispose (object);
}

static void
install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "sketch.clear", NULL, clear);
  gtk_widget_class_install_action (widget_class, "sketch.add-class", NULL, add_class);
  gtk_widget_class_install_action (widget_class, "sketch.choose", "i", choose);
  for (int i = 0; i < 9; i++)
    gtk_widget_class_add_binding_action (widget_class, GDK_KEY_1 + i, 0, "sketch.choose", "i", i);
}

static void
ts_boundary_panel_class_init (TsBoundaryPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_boundary_panel_dispose;
  TS_PANEL_CLASS (klass)->attach = ts_boundary_panel_attach;
  install_actions (widget_class);

  g_type_ensure (TS_TYPE_BOUNDARY_OPTIONS);
  g_type_ensure (TS_TYPE_BOUNDARY_VIEW);
  g_type_ensure (TS_TYPE_SAMPLE_CONTROLS);
  g_type_ensure (TS_TYPE_SKETCH_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/thetascope/Thetascope/boundary-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryPanel, header);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryPanel, title);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryPanel, draw);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryPanel, options_button);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryPanel, options);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryPanel, bar);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryPanel, view);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryPanel, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_draw_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_options_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_shaded);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_touched);
  gtk_widget_class_bind_template_callback (widget_class, on_lifted);
  gtk_widget_class_bind_template_callback (widget_class, update_tools);
}

static void
ts_boundary_panel_init (TsBoundaryPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_append (self->header,
                  ts_plot_view_create_menu_button (ts_boundary_view_get_plot_view (self->view)));
  self->feed = ts_boundary_feed_new (on_boundary, self);
  update_tools (self);
}
