/* A second layout of the weights, for a textbook network that learns row by row. Private to the
 * engine.
 *
 * Such a step is one long chain of operations, each waiting for the last. With each column of Θ in
 * a vector of its own, going forward needs no slow sums across lanes, and each load matches an
 * earlier store exactly, so it need not wait for the cache. */

#pragma once

#include "engine/kernels/pass.h"

#define TS_N_ARRAYS 3 /* the weights, and two of optimizer state */

typedef struct
{
  const TsNetwork *network;
  gsize offsets[TS_MAX_LAYERS + 1]; /* of each layer; a column takes TS_LINE floats */
  int *places;                      /* of each parameter of the flat vector */
  float *arrays[TS_N_ARRAYS];
} TsColumns;

/* Whether every layer fits a vector of @n_lanes. */
gboolean ts_columns_suit (const TsNetwork *network, int n_lanes);

/* Borrows @network. */
TsColumns *ts_columns_new (const TsNetwork *network);
void ts_columns_free (TsColumns *columns);

/* These copy one of the arrays from the flat layout of network.h, and to it. */
void ts_columns_read (TsColumns *columns, int array, const float *flat);
void ts_columns_write (const TsColumns *columns, int array, float *flat);
