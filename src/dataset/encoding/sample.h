/* Some of the values of a column of numbers or dates, in rising order and without its gaps. */

#pragma once

#include "table/cursor.h"
#include "table/infer/data.h"
#include "table/row-set.h"

typedef struct
{
  double *values;
  gsize n;
} TsValueSample;

/* From at most @most of @rows, spread over them. */
TsValueSample ts_value_sample_take (const TsData *data, int column, TsRowSet rows, gsize most);
void ts_value_sample_clear (TsValueSample *sample);

/* The value that @share of the others lie below. The sample must not be empty. */
double ts_value_sample_get_quantile (const TsValueSample *sample, double share);

/* Whether the sizes of the values are spread evenly on a logarithmic scale, with the middle nine
 * tenths spanning at least the factor @ratio. */
gboolean ts_value_sample_spans_magnitudes (const TsValueSample *sample, double ratio);

/* Whether @column is one of hundreds of inputs. Those are readings of one kind, such as pixels,
 * where a value that is rare in its own column is usual in the next. */
gboolean ts_column_is_one_of_many (const TsData *data, int column);

/* Whether a target is best learned as its logarithm. */
gboolean ts_column_suits_logarithm (const TsData *data, int column);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsValueSample, ts_value_sample_clear)
