/* What must hold with any build of OpenBLAS. An argument names one of Debian's three to try. */

#include "base/parallel.h"
#include "engine/kernels/openblas.h"
#include "problem.h"

#include <dlfcn.h>
#include <glob.h>

#define SMALL 8
#define LARGE 200 /* enough for OpenBLAS to want threads */

static int n_callers;

/* Each caller's factors are its own, so a workspace that two of them share shows in the result.
 * They collide as they take it, so the calls are many and short. */
static void
multiply_often (gpointer unused)
{
  double value = g_atomic_int_add (&n_callers, 1) + 1;
  double a[SMALL * SMALL], c[SMALL * SMALL];

  for (int i = 0; i < SMALL * SMALL; i++)
    a[i] = value;
  for (int turn = 0; turn < 50000; turn++)
    {
      TS_BLAS_MATRIX (dsyrk, CblasRowMajor, CblasLower, CblasNoTrans, SMALL, SMALL, 1, a, SMALL, 0,
                      c, SMALL);
      for (int i = 0; i < SMALL; i++)
        g_assert_cmpfloat (c[i * SMALL], ==, SMALL * value * value);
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
  g_autofree float *a = g_new0 (float, LARGE *LARGE);
  g_autofree float *c = g_new0 (float, LARGE *LARGE);
  int before = count_threads ();

  TS_BLAS_MATRIX (sgemm, CblasRowMajor, CblasNoTrans, CblasNoTrans, LARGE, LARGE, LARGE, 1, a,
                  LARGE, a, LARGE, 0, c, LARGE);
  g_assert_cmpint (count_threads (), ==, before);
  return NULL;
}

/* Not from the main thread, since OpenMP keeps a number of threads for each caller. */
static void
test_starts_no_threads (void)
{
  g_thread_join (g_thread_new (NULL, multiply_and_count, NULL));
}

static float *
train (const Problem *problem)
{
  TsTrainerOptions options = {
    .optimizer = TS_OPTIMIZER_ADAM, .rate = 0.01, .batch = 256, .threads = 2
  };
  g_autoptr (TsTrainer) trainer = problem_start (problem, &options);
  double before = ts_trainer_measure_loss (trainer, &problem->rows);

  train_until (trainer, 6);
  g_assert_cmpfloat (ts_trainer_measure_loss (trainer, &problem->rows), <, before / 2);
  return problem_read_weights (problem, trainer);
}

static void
test_training_repeats (void)
{
  g_autoptr (Problem) problem =
      problem_new ((int[]){ 64, 192, 192, 4, 0 }, TS_ACTIVATION_TANH, TS_ACTIVATION_SOFTMAX, 512);
  gsize size = problem->network.n_parameters * sizeof (float);
  g_autofree float *first = train (problem);

  for (int i = 0; i < 2; i++)
    {
      g_autofree float *again = train (problem);

      g_assert_cmpmem (again, size, first, size);
    }
}

/* Whoever asks for the library by its name then gets this copy. */
static gboolean
load_build (const char *name)
{
  g_autofree char *pattern = g_strdup_printf ("/usr/lib/*/openblas-%s/libopenblas.so.0", name);
  gpointer library = NULL;
  glob_t found;

  if (glob (pattern, 0, NULL, &found) != 0)
    return FALSE;
  for (gsize i = 0; i < found.gl_pathc && library == NULL; i++)
    library = dlopen (found.gl_pathv[i], RTLD_LAZY);
  globfree (&found);
  g_assert_nonnull (library);
  g_assert_true ((gpointer) ts_openblas_get ()->sgemm == dlsym (library, "cblas_sgemm"));
  return TRUE;
}

static void
skip (void)
{
  g_test_skip ("That build is not installed");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (argc > 1 && !load_build (argv[1]))
    {
      g_test_add_func ("/openblas/build", skip);
      return g_test_run ();
    }

  g_test_add_func ("/openblas/starts-no-threads", test_starts_no_threads);
  g_test_add_func ("/openblas/concurrent-calls", test_concurrent_calls);
  g_test_add_func ("/openblas/training-repeats", test_training_repeats);
  return g_test_run ();
}
