#include "table/date.h"

#include <math.h>

#define LONGEST_DATE 64
#define FIRST_SHORT_YEAR 1950 /* that two digits can stand for */
#define UNWRITTEN_YEAR 2000   /* a leap year, so that every day exists */

typedef struct
{
  int value;
  int digits;
} Field;

static const char *const order_names[TS_N_DATE_ORDERS] = { NULL, "dmy", "mdy", "ymd" };

static const char *const months[] = {
  "january", "february",  "march",   "april",    "may",      "june", "july",
  "august",  "september", "october", "november", "december", NULL,
};

static const char *const weekdays[] = {
  "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", NULL,
};

static inline gboolean
take (const char **p, const char *word)
{
  gsize length = strlen (word);

  if (strncmp (*p, word, length) != 0)
    return FALSE;
  *p += length;
  return TRUE;
}

static inline gboolean
take_field (const char **p, int most_digits, Field *field)
{
  const char *q = *p;
  int value = 0;

  for (; (guchar) (*q - '0') <= 9 && q - *p < most_digits; q++)
    value = value * 10 + (*q - '0');
  *field = (Field){ value, q - *p };
  *p = q;
  return field->digits > 0;
}

static inline void
skip (const char **p, const char *marks)
{
  while (**p != '\0' && !g_ascii_isalnum (**p) && strchr (marks, **p) != NULL)
    ++*p;
}

static gsize
count_letters (const char *p)
{
  gsize n = 0;

  while (g_ascii_isalpha (p[n]))
    n++;
  return n;
}

/* A name may be cut to three letters or more. Returns its position from 1, or 0. */
static int
take_name (const char **p, const char *const *names)
{
  gsize length = count_letters (*p);

  for (int i = 0; length >= 3 && names[i] != NULL; i++)
    if (g_ascii_strncasecmp (*p, names[i], length) == 0)
      {
        *p += length;
        take (p, ".");
        return i + 1;
      }
  return 0;
}

static void
skip_weekday (const char **p)
{
  gboolean bracketed = take (p, "(");

  if (take_name (p, weekdays) == 0 && (take (p, "星期") || take (p, "周")) && **p != '\0')
    *p = g_utf8_next_char (*p);
  if (bracketed)
    take (p, ")");
  skip (p, ", ");
}

static gboolean
set_date (TsMoment *moment, Field year, int month, int day)
{
  static const int days_before[] = { 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365 };
  int y = year.digits == 2 ? FIRST_SHORT_YEAR + (year.value + 100 - FIRST_SHORT_YEAR % 100) % 100
                           : year.value;
  int leap = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0);
  int days = (y - 1970) * 365 + (y - 1) / 4 - (y - 1) / 100 + (y - 1) / 400 - 477;

  if ((year.digits != 2 && year.digits != 4) || y < 1000 || month < 1 || month > 12 || day < 1
      || day > days_before[month] - days_before[month - 1] + (month == 2 && leap))
    return FALSE;
  days += days_before[month - 1] + (month > 2 && leap) + day - 1;
  moment->seconds = (double) days * TS_SECONDS_PER_DAY;
  return moment->has_date = TRUE;
}

static gboolean
is_recent (Field year)
{
  return year.digits == 4 && year.value >= 1800 && year.value < 2200;
}

/* 2024-03-05, 5/3/24, 2024-03 and 03/2024, after the first field. */
static gboolean
take_numbers (const char **p, Field a, TsDateOrder order, TsMoment *moment)
{
  char mark = *(*p)++;
  Field b, c;

  if (!take_field (p, 4, &b))
    return FALSE;
  if (**p != mark)
    return mark != '.'
           && (is_recent (a) ? b.digits <= 2 && set_date (moment, a, b.value, 1)
                             : is_recent (b) && a.digits <= 2 && set_date (moment, b, a.value, 1));
  ++*p;
  if (b.digits > 2 || !take_field (p, 4, &c))
    return FALSE;
  if (a.digits == 4)
    return c.digits <= 2 && set_date (moment, a, b.value, c.value);
  /* 1.2.10 is a version. */
  if (a.digits > 2 || (mark == '.' && c.digits <= 2 && a.digits + b.digits < 4))
    return FALSE;
  moment->needs_order = TRUE;
  if (order == TS_DATE_ORDER_YMD)
    return c.digits <= 2 && set_date (moment, a, b.value, c.value);
  return order == TS_DATE_ORDER_DMY
             ? set_date (moment, c, b.value, a.value)
             : order == TS_DATE_ORDER_MDY && set_date (moment, c, a.value, b.value);
}

/* 2024年3月5日, 2024年3月 and 3月5日, after the first field. */
static gboolean
take_chinese (const char **p, Field first, TsMoment *moment)
{
  gboolean has_year = take (p, "年");
  Field month = first, day = { 1 };
  const char *rest;

  skip (p, " ");
  if (has_year && !take_field (p, 2, &month))
    return FALSE;
  skip (p, " ");
  if (!take (p, "月"))
    return FALSE;
  rest = *p;
  skip (&rest, " ");
  if (take_field (&rest, 2, &day))
    {
      skip (&rest, " ");
      if (!take (&rest, "日"))
        take (&rest, "号");
      *p = rest;
    }
  return (has_year || day.digits > 0)
         && set_date (moment, has_year ? first : (Field){ UNWRITTEN_YEAR, 4 }, month.value,
                      day.digits > 0 ? day.value : 1);
}

static void
skip_ordinal (const char **p)
{
  if (take (p, "st") || take (p, "nd") || take (p, "rd") || take (p, "th"))
    take (p, " of");
}

/* The year that ends a date, unless what follows is the hour. */
static Field
take_year (const char **p)
{
  const char *rest = *p;
  Field year;

  skip (&rest, "-/, '");
  if (!take_field (&rest, 4, &year) || (*rest == ':' && year.digits < 4))
    return (Field){ UNWRITTEN_YEAR, 4 };
  *p = rest;
  return year;
}

/* 5 March 2024, 05MAR24 and 2024-Mar-05, after the first field. */
static gboolean
take_named_middle (const char **p, Field first, TsMoment *moment)
{
  Field day;
  int month;

  skip_ordinal (p);
  skip (p, "-/. ");
  if ((month = take_name (p, months)) == 0)
    return FALSE;
  if (first.digits <= 2)
    return set_date (moment, take_year (p), month, first.value);
  skip (p, "-/ ");
  return set_date (moment, first, month, take_field (p, 2, &day) ? day.value : 1);
}

/* March 5, 2024; March 2024; and Mar-24, which is how spreadsheets write a month. */
static gboolean
take_named_first (const char **p, TsMoment *moment)
{
  int month = take_name (p, months);
  gboolean hyphenated = **p == '-';
  Field next;

  skip (p, "-/, ");
  if (month == 0 || !take_field (p, 4, &next))
    return FALSE;
  if (next.digits == 4 || (hyphenated && next.digits == 2 && **p == '\0'))
    return set_date (moment, next, month, 1);
  skip_ordinal (p);
  return set_date (moment, take_year (p), month, next.value);
}

static gboolean
take_date (const char **p, TsDateOrder order, TsMoment *moment)
{
  Field first, quarter;

  if (take (p, "Q") && take_field (p, 1, &quarter))
    {
      skip (p, "-/ ");
      return take_field (p, 4, &first) && is_recent (first)
             && set_date (moment, first, 3 * quarter.value - 2, 1);
    }
  if (!take_field (p, 8, &first))
    return take_named_first (p, moment);
  if (first.digits == 8)
    return is_recent ((Field){ first.value / 10000, 4 })
           && set_date (moment, (Field){ first.value / 10000, 4 }, first.value / 100 % 100,
                        first.value % 100);
  if ((**p == '-' || **p == '/' || **p == '.') && g_ascii_isdigit ((*p)[1]))
    return take_numbers (p, first, order, moment);
  if (take (p, "Q") || take (p, "-Q") || take (p, " Q"))
    return is_recent (first) && take_field (p, 1, &quarter)
           && set_date (moment, first, 3 * quarter.value - 2, 1);
  return (guchar) (*p)[**p == ' '] >= 0x80 ? (skip (p, " "), take_chinese (p, first, moment))
                                           : take_named_middle (p, first, moment);
}

/* 0 before noon, 12 after it, and -1 if neither is said. */
static int
take_half_day (const char **p)
{
  char letter = g_ascii_tolower (**p);
  const char *rest = *p + 1;

  if (take (p, "上午") || take (p, "凌晨") || take (p, "早上"))
    return 0;
  if (take (p, "下午") || take (p, "晚上"))
    return 12;
  if (letter != 'a' && letter != 'p')
    return -1;
  take (&rest, ".");
  if (g_ascii_tolower (*rest) != 'm' || g_ascii_isalpha (rest[1]))
    return -1;
  *p = rest + 1 + (rest[1] == '.');
  return letter == 'p' ? 12 : 0;
}

/* Z, UTC, CEST, +08:00, GMT+8. */
static void
skip_zone (const char **p)
{
  gsize length = count_letters (*p);
  Field field;

  if ((length == 1 && g_ascii_toupper (**p) == 'Z')
      || (length >= 3 && length <= 4 && ((*p)[length - 1] == 'T' || g_str_has_prefix (*p, "UTC"))))
    *p += length;
  /* 09:00-11:00 is a span of time, but that cannot be told from a zone without its date. */
  if ((**p == '+' || **p == '-') && g_ascii_isdigit ((*p)[1]))
    {
      ++*p;
      take_field (p, 4, &field);
      if (take (p, ":"))
        take_field (p, 2, &field);
      skip (p, " ");
      if (count_letters (*p) > 0)
        skip_zone (p);
    }
}

static double
take_fraction (const char **p)
{
  Field fraction;

  if ((**p != '.' && **p != ',') || !g_ascii_isdigit ((*p)[1]))
    return 0;
  ++*p;
  take_field (p, 9, &fraction);
  return fraction.value / pow (10, fraction.digits);
}

/* What follows the hour. Returns how many fields the clock has, or 0 if it is malformed. */
static int
take_minutes (const char **p, gboolean compact, Field *minute, Field *second)
{
  char mark = **p;

  if (take (p, "时") || take (p, "点"))
    {
      if (take_field (p, 2, minute))
        take (p, "分");
      if (take_field (p, 2, second))
        take (p, "秒");
      return 3;
    }
  if (!compact && mark != ':' && mark != '.' && mark != 'h')
    return 1;
  *p += !compact;
  if (!take_field (p, 2, minute) || minute->digits != 2)
    return 0;
  if (compact ? !g_ascii_isdigit (**p) : **p != mark)
    return mark == '.' ? 1 : 2;
  *p += !compact;
  return take_field (p, 2, second) && second->digits == 2 ? 3 : 0;
}

static gboolean
take_time (const char **p, TsMoment *moment)
{
  int half = g_ascii_isdigit (**p) ? -1 : take_half_day (p);
  Field hour, minute = { 0 }, second = { 0 };
  double fraction;
  int n_fields;

  skip (p, " ");
  if (!take_field (p, 2, &hour))
    return FALSE;
  n_fields = take_minutes (p, moment->has_date && g_ascii_isdigit (**p), &minute, &second);
  fraction = n_fields == 3 ? take_fraction (p) : 0;
  skip (p, " ");
  if (**p != '\0' && half < 0)
    half = take_half_day (p);
  /* Alone, 18 and 18.30 are numbers. */
  if (n_fields == 0 || (n_fields == 1 && half < 0 && !moment->has_date) || minute.value > 59
      || second.value > 60 || hour.value + (minute.value + second.value > 0) > 24)
    return FALSE;
  if (half >= 0 && hour.value <= 12)
    hour.value = hour.value % 12 + half;
  skip (p, " ");
  if (**p != '\0' && (moment->has_date || n_fields == 3 || **p != '-'))
    skip_zone (p);
  moment->seconds += hour.value * 3600 + minute.value * 60 + second.value + fraction;
  return moment->has_time = TRUE;
}

static gboolean
parse_clock (const char *p, TsMoment *moment)
{
  *moment = (TsMoment){ 0 };
  return take_time (&p, moment) && *p == '\0';
}

static gboolean
parse_date (const char *p, TsDateOrder order, TsMoment *moment)
{
  *moment = (TsMoment){ 0 };
  if (!g_ascii_isdigit (*p))
    skip_weekday (&p);
  if (!take_date (&p, order, moment))
    return FALSE;
  if (*p == 'T' || *p == 't' || *p == '_' || *p == ':')
    p++;
  skip (&p, ", ");
  if (*p != '\0' && !g_ascii_isdigit (*p) && !take (&p, "at "))
    skip_weekday (&p);
  return *p == '\0' || (take_time (&p, moment) && *p == '\0');
}

/* Tue Mar 05 18:30:00 CST 2024, as C and Java print it, has its year after the time. */
static gboolean
parse_year_last (const char *text, TsMoment *moment)
{
  const char *colon = g_ascii_isalpha (*text) ? strchr (text, ':') : NULL;
  const char *year = colon != NULL ? strrchr (colon, ' ') : NULL;
  g_autofree char *moved = NULL;

  if (year == NULL || strlen (year) != strlen (" 2024") || colon - text < 3)
    return FALSE;
  colon -= strlen (" 18");
  moved =
      g_strdup_printf ("%.*s%s%.*s", (int) (colon - text), text, year, (int) (year - colon), colon);
  return parse_date (moved, TS_DATE_ORDER_UNKNOWN, moment);
}

gboolean
ts_date_parse (const char *text, TsDateOrder order, gboolean clock_only, TsMoment *moment)
{
  g_autofree char *narrow = NULL;

  if ((!clock_only && parse_date (text, order, moment))
      || ((clock_only || !moment->needs_order) && parse_clock (text, moment))
      || (!clock_only && parse_year_last (text, moment)))
    return TRUE;
  /* Full-width digits and marks, and the narrow space that newer systems put before PM. */
  if (strlen (text) > LONGEST_DATE || g_str_is_ascii (text)
      || (narrow = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC)) == NULL
      || g_str_equal (narrow, text))
    return FALSE;
  return ts_date_parse (narrow, order, clock_only, moment);
}

char *
ts_date_format (double seconds, gboolean with_date, gboolean with_time)
{
  /* GDateTime has the years from 1 to 9999. */
  gint64 whole = (gint64) fmin (fmax (round (seconds), -62135596800.0), 253402300799.0);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (whole);
  const char *format = whole % 60 != 0 ? "%F %T" : "%F %R";

  return g_date_time_format (time, !with_time ? "%F" : format + (with_date ? 0 : strlen ("%F ")));
}

const char *
ts_date_order_get_name (TsDateOrder order)
{
  return order_names[order];
}

TsDateOrder
ts_date_order_from_name (const char *name)
{
  TsDateOrder order = TS_N_DATE_ORDERS - 1;

  while (order > TS_DATE_ORDER_UNKNOWN && g_strcmp0 (name, order_names[order]) != 0)
    order--;
  return order;
}
