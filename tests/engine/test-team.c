#include "engine/step/team.h"

#define N_SHARES 4
#define MOST_STAGES 3

/* Only one order of adding these gives 1. */
static const double results[N_SHARES] = { 1, 1e100, -1e100, 1 };

/* Plain memory: the team alone keeps the shares from meeting in it. */
typedef struct
{
  int job;
  int (*done)[N_SHARES]; /* for each stage, the last job in which each share did it */
} Args;

static double
do_stage (gconstpointer data, int stage, int share)
{
  const Args *args = data;

  for (int other = 0; other < N_SHARES && stage > 0; other++)
    g_assert_cmpint (args->done[stage - 1][other], ==, args->job);
  if ((args->job + stage) % 97 == share)
    g_usleep (500);
  g_assert_cmpint (args->done[stage][share], <, args->job);
  args->done[stage][share] = args->job;
  return stage == 0 ? results[share] : 0;
}

/* The pauses let helpers fall asleep, start late and finish last. */
static void
test_each_stage_runs_once_and_in_order (void)
{
  TsTeam *team = ts_team_new (N_SHARES);
  int done[MOST_STAGES][N_SHARES] = { 0 };

  for (Args args = { 1, done }; args.job <= 1000; args.job++)
    {
      TsTeamJob job = { do_stage, 1 + args.job % MOST_STAGES, &args, sizeof args,
                        .alone = args.job % 11 == 0 };

      if (args.job % 50 == 0)
        g_usleep (1000);
      g_assert_cmpfloat (ts_team_run (team, &job), ==, 1);
      for (int share = 0; share < N_SHARES; share++)
        g_assert_cmpint (done[job.n_stages - 1][share], ==, args.job);
    }
  ts_team_free (team);
}

/* Waits for all the shares to begin, which they can only do on threads of their own. */
static double
meet (gconstpointer data, int stage, int share)
{
  int *n_begun = *(int *const *) data;
  gint64 deadline = g_get_monotonic_time () + 20 * G_TIME_SPAN_SECOND;

  g_atomic_int_inc (n_begun);
  while (g_atomic_int_get (n_begun) < N_SHARES)
    {
      g_assert_cmpint (g_get_monotonic_time (), <, deadline);
      g_usleep (100);
    }
  return 1;
}

/* The pause between jobs lets the helpers fall asleep, so they must also be woken. */
static void
test_shares_run_at_the_same_time (void)
{
  TsTeam *team = ts_team_new (N_SHARES);

  for (int job = 0; job < 3; job++)
    {
      int n_begun = 0, *counter = &n_begun;

      g_assert_cmpfloat (ts_team_run (team, &(TsTeamJob){ meet, 1, &counter, sizeof counter }), ==,
                         N_SHARES);
      g_assert_true (ts_team_was_helped (team));
      g_usleep (5000);
    }
  ts_team_free (team);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/team/timing", test_each_stage_runs_once_and_in_order);
  g_test_add_func ("/team/threads", test_shares_run_at_the_same_time);
  return g_test_run ();
}
