#include "app/boundary/boundary-options.h"

#include "app/preferences.h"

#include <glib/gi18n.h>

struct _TsBoundaryOptions
{
  TsPanel parent_instance;

  GtkWidget *kinds;
  GtkToggleButton *components;
  GtkToggleButton *columns;
  GtkDropDown *across;
  GtkDropDown *up;
  GtkButton *release;
  GtkWidget *hold_hint;
  GtkDropDown *target;
  GtkSwitch *hidden;
  GtkDropDown *layer;
  GtkSwitch *hard;

  TsBoundaryWish wish; /* the document's, while it is being changed */
  TsPlane *plane;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (TsBoundaryOptions, ts_boundary_options, TS_TYPE_PANEL)

/* Takes @names. Leaves a list that has them already alone, since it may be open. */
static void
fill_list (GtkDropDown *list, GStrv names, int selected)
{
  GtkStringList *model = GTK_STRING_LIST (gtk_drop_down_get_model (list));
  guint n = g_list_model_get_n_items (G_LIST_MODEL (model));
  gboolean same = n == g_strv_length (names);

  for (guint i = 0; same && i < n; i++)
    same = g_str_equal (names[i], gtk_string_list_get_string (model, i));
  if (!same)
    gtk_string_list_splice (model, 0, n, (const char *const *) names);
  gtk_drop_down_set_selected (list, selected);
  g_strfreev (names);
}

static void
update_axis (TsBoundaryOptions *self, GtkDropDown *list, int axis)
{
  const TsEncoder *encoder = self->plane->dataset->encoder;
  gboolean shown =
      encoder->n_inputs > 2 && self->plane->components == NULL && self->wish.layer == 0;
  GStrv names = g_new0 (char *, encoder->n_inputs + 1);

  for (int i = 0; shown && i < encoder->n_inputs; i++)
    names[i] = g_strdup (ts_column_get_title (&encoder->inputs[i]));
  fill_list (list, names, self->plane->choice.inputs[axis]);
  gtk_drop_down_set_enable_search (list, encoder->n_inputs > 12);
  gtk_widget_set_visible (GTK_WIDGET (list), shown);
}

static void
update_plane (TsBoundaryOptions *self)
{
  const TsPlane *plane = self->plane;
  gboolean sliced;

  update_axis (self, self->across, 0);
  update_axis (self, self->up, 1);
  sliced = gtk_widget_get_visible (GTK_WIDGET (self->up));
  gtk_widget_set_visible (self->kinds,
                          plane->dataset->encoder->n_inputs > 2 && self->wish.layer == 0);
  gtk_toggle_button_set_active (plane->components != NULL ? self->components : self->columns, TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self->release), sliced && plane->choice.held_row > 0);
  gtk_widget_set_visible (self->hold_hint, sliced && plane->choice.held_row == 0);
}

static void
update_target (TsBoundaryOptions *self)
{
  const TsEncoder *encoder = self->plane->dataset->encoder;
  GStrv names = g_new0 (char *, encoder->n_targets + 1);

  for (int i = 0; i < encoder->n_targets; i++)
    names[i] = g_strdup (ts_column_get_title (&encoder->targets[i]));
  fill_list (self->target, names, self->wish.target);
  gtk_widget_set_visible (GTK_WIDGET (self->target), encoder->n_targets > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->hard), encoder->task != TS_TASK_REGRESS);
}

static int
count_hidden_layers (TsBoundaryOptions *self)
{
  const TsSettings *settings = ts_document_get_settings (ts_panel_get_document (self));

  return settings != NULL ? settings->hidden.n : 0;
}

static void
update_layer (TsBoundaryOptions *self)
{
  int n = count_hidden_layers (self);
  GStrv names = g_new0 (char *, n + 1);

  self->wish.layer = MIN (self->wish.layer, n);
  for (int i = 0; i < n; i++)
    names[i] = g_strdup_printf (_ ("Hidden layer %d"), i + 1);
  fill_list (self->layer, names, (self->wish.layer > 0 ? self->wish.layer : n) - 1);
  gtk_switch_set_active (self->hidden, self->wish.layer > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->hidden), n > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->layer), self->wish.layer > 0 && n > 1);
}

static void
update (TsPanel *panel)
{
  TsBoundaryOptions *self = TS_BOUNDARY_OPTIONS (panel);

  if (self->plane == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  self->updating = TRUE;
  update_layer (self);
  update_plane (self);
  update_target (self);
  self->updating = FALSE;
}

/* Once the user has a say in the plane, the rest of it stays as it is. */
static TsPlaneChoice *
take_over_choice (TsBoundaryOptions *self)
{
  self->wish.choice.kind = self->plane->choice.kind;
  if (self->plane->components == NULL)
    memcpy (self->wish.choice.inputs, self->plane->choice.inputs, sizeof self->wish.choice.inputs);
  return &self->wish.choice;
}

static void
on_kind_toggled (TsBoundaryOptions *self)
{
  if (self->updating)
    return;

  take_over_choice (self)->kind =
      gtk_toggle_button_get_active (self->components) ? TS_PLANE_COMPONENTS : TS_PLANE_COLUMNS;
  ts_document_set_wish (ts_panel_get_document (self), &self->wish);
}

/* Choosing the other axis's column swaps the two. */
static void
on_axis_chosen (TsBoundaryOptions *self, GParamSpec *pspec, GtkDropDown *list)
{
  int axis = list == self->up;
  int input = (int) gtk_drop_down_get_selected (list);
  int *inputs;

  if (self->updating)
    return;

  inputs = take_over_choice (self)->inputs;
  if (inputs[1 - axis] == input)
    inputs[1 - axis] = inputs[axis];
  inputs[axis] = input;
  ts_document_set_wish (ts_panel_get_document (self), &self->wish);
}

static void
on_view_chosen (TsBoundaryOptions *self)
{
  if (self->updating)
    return;

  self->wish.target = (int) gtk_drop_down_get_selected (self->target);
  self->wish.layer =
      gtk_switch_get_active (self->hidden) ? (int) gtk_drop_down_get_selected (self->layer) + 1 : 0;
  ts_document_set_wish (ts_panel_get_document (self), &self->wish);
}

static void
on_released (TsBoundaryOptions *self)
{
  ts_boundary_options_hold_row (self, 0);
}

static void
on_hard_switched (TsBoundaryOptions *self)
{
  g_signal_emit_by_name (self, "shaded");
}

/* The last plane stays while the next is computed, so that an open list is not emptied. */
static void
on_plane_changed (TsBoundaryOptions *self, GParamSpec *pspec, TsDocument *document)
{
  self->wish = *ts_document_get_wish (document);
  if (ts_document_get_plane (document) == NULL)
    return;

  ts_set_counted (&self->plane, ts_document_get_plane (document), ts_plane);
  update (TS_PANEL (self));
}

/* Picking the held row again lets go of it. */
void
ts_boundary_options_hold_row (TsBoundaryOptions *self, guint row)
{
  const TsPlane *plane = self->plane;

  if (plane == NULL || plane->components != NULL || plane->dataset->encoder->n_inputs <= 2
      || self->wish.layer > 0)
    return;

  take_over_choice (self)->held_row = row != plane->choice.held_row ? row : 0;
  ts_document_set_wish (ts_panel_get_document (self), &self->wish);
}

gboolean
ts_boundary_options_get_hard (TsBoundaryOptions *self)
{
  return gtk_switch_get_active (self->hard);
}

static void
ts_boundary_options_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::plane", G_CALLBACK (on_plane_changed), panel,
                           G_CONNECT_SWAPPED);
  ts_panel_follow (panel, "notify::settings", update);
  ts_preferences_bind ("hard-regions", TS_BOUNDARY_OPTIONS (panel)->hard, "active");
}

static void
ts_boundary_options_finalize (GObject *object)
{
  TsBoundaryOptions *self = TS_BOUNDARY_OPTIONS (object);

  g_clear_pointer (&self->plane, ts_plane_unref);
  G_OBJECT_CLASS (ts_boundary_options_parent_class)->finalize (object);
}

static void
ts_boundary_options_class_init (TsBoundaryOptionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_boundary_options_finalize;
  TS_PANEL_CLASS (klass)->attach = ts_boundary_options_attach;

  ts_signal_new ("shaded", klass, 0);

  ts_widget_class_set_template (widget_class, "boundary-options.ui");
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, kinds);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, components);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, columns);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, across);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, up);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, release);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, hold_hint);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, target);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, hidden);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, layer);
  gtk_widget_class_bind_template_child (widget_class, TsBoundaryOptions, hard);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_axis_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_view_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_hard_switched);
}

static void
ts_boundary_options_init (TsBoundaryOptions *self)
{
  self->updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
