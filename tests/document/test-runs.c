/* Nothing but deleting destroys a run, and each is called by what it was really trained with. */

#include "driving.h"

#include "model/file/model-file.h"

#define XOR "--recipe standard-bp --hidden 2 --epochs 40"
#define TABLE "a,b,c,y\n0,0,5,0\n0,1,3,1\n1,0,4,1\n1,1,2,0\n"

static void
assert_names (TsDocument *document, const char *const *names)
{
  g_assert_cmpuint (count_runs (document), ==, g_strv_length ((GStrv) names));
  for (guint i = 0; names[i] != NULL; i++)
    g_assert_cmpstr (get_run (document, i)->name, ==, names[i]);
}

static void
assert_file_predicts_with (const char *path, const TsModel *model)
{
  g_autoptr (TsStoredRun) run = ts_stored_run_read (path, 0, NULL);

  g_assert_true (g_bytes_equal (run->model->weight_bytes, model->weight_bytes));
}

static void
test_curves_keep_their_own_rate (void)
{
  TsDocument *document = open_document ("sample:xor", XOR " --rate 0.01");

  train (document);
  set_option (document, "rate", "0.001");
  ts_document_reset (document);
  train (document);
  set_option (document, "rate", "1");
  ts_document_reset (document);
  train (document);
  assert_names (document, (const char *[]){ "Learning Rate 0.01", "Learning Rate 0.001",
                                            "Learning Rate 1", NULL });
  for (guint i = 0; i < 3; i++)
    g_assert_true (get_run (document, i)->snapshot->repeatable);
  close_document (document);
}

static void
test_lone_run_of_a_sweep_is_named (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);
  TsSettings settings = *ts_document_get_settings (document);

  g_assert_true (ts_settings_set (&settings, TS_SETTING_RATE, "0.3", NULL));
  ts_document_begin_swept_run (document, &settings, TS_SETTING_RATE);
  train (document);
  assert_names (document, (const char *[]){ "Learning Rate 0.3", NULL });
  close_document (document);
}

static void
test_change_in_mid_run_is_marked (void)
{
  TsDocument *document = open_document ("sample:xor", XOR " --rate 0.5");
  const TsHistory *history;

  train (document);
  ts_document_reset (document);
  ts_document_step (document);
  settle (document);
  set_option (document, "rate", "0.1");
  train (document);

  assert_names (document, (const char *[]){ "Learning Rate 0.5", "Learning Rate 0.5 → 0.1", NULL });
  history = get_run (document, 1)->snapshot->history;
  g_assert_cmpuint (history->marks->len, ==, 1);
  g_assert_cmpint (ts_history_get_last_change (history), ==, 1);
  close_document (document);
}

static void
test_file_keeps_the_trained_model (gconstpointer option)
{
  g_autofree char *table = ts_test_scratch_path ("gate.csv", TABLE);
  g_autofree char *path = ts_test_scratch_path ("gate.theta", NULL);
  TsDocument *document = open_document (table, XOR);
  g_autoptr (TsModel) trained = NULL;
  gsize n_untrained;

  g_assert_false (ts_document_has_unsaved_work (document));
  train (document);
  g_assert_true (ts_document_has_unsaved_work (document));
  trained = ts_model_ref (ts_document_get_model (document));
  set_option (document, option, "3");
  n_untrained = ts_document_get_model (document)->network.n_parameters;
  save (document, path);
  g_assert_false (ts_document_has_unsaved_work (document));
  close_document (document);
  assert_file_predicts_with (path, trained);

  document = open_model (path);
  g_assert_cmpuint (count_runs (document), ==, 1);
  g_assert_cmpuint (ts_document_get_model (document)->network.n_parameters, ==, n_untrained);
  ts_document_show_run (document, get_run (document, 0));
  settle (document);
  g_assert_cmpint (ts_document_get_dataset (document)->encoder->n_inputs, ==, 3);
  g_assert_true (
      g_bytes_equal (ts_document_get_model (document)->weight_bytes, trained->weight_bytes));
  g_assert_false (ts_document_has_unsaved_work (document));
  close_document (document);
}

static void
test_hand_made_weights_are_a_run (void)
{
  g_autofree char *path = ts_test_scratch_path ("wired.theta", NULL);
  TsDocument *document = open_document ("sample:xor", XOR);

  train (document);
  ts_document_reset (document);
  settle (document);
  for (int i = 0; i < 3; i++)
    ts_document_set_weight (document, i, 7);
  settle (document);
  ts_document_set_weight (document, 3, 7);
  settle (document);
  g_assert_cmpuint (count_runs (document), ==, 2);
  save (document, path);
  assert_file_predicts_with (path, ts_document_get_model (document));

  for (int i = 3; i >= 0; i--)
    {
      g_assert_cmpfloat (ts_document_get_model (document)->weights[i], ==, 7);
      ts_document_undo (document);
      settle (document);
      g_assert_cmpfloat (ts_document_get_model (document)->weights[i], !=, 7);
    }
  g_assert_cmpuint (count_runs (document), ==, 1);
  close_document (document);
}

static void
test_typing_leaves_the_trained_run (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);
  float trained;

  train (document);
  trained = ts_document_get_model (document)->weights[0];
  ts_document_set_weight (document, 0, 7);
  settle (document);
  assert_names (document, (const char *[]){ "Standard BP", "Weights edited", NULL });
  g_assert_cmpfloat (get_run (document, 0)->snapshot->model->weights[0], ==, trained);

  ts_document_undo (document);
  settle (document);
  g_assert_cmpuint (count_runs (document), ==, 1);
  g_assert_cmpfloat (ts_document_get_model (document)->weights[0], ==, trained);
  ts_document_redo (document);
  settle (document);
  g_assert_cmpfloat (ts_document_get_model (document)->weights[0], ==, 7);
  close_document (document);
}

static void
test_branch_leaves_the_old_curve (void)
{
  TsDocument *document = open_document ("sample:moons", "--epochs 40 --validation 0.2");
  const TsHistory *old, *new;

  train (document);
  ts_document_show_checkpoint (
      document, ts_snapshot_find_checkpoint (ts_document_get_snapshot (document), 10));
  set_option (document, "lambda", "3");
  train (document);

  g_assert_cmpuint (count_runs (document), ==, 2);
  old = get_run (document, 0)->snapshot->history;
  new = get_run (document, 1)->snapshot->history;
  g_assert_cmpuint (old->n_points, ==, 41);
  g_assert_cmpuint (old->marks->len, ==, 0);
  g_assert_cmpfloat (old->points[10].validation, ==, new->points[10].validation);
  g_assert_cmpfloat (old->points[40].validation, !=, new->points[40].validation);
  g_assert_cmpint (ts_history_get_last_change (new), ==, 10);
  close_document (document);
}

static void
test_erasing_all_points (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);
  g_autoptr (TsBoundary) boundary = begin_drawing (document);

  train (document);
  ts_sketch_erase_all (ts_document_get_sketch (document));
  ts_document_end_stroke (document);
  g_assert_true (ts_document_is_blank (document));
  g_assert_cmpuint (count_runs (document), ==, 1);

  ts_document_undo (document);
  settle (document);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 40);
  g_assert_cmpuint (ts_sketch_get_stroke (ts_document_get_sketch (document)), ==, 0);
  close_document (document);
}

/* A new value in a column gives it another bin, and so the network another input. */
static void
test_drawing_keeps_what_was_learnt (void)
{
  TsDocument *document =
      open_document ("sample:iris", "--candidate 0 --bins 200 --test 0 --epochs 40");
  g_autoptr (TsBoundary) boundary = begin_drawing (document);
  double untrained = ts_document_get_cost (document);
  int n_inputs = ts_document_get_model (document)->network.sizes[0];

  train (document);
  ts_sketch_add (ts_document_get_sketch (document), (TsSpot){ 0.313, 0.297 }, boundary->classes[0]);
  ts_document_end_stroke (document);
  settle (document);
  g_assert_cmpint (ts_document_get_model (document)->network.sizes[0], !=, n_inputs);
  g_assert_cmpfloat (ts_document_get_cost (document), <, untrained / 5);
  close_document (document);
}

static void
test_deleting_and_renaming (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);
  TsRunRecord *run;

  train (document);
  set_option (document, "hidden", "7");
  train (document);
  ts_document_rename_run (document, get_run (document, 0), " <b>mine</b> ");
  run = get_run (document, 1);
  ts_document_delete_runs (document, &run, 1);
  settle (document);
  assert_names (document, (const char *[]){ "<b>mine</b>", NULL });
  g_assert_true (ts_document_get_run (document) == get_run (document, 0));

  ts_document_undo (document);
  ts_document_undo (document);
  settle (document);
  assert_names (document, (const char *[]){ "Hidden Units 2", "Hidden Units 7", NULL });
  g_assert_true (ts_document_get_run (document) == run);
  close_document (document);
}

static void
test_refused_edit_is_not_undoable (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);

  set_option (document, "rate", "0.3");
  set_option (document, "target", "no-such-column");
  g_assert_nonnull (ts_document_get_failure (document));
  g_assert_cmpfloat (ts_document_get_settings (document)->rate, ==, 0.3);
  ts_document_undo (document);
  g_assert_cmpfloat (ts_document_get_settings (document)->rate, ==, 0.1);
  g_assert_false (ts_document_can_undo (document));
  close_document (document);
}

static void
test_changed_data_is_adopted (void)
{
  g_autofree char *table = ts_test_scratch_path ("edited.csv", TABLE);
  g_autofree char *path = ts_test_scratch_path ("edited.theta", NULL);
  TsDocument *document = open_document (table, XOR " --ignore c");

  train (document);
  save (document, path);
  close_document (document);
  g_free (ts_test_scratch_path ("edited.csv", TABLE "1,1,1,0\n"));

  document = open_model (path);
  g_assert_error (ts_document_get_data_error (document), G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  ts_document_reload_data (document);
  train (document);
  g_assert_null (ts_document_get_data_error (document));
  g_assert_cmpuint (ts_document_get_dataset (document)->n_rows, ==, 5);
  g_assert_cmpint (ts_document_get_dataset (document)->encoder->n_inputs, ==, 2);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 40);
  assert_names (document, (const char *[]){ "Data version 1", "Data version 2", NULL });
  close_document (document);
}

/* Each checkpoint takes 3 MB, so that whole timelines would take 380 MB. */
static void
test_timelines_are_thinned (void)
{
  TsDocument *document = open_document ("sample:xor", "--hidden 500,500 --epochs 20");
  gsize bytes = 0;

  for (int i = 0; i < 6; i++)
    {
      train (document);
      ts_document_reset (document);
    }
  settle (document);

  g_assert_cmpuint (count_runs (document), ==, 6);
  for (guint i = 0; i < 6; i++)
    {
      const TsSnapshot *run = get_run (document, i)->snapshot;

      g_assert_null (run->dataset);
      g_assert_cmpuint (run->history->n_points, ==, 21);
      bytes += run->timeline->len * ts_checkpoint_measure (run->latest);
    }
  g_assert_cmpuint (bytes, <, 140 * 1000 * 1000);
  close_document (document);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runs/curves-keep-their-own-rate", test_curves_keep_their_own_rate);
  g_test_add_func ("/runs/lone-run-of-a-sweep-is-named", test_lone_run_of_a_sweep_is_named);
  g_test_add_func ("/runs/change-in-mid-run-is-marked", test_change_in_mid_run_is_marked);
  g_test_add_data_func ("/runs/file-keeps-the-trained-model/hidden", "hidden",
                        test_file_keeps_the_trained_model);
  g_test_add_data_func ("/runs/file-keeps-the-trained-model/ignore", "ignore",
                        test_file_keeps_the_trained_model);
  g_test_add_func ("/runs/hand-made-weights-are-a-run", test_hand_made_weights_are_a_run);
  g_test_add_func ("/runs/typing-leaves-the-trained-run", test_typing_leaves_the_trained_run);
  g_test_add_func ("/runs/branch-leaves-the-old-curve", test_branch_leaves_the_old_curve);
  g_test_add_func ("/runs/erasing-all-points", test_erasing_all_points);
  g_test_add_func ("/runs/drawing-keeps-what-was-learnt", test_drawing_keeps_what_was_learnt);
  g_test_add_func ("/runs/deleting-and-renaming", test_deleting_and_renaming);
  g_test_add_func ("/runs/refused-edit-is-not-undoable", test_refused_edit_is_not_undoable);
  g_test_add_func ("/runs/changed-data-is-adopted", test_changed_data_is_adopted);
  g_test_add_func ("/runs/timelines-are-thinned", test_timelines_are_thinned);
  return g_test_run ();
}
