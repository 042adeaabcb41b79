#include "base/parallel.h"

#define N 40

static void
count (gsize index, gpointer counts)
{
  ((int *) counts)[index]++;
}

static void
count_row (gsize index, gpointer counts)
{
  g_assert_true (ts_parallel_run (N, count, (int *) counts + index * N, NULL, 0, 0, NULL));
}

static void
count_grid (gpointer unused)
{
  int counts[N * N] = { 0 };

  g_assert_true (ts_parallel_run (N, count_row, counts, NULL, 0, 0, NULL));
  for (int i = 0; i < N * N; i++)
    g_assert_cmpint (counts[i], ==, 1);
}

static void
test_nested (void)
{
  ts_parallel_repeat (6, count_grid, NULL);
}

/* Ends only once all N calls are under way together. */
static void
meet (gpointer arrived)
{
  gint64 end = g_get_monotonic_time () + G_TIME_SPAN_MINUTE;

  g_atomic_int_inc ((int *) arrived);
  while (g_atomic_int_get ((int *) arrived) < N && g_get_monotonic_time () < end)
    g_usleep (1000);
  g_assert_cmpint (g_atomic_int_get ((int *) arrived), ==, N);
}

static void
test_side_by_side (void)
{
  int arrived = 0;

  ts_parallel_repeat (N, meet, &arrived);
  g_assert_cmpint (arrived, ==, N);
}

static void
test_cancelled (void)
{
  g_autoptr (TsJob) job = ts_job_new ();
  g_autoptr (GError) error = NULL;
  int counts[N] = { 0 };

  ts_job_cancel (job);
  g_assert_false (ts_parallel_run (N, count, counts, job, 0, 1, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  for (int i = 0; i < N; i++)
    g_assert_cmpint (counts[i], ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parallel/nested", test_nested);
  g_test_add_func ("/parallel/side-by-side", test_side_by_side);
  g_test_add_func ("/parallel/cancelled", test_cancelled);
  return g_test_run ();
}
