/* The runs kept for comparison, bounded in number and in memory. */

#pragma once

#include "document/plan.h"

typedef struct
{
  char *name; /* what sets it apart: "Standard BP", "8, 8" */
  TsSnapshot *snapshot;
} TsEarlierRun;

/* An array of TsEarlierRun, the oldest first. */
GPtrArray *ts_earlier_runs_new (void);

/* @plan has replaced @finished by @next. Runs on other data cannot be compared, and are dropped. */
void ts_earlier_runs_follow (GPtrArray *runs, const TsPlan *plan, const TsSnapshot *finished,
                             const TsSnapshot *next);

/* Names each by what sets it apart from the others and from the run with @current. */
void ts_earlier_runs_rename (GPtrArray *runs, const TsSettings *current);
