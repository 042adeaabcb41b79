#include "engine/kernels/kernels.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

extern const TsKernels ts_kernels_baseline, ts_kernels_avx2, ts_kernels_avx512;

static const TsKernels *chosen;

const TsKernels *
ts_kernels_list (int index)
{
  const TsKernels *usable[3];
  int n = 0;

#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512dq")
      && __builtin_cpu_supports ("avx512vl"))
    usable[n++] = &ts_kernels_avx512;
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma"))
    usable[n++] = &ts_kernels_avx2;
#endif
  usable[n++] = &ts_kernels_baseline;
  return index < n ? usable[index] : NULL;
}

const TsKernels *
ts_kernels_get (void)
{
  const TsKernels *kernels = g_atomic_pointer_get (&chosen);

  return kernels != NULL ? kernels : ts_kernels_list (0);
}

void
ts_kernels_use (const TsKernels *kernels)
{
  g_atomic_pointer_set (&chosen, kernels);
}

guint64
ts_denormals_flush (void)
{
  guint64 mode = 0;

#if defined(__x86_64__)
  mode = _mm_getcsr ();
  _mm_setcsr (mode | 0x8040); /* in results and in operands */
#elif defined(__aarch64__)
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  __asm__ volatile("msr fpcr, %0" : : "r"(mode | 1 << 24));
#endif
  return mode;
}

void
ts_denormals_restore (guint64 mode)
{
#if defined(__x86_64__)
  _mm_setcsr (mode);
#elif defined(__aarch64__)
  __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#endif
}
