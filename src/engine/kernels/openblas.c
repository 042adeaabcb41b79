#include "engine/kernels/openblas.h"

#include "base/memory.h"
#include "base/output.h"

#include <dlfcn.h>
#include <glib/gi18n.h>

#define LIBRARY "libopenblas.so.0"

/* The workspace of one call, and some to spare. The OpenMP build takes another as it loads. */
#define WORKSPACE_BYTES 160e6
#define CODE_BYTES 40e6

static TsOpenBlas blas;
static GMutex turn;

/* The engine divides the work itself. OpenMP counts threads for each caller, and only the
 * environment reaches them all. That may be changed only before there are threads. */
__attribute__ ((constructor)) static void
forbid_threads (void)
{
  g_setenv ("OPENBLAS_NUM_THREADS", "1", TRUE);
  g_setenv ("OMP_NUM_THREADS", "1", TRUE);
}

static gpointer
require (gpointer found)
{
  if (found != NULL)
    return found;

  /* Translators: %s is the system's reason. */
  g_printerr (_ ("Thetascope needs OpenBLAS, which could not be loaded: %s.\n"), dlerror ());
  ts_output_exit (EXIT_FAILURE);
}

static gboolean
has_room (double bytes)
{
  return !ts_memory_is_capped () || ts_memory_get_free () >= bytes;
}

#define FIND(name) ((__typeof__ (name) *) require (dlsym (library, #name)))
#define FILL(name) blas.name = FIND (cblas_##name);

static gpointer
load (gpointer unused)
{
  gpointer library;

  if (!has_room (CODE_BYTES + WORKSPACE_BYTES))
    return NULL;

  library = require (dlopen (LIBRARY, RTLD_LAZY));
  if (!has_room (WORKSPACE_BYTES))
    return NULL;

  TS_BLAS_FUNCTIONS (FILL)
  blas.kernels = FIND (openblas_get_corename) ();

  /* The serial build may give two threads the same workspace. Any build spins for ever if it
   * cannot get another, so under a cap it keeps to the one that it takes here. */
  blas.takes_turns =
      FIND (openblas_get_parallel) () == OPENBLAS_SEQUENTIAL || ts_memory_is_capped ();
  if (ts_memory_is_capped ())
    blas.dtrsv (CblasRowMajor, CblasLower, CblasNoTrans, CblasUnit, 1, &(double){ 1 }, 1,
                &(double){ 1 }, 1);
  return &blas;
}

gboolean
ts_openblas_load (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load, NULL) != NULL;
}

const TsOpenBlas *
ts_openblas_get (void)
{
  if (!ts_openblas_load ())
    ts_memory_give_up ();
  return &blas;
}

const TsOpenBlas *
ts_openblas_enter (void)
{
  if (ts_openblas_get ()->takes_turns)
    g_mutex_lock (&turn);
  return &blas;
}

void
ts_openblas_leave (void)
{
  if (blas.takes_turns)
    g_mutex_unlock (&turn);
}
