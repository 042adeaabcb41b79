/* Picks rows by their cells: `age > 60 & sex = male; cabin =`. A test is a column's name, one of
 * = != < <= > >= ~ (contains), and a value, which may stand in double quotes. No value means a gap,
 * and `* ~ text` looks in every column. A row must pass all the tests that & joins, in any of the
 * terms that ; separates. Letter case plays no part. */

#pragma once

#include "base/job.h"
#include "table/rows/list.h"

/* A byte for each entry: 1 if it meets @condition. */
guint8 *ts_condition_apply (const char *condition, const TsRowList *list, TsJob *job,
                            GError **error);

/* What was typed to find rows, as a condition: itself if it begins like one, and otherwise a search
 * of every column. NULL if it is blank. */
char *ts_condition_from_search (const char *text, const TsRowList *list);
