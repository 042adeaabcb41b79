/* Files saved by releases, which every later one must open whole. The expected answers were worked
 * out from the files with NumPy, following docs/model-file.md. */

#include "run/project.h"
#include "run/saved-run.h"
#include "settings/recipe.h"
#include "support/support.h"

typedef struct
{
  const char *name;
  const char *row[6];
  double answers[3];
  gint64 epoch;
} Fixture;

static const Fixture penguins = {
  "version-1/penguins.theta",
  { "Dream", "46", "", "195", "3800", "female" },
  { 0.084983, 0.877536, 0.037480 },
  12,
};
static const Fixture pasted = { "version-1/pasted.theta", { "75", "" }, { 200.0276 }, 4 };

static void
assert_answers (const TsModel *model, const Fixture *fixture)
{
  g_autofree float *features = g_new (float, model->encoder->n_features);
  double record[G_N_ELEMENTS (fixture->row)];
  double answers[G_N_ELEMENTS (fixture->answers)];

  for (int i = 0; i < model->encoder->n_inputs; i++)
    g_assert_true (ts_encoder_parse_value (model->encoder, i, fixture->row[i], &record[i]));
  ts_encoder_encode (model->encoder, record, features);
  ts_model_predict (model, features, 1, answers);
  for (int i = 0; i < ts_model_count_answers (model); i++)
    g_assert_cmpfloat_with_epsilon (answers[i], fixture->answers[i], 1e-4);
}

static void
assert_carries_on (const TsSnapshot *saved)
{
  g_autoptr (TsTraining) training = ts_training_new_resumed (saved, NULL);
  g_autoptr (TsSnapshot) reopened = ts_training_take_snapshot (training, FALSE);
  g_autoptr (TsSnapshot) later = NULL;
  TsSettings settings = saved->model->settings;

  /* The cost is measured anew, so it agrees only if the split and the encoding do. */
  g_assert_cmpfloat_with_epsilon (reopened->cost, saved->cost, 1e-5);

  settings.epochs = (int) saved->epoch + 5;
  ts_training_apply_settings (training, &settings);
  ts_training_finish (training, NULL);
  later = ts_training_take_snapshot (training, FALSE);
  g_assert_cmpint (later->epoch, ==, saved->epoch + 5);
  g_assert_cmpfloat (later->cost, <, saved->cost);
}

static void
test_opens_whole (gconstpointer data)
{
  const Fixture *fixture = data;
  g_autofree char *path = ts_test_data_path (fixture->name);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsStoredRun) file = ts_stored_run_read (path, 0, &error);
  g_autoptr (TsDataset) dataset = NULL;
  g_autoptr (TsSnapshot) saved = NULL;
  g_autoptr (TsSnapshot) whole = NULL;

  g_assert_no_error (error);
  assert_answers (file->model, fixture);

  dataset = ts_origin_load_dataset (file->origin, file->model, NULL, NULL, &error);
  g_assert_no_error (error);
  saved = ts_snapshot_new_from_stored (file, &error);
  g_assert_no_error (error);
  g_assert_cmpint (saved->epoch, ==, fixture->epoch);
  g_assert_cmpint (saved->history->n_points, ==, fixture->epoch + 1);
  whole = ts_snapshot_take_up (saved, dataset);
  assert_carries_on (whole);
}

/* Release 1.0 saved this run of its standard-bp at epoch 200. Left to go on, it reached the cost
 * below at epoch 9,000. */
static void
test_keeps_recipe (void)
{
  g_autofree char *path = ts_test_data_path ("version-1/xor.theta");
  g_autoptr (TsStoredRun) file = ts_stored_run_read (path, 0, NULL);
  g_autoptr (TsDataset) dataset =
      ts_origin_load_dataset (file->origin, file->model, NULL, NULL, NULL);
  g_autoptr (TsSnapshot) saved = ts_snapshot_new_from_stored (file, NULL);
  g_autoptr (TsSnapshot) whole = ts_snapshot_take_up (saved, dataset);
  g_autoptr (TsTraining) training = ts_training_new_resumed (whole, NULL);
  g_autoptr (TsSnapshot) later = NULL;
  TsSettings settings = file->model->settings;

  g_assert_cmpint (settings.recipe, ==, TS_RECIPE_CORRECTED_BP);
  g_assert_true (ts_settings_set (&settings, TS_SETTING_EPOCHS, "9000", NULL));
  g_assert_true (ts_recipe_resolve (&settings, dataset->data, NULL));
  ts_training_apply_settings (training, &settings);
  ts_training_finish (training, NULL);
  later = ts_training_take_snapshot (training, FALSE);
  g_assert_true (later->repeatable);
  g_assert_cmpfloat_with_epsilon (later->cost, 0.00496120, 1e-5);
}

static void
test_every_run (gconstpointer name)
{
  g_autofree char *path = ts_test_data_path (name);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsProject) project = ts_project_read (path, 0, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (project->snapshots->len, ==, strstr (name, "members") != NULL ? 3 : 1);
  for (guint i = 0; i < project->snapshots->len; i++)
    {
      TsSnapshot *saved = g_ptr_array_index (project->snapshots, i);
      g_autoptr (TsDataset) dataset =
          ts_origin_load_dataset (saved->origin, saved->model, NULL, NULL, &error);
      g_autoptr (TsSnapshot) whole = NULL;

      g_assert_no_error (error);
      whole = ts_snapshot_take_up (saved, dataset);
      assert_carries_on (whole);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/version-1/penguins", &penguins, test_opens_whole);
  g_test_add_data_func ("/version-1/pasted", &pasted, test_opens_whole);
  g_test_add_func ("/version-1/keeps-recipe", test_keeps_recipe);
  g_test_add_data_func ("/version-2/members", "version-2/members.theta", test_every_run);
  g_test_add_data_func ("/version-2/orders", "version-2/orders.theta", test_every_run);
  return g_test_run ();
}
