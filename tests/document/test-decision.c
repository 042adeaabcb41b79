#include "driving.h"

#define OPTIONS "--candidate 0 --hidden 3 --epochs 5 --validation 0.2"

static double
get_threshold (TsDocument *document)
{
  return ts_document_get_predictor (document)->threshold;
}

static void
undo (TsDocument *document)
{
  ts_document_undo (document);
  settle (document);
}

static void
test_undo (void)
{
  TsDocument *document = open_document ("sample:moons", OPTIONS);
  double by_costs;

  train (document);
  set_option (document, "threshold", "0.7");
  set_option (document, "costs", "5,1");
  by_costs = get_threshold (document);
  g_assert_cmpfloat (by_costs, <, 0.5);
  set_option (document, "threshold", "0.6");
  g_assert_cmpuint (count_runs (document), ==, 1);
  g_assert_cmpfloat (ts_document_get_model (document)->threshold, ==, 0.5);

  undo (document);
  g_assert_cmpfloat (get_threshold (document), ==, by_costs);
  undo (document);
  g_assert_cmpfloat (get_threshold (document), ==, 0.7);
  ts_document_redo (document);
  settle (document);
  g_assert_cmpfloat (get_threshold (document), ==, by_costs);
  close_document (document);
}

/* A run that is put aside has no data to be calibrated on when it is saved. */
static void
test_each_run_is_saved_as_shown (void)
{
  TsDocument *document = open_document ("sample:moons", OPTIONS);
  g_autofree char *path = ts_test_scratch_path ("decided.theta", NULL);
  double shown[2];

  set_option (document, "costs", "5,1");
  for (int run = 0; run < 2; run++)
    {
      set_option (document, "hidden", run == 0 ? "3" : "5");
      train (document);
      g_assert_nonnull (ts_document_get_predictor (document)->calibration);
      shown[run] = get_threshold (document);
    }
  save (document, path);
  close_document (document);

  g_assert_cmpfloat (shown[0], !=, shown[1]);
  for (int run = 0; run < 2; run++)
    {
      g_autoptr (json_t) json =
          ts_test_run_cli_json ("evaluate %s sample:moons --run %d --json", path, run + 1);

      g_assert_cmpfloat (ts_test_json_number (json, "decision.threshold"), ==, shown[run]);
    }
  document = open_model (path);
  g_assert_cmpfloat (get_threshold (document), ==, shown[1]);
  close_document (document);
}

static void
test_other_data_forgets (void)
{
  TsDocument *document = open_document ("sample:moons", OPTIONS);

  set_option (document, "threshold", "0.7");
  open_location (document, "sample:circles");
  settle (document);
  g_assert_cmpfloat (get_threshold (document), ==, 0.5);
  close_document (document);
}

static void
test_earlier_epoch_has_intervals (void)
{
  TsDocument *document = open_document ("sample:auto-mpg", OPTIONS);

  train (document);
  ts_document_show_checkpoint (
      document, ts_snapshot_find_checkpoint (ts_document_get_snapshot (document), 2));
  while (ts_document_get_predictor (document)->calibration == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 2);
  g_assert_true (ts_document_get_predictor (document)->weights
                 == ts_document_get_model (document)->weights);
  close_document (document);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decision/undo", test_undo);
  g_test_add_func ("/decision/each-run-is-saved-as-shown", test_each_run_is_saved_as_shown);
  g_test_add_func ("/decision/other-data-forgets", test_other_data_forgets);
  g_test_add_func ("/decision/earlier-epoch-has-intervals", test_earlier_epoch_has_intervals);
  return g_test_run ();
}
