/* The inner loops. Private to the engine. They are written once, under kernels/, and compiled for
 * each instruction set; the best one that the processor has is chosen when first needed. */

#pragma once

#include "engine/kernels/blas.h"
#include "engine/kernels/columns.h"
#include "engine/kernels/pass.h"
#include "engine/optimizer.h"

/* One step of an optimizer. For L-BFGS it only stores the gradient of J, in state[0]. */
typedef struct
{
  TsOptimizer optimizer;
  float *weights;
  float *state[2];
  int n_state_arrays; /* how many of the two the optimizer uses */
  TsCostTerms terms;
  gboolean biases;
  float loss_scale; /* from the sum over the batch's rows to the gradient of J */
  float rate;
  float momentum;
  float shrink;  /* the share of each weight that decays */
  float epsilon; /* Adam's */

  /* If not NULL, the rows' losses are added here, where each thread has a cache line of its own. */
  double (*losses)[TS_LINE / 2];
} TsUpdate;

static inline void
ts_update_count_loss (const TsUpdate *update, int share, double loss)
{
  if (update->losses != NULL)
    update->losses[share][0] += loss;
}

/* Consecutive parameters of one layer. */
typedef struct
{
  gsize first; /* in the flat vector */
  int n;
  int column, width; /* the first one's column, and its matrix's width */
} TsParameterRange;

static inline TsParameterRange
ts_range_of_units (const TsNetwork *network, TsUnits units)
{
  int width = network->sizes[units.layer] + 1;

  return (TsParameterRange){ ts_network_index (network, units.layer, units.first, 0),
                             units.n * width, 0, width };
}

/* ∂loss/∂weight for a range, summed over rows. Each thread's rows give one part, and the parts are
 * still to be added up. */
typedef struct
{
  const float *values;
  int n_parts;
  gsize part_stride;
} TsGradientSums;

/* What each thread has summed over its outputs: TS_SOFTMAX_SUMS rows of a pass's stride. */
typedef struct
{
  float *values;
  int n_parts, own;
  gsize part_stride;
} TsSoftmaxSums;

#define TS_SOFTMAX_SUMS 6

/* One of the two matrices that a TsProduct multiplies. */
typedef enum
{
  TS_FACTOR_A,
  TS_FACTOR_B,
} TsFactor;

typedef struct
{
  const char *name;
  int n_lanes;

  /* Goes forward, and backward if the chunk learns. Returns the sum of the rows' losses. */
  double (*run) (const TsPass *pass, const TsBatchChunk *chunk);

  /* The stages of run(), for threads that share a layer's units. Going backward from some units
   * leaves their part of ∂loss/∂a in the δ of the layer before; apply_slopes() adds up such parts.
   */
  void (*load) (const TsPass *pass, const TsBatchChunk *chunk);
  void (*lay_out_by_row) (const TsPass *pass, const TsBatchChunk *chunk, int layer);
  void (*go_forward) (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units);
  double (*finish) (const TsPass *pass, const TsBatchChunk *chunk);
  void (*go_backward) (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units);
  void (*apply_slopes) (const TsPass *pass, const TsBatchChunk *chunk, TsUnits units,
                        const TsPass *parts, int n_parts);

  /* After learning: sums ∂loss/∂weight over the first @n_rows. @sums begins at the first unit. */
  void (*sum_gradient) (const TsPass *pass, TsUnits units, int n_rows, gboolean adds, float *sums);

  /* For a narrow output layer (see step/by-units.c). The first computes what the @hidden units add
   * to every output's z. The second computes their ∂loss/∂a, and the gradient of their weights into
   * the outputs. */
  void (*feed_outputs) (const TsPass *pass, const TsBatchChunk *chunk, TsUnits hidden, float *z);
  void (*go_back_from_outputs) (const TsPass *pass, const TsBatchChunk *chunk, TsUnits hidden,
                                float *sums);

  /* In place of go_forward() and finish(), for some @outputs of a softmax with cross-entropy. There
   * must be at least one, and load() need not have been given the targets. */
  void (*begin_softmax) (const TsPass *pass, const TsBatchChunk *chunk, TsUnits outputs,
                         float *sums);
  double (*finish_softmax) (const TsPass *pass, const TsBatchChunk *chunk, TsUnits outputs,
                            const TsSoftmaxSums *sums);

  /* Like run() and sum_gradient(), for learning from one row without dropout. @sums needs room for
   * TS_LINE more floats. */
  double (*run_single_row) (const TsPass *pass, const TsBatchChunk *chunk);
  void (*write_single_row_gradient) (const TsPass *pass, TsUnits units, float *sums);

  /* Learns from one row without dropout, and returns its J. */
  double (*step_in_columns) (const TsColumns *columns, const TsBatchChunk *chunk,
                             const TsUpdate *update);

  /* Returns the penalty on the range's weights before they moved. */
  double (*update) (const TsUpdate *update, const TsParameterRange *range,
                    const TsGradientSums *sums);

  /* Copies one of the pass's arrays out as dense rows. */
  void (*read) (const TsPass *pass, const float *by_unit, int n_units, int n_rows, float *rows);

  /* For testing the products and timing them against BLAS. The second skips the zeros of @factor.
   * To skip a's, a_step must be 1 and a's rows padded to whole vectors. To skip b's, adds must be
   * FALSE and c's rows padded. */
  void (*multiply) (const TsProduct *product);
  void (*multiply_sparsely) (const TsProduct *product, TsFactor factor, float *scratch);
} TsKernels;

#define TS_ADAM_BETA1 0.9
#define TS_ADAM_BETA2 0.999
#define TS_ADAM_EPSILON 1e-8

const TsKernels *ts_kernels_get (void);

/* Those that this processor can run, best first; NULL past the last. */
const TsKernels *ts_kernels_list (int index);

/* Lets tests and benchmarks cover each instruction set. */
void ts_kernels_use (const TsKernels *kernels);

/* Denormal numbers are many times slower and too small to matter, so the kernels run with them
 * flushed to zero. Returns the thread's previous mode. */
guint64 ts_denormals_flush (void);
void ts_denormals_restore (guint64 mode);
