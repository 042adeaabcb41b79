/* The names of icons, and names in a table that are far too long. */

#include "app/harness.h"
#include "app/widgets/long-labels.h"

static void
check_icons_in (const char *text, const char *path, int *n_icons)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gdk_display_get_default ());
  g_autoptr (GRegex) regex = g_regex_new ("(?<=[\">])[a-z][a-z0-9-]*-symbolic\\b", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL), ++*n_icons)
    {
      g_autofree char *name = g_match_info_fetch (match, 0);

      if (!gtk_icon_theme_has_icon (theme, name))
        g_test_fail_printf ("There is no icon %s, which %s names", name, path);
    }
}

static void
check_icons_under (const char *path, int *n_icons)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autofree char *text = folder == NULL ? ts_test_read_file (path) : NULL;
  const char *name;

  if (text != NULL)
    check_icons_in (text, path, n_icons);
  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      check_icons_under (child, n_icons);
    }
}

static void
test_icons_exist (void)
{
  int n_icons = 0;

  check_icons_under (g_test_get_filename (G_TEST_DIST, "..", "src", "app", NULL), &n_icons);
  check_icons_under (g_test_get_filename (G_TEST_DIST, "..", "ui", NULL), &n_icons);
  g_assert_cmpint (n_icons, >, 30);
}

static void
test_label_keeps_its_ends (void)
{
  g_autofree char *name = g_strnfill (TS_LONGEST_LABEL, 'x');
  g_autofree char *markup = g_strdup_printf ("<b>1 &lt; 2</b> “%s” 是", name);
  g_autoptr (GtkWidget) widget = g_object_ref_sink (gtk_label_new (name));
  GtkLabel *label = GTK_LABEL (widget);

  g_assert_cmpstr (gtk_label_get_text (label), ==, name);
  gtk_label_set_markup (label, markup);
  g_assert_true (
      g_regex_match_simple ("^1 < 2 “x{93}…x{97}” 是$", gtk_label_get_text (label), 0, 0));
}

static void
assert_labels_short (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    g_assert_cmpint (g_utf8_strlen (gtk_label_get_text (GTK_LABEL (widget)), -1), <=,
                     TS_LONGEST_LABEL);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    assert_labels_short (child);
}

static void
test_long_names (void)
{
  const char *const pages[] = { "page::data", "page::train", "page::evaluate", "page::predict" };
  g_autofree char *name = g_strnfill (100000, 'x');
  g_autoptr (GString) table = g_string_new (NULL);
  g_autofree char *path = NULL;
  TsWindow *window;

  g_string_printf (table, "a,%s,y\n", name);
  for (int row = 0; row < 24; row++)
    g_string_append_printf (table, "%d,%d,%s\n", row % 5, row % 7, row % 3 > 0 ? name : "short");
  path = ts_test_scratch_path ("long.csv", table->str);
  window = ts_test_open_window ("'%s' --target y --epochs 2 --pace max", path);
  ts_test_train_window (window);
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      ts_test_activate (window, pages[i]);
      ts_test_settle (window);
      assert_labels_short (GTK_WIDGET (window));
    }
  ts_test_wait_until (ts_test_shows (window, "x…x"));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/names/icons-exist", test_icons_exist);
  g_test_add_func ("/names/label-keeps-its-ends", test_label_keeps_its_ends);
  g_test_add_func ("/names/long-names", test_long_names);
  return g_test_run ();
}
