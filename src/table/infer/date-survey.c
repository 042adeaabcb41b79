#include "table/infer/date-survey.h"

#include "base/error.h"
#include "base/text.h"
#include "table/cursor.h"

#include <glib/gi18n.h>
#include <math.h>

#define PATIENCE 12 /* cells that may fail beyond half of those seen */
#define SECONDS_PER_YEAR (366.0 * TS_SECONDS_PER_DAY)

static gboolean
is_first_of_month (double seconds)
{
  GDate date = { 0 };

  /* GDate counts days from the year 1. */
  g_date_set_julian (&date, (guint32) (719163 + floor (seconds / TS_SECONDS_PER_DAY)));
  return g_date_get_day (&date) == 1;
}

static void
count_date (TsDateSurvey *survey, TsDateOrder order, const TsMoment *moment)
{
  survey->dates[order]++;
  survey->has_times |= fmod (moment->seconds, TS_SECONDS_PER_DAY) != 0;
}

static gboolean
try_orders (TsDateSurvey *survey, const char *text, gsize row)
{
  double seconds[TS_N_DATE_ORDERS] = { NAN, NAN, NAN, NAN };
  gboolean any = FALSE;
  TsMoment moment;

  for (TsDateOrder order = TS_DATE_ORDER_DMY; order < TS_N_DATE_ORDERS; order++)
    if (ts_date_parse (text, order, FALSE, &moment) && moment.has_date)
      {
        count_date (survey, order, &moment);
        seconds[order] = moment.seconds;
        survey->earliest[order] = MIN (survey->earliest[order], moment.seconds);
        survey->latest[order] = MAX (survey->latest[order], moment.seconds);
        survey->firsts[order] += is_first_of_month (moment.seconds);
        survey->has_dots |= text[strspn (text, G_CSET_DIGITS)] == '.';
        survey->needs_order = any = TRUE;
      }
  if (survey->doubtful_row == 0
      && fabs (seconds[TS_DATE_ORDER_DMY] - seconds[TS_DATE_ORDER_MDY]) > 0)
    survey->doubtful_row = row + 1;
  return any;
}

static gboolean
count_cell (TsDateSurvey *survey, const char *text, gsize row)
{
  TsMoment moment;
  gboolean is_clock;

  if (ts_date_parse (text, TS_DATE_ORDER_UNKNOWN, FALSE, &moment) && moment.has_date)
    {
      for (TsDateOrder order = 0; order < TS_N_DATE_ORDERS; order++)
        count_date (survey, order, &moment);
      return TRUE;
    }
  is_clock = ts_date_parse (text, TS_DATE_ORDER_UNKNOWN, TRUE, &moment);
  survey->clocks += is_clock;
  return try_orders (survey, text, row) || is_clock;
}

void
ts_date_survey_take (TsDateSurvey *survey, const TsTable *table, int column, TsRowSet rows,
                     gboolean gives_up)
{
  TsCursor cursor = { table };

  *survey = (TsDateSurvey){ .earliest = { INFINITY, INFINITY, INFINITY, INFINITY },
                            .latest = { -INFINITY, -INFINITY, -INFINITY, -INFINITY } };
  for (gsize i = 0; i < rows.n && !(gives_up && survey->cells > 2 * (survey->readable + PATIENCE));
       i++)
    {
      gsize row = ts_row_set_get (rows, i);
      TsForm form = ts_cursor_get_form (ts_cursor_seek (&cursor, row), column);
      char buffer[TS_CELL_TEXT_SIZE];

      if (form == TS_FORM_MISSING || form == TS_FORM_PLACEHOLDER)
        continue;
      survey->cells++;
      survey->readable += count_cell (survey, ts_cursor_get_text (&cursor, column, buffer), row);
    }
}

static double
get_span (const TsDateSurvey *survey, TsDateOrder order)
{
  return survey->latest[order] - survey->earliest[order];
}

/* Monthly data is dated the first of each month, not the first days of each January. */
static gboolean
is_monthly (const TsDateSurvey *survey, TsDateOrder order)
{
  return survey->firsts[order] == survey->dates[order]
         && get_span (survey, order) > SECONDS_PER_YEAR;
}

TsDateOrder
ts_date_survey_find_order (const TsDateSurvey *survey)
{
  const TsDateOrder dmy = TS_DATE_ORDER_DMY, mdy = TS_DATE_ORDER_MDY, ymd = TS_DATE_ORDER_YMD;
  const gsize *dates = survey->dates;
  TsDateOrder best = dates[mdy] > dates[dmy] ? mdy : dmy;
  TsDateOrder other = best == dmy ? mdy : dmy;

  if (!survey->needs_order)
    return TS_DATE_ORDER_UNKNOWN;
  /* In 24/03/05 either end may be the year. Taking the day for it scatters the dates widely. */
  if (dates[ymd] > dates[best]
      || (dates[ymd] == dates[best] && 2 * get_span (survey, ymd) < get_span (survey, best)))
    return ymd;
  /* Some have the day first and others the month. */
  if (10 * dates[best] < 9 * survey->readable)
    return TS_DATE_ORDER_UNKNOWN;
  if (dates[best] > dates[other])
    return best;
  /* Nobody puts the month first between dots. */
  if (survey->doubtful_row == 0 || survey->has_dots || is_monthly (survey, dmy))
    return dmy;
  return is_monthly (survey, mdy) ? mdy : TS_DATE_ORDER_UNKNOWN;
}

void
ts_date_survey_ask (const char *column, const char *example, gsize row, GError **error)
{
  g_autofree char *name = ts_text_quote (column);
  g_autofree char *quoted = ts_text_quote (example);

  ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_DATE, TS_REMEDY ("date-order", "dmy|mdy"),
                _ ("In column %s, row %zu, the date is %s, and the column does not show whether "
                   "the day or the month comes first. "
                   "Choose the order of dates."),
                name, row, quoted);
}
