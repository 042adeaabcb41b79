/* A progress bar that follows a job by itself. It stays hidden until the job
 * has taken long enough to need it. While there is a job, it emits "poll" ten times a second. */

#pragma once

#include "base/job.h"

#include <adwaita.h>

#define TS_TYPE_JOB_BAR (ts_job_bar_get_type ())
G_DECLARE_FINAL_TYPE (TsJobBar, ts_job_bar, TS, JOB_BAR, AdwBin)

/* NULL when the work is over. */
void ts_job_bar_set_job (TsJobBar *self, TsJob *job);
gboolean ts_job_bar_is_shown (TsJobBar *self);
