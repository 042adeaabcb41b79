/* Spreads work over the processor's cores, through one pool of threads. Any thread may call these,
 * a call included: who waits for a call that has not begun runs it, so none waits for ever. */

#pragma once

#include "base/job.h"

typedef struct _TsParallelCall TsParallelCall;
typedef void (*TsCallFunc) (gpointer data);
typedef void (*TsParallelFunc) (gsize index, gpointer data);

/* Calls @func in the background. Each call must be finished, which waits for it and frees it. */
TsParallelCall *ts_parallel_start (TsCallFunc func, gpointer data);
void ts_parallel_finish (TsParallelCall *call);

/* Calls @func @n times side by side, and at least once, and waits. */
void ts_parallel_repeat (int n, TsCallFunc func, gpointer data);

int ts_parallel_count_threads (void);

/* Calls @func for each index below @n, in any order, and waits. Fails only if @job is cancelled;
 * its progress goes from @from to @to. */
gboolean ts_parallel_run (gsize n, TsParallelFunc func, gpointer data, TsJob *job, double from,
                          double to, GError **error);
