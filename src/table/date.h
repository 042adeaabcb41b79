/* Dates and times as people write them: 2024-03-05, 5/3/24, March 5th 2024, 2024年3月5日, 6:30 PM.
 * A moment is a count of seconds since 1970-01-01 00:00. A time zone is read and passed over. */

#pragma once

#include <glib.h>

#define TS_SECONDS_PER_DAY 86400

/* Of a date that is all numbers and does not begin with a year in four digits. */
typedef enum
{
  TS_DATE_ORDER_UNKNOWN, /* such a date is then not read */
  TS_DATE_ORDER_DMY,
  TS_DATE_ORDER_MDY,
  TS_DATE_ORDER_YMD,
  TS_N_DATE_ORDERS,
} TsDateOrder;

typedef struct
{
  double seconds; /* since midnight, unless has_date */
  gboolean has_date;
  gboolean has_time;
  gboolean needs_order;
} TsMoment;

/* FALSE if @text is neither a date nor a time. With @clock_only, 10.05.12 is a time. */
gboolean ts_date_parse (const char *text, TsDateOrder order, gboolean clock_only, TsMoment *moment);

/* 2024-03-05, 18:00 or both, with seconds where there are any. */
char *ts_date_format (double seconds, gboolean with_date, gboolean with_time);

/* "dmy", "mdy" and "ymd". Any other name, or NULL, gives TS_DATE_ORDER_UNKNOWN, whose name is NULL.
 */
const char *ts_date_order_get_name (TsDateOrder order);
TsDateOrder ts_date_order_from_name (const char *name);
