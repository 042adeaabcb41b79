/* The working memory of a pass through the network. Private to the engine.
 *
 * Values are held "by unit": a unit's values for all rows lie side by side, so that a vector
 * instruction works on several rows. The weights are then only ever read one at a time, straight
 * from the flat vector, and a layer of one or three units wastes nothing. */

#pragma once

#include "engine/objective.h"

/* Rows are padded to the widest vector of any instruction set, which is also a cache line. */
#define TS_LINE 16
#define TS_CACHE_LINE (TS_LINE * sizeof (float))

/* Floats left unused after an array. Without the gap, a core that prefetches past its end would
 * take cache lines from the core that is writing the next array. */
#define TS_GUARD 2048

/* The size of the panel that a sparse product keeps in the L1 cache. */
#define TS_PANEL_FLOATS 6144
#define TS_WIDEST_PANEL 128

/* In a thinner product (see ts_get_thinness()), finding the zeros costs more than it saves. */
#define TS_THINNEST_SPARSE 0.05F

typedef struct
{
  const TsNetwork *network;
  int capacity; /* in rows */
  gsize stride; /* from one unit's values to the next's */
  gboolean learns;
  float *y;
  float *row_weights;
  float *a[TS_MAX_LAYERS + 1]; /* a[l] is what layer l reads; just before it, a unit of ones */
  float *z[TS_MAX_LAYERS];     /* learning overwrites a hidden z with f′(z) */

  /* Only for learning. */
  float *delta[TS_MAX_LAYERS];
  float *by_row[TS_MAX_LAYERS]; /* a[l] again, row after row */
  gsize row_strides[TS_MAX_LAYERS];
  gboolean may_skip_zeros[TS_MAX_LAYERS];
  float *scratch; /* for the products that skip zeros */

  gboolean uses_blas[TS_MAX_LAYERS];
  float *memory;
} TsPass;

/* Consecutive units of a layer. Aligned, it is passed in registers without a slow trip through the
 * stack. */
typedef struct
{
  _Alignas(8) int layer;
  int first;
  int n;
} TsUnits;

/* Consecutive rows of a batch, to send through a pass. */
typedef struct
{
  const float *weights;
  const TsRows *rows;   /* without y, there is no loss */
  const guint32 *order; /* the row at each position, or NULL */
  gsize first;          /* the position of the first row */
  int n;
  TsLoss loss;
  gboolean from_sums; /* x holds the first layer's z */
  gboolean learns;    /* whether to go backward too */
  float dropout;
  guint64 dropout_key;
} TsBatchChunk;

/* Borrows @network. FALSE if memory is short. */
gboolean ts_pass_init (TsPass *pass, const TsNetwork *network, int capacity, gboolean learns);

/* For passes of a few rows. Like g_malloc(), it aborts if memory is short. */
void ts_pass_init_or_abort (TsPass *pass, const TsNetwork *network, int capacity, gboolean learns);
void ts_pass_clear (TsPass *pass);

/* How many rows at a time suit @network. */
int ts_pass_choose_capacity (const TsNetwork *network);

/* The distance at which to lay out rows of @n floats. */
gsize ts_pass_choose_stride (int n);

/* The floats that a sparse product needs for a layer. */
gsize ts_pass_count_scratch (int n_inputs, int n_units, int n_rows);

/* Aligned and not cleared; NULL if memory is short. Release with free(). */
float *ts_floats_try_new (gsize n);

static inline TsUnits
ts_units_all (const TsNetwork *network, int layer)
{
  return (TsUnits){ layer, 0, network->sizes[layer + 1] };
}

static inline gsize
ts_round_to_line (gsize n)
{
  return (n + TS_LINE - 1) / TS_LINE * TS_LINE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsPass, ts_pass_clear)
