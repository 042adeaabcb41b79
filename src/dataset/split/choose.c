#include "dataset/split/choose.h"

#include "base/error.h"
#include "dataset/split/copies.h"
#include "dataset/split/keys.h"
#include "dataset/split/latest.h"
#include "dataset/split/subjects.h"
#include "table/infer/names.h"

#include <glib/gi18n.h>
#include <math.h>

/* Fewer are categories, and so few times can be in order by chance. */
#define FEWEST_GROUPS 10
#define FEWEST_TIMES 10

/* A few late entries, or several series one after another, still leave a file in order. */
#define MOST_STEPS_BACK 0.05

/* The years 2000 to 2040, in seconds since 1970. */
#define FIRST_TIMESTAMP 9.4e8
#define LAST_TIMESTAMP 2.21e9

#define FIRST_YEAR 1800
#define LAST_YEAR 2100

#define WORD(english, chinese) "(^|[^a-z])(" english ")($|[^a-z])|^(" chinese ")$"
#define PEOPLE                                                                                                                   \
  "^(patient|subject|subj|participant|person|individual|customer|cust|client|user|member|student"                                \
  "|employee|speaker|respondent|household)[-_. ]*(id|no\\.?|nr|nbr|num|number|code|key|name|#)?$"                                \
  "|^(患者|病人|受试者|被试|客户|顾客|用户|会员|学生|员工)(id|号|编号|编码|姓名)?$|^(学号|工号|" \
  "姓名)$"

static GStrv
name_columns (const TsData *data, const int *columns, int n)
{
  GStrv names = g_new0 (char *, n + 1);

  for (int i = 0; i < n; i++)
    names[i] = g_strdup (data->columns[columns[i]].name);
  return names;
}

/* The first column from number @from on that is no target and has such a name, or -1. */
static int
find_named (const TsData *data, const char *pattern, int from)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  for (int i = from; i < data->n_columns; i++)
    if (data->columns[i].role != TS_ROLE_TARGET
        && g_regex_match (regex, data->columns[i].name, 0, NULL))
      return i;
  return -1;
}

static gboolean
is_in_order (const TsData *data, const int *columns, int n_columns, TsRowSet rows)
{
  g_autofree double *times = ts_times_read (data->table, columns, n_columns, rows);
  gsize rises = 0, falls = 0, known = 0;
  double last = NAN;

  for (gsize i = 0; i < rows.n; i++)
    if (!isnan (times[i]))
      {
        rises += times[i] > last;
        falls += times[i] < last;
        last = times[i];
        known++;
      }
  return 2 * known > rows.n && rises + falls + 1 >= FEWEST_TIMES
         && (double) MIN (rises, falls) <= MOST_STEPS_BACK * (double) (rises + falls);
}

/* In seconds or milliseconds. */
static gboolean
holds_timestamps (const TsColumn *column)
{
  double second = column->min > LAST_TIMESTAMP ? 1000 : 1;

  return column->type == TS_COLUMN_NUMERIC && column->min >= FIRST_TIMESTAMP * second
         && column->max <= LAST_TIMESTAMP * second && !column->is_identifier
         && !ts_name_is (column->name, TS_NAME_AMOUNT);
}

static gboolean
holds_dates (const TsColumn *column)
{
  return column->role != TS_ROLE_TARGET
         && (column->type == TS_COLUMN_DATE ? column->reading.has_dates
                                            : holds_timestamps (column));
}

static gboolean
holds_wholes (const TsData *data, int index, double least, double most)
{
  const TsColumn *column = index >= 0 && index < data->n_columns ? &data->columns[index] : NULL;

  return column != NULL && column->role != TS_ROLE_TARGET && column->type == TS_COLUMN_NUMERIC
         && column->is_whole && column->min >= least && column->max <= most;
}

/* Such as 202403. */
static gboolean
holds_compact_months (const TsData *data, int index, TsRowSet rows)
{
  gboolean fits = holds_wholes (data, index, FIRST_YEAR * 100, LAST_YEAR * 100)
                  && !data->columns[index].is_identifier;

  for (gsize i = 0; i < rows.n && fits; i++)
    {
      double month = fmod (ts_table_get_number (data->table, ts_row_set_get (rows, i), index), 100);

      fits = isnan (month) || (month >= 1 && month <= 12);
    }
  return fits;
}

/* Whatever their names, a year with a month beside it and perhaps then a day, that order the rows.
 */
static GStrv
find_calendar_by_values (const TsData *data, TsRowSet rows)
{
  for (int i = 0; i < data->n_columns; i++)
    {
      if (holds_compact_months (data, i, rows) && is_in_order (data, &i, 1, rows))
        return name_columns (data, &i, 1);
      for (int step = 1; step >= -1 && holds_wholes (data, i, FIRST_YEAR, LAST_YEAR); step -= 2)
        {
          int parts[] = { i, i + step, i + 2 * step };

          if (!holds_wholes (data, parts[1], 1, 12))
            continue;
          for (int n = holds_wholes (data, parts[2], 1, 31) ? 3 : 2; n >= 2; n--)
            if ((n == 3 || data->columns[parts[1]].max == 12) && is_in_order (data, parts, n, rows))
              return name_columns (data, parts, n);
        }
    }
  return NULL;
}

/* The date that the rows are in order of or, unless they must be @in_order, any date. */
static GStrv
find_time (const TsData *data, TsRowSet rows, gboolean in_order)
{
  int parts[] = { find_named (data, WORD ("year|yr|yyyy", "年|年份|年度"), 0),
                  find_named (data, WORD ("month|mnth|mon|mo|mm", "月|月份"), 0),
                  find_named (data, "^(.*[-_. ])?(day|dd|dy)([-_. ]*of[-_. ]*month)?$|^日$", 0) };

  for (int i = 0; i < data->n_columns; i++)
    if (holds_dates (&data->columns[i]) && (!in_order || is_in_order (data, &i, 1, rows)))
      return name_columns (data, &i, 1);

  /* A year alone is more often a trait, such as that of a car's model. */
  for (int n = parts[2] >= 0 ? 3 : 2; n >= 2 && parts[0] >= 0 && parts[1] >= 0; n--)
    if (!in_order || is_in_order (data, parts, n, rows))
      return name_columns (data, parts, n);
  return find_calendar_by_values (data, rows);
}

typedef struct
{
  int column;         /* or -1 */
  gboolean overrides; /* its groups give away more than the time does */
} Identifier;

static gboolean
is_used_on_request (const TsColumn *column)
{
  return column->ignored_by_default && column->role == TS_ROLE_INPUT;
}

/* Whether @column makes enough groups, and some of them have several rows. */
static gboolean
weigh_identifier (const TsData *data, int column, TsRowSet rows, gboolean *fixes_target)
{
  g_autofree guint32 *leaders = ts_keys_group_rows (data->table, column, rows);
  g_autofree guint32 *sizes = g_new0 (guint32, rows.n);
  g_autofree guint64 *targets = NULL;
  gsize n_groups = 0, largest = 0, agreeing = 0;

  for (gsize i = 0; i < rows.n; i++)
    {
      n_groups += leaders[i] == i;
      sizes[leaders[i]]++;
      largest = MAX (largest, sizes[leaders[i]]);
    }
  if (n_groups == rows.n || n_groups < FEWEST_GROUPS || 2 * largest > rows.n)
    return FALSE;

  targets = ts_keys_new_for_column (data->table, data->targets[0], rows);
  for (gsize i = 0; i < rows.n; i++)
    agreeing += leaders[i] != i && targets[i] == targets[leaders[i]];
  /* A few stray repeats are not worth giving up a split in time for. */
  *fixes_target = agreeing == rows.n - n_groups && 10 * agreeing > rows.n;
  return TRUE;
}

/* People come first: a table of orders has an identifier for the product too. Whoever asks for an
 * identifier as an input expects to meet its values again. */
static Identifier
find_identifier (const TsData *data, TsRowSet rows)
{
  gboolean fixes_target = FALSE;

  for (int i = 0; (i = find_named (data, PEOPLE, i)) >= 0; i++)
    if (!is_used_on_request (&data->columns[i])
        && (data->columns[i].type != TS_COLUMN_NUMERIC || data->columns[i].is_whole)
        && weigh_identifier (data, i, rows, &fixes_target))
      return (Identifier){ i, TRUE };

  for (int i = 0; i < data->n_columns; i++)
    if (data->columns[i].is_identifier && data->columns[i].role == TS_ROLE_IGNORED
        && weigh_identifier (data, i, rows, &fixes_target))
      return (Identifier){ i, fixes_target };

  for (int i = 0; i < data->n_columns; i++)
    if (!is_used_on_request (&data->columns[i]) && ts_column_marks_subjects (data, i, rows)
        && weigh_identifier (data, i, rows, &fixes_target))
      return (Identifier){ i, fixes_target };
  return (Identifier){ -1 };
}

static gboolean
follow_columns (TsSplitRule *rule, gboolean has_kind, const TsData *data, GError **error)
{
  g_autoptr (GArray) found =
      ts_table_find_columns (data->table, data->options.values[TS_DATA_OPTION_SPLIT_BY], error);
  const int *columns;

  if (found == NULL)
    return FALSE;

  columns = (const int *) found->data;
  if (!has_kind)
    rule->kind = found->len > 1 || data->columns[columns[0]].type == TS_COLUMN_DATE
                     ? TS_SPLIT_TIME
                     : TS_SPLIT_GROUP;
  rule->columns = name_columns (data, columns, (int) found->len);
  if (rule->kind == TS_SPLIT_GROUP && found->len > 1)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS, TS_REMEDY ("split-by"), "%s",
                    _ ("Rows can be grouped by only one column."));
      return FALSE;
    }
  return TRUE;
}

static gboolean
find_columns (TsSplitRule *rule, const TsData *data, TsRowSet rows, GError **error)
{
  Identifier identifier =
      rule->kind == TS_SPLIT_TIME ? (Identifier){ -1 } : find_identifier (data, rows);

  if (rule->kind != TS_SPLIT_GROUP && !identifier.overrides)
    rule->columns = find_time (data, rows, TRUE);
  if (rule->kind == TS_SPLIT_TIME && rule->columns == NULL)
    rule->columns = find_time (data, rows, FALSE);

  if (rule->columns != NULL)
    rule->kind = TS_SPLIT_TIME;
  else if (identifier.column >= 0)
    *rule = (TsSplitRule){ TS_SPLIT_GROUP, name_columns (data, &identifier.column, 1) };
  else if (rule->kind == TS_SPLIT_GROUP)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS, TS_REMEDY ("split-by"), "%s",
                    _ ("No column looks like an identifier that repeats. Choose the column to "
                       "group the rows by."));
      return FALSE;
    }
  return TRUE;
}

gboolean
ts_split_rule_choose (TsSplitRule *rule, const TsData *data, TsRowSet rows, GError **error)
{
  gboolean has_kind = ts_split_kind_parse (data->options.values[TS_DATA_OPTION_SPLIT], &rule->kind);

  if (has_kind && rule->kind == TS_SPLIT_RANDOM)
    return TRUE;
  if (data->options.values[TS_DATA_OPTION_SPLIT_BY] != NULL
          ? !follow_columns (rule, has_kind, data, error)
          : !find_columns (rule, data, rows, error))
    return FALSE;

  /* Copies have the same time, which already keeps them together. */
  if (rule->kind != TS_SPLIT_TIME)
    rule->copies_ignore = ts_copies_list_ignored (data);
  return TRUE;
}
