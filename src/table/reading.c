#include "table/reading.h"

#include "base/display.h"

#include <float.h>
#include <math.h>

gboolean
ts_reading_is_code (const TsReading *reading, double value)
{
  for (int i = 0; i < reading->n_codes; i++)
    if (reading->codes[i] == value)
      return TRUE;
  return FALSE;
}

static double
parse_date (const TsReading *reading, const char *text)
{
  TsMoment moment;

  if (ts_date_parse (text, reading->order, !reading->has_dates, &moment))
    return moment.has_date == reading->has_dates ? moment.seconds : NAN;
  /* A column of times takes the time from a whole date. */
  if (!reading->has_dates && ts_date_parse (text, reading->order, FALSE, &moment)
      && moment.has_time)
    return moment.seconds - TS_SECONDS_PER_DAY * floor (moment.seconds / TS_SECONDS_PER_DAY);
  return NAN;
}

double
ts_reading_parse (const TsReading *reading, const char *text)
{
  TsQuantity quantity;
  double value;

  if (ts_reading_is_date (reading))
    return parse_date (reading, text);
  if (!reading->has_quantities || !ts_quantity_parse (text, reading->decimal_mark, &quantity))
    return NAN;
  value = quantity.number * ts_unit_get_factor (quantity.suffix, reading->unit);
  /* In binary, 1.1 × 10,000 falls just beside 11,000. */
  if (value != quantity.number && fabs (value - rint (value)) <= 4 * DBL_EPSILON * fabs (value))
    value = rint (value);
  return fabs (value) <= FLT_MAX ? value : NAN;
}

gboolean
ts_reading_parse_typed (const TsReading *reading, const char *text, double *value)
{
  TsReading typed = *reading;
  TsQuantity quantity;
  gboolean is_quantity = ts_quantity_parse (text, 0, &quantity);
  TsForm form = is_quantity ? quantity.form : ts_number_parse (text, strlen (text), 0, value);

  /* Only a number such as 2,500 needs the column's mark. Whole numbers have shown none, and among
   * them it is no fraction. */
  if (form == TS_FORM_POINT || form == TS_FORM_COMMA)
    typed.decimal_mark = form == TS_FORM_POINT ? '.' : ',';
  else if (typed.decimal_mark == 0)
    typed.decimal_mark = '.';
  form = ts_number_parse (text, strlen (text), typed.decimal_mark, value);
  if (ts_reading_is_date (reading) || !ts_form_is_number (form)
      || (is_quantity && reading->unit[0] != '\0'))
    *value = ts_reading_parse (&typed, text);
  if (isnan (*value))
    return FALSE;
  if (ts_reading_is_code (reading, *value))
    *value = NAN;
  return TRUE;
}

char *
ts_reading_format (const TsReading *reading, double value, int digits)
{
  g_autofree char *number = NULL;

  if (ts_reading_is_date (reading) && isfinite (value))
    return ts_date_format (value, reading->has_dates, reading->has_times);
  number = ts_display_number (value, digits);
  if (reading->unit[0] == '\0' || isnan (value))
    return g_steal_pointer (&number);
  return g_strconcat (number, " ", reading->unit, NULL);
}

json_t *
ts_reading_to_json (const TsReading *reading)
{
  json_t *json;
  json_t *codes;

  if (reading->rules == TS_RULES_LITERAL && reading->decimal_mark == 0)
    return json_null ();
  codes = reading->n_codes > 0 ? json_array () : NULL;
  for (int i = 0; i < reading->n_codes; i++)
    json_array_append_new (codes, json_real (reading->codes[i]));
  json = json_pack ("{si ss* ss* so* ss*}", "rules", reading->rules + 1, "decimal",
                    reading->decimal_mark != 0 ? (char[]){ reading->decimal_mark, 0 } : NULL,
                    "unit", reading->unit[0] != '\0' ? reading->unit : NULL, "codes", codes,
                    "order", ts_date_order_get_name (reading->order));
  if (reading->joins_spellings)
    json_object_set_new (json, "spellings", json_true ());
  if (reading->blank_is_zero)
    json_object_set_new (json, "ticks", json_true ());
  if (reading->has_quantities)
    json_object_set_new (json, "quantities", json_true ());
  if (ts_reading_is_date (reading))
    json_object_update_new (
        json, json_pack ("{sb sb}", "dates", reading->has_dates, "times", reading->has_times));
  return json;
}

gboolean
ts_reading_from_json (TsReading *reading, json_t *json)
{
  const char *decimal = "", *unit = "", *order = NULL;
  json_t *codes = NULL;
  int rules;

  *reading = (TsReading){ 0 };
  if (json == NULL || json_is_null (json))
    return TRUE;
  if (json_unpack (json, "{si s?s s?s s?o s?s s?b s?b s?b s?b s?b}", "rules", &rules, "decimal",
                   &decimal, "unit", &unit, "codes", &codes, "order", &order, "dates",
                   &reading->has_dates, "times", &reading->has_times, "spellings",
                   &reading->joins_spellings, "quantities", &reading->has_quantities, "ticks",
                   &reading->blank_is_zero)
          != 0
      || rules < 1 || rules > TS_RULES_2 + 1 || strlen (decimal) > 1
      || strchr (".,", *decimal) == NULL || strlen (unit) >= TS_UNIT_SIZE
      || json_array_size (codes) > TS_MAX_CODES
      || (reading->has_quantities && ts_reading_is_date (reading)))
    return FALSE;

  reading->rules = rules - 1;
  reading->decimal_mark = *decimal;
  reading->order = ts_date_order_from_name (order);
  g_strlcpy (reading->unit, unit, TS_UNIT_SIZE);
  for (gsize i = 0; i < json_array_size (codes); i++)
    if (isnan (reading->codes[reading->n_codes++] = ts_json_get_number (json_array_get (codes, i))))
      return FALSE;
  return order == NULL || reading->order != TS_DATE_ORDER_UNKNOWN;
}
