/* A regression's target over time: what it was, what was predicted, and what it had been the time
 * before. The rows of one time are averaged. */

#pragma once

#include "dataset/dataset.h"

typedef struct
{
  double time;
  double actual;
  double predicted;
  double last; /* the actual value at the time before, in any part; NAN at the first */
} TsPeriod;

typedef struct
{
  char *name;        /* of the columns that tell the time */
  gboolean dated;    /* the times are seconds since 1970; else they count from 1 */
  GArray *periods;   /* of TsPeriod: the part's latest, from the earliest of those */
  gsize n_times;     /* in the whole part */
  gboolean averaged; /* some of them have several rows */

  /* Mean absolute errors over all of the part's times that have one before them. */
  double model_error, last_error;
} TsChronicle;

/* @predicted has a value for each row of @part. NULL unless those have several times. */
TsChronicle *ts_chronicle_new (const TsDataset *dataset, TsPart part, int target,
                               const double *predicted);
void ts_chronicle_free (TsChronicle *chronicle);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsChronicle, ts_chronicle_free)
