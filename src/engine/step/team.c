#include "engine/step/team.h"

#include "engine/kernels/kernels.h"
#include "engine/step/handover.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>

/* Waking a thread takes longer than most jobs, so between jobs a helper watches for a while. */
#define WATCH_MICROSECONDS 300
#define SPINS_PER_LOOK 64

/* Shorter than the time for which the system lets a thread keep a core that another wants. */
#define TURN_MICROSECONDS 1200

typedef enum
{
  SHARE_DONE,
  SHARE_OFFERED,
  SHARE_TAKEN,
  SHARE_LEAVE,
} ShareState;

/* All that passes between the caller and one helper. */
typedef struct
{
  _Alignas(TS_CACHE_LINE) atomic_int state;
  atomic_bool asleep, away;
  int n_stages;
  double (*work) (gconstpointer brief, int stage, int share);
  guint64 first_stage;
  double result;

  _Alignas(TS_CACHE_LINE) char brief[TS_MAX_BRIEF];

  /* Stages are numbered on from job to job. The share has ended all before this one. */
  _Alignas(TS_CACHE_LINE) _Atomic guint64 progress;

  _Alignas(TS_CACHE_LINE) TsTeam *team;
  int share;
  GThread *thread; /* NULL if the system refused one */
} Desk;

struct _TsTeam
{
  Desk desks[TS_MAX_SHARES]; /* the first is the caller's */
  int n_shares;
  GMutex mutex;
  GCond offered;
  atomic_int callers_core;

  /* The caller's alone. */
  _Alignas(TS_CACHE_LINE) guint64 next_stage;
  gboolean was_helped; /* with the last job */
  gboolean forced_alone;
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
  if (++wait->n_spins < SPINS_PER_LOOK)
    return;

  now = g_get_monotonic_time ();
  wait->n_spins = 0;
  wait->start = wait->start == 0 ? now : wait->start;
  wait->waited = now - wait->start;

  /* The other thread has probably lost its core, and the system brings it to one that is idle. */
  if (wait->waited > WATCH_MICROSECONDS)
    g_usleep (1);
}

static ShareState
get_state (Desk *desk)
{
  return atomic_load_explicit (&desk->state, memory_order_acquire);
}

static void
report_progress (Desk *desk, guint64 stage)
{
  atomic_store_explicit (&desk->progress, stage, memory_order_release);
}

static void
await_stage (TsTeam *team, guint64 stage)
{
  Wait wait = { 0 };

  for (int share = 0; share < team->n_shares; share++)
    while (atomic_load_explicit (&team->desks[share].progress, memory_order_acquire) < stage)
      wait_a_moment (&wait);
}

/* The caller sets the state and then reads asleep; this does the reverse, so one sees the other. */
static void
doze (Desk *desk)
{
  g_mutex_lock (&desk->team->mutex);
  atomic_store (&desk->asleep, TRUE);
  while (atomic_load (&desk->asleep) && atomic_load (&desk->state) == SHARE_DONE)
    g_cond_wait (&desk->team->offered, &desk->team->mutex);
  atomic_store (&desk->asleep, FALSE);
  g_mutex_unlock (&desk->team->mutex);
}

static void
post (Desk *desk, ShareState state)
{
  atomic_store (&desk->state, state);
  if (!atomic_load (&desk->asleep))
    return;
  g_mutex_lock (&desk->team->mutex);
  atomic_store (&desk->asleep, FALSE);
  g_mutex_unlock (&desk->team->mutex);
  g_cond_broadcast (&desk->team->offered);
}

static gboolean
take_offer (Desk *desk, ShareState new_state)
{
  int expected = SHARE_OFFERED;

  return atomic_compare_exchange_strong (&desk->state, &expected, new_state);
}

static void
do_share (Desk *desk)
{
  const int n_stages = desk->n_stages;
  const guint64 first_stage = desk->first_stage;
  double (*const work) (gconstpointer, int, int) = desk->work;
  double result;

  ts_claim (desk->brief, sizeof desk->brief);
  result = work (desk->brief, 0, desk->share);
  for (int stage = 1; stage < n_stages; stage++)
    {
      report_progress (desk, first_stage + stage);
      await_stage (desk->team, first_stage + stage);
      result += work (desk->brief, stage, desk->share);
    }
  desk->result = result;
  atomic_store_explicit (&desk->state, SHARE_DONE, memory_order_release);
}

/* When both cores are busy, the system may wake a helper on the caller's, where it only hinders. */
static void
leave_core (int core)
{
  cpu_set_t allowed, others;

  if (core < 0 || sched_getcpu () != core || sched_getaffinity (0, sizeof allowed, &allowed) != 0)
    return;
  others = allowed;
  CPU_CLR (core, &others);
  if (sched_setaffinity (0, sizeof others, &others) == 0)
    sched_setaffinity (0, sizeof allowed, &allowed);
}

/* A helper that another program interrupts in mid-share holds up the caller for milliseconds. So
 * it offers its core between jobs, before the system would take it. */
static void
give_way (Desk *desk)
{
  atomic_store_explicit (&desk->away, TRUE, memory_order_relaxed);
  leave_core (atomic_load_explicit (&desk->team->callers_core, memory_order_relaxed));
  g_thread_yield ();
  atomic_store_explicit (&desk->away, FALSE, memory_order_relaxed);
}

static gpointer
help (gpointer data)
{
  Desk *desk = data;
  gint64 turn_start = 0;

  ts_denormals_flush ();
  while (get_state (desk) != SHARE_LEAVE)
    {
      Wait wait = { 0 };

      if (g_get_monotonic_time () - turn_start > TURN_MICROSECONDS)
        {
          give_way (desk);
          turn_start = g_get_monotonic_time ();
        }
      while (get_state (desk) == SHARE_DONE && wait.waited <= WATCH_MICROSECONDS)
        wait_a_moment (&wait);
      if (take_offer (desk, SHARE_TAKEN))
        do_share (desk);
      else if (wait.waited > WATCH_MICROSECONDS)
        doze (desk);
    }
  return NULL;
}

TsTeam *
ts_team_new (int n_shares)
{
  TsTeam *team = g_aligned_alloc0 (1, sizeof (TsTeam), G_ALIGNOF (TsTeam));

  team->n_shares = n_shares;
  team->callers_core = sched_getcpu ();
  g_mutex_init (&team->mutex);
  g_cond_init (&team->offered);
  for (int share = 1; share < n_shares; share++)
    {
      Desk *desk = &team->desks[share];

      desk->team = team;
      desk->share = share;
      desk->thread = g_thread_try_new ("ts-engine", help, desk, NULL);
    }
  return team;
}

void
ts_team_free (TsTeam *team)
{
  for (int share = 1; share < team->n_shares; share++)
    {
      post (&team->desks[share], SHARE_LEAVE);
      g_clear_pointer (&team->desks[share].thread, g_thread_join);
    }
  g_cond_clear (&team->offered);
  g_mutex_clear (&team->mutex);
  g_aligned_free (team);
}

static void
offer (Desk *desk, const TsTeamJob *job)
{
  memcpy (desk->brief, job->brief, job->brief_size);
  desk->work = job->work;
  desk->n_stages = job->n_stages;
  desk->first_stage = desk->team->next_stage;
  post (desk, SHARE_OFFERED);
}

static gboolean
withdraw_offer (Desk *desk)
{
  return get_state (desk) == SHARE_OFFERED && take_offer (desk, SHARE_DONE);
}

static double
collect (Desk *desk)
{
  Wait wait = { 0 };

  while (get_state (desk) == SHARE_TAKEN)
    wait_a_moment (&wait);
  return desk->result;
}

/* Does the first stage of the shares that are the caller's, which only then are known. */
static void
begin_job (TsTeam *team, const TsTeamJob *job, gboolean *is_mine, double *results)
{
  for (int share = 1; share < team->n_shares && !job->alone; share++)
    offer (&team->desks[share], job);

  team->was_helped = FALSE;
  for (int share = 0; share < team->n_shares; share++)
    {
      is_mine[share] = share == 0 || job->alone || withdraw_offer (&team->desks[share]);
      if (is_mine[share])
        results[share] = job->work (job->brief, 0, share);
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
          report_progress (&team->desks[share], team->next_stage + stage);
      await_stage (team, team->next_stage + stage);
      for (int share = 0; share < n_shares; share++)
        if (is_mine[share])
          results[share] += job->work (job->brief, stage, share);
    }
  team->next_stage += job->n_stages;

  for (int share = 0; share < n_shares; share++)
    sum += is_mine[share] ? results[share] : collect (&team->desks[share]);
  return sum;
}

void
ts_team_note_core (TsTeam *team)
{
  atomic_store_explicit (&team->callers_core, sched_getcpu (), memory_order_relaxed);
}

gboolean
ts_team_is_alone (const TsTeam *team)
{
  gboolean all_away = !team->was_helped;

  for (int share = 1; share < team->n_shares && all_away; share++)
    all_away = atomic_load_explicit (&team->desks[share].away, memory_order_relaxed);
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
