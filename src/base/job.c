#include "base/job.h"

#define PROGRESS_STEPS 10000

struct _TsJob
{
  GCancellable *cancellable;
  int progress;
};

TsJob *
ts_job_new (void)
{
  TsJob *job = g_atomic_rc_box_new0 (TsJob);

  job->cancellable = g_cancellable_new ();
  return job;
}

static void
clear_job (TsJob *job)
{
  g_object_unref (job->cancellable);
}

TS_DEFINE_COUNTED (TsJob, ts_job, clear_job)

void
ts_job_cancel (TsJob *job)
{
  g_cancellable_cancel (job->cancellable);
}

gboolean
ts_job_is_cancelled (TsJob *job)
{
  return job != NULL && g_cancellable_is_cancelled (job->cancellable);
}

GCancellable *
ts_job_get_cancellable (TsJob *job)
{
  return job != NULL ? job->cancellable : NULL;
}

double
ts_job_get_progress (TsJob *job)
{
  return (double) g_atomic_int_get (&job->progress) / PROGRESS_STEPS;
}

gboolean
ts_job_report (TsJob *job, double progress, GError **error)
{
  if (job == NULL)
    return TRUE;

  g_atomic_int_set (&job->progress, (int) (progress * PROGRESS_STEPS));
  return !g_cancellable_set_error_if_cancelled (job->cancellable, error);
}
