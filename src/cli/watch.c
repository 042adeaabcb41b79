#include "cli/watch.h"

#include "base/output.h"
#include "cli/command.h"

#include <glib-unix.h>
#include <stdio.h>

#define PROGRESS_INTERVAL_MS 200
#define CLEAR_LINE "\r\033[K"

/* timeout(1) and a closing terminal each send their signal twice, and mean it once. */
#define ECHO_TIME (G_TIME_SPAN_SECOND / 4)

struct _TsWatch
{
  const char *activity;
  TsJob *job;
  GSource *timer;
  gboolean shown;
};

static GMainContext *context;
static GMutex mutex; /* guards the next two, and the watch's fields */
static TsWatch *current;
static gint64 interrupted_at;

static void
clear_progress (void)
{
  if (current != NULL && current->shown)
    fputs (CLEAR_LINE, stderr);
}

static gboolean
interrupt (gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (interrupted_at == 0 && current != NULL)
    {
      interrupted_at = g_get_monotonic_time ();
      ts_job_cancel (current->job);
    }
  else if (interrupted_at == 0 || g_get_monotonic_time () - interrupted_at > ECHO_TIME)
    {
      clear_progress ();
      ts_output_exit (TS_EXIT_INTERRUPTED);
    }
  return G_SOURCE_CONTINUE;
}

static gboolean
show_progress (gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (current != NULL)
    {
      fprintf (stderr, CLEAR_LINE "%s %d%%", current->activity,
               (int) (100 * ts_job_get_progress (current->job)));
      current->shown = TRUE;
    }
  return G_SOURCE_CONTINUE;
}

static void
catch_signal (int number)
{
  g_autoptr (GSource) source = g_unix_signal_source_new (number);

  g_source_set_callback (source, interrupt, NULL, NULL);
  g_source_attach (source, context);
}

static gpointer
watch_thread (gpointer data)
{
  for (;;)
    g_main_context_iteration (context, TRUE);
  return NULL;
}

void
ts_watch_install (void)
{
  struct sigaction hangup;

  context = g_main_context_new ();
  catch_signal (SIGINT);
  catch_signal (SIGTERM);

  /* Under nohup(1), the work is meant to outlast the terminal. */
  if (sigaction (SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
    catch_signal (SIGHUP);
  g_thread_unref (g_thread_new ("watch", watch_thread, NULL));
}

TsWatch *
ts_watch_new (const char *activity)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  TsWatch *watch = current = g_new0 (TsWatch, 1);

  watch->activity = activity;
  watch->job = ts_job_new ();
  watch->timer = g_timeout_source_new (PROGRESS_INTERVAL_MS);
  g_source_set_callback (watch->timer, show_progress, NULL, NULL);
  if (isatty (STDERR_FILENO))
    g_source_attach (watch->timer, context);
  if (interrupted_at != 0)
    ts_job_cancel (watch->job);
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
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  clear_progress ();
  current = NULL;
  g_source_destroy (watch->timer);
  g_source_unref (watch->timer);
  ts_job_unref (watch->job);
  g_free (watch);
}
