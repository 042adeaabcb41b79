#include "model/file/thetas.h"
#include "run/saved-run.h"
#include "support/support.h"

#include <glib/gstdio.h>

static TsSnapshot *
open_run (const char *path, GError **error)
{
  g_autoptr (TsStoredRun) run = ts_stored_run_read (path, 0, error);
  g_autoptr (TsDataset) dataset =
      run != NULL ? ts_origin_load_dataset (run->origin, run->model, NULL, NULL, error) : NULL;
  g_autoptr (TsSnapshot) saved = dataset != NULL ? ts_snapshot_new_from_stored (run, error) : NULL;

  return saved != NULL ? ts_snapshot_take_up (saved, dataset) : NULL;
}

static TsSnapshot *
save_and_open (const TsSnapshot *snapshot)
{
  g_autofree char *path = ts_test_scratch_path ("run.theta", NULL);
  g_autoptr (GError) error = NULL;
  TsSnapshot *opened;

  g_assert_true (ts_test_save (snapshot, path));
  opened = open_run (path, &error);
  g_assert_no_error (error);
  return opened;
}

static TsSnapshot *
carry_on (const TsSnapshot *snapshot)
{
  g_autoptr (TsTraining) training = ts_training_new_resumed (snapshot, NULL);

  g_assert_nonnull (training);
  ts_training_finish (training, NULL);
  return ts_training_take_snapshot (training, FALSE);
}

static void
test_carries_on_exactly (gconstpointer options)
{
  g_autofree char *all = g_strconcat ("--hidden 5,4 --epochs 30 ", options, NULL);
  g_autoptr (TsSnapshot) straight = ts_test_train ("sample:penguins", all);
  g_autoptr (TsTraining) training = ts_test_prepare ("sample:penguins", all);
  g_autoptr (TsSnapshot) paused = NULL;
  g_autoptr (TsSnapshot) opened = NULL;
  g_autoptr (TsSnapshot) resumed = NULL;
  gsize size =
      straight->dataset->n_rows * (gsize) straight->model->encoder->n_features * sizeof (float);

  while (ts_training_get_epoch (training) < 6)
    g_assert_true (ts_training_advance (training, 6));
  paused = ts_training_take_snapshot (training, FALSE);
  opened = save_and_open (paused);
  ts_assert_same_weights (opened, paused);
  g_assert_cmpmem (opened->dataset->x, size, paused->dataset->x, size);
  g_assert_cmphex (opened->model->settings.given, ==, paused->model->settings.given);

  resumed = carry_on (opened);
  ts_assert_same_weights (resumed, straight);
  g_assert_cmpint (resumed->stop, ==, straight->stop);
  g_assert_true (resumed->repeatable);
  ts_test_assert_same_history (resumed->history, straight->history);
}

static void
test_any_float_survives (void)
{
  static const float edges[] = { -0.0F, 0, 1e-45F, G_MAXFLOAT, -G_MINFLOAT, 16777216, 1e10F };
  g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:xor", "--hidden 40,40 --epochs 0");
  gsize n = snapshot->model->network.n_parameters;
  guint32 *bits = g_new (guint32, n);
  g_autoptr (GBytes) weights = g_bytes_new_take (bits, n * sizeof *bits);
  g_autoptr (TsModel) trained = snapshot->model;
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (TsSnapshot) opened = NULL;

  /* With one exponent bit clear, every pattern is finite. */
  for (gsize i = 0; i < n; i++)
    bits[i] = g_rand_int (random) & ~(1U << g_rand_int_range (random, 23, 31));
  memcpy (bits, edges, sizeof edges);
  snapshot->model = ts_model_derive (trained, NULL, weights);
  opened = save_and_open (snapshot);
  ts_assert_same_weights (opened, snapshot);
}

static void
test_data_moved_or_changed (void)
{
  g_autofree char *data = ts_test_scratch_path ("rows.csv", "x,y\n1,a\n2,a\n8,b\n9,b\n");
  g_autofree char *changed = NULL;
  g_autofree char *path = ts_test_scratch_path ("rows.theta", NULL);
  g_autoptr (TsSnapshot) snapshot = ts_test_train (data, "--epochs 3");
  g_autoptr (GError) error = NULL;

  g_assert_false (ts_test_save (snapshot, data));
  g_assert_true (ts_test_save (snapshot, path));

  changed = ts_test_scratch_path ("rows.csv", "x,y\n1,a\n3,a\n8,b\n9,b\n");
  g_assert_null (open_run (path, &error));
  g_assert_nonnull (strstr (error->message, "has changed"));
  g_clear_error (&error);

  g_assert_no_errno (g_unlink (changed));
  g_assert_null (open_run (path, &error));
  g_assert_nonnull (strstr (error->message, "moved"));
}

static void
assert_refused (const char *text, TsModelFileError code)
{
  g_autofree char *path = ts_test_scratch_path ("edited.theta", text);
  g_autoptr (GError) error = NULL;

  g_assert_null (open_run (path, &error));
  g_assert_error (error, TS_MODEL_FILE_ERROR, (int) code);
}

static void
test_damage (void)
{
  static const char *const edits[][2] = {
    { "\"version\": 2", "\"version\": 0" },
    { "\"hidden\": [3]", "\"hidden\": [4]" },
    { "\"adam\"", "\"eve\"" },
    { "\"thetas\": [", "\"thetas\": [[], " },
    { "\"outputs\": 3", "\"outputs\": 2" },
    { "\"classify\"", "\"regress\"" },
    { "\"own_levels\": 3", "\"own_levels\": 9" },
    { "\"epoch\": 5", "\"epoch\": -5" },
    { "\"weights\": \"", "\"weights\": \"AAAA" },
    { "\"points\": [[0", "\"points\": [[7" },
    { "\"stop\": \"epochs\"", "\"stop\": 1" },
    { "\"runs\": [null]", "\"runs\": []" },
    { "\"runs\": [null]", "\"runs\": [null, null]" },
    { "\"columns\"", "\"colums\"" },
  };
  g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:penguins", "--hidden 3 --epochs 5");
  g_autofree char *path = ts_test_scratch_path ("whole.theta", NULL);
  g_autofree char *whole = NULL;

  g_assert_true (ts_test_save (snapshot, path));
  whole = ts_test_read_file (path);
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autoptr (GString) text = g_string_new (whole);

      g_test_message ("%s", edits[i][1]);
      g_assert_cmpuint (g_string_replace (text, edits[i][0], edits[i][1], 1), ==, 1);
      assert_refused (text->str, TS_MODEL_FILE_ERROR_DAMAGED);
    }

  whole[strlen (whole) / 2] = '\0';
  assert_refused (whole, TS_MODEL_FILE_ERROR_DAMAGED);
  assert_refused ("", TS_MODEL_FILE_ERROR_NOT_A_MODEL);
  assert_refused ("x,y\n1,2\n", TS_MODEL_FILE_ERROR_NOT_A_MODEL);
  assert_refused ("{\"format\": \"thetascope-model\", \"version\": 3}", TS_MODEL_FILE_ERROR_NEWER);
}

static void
test_large (void)
{
  const char *options = "--hidden 320,320 --epochs 12 --validation 0.2 --patience 20 --rate 0.05";
  g_autoptr (TsSnapshot) straight = ts_test_train ("sample:iris", options);
  g_autoptr (TsTraining) training = ts_test_prepare ("sample:iris", options);
  g_autofree char *path = ts_test_scratch_path ("run.theta", NULL);
  g_autoptr (TsSnapshot) paused = NULL;
  g_autoptr (TsSnapshot) opened = NULL;
  g_autoptr (TsSnapshot) resumed = NULL;
  g_autoptr (TsModel) borrowed = NULL;
  g_autofree char *text = NULL;

  do
    {
      g_assert_true (ts_training_advance (training, 11));
      g_clear_pointer (&paused, ts_snapshot_unref);
      paused = ts_training_take_snapshot (training, FALSE);
    }
  while (paused->best->state.epoch == paused->epoch);

  opened = save_and_open (paused);
  ts_assert_same_weights (opened, paused);
  ts_assert_same_weights (opened->best, paused->best);
  g_assert_true (g_bytes_equal (opened->start->weight_bytes, paused->start->weight_bytes));
  resumed = carry_on (opened);
  ts_assert_same_weights (resumed->latest, straight->latest);
  ts_assert_same_weights (resumed, straight);

  /* The last and the best weights and Adam's two averages, at 16 characters for 3 floats. */
  text = ts_test_read_file (path);
  g_assert_cmpuint (strlen (text), <, 22 * paused->model->network.n_parameters);

  borrowed =
      ts_model_new_from_thetas (paused->model->encoder, &paused->model->settings, path, NULL);
  g_assert_true (g_bytes_equal (borrowed->weight_bytes, paused->model->weight_bytes));

  strstr (text, "\n    [\"")[7] = '!';
  assert_refused (text, TS_MODEL_FILE_ERROR_DAMAGED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/saved-run/carries-on/adam",
                        "--dropout 0.2 --validation 0.2 --patience 9 --degree 2 --sines yes",
                        test_carries_on_exactly);
  g_test_add_data_func ("/saved-run/carries-on/lbfgs", "--optimizer lbfgs",
                        test_carries_on_exactly);
  g_test_add_data_func ("/saved-run/carries-on/regression",
                        "--target body_mass_g --optimizer momentum", test_carries_on_exactly);
  g_test_add_func ("/saved-run/any-float-survives", test_any_float_survives);
  g_test_add_func ("/saved-run/data-moved-or-changed", test_data_moved_or_changed);
  g_test_add_func ("/saved-run/damage", test_damage);
  g_test_add_func ("/saved-run/large", test_large);
  return g_test_run ();
}
