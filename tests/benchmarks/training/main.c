/* Milliseconds per epoch, for Thetascope and its peers on the same rows, as a Markdown table.
 *
 * Usage: benchmark-training PEERS_SCRIPT|--busy [WORKLOAD…] [PEER…]
 *
 * Where no workload is named it runs them all, and likewise the peers.
 * With --busy it compares one thread with two instead, while other work takes a core. */

#include "engine/kernels/kernels.h"
#include "peers.h"
#include "support/support.h"
#include "timing.h"
#include "workloads.h"

#include <math.h>
#include <unistd.h>

#define COMMON_OPTIONS "--recipe batch-descent --precision 0 --epochs 1000000000 "

/* A product that fits the first cache and fills whole tiles. */
#define PEAK_HEIGHT 24
#define PEAK_SIZE 64
#define PEAK_TRIES 25

#define BUSY_ROUNDS 10
#define BUSY_SECONDS 0.15

#define ROUNDS 3
#define N_PEERS G_N_ELEMENTS (peer_names)

static const char *const peer_names[] = { "fann", "sklearn", "torch", "jax" };
static const char *const *arguments;

static gboolean
is_peer_wanted (gsize peer)
{
  for (gsize other = 0; other < N_PEERS; other++)
    if (g_strv_contains (arguments, peer_names[other]))
      return g_strv_contains (arguments, peer_names[peer]);
  return TRUE;
}

static gboolean
is_workload_wanted (const TsWorkload *workload)
{
  for (int i = 0; ts_workload_get (i) != NULL; i++)
    if (g_strv_contains (arguments, ts_workload_get (i)->name))
      return g_strv_contains (arguments, workload->name);
  return TRUE;
}

static void
multiply_in_cache (gpointer data, int repeats)
{
  _Alignas(64) float a[PEAK_HEIGHT][PEAK_SIZE] = { 0 }, b[PEAK_SIZE][PEAK_SIZE] = { 0 },
                     c[PEAK_HEIGHT][PEAK_SIZE];
  TsProduct product = { PEAK_HEIGHT, PEAK_SIZE, PEAK_SIZE, *a, PEAK_SIZE,
                        1,           *b,        PEAK_SIZE, *c, PEAK_SIZE };

  for (int i = 0; i < repeats; i++)
    ts_kernels_get ()->multiply (&product);
}

static gpointer
measure_core (gpointer flops)
{
  *(double *) flops =
      2.0 * PEAK_HEIGHT * PEAK_SIZE * PEAK_SIZE / ts_time_median (multiply_in_cache, NULL, 0.015);
  return NULL;
}

/* FLOP/s with every core busy. */
static double
measure_peak (void)
{
  guint n_cores = g_get_num_processors ();
  g_autofree GThread **threads = g_new (GThread *, n_cores);
  g_autofree double *flops = g_new (double, n_cores);
  double sum = 0;

  for (guint i = 0; i < n_cores; i++)
    threads[i] = g_thread_new ("peak", measure_core, &flops[i]);
  for (guint i = 0; i < n_cores; i++)
    {
      g_thread_join (threads[i]);
      sum += flops[i];
    }
  return sum;
}

/* In the matrix products alone: three for each layer, but none backward from the first. Terms
 * that are skipped because they are 0 count too. */
static double
count_flops (const TsSnapshot *run)
{
  const TsNetwork *network = &run->model->network;
  double terms = 0;

  for (int l = 0; l < network->n_layers; l++)
    terms += (l == 0 ? 2.0 : 3.0) * network->sizes[l] * network->sizes[l + 1];
  return 2 * terms * run->dataset->parts[TS_PART_TRAIN].n;
}

static void
train (gpointer training, int epochs)
{
  gint64 last_epoch = ts_training_get_epoch (training) + epochs;

  while (ts_training_get_epoch (training) < last_epoch)
    g_assert_true (ts_training_advance (training, last_epoch));
}

static void
print_time (double seconds)
{
  if (isnan (seconds))
    g_print (" - |");
  else
    g_print (" %.*f |", MAX (0, 2 - (int) floor (log10 (seconds * 1000))), seconds * 1000);
}

static double
time_peer (gsize peer, const TsSnapshot *run, const char *script)
{
  return peer == 0 ? ts_peer_time_fann (run) : ts_peer_time_python (run, script, peer_names[peer]);
}

/* A shared host slows down for seconds at a time. So we and the fastest peer take turns, and each
 * keeps its best round. */
static void
print_row (const TsWorkload *workload, const char *data, const char *script, double peak)
{
  g_autofree char *options = g_strconcat (COMMON_OPTIONS, workload->options, NULL);
  g_autoptr (TsTraining) training = ts_test_prepare (data, options);
  g_autoptr (TsSnapshot) run = ts_training_take_snapshot (training, FALSE);
  double ours = NAN, peers[N_PEERS];
  gsize fastest = 0;

  for (gsize peer = 0; peer < N_PEERS; peer++)
    {
      peers[peer] =
          workload->has_peers && is_peer_wanted (peer) ? time_peer (peer, run, script) : NAN;
      if (isnan (peers[fastest]) || peers[peer] < peers[fastest])
        fastest = peer;
    }
  for (int round = 0; round < ROUNDS; round++)
    {
      if (round > 0 && !isnan (peers[fastest]))
        peers[fastest] = fmin (peers[fastest], time_peer (fastest, run, script));
      ours = fmin (ours, ts_time_median (train, training, TS_TIMING_SECONDS));
    }

  g_print ("| %s |", workload->title);
  print_time (ours);
  for (gsize peer = 0; peer < N_PEERS; peer++)
    print_time (peers[peer]);
  if (isnan (peers[fastest]))
    g_print (" - |");
  else
    g_print (" %.2fx |", peers[fastest] / ours);
  g_print (" %.0f%% |\n", 100 * count_flops (run) / ours / peak);
}

static gpointer
spin (gpointer stop)
{
  while (!g_atomic_int_get ((int *) stop))
    continue;
  return NULL;
}

static TsTraining *
prepare_with_threads (const TsWorkload *workload, const char *data, int threads)
{
  g_autofree char *options =
      g_strdup_printf (COMMON_OPTIONS "%s --threads %d", workload->options, threads);

  return ts_test_prepare (data, options);
}

/* The two take turns, and every round counts, since a stall is just what this looks for. */
static void
print_busy_row (const TsWorkload *workload, const char *data)
{
  g_autoptr (TsTraining) alone = prepare_with_threads (workload, data, 1);
  g_autoptr (TsTraining) together = prepare_with_threads (workload, data, 2);
  double one = 0, two = 0;
  int stop = FALSE;
  GThread *rival = g_thread_new ("rival", spin, &stop);

  for (int round = 0; round < BUSY_ROUNDS; round++)
    {
      one += ts_time_mean (train, alone, BUSY_SECONDS) / BUSY_ROUNDS;
      two += ts_time_mean (train, together, BUSY_SECONDS) / BUSY_ROUNDS;
    }
  g_atomic_int_set (&stop, TRUE);
  g_thread_join (rival);

  g_print ("| %s |", workload->title);
  print_time (one);
  print_time (two);
  g_print (" %.2fx |\n", one / two);
}

/* These slow OpenBLAS down, and it reads them before main() begins. */
static void
restart_without_overrides (char **argv)
{
  if (g_getenv ("OPENBLAS_CORETYPE") == NULL && g_getenv ("OPENBLAS_L2_SIZE") == NULL)
    return;
  g_unsetenv ("OPENBLAS_CORETYPE");
  g_unsetenv ("OPENBLAS_L2_SIZE");
  execv ("/proc/self/exe", argv);
}

/* Returns the processor's peak. */
static double
print_heading (void)
{
  double peak = 0;

  for (int i = 0; i < PEAK_TRIES; i++)
    peak = MAX (peak, measure_peak ());
  g_print ("Milliseconds per epoch. A dash is a peer that is absent, or not run on that work.\n"
           "Cores: %u. Peak: %.0f GFLOP/s. Kernels: %s. OpenBLAS: %s.\n\n",
           g_get_num_processors (), peak / 1e9, ts_kernels_get ()->name, ts_blas_get_name ());
  g_print ("| work | Thetascope | FANN | scikit-learn | PyTorch | JAX | against the fastest | "
           "share of peak |\n"
           "|---|--:|--:|--:|--:|--:|--:|--:|\n");
  return peak;
}

int
main (int argc, char **argv)
{
  const TsWorkload *workload;
  double peak = 0;
  gboolean busy;

  g_return_val_if_fail (argc >= 2, 2);

  restart_without_overrides (argv);
  arguments = (const char *const *) argv + 2;
  busy = g_str_equal (argv[1], "--busy");
  if (busy)
    g_print ("| work, beside a busy core | one thread | two threads | gain |\n|---|--:|--:|--:|\n");
  else
    peak = print_heading ();

  for (int i = 0; (workload = ts_workload_get (i)) != NULL; i++)
    if (is_workload_wanted (workload))
      {
        g_autofree char *data = workload->make_data ();

        if (data != NULL && busy)
          print_busy_row (workload, data);
        else if (data != NULL)
          print_row (workload, data, argv[1], peak);
        else
          g_print ("| %s | its data is not installed |\n", workload->title);
      }
  return 0;
}
