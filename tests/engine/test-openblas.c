/* What must hold with any build of OpenBLAS. An argument names one of Debian's three to try. */

#include "base/parallel.h"
#include "engine/kernels/openblas.h"
#include "problem.h"

#include <dlfcn.h>
#include <glob.h>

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
