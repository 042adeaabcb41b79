/* What must hold with any build of OpenBLAS. build-aux/each-openblas runs this with Debian's three.
 */

#include "base/parallel.h"
#include "engine/kernels/openblas.h"
#include "support/support.h"

#define SIDE 112
#define CELLS (SIDE * SIDE)

static int n_callers;

/* Each caller's factors are its own, so a workspace that two of them share shows in the result. */
static void
multiply_often (gpointer unused)
{
  float value = (float) g_atomic_int_add (&n_callers, 1) + 1;
  float a[CELLS], c[CELLS];

  for (int i = 0; i < CELLS; i++)
    a[i] = value;
  for (int turn = 0; turn < 500; turn++)
    {
      TS_BLAS_MATRIX (sgemm, CblasRowMajor, CblasNoTrans, CblasNoTrans, SIDE, SIDE, SIDE, 1, a,
                      SIDE, a, SIDE, 0, c, SIDE);
      for (int i = 0; i < CELLS; i += 37)
        g_assert_cmpfloat (c[i], ==, SIDE * value * value);
    }
}

static void
test_concurrent_calls (void)
{
  ts_parallel_repeat (4, multiply_often, NULL);
}

static int
count_threads (void)
{
  g_autoptr (GDir) tasks = g_dir_open ("/proc/self/task", 0, NULL);
  int n = 0;

  while (tasks != NULL && g_dir_read_name (tasks) != NULL)
    n++;
  return n;
}

static gpointer
multiply_and_count (gpointer unused)
{
  int before = count_threads ();

  multiply_often (NULL);
  g_assert_cmpint (count_threads (), ==, before);
  return NULL;
}

/* Not from the main thread, since OpenMP keeps a number of threads for each caller. */
static void
test_starts_no_threads (void)
{
  g_thread_join (g_thread_new (NULL, multiply_and_count, NULL));
}

static void
test_training_repeats (void)
{
  const char *options = "--hidden 256,256 --activation tanh --batch 256 --epochs 4 --threads 2";
  g_autoptr (TsSnapshot) first = ts_test_train ("sample:digits", options);

  g_assert_cmpfloat (first->cost, <, first->initial_cost / 2);
  for (int i = 0; i < 3; i++)
    {
      g_autoptr (TsSnapshot) again = ts_test_train ("sample:digits", options);

      ts_assert_same_weights (first, again);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/openblas/starts-no-threads", test_starts_no_threads);
  g_test_add_func ("/openblas/concurrent-calls", test_concurrent_calls);
  g_test_add_func ("/openblas/training-repeats", test_training_repeats);
  return g_test_run ();
}
