/* The forward and backward pass. Meson compiles this file once for each instruction set. */

#include "engine/kernels/column-step.h"
#include "engine/kernels/outputs.h"
#include "engine/kernels/product.h"
#include "engine/kernels/shared-softmax.h"
#include "engine/kernels/single-row.h"
#include "engine/kernels/sparse-product.h"
#include "engine/kernels/transpose.h"
#include "engine/kernels/update.h"

/* Chooses among the three kernels. @values is the factor that holds a or δ, and so may have
 * zeros. */
INLINE void
multiply (const TsPass *pass, int layer, const TsProduct *product, TsFactor values)
{
  if (pass->may_skip_zeros[layer] && is_worth_skipping (product, values))
    multiply_sparsely (product, values, pass->scratch);
  else if (pass->uses_blas[layer] && ts_blas_suits_product (product))
    ts_blas_multiply (product);
  else
    multiply_in_registers (product);
}

/* How many rows a product covers. For predictions BLAS gets whole cache lines, so that a row's
 * result does not depend on how many go with it. Otherwise the padding stops at a whole vector:
 * beyond that lie values of earlier rows, which would sway the count of zeros. */
INLINE int
get_padded_rows (const TsPass *pass, const TsBatchChunk *chunk, int layer)
{
  return pass->uses_blas[layer] && !pass->learns ? (int) ts_round_to_line (chunk->n)
                                                 : (chunk->n + LANES - 1) & -LANES;
}

static void
load_rows (const TsPass *pass, const TsBatchChunk *chunk)
{
  const TsNetwork *network = pass->network;
  const TsRows *rows = chunk->rows;

  if (chunk->from_sums)
    gather (chunk, rows->x, network->sizes[1], (Destination){ pass->z[0], pass->stride });
  else
    gather (chunk, rows->x, network->sizes[0],
            (Destination){ pass->a[0], pass->stride, chunk->learns ? pass->by_row[0] : NULL,
                           pass->row_strides[0] });
  if (rows->y != NULL)
    gather (chunk, rows->y, ts_network_count_outputs (network),
            (Destination){ pass->y, pass->stride });
  if (rows->weights != NULL)
    gather (chunk, rows->weights, 1, (Destination){ pass->row_weights, pass->stride });
}

/* Some of a layer's inputs. The bias goes with the first. */
typedef struct
{
  int first, n;
} Inputs;

INLINE Inputs
all_inputs (const TsPass *pass, int layer)
{
  return (Inputs){ 0, pass->network->sizes[layer] };
}

/* z = Θ · [1; a] */
INLINE void
weigh_inputs (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units, Inputs inputs, float *z)
{
  const TsNetwork *network = pass->network;
  const int layer = units.layer, column = inputs.first == 0 ? 0 : inputs.first + 1;
  TsProduct product = {
    .height = units.n,
    .width = get_padded_rows (pass, chunk, layer),
    .depth = inputs.first + inputs.n + 1 - column,
    .a = chunk->weights + ts_network_index (network, layer, units.first, column),
    .a_stride = network->sizes[layer] + 1,
    .a_step = 1,
    .b = pass->a[layer] - pass->stride + column * pass->stride,
    .b_stride = pass->stride,
    .c = z,
    .c_stride = pass->stride,
  };

  multiply (pass, layer, &product, TS_FACTOR_B);
}

/* Leaves an output layer's z as it is. */
static void
go_forward (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units)
{
  const TsNetwork *network = pass->network;
  const int layer = units.layer;
  Block block = get_block (pass, chunk, units);

  if (layer > 0 || !chunk->from_sums)
    weigh_inputs (pass, chunk, units, all_inputs (pass, layer), block.z);
  if (layer < network->n_layers - 1)
    activate_block (network->activations[layer], &block, chunk->learns);
  if (layer < network->n_layers - 1 && chunk->dropout > 0)
    drop_out (chunk, units, &block);
}

/* ∂loss/∂a = Θᵀ · δ */
INLINE void
backpropagate_to_inputs (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units,
                         Inputs inputs)
{
  const TsNetwork *network = pass->network;
  const int layer = units.layer;
  TsProduct product = {
    .height = inputs.n,
    .width = get_padded_rows (pass, chunk, layer),
    .depth = units.n,
    .a = chunk->weights + ts_network_index (network, layer, units.first, inputs.first + 1),
    .a_stride = 1,
    .a_step = network->sizes[layer] + 1,
    .b = pass->delta[layer] + units.first * pass->stride,
    .b_stride = pass->stride,
    .c = pass->delta[layer - 1] + inputs.first * pass->stride,
    .c_stride = pass->stride,
  };

  multiply (pass, layer, &product, TS_FACTOR_B);
}

static void
go_backward (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units)
{
  backpropagate_to_inputs (pass, chunk, units, all_inputs (pass, units.layer));
}

/* δ = ∂loss/∂a × f′(z) */
static void
apply_slopes (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units, const TsPass *parts,
              int n_parts)
{
  const gsize stride = pass->stride, end = (units.first + units.n) * stride;
  const float *slopes = pass->z[units.layer];
  const float *first_part = parts[0].delta[units.layer];
  float *delta = pass->delta[units.layer];
  const gsize n_rows = chunk->n;

  for (gsize start = units.first * stride; start < end; start += stride)
    for (gsize i = start; i < start + n_rows; i += LANES)
      {
        Vector sum = load (first_part + i);

        for (int part = 1; part < n_parts; part++)
          sum += load (parts[part].delta[units.layer] + i);
        store (delta + i, sum * load (slopes + i));
      }
}

static void
lay_out_by_row (const TsPass *pass, const TsBatchChunk *chunk, int layer)
{
  transpose (pass->a[layer], pass->stride, pass->network->sizes[layer], chunk->n,
             pass->by_row[layer], pass->row_strides[layer]);
}

static double
run (const TsPass *pass, const TsBatchChunk *chunk)
{
  const TsNetwork *network = pass->network;
  double loss;

  load_rows (pass, chunk);
  for (int l = 0; l < network->n_layers; l++)
    {
      if (l > 0 && chunk->learns)
        lay_out_by_row (pass, chunk, l);
      go_forward (pass, chunk, ts_units_all (network, l));
    }
  loss = finish_outputs (pass, chunk);
  for (int l = network->n_layers - 1; l > 0 && chunk->learns; l--)
    {
      go_backward (pass, chunk, ts_units_all (network, l));
      apply_slopes (pass, chunk, ts_units_all (network, l - 1), pass, 1);
    }
  return loss;
}

/* The gradient, δ · [1; a]ᵀ. pass->by_row must begin with the first of @inputs. */
INLINE void
sum_over_inputs (const TsPass *pass, TsUnits units, Inputs inputs, int n_rows, gboolean adds,
                 float *sums)
{
  const int n_inputs = pass->network->sizes[units.layer];
  const float *delta = pass->delta[units.layer] + units.first * pass->stride;

  multiply (pass, units.layer,
            &(TsProduct){
                .height = units.n,
                .width = inputs.n,
                .depth = n_rows,
                .a = delta,
                .a_stride = pass->stride,
                .a_step = 1,
                .b = pass->by_row[units.layer],
                .b_stride = pass->row_strides[units.layer],
                .c = sums + 1 + inputs.first,
                .c_stride = n_inputs + 1,
                .adds = adds,
            },
            TS_FACTOR_A);
  for (int unit = 0; unit < units.n && inputs.first == 0;
       unit++, delta += pass->stride, sums += n_inputs + 1)
    {
      Vector bias = load (delta);

      for (int row = LANES; row < n_rows; row += LANES)
        bias += load (delta + row);
      *sums = add_lanes (bias) + (adds ? *sums : 0);
    }
}

static void
sum_gradient (const TsPass *pass, TsUnits units, int n_rows, gboolean adds, float *sums)
{
  sum_over_inputs (pass, units, all_inputs (pass, units.layer), n_rows, adds, sums);
}

static void
feed_outputs (const TsPass *pass, const TsBatchChunk *chunk, TsUnits hidden, float *z)
{
  weigh_inputs (pass, chunk, ts_units_all (pass->network, hidden.layer + 1),
                (Inputs){ hidden.first, hidden.n }, z);
}

static void
go_back_from_outputs (const TsPass *pass, const TsBatchChunk *chunk, TsUnits hidden, float *sums)
{
  const int layer = hidden.layer + 1;
  const TsUnits outputs = ts_units_all (pass->network, layer);
  const Inputs inputs = { hidden.first, hidden.n };

  backpropagate_to_inputs (pass, chunk, outputs, inputs);
  transpose (pass->a[layer] + hidden.first * pass->stride, pass->stride, hidden.n, chunk->n,
             pass->by_row[layer], pass->row_strides[layer]);
  sum_over_inputs (pass, outputs, inputs, chunk->n, FALSE, sums);
}

static void
begin_softmax (const TsPass *pass, const TsBatchChunk *chunk, TsUnits outputs, float *sums)
{
  weigh_inputs (pass, chunk, outputs, all_inputs (pass, outputs.layer),
                pass->delta[outputs.layer] + outputs.first * pass->stride);
  sum_softmax (pass, chunk, outputs, sums);
}

static void
read_rows (const TsPass *pass, const float *by_unit, int n_units, int n_rows, float *rows)
{
  transpose (by_unit, pass->stride, n_units, n_rows, rows, n_units);
}

const TsKernels G_PASTE (ts_kernels_, INSTRUCTION_SET) = {
  .name = G_STRINGIFY (INSTRUCTION_SET),
  .n_lanes = LANES,
  .run = run,
  .load = load_rows,
  .lay_out_by_row = lay_out_by_row,
  .go_forward = go_forward,
  .finish = finish_outputs,
  .go_backward = go_backward,
  .apply_slopes = apply_slopes,
  .sum_gradient = sum_gradient,
  .feed_outputs = feed_outputs,
  .go_back_from_outputs = go_back_from_outputs,
  .begin_softmax = begin_softmax,
  .finish_softmax = finish_softmax,
  .update = update,
  .run_single_row = run_single_row,
  .write_single_row_gradient = write_single_row_gradient,
  .step_in_columns = step_in_columns,
  .read = read_rows,
  .multiply = multiply_in_registers,
  .multiply_sparsely = multiply_sparsely,
};
