#include "layer-products.h"
#include "problem.h"

#include <math.h>

#define N_CASES 60
#define LARGEST 210
#define ROOM ((LARGEST + TS_LINE) * (LARGEST + 2 * TS_LINE))

typedef struct
{
  TsProduct product;
  TsFactor values;
  gboolean pads_c; /* whole vectors of it may be written */
  float weights[ROOM], a[ROOM], delta[ROOM], before[ROOM], after[ROOM];
} Case;

/* Small whole numbers, whose sums are exact in any order. */
static void
draw_matrix (GRand *rand, float *matrix, double density)
{
  for (int i = 0; i < ROOM; i++)
    matrix[i] = g_rand_double (rand) < density ? g_rand_int_range (rand, -9, 10) : 0;
}

static void
draw_shape (GRand *rand, Case *c, Direction direction)
{
  int inputs = g_rand_int_range (rand, 1, LARGEST), units = g_rand_int_range (rand, 1, LARGEST);
  int rows = g_rand_int_range (rand, 1, LARGEST);
  gboolean adds = g_rand_boolean (rand);

  c->product = describe_product ((Layer){ inputs, units, rows }, direction, c->weights, c->a,
                                 c->delta, c->after);
  c->product.adds = adds && direction == GRADIENT;
  c->values = get_sparse_factor (direction);
  c->pads_c = direction != GRADIENT;
}

static float *
multiply_by_hand (const Case *c)
{
  const TsProduct *p = &c->product;
  float *expected = g_memdup2 (c->before, sizeof c->before);

  for (int i = 0; i < p->height; i++)
    for (int j = 0; j < p->width; j++)
      {
        float *sum = expected + (p->c - c->after) + i * p->c_stride + j;

        *sum = p->adds ? *sum : 0;
        for (int k = 0; k < p->depth; k++)
          *sum += p->a[i * p->a_stride + k * p->a_step] * p->b[k * p->b_stride + j];
      }
  return expected;
}

/* Also that nothing else has changed. Then puts back what was there before. */
static void
assert_result (Case *c, const float *expected)
{
  const TsProduct *p = &c->product;

  for (gsize i = 0; i < ROOM; i++)
    if (!c->pads_c || i % p->c_stride < (gsize) p->width || i / p->c_stride >= (gsize) p->height)
      g_assert_cmpfloat (c->after[i], ==, expected[i]);
  memcpy (c->after, c->before, sizeof c->after);
}

static void
assert_every_way_agrees (Case *c)
{
  const TsProduct *p = &c->product;
  const gsize n_scratch = c->values == TS_FACTOR_A
                              ? ts_pass_count_scratch (p->width, p->height, p->depth)
                              : ts_pass_count_scratch (p->height, p->depth, p->width);
  g_autofree float *expected = multiply_by_hand (c);
  g_autofree float *scratch = g_new (float, n_scratch);

  memcpy (c->after, c->before, sizeof c->after);
  ts_blas_multiply (p);
  assert_result (c, expected);
  for (int set = 0; ts_kernels_list (set) != NULL; set++)
    {
      ts_kernels_list (set)->multiply (p);
      assert_result (c, expected);
      for (gsize i = 0; i < n_scratch; i++)
        scratch[i] = NAN;
      ts_kernels_list (set)->multiply_sparsely (p, c->values, scratch);
      assert_result (c, expected);
    }
}

static void
test_products_are_exact (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree Case *c = g_new (Case, 1);

  draw_matrix (rand, c->weights, 1);
  draw_matrix (rand, c->before, 1);
  for (int i = 0; i < N_CASES; i++)
    {
      draw_matrix (rand, c->a, i % 5 / 4.0);
      draw_matrix (rand, c->delta, i % 4 / 3.0);
      draw_shape (rand, c, i % 3);
      assert_every_way_agrees (c);
    }
}

static double
sum_gradient (TsPass *pass, const Problem *p, float *sums)
{
  TsBatchChunk chunk = { p->weights, &p->rows, .n = (int) p->rows.n, .learns = TRUE,
                         .dropout = 0.3F };
  double loss = ts_kernels_get ()->run (pass, &chunk);

  for (int l = 0; l < p->network.n_layers; l++)
    ts_kernels_get ()->sum_gradient (pass, ts_units_all (&p->network, l), chunk.n, FALSE,
                                     sums + p->network.offsets[l]);
  return loss;
}

/* ReLU and dropout leave a third of the values, so all three of a layer's products skip. */
static void
test_skipping_zeros_keeps_the_gradient (void)
{
  g_autoptr (Problem) p =
      problem_new ((int[]){ 75, 151, 133, 3, 0 }, TS_ACTIVATION_RELU, TS_ACTIVATION_SOFTMAX, 77);
  g_autofree float *sparse = g_new0 (float, p->network.n_parameters);
  g_autofree float *dense = g_new0 (float, p->network.n_parameters);
  g_auto (TsPass) pass = { 0 };
  double loss;

  ts_pass_init_or_abort (&pass, &p->network, (int) p->rows.n, TRUE);
  pass.scratch[0] = NAN;
  loss = sum_gradient (&pass, p, sparse);
  g_assert_false (isnan (pass.scratch[0]));

  memset (pass.may_skip_zeros, 0, sizeof pass.may_skip_zeros);
  g_assert_cmpfloat_with_epsilon (sum_gradient (&pass, p, dense), loss, 1e-4);
  for (gsize i = 0; i < p->network.n_parameters; i++)
    g_assert_cmpfloat_with_epsilon (sparse[i], dense[i], 1e-4);
}

static float *
predict_after (const Problem *p, float leftover)
{
  TsBatchChunk chunk = { p->weights, &p->rows, .n = (int) p->rows.n };
  float *outputs = g_new (float, p->rows.n *ts_network_count_outputs (&p->network));
  g_auto (TsPass) pass = { 0 };

  ts_pass_init_or_abort (&pass, &p->network, chunk.n, TRUE);
  for (gsize i = 0; i < p->network.sizes[0] * pass.stride; i++)
    pass.a[0][i] = leftover;
  ts_kernels_get ()->run (&pass, &chunk);
  ts_kernels_get ()->read (&pass, pass.z[0], p->network.sizes[1], chunk.n, outputs);
  return outputs;
}

/* Which rows a pass held before depends on timing. These inputs are so near the limit for skipping
 * that a few more zeros would tip it. */
static void
test_leftovers_do_not_choose_the_kernel (void)
{
  g_autoptr (Problem) p =
      problem_new ((int[]){ 400, 100, 0 }, TS_ACTIVATION_RELU, TS_ACTIVATION_LINEAR, 40);
  const gsize size = p->rows.n * p->network.sizes[1] * sizeof (float);
  g_autofree float *after_zeros = NULL, *after_ones = NULL;

  for (gsize i = 0; i < p->rows.n * p->network.sizes[0]; i++)
    p->x[i] = fmaxf (p->x[i] - 0.1F, 0);
  after_zeros = predict_after (p, 0);
  after_ones = predict_after (p, 1);
  g_assert_cmpmem (after_zeros, size, after_ones, size);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/products/exact", test_products_are_exact);
  add_for_each_instruction_set ("/products/skipping", test_skipping_zeros_keeps_the_gradient);
  add_for_each_instruction_set ("/products/leftovers", test_leftovers_do_not_choose_the_kernel);
  return g_test_run ();
}
