/* Works on many bytes of text at once. A loop over single bytes would have to guess where each
 * field ends, and a wrong guess costs the processor more than a whole number does here. */

#pragma once

#include <glib.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Compiles a function for AVX2 and AVX-512 too, and chooses as the program starts. Sanitizers are
 * not ready by then. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)                               \
    && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define TS_WIDE_VECTORS __attribute__ ((target_clones ("avx512f", "avx2", "default")))
#else
#define TS_WIDE_VECTORS
#endif

#define TS_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

/* Eight bytes, the first lowest. */
static inline guint64
ts_bytes_load (const char *text)
{
  guint64 bytes;

  memcpy (&bytes, text, sizeof bytes);
  return GUINT64_FROM_LE (bytes);
}

/* The same, with each digit turned into its value. */
static inline guint64
ts_bytes_load_digits (const char *text)
{
  return ts_bytes_load (text) ^ TS_EACH_BYTE ('0');
}

/* 0 if all eight are digits. Otherwise the lowest bit set lies in the first byte that is not. */
static inline guint64
ts_bytes_find_nondigits (guint64 digits)
{
  return ((digits + TS_EACH_BYTE (0x80 - 10)) | digits) & TS_EACH_BYTE (0x80);
}

/* The number that eight digits spell. Neighbours join in twos, then fours, then all. */
static inline guint64
ts_bytes_join_digits (guint64 digits)
{
  digits = (digits * 10 + (digits >> 8)) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  digits = (digits * 100 + (digits >> 16)) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  return (digits & G_MAXUINT32) * 10000 + (digits >> 32);
}

/* A bit for each of 64 bytes, the first lowest, set where the byte is @a, @b or @c. */
static inline guint64
ts_bytes_find (const char *text, char a, char b, char c)
{
  typedef char Sixteen __attribute__ ((vector_size (16)));
  guint64 bits = 0;

  for (int i = 0; i < 64; i += 16)
    {
      Sixteen bytes;

      memcpy (&bytes, text + i, sizeof bytes);
      bytes = (Sixteen) ((bytes == a) | (bytes == b) | (bytes == c));
#ifdef __SSE2__
      bits |= (guint64) _mm_movemask_epi8 ((__m128i) bytes) << i;
#else
      /* The product gathers one bit of each byte in its top byte. */
      for (int half = 0; half < 16; half += 8)
        bits |= ((ts_bytes_load ((const char *) &bytes + half) & TS_EACH_BYTE (1))
                     * G_GUINT64_CONSTANT (0x0102040810204080)
                 >> 56)
                << (i + half);
#endif
    }
  return bits;
}
