/* Runs a model on rows that take some columns from one row and the rest from another. A column
 * changes few features, so the first layer's sums are mended and not computed anew. That keeps the
 * time in line with the number of columns and not its square. Any thread may use a mixer. */

#pragma once

#include "model/model.h"

typedef struct
{
  const TsModel *model; /* borrowed */
  int width;            /* of the first layer */
  float *columns;       /* its weights, feature by feature, the biases first */
} TsMixer;

TsMixer *ts_mixer_new (const TsModel *model);
void ts_mixer_free (TsMixer *mixer);

/* About how many multiplications a mixed row takes, to plan the effort by. */
double ts_mixer_estimate_cost (const TsModel *model);

/* The first layer's sums for a row. They are doubles, so that many changes add up to no error. */
void ts_mixer_sum (const TsMixer *mixer, const float *features, double *sums);

/* Gives a row the value that @donor has in @input, and mends its derived features and @sums. */
void ts_mixer_swap (const TsMixer *mixer, float *features, double *sums, int input,
                    const float *donor);

/* Copies @sums to place @index of a batch, which has width floats for each row. */
void ts_mixer_store (const TsMixer *mixer, const double *sums, float *batch, gsize index);

/* Fills in all the answers for such a batch. Returns the mean loss if it has targets. */
double ts_mixer_predict (const TsMixer *mixer, const TsRows *batch, double *answers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsMixer, ts_mixer_free)
