#include "engine/check/trace.h"
#include "problem.h"

#include <math.h>

static const float identity[] = { 0, 1 };

static TsNetwork
make_unit (TsActivation activation)
{
  TsNetwork network;

  ts_network_init (&network, 1, (int[]){ 1, 1 }, &activation, NULL);
  return network;
}

static double
activate_exactly (TsActivation activation, double z)
{
  const double values[] = {
    [TS_ACTIVATION_SIGMOID] = 1 / (1 + exp (-z)),
    [TS_ACTIVATION_TANH] = tanh (z),
    [TS_ACTIVATION_RELU] = fmax (z, 0),
    [TS_ACTIVATION_LEAKY_RELU] = fmax (z, z / 100),
    [TS_ACTIVATION_SILU] = z / (1 + exp (-z)),
    [TS_ACTIVATION_SINE] = sin (z),
    [TS_ACTIVATION_LINEAR] = z,
    [TS_ACTIVATION_STEP] = z >= 0,
  };

  return values[activation];
}

static void
test_activations_match_libm (void)
{
  float z[2001] = { 0 }, a[G_N_ELEMENTS (z)];

  for (gsize i = 1; i < G_N_ELEMENTS (z); i++)
    z[i] = (float) ((i % 2 ? 1 : -1) * pow (10, -6 + i * 0.0045));

  for (TsActivation activation = 0; activation < TS_ACTIVATION_SOFTMAX; activation++)
    {
      TsNetwork unit = make_unit (activation);

      ts_forward (&unit, identity, z, G_N_ELEMENTS (z), a);
      for (gsize i = 0; i < G_N_ELEMENTS (z); i++)
        {
          double exact = activate_exactly (activation, z[i]);

          g_assert_cmpfloat_with_epsilon (
              a[i], exact, 4e-7 * fabs (exact) + (activation == TS_ACTIVATION_SINE ? 1e-8 : 1e-30));
        }
    }
}

static void
test_not_a_number_survives (void)
{
  for (TsActivation activation = 0; activation < TS_ACTIVATION_STEP; activation++)
    {
      TsNetwork unit = make_unit (activation);
      float a;

      ts_forward (&unit, identity, (float[]){ NAN }, 1, &a);
      g_assert_true (isnan (a));
    }
}

static void
test_saturated_units_cost_a_finite_amount (void)
{
  TsNetwork unit = make_unit (TS_ACTIVATION_SIGMOID), pair;
  TsRows wrong = { 1, (float[]){ 5000 }, (float[]){ 0, 1 } };
  TsRows right = { 1, (float[]){ -20 }, (float[]){ 0 } };

  g_assert_cmpfloat (ts_forward_loss (&unit, identity, TS_LOSS_CROSS_ENTROPY, &wrong, NULL), ==,
                     5000);
  g_assert_cmpfloat_with_epsilon (
      ts_forward_loss (&unit, identity, TS_LOSS_CROSS_ENTROPY, &right, NULL), exp (-20), 1e-15);

  ts_network_init (&pair, 1, (int[]){ 1, 2 }, (TsActivation[]){ TS_ACTIVATION_SOFTMAX }, NULL);
  g_assert_cmpfloat (
      ts_forward_loss (&pair, (float[]){ 0, 1, 0, -1 }, TS_LOSS_CROSS_ENTROPY, &wrong, NULL), ==,
      10000);
}

static void
test_row_weights_multiply_losses (void)
{
  TsNetwork unit = make_unit (TS_ACTIVATION_LINEAR);
  TsRows rows = { 2, (float[]){ 2, 4 }, (float[]){ 0, 0 }, (float[]){ 3, 0.5F } };

  g_assert_cmpfloat (ts_forward_loss (&unit, identity, TS_LOSS_SQUARED, &rows, NULL), ==,
                     (3 * 2 + 0.5 * 8) / 2);
}

static void
test_rows_do_not_affect_each_other (void)
{
  static const int shapes[][5] = { { 2, 5, 3 }, { 131, 67, 33, 3 }, { 1100, 70, 3 } };

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (Problem) p =
          problem_new (shapes[i], TS_ACTIVATION_TANH, TS_ACTIVATION_SOFTMAX, 150);
      float all[150][3], some[150][3];

      ts_forward (&p->network, p->weights, p->x, p->rows.n, *all);
      for (gsize first = 0, n = 1; first + n <= p->rows.n; first += n, n = 2 * n + 1)
        {
          ts_forward (&p->network, p->weights, p->x + first * shapes[i][0], n, *some);
          g_assert_cmpmem (some, n * sizeof *some, all[first], n * sizeof *all);
        }
    }
}

static void
test_every_route_gives_the_same_values (void)
{
  g_autoptr (Problem) p =
      problem_new ((int[]){ 20, 18, 3, 0 }, TS_ACTIVATION_SILU, TS_ACTIVATION_SOFTMAX, 1);
  g_autoptr (TsTrace) trace =
      ts_trace_new (&p->network, p->weights, &(TsObjective){ 0 }, p->x, p->y);
  float hidden[18], outputs[3];

  ts_forward_layers (&p->network, p->weights, p->x, 1, (float *[]){ hidden, NULL });
  g_assert_cmpmem (hidden, sizeof hidden, trace->a[0], sizeof hidden);
  ts_forward_from_sums (&p->network, p->weights, trace->z[0], 1, outputs);
  g_assert_cmpmem (outputs, sizeof outputs, trace->a[1], sizeof outputs);
  g_assert_cmpfloat (
      ts_forward_loss (&p->network, p->weights, TS_LOSS_CROSS_ENTROPY, &p->rows, NULL), ==,
      trace->loss);
}

static void
test_trace_by_hand (void)
{
  /* z = (1 + 2·2, −9 + 1·2) = (5, −7); a = (5, 0); ŷ = 0.5 + 3·5 = 15.5; δ = 15.5 − 13.5 = 2. */
  const float weights[] = { 1, 2, -9, 1, 0.5F, 3, 4 };
  const float z[] = { 5, -7 }, a[] = { 5, 0 }, delta[] = { 6, 0 },
              gradient[] = { 6, 12, 0, 0, 2, 10, 0 };
  TsObjective objective = { TS_LOSS_SQUARED, TS_PENALTY_L2, 100, TRUE };
  g_autoptr (TsTrace) trace = NULL;
  TsNetwork network;

  ts_network_init (&network, 2, (int[]){ 1, 2, 1 },
                   (TsActivation[]){ TS_ACTIVATION_RELU, TS_ACTIVATION_LINEAR }, NULL);
  trace = ts_trace_new (&network, weights, &objective, (float[]){ 2 }, (float[]){ 13.5F });
  g_assert_cmpfloat (trace->loss, ==, 2);
  g_assert_cmpfloat (trace->delta[1][0], ==, 2);
  for (int unit = 0; unit < 2; unit++)
    {
      g_assert_cmpfloat (trace->z[0][unit], ==, z[unit]);
      g_assert_cmpfloat (trace->a[0][unit], ==, a[unit]);
      g_assert_cmpfloat (trace->delta[0][unit], ==, delta[unit]);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (gradient); i++)
    g_assert_cmpfloat (trace->gradient[i], ==, gradient[i]);
}

static void
test_leaves_denormals_to_the_caller (void)
{
  TsNetwork unit = make_unit (TS_ACTIVATION_LINEAR);
  volatile float smallest = G_MINFLOAT;
  float a;

  ts_forward (&unit, identity, (float[]){ 1 }, 1, &a);
  g_assert_cmpfloat (smallest / 2, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_instruction_set ("/forward/activations", test_activations_match_libm);
  add_for_each_instruction_set ("/forward/not-a-number", test_not_a_number_survives);
  add_for_each_instruction_set ("/forward/saturated", test_saturated_units_cost_a_finite_amount);
  add_for_each_instruction_set ("/forward/row-weights", test_row_weights_multiply_losses);
  add_for_each_instruction_set ("/forward/independent-rows", test_rows_do_not_affect_each_other);
  add_for_each_instruction_set ("/forward/routes", test_every_route_gives_the_same_values);
  add_for_each_instruction_set ("/forward/trace", test_trace_by_hand);
  g_test_add_func ("/forward/denormals", test_leaves_denormals_to_the_caller);
  return g_test_run ();
}
