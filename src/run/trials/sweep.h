/* Learning and validation curves: a training for each value of one setting, all else alike. */

#pragma once

#include "model/model.h"

#define TS_SWEEP_MAX_POINTS 100

typedef struct
{
  TsSettings settings; /* resolved; they make this point a run */
  int done;            /* atomic; the others are set before it */
  double train;        /* mean losses without the penalty; NAN if it diverged */
  double validation;
} TsSweepPoint;

/* Reference-counted. While it runs, another thread may read the points that are done. */
typedef struct
{
  TsData *data;
  TsSetting over;
  TsSweepPoint *points;
  int n_points;
  double guessing;    /* the training loss of always answering the mean */
  gboolean holds_out; /* there were no validation rows, so it set some aside */
  gboolean sorted;    /* the first half of the training rows lacks a class that is not rare */
} TsSweep;

/* The setting called @name; "rows" stands for the training rows. */
gboolean ts_sweep_parse_setting (const char *name, TsSetting *setting, GError **error);

/* Prepares a dataset, and trains nothing. @values are separated by commas; NULL or "" picks some.
 */
TsSweep *ts_sweep_new (TsData *data, const TsSettings *settings, TsSetting over, const char *values,
                       TsJob *job, GError **error);
TS_DECLARE_COUNTED (TsSweep, ts_sweep)

/* Blocks. Each point trains on one thread, so the result is the same on any number of cores. */
gboolean ts_sweep_run (TsSweep *sweep, TsJob *job, GError **error);

/* NAN until the point is done. */
double ts_sweep_get_loss (const TsSweep *sweep, int index, TsPart part);
