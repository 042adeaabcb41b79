#include "run/run.h"

#include <math.h>

#define FRAME (G_TIME_SPAN_SECOND / 60)
#define HALF_FRAME 8000
#define NEVER G_MAXINT64

/* A run that would take longer than this many multiply-adds a pass is never slowed. */
#define LARGE_PROBLEM 2e10
#define WATCHING_SECONDS 6.0

/* In a second. */
#define MOST_UPDATES_TO_FOLLOW 16

typedef enum
{
  COMMAND_PLAY,
  COMMAND_PAUSE,
  COMMAND_STEP,
  COMMAND_UPDATE,
  COMMAND_SETTINGS,
} CommandKind;

typedef struct
{
  CommandKind kind;
  TsSettings settings;
} Command;

/* What both threads touch, all under the mutex. */
typedef struct
{
  GMutex mutex;
  GCond wake;
  GQueue commands;
  double pace;
  GTimeSpan interval;
  gboolean closed;
  GSource *source;
  TsSnapshot *snapshot; /* not yet delivered */
  guint64 answered;     /* the commands which that snapshot reflects */
} Mailbox;

struct _TsRun
{
  Mailbox *mailbox;
  TsRunFunc func;
  gpointer user_data;
  guint64 sent;
  guint64 answered;
};

/* The training thread's own. */
typedef struct
{
  Mailbox *mailbox;
  TsTraining *training;
  TsSettings wanted;
  gboolean wants_change;
  gboolean playing;
  gint64 step_epoch; /* the epoch that a step is heading for, or 0 */
  guint64 obeyed;
  gboolean owes_answer;
  gboolean moved; /* since the last snapshot */
  gint64 published_at;
  double pace;
  gint64 paced_since;
  gint64 paced_epoch;
} Runner;

static GMutex threads_mutex;
static GCond threads_done;
static int n_threads;

static void
clear_mailbox (gpointer data)
{
  Mailbox *mailbox = data;

  g_queue_clear_full (&mailbox->commands, g_free);
  g_clear_pointer (&mailbox->snapshot, ts_snapshot_unref);
  g_mutex_clear (&mailbox->mutex);
  g_cond_clear (&mailbox->wake);
}

static void
count_threads (int change)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&threads_mutex);

  n_threads += change;
  g_cond_broadcast (&threads_done);
}

static void
restart_pace (Runner *runner)
{
  runner->paced_since = g_get_monotonic_time ();
  runner->paced_epoch = ts_training_get_epoch (runner->training);
}

static void
change_settings (Runner *runner)
{
  if (runner->wants_change)
    ts_training_apply_settings (runner->training, &runner->wanted);
  runner->wants_change = FALSE;
}

static void
obey (Runner *runner, const Command *command)
{
  TsTraining *training = runner->training;

  if (command->kind == COMMAND_SETTINGS)
    {
      runner->wanted = command->settings;
      runner->wants_change = TRUE;
      if (!ts_training_has_begun (training))
        change_settings (runner);
    }
  else if (command->kind == COMMAND_STEP || command->kind == COMMAND_UPDATE)
    {
      runner->playing = FALSE;
      change_settings (runner);
      if (command->kind == COMMAND_UPDATE && ts_training_count_updates (training) > 1)
        ts_training_update (training);
      else
        runner->step_epoch = ts_training_get_epoch (training) + 1;
    }
  else
    {
      runner->playing = command->kind == COMMAND_PLAY;
      runner->step_epoch = 0;
      restart_pace (runner);
    }
  runner->obeyed++;
  runner->owes_answer = TRUE;
}

static void
publish (Runner *runner)
{
  Mailbox *mailbox = runner->mailbox;
  TsSnapshot *snapshot = ts_training_take_snapshot (runner->training, runner->playing);
  TsSnapshot *unread;

  g_mutex_lock (&mailbox->mutex);
  unread = mailbox->snapshot;
  mailbox->snapshot = snapshot;
  mailbox->answered = runner->obeyed;
  if (!mailbox->closed)
    g_source_set_ready_time (mailbox->source, 0);
  g_mutex_unlock (&mailbox->mutex);

  g_clear_pointer (&unread, ts_snapshot_unref);
  runner->published_at = g_get_monotonic_time ();
  runner->owes_answer = runner->moved = FALSE;
}

/* Updates a second, if they come one by one; else 0. */
static double
get_update_pace (const Runner *runner)
{
  double n_updates = (double) ts_training_count_updates (runner->training);

  return runner->step_epoch == 0 && n_updates > 1
                 && runner->pace * n_updates <= MOST_UPDATES_TO_FOLLOW
             ? runner->pace * n_updates
             : 0;
}

/* When the pace lets the next epoch begin, or the next update. */
static gint64
get_work_time (const Runner *runner)
{
  double ahead = (double) (ts_training_get_epoch (runner->training) - runner->paced_epoch);

  if (runner->step_epoch > 0 || (runner->playing && runner->pace == TS_PACE_UNLIMITED))
    return 0;
  if (!runner->playing)
    return NEVER;
  if (get_update_pace (runner) > 0)
    return runner->paced_since + (gint64) (G_TIME_SPAN_SECOND / get_update_pace (runner));
  return runner->paced_since + (gint64) (ahead / runner->pace * G_TIME_SPAN_SECOND);
}

static gint64
get_publish_time (const Runner *runner, GTimeSpan interval)
{
  if (runner->step_epoch > 0)
    return NEVER;
  if (runner->owes_answer)
    return 0;
  return runner->moved ? runner->published_at + interval : NEVER;
}

static void
work (Runner *runner, gint64 now)
{
  gint64 last_epoch = G_MAXINT64;
  gboolean going;

  if (runner->step_epoch > 0)
    last_epoch = runner->step_epoch;
  else if (runner->pace != TS_PACE_UNLIMITED)
    /* Half a frame ahead, so that a fast pace does not wake the thread for every epoch. */
    last_epoch = runner->paced_epoch + 1
                 + (gint64) ((double) (now - runner->paced_since + HALF_FRAME) * runner->pace
                             / G_TIME_SPAN_SECOND);

  change_settings (runner);
  if (get_update_pace (runner) > 0)
    {
      going = ts_training_update (runner->training);
      restart_pace (runner);
    }
  else
    going = ts_training_advance (runner->training, last_epoch);
  runner->moved = TRUE;
  if (!going || ts_training_get_epoch (runner->training) >= runner->step_epoch)
    runner->step_epoch = 0;
  if (!going)
    {
      runner->playing = FALSE;
      runner->owes_answer = TRUE;
    }
}

/* A step is finished before the next command, unless that says to play or pause. */
static Command *
take_command (Runner *runner)
{
  GQueue *commands = &runner->mailbox->commands;
  const Command *next = g_queue_peek_head (commands);

  if (next != NULL && runner->step_epoch > 0 && next->kind != COMMAND_PLAY
      && next->kind != COMMAND_PAUSE)
    return NULL;
  return g_queue_pop_head (commands);
}

/* Does the one thing that is due, or sleeps until something is. FALSE once the run is freed. */
static gboolean
take_turn (Runner *runner)
{
  Mailbox *mailbox = runner->mailbox;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mailbox->mutex);
  gint64 now = g_get_monotonic_time ();
  gint64 publish_time = get_publish_time (runner, mailbox->interval);
  gint64 due = MIN (publish_time, get_work_time (runner));
  Command *command;

  if (mailbox->closed)
    return FALSE;
  if (runner->pace != mailbox->pace)
    {
      runner->pace = mailbox->pace;
      restart_pace (runner);
      return TRUE;
    }

  command = take_command (runner);
  if (command == NULL && due > now)
    {
      if (due == NEVER)
        g_cond_wait (&mailbox->wake, &mailbox->mutex);
      else
        g_cond_wait_until (&mailbox->wake, &mailbox->mutex, due);
      return TRUE;
    }

  g_clear_pointer (&locker, g_mutex_locker_free);
  if (command != NULL)
    obey (runner, command);
  else if (publish_time <= now)
    publish (runner);
  else
    work (runner, now);
  g_free (command);
  return TRUE;
}

static gpointer
run_thread (gpointer data)
{
  Runner *runner = data;

  ts_training_keep_timeline (runner->training);
  while (take_turn (runner))
    continue;

  ts_training_free (runner->training);
  g_atomic_rc_box_release_full (runner->mailbox, clear_mailbox);
  g_free (runner);
  count_threads (-1);
  return NULL;
}

static gboolean
deliver (GSource *source, GSourceFunc callback, gpointer user_data)
{
  TsRun *run = user_data;
  g_autoptr (TsSnapshot) snapshot = NULL;

  g_mutex_lock (&run->mailbox->mutex);
  g_source_set_ready_time (source, -1);
  snapshot = g_steal_pointer (&run->mailbox->snapshot);
  run->answered = run->mailbox->answered;
  g_mutex_unlock (&run->mailbox->mutex);

  if (snapshot != NULL)
    run->func (snapshot, run->user_data);
  return G_SOURCE_CONTINUE;
}

TsRun *
ts_run_new (TsTraining *training, TsRunFunc func, gpointer user_data)
{
  static GSourceFuncs source_funcs = { .dispatch = deliver };
  Mailbox *mailbox = g_atomic_rc_box_new0 (Mailbox);
  Runner *runner = g_new0 (Runner, 1);
  TsRun *run = g_new0 (TsRun, 1);

  g_mutex_init (&mailbox->mutex);
  g_cond_init (&mailbox->wake);
  mailbox->interval = FRAME;
  mailbox->source = g_source_new (&source_funcs, sizeof (GSource));
  g_source_set_priority (mailbox->source, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (mailbox->source, NULL, run, NULL);
  g_source_attach (mailbox->source, g_main_context_get_thread_default ());

  *run = (TsRun){ .mailbox = mailbox, .func = func, .user_data = user_data };
  *runner = (Runner){
    .mailbox = g_atomic_rc_box_acquire (mailbox),
    .training = training,
    .owes_answer = TRUE,
  };
  count_threads (1);
  g_thread_unref (g_thread_new ("training", run_thread, runner));
  return run;
}

void
ts_run_free (TsRun *run)
{
  Mailbox *mailbox = run->mailbox;

  g_mutex_lock (&mailbox->mutex);
  mailbox->closed = TRUE;
  g_cond_signal (&mailbox->wake);
  g_mutex_unlock (&mailbox->mutex);

  g_source_destroy (mailbox->source);
  g_source_unref (mailbox->source);
  g_atomic_rc_box_release_full (mailbox, clear_mailbox);
  g_free (run);
}

void
ts_run_join_all (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&threads_mutex);

  while (n_threads > 0)
    g_cond_wait (&threads_done, &threads_mutex);
}

static void
send_command (TsRun *run, const Command *command)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&run->mailbox->mutex);

  run->sent++;
  g_queue_push_tail (&run->mailbox->commands, g_memdup2 (command, sizeof *command));
  g_cond_signal (&run->mailbox->wake);
}

void
ts_run_play (TsRun *run)
{
  send_command (run, &(Command){ COMMAND_PLAY });
}

void
ts_run_pause (TsRun *run)
{
  send_command (run, &(Command){ COMMAND_PAUSE });
}

void
ts_run_step (TsRun *run)
{
  send_command (run, &(Command){ COMMAND_STEP });
}

void
ts_run_step_update (TsRun *run)
{
  send_command (run, &(Command){ COMMAND_UPDATE });
}

void
ts_run_apply_settings (TsRun *run, const TsSettings *settings)
{
  send_command (run, &(Command){ COMMAND_SETTINGS, .settings = *settings });
}

gboolean
ts_run_has_pending (const TsRun *run)
{
  return run->answered < run->sent;
}

void
ts_run_set_pace (TsRun *run, double pace)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&run->mailbox->mutex);

  run->mailbox->pace = pace;
  g_cond_signal (&run->mailbox->wake);
}

void
ts_run_set_interval (TsRun *run, GTimeSpan interval)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&run->mailbox->mutex);

  run->mailbox->interval = interval;
  g_cond_signal (&run->mailbox->wake);
}

double
ts_run_suggest_pace (const TsDataset *dataset, const TsModel *model)
{
  double epochs = model->settings.epochs;
  double rows = (double) dataset->parts[TS_PART_TRAIN].n;

  if (rows * (double) model->network.n_parameters * epochs > LARGE_PROBLEM)
    return TS_PACE_UNLIMITED;

  /* A perceptron that succeeds does so in its first few epochs. */
  if (model->settings.output_activation == TS_ACTIVATION_STEP)
    epochs /= 2;
  return fmax (epochs / WATCHING_SECONDS, 2);
}
