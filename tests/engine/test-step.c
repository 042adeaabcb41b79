#include "engine/step/step-private.h"
#include "problem.h"

#include <math.h>

static double
learn_batch (TsTrainStep *step, TsBatch *batch, TsUpdate *update)
{
  double cost;

  ts_train_step_begin_slice (step);
  while (batch->done < batch->rows.n)
    ts_train_step_advance (step, batch);
  cost = ts_train_step_finish (step, batch, update);
  ts_train_step_end_slice (step);
  return cost;
}

static double
take_gradient (TsTrainStep *step, const Problem *p, float *gradient)
{
  TsBatch batch = { { p->weights, &p->rows, .n = (int) p->rows.n, .learns = TRUE,
                      .dropout = 0.1F } };
  TsUpdate update = ts_update_for_gradient (&(TsObjective){ .lambda = 1, .biases = TRUE },
                                            p->rows.n, p->weights, gradient);

  return learn_batch (step, &batch, &update);
}

static void
assert_same_bits_alone (gsize n_rows, gboolean by_units)
{
  g_autoptr (Problem) p = problem_new ((int[]){ 20, 300, 280, 2, 0 }, TS_ACTIVATION_SILU,
                                       TS_ACTIVATION_SOFTMAX, n_rows);
  g_autoptr (TsTrainStep) step = ts_train_step_new (&p->network, n_rows, 3);
  gsize size = p->network.n_parameters * sizeof (float);
  g_autofree float *together = g_malloc (size);
  g_autofree float *alone = g_malloc (size);
  gint64 deadline = g_get_monotonic_time () + 20 * G_TIME_SPAN_SECOND;
  double cost;

  /* The caller does the share of a helper that is late, so try until one is in time. */
  do
    {
      g_assert_cmpint (g_get_monotonic_time (), <, deadline);
      cost = take_gradient (step, p, together);
    }
  while (!ts_team_was_helped (step->team));

  g_assert_cmpint (step->n_shares, ==, 3);
  g_assert_cmpint (step->by_units, ==, by_units);
  ts_team_force_alone (step->team, TRUE);
  g_assert_cmpfloat (take_gradient (step, p, alone), ==, cost);
  g_assert_false (ts_team_was_helped (step->team));
  g_assert_cmpmem (alone, size, together, size);
}

static void
test_same_bits_when_helpers_rest (void)
{
  assert_same_bits_alone (37, TRUE);
  assert_same_bits_alone (1700, FALSE);
}

#define N_STEPS 24

typedef struct
{
  int sizes[5];
  int n_rows;
  gboolean by_units, has_copies;
} Plan;

/* What the trainer may do between steps, and what a busy machine may. */
static void
disturb (TsTrainStep *step, const TsUpdate *update, GRand *rand)
{
  void (*const requests[]) (TsTrainStep *, const TsUpdate *) = {
    ts_train_step_sync_weights,
    ts_train_step_sync_all,
    ts_train_step_drop_copies,
  };
  gsize choice = g_rand_int_range (rand, 0, 3 * G_N_ELEMENTS (requests));

  ts_team_force_alone (step->team, g_rand_boolean (rand));
  if (choice < G_N_ELEMENTS (requests))
    requests[choice](step, update);
}

/* Returns the weights and then Adam's two vectors. */
static float *
take_steps (TsTrainStep *step, const Problem *p, GRand *disturbances)
{
  const gsize n = p->network.n_parameters;
  float *arrays = g_new0 (float, 3 * n);
  TsUpdate update = {
    TS_OPTIMIZER_ADAM,
    memcpy (arrays, p->weights, n * sizeof (float)),
    { arrays + n, arrays + 2 * n },
    .n_state_arrays = 2,
    ts_objective_get_terms (&(TsObjective){ .lambda = 1 }, p->rows.n),
    .biases = TRUE,
    .rate = 1e-3F,
    .epsilon = 1e-3F,
  };

  for (int i = 0; i < N_STEPS; i++)
    {
      TsBatch batch = { { arrays, &p->rows, .n = (int) p->rows.n - i % 3, .learns = TRUE } };

      if (disturbances != NULL)
        disturb (step, &update, disturbances);
      learn_batch (step, &batch, &update);
    }
  ts_train_step_drop_copies (step, &update);
  return arrays;
}

static void
assert_steps_survive_disturbance (const Plan *plan)
{
  g_autoptr (Problem) p =
      problem_new (plan->sizes, TS_ACTIVATION_TANH, TS_ACTIVATION_SOFTMAX, plan->n_rows);
  g_autoptr (TsTrainStep) undivided = ts_train_step_new (&p->network, plan->n_rows, 1);
  g_autoptr (TsTrainStep) step = ts_train_step_new (&p->network, plan->n_rows, 3);
  g_autoptr (GRand) rand = g_rand_new_with_seed (plan->n_rows);
  g_autofree float *expected = take_steps (undivided, p, NULL);
  g_autofree float *calm = take_steps (step, p, NULL);
  g_autofree float *disturbed = take_steps (step, p, rand);
  const gsize n = 3 * p->network.n_parameters;

  g_assert_cmpint (step->n_shares, >, 1);
  g_assert_cmpint (step->by_units, ==, plan->by_units);
  g_assert_cmpint (step->copies != NULL, ==, plan->has_copies);
  g_assert_cmpmem (disturbed, n * sizeof (float), calm, n * sizeof (float));
  for (gsize i = 0; i < n; i++)
    g_assert_cmpfloat_with_epsilon (calm[i], expected[i], 1e-5);
}

static void
test_steps_survive_disturbance (void)
{
  static const Plan plans[] = {
    { { 20, 64, 64, 3 }, 200, .by_units = FALSE, .has_copies = TRUE },
    { { 20, 300, 250, 3 }, 200, .by_units = FALSE, .has_copies = FALSE },
    { { 131, 167, 53, 7 }, 37, .by_units = TRUE, .has_copies = TRUE },
    { { 131, 167, 33, 21 }, 37, .by_units = TRUE, .has_copies = TRUE },
    { { 400, 50 }, 19, .by_units = TRUE, .has_copies = TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (plans); i++)
    assert_steps_survive_disturbance (&plans[i]);
}

/* Rows come in any order, with weights, and with targets that are spread or all 0. Some classes'
 * z lie so far apart that one thread's powers vanish beside another's. */
static void
test_shared_softmax (void)
{
  const int n_rows = 45, n_classes = 701;
  g_autoptr (Problem) p = problem_new ((int[]){ 30, 90, n_classes, 0 }, TS_ACTIVATION_RELU,
                                       TS_ACTIVATION_SOFTMAX, n_rows);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  const gsize n = p->network.n_parameters;
  g_autofree float *gradients = g_new (float, 2 * n);
  g_autofree guint32 *order = g_new (guint32, n_rows);

  p->rows.weights = p->row_weights;
  memset (p->y, 0, sizeof (float) * n_rows * n_classes);
  for (int row = 0; row < n_rows; row++)
    {
      order[row] = row * 7 % n_rows;
      for (int i = 0; i < row % 4; i++)
        p->y[row * n_classes + g_rand_int_range (rand, 0, n_classes)] += 1.F / (float) (row % 4);
    }
  for (int bias = 0; bias <= 200; bias += 200)
    {
      double costs[2];

      p->weights[ts_network_index (&p->network, 1, n_classes - 1, 0)] = (float) bias;
      for (int i = 0; i < 2; i++)
        {
          g_autoptr (TsTrainStep) step = ts_train_step_new (&p->network, n_rows, 1 + 2 * i);
          TsBatch batch = { { p->weights, &p->rows, order, .n = n_rows, .learns = TRUE } };
          TsUpdate update = ts_update_for_gradient (&(TsObjective){ .biases = TRUE }, n_rows,
                                                    p->weights, gradients + i * n);

          g_assert_cmpint (step->by_units, ==, i);
          costs[i] = learn_batch (step, &batch, &update);
        }
      g_assert_cmpfloat_with_epsilon (costs[1], costs[0], 1e-5 * costs[0]);
      for (gsize i = 0; i < n; i++)
        g_assert_cmpfloat_with_epsilon (gradients[n + i], gradients[i], 1e-5);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_instruction_set ("/step/alone", test_same_bits_when_helpers_rest);
  add_for_each_instruction_set ("/step/disturbed", test_steps_survive_disturbance);
  add_for_each_instruction_set ("/step/shared-softmax", test_shared_softmax);
  return g_test_run ();
}
