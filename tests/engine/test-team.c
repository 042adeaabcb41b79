#include "engine/step/team.h"
#include "engine/step/tuner.h"

#define N_SHARES 4
#define MOST_STAGES 3

/* Only one order of adding these gives 1. */
static const double results[N_SHARES] = { 1, 1e100, -1e100, 1 };

/* Plain memory: the team alone keeps the shares from meeting in it. */
typedef struct
{
  int job;
  int (*done)[N_SHARES]; /* for each stage, the last job in which each share did it */
} Brief;

static double
do_stage (gconstpointer data, int stage, int share)
{
  const Brief *brief = data;

  for (int other = 0; other < N_SHARES && stage > 0; other++)
    g_assert_cmpint (brief->done[stage - 1][other], ==, brief->job);
  if ((brief->job + stage) % 97 == share)
    g_usleep (500);
  g_assert_cmpint (brief->done[stage][share], <, brief->job);
  brief->done[stage][share] = brief->job;
  return stage == 0 ? results[share] : 0;
}

/* The pauses let helpers fall asleep, start late and finish last. */
static void
test_each_stage_runs_once_and_in_order (void)
{
  TsTeam *team = ts_team_new (N_SHARES);
  int done[MOST_STAGES][N_SHARES] = { 0 };

  for (Brief brief = { 1, done }; brief.job <= 1000; brief.job++)
    {
      TsTeamJob job = { do_stage, 1 + brief.job % MOST_STAGES, &brief, sizeof brief,
                        .alone = brief.job % 11 == 0 };

      if (brief.job % 50 == 0)
        g_usleep (1000);
      g_assert_cmpfloat (ts_team_run (team, &job), ==, 1);
      for (int share = 0; share < N_SHARES; share++)
        g_assert_cmpint (done[job.n_stages - 1][share], ==, brief.job);
    }
  ts_team_free (team);
}

/* Returns the mean speed over a simulated five seconds, where working alone has speed 100. */
static double
simulate (TsPace *pace, int speed_together)
{
  double work = 0;

  for (int slice = 0; slice < 2500; slice++)
    {
      int speed = pace->alone ? 100 : speed_together;

      ts_pace_record (pace, speed, 2000);
      work += speed;
    }
  return work / 2500;
}

static void
test_pace_follows_the_load (void)
{
  TsPace pace = { 0 };

  g_assert_cmpfloat (simulate (&pace, 190), >, 185);
  g_assert_cmpfloat (simulate (&pace, 30), >, 97);
  g_assert_cmpfloat (simulate (&pace, 190), >, 170);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/team/timing", test_each_stage_runs_once_and_in_order);
  g_test_add_func ("/team/pace", test_pace_follows_the_load);
  return g_test_run ();
}
