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

TS_DECLARE_COUNTED (TsLoadFailure, ts_load_failure)

/* @outcome is borrowed. Both it and @error are NULL if the job was cancelled. */
typedef void (*TsLoaderFunc) (gpointer owner, const TsPlan *plan, TsOutcome *outcome,
                              const GError *error);

TsLoader *ts_loader_new (TsLoaderFunc func, gpointer owner);
void ts_loader_free (TsLoader *loader);

/* Takes @plan. NULL cancels. */
void ts_loader_start (TsLoader *loader, TsPlan *plan);
TsJob *ts_loader_get_job (const TsLoader *loader);

const TsLoadFailure *ts_loader_get_failure (const TsLoader *loader);
void ts_loader_dismiss_failure (TsLoader *loader);
