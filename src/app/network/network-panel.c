#include "app/network/network-panel.h"

#include "app/network/network-picture.h"
#include "app/network/signal-flow.h"
#include "app/network/weight-editor.h"
#include "app/pictures/pictures.h"
#include "app/widgets/dialogs.h"
#include "plot/network/network.h"

#include <glib/gi18n.h>

#define PAGE_UNITS 10

struct _TsNetworkPanel
{
  TsPanel parent_instance;

  GtkBox *header;
  GtkLabel *shape;
  TsPlotView *view;
  TsWeightEditor *editor;

  TsWorker *worker;
  TsNetworkPicture *picture;
  TsSignalFlow flow;
  GHashTable *opened; /* the names of the columns that are shown input by input */

  gboolean pointing;
  double pointer_x, pointer_y;
  gboolean has_cursor; /* the arrow keys were used since the pointer last moved */
  TsUnit cursor;
};

G_DEFINE_FINAL_TYPE (TsNetworkPanel, ts_network_panel, TS_TYPE_PANEL)

static void
lay_out (TsNetworkPanel *self, TsNetworkLayout *layout)
{
  ts_network_layout_init (
      layout, self->picture->portrait->model, self->picture->portrait->image_layout != NULL,
      ts_plot_view_get_palette (self->view), gtk_widget_get_width (GTK_WIDGET (self->view)),
      gtk_widget_get_height (GTK_WIDGET (self->view)));
  ts_network_layout_fill_grids (layout, self->picture->portrait);
}

static TsNetworkHit
hit_point (TsNetworkPanel *self, double x, double y)
{
  TsNetworkLayout layout;

  if (self->picture == NULL)
    return (TsNetworkHit){ 0 };

  lay_out (self, &layout);
  return ts_network_layout_hit (&layout, self->picture->portrait, x, y);
}

static void
draw_plot (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsNetworkPanel *self = data;

  if (self->picture != NULL)
    ts_network_picture_draw (self->picture, cr, width, height, palette);
  else if (ts_document_is_blank (ts_panel_get_document (self)))
    ts_label_draw (cr, palette, _ ("The network appears once there is data"), width / 2, height / 2,
                   &(TsLabelStyle){ .align_x = 0.5, .align_y = 0.5, .max_width = width });
}

static gboolean
is_editing (TsNetworkPanel *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->editor));
}

/* The editor counts the inputs, and the picture their nodes. */
static TsNetworkHit
find_edited_place (TsNetworkPanel *self)
{
  TsNetworkHit place = ts_weight_editor_get_place (self->editor);

  if (self->picture != NULL && place.unit.tier == 1 && place.source > 0)
    place.source = ts_folding_find_node (self->picture->portrait->folding, place.source);
  return place;
}

static TsNetworkHit
find_highlight (TsNetworkPanel *self)
{
  TsNetworkHit hit = { 0 };

  if (is_editing (self))
    hit = find_edited_place (self);
  else if (self->has_cursor)
    hit = (TsNetworkHit){ TS_HIT_UNIT, self->cursor, 0 };
  else if (self->pointing)
    hit = hit_point (self, self->pointer_x, self->pointer_y);

  if (self->picture == NULL || !ts_network_hit_exists (&hit, &self->picture->layout.network))
    return (TsNetworkHit){ 0 };
  return hit;
}

static void
draw_overlay (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsNetworkPanel *self = data;
  TsNetworkHit hit = find_highlight (self);
  TsNetworkLayout layout;
  TsNetworkScene scene = { cr, palette, NULL, &layout };
  TsRect tile;

  if (self->picture == NULL)
    return;

  lay_out (self, &layout);
  scene.portrait = self->picture->portrait;
  if (ts_signal_flow_is_running (&self->flow))
    ts_network_flow_draw (&scene, adw_animation_get_value (self->flow.animation));
  if (hit.kind == TS_HIT_NOTHING)
    return;

  tile = ts_network_layout_get_unit (&layout, hit.unit);
  ts_network_highlight_draw (&scene, &hit);
  if (!is_editing (self))
    ts_network_highlight_draw_readout (&scene, &hit,
                                       self->has_cursor ? tile.x + tile.width : self->pointer_x,
                                       self->has_cursor ? tile.y : self->pointer_y);
}

/* An overlay costs a full-size surface each frame, so there is none while nothing needs it. */
static void
update_overlay (TsNetworkPanel *self)
{
  gboolean needed = self->pointing || self->has_cursor || is_editing (self)
                    || ts_signal_flow_is_running (&self->flow);

  ts_plot_view_set_overlay (self->view, needed ? draw_overlay : NULL, self);
}

static void
update_summary (TsNetworkPanel *self)
{
  TsNetworkHit hit = find_highlight (self);
  g_autofree char *shape = NULL;
  g_autofree char *summary = NULL;

  if (self->picture != NULL)
    shape = ts_tiers_format_sizes (&self->picture->portrait->folding->model->network);
  if (self->picture != NULL && self->has_cursor && hit.kind != TS_HIT_NOTHING)
    summary = ts_network_highlight_describe (self->picture->portrait, &hit);
  else if (shape != NULL)
    summary = g_strdup_printf (
        _ ("A network with layers of %s units. The arrow keys move between units, and Enter opens "
           "a unit’s weights."),
        shape);

  gtk_label_set_text (self->shape, shape != NULL ? shape : "");
  ts_plot_view_set_summary (self->view, summary);
}

static void
update_flow (TsNetworkPanel *self)
{
  ts_signal_flow_follow (&self->flow, ts_panel_get_document (self),
                         self->picture != NULL ? &self->picture->layout : NULL);
}

static void
show_picture (TsNetworkPanel *self, TsNetworkPicture *picture)
{
  g_clear_pointer (&self->picture, ts_network_picture_free);
  self->picture = picture;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "network.edit", picture != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "network.load", picture != NULL);
  update_summary (self);
  update_flow (self);
  ts_plot_view_invalidate (self->view);
}

static gpointer
compute_picture (gpointer request, TsJob *job, GError **error)
{
  return ts_network_picture_new (request);
}

static void
deliver_picture (gpointer owner, gpointer request, gpointer picture, const GError *error)
{
  show_picture (owner, picture);
}

static const TsWorkerClass picture_worker = {
  .compute = compute_picture,
  .deliver = deliver_picture,
  .free_request = (GDestroyNotify) ts_network_request_free,
  .free_result = (GDestroyNotify) ts_network_picture_free,
  .live = TRUE,
};

static void
refresh (TsNetworkPanel *self)
{
  TsDocument *document = ts_panel_get_document (self);

  ts_weight_editor_set_model (self->editor, ts_document_get_model (document));
  if (ts_document_get_model (document) != NULL)
    ts_worker_submit (self->worker,
                      ts_network_request_new (document, self->view, self->picture, self->opened));
  else
    {
      ts_worker_cancel (self->worker);
      show_picture (self, NULL);
    }
}

static void
on_weight_typed (TsNetworkPanel *self, guint index, float value)
{
  ts_document_set_weight (ts_panel_get_document (self), index, value);
}

/* The editor keeps beside the unit that it has moved to. */
static void
on_editor_moved (TsNetworkPanel *self)
{
  TsNetworkHit place = find_edited_place (self);
  TsNetworkLayout layout;
  TsRect tile;
  graphene_point_t corner;

  if (self->picture == NULL || !ts_network_hit_exists (&place, &self->picture->layout.network))
    return;

  lay_out (self, &layout);
  tile = ts_network_layout_get_unit (&layout, place.unit);
  self->cursor = place.unit;
  if (gtk_widget_compute_point (GTK_WIDGET (self->view), GTK_WIDGET (self),
                                &GRAPHENE_POINT_INIT (tile.x, tile.y), &corner))
    gtk_popover_set_pointing_to (GTK_POPOVER (self->editor),
                                 &(GdkRectangle){ (int) corner.x, (int) corner.y, (int) tile.width,
                                                  MAX ((int) tile.height, 1) });
  update_overlay (self);
}

static void
on_editor_closed (TsNetworkPanel *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  update_overlay (self);
}

static void
edit (TsNetworkPanel *self, TsUnit unit, int source)
{
  if (unit.tier == 1 && source != TS_SOURCE_BIAS)
    source = ts_folding_find_feature (self->picture->portrait->folding, source, unit.index);
  ts_weight_editor_open (self->editor, unit, source);
  update_overlay (self);
}

/* The column that a click on @unit opens or closes, or NULL. */
static const char *
find_column (TsNetworkPanel *self, TsUnit unit)
{
  const TsPortrait *portrait = self->picture->portrait;

  if (unit.tier > 0 || portrait->trace != NULL)
    return NULL;
  return ts_folding_get_column (portrait->folding, unit.index);
}

static void
toggle_column (TsNetworkPanel *self, const char *name)
{
  if (!g_hash_table_remove (self->opened, name))
    g_hash_table_add (self->opened, g_strdup (name));
  refresh (self);
}

static void
load_thetas (GtkWidget *widget, const char *path)
{
  ts_document_load_thetas (ts_panel_get_document (widget), path);
}

static void
choose_thetas (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const TsFileRequest request = { _ ("Load Weights"), NULL, _ ("Weight Matrices"),
                                  (const char *[]){ "mat", "npz", "h5", "json", "theta", NULL } };

  ts_dialogs_choose_file (widget, &request, load_thetas);
}

static void
edit_from_start (GtkWidget *widget, const char *action, GVariant *parameter)
{
  edit (TS_NETWORK_PANEL (widget), (TsUnit){ 1, 0 }, TS_SOURCE_BIAS);
}

static void
on_released (TsNetworkPanel *self, int n_presses, double x, double y)
{
  TsNetworkHit hit = hit_point (self, x, y);

  self->has_cursor = FALSE;
  if (hit.kind != TS_HIT_NOTHING && hit.unit.tier > 0)
    edit (self, hit.unit, hit.kind == TS_HIT_WEIGHT ? hit.source : TS_SOURCE_BIAS);
  else if (hit.kind != TS_HIT_NOTHING && find_column (self, hit.unit) != NULL)
    toggle_column (self, find_column (self, hit.unit));
}

static void
on_motion (TsNetworkPanel *self, double x, double y)
{
  TsNetworkHit hit;

  /* GTK repeats the last motion after each layout. */
  if (self->pointing && x == self->pointer_x && y == self->pointer_y)
    return;

  hit = hit_point (self, x, y);
  self->pointing = TRUE;
  self->has_cursor = FALSE;
  self->pointer_x = x;
  self->pointer_y = y;
  gtk_widget_set_cursor_from_name (
      GTK_WIDGET (self->view),
      hit.kind != TS_HIT_NOTHING && (hit.unit.tier > 0 || find_column (self, hit.unit) != NULL)
          ? "pointer"
          : NULL);
  update_overlay (self);
}

static void
on_pointer_left (TsNetworkPanel *self)
{
  self->pointing = FALSE;
  update_overlay (self);
}

static void
on_focus_left (TsNetworkPanel *self)
{
  self->has_cursor = self->has_cursor && is_editing (self);
  update_overlay (self);
}

static gboolean
move_cursor (TsNetworkPanel *self, int tiers, int units)
{
  const TsNetwork *network = &self->picture->layout.network;
  int tier = self->cursor.tier + (self->has_cursor ? tiers : 0);
  int index = self->cursor.index + (self->has_cursor ? units : 0);

  self->cursor.tier = CLAMP (tier, 0, network->n_layers);
  self->cursor.index = CLAMP (index, 0, network->sizes[self->cursor.tier] - 1);
  self->has_cursor = TRUE;
  update_summary (self);
  update_overlay (self);
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (TsNetworkPanel *self, guint key, guint code, GdkModifierType state)
{
  if (self->picture == NULL || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;

  switch (key)
    {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
      return move_cursor (self, key == GDK_KEY_Left ? -1 : 1, 0);
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      return move_cursor (self, 0, key == GDK_KEY_Up ? -1 : 1);
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
      return move_cursor (self, 0, key == GDK_KEY_Page_Up ? -PAGE_UNITS : PAGE_UNITS);
    case GDK_KEY_Home:
    case GDK_KEY_End:
      return move_cursor (self, 0, key == GDK_KEY_Home ? -TS_MAX_PARAMETERS : TS_MAX_PARAMETERS);
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      move_cursor (self, 0, 0);
      if (find_column (self, self->cursor) != NULL)
        toggle_column (self, find_column (self, self->cursor));
      else if (self->cursor.tier == 0)
        edit (self, (TsUnit){ 1, 0 }, self->cursor.index);
      else
        edit (self, self->cursor, TS_SOURCE_BIAS);
      return GDK_EVENT_STOP;
    default:
      return GDK_EVENT_PROPAGATE;
    }
}

static void
ts_network_panel_dispose (GObject *object)
{
  TsNetworkPanel *self = TS_NETWORK_PANEL (object);

  if (self->editor != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->editor, self);
      gtk_widget_unparent (GTK_WIDGET (self->editor));
    }
  g_clear_pointer (&self->picture, ts_network_picture_free);
  if (self->flow.animation != NULL)
    g_signal_handlers_disconnect_by_data (self->flow.animation, self);
  ts_signal_flow_clear (&self->flow);
  G_OBJECT_CLASS (ts_network_panel_parent_class)->dispose (object);
  g_clear_object (&self->editor);
  g_clear_pointer (&self->opened, g_hash_table_unref);
}

static void
ts_network_panel_attach (TsPanel *panel, TsDocument *document)
{
  ts_pictures_follow_turn (document, G_CALLBACK (refresh), panel);
}

static void
ts_network_panel_class_init (TsNetworkPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_network_panel_dispose;
  TS_PANEL_CLASS (klass)->attach = ts_network_panel_attach;
  ts_panel_class_follow (klass, "notify::model", G_CALLBACK (refresh));
  ts_panel_class_follow (klass, "notify::plane", G_CALLBACK (refresh));
  ts_panel_class_follow (klass, "notify::focus", G_CALLBACK (refresh));
  ts_panel_class_follow (klass, "changed", G_CALLBACK (update_flow));

  g_type_ensure (TS_TYPE_PLOT_VIEW);
  ts_widget_class_set_template (widget_class, "network-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsNetworkPanel, header);
  gtk_widget_class_bind_template_child (widget_class, TsNetworkPanel, shape);
  gtk_widget_class_bind_template_child (widget_class, TsNetworkPanel, view);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_pointer_left);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_left);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_install_action (widget_class, "network.edit", NULL, edit_from_start);
  gtk_widget_class_install_action (widget_class, "network.load", NULL, choose_thetas);
}

static void
ts_network_panel_init (TsNetworkPanel *self)
{
  g_autoptr (GMenu) section = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_menu_append (section, _ ("_Load Weights…"), "network.load");
  ts_plot_view_extend_menu (self->view, G_MENU_MODEL (section));
  gtk_box_append (self->header, ts_plot_view_create_menu_button (self->view));
  ts_plot_view_set_plot (self->view, draw_plot, self);
  self->worker = ts_panel_add_worker (self, &picture_worker);
  ts_signal_flow_init (&self->flow, GTK_WIDGET (self->view));
  g_signal_connect_swapped (self->flow.animation, "notify::state", G_CALLBACK (update_overlay),
                            self);
  self->cursor = (TsUnit){ 1, 0 };
  self->opened = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  self->editor = g_object_ref_sink (g_object_new (TS_TYPE_WEIGHT_EDITOR, NULL));
  gtk_widget_set_parent (GTK_WIDGET (self->editor), GTK_WIDGET (self));
  g_signal_connect_swapped (self->editor, "typed", G_CALLBACK (on_weight_typed), self);
  g_signal_connect_swapped (self->editor, "moved", G_CALLBACK (on_editor_moved), self);
  g_signal_connect_swapped (self->editor, "closed", G_CALLBACK (on_editor_closed), self);
}
