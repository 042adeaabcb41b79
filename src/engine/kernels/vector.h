/* A vector as wide as the instruction set being compiled for. This is the only file that knows
 * which one that is. */

#pragma once

#include <glib.h>
#include <math.h>
#include <string.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define LANES 16
#define REGISTERS 32
#define NATIVE(operation) _mm512_##operation##_ps
#define EACH_LANE(f, i)                                                                            \
  FOUR_LANES (f, i, 0), FOUR_LANES (f, i, 4), FOUR_LANES (f, i, 8), FOUR_LANES (f, i, 12)
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define REGISTERS 16
#define NATIVE(operation) _mm256_##operation##_ps
#define EACH_LANE(f, i) FOUR_LANES (f, i, 0), FOUR_LANES (f, i, 4)
#else
#define LANES 4
#ifdef __aarch64__
#define REGISTERS 32
#else
#define REGISTERS 16
#endif
#define EACH_LANE(f, i) FOUR_LANES (f, i, 0)
#endif

/* Where each lane of a shuffle comes from. The lanes of b are numbered after those of a. */
#define SHUFFLE(a, b, f, i) __builtin_shufflevector (a, b, EACH_LANE (f, i))
#define FOUR_LANES(f, i, lane) f (i, lane), f (i, (lane) + 1), f (i, (lane) + 2), f (i, (lane) + 3)
#define ZIPPED(first, lane) ((first) + (lane) / 4 * 4 + (lane) % 4 / 2 + (lane) % 2 * LANES)
#define EVEN_GROUPS(n, lane) ((lane) + (lane) / (n) % 2 * (LANES - (n)))
#define ODD_GROUPS(n, lane) (EVEN_GROUPS (n, lane) + (n) % LANES)
#define SHIFTED(first, lane) ((first) + (lane))
#define SWAPPED(distance, lane) (((lane) ^ (distance)) % LANES)
#define REPEATED(n, lane) ((lane) % (n))

/* For functions whose constant arguments must fold, or whose vectors must stay in registers. */
#ifdef TS_SANITIZED
#define INLINE static inline /* instrumented, that much code takes minutes to compile */
#else
#define INLINE static inline __attribute__ ((always_inline))
#endif

typedef float Vector __attribute__ ((vector_size (LANES * 4)));
typedef gint32 Mask __attribute__ ((vector_size (LANES * 4)));
typedef guint32 Bits __attribute__ ((vector_size (LANES * 4)));
typedef float Unaligned __attribute__ ((vector_size (LANES * 4), aligned (4)));

INLINE Vector
splat (float value)
{
  return value - (Vector){ 0 };
}

INLINE Mask
lane_numbers (void)
{
  Mask numbers = { 0 };

#pragma GCC unroll 16
  for (int i = 0; i < LANES; i++)
    numbers[i] = i;
  return numbers;
}

INLINE Vector
load (const float *from)
{
  return *(const Unaligned *) from;
}

INLINE void
store (float *to, Vector value)
{
  *(Unaligned *) to = value;
}

/* Reads @n lanes, or all if there are fewer. The others are 0. */
INLINE Vector
load_some (const float *from, int n)
{
  if (n >= LANES)
    return load (from);
#if LANES == 16
  return _mm512_maskz_loadu_ps ((1U << n) - 1, from);
#elif LANES == 8
  return _mm256_maskload_ps (from, (__m256i) (lane_numbers () < n));
#else
  return (Vector){ n > 0 ? from[0] : 0, n > 1 ? from[1] : 0, n > 2 ? from[2] : 0, 0 };
#endif
}

INLINE void
store_some (float *to, Vector value, int n)
{
  if (n >= LANES)
    store (to, value);
  else
#if LANES == 16
    _mm512_mask_storeu_ps (to, (1U << n) - 1, value);
#else
    {
      /* AVX2 has a masked store, but AMD's processors are very slow at it. */
      if (LANES > 4 && (n & 4) != 0)
        {
          memcpy (to, &value, 4 * sizeof (float));
          value = SHUFFLE (value, value, SWAPPED, 4);
          to += 4;
        }
      if ((n & 2) != 0)
        {
          memcpy (to, &value, 2 * sizeof (float));
          value = SHUFFLE (value, value, SWAPPED, 2);
          to += 2;
        }
      if ((n & 1) != 0)
        *to = value[0];
    }
#endif
}

/* a × b + c. Spelt out, so that every loop rounds alike whatever the compiler would fuse. */
INLINE Vector
multiply_add (Vector a, Vector b, Vector c)
{
#ifdef NATIVE
  return NATIVE (fmadd) (a, b, c);
#else
  return a * b + c;
#endif
}

INLINE Vector
choose (Mask condition, Vector yes, Vector no)
{
  return (Vector) ((condition & (Mask) yes) | (~condition & (Mask) no));
}

/* @value, with one lane taken from @other. */
INLINE Vector
with_lane (Vector value, int lane, Vector other)
{
#if LANES == 16
  return _mm512_mask_blend_ps (1U << lane, value, other);
#else
  return choose (lane_numbers () == lane, other, value);
#endif
}

INLINE Vector
only_if (Mask condition, Vector value)
{
  return (Vector) (condition & (Mask) value);
}

/* A bit for each lane, the first lowest. */
INLINE guint32
to_bits (Mask condition)
{
#if LANES == 16
  return _mm512_movepi32_mask ((__m512i) condition);
#elif LANES == 8
  return _mm256_movemask_ps ((__m256) condition);
#else
  condition &= (Mask){ 1, 2, 4, 8 };
  return condition[0] | condition[1] | condition[2] | condition[3];
#endif
}

/* These two pass on a NaN in @value, so that divergence stays visible. */
INLINE Vector
at_least (Vector value, Vector limit)
{
#ifdef NATIVE
  return NATIVE (max) (limit, value);
#else
  return choose (value < limit, limit, value);
#endif
}

INLINE Vector
at_most (Vector value, Vector limit)
{
#ifdef NATIVE
  return NATIVE (min) (limit, value);
#else
  return choose (value > limit, limit, value);
#endif
}

INLINE Vector
square_root (Vector value)
{
#ifdef NATIVE
  return NATIVE (sqrt) (value);
#else
#pragma GCC unroll 16
  for (int i = 0; i < LANES; i++)
    value[i] = sqrtf (value[i]);
  return value;
#endif
}

/* These work within each group of four lanes. */
INLINE Vector
zip_low (Vector a, Vector b)
{
  return SHUFFLE (a, b, ZIPPED, 0);
}

INLINE Vector
zip_high (Vector a, Vector b)
{
  return SHUFFLE (a, b, ZIPPED, 2);
}

/* In groups of 4 or 8 lanes, the odd ones of @a change places with the even ones of @b. */
INLINE void
trade_lanes (Vector *a, Vector *b, int n)
{
  const Vector first = *a, second = *b;

  *a = n == 4 ? SHUFFLE (first, second, EVEN_GROUPS, 4) : SHUFFLE (first, second, EVEN_GROUPS, 8);
  *b = n == 4 ? SHUFFLE (first, second, ODD_GROUPS, 4) : SHUFFLE (first, second, ODD_GROUPS, 8);
}

/* The last lane of @a, and then all but the last of @b. */
INLINE Vector
shift_in (Vector a, Vector b)
{
  return SHUFFLE (a, b, SHIFTED, LANES - 1);
}

/* The sum of the first @n lanes, in every lane. The others must be 0. */
INLINE Vector
spread_sum (Vector value, int n)
{
  if (LANES > 8 && n > 8)
    value += SHUFFLE (value, value, SWAPPED, 8);
  if (LANES > 4 && n > 4)
    value += SHUFFLE (value, value, SWAPPED, 4);
  if (n > 2)
    value += SHUFFLE (value, value, SWAPPED, 2);
  value += SHUFFLE (value, value, SWAPPED, 1);
  return SHUFFLE (value, value, REPEATED, 2);
}

/* The sums of the lanes of four vectors, in every group of four lanes. */
INLINE Vector
spread_four_sums (const Vector v[4])
{
  const Vector even = zip_low (v[0], v[2]) + zip_high (v[0], v[2]);
  const Vector odd = zip_low (v[1], v[3]) + zip_high (v[1], v[3]);
  Vector sums = zip_low (even, odd) + zip_high (even, odd);

  if (LANES > 4)
    sums += SHUFFLE (sums, sums, SWAPPED, 4);
  if (LANES > 8)
    sums += SHUFFLE (sums, sums, SWAPPED, 8);
  return sums;
}

INLINE float
add_lanes (Vector value)
{
  return spread_sum (value, LANES)[0];
}
