/* Reads two large tables beside pandas and Polars, predicts one beside Polars with ONNX Runtime,
 * each at its best of three, and measures the peak memory of `thetascope-cli train`. The argument
 * is peers.py. */

#include "support/support.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sys/resource.h>

#define REPEATS 3

typedef struct
{
  const char *name;
  int rows, inputs;
  gboolean pixels;
} Shape;

/* The smaller first, since a process is told only the peak over all its children. */
static const Shape shapes[] = {
  { "1,000,000 × 20 decimals", 1000000, 19, FALSE },
  { "60,000 × 785 pixels", 60000, 784, TRUE },
};

static void
write_row (FILE *file, const Shape *shape, GRand *generator)
{
  for (int i = 0; i < shape->inputs; i++)
    {
      guint32 bits = g_rand_int (generator);

      if (shape->pixels)
        fprintf (file, "%u,", bits & 256 ? bits & 255 : 0);
      else
        fprintf (file, "%s%u.%04u,", bits & 4 ? "-" : "", bits & 3, (bits >> 8) % 10000);
    }
  fprintf (file, "%d\n", g_rand_int_range (generator, 0, 10));
}

static char *
write_table (const Shape *shape)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);
  char *path = ts_test_scratch_path (shape->pixels ? "wide.csv" : "tall.csv", NULL);
  FILE *file = fopen (path, "w");

  g_assert_nonnull (file);
  for (int i = 0; i < shape->inputs; i++)
    fprintf (file, "x%d,", i + 1);
  fputs ("y\n", file);
  for (int row = 0; row < shape->rows; row++)
    write_row (file, shape, generator);
  g_assert_cmpint (fclose (file), ==, 0);
  return path;
}

static void
report_memory (const Shape *shape, const char *path)
{
  g_autoptr (json_t) json = ts_test_run_cli_json ("train '%s' --epochs 0 --hidden 0 --json", path);
  double matrix = (double) shape->rows * shape->inputs * sizeof (float);
  struct rusage usage;
  GStatBuf status;

  g_assert_cmpint (getrusage (RUSAGE_CHILDREN, &usage), ==, 0);
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  printf ("%s: a file of %.0f MB, a matrix of %.0f MB, a peak of %.0f MB "
          "(the matrix and %.1f times the file)\n",
          shape->name, status.st_size / 1e6, matrix / 1e6, usage.ru_maxrss * 1024 / 1e6,
          (usage.ru_maxrss * 1024.0 - matrix) / status.st_size);
}

/* Up to the columns' types and statistics; and on to the split, scaled matrix. */
static void
time_ours (const char *path, double *reading, double *encoding)
{
  g_autoptr (TsSource) source = ts_source_new (path);
  const TsPreparation preparation = { .test = 0.2, .seed = 1, .scale = TRUE, .degree = 1 };
  gint64 start = g_get_monotonic_time ();
  g_autoptr (TsData) data = ts_data_load (source, &(TsDataOptions){ 0 }, NULL, NULL);
  g_autoptr (TsDataset) dataset = NULL;

  *reading = fmin (*reading, (g_get_monotonic_time () - start) / 1e6);
  g_assert_nonnull (data);
  dataset = ts_dataset_new (data, &preparation, NULL, NULL);
  *encoding = fmin (*encoding, (g_get_monotonic_time () - start) / 1e6);
  g_assert_nonnull (dataset);
}

/* What the script printed, or NULL if it could not run. */
static char *
run_script (const char *script, const char *peer, const char *path)
{
  const char *argv[] = { g_getenv ("THETASCOPE_PEERS_PYTHON"), script, peer, path, NULL };
  g_auto (GStrv) environment = ts_test_dup_peer_environment ();
  g_autofree char *out = NULL;
  int status;

  if (argv[0] != NULL && script != NULL
      && g_spawn_sync (NULL, (char **) argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out,
                       NULL, &status, NULL)
      && g_spawn_check_wait_status (status, NULL))
    return g_steal_pointer (&out);
  return NULL;
}

static void
report_peer (const char *script, const char *peer, const char *path, double ours)
{
  g_autofree char *out = run_script (script, peer, path);

  if (out != NULL)
    printf ("  %-10s %.3f s, %.2f times ours\n", peer, g_ascii_strtod (out, NULL),
            g_ascii_strtod (out, NULL) / ours);
  else
    printf ("  %-10s not run: set THETASCOPE_PEERS_PYTHON to a Python that has it\n", peer);
}

static void
report_speed (const Shape *shape, const char *path, const char *script)
{
  double reading = INFINITY, encoding = INFINITY;

  for (int i = 0; i < REPEATS; i++)
    time_ours (path, &reading, &encoding);
  printf ("%s\n  %-10s %.3f s; %.3f s with splitting, scaling and encoding\n", shape->name,
          "Thetascope", reading, encoding);
  report_peer (script, "pandas", path, reading);
  if (!g_str_has_suffix (path, ".xlsx"))
    report_peer (script, "polars", path, reading);
}

static void
report_predicting (const char *path, const char *script)
{
  g_autoptr (json_t) json = ts_test_run_cli_json (
      "train '%1$s' --task classify --hidden 64,64 --candidate 0 --epochs 1 --json -o '%1$s.theta'",
      path);
  g_auto (TsTestResult) exported =
      ts_test_run_cli ("export '%1$s.theta' --format onnx -o '%1$s.onnx'", path);
  double seconds = INFINITY;

  g_assert_cmpint (exported.status, ==, 0);
  for (int i = 0; i < REPEATS; i++)
    {
      gint64 start = g_get_monotonic_time ();
      g_auto (TsTestResult) result =
          ts_test_run_cli ("predict '%1$s.theta' '%1$s' -o '%1$s.out'", path);

      g_assert_cmpint (result.status, ==, 0);
      seconds = fmin (seconds, (g_get_monotonic_time () - start) / 1e6);
    }
  printf ("Predicting a million rows with 19-64-64-10, from CSV to CSV\n  %-10s %.3f s\n",
          "Thetascope", seconds);
  report_peer (script, "onnx", path, seconds);
}

static void
report_workbook (const char *script)
{
  g_autofree char *path = ts_test_scratch_path ("sheet.xlsx", NULL);
  g_autofree char *out = run_script (script, "workbook", path);

  if (out != NULL)
    report_speed (&(Shape){ "100,000 × 20 in a workbook" }, path, script);
  else
    puts ("A workbook: not run: set THETASCOPE_PEERS_PYTHON to a Python that has openpyxl");
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  g_test_init (&argc, &argv, NULL);
  setlinebuf (stdout);
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_ptr_array_add (paths, write_table (&shapes[i]));
      report_memory (&shapes[i], g_ptr_array_index (paths, i));
    }
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    report_speed (&shapes[i], g_ptr_array_index (paths, i), argv[1]);
  report_predicting (g_ptr_array_index (paths, 0), argv[1]);
  report_workbook (argv[1]);
  return 0;
}
