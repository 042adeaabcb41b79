/* The number formatting of text.h, several times quicker than printf. */

#include "base/number.h"
#include "base/text.h"

#include <math.h>

#define MAX_QUICK_DIGITS 12
#define LOG10_OF_2 0.30102999566398120

/* Several times the relative error that shift() can gather. */
#define SHIFT_ERROR 4e-15

static double
shift (double value, int places)
{
  for (; places > TS_MAX_EXACT_POWER; places -= TS_MAX_EXACT_POWER)
    value *= ts_powers_of_ten[TS_MAX_EXACT_POWER];
  for (; places < -TS_MAX_EXACT_POWER; places += TS_MAX_EXACT_POWER)
    value /= ts_powers_of_ten[TS_MAX_EXACT_POWER];
  return places >= 0 ? value * ts_powers_of_ten[places] : value / ts_powers_of_ten[-places];
}

/* FALSE if the value is too near a tie to be sure of the rounding. */
static gboolean
round_to_digits (double magnitude, int digits, guint64 *whole, int *exponent)
{
  double shifted, fraction;

  *exponent = (int) floor (ilogb (magnitude) * LOG10_OF_2);
  *exponent += shift (magnitude, digits - 1 - *exponent) >= ts_powers_of_ten[digits];
  shifted = shift (magnitude, digits - 1 - *exponent);

  *whole = (guint64) shifted;
  fraction = shifted - (double) *whole;
  *whole += fraction > 0.5;
  if (*whole == (guint64) ts_powers_of_ten[digits])
    {
      *whole /= 10;
      ++*exponent;
    }
  return fabs (fraction - 0.5) > shifted * SHIFT_ERROR;
}

/* The four digits of @n, found side by side in one word. */
static void
write_four_digits (char *text, guint32 n)
{
  guint32 pairs = n / 100 | (n % 100) << 16;
  guint32 tens = (pairs * 103) >> 10 & 0x000f000f;
  guint32 word = GUINT32_TO_LE (tens | (pairs - 10 * tens) << 8 | 0x30303030);

  memcpy (text, &word, sizeof word);
}

/* Puts the point after @n_before digits, which may be none or fewer, and drops trailing zeros. It
 * writes more than it keeps, since work of a fixed length has no branch to mispredict. */
static char *
write_decimal (char *text, guint64 whole, int digits, int n_before)
{
  char *figures = text + (n_before > 0 ? 1 : 2 - n_before);
  int n = digits;

  whole *= (guint64) ts_powers_of_ten[MAX_QUICK_DIGITS - digits];
  memcpy (text, "0.000", sizeof "0.000");
  write_four_digits (figures, (guint32) (whole / 100000000));
  write_four_digits (figures + 4, (guint32) (whole / 10000 % 10000));
  write_four_digits (figures + 8, (guint32) (whole % 10000));
  while (n > MAX (n_before, 1) && figures[n - 1] == '0')
    n--;

  for (int i = 0; i < n_before; i++)
    {
      text[i] = figures[i];
      figures[i] = '.';
    }
  return figures + n - (n == n_before);
}

static char *
write_exponent (char *end, int exponent)
{
  *end++ = 'e';
  *end++ = exponent < 0 ? '-' : '+';
  *end++ = (char) ('0' + ABS (exponent) / 10);
  *end++ = (char) ('0' + ABS (exponent) % 10);
  return end;
}

static char *
write_slowly (char *text, double value, int digits)
{
  char format[16];

  g_snprintf (format, sizeof format, "%%.%dg", digits);
  return text + strlen (g_ascii_formatd (text, TS_NUMBER_ROOM, format, value));
}

char *
ts_text_write_number (char *text, double value, int digits)
{
  double magnitude = fabs (value);
  char *end = text + (signbit (value) != 0);
  guint64 whole;
  int exponent;

  *text = '-';
  if (magnitude == 0)
    {
      *end = '0';
      return end + 1;
    }
  if (!(magnitude > 1e-60 && magnitude < 1e60) || digits < 1 || digits > MAX_QUICK_DIGITS
      || !round_to_digits (magnitude, digits, &whole, &exponent))
    return write_slowly (text, value, digits);
  if (exponent >= -4 && exponent < digits)
    return write_decimal (end, whole, digits, exponent + 1);
  return write_exponent (write_decimal (end, whole, digits, 1), exponent);
}

void
ts_text_append_number (GString *out, double value, int digits)
{
  char text[TS_NUMBER_ROOM];

  g_string_append_len (out, text, ts_text_write_number (text, value, digits) - text);
}

/* No power of ten below 1 is exact in binary, so arithmetic would miss the nearest double. */
double
ts_round_to_digits (double value, int digits)
{
  g_autoptr (GString) decimal = g_string_new (NULL);

  ts_text_append_number (decimal, value, digits);
  return g_ascii_strtod (decimal->str, NULL);
}
