/* Training one update at a time, and the choice of the first plane. */

#include "analysis/boundary/slice.h"
#include "analysis/boundary/update.h"
#include "support/support.h"

/* Rosenblatt's rule, followed here from the row that each update names. */
static void
test_perceptron (void)
{
  g_autoptr (TsTraining) training = ts_test_prepare ("sample:and", "--recipe perceptron");
  gboolean going = TRUE;
  int n_mistakes = 0;

  while (going)
    {
      g_autoptr (TsSnapshot) now = NULL;
      g_autoptr (TsPlane) plane = NULL;
      g_autoptr (TsBoundary) boundary = NULL;
      g_autofree char *text = NULL;
      const float *w, *x;
      gsize row;
      float error;

      going = ts_training_update (training);
      now = ts_training_take_snapshot (training, FALSE);
      g_assert_cmpuint (now->update_rows->len, ==, 1);
      row = g_array_index (now->update_rows, guint32, 0);
      w = now->before_update->weights;
      x = now->dataset->x + 2 * row;
      error = now->dataset->y[row] - (float) (w[0] + w[1] * x[0] + w[2] * x[1] >= 0);
      for (int i = 0; i < 3; i++)
        g_assert_cmpfloat_with_epsilon (now->model->weights[i],
                                        w[i] + 0.1 * error * (i > 0 ? x[i - 1] : 1), 1e-6);

      plane = ts_plane_new_default (now->dataset);
      boundary = ts_boundary_new (plane, now->model, 0, TS_DETAIL_LIVE, NULL);
      ts_boundary_mark_update (boundary, now, NULL);
      for (guint i = 0; i < 4; i++)
        g_assert_cmpint (g_array_index (boundary->points, TsPoint, i).used, ==, i == row);
      g_assert_cmpint (boundary->earlier != NULL, ==, error != 0);
      text = ts_update_describe (now);
      g_assert_nonnull (strstr (text, error != 0 ? "was a mistake" : "was right"));
      n_mistakes += error != 0;
    }
  g_assert_cmpint (n_mistakes, >, 0);
}

static void
test_same_bits (void)
{
  static const char *const cases[][2] = {
    { "sample:moons", "--recipe standard-bp --epochs 3" },
    { "sample:iris", "--hidden 9 --batch 7 --dropout 0.2 --schedule cosine --epochs 4" },
    { "sample:digits", "--hidden 128 --batch 100 --epochs 2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TsSnapshot) straight = ts_test_train (cases[i][0], cases[i][1]);
      g_autoptr (TsTraining) training = ts_test_prepare (cases[i][0], cases[i][1]);
      g_autoptr (TsSnapshot) stepped = NULL;
      gint64 n = 1;

      while (ts_training_update (training))
        n++;
      stepped = ts_training_take_snapshot (training, FALSE);
      g_assert_cmpint (n, ==, straight->latest->state.step);
      ts_assert_same_weights (straight, stepped);
    }
}

/* The class is rare, and takes large values in the first @n_telling columns together. The others
 * move as one, and say nothing. */
static char *
write_table (int n_columns, int n_telling, double least_mean)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int column = 0; column < n_columns; column++)
    g_string_append_printf (text, "c%d,", column);
  g_string_append (text, "class\n");
  for (int row = 0; row < 1500; row++)
    {
      int shared[] = { g_rand_int_range (random, 0, 900), g_rand_int_range (random, 0, 900) };
      double sum = 0;

      for (int column = 0; column < n_columns; column++)
        {
          int value = column < n_telling ? g_rand_int_range (random, 0, 1000)
                                         : shared[column % 2] + g_rand_int_range (random, 0, 100);

          sum += column < n_telling ? value / 1000.0 : 0;
          g_string_append_printf (text, "%d.5,", value);
        }
      g_string_append (text, sum > least_mean * n_telling ? "rare\n" : "usual\n");
    }
  return ts_test_scratch_path ("table.csv", text->str);
}

static void
test_slice_of_one_colour (void)
{
  g_autofree char *path = write_table (16, 16, 0.6);
  g_autoptr (TsSnapshot) run = ts_test_train (path, "--hidden 0 --epochs 60");
  g_autoptr (TsPlane) plane = ts_plane_new_default (run->dataset);
  g_autoptr (TsBoundary) plain = ts_boundary_new (plane, run->model, 0, TS_DETAIL_LIVE, NULL);
  g_autoptr (TsPlane) better = ts_slice_find_better (plain, run->model, NULL);
  g_autoptr (TsBoundary) shown = ts_boundary_new (better, run->model, 0, TS_DETAIL_LIVE, NULL);

  g_assert_cmpuint (plain->regions->borders->len, ==, 0);
  g_assert_cmpuint (shown->regions->borders->len, >, 50);
  g_assert_null (ts_slice_find_better (shown, run->model, NULL));
}

static void
test_components_that_say_nothing (void)
{
  g_autofree char *path = write_table (30, 2, 0.5);
  g_autoptr (TsSnapshot) run = ts_test_train (path, "--hidden 0 --epochs 0");
  g_autoptr (TsPlane) plane = ts_plane_new_default (run->dataset);

  g_assert_null (plane->components);
  g_assert_cmpint (plane->axes[0].input, ==, 0);
  g_assert_cmpint (plane->axes[1].input, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/update/perceptron", test_perceptron);
  g_test_add_func ("/update/same-bits", test_same_bits);
  g_test_add_func ("/slice/one-colour", test_slice_of_one_colour);
  g_test_add_func ("/slice/components-that-say-nothing", test_components_that_say_nothing);
  return g_test_run ();
}
