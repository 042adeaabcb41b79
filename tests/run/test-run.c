#include "run/run.h"
#include "support/support.h"

#define OPTIONS "--hidden 24,24 --dropout 0.1 --epochs 60 --validation 0.1"

static void
keep_snapshot (TsSnapshot *snapshot, gpointer user_data)
{
  TsSnapshot **latest = user_data;

  g_clear_pointer (latest, ts_snapshot_unref);
  *latest = ts_snapshot_ref (snapshot);
}

/* Returns once the run's first snapshot is in @latest. */
static TsRun *
start (const char *data, const char *options, TsSnapshot **latest)
{
  TsRun *run = ts_run_new (ts_test_prepare (data, options), keep_snapshot, latest);

  while (*latest == NULL)
    g_main_context_iteration (NULL, TRUE);
  return run;
}

static void
settle (TsRun *run)
{
  while (ts_run_has_pending (run))
    g_main_context_iteration (NULL, TRUE);
}

static void
test_pauses_and_pace_keep_bits (void)
{
  g_autoptr (TsSnapshot) straight = ts_test_train ("sample:digits", OPTIONS);
  g_autoptr (TsSnapshot) latest = NULL;
  g_autoptr (TsRun) run = start ("sample:digits", OPTIONS, &latest);
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  while (latest->stop == TS_STOP_NONE)
    {
      ts_run_set_pace (run, g_rand_boolean (random) ? TS_PACE_UNLIMITED : 500);
      ts_run_play (run);
      g_usleep ((gulong) g_rand_int_range (random, 0, 3000));
      ts_run_pause (run);
      ts_run_step (run);
      settle (run);
      g_assert_false (latest->running);
    }

  ts_assert_same_weights (latest, straight);
  g_assert_cmpfloat (latest->cost, ==, straight->cost);
}

static void
test_commands_apply_in_order (void)
{
  g_autoptr (TsSnapshot) latest = NULL;
  g_autoptr (TsRun) run = start ("sample:xor", "--recipe standard-bp", &latest);
  TsSettings settings;

  for (int i = 0; i < 5; i++)
    ts_run_step (run);
  settle (run);
  settings = latest->model->settings;
  ts_settings_set_value (&settings, TS_SETTING_RATE, 0.25, NULL);
  ts_run_step (run);
  ts_run_apply_settings (run, &settings);
  settle (run);
  g_assert_cmpint (latest->epoch, ==, 6);
  g_assert_cmpfloat (latest->model->settings.rate, !=, 0.25);
  g_assert_true (latest->repeatable);

  ts_run_step (run);
  settle (run);
  g_assert_cmpfloat (latest->model->settings.rate, ==, 0.25);
  g_assert_cmpint (ts_history_get_last_change (latest->history), ==, 6);
}

static void
test_nothing_arrives_after_free (void)
{
  g_autoptr (TsSnapshot) latest = NULL;
  TsRun *run = start ("sample:spiral", "--epochs 1e9", &latest);

  ts_run_play (run);
  while (latest->epoch == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (latest->running);

  g_clear_pointer (&latest, ts_snapshot_unref);
  ts_run_free (run);
  ts_run_join_all ();
  g_assert_false (g_main_context_iteration (NULL, FALSE));
  g_assert_null (latest);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/run/pauses-and-pace-keep-bits", test_pauses_and_pace_keep_bits);
  g_test_add_func ("/run/commands-apply-in-order", test_commands_apply_in_order);
  g_test_add_func ("/run/nothing-arrives-after-free", test_nothing_arrives_after_free);
  return g_test_run ();
}
