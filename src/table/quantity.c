#include "table/quantity.h"

#include <math.h>

#define LONGEST_QUANTITY 64

typedef enum
{
  LENGTH,
  AREA,
  VOLUME,
  MASS,
  DURATION,
  MONTHS,
  SPEED,
  BYTES,
  POWER,
  ENERGY,
  FREQUENCY,
  PRESSURE,
  YUAN,
  DOLLARS,
  EUROS,
  CELSIUS,
} Measure;

/* Each has its spellings between bars. */
static const struct
{
  const char *names;
  Measure measure;
  double size;
} units[] = {
  { "|nm|纳米|", LENGTH, 1e-9 },
  { "|μm|um|微米|", LENGTH, 1e-6 },
  { "|mm|毫米|", LENGTH, 1e-3 },
  { "|cm|厘米|公分|", LENGTH, 1e-2 },
  { "|m|meter|meters|metre|metres|米|", LENGTH, 1 },
  { "|km|kms|千米|公里|", LENGTH, 1e3 },
  { "|in|inch|inches|英寸|", LENGTH, 0.0254 },
  { "|ft|feet|英尺|", LENGTH, 0.3048 },
  { "|mi|mile|miles|英里|", LENGTH, 1609.344 },
  { "|m2|sqm|sq m|平|平米|平方米|", AREA, 1 },
  { "|ft2|sqft|sq ft|", AREA, 0.09290304 },
  { "|ha|公顷|", AREA, 1e4 },
  { "|km2|平方公里|平方千米|", AREA, 1e6 },
  { "|ml|cc|cm3|毫升|", VOLUME, 1e-3 },
  { "|l|升|", VOLUME, 1 },
  { "|m3|立方米|", VOLUME, 1e3 },
  { "|μg|ug|mcg|微克|", MASS, 1e-6 },
  { "|mg|毫克|", MASS, 1e-3 },
  { "|g|gram|grams|克|", MASS, 1 },
  { "|kg|kgs|千克|公斤|", MASS, 1e3 },
  { "|斤|", MASS, 500 },
  { "|t|吨|", MASS, 1e6 },
  { "|oz|", MASS, 28.349523125 },
  { "|lb|lbs|磅|", MASS, 453.59237 },
  { "|ms|毫秒|", DURATION, 1e-3 },
  { "|s|sec|secs|second|seconds|秒|", DURATION, 1 },
  { "|min|mins|minute|minutes|分钟|", DURATION, 60 },
  { "|h|hr|hrs|hour|hours|小时|", DURATION, 3600 },
  { "|day|days|天|", DURATION, 86400 },
  { "|week|weeks|周|", DURATION, 604800 },
  { "|month|months|个月|", MONTHS, 1 },
  { "|yr|yrs|year|years|年|岁|", MONTHS, 12 },
  { "|m/s|", SPEED, 3.6 },
  { "|km/h|kph|kmh|", SPEED, 1 },
  { "|mph|", SPEED, 1.609344 },
  { "|kb|", BYTES, 1e3 },
  { "|mb|", BYTES, 1e6 },
  { "|gb|", BYTES, 1e9 },
  { "|tb|", BYTES, 1e12 },
  { "|w|瓦|", POWER, 1 },
  { "|kw|千瓦|", POWER, 1e3 },
  { "|wh|", ENERGY, 1 },
  { "|kwh|千瓦时|", ENERGY, 1e3 },
  { "|hz|", FREQUENCY, 1 },
  { "|khz|", FREQUENCY, 1e3 },
  { "|mhz|", FREQUENCY, 1e6 },
  { "|ghz|", FREQUENCY, 1e9 },
  { "|pa|", PRESSURE, 1 },
  { "|hpa|mbar|", PRESSURE, 1e2 },
  { "|kpa|", PRESSURE, 1e3 },
  { "|bar|", PRESSURE, 1e5 },
  { "|元|块|¥|rmb|cny|", YUAN, 1 },
  { "|$|usd|美元|", DOLLARS, 1 },
  { "|€|eur|欧元|", EUROS, 1 },
  { "|°c|摄氏度|", CELSIUS, 1 },
};

/* Where one begins another, the longer comes first. */
static const struct
{
  const char *name;
  double size;
} magnitudes[] = {
  { "万亿", 1e12 },   { "千万", 1e7 },    { "百万", 1e6 },     { "万", 1e4 }, { "萬", 1e4 },
  { "亿", 1e8 },      { "億", 1e8 },      { "千", 1e3 },       { "k", 1e3 },  { "K", 1e3 },
  { "million", 1e6 }, { "billion", 1e9 }, { "thousand", 1e3 }, { "mn", 1e6 }, { "M", 1e6 },
  { "bn", 1e9 },      { "B", 1e9 },
};

static const char *const limits[] = {
  "<=",   ">=",   "<",    ">",    "≤",     "≥",     "~",         "≈",         "约",
  "小于", "大于", "低于", "高于", "below", "above", "less than", "more than", NULL,
};

static const char *const currencies[] = {
  "USD", "EUR", "GBP", "CNY", "RMB", "JPY", "INR", "CHF", "CAD",
  "AUD", "HKD", "US$", "HK$", "R$",  "Rs.", "Rs",  NULL,
};

static const char *
skip_spaces (const char *p)
{
  while (*p == ' ')
    p++;
  return p;
}

static gsize
measure_prefix (const char *text, const char *const *prefixes)
{
  for (; *prefixes != NULL; prefixes++)
    if (**prefixes == *text && g_str_has_prefix (text, *prefixes))
      return strlen (*prefixes);
  return 0;
}

static gsize
measure_currency (const char *text)
{
  return g_unichar_type (g_utf8_get_char (text)) == G_UNICODE_CURRENCY_SYMBOL
             ? (gsize) (g_utf8_next_char (text) - text)
             : measure_prefix (text, currencies);
}

static const char *
find_end_of_number (const char *p)
{
  for (;; p++)
    {
      gboolean is_exponent = (*p == 'e' || *p == 'E') && (p[1] == '-' || p[1] == '+');

      if (g_ascii_isdigit (*p))
        continue;
      if (*p == '\0' || !g_ascii_isdigit (p[1 + is_exponent]) || strchr (".,' eE", *p) == NULL)
        return p;
      p += is_exponent;
    }
}

/* A digit may only be a power, as in m2, or come after a slash, as in l/100km. */
static gboolean
is_unit (const char *text)
{
  gunichar first = g_utf8_get_char (text);
  int spaces = 0;

  for (const char *p = text; *p != '\0' && *p != '/'; p++)
    if ((g_ascii_isdigit (*p) && ((*p != '2' && *p != '3') || (p[1] != '\0' && p[1] != '/')))
        || *p == ':' || *p == ',' || *p == '@' || *p == '-' || *p == '_'
        || (spaces += *p == ' ') > 1)
      return FALSE;
  return first == '\0' || g_unichar_isalpha (first) || first == 0xb0 || first == 0x2030
         || first == '%' || first == '"' || measure_currency (text) > 0
         || (first == '/' && g_unichar_isalpha (g_utf8_get_char (text + 1)));
}

static gboolean
parse_number (const char *start, const char *end, char decimal_mark, TsQuantity *quantity)
{
  quantity->form = ts_number_parse (start, end - start, 0, &quantity->number);
  if (decimal_mark != 0
      && (quantity->form == TS_FORM_UNSURE_COMMA || quantity->form == TS_FORM_UNSURE_POINT))
    ts_number_parse (start, end - start, decimal_mark, &quantity->number);
  return ts_form_is_number (quantity->form);
}

static gboolean
parse (const char *p, char decimal_mark, TsQuantity *quantity)
{
  gsize limit = g_ascii_isdigit (*p) ? 0 : measure_prefix (p, limits);
  const char *sign = skip_spaces (p + limit);
  const char *front = sign + (*sign == '-' || *sign == '+' ? 1 : g_str_has_prefix (sign, "−") * 3);
  gsize currency = g_ascii_isdigit (*front) ? 0 : measure_currency (front);
  const char *start = skip_spaces (front + currency);
  const char *end = find_end_of_number (start + (currency > 0 && *start == '-'));
  gboolean or_more = *end == '+';
  const char *suffix = skip_spaces (end + or_more);
  gsize length = strlen (suffix);

  if (length > 0 && suffix[length - 1] == '+')
    or_more = length-- > 0;
  if (length + currency >= TS_UNIT_SIZE || !parse_number (start, end, decimal_mark, quantity))
    return FALSE;
  memcpy (quantity->suffix, suffix, length);
  quantity->suffix[length] = '\0';
  quantity->is_spaced = suffix > end;
  quantity->is_limit = limit > 0 || or_more;
  if (front > sign && *sign != '+')
    quantity->number = -quantity->number;
  if (!is_unit (quantity->suffix))
    return FALSE;
  if (currency > 0 && length == 1 && strchr ("mb", *quantity->suffix) != NULL)
    *quantity->suffix = g_ascii_toupper (*quantity->suffix);
  if (g_str_equal (quantity->suffix, "%"))
    {
      quantity->number /= 100;
      quantity->suffix[0] = '\0';
    }
  else if (currency > 0 && *ts_unit_skip_magnitude (quantity->suffix) == '\0')
    {
      memcpy (quantity->suffix + length, front, currency);
      quantity->suffix[length + currency] = '\0';
    }
  return TRUE;
}

/* Whether NFKC could change it. Chinese characters are the common case, and it leaves them be. */
static gboolean
has_other_forms (const char *text)
{
  for (const char *p = text; *p != '\0'; p++)
    if ((guchar) *p >= 0xc0 && ((guchar) *p < 0xe4 || (guchar) *p > 0xe9))
      return TRUE;
  return FALSE;
}

gboolean
ts_quantity_parse (const char *text, char decimal_mark, TsQuantity *quantity)
{
  g_autofree char *plain = NULL;

  if (strlen (text) > LONGEST_QUANTITY)
    return FALSE;
  if (has_other_forms (text))
    plain = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  return parse (plain != NULL ? plain : text, decimal_mark, quantity);
}

static int
find_unit (const char *name)
{
  char key[TS_UNIT_SIZE + 2] = "|";
  gsize length = strlen (name);

  /* A capital M is a million, or mega: never a metre, or milli. Mb is bits, not bytes. */
  if (length == 0 || length >= TS_UNIT_SIZE
      || (length == 2 && strchr ("KMGT", name[0]) != NULL && name[1] == 'b')
      || (name[0] == 'M' && (length == 1 || g_str_equal (name, "Mg") || g_str_equal (name, "Mm"))))
    return -1;
  for (gsize i = 0; i < length; i++)
    key[i + 1] = g_ascii_tolower (name[i]);
  key[length + (name[length - 1] != '.')] = '|';
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (strstr (units[i].names, key) != NULL)
      return i;
  return -1;
}

gboolean
ts_unit_is_known (const char *unit)
{
  return find_unit (unit) >= 0;
}

static const char *
take_magnitude (const char *suffix, double *size)
{
  *size = 1;
  for (gsize i = 0; i < G_N_ELEMENTS (magnitudes); i++)
    if (*magnitudes[i].name == *suffix && g_str_has_prefix (suffix, magnitudes[i].name))
      {
        const char *rest = suffix + strlen (magnitudes[i].name);
        gboolean stands_alone = *rest == '\0' || *rest == ' ' || measure_currency (rest) > 0;

        /* The k of km and the 千 of 千克 belong to the unit. */
        if (!stands_alone && (g_ascii_isalpha (*suffix) || ts_unit_is_known (suffix)))
          continue;
        *size = magnitudes[i].size;
        return skip_spaces (rest);
      }
  return suffix;
}

const char *
ts_unit_skip_magnitude (const char *suffix)
{
  double size;

  return take_magnitude (suffix, &size);
}

/* As in "1 room" and "2 Rooms". Short units keep their case, since mW is not MW. */
static gboolean
is_same_word (const char *a, const char *b)
{
  gsize m = strlen (a), n = strlen (b);

  m -= m > 3 && a[m - 1] == 's';
  n -= n > 3 && b[n - 1] == 's';
  return m == n && m > 3 ? g_ascii_strncasecmp (a, b, m) == 0 : m == n && strncmp (a, b, m) == 0;
}

double
ts_unit_get_factor (const char *suffix, const char *unit)
{
  double size;
  int from, to;

  if (g_str_equal (suffix, unit))
    return 1;
  /* Beside 900k, the m of 1.2m is no metre. */
  if (g_str_equal (unit, "m") && g_ascii_isalpha (*suffix)
      && *ts_unit_skip_magnitude (suffix) == '\0')
    return NAN;
  suffix = take_magnitude (suffix, &size);
  if (*suffix == '\0' || is_same_word (suffix, unit))
    return size;
  from = find_unit (suffix);
  to = find_unit (unit);
  if (from < 0 || to < 0 || units[from].measure != units[to].measure)
    return NAN;
  return size * units[from].size / units[to].size;
}
