/* A table with what was decided about it: each column's type and role, and the task. Immutable
 * and reference-counted. Reasons and warnings are translated plain text. */

#pragma once

#include "base/counted.h"
#include "base/warnings.h"
#include "table/reading.h"
#include "table/row-set.h"
#include "table/sample-columns.h"
#include "table/source.h"
#include "table/table.h"

#define TS_MAX_CLASSES 1000

typedef enum
{
  TS_COLUMN_NUMERIC,
  TS_COLUMN_CATEGORICAL,
  TS_COLUMN_TEXT,
  TS_COLUMN_DATE, /* or a time of day; its values are seconds, as reading.h says */
} TsColumnType;

typedef enum
{
  TS_ROLE_INPUT,
  TS_ROLE_TARGET,
  TS_ROLE_IGNORED,
} TsColumnRole;

typedef enum
{
  TS_TASK_CLASSIFY,
  TS_TASK_MULTILABEL,
  TS_TASK_REGRESS,
} TsTask;

typedef struct
{
  const char *name;
  TsColumnType type;
  TsColumnRole role;
  gboolean ignored_by_default; /* it would be left out if the user said nothing */
  char *type_reason;
  char *role_reason;
  gsize missing;
  int n_levels; /* if categorical */
  gboolean has_numbers;
  gboolean is_interpreted; /* the literal option would change it */
  gboolean is_whole;       /* if numeric */
  double min, max, mean;   /* if numeric or a date */
  TsReading reading;
  gsize code_rows[TS_MAX_CODES]; /* how many rows hold each of the reading's codes */
  gboolean is_identifier;        /* by its name or its shape, whatever its role; it may repeat */
  gboolean is_counter;           /* it goes up by one from row to row */
  gboolean is_guess;             /* a target that the user has not named */
  const char *translation;       /* see sample-columns.h */
} TsColumn;

typedef struct
{
  TsSource *source;
  TsDataOptions options;
  TsTable *table; /* with the columns' readings applied */
  TsColumn *columns;
  int n_columns;
  TsTask task;
  const char *task_reason;
  GStrv classes; /* in order; empty unless the task is to classify */
  int n_classes;
  gsize *class_rows; /* rows in each class */
  int n_targets;
  int *targets;        /* their columns, in the order that the user gave */
  guint8 *left_out;    /* for each row, whether the user leaves it out; or NULL */
  TsRowSet kept;       /* the other rows, which the columns' statistics are of */
  gsize n_usable_rows; /* those of them with a target */
  TsWarnings *warnings;
  TsTable *held_out[TS_N_HELD_OUT]; /* the validation and test rows, if they are other tables */
} TsData;

/* Whether ts_cursor_get_number() gives the values of such a column. */
static inline gboolean
ts_column_type_has_values (TsColumnType type)
{
  return type == TS_COLUMN_NUMERIC || type == TS_COLUMN_DATE;
}

static inline gboolean
ts_data_is_left_out (const TsData *data, gsize row)
{
  return data->left_out != NULL && data->left_out[row];
}

TS_DECLARE_COUNTED (TsData, ts_data)

/* Judged by its name; or, for the first column, by whether it counts or names the rows. */
gboolean ts_table_is_identifier (const TsTable *table, int column);

/* Translated, such as "Classification, 3 classes". */
char *ts_data_describe_task (const TsData *data);

/* The names that JSON uses. */
const char *ts_task_get_name (TsTask task);
const char *ts_column_type_get_name (TsColumnType type);
const char *ts_column_role_get_name (TsColumnRole role);

/* Translated. */
const char *ts_column_type_get_label (TsColumnType type);
const char *ts_column_role_get_label (TsColumnRole role);
