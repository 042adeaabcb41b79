#include "run/history.h"

#include <math.h>

static void
test_long_run_keeps_extremes (void)
{
  g_autoptr (TsHistory) history = ts_history_new ();
  const gint64 last = 1000003;
  const gint64 spike = 777777;

  for (gint64 epoch = 0; epoch <= last; epoch++)
    ts_history_append (history, epoch, epoch == spike ? 9 : 1, NAN);

  g_assert_cmpuint (history->n_points, <=, TS_HISTORY_CAPACITY);
  g_assert_cmpuint (history->n_points, >=, TS_HISTORY_CAPACITY / 2);
  g_assert_cmpint (history->points[0].epoch, ==, 0);
  g_assert_cmpint (history->points[history->n_points - 1].epoch, ==, last);
  for (gsize i = 1; i < history->n_points; i++)
    {
      const TsHistoryPoint *point = &history->points[i];

      g_assert_cmpint (point->epoch, >, point[-1].epoch);
      g_assert_cmpfloat (point->high, ==, point == ts_history_find (history, spike) ? 9 : 1);
    }
}

static void
test_truncate_and_csv (void)
{
  g_autoptr (TsHistory) history = ts_history_new ();
  g_autofree char *csv = NULL;

  for (int epoch = 0; epoch < 5; epoch++)
    ts_history_append (history, epoch, 1.0 / (1 << epoch), 2 - epoch * 0.25);
  ts_history_mark (history, 1, "kept", NULL);
  ts_history_mark (history, 3, "dropped", NULL);
  ts_history_truncate (history, 2, 0);

  csv = ts_history_format_csv (history);
  g_assert_cmpstr (csv, ==, "epoch,cost,validation_loss\n0,1,2\n1,0.5,1.75\n2,0.25,1.5\n");
  g_assert_cmpint (ts_history_get_last_change (history), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/long-run-keeps-extremes", test_long_run_keeps_extremes);
  g_test_add_func ("/history/truncate-and-csv", test_truncate_and_csv);
  return g_test_run ();
}
