/* Why a row gets its prediction: each column's share, or Shapley value, of the distance from the
 * mean prediction. docs/explaining.md gives the method. The same input gives the same result. */

#pragma once

#include "analysis/explain/crowd.h"
#include "analysis/explain/wording.h"

typedef struct
{
  int input;
  double value; /* the record's */
  double effect;
} TsReason;

typedef struct
{
  TsEncoder *encoder;
  int answer;
  double base; /* the mean prediction of n_rows of the crowd */
  gsize n_rows;
  double prediction;
  TsReason *reasons; /* one for each input, the largest first; they sum to prediction − base */
  gboolean exact;
} TsReasons;

/* TS_ANY_ANSWER is the second of two classes, the likeliest of more, or the first target. Fails
 * only if @job is cancelled. */
TsReasons *ts_reasons_new (const TsModel *model, const TsCrowd *crowd, const double *record,
                           int answer, TsJob *job, GError **error);
void ts_reasons_free (TsReasons *reasons);

/* An effect, or a sum of them, with its sign. */
char *ts_reasons_format_effect (const TsReasons *reasons, double effect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsReasons, ts_reasons_free)
