/* The engine's own matrix products against CBLAS, on the three products that a layer needs. The
 * engine should use its own only where they are about 1.5 times as fast, or more. */

#include "../engine/layer-products.h"
#include "timing.h"

#include <math.h>
#include <stdlib.h>

/* Not a power of two, which would make the matrices collide in the cache. */
#define N_FLOATS ((1 << 20) + 22 * TS_LINE)
#define ROUNDS 5

static const Layer layers[] = {
  { 2, 5, 16 },     { 8, 1, 16 },     { 8, 8, 16 },     { 8, 8, 64 },      { 16, 16, 16 },
  { 32, 32, 32 },   { 64, 3, 32 },    { 64, 25, 64 },   { 64, 64, 32 },    { 131, 67, 64 },
  { 512, 10, 128 }, { 256, 256, 16 }, { 784, 64, 128 }, { 512, 256, 256 },
};

/* Of a's and δ's values, for the products that skip zeros. */
static const double densities[] = { 0.5, 0.4, 0.25 };

typedef enum
{
  BY_BLAS,
  IN_REGISTERS,
  SPARSELY,
} Way;

/* Two threads multiply at once, as in training, since OpenBLAS has a lock that they share. */
static struct
{
  float weights[N_FLOATS], values[N_FLOATS], result[N_FLOATS], scratch[N_FLOATS];
} * buffers;

typedef struct
{
  Way way;
  Layer layer;
  int first, end; /* among forward, backward and the gradient */
  int thread;
  double seconds;
} Job;

/* Only the values have zeros, so they stand for whichever factor may be skipped. */
static TsProduct
get_product (Layer l, Direction direction, int thread)
{
  const float *dense = buffers[thread].weights, *values = buffers[thread].values;

  return describe_product (l, direction, dense, direction == GRADIENT ? dense : values, values,
                           buffers[thread].result);
}

static void
multiply_repeatedly (gpointer data, int repeats)
{
  const Job *job = data;

  for (int which = job->first; which < job->end; which++)
    {
      const TsProduct p = get_product (job->layer, which, job->thread);

      for (int i = 0; i < repeats; i++)
        if (job->way == BY_BLAS)
          ts_blas_multiply (&p);
        else if (job->way == IN_REGISTERS)
          ts_kernels_get ()->multiply (&p);
        else
          ts_kernels_get ()->multiply_sparsely (&p, get_sparse_factor (which),
                                                buffers[job->thread].scratch);
    }
}

static gpointer
time_job (gpointer data)
{
  Job *job = data;

  job->seconds = ts_time_median (multiply_repeatedly, job, 0.004);
  return NULL;
}

static double
time_on_two_threads (Job job)
{
  Job other = job;
  GThread *thread;

  other.thread = 1;
  thread = g_thread_new ("other", time_job, &other);
  time_job (&job);
  g_thread_join (thread);
  return (job.seconds + other.seconds) / 2;
}

/* How many times as fast as BLAS. The two take turns, and each keeps its best. */
static double
compare (Job ours)
{
  Job blas = ours;
  double our_time = NAN, blas_time = NAN;

  blas.way = BY_BLAS;
  for (int round = 0; round < ROUNDS; round++)
    {
      our_time = fmin (our_time, time_on_two_threads (ours));
      blas_time = fmin (blas_time, time_on_two_threads (blas));
    }
  return blas_time / our_time;
}

static void
draw_values (double density)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int i = 0; i < N_FLOATS; i++)
    buffers[0].values[i] = buffers[1].values[i] = g_rand_double (rand) < density;
}

static void
print_row (Layer l)
{
  const TsProduct forward = get_product (l, FORWARD, 0);
  gboolean by_blas =
      ts_blas_suits_layer (l.n_inputs, l.n_units) && ts_blas_suits_product (&forward);

  g_print ("| %d | %d | %d | %s | %.2f |", l.n_inputs, l.n_units, l.n_rows,
           by_blas ? "CBLAS" : "ours", compare ((Job){ IN_REGISTERS, l, 0, 3 }));
  for (gsize i = 0; i < G_N_ELEMENTS (densities); i++)
    if (ts_get_thinness (l.n_inputs, l.n_units, l.n_rows) <= TS_THINNEST_SPARSE)
      {
        draw_values (densities[i]);
        g_print (" %.2f, %.2f |", compare ((Job){ SPARSELY, l, 0, 2 }),
                 compare ((Job){ SPARSELY, l, 2, 3 }));
      }
    else
      g_print (" |");
  g_print ("\n");
}

int
main (void)
{
  const gsize n_floats = 2 * sizeof *buffers / sizeof (float);
  float *floats = ts_floats_try_new (n_floats);

  for (gsize i = 0; i < n_floats; i++)
    floats[i] = 0.5F;
  buffers = (gpointer) floats;

  g_print ("Times as fast as CBLAS. Ours: %s. OpenBLAS: %s.\n"
           "Where zeros are skipped: first forward and backward, then the gradient.\n\n"
           "| inputs | units | rows | in use without zeros | ours |",
           ts_kernels_get ()->name, ts_blas_get_name ());
  for (gsize i = 0; i < G_N_ELEMENTS (densities); i++)
    g_print (" %.0f%% zeros |", 100 * (1 - densities[i]));
  g_print ("\n|--:|--:|--:|---|--:|--:|--:|--:|\n");
  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    print_row (layers[i]);
  free (floats);
  return 0;
}
