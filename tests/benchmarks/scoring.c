/* How the time to use a model grows with ten times the rows, the columns or the classes. */

#include "analysis/evaluate/evaluation.h"
#include "analysis/evaluate/importance.h"
#include "model/export/export.h"
#include "model/predict.h"
#include "run/saved-run.h"
#include "run/trials/search.h"
#include "support/support.h"
#include "timing.h"

typedef struct
{
  int n_rows, n_columns, n_classes;
} Shape;

static TsSnapshot *
prepare (Shape shape)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) table = g_string_new (NULL);
  g_autofree char *path = NULL;

  for (int row = 0; row < shape.n_rows; row++)
    {
      for (int column = 0; column < shape.n_columns; column++)
        g_string_append_printf (table, "%d,", g_rand_int_range (random, 0, 1000));
      g_string_append_printf (table, "c%d\n", row % shape.n_classes);
    }
  path = ts_test_scratch_path ("table.csv", table->str);
  return ts_test_train (path, "--hidden 64,64 --epochs 0 --test 0.2 --gradient-check no");
}

static void
predict (gpointer data, int repeats)
{
  TsSnapshot *run = data;

  for (int i = 0; i < repeats; i++)
    ts_predicted_free (ts_predict_file (run->model, run->dataset->data->source,
                                        &(TsDataOptions){ 0 }, NULL, "/dev/null", NULL, NULL));
}

static void
evaluate (gpointer data, int repeats)
{
  TsSnapshot *run = data;

  for (int i = 0; i < repeats; i++)
    ts_evaluation_unref (ts_evaluation_new (run->model, run->dataset, TS_PART_TEST, NULL));
}

static void
weigh_columns (gpointer data, int repeats)
{
  TsSnapshot *run = data;

  for (int i = 0; i < repeats; i++)
    ts_importance_free (ts_importance_new (run->model, run->dataset, TS_PART_TEST, NULL, NULL));
}

static void
search (gpointer data, int repeats)
{
  TsSnapshot *run = data;
  TsSettings settings = run->model->settings;
  TsSearch result;

  settings.epochs = 1;
  for (int i = 0; i < repeats; i++)
    g_assert_true (
        ts_search_run (&result, run->dataset->data, &settings, 2, NULL, NULL, NULL, NULL));
}

static void
save (gpointer data, int repeats)
{
  for (int i = 0; i < repeats; i++)
    g_assert_true (ts_test_save (data, "/dev/null"));
}

static void
export_both (gpointer data, int repeats)
{
  TsSnapshot *run = data;

  for (int i = 0; i < repeats; i++)
    for (TsExportFormat format = 0; format <= TS_EXPORT_C; format++)
      g_assert_true (ts_export_model (run->model, format, "/dev/null", NULL));
}

int
main (void)
{
  const Shape shapes[] = {
    { 5000, 20, 10 }, { 50000, 20, 10 }, { 5000, 200, 10 }, { 5000, 20, 100 }
  };
  const TsTimedFunc jobs[] = { predict, evaluate, weigh_columns, search, save, export_both };
  double first[G_N_ELEMENTS (jobs)];

  g_print (
      "Milliseconds, and their ratio to the first line's.\n\n"
      "| rows | columns | classes | predict | evaluate | importance | search | save | export |\n"
      "|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (TsSnapshot) run = prepare (shapes[i]);

      g_print ("| %d | %d | %d |", shapes[i].n_rows, shapes[i].n_columns, shapes[i].n_classes);
      for (gsize job = 0; job < G_N_ELEMENTS (jobs); job++)
        {
          double seconds = ts_time_median (jobs[job], run, 0.02);

          if (i == 0)
            first[job] = seconds;
          g_print (" %.1f (%.1fx) |", 1000 * seconds, seconds / first[job]);
        }
      g_print ("\n");
    }
  return 0;
}
