#include "engine/step/team.h"

#include "base/system.h"
#include "engine/kernels/kernels.h"
#include "engine/step/handover.h"

#include <stdatomic.h>
#include <string.h>

/* Waking a thread takes longer than most jobs, so between jobs a helper spins for this long. */
#define SPIN_MICROSECONDS 300
#define SPINS_PER_CLOCK_READ 64

/* A helper yields its core this often, which is before the scheduler's time slice runs out. */
#define YIELD_MICROSECONDS 1200

typedef enum
{
  SHARE_DONE,
  SHARE_OFFERED,
  SHARE_TAKEN,
  SHARE_LEAVE,
} ShareState;

/* The mailbox between the caller and one helper. */
typedef struct
{
  _Alignas(TS_CACHE_LINE) atomic_int state;
  atomic_bool asleep;
  atomic_bool away; /* it has yielded its core, and not yet got it back */
  int n_stages;
  double (*work) (gconstpointer args, int stage, int share);
  guint64 first_stage;
  double result;

  _Alignas(TS_CACHE_LINE) char args[TS_MAX_ARGS_SIZE];

  /* Stages are numbered on from job to job. The share has ended all before this one. */
  _Alignas(TS_CACHE_LINE) _Atomic guint64 progress;

  _Alignas(TS_CACHE_LINE) TsTeam *team;
  int share;
  GThread *thread; /* NULL if the system refused one */
} Mailbox;

struct _TsTeam
{
  Mailbox mailboxes[TS_MAX_SHARES]; /* the first is the caller's */
  int n_shares;
  GMutex mutex;
  GCond offered;
  atomic_int callers_core;

  /* Only the caller uses these, so they have a cache line of their own. */
  struct
  {
    _Alignas(TS_CACHE_LINE) guint64 next_stage;
    gboolean was_helped; /* with the last job */
    gboolean forced_alone;
  };
};

typedef struct
{
  int n_spins;
  gint64 start, waited; /* in microseconds */
} Wait;

static inline void
relax (void)
{
#if defined(__x86_64__)
  __builtin_ia32_pause ();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

static void
wait_a_moment (Wait *wait)
{
  gint64 now;

  relax ();
  if (++wait->n_spins < SPINS_PER_CLOCK_READ)
    return;

  now = g_get_monotonic_time ();
  wait->n_spins = 0;
  wait->start = wait->start == 0 ? now : wait->start;
  wait->waited = now - wait->start;

  /* The other thread has probably lost its core. Sleeping frees this one for it. */
  if (wait->waited > SPIN_MICROSECONDS)
    g_usleep (1);
}

static ShareState
get_state (Mailbox *mailbox)
{
  return atomic_load_explicit (&mailbox->state, memory_order_acquire);
}

static void
report_progress (Mailbox *mailbox, guint64 stage)
{
  atomic_store_explicit (&mailbox->progress, stage, memory_order_release);
}

static void
await_stage (TsTeam *team, guint64 stage)
{
  Wait wait = { 0 };

  for (int share = 0; share < team->n_shares; share++)
    while (atomic_load_explicit (&team->mailboxes[share].progress, memory_order_acquire) < stage)
      wait_a_moment (&wait);
}

/* post() sets the state and then reads asleep. This does the reverse, so at least one of them sees
 * what the other wrote, and no wake-up is lost. */
static void
sleep_until_posted (Mailbox *mailbox)
{
  g_mutex_lock (&mailbox->team->mutex);
  atomic_store (&mailbox->asleep, TRUE);
  while (atomic_load (&mailbox->asleep) && atomic_load (&mailbox->state) == SHARE_DONE)
    g_cond_wait (&mailbox->team->offered, &mailbox->team->mutex);
  atomic_store (&mailbox->asleep, FALSE);
  g_mutex_unlock (&mailbox->team->mutex);
}

static void
post (Mailbox *mailbox, ShareState state)
{
  atomic_store (&mailbox->state, state);
  if (!atomic_load (&mailbox->asleep))
    return;
  g_mutex_lock (&mailbox->team->mutex);
  atomic_store (&mailbox->asleep, FALSE);
  g_mutex_unlock (&mailbox->team->mutex);
  g_cond_broadcast (&mailbox->team->offered);
}

static gboolean
take_offer (Mailbox *mailbox, ShareState new_state)
{
  int expected = SHARE_OFFERED;

  return atomic_compare_exchange_strong (&mailbox->state, &expected, new_state);
}

static void
do_share (Mailbox *mailbox)
{
  const int n_stages = mailbox->n_stages;
  const guint64 first_stage = mailbox->first_stage;
  double (*const work) (gconstpointer, int, int) = mailbox->work;
  double result;

  ts_claim (mailbox->args, sizeof mailbox->args);
  result = work (mailbox->args, 0, mailbox->share);
  for (int stage = 1; stage < n_stages; stage++)
    {
      report_progress (mailbox, first_stage + stage);
      await_stage (mailbox->team, first_stage + stage);
      result += work (mailbox->args, stage, mailbox->share);
    }
  mailbox->result = result;
  atomic_store_explicit (&mailbox->state, SHARE_DONE, memory_order_release);
}

/* A helper that another program interrupts in mid-share holds up the caller for milliseconds. So
 * it offers its core between jobs, before the system would take it. And when every core is busy,
 * the system may wake it on the caller's, where it only hinders. */
static void
yield_core (Mailbox *mailbox)
{
  atomic_store_explicit (&mailbox->away, TRUE, memory_order_relaxed);
  ts_system_leave_core (atomic_load_explicit (&mailbox->team->callers_core, memory_order_relaxed));
  g_thread_yield ();
  atomic_store_explicit (&mailbox->away, FALSE, memory_order_relaxed);
}

static gpointer
help (gpointer data)
{
  Mailbox *mailbox = data;
  gint64 last_yield = 0;

  ts_denormals_flush ();
  while (get_state (mailbox) != SHARE_LEAVE)
    {
      Wait wait = { 0 };

      if (g_get_monotonic_time () - last_yield > YIELD_MICROSECONDS)
        {
          yield_core (mailbox);
          last_yield = g_get_monotonic_time ();
        }
      while (get_state (mailbox) == SHARE_DONE && wait.waited <= SPIN_MICROSECONDS)
        wait_a_moment (&wait);
      if (take_offer (mailbox, SHARE_TAKEN))
        do_share (mailbox);
      else if (wait.waited > SPIN_MICROSECONDS)
        sleep_until_posted (mailbox);
    }
  return NULL;
}

TsTeam *
ts_team_new (int n_shares)
{
  TsTeam *team = g_aligned_alloc0 (1, sizeof (TsTeam), G_ALIGNOF (TsTeam));

  team->n_shares = n_shares;
  team->callers_core = ts_system_get_core ();
  g_mutex_init (&team->mutex);
  g_cond_init (&team->offered);
  for (int share = 1; share < n_shares; share++)
    {
      Mailbox *mailbox = &team->mailboxes[share];

      mailbox->team = team;
      mailbox->share = share;
      mailbox->thread = g_thread_try_new ("ts-engine", help, mailbox, NULL);
    }
  return team;
}

void
ts_team_free (TsTeam *team)
{
  for (int share = 1; share < team->n_shares; share++)
    {
      post (&team->mailboxes[share], SHARE_LEAVE);
      g_clear_pointer (&team->mailboxes[share].thread, g_thread_join);
    }
  g_cond_clear (&team->offered);
  g_mutex_clear (&team->mutex);
  g_aligned_free (team);
}

static void
offer (Mailbox *mailbox, const TsTeamJob *job)
{
  memcpy (mailbox->args, job->args, job->args_size);
  mailbox->work = job->work;
  mailbox->n_stages = job->n_stages;
  mailbox->first_stage = mailbox->team->next_stage;
  post (mailbox, SHARE_OFFERED);
}

static gboolean
withdraw_offer (Mailbox *mailbox)
{
  return get_state (mailbox) == SHARE_OFFERED && take_offer (mailbox, SHARE_DONE);
}

static double
collect (Mailbox *mailbox)
{
  Wait wait = { 0 };

  while (get_state (mailbox) == SHARE_TAKEN)
    wait_a_moment (&wait);
  return mailbox->result;
}

/* Offers the shares, and does the first stage of the caller's own and of any that no helper has
 * taken by then. Those are marked in @is_mine. */
static void
begin_job (TsTeam *team, const TsTeamJob *job, gboolean *is_mine, double *results)
{
  for (int share = 1; share < team->n_shares && !job->alone; share++)
    offer (&team->mailboxes[share], job);

  team->was_helped = FALSE;
  for (int share = 0; share < team->n_shares; share++)
    {
      is_mine[share] = share == 0 || job->alone || withdraw_offer (&team->mailboxes[share]);
      if (is_mine[share])
        results[share] = job->work (job->args, 0, share);
      else
        team->was_helped = TRUE;
    }
}

double
ts_team_run (TsTeam *team, const TsTeamJob *job)
{
  const int n_shares = team->n_shares;
  gboolean is_mine[TS_MAX_SHARES] = { FALSE };
  double results[TS_MAX_SHARES] = { 0 };
  double sum = 0;

  begin_job (team, job, is_mine, results);
  for (int stage = 1; stage < job->n_stages; stage++)
    {
      for (int share = 0; share < n_shares; share++)
        if (is_mine[share])
          report_progress (&team->mailboxes[share], team->next_stage + stage);
      await_stage (team, team->next_stage + stage);
      for (int share = 0; share < n_shares; share++)
        if (is_mine[share])
          results[share] += job->work (job->args, stage, share);
    }
  team->next_stage += job->n_stages;

  for (int share = 0; share < n_shares; share++)
    sum += is_mine[share] ? results[share] : collect (&team->mailboxes[share]);
  return sum;
}

void
ts_team_note_core (TsTeam *team)
{
  atomic_store_explicit (&team->callers_core, ts_system_get_core (), memory_order_relaxed);
}

gboolean
ts_team_is_alone (const TsTeam *team)
{
  gboolean all_away = !team->was_helped;

  for (int share = 1; share < team->n_shares && all_away; share++)
    all_away = atomic_load_explicit (&team->mailboxes[share].away, memory_order_relaxed);
  return all_away || team->forced_alone;
}

void
ts_team_force_alone (TsTeam *team, gboolean alone)
{
  team->forced_alone = alone;
}

gboolean
ts_team_was_helped (const TsTeam *team)
{
  return team->was_helped;
}
