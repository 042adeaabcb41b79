/* Computes one kind of result off the main thread, the newest request winning: while one runs,
 * only the latest further request waits. */

#pragma once

#include "base/job.h"

typedef struct _TsWorker TsWorker;

typedef struct
{
  /* On another thread: touches nothing but @request. */
  gpointer (*compute) (gpointer request, TsJob *job, GError **error);

  /* On the main thread; takes @result, which is NULL on error. Not called once cancelled. */
  void (*deliver) (gpointer owner, gpointer request, gpointer result, const GError *error);
  GDestroyNotify free_request;
  GDestroyNotify free_result;

  /* Follows a running job, so it rests between requests to leave the cores to training. */
  gboolean live;
} TsWorkerClass;

TsWorker *ts_worker_new (const TsWorkerClass *worker_class, gpointer owner);

/* Cancels, and does not wait. */
void ts_worker_free (TsWorker *worker);

/* Takes @request. One that is already running is still delivered. */
void ts_worker_submit (TsWorker *worker, gpointer request);

/* Drops the running and the waiting request. */
void ts_worker_cancel (TsWorker *worker);

/* The running request's job, or NULL when idle. */
TsJob *ts_worker_get_job (TsWorker *worker);

/* Counts the runs that train at full speed. While there is one, live workers rest far longer. */
void ts_worker_begin_yielding (void);
void ts_worker_end_yielding (void);

/* Ends the rest of every live worker, and tells whether all of them have delivered. */
gboolean ts_worker_catch_up (void);

/* Runs the main context until every cancelled request has wound down, before the program exits. */
void ts_worker_join_all (void);
