/* The automatic recipe's trials, as a window goes through them. */

#include "driving.h"

#include "run/trials/choose.h"

#define FEW "--epochs 20"

static TsDocument *
open_until_trying (void)
{
  TsDocument *document = ts_document_new ();
  g_autoptr (TsSource) source = ts_source_new ("sample:wine");
  g_auto (TsOptions) options;

  ts_test_parse_options (&options, FEW);
  ts_document_set_pace (document, TS_PACE_UNLIMITED);
  ts_document_open_with (document, source, &options);
  while (ts_document_get_data (document) == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (ts_document_is_trying (document));
  g_assert_true (ts_document_is_busy (document));
  return document;
}

static void
test_space_trains_the_winner (void)
{
  TsDocument *document = open_until_trying ();
  g_autoptr (TsTrials) trials = NULL;
  g_autoptr (TsSnapshot) expected = NULL;
  g_autofree char *command = NULL;
  g_auto (TsOptions) options;

  train (document);
  ts_test_parse_options (&options, FEW);
  trials = ts_trials_run (ts_document_get_data (document), &options.settings, NULL, NULL);
  command =
      g_strdup_printf (FEW " --candidate %d", trials->trials[trials->winner].settings.candidate);
  expected = ts_test_train ("sample:wine", command);

  ts_assert_same_weights (ts_document_get_snapshot (document), expected);
  g_assert_cmpint (ts_document_get_trials (document)->n_trials, ==, trials->n_trials);
  g_assert_cmpuint (count_runs (document), ==, 1);
  g_assert_false (ts_document_can_undo (document));
  close_document (document);
}

static void
test_editing_keeps_the_choice (void)
{
  g_autofree char *path = ts_test_scratch_path ("tried.theta", NULL);
  TsDocument *document = open_document ("sample:wine", FEW);
  int candidate = ts_document_get_settings (document)->candidate;

  g_assert_cmpint (candidate, >=, TS_CANDIDATE_FIRST);
  g_assert_true (ts_document_set_option (document, "hidden", "5", NULL));
  g_assert_false (ts_document_is_trying (document));
  train (document);
  save (document, path);
  close_document (document);

  document = open_model (path);
  g_assert_cmpint (ts_document_get_settings (document)->candidate, ==, candidate);
  g_assert_nonnull (ts_document_get_trials (document));
  close_document (document);
}

static void
test_cancelling_keeps_edits (void)
{
  TsDocument *document = open_until_trying ();

  g_assert_true (ts_document_set_option (document, "hidden", "5", NULL));
  ts_document_cancel_loading (document);
  settle (document);
  g_assert_null (ts_document_get_trials (document));
  g_assert_cmpint (ts_document_get_model (document)->network.sizes[1], ==, 5);
  close_document (document);
}

static void
test_adopting_can_be_undone (void)
{
  TsDocument *document = open_document ("sample:wine", FEW);
  g_autoptr (TsTrials) trials = ts_trials_ref (ts_document_get_trials (document));
  int other = trials->winner == 0;

  train (document);
  g_assert_true (ts_document_adopt_trial (document, trials, other, NULL));
  train (document);
  g_assert_cmpint (ts_document_get_model (document)->settings.candidate, ==,
                   trials->trials[other].settings.candidate);
  g_assert_cmpstr (get_run (document, 0)->name, !=, get_run (document, 1)->name);

  ts_document_undo (document);
  settle (document);
  g_assert_true (ts_document_get_run (document) == get_run (document, 0));
  close_document (document);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trials/space-trains-the-winner", test_space_trains_the_winner);
  g_test_add_func ("/trials/editing-keeps-the-choice", test_editing_keeps_the_choice);
  g_test_add_func ("/trials/cancelling-keeps-edits", test_cancelling_keeps_edits);
  g_test_add_func ("/trials/adopting-can-be-undone", test_adopting_can_be_undone);
  return g_test_run ();
}
