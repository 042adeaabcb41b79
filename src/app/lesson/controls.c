#include "app/lesson/controls.h"

#include "app/network/stepper-panel.h"
#include "app/runs/sweep-panel.h"
#include "app/sidebar/sidebar.h"
#include "app/train/views.h"
#include "app/widgets/widget.h"

#define STEPPER "stepper"
#define SWEEP "sweep"

static const char *const pages[] = { "data", "train", "evaluate", "predict", "runs", NULL };

/* Each is known by its action. */
static const struct
{
  const char *name;
  const char *action;
} buttons[] = {
  { "play", "win.train" },
  { "one-epoch", "win.step" },
  { "reset", "win.reset" },
  { "dice", "win.draw" },
  { "pencil", "network.edit" },
  { STEPPER, "win.stepper" },
  { "next", "stepper.next" },
  { "apply", "stepper.apply" },
  { "one-update", "win.step-update" },
  { "random-row", "form.example" },
};

GStrv
ts_controls_list_names (TsNames which)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (which == TS_NAMES_PLACES)
    g_strv_builder_add (names, STEPPER);
  for (gsize i = 0; which != TS_NAMES_PLACES && i < G_N_ELEMENTS (buttons); i++)
    g_strv_builder_add (names, buttons[i].name);
  if (which == TS_NAMES_BUTTONS)
    return g_strv_builder_end (names);

  g_strv_builder_addv (names, (const char **) pages);
  g_strv_builder_add (names, SWEEP);
  for (const TsTrainView *view = ts_train_views; view->name != NULL; view++)
    g_strv_builder_add (names, view->name);
  for (TsSetting setting = 0; which == TS_NAMES_CONTROLS && setting < TS_N_SETTINGS; setting++)
    if (ts_train_view_find (ts_setting_get_spec (setting)->name) == NULL)
      g_strv_builder_add (names, ts_setting_get_spec (setting)->name);
  return g_strv_builder_end (names);
}

static gboolean
has_type (GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(const GType *) type);
}

static gboolean
has_id (GtkWidget *widget, gconstpointer id)
{
  return g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0;
}

static gboolean
is_view (GtkWidget *widget, gconstpointer name)
{
  return TS_IS_PANEL (widget) && gtk_widget_get_mapped (widget)
         && g_str_equal (TS_IS_SWEEP_PANEL (widget) ? SWEEP : gtk_widget_get_name (widget), name);
}

static gboolean
has_action (GtkWidget *widget, gconstpointer action)
{
  return GTK_IS_BUTTON (widget) && gtk_widget_get_mapped (widget)
         && g_strcmp0 (gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)), action) == 0;
}

gpointer
ts_controls_find_type (GtkWidget *root, GType type)
{
  return ts_widget_search (root, has_type, &type);
}

gpointer
ts_controls_find_id (GtkWidget *root, const char *id)
{
  return ts_widget_search (root, has_id, id);
}

static void
change (GtkWidget *window, const char *action, GVariant *state)
{
  g_action_group_change_action_state (G_ACTION_GROUP (window), action, state);
}

void
ts_controls_rewind (GtkWidget *window)
{
  TsStepperPanel *stepper = ts_controls_find_type (window, TS_TYPE_STEPPER_PANEL);

  if (stepper != NULL)
    ts_stepper_panel_rewind (stepper);
}

static void
show_sweep (GtkWidget *window)
{
  GtkWidget *panel;

  change (window, "page", g_variant_new_string ("runs"));
  panel = ts_controls_find_type (window, TS_TYPE_SWEEP_PANEL);
  gtk_stack_set_visible_child (GTK_STACK (gtk_widget_get_parent (panel)), panel);
}

void
ts_controls_sweep (GtkWidget *window, const char *setting)
{
  show_sweep (window);
  ts_sweep_panel_start (ts_controls_find_type (window, TS_TYPE_SWEEP_PANEL), setting);
}

void
ts_controls_show (GtkWidget *window, const char *place)
{
  gboolean is_page = g_strv_contains (pages, place);

  if (g_str_equal (place, SWEEP))
    {
      show_sweep (window);
      return;
    }

  change (window, "page", g_variant_new_string (is_page ? place : "train"));
  if (g_str_equal (place, STEPPER) || g_str_equal (place, "train"))
    change (window, STEPPER, g_variant_new_boolean (!is_page));
  else if (!is_page)
    change (window, "view", g_variant_new_string (place));
}

gboolean
ts_controls_is_showing (GtkWidget *window, const char *place)
{
  g_autoptr (GVariant) page = g_action_group_get_action_state (G_ACTION_GROUP (window), "page");
  g_autoptr (GVariant) stepping =
      g_action_group_get_action_state (G_ACTION_GROUP (window), STEPPER);

  if (g_str_equal (place, STEPPER))
    return g_variant_get_boolean (stepping) && ts_controls_is_showing (window, "train");
  return g_str_equal (g_variant_get_string (page, NULL), place)
         || ts_widget_search (window, is_view, place) != NULL;
}

char *
ts_controls_list_showing (GtkWidget *window)
{
  g_auto (GStrv) places = ts_controls_list_names (TS_NAMES_PLACES);
  GString *list = g_string_new (NULL);

  /* Backwards, since showing the Train page would close the stepper again. */
  for (guint i = g_strv_length (places); i-- > 0;)
    if (ts_controls_is_showing (window, places[i]))
      g_string_append_printf (list, "%s%s", list->len > 0 ? "; " : "", places[i]);
  return g_string_free (list, FALSE);
}

TsSetting
ts_controls_find_setting (const char *name)
{
  TsSetting setting = 0;

  while (setting < TS_N_SETTINGS && !g_str_equal (ts_setting_get_spec (setting)->name, name))
    setting++;
  return setting;
}

static GtkWidget *
find_page_button (GtkWidget *window, const char *name)
{
  GtkWidget *button =
      gtk_widget_get_first_child (ts_controls_find_type (window, ADW_TYPE_VIEW_SWITCHER));

  for (int i = 0; pages[i] != NULL && !g_str_equal (pages[i], name); i++)
    button = gtk_widget_get_next_sibling (button);
  return button;
}

GtkWidget *
ts_controls_find (GtkWidget *window, const char *name)
{
  TsSetting setting = ts_controls_find_setting (name);

  if (setting < TS_N_SETTINGS)
    return ts_sidebar_reveal (ts_controls_find_type (window, TS_TYPE_SIDEBAR), setting);
  if (g_strv_contains (pages, name))
    return find_page_button (window, name);
  for (gsize i = 0; i < G_N_ELEMENTS (buttons); i++)
    if (g_str_equal (buttons[i].name, name))
      return ts_widget_search (window, has_action, buttons[i].action);
  if (g_str_equal (name, SWEEP) && ts_controls_is_showing (window, SWEEP))
    return gtk_widget_get_parent (
        ts_controls_find_id (ts_widget_search (window, is_view, name), "values"));
  return ts_widget_search (window, is_view, name);
}

void
ts_controls_press (GtkWidget *window, const char *button)
{
  GtkWidget *widget = ts_controls_find (window, button);

  if (widget != NULL && gtk_widget_is_sensitive (widget))
    g_signal_emit_by_name (widget, "clicked");
}
