/* Elementary functions of a vector, good to a few units in the last place. They are Taylor series
 * on a reduced range, summed in pairs of terms to keep the chain of dependent steps short. */

#pragma once

#include "engine/kernels/vector.h"

#define LN2_HIGH 0.693359375F /* so few bits that its multiples are exact */
#define LN2_LOW ((float) (G_LN2 - LN2_HIGH))
#define PI_HIGH 3.140625F
#define PI_MIDDLE 0.0009675025939941406F
#define PI_LOW ((float) (G_PI - PI_HIGH - PI_MIDDLE))

/* Adding this rounds to a whole number, and leaves that number in the lowest bits. */
#define ROUNDER 0x1.8p23F

INLINE Vector
magnitude (Vector x)
{
  return (Vector) ((Mask) x & G_MAXINT32);
}

INLINE Vector
sign (Vector x)
{
  return only_if (x > 0, splat (1)) - only_if (x < 0, splat (1));
}

INLINE Vector
line (Vector x, float intercept, float slope)
{
  return multiply_add (x, splat (slope), splat (intercept));
}

/* Splits e^x into @power × (1 + the result), where @power is a power of two. */
INLINE Vector
split_exponential (Vector x, Vector *power)
{
  Vector limited = at_most (at_least (x, splat (-88)), splat (88));
  Vector rounded = line (limited, ROUNDER, (float) (1 / G_LN2));
  Vector n = rounded - ROUNDER;
  Vector r = multiply_add (n, splat (-LN2_LOW), multiply_add (n, splat (-LN2_HIGH), limited));
  Vector r2 = r * r;
  Vector low = multiply_add (r2, line (r, 1.F / 2, 1.F / 6), r);
  Vector high = multiply_add (r2, line (r, 1.F / 720, 1.F / 5040), line (r, 1.F / 24, 1.F / 120));

  *power = (Vector) (((Bits) rounded + 127) << 23);
  return multiply_add (r2 * r2, high, low);
}

INLINE Vector
exponential (Vector x)
{
  Vector power;
  Vector rest = split_exponential (x, &power);

  return multiply_add (rest, power, power);
}

INLINE Vector
sigmoid (Vector x)
{
  Vector power;
  Vector rest = split_exponential (-x, &power);

  return 1 / multiply_add (rest, power, power + 1);
}

INLINE Vector
hyperbolic_tangent (Vector x)
{
  Vector power;
  Vector rest = split_exponential (at_most (x + x, splat (40)), &power);
  Vector grown = multiply_add (rest, power, power - 1);

  return grown / (grown + 2);
}

/* ln (1 + x) for x from 0 to 1, as 2 artanh (x / (2 + x)). */
INLINE Vector
log_one_plus (Vector x)
{
  Vector s = x / (x + 2);
  Vector s2 = s * s;
  Vector s4 = s2 * s2;
  Vector low = multiply_add (s4, line (s2, 2.F / 5, 2.F / 7), line (s2, 2, 2.F / 3));
  Vector high = multiply_add (s4, line (s2, 2.F / 13, 2.F / 15), line (s2, 2.F / 9, 2.F / 11));

  return s * multiply_add (s4 * s4, high, low);
}

/* For finite x of at least 1. */
INLINE Vector
logarithm (Vector x)
{
  Vector exponent = __builtin_convertvector(((Mask) x >> 23) - 127, Vector);
  Vector mantissa = (Vector) (((Mask) x & 0x7fffff) | (Mask) splat (1));

  return multiply_add (exponent, splat (G_LN2), log_one_plus (mantissa - 1));
}

INLINE Vector
sine_or_cosine (Vector x, const gboolean is_sine)
{
  Vector rounded = line (x, ROUNDER, (float) (1 / G_PI));
  Vector n = rounded - ROUNDER;
  Bits flip = (Bits) rounded << 31;
  Vector r = multiply_add (n, splat (-PI_MIDDLE), multiply_add (n, splat (-PI_HIGH), x));
  Vector r2, r4, odd, even;

  /* The limits only matter where x is so large that it has no digits left for a phase. */
  r = at_most (at_least (multiply_add (n, splat (-PI_LOW), r), splat (-2)), splat (2));
  r2 = r * r;
  r4 = r2 * r2;
  odd = multiply_add (r4, line (r2, -1.F / 39916800, 1.F / 6227020800),
                      line (r2, -1.F / 5040, 1.F / 362880));
  odd = multiply_add (r4, odd, line (r2, -1.F / 6, 1.F / 120));
  even = multiply_add (r4, line (r2, -1.F / 3628800, 1.F / 479001600),
                       line (r2, -1.F / 720, 1.F / 40320));
  even = multiply_add (r4, even, line (r2, -1.F / 2, 1.F / 24));

  if (is_sine)
    return (Vector) ((Bits) multiply_add (r2 * r, odd, r) ^ flip);
  return (Vector) ((Bits) multiply_add (r2, even, splat (1)) ^ flip);
}

INLINE Vector
sine (Vector x)
{
  return sine_or_cosine (x, TRUE);
}

INLINE Vector
cosine (Vector x)
{
  return sine_or_cosine (x, FALSE);
}
