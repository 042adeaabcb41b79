/* A few of a dataset's rows, to stand for many. The caller frees the arrays. */

#pragma once

#include "dataset/dataset.h"
#include "engine/objective.h"

/* One row from each of @n equal stretches of @span, which keeps the parts' shares and, in a sorted
 * file, the classes'. @span must have that many. */
guint32 *ts_row_sample_choose (TsSpan span, gsize n);

/* The encoded inputs of @rows, one after another. */
float *ts_row_sample_gather (const TsDataset *dataset, const guint32 *rows, gsize n);

/* Rows that own their arrays. */
typedef TsRows TsRowSample;

/* At most @most training rows, with their targets. */
TsRowSample ts_row_sample_take (const TsDataset *dataset, gsize most);
void ts_row_sample_clear (TsRowSample *sample);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsRowSample, ts_row_sample_clear)
