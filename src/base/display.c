#include "base/display.h"

#include "base/text.h"

#include <math.h>

/* Outside these, a number is written with an exponent. */
#define SMALLEST_PLAIN 1e-4
#define LARGEST_PLAIN 1e15

#define MOST_DECIMALS 20

int
ts_display_get_exponent (double value)
{
  return value != 0 ? (int) floor (log10 (fabs (value)) + 1e-14) : 0;
}

/* In the unit 10 to the @power. Trailing zeros go if @trim is set. The @size of its
 * neighbours decides on commas too, so that 5,000 matches 10,000. */
static char *
write_scaled (double value, int power, int decimals, gboolean trim, double size)
{
  static const char *const units[] = { "", " k", " M", " G", " T" };
  char format[8], digits[DBL_MAX_10_EXP + MOST_DECIMALS + 4];
  GString *text;
  int n_whole;

  if (!isfinite (value))
    return g_strdup (isnan (value) ? "—" : value < 0 ? "−∞" : "∞");

  g_snprintf (format, sizeof format, "%%.%df", CLAMP (decimals, 0, MOST_DECIMALS));
  g_ascii_formatd (digits, sizeof digits, format, fabs (value) / pow (10, power));
  text = g_string_new (digits);
  n_whole = (int) strcspn (digits, ".");
  while (trim && (int) text->len > n_whole && strchr ("0.", text->str[text->len - 1]) != NULL)
    g_string_truncate (text, text->len - 1);
  for (int at = n_whole - 3; (n_whole > 4 || size >= 1e4) && at > 0; at -= 3)
    g_string_insert_c (text, at, ',');
  if (value < 0 && strpbrk (digits, "123456789") != NULL)
    g_string_prepend (text, "−");

  if (power >= 0 && power % 3 == 0 && power / 3 < (int) G_N_ELEMENTS (units))
    g_string_append (text, units[power / 3]);
  else
    g_string_append_printf (text, "e%d", power);
  return g_string_free (text, FALSE);
}

/* The unit for numbers of this @size. @shorten prefers k, M, G and T to writing them out. */
static int
choose_power (double size, gboolean shorten)
{
  int exponent = ts_display_get_exponent (size);

  if (size < SMALLEST_PLAIN || size >= LARGEST_PLAIN)
    return exponent;
  return shorten ? MAX (exponent, 0) / 3 * 3 : 0;
}

static char *
write_digits (double value, int digits, double shorten_from)
{
  double rounded = ts_round_to_digits (value, digits);
  int exponent, power;

  if (!isnormal (rounded))
    return write_scaled (value, 0, 0, FALSE, 0);

  exponent = ts_display_get_exponent (rounded);
  power = choose_power (fabs (rounded), fabs (rounded) >= shorten_from && exponent >= digits);
  return write_scaled (value, power, digits - 1 - exponent + power, TRUE, 0);
}

char *
ts_display_number (double value, int digits)
{
  return write_digits (value, digits, 1e6);
}

char *
ts_display_brief (double value, int digits)
{
  return write_digits (value, digits, 1e3);
}

char *
ts_display_fixed (double value, int decimals)
{
  return write_scaled (value, 0, decimals, FALSE, 0);
}

char *
ts_display_in_series (double value, double step, double size)
{
  int last = ts_display_get_exponent (step);
  int power = choose_power (size, size >= 1e6 && last >= 4);

  return value != 0 ? write_scaled (value, power, power - last, FALSE, size) : g_strdup ("0");
}

/* Scripts read the scores that the command line prints, so their minus sign is a hyphen. */
static char *
write_score (double value, int decimals)
{
  g_autofree char *size = ts_display_fixed (fabs (value), decimals);

  return g_strconcat (value < 0 && strpbrk (size, "123456789") != NULL ? "-" : "", size, NULL);
}

char *
ts_display_percent (double fraction)
{
  g_autofree char *number = NULL;

  /* Rounding must not hide the last few mistakes, or make a chance a certainty. */
  if (fraction > 0 && fraction < 0.0005)
    return g_strdup ("<0.1%");
  if (fraction >= 0.9995 && fraction < 1)
    return g_strdup (">99.9%");
  if (!isfinite (fraction))
    return g_strdup ("—");
  number = write_score (100 * fraction, 1);
  return g_strconcat (number, "%", NULL);
}

char *
ts_display_ratio (double ratio)
{
  return fabs (ratio) < 1000 ? write_score (ratio, 3) : ts_display_amount (ratio);
}

char *
ts_display_amount (double amount)
{
  return ts_display_number (isfinite (amount) ? amount : NAN, 4);
}
