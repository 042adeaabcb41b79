#include "dataset/binding.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "table/formats/format.h"
#include "table/infer/date-survey.h"
#include "table/values.h"

#include <glib/gi18n.h>
#include <math.h>

#define FEATURES_PER_TASK 200000
#define SAMPLED_DATES 200

/* The same for "Sib Sp", "sib_sp" and "SibSp". */
static char *
squeeze (const char *name)
{
  char *squeezed = ts_text_fold (name);
  char *out = squeezed;

  for (const char *p = squeezed; *p != '\0'; p++)
    if (strchr (" _.", *p) == NULL || (*p == '.' && g_ascii_isdigit (p[1])))
      *out++ = *p;
  *out = '\0';
  return squeezed;
}

/* Maps three spellings of each name to its column plus one: squeezed, case-folded and exact. Where
 * they collide, the more exact spelling wins. */
static GHashTable *
index_names (const char *const *names, int n)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (int i = n - 1; i >= 0; i--)
    g_hash_table_insert (index, squeeze (names[i]), GINT_TO_POINTER (i + 1));
  for (int i = n - 1; i >= 0; i--)
    g_hash_table_insert (index, ts_text_fold (names[i]), GINT_TO_POINTER (i + 1));
  for (int i = n - 1; i >= 0; i--)
    g_hash_table_insert (index, g_strdup (names[i]), GINT_TO_POINTER (i + 1));
  return index;
}

static GHashTable *
index_columns (const TsTable *table)
{
  g_autofree const char **names = g_new (const char *, ts_table_count_columns (table));

  for (int i = 0; i < ts_table_count_columns (table); i++)
    names[i] = ts_table_get_column_name (table, i);
  return index_names (names, ts_table_count_columns (table));
}

static int
find_name (GHashTable *index, const char *name)
{
  g_autofree char *folded = ts_text_fold (name);
  g_autofree char *squeezed = squeeze (name);
  gpointer found = g_hash_table_lookup (index, name);

  if (found == NULL)
    found = g_hash_table_lookup (index, folded);
  if (found == NULL)
    found = g_hash_table_lookup (index, squeezed);
  return GPOINTER_TO_INT (found) - 1;
}

/* If several of the model's names matched one column, such as "a" and "A", only the one spelled
 * exactly like it keeps the column. */
static void
release_shared_columns (const char **names, int *columns, int n, const TsTable *table)
{
  g_autofree int *uses = g_new0 (int, ts_table_count_columns (table));

  for (int i = 0; i < n; i++)
    if (columns[i] >= 0)
      uses[columns[i]]++;
  for (int i = 0; i < n; i++)
    if (columns[i] >= 0 && uses[columns[i]] > 1
        && !g_str_equal (names[i], ts_table_get_column_name (table, columns[i])))
      columns[i] = -1;
}

static gboolean
match_names (TsBinding *binding, const TsTable *table, gboolean needs_targets, GError **error)
{
  const TsEncoder *encoder = binding->encoder;
  int n = encoder->n_inputs + encoder->n_targets;
  g_autoptr (GHashTable) index = index_columns (table);
  g_autofree const char **names = g_new0 (const char *, n + 1);
  g_autofree char *list = NULL;
  int n_missing = 0;

  for (int i = 0; i < n; i++)
    {
      names[i] = i < encoder->n_inputs ? encoder->inputs[i].name
                                       : encoder->targets[i - encoder->n_inputs].name;
      binding->inputs[i] = find_name (index, names[i]);
    }
  release_shared_columns (names, binding->inputs, n, table);
  for (int i = 0; i < (needs_targets ? n : encoder->n_inputs); i++)
    if (binding->inputs[i] < 0)
      names[n_missing++] = names[i];
  if (n_missing == 0)
    return TRUE;
  names[n_missing] = NULL;
  list = ts_text_quote_list (names);
  g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
               ngettext ("The data lacks %d column that the model needs: %s.",
                         "The data lacks %d columns that the model needs: %s.", n_missing),
               n_missing, list);
  return FALSE;
}

static int
count_targets_before (const TsEncoder *encoder, int position)
{
  int n = 0;

  for (int i = 0; i < encoder->n_targets; i++)
    n += encoder->targets[i].position < position;
  return n;
}

/* An input's column in a file without names. The file may have all the columns of the training
 * file, all but the targets, or only the inputs. */
static int
find_position (const TsEncoder *encoder, int input, int width)
{
  int position = encoder->inputs[input].position;

  if (width == encoder->n_file_columns - encoder->n_targets)
    position -= count_targets_before (encoder, position);
  else if (width != encoder->n_file_columns)
    position = input;
  return CLAMP (position, 0, width - 1);
}

static gboolean
match_positions (TsBinding *binding, int width, gboolean needs_targets, GError **error)
{
  const TsEncoder *encoder = binding->encoder;
  int all = encoder->n_file_columns;
  gboolean lacks_targets = width == all - encoder->n_targets;

  if (width != all && (needs_targets || (!lacks_targets && width != encoder->n_inputs)))
    {
      g_set_error (
          error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
          needs_targets
              ? _ ("Without names, columns are matched by position. The data has %d, but "
                   "needs the %d that the model was trained on, with the target.")
              : _ ("Without names, columns are matched by position. The data has %d, but "
                   "needs the %d that the model was trained on, with or without the target."),
          width, all);
      return FALSE;
    }
  for (int i = 0; i < encoder->n_inputs; i++)
    binding->inputs[i] = find_position (encoder, i, width);
  for (int i = 0; i < encoder->n_targets; i++)
    binding->targets[i] = width == all ? encoder->targets[i].position : -1;
  return TRUE;
}

static gboolean
match_columns (TsBinding *binding, const TsTable *table, gboolean needs_targets, GError **error)
{
  if (ts_table_has_header (table) && binding->encoder->had_header)
    return match_names (binding, table, needs_targets, error);
  return (ts_table_has_header (table) && match_names (binding, table, needs_targets, NULL))
         || match_positions (binding, ts_table_count_columns (table), needs_targets, error);
}

TsBinding *
ts_binding_new (TsEncoder *encoder, const TsTable *table, gboolean needs_targets, GError **error)
{
  g_autoptr (TsBinding) binding = g_new0 (TsBinding, 1);

  binding->encoder = ts_encoder_ref (encoder);
  binding->inputs = g_new0 (int, encoder->n_inputs + encoder->n_targets);
  binding->targets = binding->inputs + encoder->n_inputs;
  binding->classes = ts_levels_new_from_names ((const char *const *) encoder->classes, FALSE);
  ts_levels_loosen (binding->classes);
  binding->levels = g_new0 (const TsLevels *, encoder->n_inputs);
  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_CATEGORICAL)
      {
        binding->levels[i] = ts_encoder_get_levels (encoder, i);
        binding->n_categorical++;
      }
  if (!match_columns (binding, table, needs_targets, error))
    return NULL;

  binding->needs_targets = needs_targets;
  binding->n_columns = ts_table_count_columns (table);
  binding->readings = g_new0 (TsReading, binding->n_columns);
  for (int i = 0; i < encoder->n_targets && needs_targets; i++)
    binding->readings[binding->targets[i]] = encoder->targets[i].reading;
  for (int i = 0; i < encoder->n_inputs; i++)
    binding->readings[binding->inputs[i]] = encoder->inputs[i].reading;
  return g_steal_pointer (&binding);
}

void
ts_binding_free (TsBinding *binding)
{
  g_free (binding->levels);
  g_free (binding->readings);
  ts_levels_free (binding->classes);
  g_free (binding->inputs);
  ts_encoder_unref (binding->encoder);
  g_free (binding);
}

void
ts_binding_obey (TsBinding *binding, const TsDataOptions *options)
{
  TsDateOrder order = ts_date_order_from_name (options->values[TS_DATA_OPTION_DATE_ORDER]);
  char mark = ts_data_options_get_mark (options, TS_DATA_OPTION_DECIMAL);

  binding->has_given_order = order != TS_DATE_ORDER_UNKNOWN;
  for (int i = 0; i < binding->n_columns; i++)
    {
      if (mark != 0)
        binding->readings[i].decimal_mark = mark;
      if (binding->has_given_order)
        binding->readings[i].order = order;
    }
}

char *
ts_binding_dup_marks (const TsBinding *binding)
{
  const TsEncoder *encoder = binding->encoder;
  char *marks = g_malloc0 (binding->n_columns);

  for (int i = 0; i < encoder->n_inputs + encoder->n_targets; i++)
    {
      int column = binding->inputs[i];
      gboolean is_number = i < encoder->n_inputs ? encoder->inputs[i].type == TS_COLUMN_NUMERIC
                                                 : binding->needs_targets;

      if (is_number)
        marks[column] = binding->readings[column].decimal_mark != 0
                            ? binding->readings[column].decimal_mark
                            : TS_MARK_UNKNOWN;
    }
  return marks;
}

/* The model's order holds unless the dates speak against it. If it has none, they must settle it.
 */
static gboolean
check_order (TsReading *reading, const TsTable *table, int column, gsize rows_before,
             GError **error)
{
  g_autofree guint32 *storage = NULL;
  TsRowSet rows = { NULL, ts_table_count_rows (table) };
  g_autofree char *example = NULL;
  g_autofree char *name = NULL;
  TsDateSurvey survey;
  TsDateOrder order;

  ts_date_survey_take (&survey, table, column, ts_row_set_sample (rows, SAMPLED_DATES, &storage),
                       FALSE);
  if (reading->order == TS_DATE_ORDER_UNKNOWN && survey.needs_order)
    ts_date_survey_take (&survey, table, column, rows, FALSE);
  order = ts_date_survey_find_order (&survey);
  if (reading->order == TS_DATE_ORDER_UNKNOWN)
    reading->order = order;
  if (!survey.needs_order
      || (reading->order != TS_DATE_ORDER_UNKNOWN
          && (order == TS_DATE_ORDER_UNKNOWN
              || 50 * survey.dates[reading->order] >= 49 * survey.dates[order])))
    return TRUE;

  example = ts_table_dup_text (table, MAX (survey.doubtful_row, 1) - 1, column);
  name = ts_text_quote (ts_table_get_column_name (table, column));
  if (reading->order == TS_DATE_ORDER_UNKNOWN)
    ts_date_survey_ask (ts_table_get_column_name (table, column), example,
                        rows_before + MAX (survey.doubtful_row, 1), error);
  else
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_DATE,
                  TS_REMEDY ("date-order", ts_date_order_get_name (order)),
                  _ ("The dates in column %s have the day and the month in another order than the "
                     "model was trained on. Choose the order of dates."),
                  name);
  return FALSE;
}

TsTable *
ts_binding_apply (TsBinding *binding, TsTable *table, gsize rows_before, TsJob *job, GError **error)
{
  for (int i = 0; i < binding->n_columns && !binding->has_given_order; i++)
    if (binding->readings[i].has_dates
        && !check_order (&binding->readings[i], ts_table_get_written (table), i, rows_before,
                         error))
      return NULL;
  return ts_table_apply_readings (ts_table_get_written (table), binding->readings, NULL, job,
                                  error);
}

void
ts_binding_read (const TsBinding *binding, const TsCursor *cursor, TsLevelMemo *memos,
                 double *record)
{
  for (int i = 0, n = binding->encoder->n_inputs; i < n; i++)
    {
      int column = binding->inputs[i];
      int level;

      if (G_LIKELY (binding->levels[i] == NULL))
        {
          record[i] = ts_cursor_get_number (cursor, column);
          continue;
        }
      level =
          ts_levels_find_cell (binding->levels[i], cursor, column, memos != NULL ? memos++ : NULL);
      record[i] = level == TS_LEVEL_MISSING ? NAN : level;
    }
}

typedef struct
{
  const TsBinding *binding;
  const TsTable *table;
  TsRowSet rows;
  float *x;
  gsize rows_per_task;
} Encoding;

/* Whether the inputs are adjacent numeric columns, as in most large tables. A slice of the row's
 * numbers is then already the record. */
static gboolean
is_run_of_numbers (const TsBinding *binding)
{
  for (int i = 0; i < binding->encoder->n_inputs; i++)
    if (binding->inputs[i] != binding->inputs[0] + i)
      return FALSE;
  return binding->n_categorical == 0;
}

static void
encode_rows (gsize task, gpointer data)
{
  const Encoding *encoding = data;
  const TsEncoder *encoder = encoding->binding->encoder;
  g_autofree TsLevelMemo *memos = g_new0 (TsLevelMemo, encoding->binding->n_categorical);
  g_autofree double *record =
      g_new (double, MAX (encoder->n_inputs, ts_table_count_columns (encoding->table)));
  gboolean is_run = is_run_of_numbers (encoding->binding);
  gsize first = task * encoding->rows_per_task;
  TsCursor cursor = { encoding->table };

  for (gsize i = first; i < MIN (first + encoding->rows_per_task, encoding->rows.n); i++)
    {
      ts_cursor_seek (&cursor, ts_row_set_get (encoding->rows, i));
      if (is_run)
        ts_cursor_get_numbers (&cursor, record);
      else
        ts_binding_read (encoding->binding, &cursor, memos, record);
      ts_encoder_encode (encoder, record + (is_run ? encoding->binding->inputs[0] : 0),
                         encoding->x + i * encoder->n_features);
    }
}

gboolean
ts_binding_encode (const TsBinding *binding, const TsTable *table, TsRowSet rows, float *x,
                   TsJob *job, GError **error)
{
  gsize rows_per_task = MAX (FEATURES_PER_TASK / binding->encoder->n_features, 16);
  Encoding encoding = { binding, table, rows, x, rows_per_task };

  return ts_parallel_run ((rows.n + rows_per_task - 1) / rows_per_task, encode_rows, &encoding, job,
                          0, 0, error);
}

/* Whether most of the categories, if read by position, are ones that the model knows. */
static gboolean
holds_known_values (const TsEncoder *encoder, const char *const *fields, int width)
{
  int balance = 0;

  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_CATEGORICAL)
      balance += ts_levels_find_text (ts_encoder_get_levels (encoder, i),
                                      fields[find_position (encoder, i, width)])
                         >= 0
                     ? 2
                     : -1;
  return balance > 0;
}

/* In training, a name that occurred twice in the header had its column's number appended. */
static gboolean
is_repeated_name (const TsInput *input, const char *const *fields, int width)
{
  g_autofree char *name =
      input->position < width
          ? g_strdup_printf ("%s_%d", fields[input->position], input->position + 1)
          : NULL;

  return g_strcmp0 (name, input->name) == 0;
}

int
ts_binding_recognise_header (const char *const *fields, int width, gboolean sure, gpointer data)
{
  const TsEncoder *encoder = data;
  g_autoptr (GHashTable) index = index_names (fields, width);
  int names = 0, words = 0;

  for (int i = 0; i < encoder->n_inputs; i++)
    if (find_name (index, encoder->inputs[i].name) >= 0
        || is_repeated_name (&encoder->inputs[i], fields, width))
      {
        names++;
        words += !g_ascii_isdigit (encoder->inputs[i].name[0]);
      }
  if (names == encoder->n_inputs ? words > 0 || names > 2 || sure : 2 * words > encoder->n_inputs)
    return 1;
  return !sure && names == 0 && holds_known_values (encoder, fields, width) ? 0 : -1;
}

void
ts_binding_complete_options (const TsEncoder *encoder, const TsDataOptions *options,
                             TsDataOptions *complete)
{
  char **missing = &complete->values[TS_DATA_OPTION_MISSING];
  g_autofree char *given = NULL;

  ts_data_options_copy (complete, options);
  complete->has_first_layout = encoder->targets[0].reading.rules == TS_RULES_LITERAL;
  ts_data_options_expect (complete, encoder->n_file_columns - encoder->n_targets,
                          encoder->inputs[0].name, encoder->inputs[0].position);
  if (encoder->missing == NULL)
    return;
  given = *missing;
  *missing = g_strjoin (",", encoder->missing, given, NULL);
}
