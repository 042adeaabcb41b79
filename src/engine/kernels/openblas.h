/* Every call into OpenBLAS goes through TS_BLAS() or TS_BLAS_MATRIX().
 *
 * The library is loaded at its first use, not linked. Linked, it would start a thread for each core
 * before main(), and each would take 128 MB of addresses, or try for ever to get them. */

#pragma once

#include <glib.h>

#ifdef TS_CBLAS_IN_FOLDER
#include <openblas/cblas.h>
#else
#include <cblas.h>
#endif

/* clang-format off */
#define TS_BLAS_FUNCTIONS(F)                                                                       \
  F (daxpy) F (dcopy) F (ddot) F (dscal) F (dsdot) F (dsyrk) F (dtrsm) F (dtrsv) F (isamax)        \
  F (saxpy) F (scopy) F (sdot) F (sgemm) F (sgemv) F (snrm2) F (sscal)
/* clang-format on */

#define TS_BLAS_DECLARE(name) __typeof__ (cblas_##name) *(name);

typedef struct
{
  TS_BLAS_FUNCTIONS (TS_BLAS_DECLARE)
  const char *kernels;  /* the name of those that it chose for this processor */
  gboolean takes_turns; /* TS_BLAS_MATRIX() then admits one thread at a time */
} TsOpenBlas;

/* FALSE if there is no memory for the library. Ask first, since what follows cannot do without. */
gboolean ts_openblas_load (void);

const TsOpenBlas *ts_openblas_get (void);
const TsOpenBlas *ts_openblas_enter (void);
void ts_openblas_leave (void);

/* cblas_@name, for the functions of vectors alone, and for those that take a matrix. */
#define TS_BLAS(name, ...) ts_openblas_get ()->name (__VA_ARGS__)
#define TS_BLAS_MATRIX(name, ...) (ts_openblas_enter ()->name (__VA_ARGS__), ts_openblas_leave ())
