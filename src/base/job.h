/* Lets one thread watch and cancel slow work on another. Functions that take a job accept NULL,
 * and fail with G_IO_ERROR_CANCELLED once it is cancelled. */

#pragma once

#include "base/counted.h"

#include <gio/gio.h>

typedef struct _TsJob TsJob;

TsJob *ts_job_new (void);
TS_DECLARE_COUNTED (TsJob, ts_job)

void ts_job_cancel (TsJob *job);
gboolean ts_job_is_cancelled (TsJob *job);

/* For calls that may block. NULL for NULL. */
GCancellable *ts_job_get_cancellable (TsJob *job);

/* From 0 to 1. */
double ts_job_get_progress (TsJob *job);

/* For the worker. Returns FALSE, with @error set, if it should stop. */
gboolean ts_job_report (TsJob *job, double progress, GError **error);
