/* What a column does: the mean prediction when every row is given each of some values in that
 * column, and keeps its other values. This is also called partial dependence. */

#pragma once

#include "analysis/explain/crowd.h"
#include "analysis/explain/wording.h"

typedef struct
{
  TsEncoder *encoder;
  int input;
  int answer;
  int n_answers;
  gsize n_rows; /* that the means are of */

  int n_points;
  double *values; /* as in a record: numbers and dates rising, or categories */
  double *shares; /* of the crowd, that is nearest to each value */
  double *means;  /* n_points × n_answers */
  int n_singles;
  double *singles; /* the first rows' own answers: n_singles × n_points × n_answers */
} TsColumnEffect;

/* TS_ANY_ANSWER is the second of two classes, the first target, or else the class or label that the
 * column moves most. Fails only if @job is cancelled. */
TsColumnEffect *ts_column_effect_new (const TsModel *model, const TsCrowd *crowd, int input,
                                      int answer, TsJob *job, GError **error);
void ts_column_effect_free (TsColumnEffect *effect);

static inline double
ts_column_effect_get_mean (const TsColumnEffect *effect, int point, int answer)
{
  return effect->means[point * effect->n_answers + answer];
}

/* A sentence on where the mean is lowest and highest. */
char *ts_column_effect_summarize (const TsColumnEffect *effect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsColumnEffect, ts_column_effect_free)
