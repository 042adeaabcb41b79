/* The gradients and the cost surface, against formulas worked out here. */

#include "analysis/training/gradients.h"
#include "analysis/training/surface.h"
#include "run/saved-run.h"
#include "support/support.h"

#include <math.h>

#define LINE "--recipe batch-descent --task regress --precision 0 "

static const double xs[] = { 1, 2, 3, 4, 5, 6 }, ys[] = { 2.5, 2.9, 4.2, 4.4, 5.9, 6.1 };

static TsSnapshot *
watch (const char *data, const char *options)
{
  g_autoptr (TsTraining) training = ts_test_prepare (data, options);

  ts_training_keep_timeline (training);
  ts_training_finish (training, NULL);
  return ts_training_take_snapshot (training, FALSE);
}

static TsSnapshot *
watch_line (const char *options)
{
  g_autofree char *path =
      ts_test_scratch_path ("line.csv", "x,y\n1,2.5\n3,4.2\n2,2.9\n4,4.4\n6,6.1\n5,5.9\n");

  return watch (path, options);
}

static double
get_line_cost (double bias, double slope)
{
  double sum = 0;

  for (int i = 0; i < 6; i++)
    sum += pow (bias + slope * xs[i] - ys[i], 2);
  return sum / 12;
}

static TsSurface *
survey (TsSnapshot *shown, TsSnapshot *earlier, const gsize *weights)
{
  g_autoptr (TsSurfaceWish) wish = ts_surface_wish_new ();
  g_autoptr (TsPathFinder) finder = ts_path_finder_new (TS_PATH_QUICK);

  ts_surface_wish_add (wish, shown, "shown", 1);
  if (earlier != NULL)
    ts_surface_wish_add (wish, earlier, "earlier", 2);
  wish->chosen = weights != NULL;
  if (weights != NULL)
    memcpy (wish->weights, weights, sizeof wish->weights);
  return ts_surface_new (wish, finder, NULL, NULL);
}

static const TsSurfacePoint *
get_point (const TsSurface *surface, guint run, guint index)
{
  const GArray *points = g_array_index (surface->paths, TsSurfacePath, run).points;

  return &g_array_index (points, TsSurfacePoint, MIN (index, points->len - 1));
}

static double
read_cost (const TsSurface *surface, const double place[2])
{
  return ts_relief_read (surface->relief, (place[0] - surface->low[0]) / surface->span,
                         (place[1] - surface->low[1]) / surface->span);
}

static void
test_bowl (void)
{
  g_autoptr (TsSnapshot) run = watch_line (LINE "--rate 0.11 --epochs 3000");
  g_autoptr (TsSurface) surface = survey (run, NULL, NULL);
  double step = surface->span / (TS_RELIEF_SIDE - 1);

  g_assert_true (surface->complete);
  for (int y = 0; y < TS_RELIEF_SIDE; y++)
    for (int x = 0; x < TS_RELIEF_SIDE; x++)
      g_assert_cmpfloat_with_epsilon (
          surface->relief->values[y][x]
              / get_line_cost (surface->low[0] + x * step, surface->low[1] + y * step),
          1, 1e-3);

  /* Near the highest stable rate, the slope turns back at each step, however long the run is. */
  for (guint i = 1; i < 10; i++)
    {
      double here = get_point (surface, 0, i)->place[1];

      g_assert_cmpint (get_point (surface, 0, i)->epoch, ==, i);
      g_assert_cmpfloat ((here - get_point (surface, 0, i - 1)->place[1])
                             * (get_point (surface, 0, i + 1)->place[1] - here),
                         <, 0);
    }
}

/* On standardized columns, least squares has a bias of 0 and the correlation as its slope. */
static void
test_bottom_in_view (void)
{
  static const double bottom[] = { 0, 0.9796 };

  for (int seed = 1; seed <= 40; seed++)
    {
      g_autofree char *options = g_strdup_printf (
          LINE "--scale yes --init uniform --epsilon 4 --rate 0.001 --epochs 1 --seed %d", seed);
      g_autoptr (TsSnapshot) run = watch_line (options);
      g_autoptr (TsSurface) surface = survey (run, NULL, NULL);

      for (int axis = 0; axis < 2; axis++)
        g_assert_cmpfloat_with_epsilon ((bottom[axis] - surface->low[axis]) / surface->span, 0.5,
                                        0.42);
    }
}

static void
test_blow_up (void)
{
  g_autoptr (TsSnapshot) run = watch_line (LINE "--rate 1 --epochs 200");
  g_autoptr (TsSurface) surface = survey (run, NULL, NULL);

  g_assert_cmpint (run->stop, ==, TS_STOP_DIVERGED);
  g_assert_cmpfloat (surface->span, <, 10);
}

static void
test_slices (void)
{
  static const char options[] = "--recipe accumulated-bp --lambda 0.01 --epochs 800";
  g_autoptr (TsSnapshot) run = watch ("sample:xor", options);
  g_autoptr (TsSnapshot) alike =
      watch ("sample:xor", "--recipe accumulated-bp --optimizer adam --rate 0.05 --epochs 50");
  g_autoptr (TsSnapshot) other = watch ("sample:and", options);
  g_autoptr (TsSurface) principal = survey (run, alike, NULL);
  g_autoptr (TsSurface) chosen = survey (run, other, (const gsize[]){ 1, 17 });

  g_assert_cmpuint (principal->paths->len, ==, 2);
  g_assert_cmpuint (chosen->paths->len, ==, 1);
  g_assert_cmpfloat (principal->components->shares[0], >, 0.5);
  g_assert_cmpfloat (get_point (chosen, 0, 0)->place[1], ==, run->start->weights[17]);

  /* Either plane passes through the end of the run, where J is known. */
  g_assert_cmpfloat_with_epsilon (read_cost (principal, get_point (principal, 0, G_MAXUINT)->place),
                                  run->cost, 1e-3);
  g_assert_cmpfloat_with_epsilon (read_cost (chosen, get_point (chosen, 0, G_MAXUINT)->place),
                                  run->cost, 1e-3);
}

static TsGradients *
measure (const TsSnapshot *run)
{
  g_autoptr (TsPathFinder) finder = ts_path_finder_new (TS_PATH_QUICK);

  return ts_gradients_new (run, finder, NULL, NULL);
}

/* Plain descent on all rows moves each weight by the rate times its gradient. */
static void
test_gradient_sizes (void)
{
  g_autoptr (TsSnapshot) run =
      watch ("sample:iris", "--recipe accumulated-bp --hidden 4,3 --rate 0.5 --epochs 20");
  g_autoptr (TsGradients) gradients = measure (run);
  const TsNetwork *network = &run->model->network;

  g_assert_cmpuint (gradients->moments->len, ==, 21);
  for (int epoch = 0; epoch < 20; epoch++)
    for (int layer = 0; layer < 3; layer++)
      {
        const float *before = ts_snapshot_find_checkpoint (run, epoch)->model->weights;
        const float *after = ts_snapshot_find_checkpoint (run, epoch + 1)->model->weights;
        gsize first = network->offsets[layer], end = network->offsets[layer + 1];
        double squares = 0;

        for (gsize i = first; i < end; i++)
          squares += pow ((after[i] - before[i]) / 0.5, 2);
        g_assert_cmpfloat_with_epsilon (ts_gradients_find (gradients, epoch)->layers[layer].size
                                            / sqrt (squares / (end - first)),
                                        1, 1e-3);
      }
}

static void
test_idle_units (void)
{
  static const float relu[] = { 0, 1, 0, 0, /**/ 0, 0, 2, 0 };
  static const float sigmoid[] = { 0.001F, 0.5F, 0.999F, 0.9F };

  g_assert_cmpfloat (ts_units_measure_idle (TS_ACTIVATION_RELU, relu, 2, 4), ==, 0.5);
  g_assert_cmpfloat (ts_units_measure_idle (TS_ACTIVATION_SIGMOID, sigmoid, 2, 2), ==, 0.5);
  g_assert_cmpfloat (ts_units_measure_idle (TS_ACTIVATION_TANH, sigmoid, 2, 2), ==, 0.25);
  g_assert_true (isnan (ts_units_measure_idle (TS_ACTIVATION_SINE, sigmoid, 2, 2)));
}

static void
test_watching_changes_nothing (void)
{
  static const char options[] = "--hidden 8 --candidate 0 --batch 16 --dropout 0.1 --epochs 300";
  g_autoptr (TsSnapshot) watched = watch ("sample:iris", options);
  g_autoptr (TsSnapshot) alone = ts_test_train ("sample:iris", options);

  ts_assert_same_weights (watched, alone);
}

/* A file has no path, but training again finds it, through changes made in mid-run. */
static void
test_retrace (void)
{
  g_autoptr (TsTraining) training =
      ts_test_prepare ("sample:xor", "--recipe standard-bp --epochs 30");
  g_autoptr (TsPathFinder) finder = ts_path_finder_new (TS_PATH_QUICK);
  g_autofree char *path = ts_test_scratch_path ("changed.theta", NULL);
  TsSettings settings = *ts_training_get_settings (training);
  g_autoptr (TsSnapshot) run = NULL, read = NULL;
  g_autoptr (TsStoredRun) stored = NULL;
  g_autoptr (GArray) found = NULL;

  ts_training_keep_timeline (training);
  ts_training_finish (training, NULL);
  settings.epochs = 60;
  settings.rate = 2;
  ts_training_apply_settings (training, &settings);
  ts_training_set_weight (training, 3, -4);
  ts_training_finish (training, NULL);
  run = ts_training_take_snapshot (training, FALSE);
  g_assert_true (ts_test_save (run, path));

  stored = ts_stored_run_read (path, 0, NULL);
  read = ts_snapshot_new_from_stored (stored, NULL);
  found = ts_path_finder_find (finder, read, run->dataset, NULL);
  g_assert_cmpuint (found->len, ==, 61);
  for (int epoch = 0; epoch <= 60; epoch++)
    g_assert_true (
        epoch == 30 /* the timeline has it as edited */
        || g_bytes_equal (g_array_index (found, TsWaypoint, epoch).weights,
                          ts_snapshot_find_checkpoint (run, epoch)->model->weight_bytes));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/surface/bowl", test_bowl);
  g_test_add_func ("/surface/bottom-in-view", test_bottom_in_view);
  g_test_add_func ("/surface/blow-up", test_blow_up);
  g_test_add_func ("/surface/slices", test_slices);
  g_test_add_func ("/gradients/sizes", test_gradient_sizes);
  g_test_add_func ("/gradients/idle-units", test_idle_units);
  g_test_add_func ("/path/watching-changes-nothing", test_watching_changes_nothing);
  g_test_add_func ("/path/retrace", test_retrace);
  return g_test_run ();
}
