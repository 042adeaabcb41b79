#include "base/parallel.h"

#include "base/system.h"

#define MAX_THREADS 8

struct _TsParallelCall
{
  TsCallFunc func;
  gpointer data;
  gboolean begun, done;
  int n_holders; /* the pool and the caller */
};

/* These guard every call. */
static GMutex mutex;
static GCond call_done;
static GThreadPool *pool;

typedef struct
{
  gsize n;
  gsize next;
  TsParallelFunc func;
  gpointer data;
  TsJob *job;
  double from, to;
} Loop;

/* Whichever of the pool and the caller comes first does the work. */
static void
run_and_release (TsParallelCall *call, gboolean wait)
{
  g_mutex_lock (&mutex);
  if (!call->begun)
    {
      call->begun = TRUE;
      g_mutex_unlock (&mutex);
      call->func (call->data);
      g_mutex_lock (&mutex);
      call->done = TRUE;
      g_cond_broadcast (&call_done);
    }
  while (wait && !call->done)
    g_cond_wait (&call_done, &mutex);
  if (--call->n_holders == 0)
    g_free (call);
  g_mutex_unlock (&mutex);
}

static void
run_in_pool (gpointer call, gpointer unused)
{
  run_and_release (call, FALSE);
}

TsParallelCall *
ts_parallel_start (TsCallFunc func, gpointer data)
{
  TsParallelCall *call = g_new (TsParallelCall, 1);

  g_mutex_lock (&mutex);
  *call = (TsParallelCall){ func, data, .n_holders = 2 };

  /* Callers limit their own calls. A limit here would let a long search hold up a short read. */
  if (pool == NULL)
    pool = g_thread_pool_new (run_in_pool, NULL, -1, FALSE, NULL);
  g_mutex_unlock (&mutex);

  /* If no thread can start, the call stays queued, and ts_parallel_finish() runs it. */
  g_thread_pool_push (pool, call, NULL);
  return call;
}

void
ts_parallel_finish (TsParallelCall *call)
{
  run_and_release (call, TRUE);
}

void
ts_parallel_repeat (int n, TsCallFunc func, gpointer data)
{
  g_autoptr (GPtrArray) calls =
      g_ptr_array_new_with_free_func ((GDestroyNotify) ts_parallel_finish);

  for (int i = 1; i < n; i++)
    g_ptr_array_add (calls, ts_parallel_start (func, data));
  func (data);
}

int
ts_parallel_count_threads (void)
{
  return MIN (ts_system_count_processors (), MAX_THREADS);
}

static void
work (gpointer data)
{
  Loop *loop = data;

  for (;;)
    {
      gsize index = g_atomic_pointer_add (&loop->next, 1);

      if (index >= loop->n)
        return;
      if (loop->to > loop->from)
        ts_job_report (loop->job, loop->from + (loop->to - loop->from) * index / loop->n, NULL);
      if (ts_job_is_cancelled (loop->job))
        return;
      loop->func (index, loop->data);
    }
}

gboolean
ts_parallel_run (gsize n, TsParallelFunc func, gpointer data, TsJob *job, double from, double to,
                 GError **error)
{
  Loop loop = { n, 0, func, data, job, from, to };

  ts_parallel_repeat (MIN (n, (gsize) ts_parallel_count_threads ()), work, &loop);
  return ts_job_report (job, to, error);
}
