#include "cli/watch.h"

#include <glib-unix.h>
#include <stdio.h>

#define PROGRESS_INTERVAL_MS 200
#define CLEAR_LINE "\r\033[K"

struct _TsWatch
{
  const char *activity;
  TsJob *job;
  GMainContext *context;
  GThread *thread;
  int done;
  gboolean shown;
};

static gboolean
interrupt (gpointer data)
{
  TsWatch *watch = data;

  ts_job_cancel (watch->job);
  return G_SOURCE_REMOVE;
}

static gboolean
show_progress (gpointer data)
{
  TsWatch *watch = data;

  fprintf (stderr, CLEAR_LINE "%s %d%%", watch->activity,
           (int) (100 * ts_job_get_progress (watch->job)));
  watch->shown = TRUE;
  return G_SOURCE_CONTINUE;
}

static void
attach (TsWatch *watch, GSource *source, GSourceFunc func)
{
  g_source_set_callback (source, func, watch, NULL);
  g_source_attach (source, watch->context);
  g_source_unref (source);
}

static gpointer
watch_thread (gpointer data)
{
  TsWatch *watch = data;

  while (!g_atomic_int_get (&watch->done))
    g_main_context_iteration (watch->context, TRUE);
  return NULL;
}

TsWatch *
ts_watch_new (const char *activity)
{
  TsWatch *watch = g_new0 (TsWatch, 1);

  watch->activity = activity;
  watch->job = ts_job_new ();
  watch->context = g_main_context_new ();
  attach (watch, g_unix_signal_source_new (SIGINT), interrupt);
  if (isatty (STDERR_FILENO))
    attach (watch, g_timeout_source_new (PROGRESS_INTERVAL_MS), show_progress);
  watch->thread = g_thread_new ("watch", watch_thread, watch);
  return watch;
}

TsJob *
ts_watch_get_job (TsWatch *watch)
{
  return watch->job;
}

void
ts_watch_clear_line (void)
{
  if (isatty (STDERR_FILENO))
    fputs (CLEAR_LINE, stderr);
}

void
ts_watch_free (TsWatch *watch)
{
  g_atomic_int_set (&watch->done, TRUE);
  g_main_context_wakeup (watch->context);
  g_thread_join (watch->thread);
  if (watch->shown)
    fputs (CLEAR_LINE, stderr);
  g_main_context_unref (watch->context);
  ts_job_unref (watch->job);
  g_free (watch);
}
