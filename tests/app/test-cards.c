/* The Train page as a whole: its cards, presentation mode and the animation. */

#include "harness.h"

#include "app/train/views.h"

#include <gif_lib.h>

#define FILL "Fill the Window, or Go Back"

/* The transport has a label called "cost" too, so the cards are searched first. */
static gpointer
find_view (TsWindow *window, const char *id)
{
  gpointer view = ts_test_find_id (ts_test_find_id (window, "views"), id);

  return view != NULL ? view : ts_test_find_id (window, id);
}

static graphene_rect_t
locate (TsWindow *window, const char *id)
{
  graphene_rect_t bounds;

  ts_test_settle (window);
  g_assert_true (gtk_widget_compute_bounds (find_view (window, id), GTK_WIDGET (window), &bounds));
  return bounds;
}

static gboolean
is_shown (TsWindow *window, const char *id)
{
  GtkWidget *widget = find_view (window, id);

  return widget != NULL && gtk_widget_get_mapped (widget);
}

static void
test_every_view (void)
{
  static const char *const samples[] = { "moons", "digits", "auto-mpg" };

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      TsWindow *window =
          ts_test_open_window ("sample:%s --candidate 0 --epochs 2 --pace max", samples[i]);

      ts_test_train_window (window);
      for (const TsTrainView *view = ts_train_views; view->name != NULL; view++)
        {
          g_autofree char *action = g_strconcat ("view::", view->name, NULL);

          ts_test_activate (window, action);
          ts_test_settle (window);
          g_assert_cmpint (is_shown (window, view->name), ==,
                           view->applies == NULL
                               || view->applies (ts_window_get_document (window)));
        }
      ts_test_close_window (window);
    }
}

static void
test_fill (void)
{
  TsWindow *window = ts_test_open_window ("sample:moons");

  ts_test_click (find_view (window, "cost"), FILL);
  ts_test_wait_until (!is_shown (window, "sidebar"));
  g_assert_false (is_shown (window, "network") || is_shown (window, "boundary"));
  g_assert_cmpfloat (locate (window, "cost").size.height, >,
                     0.7 * gtk_widget_get_height (GTK_WIDGET (window)));

  /* Asking for a view in another card brings all of them back. */
  ts_test_activate (window, "view::network");
  ts_test_wait_until (is_shown (window, "sidebar"));
  g_assert_true (is_shown (window, "network") && is_shown (window, "boundary"));
  ts_test_close_window (window);
}

static void
test_advice_moves_no_plot (void)
{
  TsWindow *window = ts_test_open_window ("sample:spiral --rate 30 --epochs 60 --pace max");
  graphene_rect_t before = locate (window, "boundary");
  graphene_rect_t after;

  ts_test_train_window (window);
  ts_test_wait_until (gtk_revealer_get_child_revealed (
      ts_test_find (ts_test_find_id (window, "advice"), GTK_TYPE_REVEALER)));
  after = locate (window, "boundary");
  g_assert_true (graphene_rect_equal (&before, &after));
  ts_test_close_window (window);
}

static void
test_presentation (void)
{
  TsWindow *window = ts_test_open_window ("sample:moons");
  float usual = locate (window, "play").size.width;

  ts_test_activate (window, "present");
  ts_test_wait_until (locate (window, "play").size.width > 1.1 * usual);
  ts_test_activate (window, "present");
  ts_test_wait_until (locate (window, "play").size.width == usual);
  ts_test_close_window (window);
}

static void
record (TsWindow *window, const char *path)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "record", g_variant_new_string (path));
}

static void
test_animation (void)
{
  TsWindow *window = ts_test_open_window ("sample:moons --epochs 3 --pace max");
  TsDocument *document = ts_window_get_document (window);
  g_autofree char *path = ts_test_scratch_path ("moons.gif", NULL);
  GifFileType *file;

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "export-animation"));
  ts_test_train_window (window);

  record (window, path);
  ts_test_answer ("close");
  g_assert_null (ts_document_get_shown_checkpoint (document));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));

  record (window, path);
  ts_test_wait_until (ts_test_shows (window, "Animation saved"));
  g_assert_null (ts_document_get_shown_checkpoint (document));
  file = DGifOpenFileName (path, NULL);
  g_assert_cmpint (DGifSlurp (file), ==, GIF_OK);
  g_assert_cmpint (file->ImageCount, >=, 4);
  g_assert_cmpint (file->SWidth, ==, (int) locate (window, "views").size.width);
  DGifCloseFile (file, NULL);

  record (window, path);
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/cards/every-view", test_every_view);
  g_test_add_func ("/cards/fill", test_fill);
  g_test_add_func ("/cards/advice-moves-no-plot", test_advice_moves_no_plot);
  g_test_add_func ("/cards/presentation", test_presentation);
  g_test_add_func ("/cards/animation", test_animation);
  return g_test_run ();
}
