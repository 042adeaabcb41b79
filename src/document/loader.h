/* Carries out a document's plans in the background, the newest replacing any other, and remembers
 * the data that could not be opened. */

#pragma once

#include "document/plan.h"

typedef struct _TsLoader TsLoader;

/* A source that could not be opened. The data opened before it is still there.
 * Reference-counted. */
typedef struct
{
  TsSource *source;
  TsDataOptions options;
  GError *error;
} TsLoadFailure;

TsLoadFailure *ts_load_failure_ref (TsLoadFailure *failure);
void ts_load_failure_unref (TsLoadFailure *failure);

/* What was asked of the new run before it was there. */
typedef struct
{
  gboolean play;
  guint steps;
} TsFollowUp;

/* @outcome is borrowed. Both it and @error are NULL if the job was cancelled. */
typedef void (*TsLoaderFunc) (gpointer owner, const TsPlan *plan, TsOutcome *outcome,
                              const GError *error);

TsLoader *ts_loader_new (TsLoaderFunc func, gpointer owner);
void ts_loader_free (TsLoader *loader);

/* The plan waits for ts_loader_launch(). NULL cancels. */
void ts_loader_set_plan (TsLoader *loader, TsPlan *plan);
const TsPlan *ts_loader_get_plan (const TsLoader *loader);
gboolean ts_loader_is_busy (const TsLoader *loader);

/* Emptied by each new plan. */
TsFollowUp *ts_loader_get_follow_up (TsLoader *loader);

/* FALSE if no plan was waiting. */
gboolean ts_loader_launch (TsLoader *loader);
TsJob *ts_loader_get_job (const TsLoader *loader);

const TsLoadFailure *ts_loader_get_failure (const TsLoader *loader);
void ts_loader_dismiss_failure (TsLoader *loader);
