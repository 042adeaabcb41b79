#include "problem.h"

#include <math.h>

static const TsTrainerOptions options = { { .biases = TRUE }, TS_OPTIMIZER_LBFGS };

/* Rows at three corners, far from the origin, where 1, 5 and 8 of every ten are positive. Three
 * parameters can fit those shares exactly, so the optimum is known. */
static void
test_finds_a_badly_scaled_optimum (void)
{
  static const int positives[] = { 1, 5, 8 };
  g_autoptr (Problem) p = problem_new ((int[]){ 2, 1, 0 }, 0, TS_ACTIVATION_SIGMOID, 30);
  g_autoptr (TsTrainer) trainer = NULL;
  double first = log (9) / 10, second = log (36) / 20;

  for (int row = 0; row < 30; row++)
    {
      p->x[2 * row] = row % 3 == 1 ? 70 : 60;
      p->x[2 * row + 1] = row % 3 == 2 ? 80 : 60;
      p->y[row] = row / 3 < positives[row % 3];
    }
  memset (p->weights, 0, 3 * sizeof (float));

  trainer = problem_start (p, &options);
  g_assert_cmpint (train_until (trainer, 400), ==, TS_ADVANCE_CONVERGED);
  ts_trainer_read_weights (trainer, p->weights);
  g_assert_cmpfloat_with_epsilon (p->weights[0], -log (9) - 60 * (first + second), 2e-3);
  g_assert_cmpfloat_with_epsilon (p->weights[1], first, 1e-4);
  g_assert_cmpfloat_with_epsilon (p->weights[2], second, 1e-4);
}

static void
test_cost_never_rises (void)
{
  g_autoptr (Problem) p =
      problem_new ((int[]){ 5, 12, 3, 0 }, TS_ACTIVATION_RELU, TS_ACTIVATION_SOFTMAX, 80);
  g_autoptr (TsTrainer) trainer = problem_start (p, &options);
  double cost = ts_trainer_measure_loss (trainer, &p->rows);
  int epoch = 1;

  for (; epoch < 1000 && train_until (trainer, epoch) == TS_ADVANCE_EPOCH; epoch++)
    {
      g_assert_cmpfloat (ts_trainer_get_epoch_cost (trainer), <=, cost * 1.00001);
      cost = ts_trainer_measure_loss (trainer, &p->rows);
      g_assert_cmpfloat_with_epsilon (ts_trainer_get_epoch_cost (trainer), cost, 1e-6);
    }
  g_assert_cmpint (epoch, <, 1000);
  g_assert_cmpfloat (cost, <, 1e-6);
}

static void
test_stays_at_an_optimum (void)
{
  g_autoptr (Problem) p = problem_new ((int[]){ 2, 1, 0 }, 0, TS_ACTIVATION_LINEAR, 1);
  g_autoptr (TsTrainer) trainer = NULL;

  p->y[0] = p->weights[1] = p->weights[2] = 0;
  trainer = problem_start (p, &options);
  g_assert_cmpint (train_until (trainer, 10), ==, TS_ADVANCE_CONVERGED);
  g_assert_cmpint (ts_trainer_get_epoch (trainer), ==, 0);
}

static void
test_survives_damaged_floats (void)
{
  static const float garbage[] = { NAN, INFINITY, -3, 1e30F };
  g_autoptr (Problem) p = problem_new ((int[]){ 3, 2, 0 }, 0, TS_ACTIVATION_SOFTMAX, 40);

  for (gsize i = 0; i < G_N_ELEMENTS (garbage); i++)
    {
      g_autoptr (TsTrainer) trainer = problem_start (p, &options);
      TsTrainerState state;
      gsize size;
      float *floats;

      ts_trainer_save_state (trainer, &state);
      floats = g_bytes_unref_to_data (state.optimizer_state, &size);
      for (gsize j = 0; j < size / sizeof (float); j++)
        floats[j] = garbage[i];
      state.optimizer_state = g_bytes_new_take (floats, size);
      g_assert_true (ts_trainer_load_state (trainer, &state));
      g_bytes_unref (state.optimizer_state);

      g_assert_cmpint (train_until (trainer, 20), !=, TS_ADVANCE_DIVERGED);
      g_assert_true (isfinite (ts_trainer_measure_loss (trainer, &p->rows)));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_instruction_set ("/lbfgs/badly-scaled", test_finds_a_badly_scaled_optimum);
  add_for_each_instruction_set ("/lbfgs/never-rises", test_cost_never_rises);
  g_test_add_func ("/lbfgs/at-optimum", test_stays_at_an_optimum);
  g_test_add_func ("/lbfgs/damaged-floats", test_survives_damaged_floats);
  return g_test_run ();
}
