#include "base/parallel.h"

#define MAX_THREADS 8

typedef struct
{
  gsize n;
  gsize next;
  TsParallelFunc func;
  gpointer data;
  TsJob *job;
  double from, to;
} Loop;

int
ts_parallel_count_threads (void)
{
  return MIN ((int) g_get_num_processors (), MAX_THREADS);
}

static gpointer
work (gpointer data)
{
  Loop *loop = data;

  for (;;)
    {
      gsize index = g_atomic_pointer_add (&loop->next, 1);

      if (index >= loop->n)
        return NULL;
      if (loop->to > loop->from)
        ts_job_report (loop->job, loop->from + (loop->to - loop->from) * index / loop->n, NULL);
      if (ts_job_is_cancelled (loop->job))
        return NULL;
      loop->func (index, loop->data);
    }
}

gboolean
ts_parallel_run (gsize n, TsParallelFunc func, gpointer data, TsJob *job, double from, double to,
                 GError **error)
{
  Loop loop = { n, 0, func, data, job, from, to };
  int n_threads = MIN (n, (gsize) ts_parallel_count_threads ());
  GThread *threads[MAX_THREADS] = { NULL };

  /* A thread that cannot start leaves its share to the others. */
  for (int i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new ("table", work, &loop, NULL);
  work (&loop);
  for (int i = 1; i < n_threads; i++)
    g_clear_pointer (&threads[i], g_thread_join);
  return ts_job_report (job, to, error);
}
