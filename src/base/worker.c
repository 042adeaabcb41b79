#include "base/worker.h"

/* A live worker rests this many times as long as it worked, while training wants every core. */
#define YIELDING_REST 32
#define LONGEST_REST (2 * G_TIME_SPAN_SECOND)

typedef struct
{
  TsWorker *worker; /* NULL once cancelled */
  const TsWorkerClass *class;
  TsJob *job;
  gpointer request;
  gpointer result;
  GError *error;
  GTimeSpan duration;
} Call;

struct _TsWorker
{
  const TsWorkerClass *class;
  gpointer owner;
  Call *running;
  gpointer waiting;
  guint rest_source;
};

static guint n_calls;
static guint n_live_calls;
static guint n_full_speed_runs;
static GSList *resting_workers;

static void start_waiting (TsWorker *worker);

static void
release (gpointer data, GDestroyNotify free_func)
{
  if (data != NULL && free_func != NULL)
    free_func (data);
}

static void
free_call (Call *call)
{
  release (call->result, call->class->free_result);
  release (call->request, call->class->free_request);
  g_clear_error (&call->error);
  ts_job_unref (call->job);
  n_live_calls -= call->class->live;
  n_calls--;
  g_free (call);
}

static void
stop_resting (TsWorker *worker)
{
  g_clear_handle_id (&worker->rest_source, g_source_remove);
  resting_workers = g_slist_remove (resting_workers, worker);
}

static gboolean
wake (gpointer worker)
{
  stop_resting (worker);
  start_waiting (worker);
  return G_SOURCE_REMOVE;
}

static void
rest (TsWorker *worker, GTimeSpan worked)
{
  GTimeSpan span = MIN (worked * YIELDING_REST, LONGEST_REST);

  worker->rest_source = g_timeout_add (span / G_TIME_SPAN_MILLISECOND, wake, worker);
  resting_workers = g_slist_prepend (resting_workers, worker);
}

static void
compute (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Call *call = data;
  gint64 start = g_get_monotonic_time ();

  call->result = call->class->compute (call->request, call->job, &call->error);
  call->duration = g_get_monotonic_time () - start;
  g_task_return_boolean (task, TRUE);
}

/* Delivering comes last, since the owner may free the worker in answer. */
static void
on_computed (GObject *source, GAsyncResult *task, gpointer data)
{
  Call *call = data;
  TsWorker *worker = call->worker;

  if (worker != NULL)
    {
      worker->running = NULL;
      if (call->class->live && n_full_speed_runs > 0)
        rest (worker, call->duration);
      start_waiting (worker);
      call->class->deliver (worker->owner, call->request, g_steal_pointer (&call->result),
                            call->error);
    }
  free_call (call);
}

static void
start_waiting (TsWorker *worker)
{
  g_autoptr (GTask) task = NULL;
  Call *call;

  if (worker->waiting == NULL || worker->running != NULL || worker->rest_source != 0)
    return;

  call = worker->running = g_new0 (Call, 1);
  call->worker = worker;
  call->class = worker->class;
  call->job = ts_job_new ();
  call->request = g_steal_pointer (&worker->waiting);
  n_live_calls += call->class->live;
  n_calls++;

  /* Below painting, so that a stream of quick results cannot starve it. */
  task = g_task_new (NULL, NULL, on_computed, call);
  g_task_set_priority (task, G_PRIORITY_DEFAULT_IDLE);
  g_task_set_task_data (task, call, NULL);
  g_task_run_in_thread (task, compute);
}

TsWorker *
ts_worker_new (const TsWorkerClass *worker_class, gpointer owner)
{
  TsWorker *worker = g_new0 (TsWorker, 1);

  worker->class = worker_class;
  worker->owner = owner;
  return worker;
}

void
ts_worker_free (TsWorker *worker)
{
  ts_worker_cancel (worker);
  g_free (worker);
}

void
ts_worker_submit (TsWorker *worker, gpointer request)
{
  release (worker->waiting, worker->class->free_request);
  worker->waiting = request;
  start_waiting (worker);
}

void
ts_worker_cancel (TsWorker *worker)
{
  stop_resting (worker);
  release (g_steal_pointer (&worker->waiting), worker->class->free_request);
  if (worker->running == NULL)
    return;

  ts_job_cancel (worker->running->job);
  worker->running->worker = NULL;
  worker->running = NULL;
}

TsJob *
ts_worker_get_job (TsWorker *worker)
{
  return worker->running != NULL ? worker->running->job : NULL;
}

void
ts_worker_begin_yielding (void)
{
  n_full_speed_runs++;
}

void
ts_worker_end_yielding (void)
{
  if (--n_full_speed_runs == 0)
    ts_worker_catch_up ();
}

gboolean
ts_worker_catch_up (void)
{
  while (resting_workers != NULL)
    wake (resting_workers->data);
  return n_live_calls == 0;
}

void
ts_worker_join_all (void)
{
  while (n_calls > 0)
    g_main_context_iteration (NULL, TRUE);
}
