#include "base/number.h"

#include "base/bytes.h"

#include <float.h>
#include <math.h>

#define MAX_LENGTH 400
#define EXACT_DIGITS 19 /* fit in 64 bits */

const double ts_powers_of_ten[TS_MAX_EXACT_POWER + 1] = {
  1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

typedef struct
{
  const char *start;
  const char *end;
} Span;

typedef struct
{
  char digits[MAX_LENGTH + 16];
  int n_digits;
  int exponent;
  gboolean negative;
} Decimal;

static gboolean
take_prefix (Span *span, const char *prefix)
{
  gsize length = strlen (prefix);

  if ((gsize) (span->end - span->start) < length || memcmp (span->start, prefix, length) != 0)
    return FALSE;
  span->start += length;
  return TRUE;
}

static gboolean
take_sign (Span *span, gboolean *negative)
{
  if (take_prefix (span, "-") || take_prefix (span, "−"))
    return *negative = TRUE;
  return take_prefix (span, "+");
}

static gboolean
take_space (Span *span)
{
  return take_prefix (span, " ") || take_prefix (span, "\u00a0") || take_prefix (span, "\u202f")
         || take_prefix (span, "\u2009");
}

static gboolean
take_currency (Span *span)
{
  gunichar c;

  if (span->start == span->end || g_ascii_isalnum (*span->start))
    return FALSE;
  c = g_utf8_get_char_validated (span->start, span->end - span->start);
  if (!g_unichar_validate (c) || g_unichar_type (c) != G_UNICODE_CURRENCY_SYMBOL)
    return FALSE;
  span->start = g_utf8_next_char (span->start);
  return TRUE;
}

static int
take_digits (Span *span, Decimal *decimal)
{
  const char *first = span->start;
  const char *p = first;
  char *out = decimal->digits + decimal->n_digits;

  while (p < span->end && (guchar) (*p - '0') <= 9)
    *out++ = *p++;
  span->start = p;
  decimal->n_digits += p - first;
  return p - first;
}

static gboolean
take_thousands_mark (Span *span, char mark)
{
  const char *start = span->start;

  if (span->end - start < 3)
    return FALSE;
  if (*start == mark || *start == '\'')
    span->start++;
  else if (*start == '.' || *start == ',' || !(take_space (span) || take_prefix (span, "’")))
    return FALSE;
  if (span->start < span->end && g_ascii_isdigit (*span->start))
    return TRUE;
  span->start = start;
  return FALSE;
}

/* Groups have three digits; with commas the earlier ones may have two, as in India. */
static gboolean
take_groups (Span *span, char mark, Decimal *decimal)
{
  int size = 3;

  if (decimal->n_digits == 0 || decimal->n_digits > 3 || decimal->digits[0] == '0')
    return TRUE;
  while (take_thousands_mark (span, mark))
    {
      gboolean indian = span->start[-1] == ',';

      size = take_digits (span, decimal);
      if (size != 3 && !(size == 2 && indian))
        return FALSE;
    }
  return size == 3;
}

static gboolean
take_exponent (Span *span, Decimal *decimal)
{
  gboolean negative = FALSE;
  const char *first;
  int exponent = 0;

  if (span->start == span->end || (*span->start != 'e' && *span->start != 'E'))
    return TRUE;
  span->start++;
  take_sign (span, &negative);
  for (first = span->start; span->start < span->end && g_ascii_isdigit (*span->start);
       span->start++)
    exponent = MIN (exponent * 10 + (*span->start - '0'), 100000);
  decimal->exponent += negative ? -exponent : exponent;
  return span->start > first;
}

static gboolean
take_magnitude (Span *span, char mark, Decimal *decimal)
{
  decimal->n_digits = decimal->exponent = 0;
  take_digits (span, decimal);
  if (!take_groups (span, mark == '.' ? ',' : '.', decimal))
    return FALSE;
  if (span->start < span->end && *span->start == mark)
    {
      span->start++;
      decimal->exponent = -take_digits (span, decimal);
    }
  return decimal->n_digits > 0 && take_exponent (span, decimal);
}

/* A sign and a currency in either order. */
static void
take_front (Span *span, Decimal *decimal)
{
  gboolean has_sign = take_sign (span, &decimal->negative);

  if (!take_currency (span))
    return;
  while (take_space (span))
    ;
  if (!has_sign)
    take_sign (span, &decimal->negative);
}

static void
take_unit (Span *span, Decimal *decimal)
{
  take_space (span);
  if (take_prefix (span, "%"))
    decimal->exponent -= 2;
  else
    take_currency (span);
}

static gboolean
read_decimal (Span span, char mark, Decimal *decimal)
{
  /* Accountants put a negative amount in brackets. */
  decimal->negative = *span.start == '(' && span.end[-1] == ')';
  if (decimal->negative)
    span = (Span){ span.start + 1, span.end - 1 };
  if (!g_ascii_isdigit (*span.start))
    take_front (&span, decimal);
  if (!take_magnitude (&span, mark, decimal))
    return FALSE;
  if (span.start < span.end)
    take_unit (&span, decimal);
  return span.start == span.end;
}

/* For more digits than a double holds. A power of ten is one of five times one of two, and only
 * the first needs arithmetic. A remainder sets the quotient's last bit, so that it is no tie. */
static gboolean
scale_many_digits (guint64 digits, int exponent, double *value)
{
#ifdef __SIZEOF_INT128__
  const double twos = 1 << ABS (exponent);
  const guint64 fives = (gint64) (ts_powers_of_ten[ABS (exponent)] / twos);
  const int shift = 62 + __builtin_clzll (digits) - __builtin_clzll (fives);
  unsigned __int128 wide = digits;
  gint64 quotient;

  if (exponent >= 0)
    {
      *value = (double) (wide * fives) * twos;
      return TRUE;
    }
  wide <<= shift;
  quotient = (gint64) (wide / fives);
  quotient |= quotient * fives != (guint64) wide;
  *value = (double) quotient / ((double) (G_GINT64_CONSTANT (1) << shift) * twos);
  return TRUE;
#else
  return FALSE;
#endif
}

/* One operation on exact operands is rounded correctly. */
static gboolean
scale_exactly (guint64 digits, int exponent, double *value)
{
  double power = ts_powers_of_ten[ABS (exponent)];

  if (digits >> DBL_MANT_DIG != 0)
    return scale_many_digits (digits, exponent, value);
  *value = exponent < 0 ? (double) digits / power : (double) digits * power;
  return TRUE;
}

static double
get_magnitude (Decimal *decimal)
{
  guint64 digits = 0;
  int first = 0;
  double value;

  while (first < decimal->n_digits && decimal->digits[first] == '0')
    first++;
  if (decimal->n_digits - first <= EXACT_DIGITS && ABS (decimal->exponent) <= TS_MAX_EXACT_POWER)
    {
      for (int i = first; i < decimal->n_digits; i++)
        digits = digits * 10 + (decimal->digits[i] - '0');
      if (scale_exactly (digits, decimal->exponent, &value))
        return value;
    }
  g_snprintf (decimal->digits + decimal->n_digits, 16, "e%d", decimal->exponent);
  return g_ascii_strtod (decimal->digits, NULL);
}

static gboolean
is_infinity (Span span)
{
  gboolean negative;
  gsize length;

  take_sign (&span, &negative);
  length = span.end - span.start;
  return ((length == 3 || length == 8) && g_ascii_strncasecmp (span.start, "infinity", length) == 0)
         || (length == 3 && take_prefix (&span, "∞"));
}

static TsForm
read_with_either_mark (Span span, Decimal *decimal)
{
  gsize length = span.end - span.start;
  const char *comma = memchr (span.start, ',', length);
  const char *point = memchr (span.start, '.', length);
  gboolean is_comma = comma != NULL && (point == NULL || comma > point);
  Decimal other;

  if (comma == NULL && point == NULL)
    return read_decimal (span, '.', decimal) ? TS_FORM_WHOLE : TS_FORM_WORD;
  if (!read_decimal (span, is_comma ? ',' : '.', decimal))
    {
      if (!read_decimal (span, is_comma ? '.' : ',', decimal))
        return TS_FORM_WORD;
      return is_comma ? TS_FORM_POINT : TS_FORM_COMMA;
    }
  if (decimal->n_digits <= 6 && read_decimal (span, is_comma ? '.' : ',', &other))
    return is_comma ? TS_FORM_UNSURE_COMMA : TS_FORM_UNSURE_POINT;
  return is_comma ? TS_FORM_COMMA : TS_FORM_POINT;
}

static TsForm
parse (const char *text, gsize length, char decimal_mark, double *value)
{
  Span span = { text, text + length };
  Decimal decimal;
  double magnitude;
  TsForm form = decimal_mark == ',' ? TS_FORM_COMMA : TS_FORM_POINT;

  *value = NAN;
  if (length == 0 || length > MAX_LENGTH)
    return TS_FORM_WORD;
  if (g_ascii_isalpha (text[length - 1])
      || (decimal_mark != 0 && !read_decimal (span, decimal_mark, &decimal)))
    form = TS_FORM_WORD;
  else if (decimal_mark == 0)
    form = read_with_either_mark (span, &decimal);
  if (form == TS_FORM_WORD)
    return is_infinity (span) ? TS_FORM_UNUSABLE : TS_FORM_WORD;

  magnitude = get_magnitude (&decimal);
  if (magnitude > FLT_MAX)
    return TS_FORM_UNUSABLE;
  *value = decimal.negative ? -magnitude : magnitude;
  return form;
}

static inline const char *
add_digits (const char *p, const char *end, guint64 *digits)
{
  for (; p < end && (guchar) (*p - '0') <= 9; p++)
    *digits = *digits * 10 + (*p - '0');
  return p;
}

/* Fails unless all from @p to @end are digits. Eight bytes before @end must be readable. */
static inline gboolean
add_many_digits (const char *p, const char *end, guint64 *digits)
{
  static const guint32 powers[] = { 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8 };
  guint64 eight, faults = 0;

  for (; end - p > 8; p += 8)
    {
      eight = ts_bytes_load_digits (p);
      faults |= ts_bytes_find_nondigits (eight);
      *digits = *digits * powers[8] + ts_bytes_join_digits (eight);
    }
  eight = ts_bytes_load_digits (end - 8) & G_MAXUINT64 << 8 * (8 - (end - p));
  *digits = *digits * powers[end - p] + ts_bytes_join_digits (eight);
  return (faults | ts_bytes_find_nondigits (eight)) == 0;
}

/* In one pass, what programs write by the million: many digits after a point. */
static gboolean
parse_long_decimal (const char *text, const char *end, double *value)
{
  const char *first = text + (*text == '-');
  guint64 digits = 0;
  const char *point = add_digits (first, end, &digits);
  int decimals = end - point - 1;

  if (end - text < 8 || decimals <= 3 || *point != '.'
      || end - first - 1 - (*first == '0') > EXACT_DIGITS
      || !add_many_digits (point + 1, end, &digits) || !scale_exactly (digits, -decimals, value))
    return FALSE;
  *value = copysign (*value, (double) (text - first));
  return TRUE;
}

TsForm
ts_number_parse (const char *text, gsize length, char decimal_mark, double *value)
{
  g_autofree char *narrow = NULL;
  TsForm form;

  if (length > 0 && decimal_mark != ',' && parse_long_decimal (text, text + length, value))
    return TS_FORM_POINT;
  form = parse (text, length, decimal_mark, value);

  /* Chinese and Japanese keyboards type full-width digits, whose UTF-8 begins with this byte. */
  if (form != TS_FORM_WORD || length > MAX_LENGTH || memchr (text, 0xef, length) == NULL
      || (narrow = g_utf8_normalize (text, length, G_NORMALIZE_NFKC)) == NULL)
    return form;
  return parse (narrow, strlen (narrow), decimal_mark, value);
}
