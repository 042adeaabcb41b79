/* How one column's cells are read as values. It is decided once, for the data that a model trains
 * on, and the model keeps it so that new rows are read the same way.
 *
 * A reading owns no memory: copy it by assignment. Zeroed, it takes each cell as it is written,
 * which is how the columns of a version-1 model file are read.
 *
 * Code that wants values seldom needs a reading. The table of a TsData or a TsDataset has been
 * through ts_table_apply_readings(), so ts_cursor_get_number() gives a date's seconds, 39.1 for
 * "39.1 mm" and NAN for a missing code, as fast as any other number. */

#pragma once

#include "base/json.h"
#include "table/date.h"
#include "table/quantity.h"

#define TS_MAX_CODES 4

typedef enum
{
  TS_RULES_LITERAL, /* those of release 1.0: a cell is a plain number, a gap or a word */
  TS_RULES_2,       /* also units, limits, dates, codes and rare spellings */
} TsRules;

typedef struct
{
  TsRules rules;
  char decimal_mark; /* '.' or ','; 0 if the data did not show one */

  gboolean joins_spellings; /* of categories, despite letter case and a final full stop */
  gboolean blank_is_zero;   /* in a target that is ticked or left empty */

  /* Numbers. */
  gboolean has_quantities;    /* a number may have a unit, a magnitude or a limit */
  char unit[TS_UNIT_SIZE];    /* that values are converted to, or "" */
  double codes[TS_MAX_CODES]; /* values that stand for a gap */
  int n_codes;

  /* Dates. A value is seconds since 1970-01-01 00:00 on the clock that was written, whatever its
   * time zone. Without has_dates, it is seconds since midnight. */
  gboolean has_dates;
  gboolean has_times;
  TsDateOrder order;
} TsReading;

static inline gboolean
ts_reading_is_date (const TsReading *reading)
{
  return reading->has_dates || reading->has_times;
}

gboolean ts_reading_is_code (const TsReading *reading, double value);

/* The value of trimmed text that is no plain number, or of any text if the reading is a date's. NAN
 * if it has none. Codes are not looked at. */
double ts_reading_parse (const TsReading *reading, const char *text);

/* For trimmed text from a field to type in. A code gives NAN. FALSE if the text has no value. */
gboolean ts_reading_parse_typed (const TsReading *reading, const char *text, double *value);

/* For people: 2024-03-05 18:00, or 39.1 mm with the number as by ts_display_number(). */
char *ts_reading_format (const TsReading *reading, double value, int digits);

/* JSON null for a zeroed reading. */
json_t *ts_reading_to_json (const TsReading *reading);

/* NULL and JSON null give a zeroed reading. FALSE if @json is not valid. */
gboolean ts_reading_from_json (TsReading *reading, json_t *json);
