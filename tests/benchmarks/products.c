/* The engine's own matrix products against CBLAS, on the three products that a layer needs. The
 * engine should use its own only where they are about 1.5 times as fast, or more. */

#include "engine/kernels.h"
#include "timing.h"

#include <math.h>
#include <stdlib.h>

/* Not a power of two, which would make the matrices collide in the cache. */
#define N_FLOATS ((1 << 20) + 22 * TS_LINE)
#define ROUNDS 5

typedef struct
{
  int n_inputs, n_units, n_rows;
} Layer;

static const Layer layers[] = {
  { 2, 5, 16 },     { 8, 1, 16 },     { 8, 8, 16 },     { 8, 8, 64 },      { 16, 16, 16 },
  { 32, 32, 32 },   { 64, 3, 32 },    { 64, 25, 64 },   { 64, 64, 32 },    { 131, 67, 64 },
  { 512, 10, 128 }, { 256, 256, 16 }, { 784, 64, 128 }, { 512, 256, 256 },
};

/* Of a's and δ's values, for the products that skip zeros. */
static const double densities[] = { 0.5, 0.4, 0.25 };

typedef enum
{
  BY_LIBRARY,
  IN_REGISTERS,
  SPARSELY,
} Way;

typedef struct
{
  float *weights, *values, *result, *scratch;
} Memory;

typedef struct
{
  Way way;
  const TsProduct *products;
  int n_products;
  const Memory *memory;
} Job;

static void
multiply (const Job *job, const TsProduct *p)
{
  if (job->way == BY_LIBRARY)
    ts_library_multiply (p);
  else if (job->way == IN_REGISTERS)
    ts_kernels_get ()->multiply (p);
  else
    ts_kernels_get ()->multiply_sparsely (
        p, p->a == job->memory->values ? TS_FACTOR_A : TS_FACTOR_B, job->memory->scratch);
}

static void
multiply_repeatedly (gpointer data, int repeats)
{
  const Job *job = data;

  for (int i = 0; i < repeats; i++)
    for (int p = 0; p < job->n_products; p++)
      multiply (job, &job->products[p]);
}

/* Forward, backward and the gradient, with the strides that a pass gives them. */
static void
describe_products (Layer l, const Memory *m, TsProduct products[3])
{
  gsize rows = ts_pass_choose_stride (l.n_rows), inputs = ts_pass_choose_stride (l.n_inputs);
  gsize width = l.n_inputs + 1;

  products[0] = (TsProduct){ l.n_units, l.n_rows,  l.n_inputs + 1, m->weights, width,
                             1,         m->values, rows,           m->result,  rows };
  products[1] = (TsProduct){ l.n_inputs, l.n_rows,  l.n_units, m->weights + 1, 1,
                             width,      m->values, rows,      m->result,      rows };
  products[2] = (TsProduct){ l.n_units, l.n_inputs, l.n_rows, m->values,     rows,
                             1,         m->weights, inputs,   m->result + 1, width };
}

/* How many times as fast as the library. The two take turns, and each keeps its best. */
static double
compare (Job ours)
{
  Job library = ours;
  double our_time = NAN, library_time = NAN;

  library.way = BY_LIBRARY;
  for (int round = 0; round < ROUNDS; round++)
    {
      our_time = fmin (our_time, ts_time_median (multiply_repeatedly, &ours, 0.002));
      library_time = fmin (library_time, ts_time_median (multiply_repeatedly, &library, 0.002));
    }
  return library_time / our_time;
}

static void
draw_values (const Memory *memory, double density)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int i = 0; i < N_FLOATS; i++)
    memory->values[i] = g_rand_double (rand) < density;
}

static void
print_row (Layer l, const Memory *memory)
{
  TsProduct products[3];
  gboolean by_library;

  describe_products (l, memory, products);
  by_library =
      ts_library_suits_layer (l.n_inputs, l.n_units) && ts_library_suits_product (products);
  g_print ("| %d | %d | %d | %s | %.2f |", l.n_inputs, l.n_units, l.n_rows,
           by_library ? "CBLAS" : "ours", compare ((Job){ IN_REGISTERS, products, 3, memory }));
  for (gsize i = 0; i < G_N_ELEMENTS (densities); i++)
    if (ts_get_thinness (l.n_inputs, l.n_units, l.n_rows) <= TS_THINNEST_SPARSE)
      {
        draw_values (memory, densities[i]);
        g_print (" %.2f, %.2f |", compare ((Job){ SPARSELY, products, 2, memory }),
                 compare ((Job){ SPARSELY, products + 2, 1, memory }));
      }
    else
      g_print (" |");
  g_print ("\n");
}

int
main (void)
{
  float *floats = ts_floats_try_new (4 * N_FLOATS);
  Memory memory = { floats, floats + N_FLOATS, floats + 2 * N_FLOATS, floats + 3 * N_FLOATS };

  for (int i = 0; i < 4 * N_FLOATS; i++)
    floats[i] = 0.5F;

  g_print ("Times as fast as CBLAS, on one core. Ours: %s. OpenBLAS: %s.\n"
           "Where zeros are skipped: first forward and backward, then the gradient.\n\n"
           "| inputs | units | rows | in use without zeros | ours |",
           ts_kernels_get ()->name, ts_library_get_name ());
  for (gsize i = 0; i < G_N_ELEMENTS (densities); i++)
    g_print (" %.0f%% zeros |", 100 * (1 - densities[i]));
  g_print ("\n|--:|--:|--:|---|--:|--:|--:|--:|\n");
  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    print_row (layers[i], &memory);
  free (floats);
  return 0;
}
