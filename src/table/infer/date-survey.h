/* Judges whether a column holds dates or times, and whether the day or the month comes first. */

#pragma once

#include "table/reading.h"
#include "table/row-set.h"
#include "table/table.h"

typedef struct
{
  gsize cells;                   /* that are not gaps */
  gsize dates[TS_N_DATE_ORDERS]; /* that can be read in each order */
  gsize clocks;                  /* that can be read as a time alone */
  gsize readable;                /* in one way or another */
  gboolean has_times;            /* some date is not at midnight */
  gboolean needs_order;
  gsize doubtful_row; /* from 1: the first whose day and month could be swapped; or 0 */

  /* Of the dates that need an order. */
  double earliest[TS_N_DATE_ORDERS], latest[TS_N_DATE_ORDERS];
  gsize firsts[TS_N_DATE_ORDERS]; /* on the first day of a month */
  gboolean has_dots;
} TsDateSurvey;

/* With @gives_up, stops as soon as the column is clearly something else. */
void ts_date_survey_take (TsDateSurvey *survey, const TsTable *table, int column, TsRowSet rows,
                          gboolean gives_up);

/* TS_DATE_ORDER_UNKNOWN if the cells need none, or leave it open. */
TsDateOrder ts_date_survey_find_order (const TsDateSurvey *survey);

/* Sets an error that asks for the order. @row counts from 1. */
void ts_date_survey_ask (const char *column, const char *example, gsize row, GError **error);
