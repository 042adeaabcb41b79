#include "harness.h"

#include "app/lesson/controls.h"
#include "app/lesson/handout-dialog.h"
#include "app/lesson/lesson-offer.h"
#include "app/lesson/lesson-pane.h"
#include "app/lesson/term-tips.h"
#include "app/preferences.h"
#include "app/sidebar/sidebar.h"
#include "lesson/course.h"
#include "run/run.h"

static TsLessonPane *
get_pane (TsWindow *window)
{
  return ts_test_find (window, TS_TYPE_LESSON_PANE);
}

static TsGuide *
get_guide (TsWindow *window)
{
  return ts_lesson_pane_get_guide (get_pane (window));
}

static TsGuideState
wait_for_step (TsWindow *window)
{
  ts_test_wait_until (ts_guide_get_state (get_guide (window)) != TS_GUIDE_PREPARING);
  ts_test_settle (window);
  return ts_guide_get_state (get_guide (window));
}

static void
open_lesson (TsWindow *window, const char *name)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "lesson", g_variant_new_string (name));
}

/* Clicks Do It for Me. The step sets its own pace again, which is too slow for a test. */
static void
demonstrate (TsWindow *window)
{
  TsGuide *guide = get_guide (window);
  gint64 began = g_get_monotonic_time ();

  ts_test_click (get_pane (window), "Do It for Me");
  ts_document_set_pace (ts_window_get_document (window), TS_PACE_UNLIMITED);
  while (ts_guide_get_state (guide) <= TS_GUIDE_DOING)
    {
      g_autofree char *what = g_strdup_printf (
          "step %u: %s", ts_guide_get_index (guide) + 1,
          ts_guide_get_refutation (guide) != NULL ? ts_guide_get_refutation (guide) : "a move");

      ts_test_keep_waiting (began, what);
    }
}

static void
assert_points (TsWindow *window, const TsLessonStep *step)
{
  for (guint i = 0; i < step->point->len; i++)
    {
      GtkWidget *control = ts_controls_find (GTK_WIDGET (window), step->point->pdata[i]);

      g_assert_nonnull (control);
      g_assert_true (gtk_widget_get_mapped (control));
      g_assert_true (gtk_widget_has_css_class (control, "pointed"));
    }
}

static void
play (TsWindow *window, const char *name)
{
  TsGuide *guide = get_guide (window);
  guint n_steps;

  g_assert_cmpstr (ts_guide_get_lesson (guide)->name, ==, name);
  n_steps = ts_guide_get_lesson (guide)->steps->len;
  for (guint i = 0; i < n_steps; i++)
    {
      const TsLessonStep *step = ts_guide_get_step (guide);

      g_assert_cmpuint (ts_guide_get_index (guide), ==, i);
      g_assert_cmpint (wait_for_step (window), ==,
                       step->until->len > 0 ? TS_GUIDE_WAITING : TS_GUIDE_DONE);
      for (guint j = 0; j < step->show->len; j++)
        g_assert_true (ts_controls_is_showing (GTK_WIDGET (window), step->show->pdata[j]));
      assert_points (window, step);
      if (step->until->len > 0)
        demonstrate (window);
      if (ts_guide_get_state (guide) != TS_GUIDE_DONE)
        g_error ("Step %u of %s fails at %s", i + 1, name, ts_guide_get_refutation (guide));

      ts_test_settle (window);
      g_assert_true (step->result == NULL || ts_test_shows (get_pane (window), step->result));
      g_assert_null (ts_test_find_dialog ());
      if (i + 1 < n_steps)
        ts_test_click (get_pane (window), "Next");
    }
  g_assert_true (ts_preferences_has_finished_lesson (name));
  g_assert_false (ts_document_has_unsaved_work (ts_window_get_document (window)));
}

/* In one window, as a student would, so that what a lesson leaves behind must not spoil the next.
 */
static void
test_course (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");

  open_lesson (window, ts_course_names[0]);
  for (const char *const *name = ts_course_names; *name != NULL; name++)
    {
      g_test_message ("%s", *name);
      play (window, *name);
      ts_test_click (get_pane (window), name[1] != NULL ? "Next Lesson" : "Finish");
    }
  g_assert_null (ts_guide_get_lesson (get_guide (window)));
  ts_test_close_window (window);
}

/* By the real controls, and with a wrong turn. */
static void
test_notices (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  TsDocument *document = ts_window_get_document (window);
  TsGuide *guide = get_guide (window);

  open_lesson (window, "rate");
  wait_for_step (window);
  ts_test_click (get_pane (window), "Skip");
  wait_for_step (window);
  ts_document_set_pace (document, TS_PACE_UNLIMITED);
  ts_test_set_setting (window, "rate", "1");
  ts_test_set_setting (window, "scale", "no");
  ts_test_train_window (window);
  ts_test_wait_until (ts_guide_get_state (guide) == TS_GUIDE_DIFFERENT);
  g_assert_false (ts_test_shows (window, ts_guide_get_step (guide)->result));

  ts_test_activate (window, "lesson-again");
  g_assert_cmpint (wait_for_step (window), ==, TS_GUIDE_WAITING);
  g_assert_true (ts_document_get_settings (document)->scale);
  ts_document_set_pace (document, TS_PACE_UNLIMITED);
  ts_test_set_setting (window, "rate", "1");
  ts_test_train_window (window);
  ts_test_wait_until (ts_guide_get_state (guide) == TS_GUIDE_DONE);

  ts_test_activate (window, "lesson-back");
  wait_for_step (window);
  ts_test_activate (window, "open-location::sample:or");
  ts_test_wait_until (ts_guide_get_state (guide) == TS_GUIDE_ASTRAY);
  ts_test_close_window (window);
}

static void
count (int *n_times)
{
  ++*n_times;
}

static void
test_rests (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  int n_marks = 0;

  open_lesson (window, "neuron");
  wait_for_step (window);
  g_assert_false (ts_document_has_unsaved_work (ts_window_get_document (window)));
  g_signal_connect_swapped (ts_window_get_document (window), "saved", G_CALLBACK (count), &n_marks);
  for (int i = 0; i < 5; i++)
    {
      ts_guide_look (get_guide (window));
      ts_test_settle (window);
    }
  g_assert_cmpint (n_marks, ==, 0);
  ts_test_close_window (window);
}

static void
test_keeps_work (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor --recipe perceptron");
  TsDocument *document = ts_window_get_document (window);

  ts_document_set_weight (document, 0, 7);
  ts_test_settle (window);
  open_lesson (window, "gradient-check");
  ts_test_answer ("cancel");
  g_assert_cmpint (wait_for_step (window), ==, TS_GUIDE_ASTRAY);
  g_assert_cmpfloat (ts_document_get_model (document)->weights[0], ==, 7);

  ts_test_activate (window, "lesson-again");
  ts_test_answer ("discard");
  ts_test_wait_until (ts_guide_get_state (get_guide (window)) == TS_GUIDE_WAITING);
  g_assert_cmpfloat (ts_document_get_cost (document), ==, 0.5);
  ts_test_close_window (window);
}

static void
test_files (void)
{
  g_autofree char *good = ts_test_scratch_path (
      "good.lesson", "Title = <b>A & B</b>\n[Step]\nText = <a href='x'>The cost</a> &amp; <i>\n");
  g_autofree char *bad =
      ts_test_scratch_path ("bad.lesson", "Title = T\n[Step]\nDo = press save\n");
  TsWindow *window = ts_test_open_window ("sample:xor");

  g_action_group_activate_action (G_ACTION_GROUP (window), "open-location",
                                  g_variant_new_string (good));
  wait_for_step (window);
  g_assert_nonnull (ts_test_find_label (window, "<b>A & B</b>"));
  g_assert_nonnull (ts_test_find_label (window, "<a href='x'>The cost</a> &amp; <i>"));

  open_lesson (window, bad);
  g_assert_true (
      g_str_has_prefix (adw_message_dialog_get_body (ts_test_find_dialog ()), "Line 3: “save”"));
  gtk_window_destroy (GTK_WINDOW (ts_test_find_dialog ()));
  g_assert_cmpstr (ts_guide_get_lesson (get_guide (window))->title, ==, "<b>A & B</b>");
  ts_test_close_window (window);
}

static void
test_example (void)
{
  g_autofree char *manual = NULL;
  g_auto (GStrv) pieces = NULL;
  g_autofree char *path = NULL;
  TsWindow *window = ts_test_open_window ("sample:xor");

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "..", "docs", "lessons.md", NULL), &manual, NULL, NULL));
  pieces = g_regex_split_simple ("```(?:ini)?", manual, 0, 0);
  path = ts_test_scratch_path ("example.lesson", pieces[1]);
  open_lesson (window, path);
  g_assert_cmpint (wait_for_step (window), ==, TS_GUIDE_WAITING);
  demonstrate (window);
  g_assert_true (ts_test_shows (window, "Two lines make a band."));
  ts_test_close_window (window);
}

static void
test_handout (void)
{
  g_autofree char *table = ts_test_scratch_path ("own.csv", "a,b,c\n0,1,x\n1,0,y\n2,2,x\n3,1,y\n");
  g_autofree char *path = g_strconcat (table, TS_LESSON_SUFFIX, NULL);
  TsWindow *window =
      ts_test_open_window ("'%s' --recipe batch-descent --hidden 3 --pace max", table);
  g_autoptr (GBytes) weights = NULL;
  GtkTextView *instructions;

  ts_test_train_window (window);
  weights = g_bytes_ref (ts_document_get_model (ts_window_get_document (window))->weight_bytes);
  ts_test_activate (window, "stepper");
  ts_test_activate (window, "save-handout");
  instructions = ts_test_find (ts_test_find_dialog (), GTK_TYPE_TEXT_VIEW);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (instructions), "Check δ.\n[Step]", -1);
  ts_test_answer ("cancel");
  ts_handout_dialog_write (GTK_WIDGET (window), path);
  ts_test_wait_until (ts_test_shows (window, "Saved"));
  ts_test_close_window (window);
  g_assert_cmpint (remove (table), ==, 0);

  window = ts_test_open_window ("sample:xor");
  open_lesson (window, path);
  g_assert_cmpint (wait_for_step (window), ==, TS_GUIDE_DONE);
  g_assert_true (g_bytes_equal (
      weights, ts_document_get_model (ts_window_get_document (window))->weight_bytes));
  g_assert_true (ts_controls_is_showing (GTK_WIDGET (window), "stepper"));
  g_assert_nonnull (ts_test_find_label (window, "Check δ.\n\n[Step]"));
  ts_test_close_window (window);
}

static void
test_small_window (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  GtkWidget *sidebar;

  /* With no window manager a window cannot be resized, but the next one remembers the wish. */
  gtk_window_set_default_size (GTK_WINDOW (window), 1024, 600);
  ts_test_close_window (window);
  window = ts_test_open_window ("sample:xor");
  sidebar = ts_test_find (window, TS_TYPE_SIDEBAR);
  open_lesson (window, "rate");
  wait_for_step (window);
  ts_test_activate (window, "lesson-next");
  wait_for_step (window);
  g_assert_false (gtk_widget_get_mapped (sidebar));
  g_assert_false (adw_flap_get_folded (ts_test_find (window, ADW_TYPE_FLAP)));
  g_assert_nonnull (ts_test_find_label (get_pane (window), "Learning Rate"));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), <=, 1024);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (window)), <=, 600);

  ts_test_activate (window, "step");
  ts_test_activate (window, "page::runs");
  ts_test_settle (window);
  ts_test_settle (window);
  g_assert_false (adw_flap_get_folded (ts_test_find (window, ADW_TYPE_FLAP)));

  ts_test_activate (window, "page::train");
  ts_test_click (get_pane (window), "Close");
  ts_test_wait_until (gtk_widget_get_mapped (sidebar));
  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 800);
  ts_test_close_window (window);
}

static void
test_help (void)
{
  TsWindow *window =
      ts_test_open_window ("sample:moons --recipe batch-descent --test 0.2 --pace max");

  ts_lesson_offer_make (GTK_WIDGET (window));
  ts_test_settle (window);
  g_assert_true (ts_test_shows (window, "New to neural networks?"));
  ts_test_train_window (window);
  g_assert_true (ts_test_shows (window, "What next?"));
  g_assert_nonnull (
      strstr (ts_term_tips_explain (ts_test_find_label (window, "Test accuracy")), "final exam"));
  ts_test_click (window, "Take the First Lesson");
  wait_for_step (window);
  g_assert_true (ts_test_shows (window, "One Neuron"));
  ts_lesson_offer_make (GTK_WIDGET (window));
  g_assert_null (ts_test_find (window, TS_TYPE_LESSON_OFFER));

  ts_test_activate (window, "help");
  ts_test_settle (window);
  ts_test_click (window, "3. The Learning Rate");
  g_assert_cmpstr (ts_guide_get_lesson (get_guide (window))->name, ==, "rate");
  ts_test_close_window (window);
}

static void
test_shortcuts (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  GtkWidget *shortcuts =
      GTK_WIDGET (gtk_application_window_get_help_overlay (GTK_APPLICATION_WINDOW (window)));

  ts_test_activate (window, "show-help-overlay");
  g_object_set (shortcuts, "section-name", "teaching", NULL);
  ts_test_wait_until (ts_test_shows (shortcuts, "F1") && ts_test_shows (shortcuts, "F5"));
  gtk_window_close (GTK_WINDOW (shortcuts));
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);

  /* First, while no lesson has been opened. */
  g_test_add_func ("/lessons/help", test_help);
  g_test_add_func ("/lessons/notices", test_notices);
  g_test_add_func ("/lessons/rests", test_rests);
  g_test_add_func ("/lessons/keeps-work", test_keeps_work);
  g_test_add_func ("/lessons/files", test_files);
  g_test_add_func ("/lessons/example", test_example);
  g_test_add_func ("/lessons/handout", test_handout);
  g_test_add_func ("/lessons/small-window", test_small_window);
  g_test_add_func ("/lessons/shortcuts", test_shortcuts);
  g_test_add_func ("/lessons/course", test_course);
  return g_test_run ();
}
