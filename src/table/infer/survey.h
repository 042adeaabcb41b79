/* Counts, in one pass over a table, what kinds of cell each column holds. A stray is a cell that is
 * neither a number nor missing. */

#pragma once

#include "base/job.h"
#include "table/infer/data.h"

typedef struct
{
  double min, max, sum;
  guint32 words, placeholders, unusable, missing;
  guint32 numbers;
  gboolean has_fractions;
} TsCensus;

/* One for each column, or NULL if cancelled. @progress is where @job stands. Both pass over the
 * rows that are left out. */
TsCensus *ts_survey_table (const TsData *data, TsJob *job, double progress, GError **error);

/* The first cell of @column that is neither a number nor missing, or NULL. */
char *ts_survey_dup_first_stray (const TsData *data, int column, gsize *row);

static inline gsize
ts_census_count_strays (const TsCensus *census)
{
  return census->words + census->placeholders + census->unusable;
}

static inline gboolean
ts_census_is_binary (const TsCensus *census)
{
  return census->numbers > 0 && !census->has_fractions && census->min >= 0 && census->max <= 1;
}
