/* Spreads a loop over the processor's cores. */

#pragma once

#include "base/job.h"

typedef void (*TsParallelFunc) (gsize index, gpointer data);

int ts_parallel_count_threads (void);

/* Calls @func for each index below @n, in any order, and waits. Fails only if @job is cancelled;
 * its progress goes from @from to @to. */
gboolean ts_parallel_run (gsize n, TsParallelFunc func, gpointer data, TsJob *job, double from,
                          double to, GError **error);
