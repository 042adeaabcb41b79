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
  shifted = shift (magnitude, digits - 1 - *exponent);
  if (shifted >= ts_powers_of_ten[digits])
    shifted = shift (magnitude, digits - 1 - ++*exponent);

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

/* Puts the point after @n_before digits, which may be none or fewer, and drops trailing zeros. */
static char *
write_decimal (char *end, guint64 whole, int digits, int n_before)
{
  char figures[MAX_QUICK_DIGITS];
  int n = digits;

  for (; n > MAX (n_before, 1) && whole % 10 == 0; n--)
    whole /= 10;
  for (int i = n - 1; i >= 0; i--, whole /= 10)
    figures[i] = (char) ('0' + whole % 10);

  if (n_before <= 0)
    *end++ = '0';
  for (int i = MIN (n_before, 0); i < n; i++)
    {
      if (i == n_before)
        *end++ = '.';
      *end++ = i < 0 ? '0' : figures[i];
    }
  return end;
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

static void
append_slowly (GString *out, double value, int digits)
{
  char format[16], text[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (format, sizeof format, "%%.%dg", digits);
  g_string_append (out, g_ascii_formatd (text, sizeof text, format, value));
}

void
ts_text_append_number (GString *out, double value, int digits)
{
  double magnitude = fabs (value);
  char text[2 * MAX_QUICK_DIGITS], *end = text;
  guint64 whole;
  int exponent;

  if (signbit (value))
    *end++ = '-';

  if (magnitude == 0)
    *end++ = '0';
  else if (!(magnitude > 1e-60 && magnitude < 1e60) || digits < 1 || digits > MAX_QUICK_DIGITS
           || !round_to_digits (magnitude, digits, &whole, &exponent))
    {
      append_slowly (out, value, digits);
      return;
    }
  else if (exponent >= -4 && exponent < digits)
    end = write_decimal (end, whole, digits, exponent + 1);
  else
    end = write_exponent (write_decimal (end, whole, digits, 1), exponent);

  g_string_append_len (out, text, end - text);
}

/* No power of ten below 1 is exact in binary, so arithmetic would miss the nearest double. */
double
ts_round_to_digits (double value, int digits)
{
  g_autoptr (GString) decimal = g_string_new (NULL);

  ts_text_append_number (decimal, value, digits);
  return g_ascii_strtod (decimal->str, NULL);
}
