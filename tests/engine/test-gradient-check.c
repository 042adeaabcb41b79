#include "engine/check/gradient-check.h"
#include "problem.h"

#include <math.h>

#define N_DRAWS 1000

static TsActivation
draw_output (GRand *rand, int n_outputs)
{
  static const TsActivation outputs[] = { TS_ACTIVATION_SIGMOID, TS_ACTIVATION_LINEAR,
                                          TS_ACTIVATION_SOFTMAX };

  return outputs[g_rand_int_range (rand, 0, n_outputs > 1 ? 3 : 2)];
}

/* Inputs are left unscaled, as the classic recipes leave them. */
static Problem *
draw_problem (GRand *rand, TsObjective *objective)
{
  int n_layers = g_rand_int_range (rand, 1, 5);
  int widest = g_rand_int_range (rand, 0, 20) == 0 ? 40 : 8;
  double scale = pow (10, g_rand_double_range (rand, -1, 4));
  int sizes[6] = { 0 };
  TsActivation output;
  Problem *problem;

  for (int l = 0; l <= n_layers; l++)
    sizes[l] = g_rand_int_range (rand, 1, widest);
  output = draw_output (rand, sizes[n_layers]);
  problem = problem_new (sizes, TS_ACTIVATION_LINEAR, output, g_rand_int_range (rand, 1, 40));
  for (int l = 0; l < n_layers - 1; l++)
    problem->network.activations[l] = g_rand_int_range (rand, 0, TS_ACTIVATION_STEP);
  for (gsize i = 0; i < problem->rows.n * sizes[0]; i++)
    problem->x[i] *= (float) scale;
  problem->rows.weights = g_rand_boolean (rand) ? problem->row_weights : NULL;

  objective->loss = output == TS_ACTIVATION_LINEAR || g_rand_boolean (rand) ? TS_LOSS_SQUARED
                                                                            : TS_LOSS_CROSS_ENTROPY;
  objective->penalty = g_rand_int_range (rand, 0, 3);
  objective->lambda =
      g_rand_double_range (rand, 0.1, objective->penalty == TS_PENALTY_BLEND ? 0.99 : 3);
  objective->biases = g_rand_int_range (rand, 0, 5) > 0;
  return problem;
}

static void
test_no_false_alarm (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int draw = 0; draw < N_DRAWS; draw++)
    {
      TsObjective objective;
      g_autoptr (Problem) problem = draw_problem (rand, &objective);
      TsGradientCheck check;

      if (objective.penalty != TS_PENALTY_BLEND && draw % 2 == 0)
        objective.lambda = 0;
      check = ts_gradient_check (&problem->network, &objective, &problem->rows, draw, ts_gradient);
      g_assert_true (check.passed);
      g_assert_cmpfloat (check.distance, <, 1e-5);
    }
}

static void
gradient_with_wrong_sign (const TsNetwork *network, const float *weights,
                          const TsObjective *objective, const TsRows *batch, gsize n_rows,
                          float *gradient)
{
  ts_gradient (network, weights, objective, batch, n_rows, gradient);
  for (gsize i = 0; i < network->offsets[1]; i++)
    gradient[i] = -gradient[i];
}

static void
gradient_without_penalty (const TsNetwork *network, const float *weights,
                          const TsObjective *objective, const TsRows *batch, gsize n_rows,
                          float *gradient)
{
  TsObjective bare = { objective->loss, .biases = objective->biases };

  ts_gradient (network, weights, &bare, batch, n_rows, gradient);
  for (gsize i = 0; i < network->n_parameters && objective->penalty == TS_PENALTY_BLEND; i++)
    gradient[i] *= (float) objective->lambda;
}

static void
test_catches (gconstpointer wrong_gradient)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int draw = 0; draw < N_DRAWS; draw++)
    {
      TsObjective objective;
      g_autoptr (Problem) problem = draw_problem (rand, &objective);

      g_assert_false (ts_gradient_check (&problem->network, &objective, &problem->rows, draw,
                                         (TsGradientFunc) wrong_gradient)
                          .passed);
    }
}

static void
test_catches_missing_penalty_among_many_rows (void)
{
  g_autoptr (Problem) problem =
      problem_new ((int[]){ 2, 4, 2, 0 }, TS_ACTIVATION_TANH, TS_ACTIVATION_SOFTMAX, 100000);
  TsObjective objective = { .lambda = 0.1, .biases = TRUE };

  g_assert_false (
      ts_gradient_check (&problem->network, &objective, &problem->rows, 1, gradient_without_penalty)
          .passed);
}

static void
test_extreme_shapes (void)
{
  static const int shapes[][TS_MAX_LAYERS + 2] = {
    { 784, 300, 300, 10 },
    { 3000, 2, 1 },
    { 5, 20, 1000 },
    { 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3,
      3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (shapes) * 2; i++)
    {
      g_autoptr (Problem) problem =
          problem_new (shapes[i / 2], TS_ACTIVATION_RELU, TS_ACTIVATION_SIGMOID, 20);
      TsObjective objective = { .biases = i % 2 };

      g_assert_true (
          ts_gradient_check (&problem->network, &objective, &problem->rows, i, ts_gradient).passed);
    }
}

/* Batches that end inside a vector, fill one pass, and need several. */
static void
test_any_batch_size (void)
{
  static const int sizes[] = { 1, 2, 15, 16, 17, 49, 64, 65, 300 };
  TsObjective objective = { .lambda = 3, .biases = TRUE };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (Problem) p = problem_new ((int[]){ 131, 67, 33, 7, 0 }, TS_ACTIVATION_SILU,
                                           TS_ACTIVATION_SOFTMAX, sizes[i]);
      g_autofree float *gradient = g_new (float, p->network.n_parameters);

      p->rows.weights = p->row_weights;
      ts_gradient (&p->network, p->weights, &objective, &p->rows, 500, gradient);
      for (gsize index = i; index < p->network.n_parameters; index += 1123)
        g_assert_cmpfloat_with_epsilon (
            gradient[index],
            ts_gradient_numeric (&p->network, p->weights, &objective, &p->rows, 500, index), 2e-6);
    }
}

static void
test_numeric_by_hand (void)
{
  TsObjective objective = { TS_LOSS_SQUARED, TS_PENALTY_L2, 4, TRUE };
  const float weights[] = { 1, 2 };
  TsRows row = { 1, (float[]){ 3 }, (float[]){ 2 } };
  TsNetwork network;

  /* ŷ − y = 1 + 2 × 3 − 2 = 5, and the weight's penalty adds λ/m × 2 = 1. */
  ts_network_init (&network, 1, (int[]){ 1, 1 }, (TsActivation[]){ TS_ACTIVATION_LINEAR }, NULL);
  g_assert_cmpfloat_with_epsilon (ts_gradient_numeric (&network, weights, &objective, &row, 8, 0),
                                  5, 1e-9);
  g_assert_cmpfloat_with_epsilon (ts_gradient_numeric (&network, weights, &objective, &row, 8, 1),
                                  16, 1e-9);

  g_assert_true (ts_gradient_check_applies (&network));
  network.activations[0] = TS_ACTIVATION_STEP;
  g_assert_false (ts_gradient_check_applies (&network));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_instruction_set ("/gradient-check/no-false-alarm", test_no_false_alarm);
  add_for_each_instruction_set ("/gradient-check/any-batch-size", test_any_batch_size);
  g_test_add_data_func ("/gradient-check/wrong-sign", gradient_with_wrong_sign, test_catches);
  g_test_add_data_func ("/gradient-check/missing-penalty", gradient_without_penalty, test_catches);
  g_test_add_func ("/gradient-check/many-rows", test_catches_missing_penalty_among_many_rows);
  g_test_add_func ("/gradient-check/extreme-shapes", test_extreme_shapes);
  g_test_add_func ("/gradient-check/by-hand", test_numeric_by_hand);
  return g_test_run ();
}
