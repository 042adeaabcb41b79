/* Running a network on rows. Safe from any thread; a row's result does not depend on the rows
 * beside it. */

#pragma once

#include "engine/objective.h"

void ts_forward (const TsNetwork *network, const float *weights, const float *x, gsize n_rows,
                 float *outputs);

/* activations[l] receives layer l's n_rows × sizes[l + 1] values, unless it is NULL. */
void ts_forward_layers (const TsNetwork *network, const float *weights, const float *x,
                        gsize n_rows, float *const *activations);

/* The rest of the pass, given the first layer's weighted sums z: n_rows × sizes[1]. */
void ts_forward_from_sums (const TsNetwork *network, const float *weights, const float *sums,
                           gsize n_rows, float *outputs);

/* The mean loss. @outputs may be NULL. */
double ts_forward_loss (const TsNetwork *network, const float *weights, TsLoss loss,
                        const TsRows *rows, float *outputs);

/* The same, for @rows whose x holds the first layer's sums. It is 0 if they have no y. */
double ts_forward_loss_from_sums (const TsNetwork *network, const float *weights, TsLoss loss,
                                  const TsRows *rows, float *outputs);
