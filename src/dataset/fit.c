#include "dataset/fit.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"
#include "dataset/binding.h"
#include "dataset/encoding/choose-features.h"
#include "dataset/encoding/sample.h"
#include "dataset/encoding/wild-values.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_DERIVED 100000
#define CELLS_PER_TASK 50000

/* The most levels that have a feature each: where the rest share one, and where they count as the
 * average. */
#define MAX_LEVELS_BESIDE_OTHER 100
#define MAX_LEVELS 1000

/* Up to this many levels all have a feature, however few their rows, as in a textbook's table. */
#define FEW_LEVELS 12

static const TsScaling unscaled = { 0, 1 };

static double
count_derived (int n_numeric, int degree, gboolean sines)
{
  double terms = n_numeric;
  double total = sines ? n_numeric : 0;

  for (int d = 2; d <= degree && total < G_MAXINT && n_numeric > 0; d++)
    {
      terms = round (terms * (n_numeric + d - 1) / d);
      total += terms;
    }
  return total;
}

static int
count_inputs (const TsData *data, TsColumnType type)
{
  int n = 0;

  for (int i = 0; i < data->n_columns; i++)
    n += data->columns[i].role == TS_ROLE_INPUT && data->columns[i].type == type;
  return n;
}

int
ts_dataset_estimate_features (const TsData *data, int degree, gboolean sines)
{
  int n_numeric = count_inputs (data, TS_COLUMN_NUMERIC);
  int most_levels = (int) CLAMP (data->n_usable_rows / TS_MIN_LEVEL_ROWS, FEW_LEVELS, MAX_LEVELS);
  double total = n_numeric + count_derived (n_numeric, degree, sines);

  for (const TsColumn *column = data->columns; column < data->columns + data->n_columns; column++)
    if (column->role == TS_ROLE_INPUT && column->type == TS_COLUMN_DATE)
      total += TS_MAX_DATE_FEATURES;
    else if (column->role == TS_ROLE_INPUT && column->type != TS_COLUMN_NUMERIC)
      total += MIN (column->n_levels, most_levels) + (column->missing > 0);
  return MIN (total, G_MAXINT);
}

static void
list_columns (TsEncoder *encoder, const TsData *data)
{
  encoder->inputs = g_new0 (TsInput, data->n_columns);
  for (int i = 0; i < data->n_columns; i++)
    if (data->columns[i].role == TS_ROLE_INPUT)
      encoder->inputs[encoder->n_inputs++] =
          (TsInput){ g_strdup (data->columns[i].name), i, data->columns[i].type,
                     .reading = data->columns[i].reading, .scaling = unscaled };
  encoder->n_targets = data->n_targets;
  encoder->targets = g_new0 (TsTarget, data->n_targets);
  for (int i = 0; i < data->n_targets; i++)
    encoder->targets[i] =
        (TsTarget){ g_strdup (data->columns[data->targets[i]].name), data->targets[i],
                    .scaling = unscaled, .reading = data->columns[data->targets[i]].reading };
}

static TsEncoder *
create_encoder (const TsData *data, const TsPreparation *preparation)
{
  TsEncoder *encoder = ts_encoder_new ();

  encoder->task = data->task;
  encoder->n_file_columns = data->n_columns;
  encoder->had_header = ts_table_has_header (data->table);
  encoder->missing = g_strdup (data->options.values[TS_DATA_OPTION_MISSING]);
  encoder->clip = preparation->scale ? preparation->clip : 0;
  encoder->classes = g_strdupv (data->classes);
  encoder->n_classes = data->n_classes;
  encoder->n_outputs = data->task != TS_TASK_CLASSIFY                           ? data->n_targets
                       : data->n_classes == 2 && !preparation->output_per_class ? 1
                                                                                : data->n_classes;
  list_columns (encoder, data);
  ts_encoder_translate (encoder, data->source);
  return encoder;
}

typedef struct
{
  TsEncoder *encoder;
  const TsData *data;
  TsRowSet rows;
  const GArray *wild;
  const TsPreparation *preparation;
  TsMoments *moments; /* for each column of the table */
  gsize n_tasks;
} Fitting;

static gboolean
measure_columns (Fitting *fitting, TsJob *job, GError **error)
{
  const TsData *data = fitting->data;
  g_autofree int *columns = g_new (int, data->n_columns);
  g_autofree TsMoments *moments = g_new0 (TsMoments, data->n_columns);
  int n = 0;

  for (int i = 0; i < fitting->encoder->n_inputs; i++)
    if (fitting->encoder->inputs[i].type != TS_COLUMN_CATEGORICAL)
      columns[n++] = fitting->encoder->inputs[i].position;
  for (int i = 0; i < data->n_targets && data->task == TS_TASK_REGRESS; i++)
    columns[n++] = data->targets[i];
  if (!ts_moments_measure (data, columns, n, fitting->rows, moments, job, error))
    return FALSE;
  for (int i = 0; i < n; i++)
    fitting->moments[columns[i]] = moments[i];
  return TRUE;
}

typedef struct
{
  double low, high;
  gboolean has_wild_low, has_wild_high; /* in any part, though only training rows set a limit */
} Limits;

static Limits
find_limits (const Fitting *fitting, int column)
{
  Limits limits = { -INFINITY, INFINITY };

  for (guint i = 0; i < fitting->wild->len; i++)
    {
      const TsWildValue *wild = &g_array_index (fitting->wild, TsWildValue, i);

      if (wild->column != column)
        continue;
      *(wild->value > wild->limit ? &limits.has_wild_high : &limits.has_wild_low) = TRUE;
      if (!wild->is_held_out)
        *(wild->value > wild->limit ? &limits.high : &limits.low) = wild->limit;
    }
  return limits;
}

/* Measures @column again, held within @limits, and as @target encodes it if there is one. */
static void
measure_again (const Fitting *fitting, int column, Limits limits, const TsTarget *target)
{
  TsMoments *moments = &fitting->moments[column];
  TsCursor cursor = { fitting->data->table };

  ts_moments_init (moments,
                   target != NULL ? ts_target_encode (target, moments->middle) : moments->middle);
  for (gsize i = 0; i < fitting->rows.n; i++)
    {
      double value = ts_cursor_get_number (
          ts_cursor_seek (&cursor, ts_row_set_get (fitting->rows, i)), column);

      if (isnan (value))
        continue;
      value = CLAMP (value, limits.low, limits.high);
      ts_moments_add (moments, target != NULL ? ts_target_encode (target, value) : value);
    }
}

static void
fit_number (const Fitting *fitting, TsInput *input)
{
  const TsMoments *moments = &fitting->moments[input->position];
  Limits limits = find_limits (fitting, input->position);
  gboolean is_date = input->type == TS_COLUMN_DATE;

  if (isfinite (limits.low) || isfinite (limits.high))
    measure_again (fitting, input->position, limits, NULL);
  input->typical = moments->middle;
  input->min = moments->n > 0 ? moments->min : 0;
  input->max = moments->n > 0 ? moments->max : 0;

  /* New rows are mostly later than all that were trained on, where a trend would run away. */
  input->held_above_min = input->reading.has_dates || limits.has_wild_low;
  input->held_below_max = input->reading.has_dates || limits.has_wild_high;
  if (fitting->preparation->scale || is_date)
    input->scaling = ts_moments_get_scaling (moments);
  ts_input_choose_features (input, fitting->data, fitting->rows, moments, fitting->preparation);
}

/* So that 0 has a logarithm, just below that of the next value. */
static double
find_least_positive (const Fitting *fitting, int column)
{
  g_auto (TsValueSample) sample =
      ts_value_sample_take (fitting->data, column, fitting->rows, fitting->rows.n);

  for (gsize i = 0; i < sample.n; i++)
    if (sample.values[i] > 0)
      return sample.values[i];
  return 1;
}

static gboolean
fit_target (const Fitting *fitting, TsTarget *target, GError **error)
{
  const TsMoments *moments = &fitting->moments[target->position];
  Limits limits = find_limits (fitting, target->position);
  double least = MAX (moments->min, limits.low);

  target->logarithmic = fitting->preparation->log_targets;
  if (target->logarithmic && least < 0)
    {
      g_autofree char *name = ts_text_quote (target->name);

      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET, TS_REMEDY ("target-transform"),
                    _ ("%s has negative values, which have no logarithm. Train on the target as "
                       "it is."),
                    name);
      return FALSE;
    }
  if (target->logarithmic && least == 0)
    target->shift = find_least_positive (fitting, target->position);
  if (target->logarithmic || isfinite (limits.low) || isfinite (limits.high))
    measure_again (fitting, target->position, limits, target);
  if (fitting->preparation->scale)
    target->scaling = ts_moments_get_scaling (moments);
  return TRUE;
}

/* Sorts @levels, so that those which are to have a feature come first. */
static int
choose_own_levels (TsLevels *levels, gboolean averages)
{
  int n = (int) levels->levels->len;
  int n_own = 0;

  if (!averages || n <= FEW_LEVELS)
    n_own = MIN (n, MAX_LEVELS_BESIDE_OTHER);
  else
    for (int i = 0; i < n && n_own < MAX_LEVELS; i++)
      n_own += ts_levels_get (levels, i)->count >= TS_MIN_LEVEL_ROWS;
  ts_levels_sort (levels, n_own);
  return n_own;
}

/* Each feature's mean over the rows is its share of them, so those shares are the average row. */
static void
fit_fallback (TsInput *input, const TsLevels *levels, gsize n_rows, gboolean averages)
{
  if (!averages && !input->has_other)
    return;
  input->n_fallback = input->n_levels + input->has_other + input->has_missing;
  input->fallback = g_new0 (double, input->n_fallback);
  if (input->has_other)
    input->fallback[input->n_levels] = 1;
  for (int i = 0; i < input->n_fallback && averages; i++)
    input->fallback[i] =
        (double) (i < input->n_levels ? ts_levels_get (levels, i)->count : levels->missing)
        / (double) n_rows;
}

/* A model is shared with others, so it does not name a level that it has no use for. */
static void
fit_levels (const Fitting *fitting, TsInput *input)
{
  g_autoptr (TsLevels) levels =
      ts_levels_collect (fitting->data->table, input->position, fitting->rows, G_MAXUINT, FALSE);
  gboolean averages = fitting->preparation->average_rare_levels;
  int commonest = 0;

  input->n_levels = input->n_own_levels = choose_own_levels (levels, averages);
  input->n_unnamed_levels = (int) levels->levels->len - input->n_levels;
  input->has_other = !averages && input->n_unnamed_levels > 0;
  input->has_missing = levels->missing > 0;
  input->levels = g_new0 (char *, input->n_levels + 1);
  for (int i = 0; i < input->n_levels; i++)
    {
      input->levels[i] = g_steal_pointer (&ts_levels_get (levels, i)->name);
      if (ts_levels_get (levels, i)->count > ts_levels_get (levels, commonest)->count)
        commonest = i;
    }
  input->typical = commonest;
  fit_fallback (input, levels, fitting->rows.n, averages);
}

static void
fit_some_inputs (gsize task, gpointer data)
{
  const Fitting *fitting = data;
  gsize n = fitting->encoder->n_inputs;

  for (gsize i = task * n / fitting->n_tasks; i < (task + 1) * n / fitting->n_tasks; i++)
    if (fitting->encoder->inputs[i].type == TS_COLUMN_CATEGORICAL)
      fit_levels (fitting, &fitting->encoder->inputs[i]);
    else
      fit_number (fitting, &fitting->encoder->inputs[i]);
}

/* Leaves out the columns in which every value is rare, such as names. */
static gboolean
drop_featureless_inputs (TsEncoder *encoder, GError **error)
{
  int n = 0;

  for (TsInput *input = encoder->inputs; input < encoder->inputs + encoder->n_inputs; input++)
    if (input->type == TS_COLUMN_CATEGORICAL && input->n_levels == 0 && !input->has_missing)
      ts_input_clear (input);
    else
      encoder->inputs[n++] = *input;
  encoder->n_inputs = n;
  if (n == 0)
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS, TS_REMEDY ("rare-categories"), "%s",
                  _ ("Every value of the inputs is too rare to learn from. Add another input, or "
                     "keep rare categories apart."));
  return n > 0;
}

static gboolean
fit_columns (Fitting *fitting, TsJob *job, GError **error)
{
  TsEncoder *encoder = fitting->encoder;

  fitting->n_tasks =
      MIN (1 + fitting->rows.n * encoder->n_inputs / CELLS_PER_TASK, (gsize) encoder->n_inputs);
  if (!measure_columns (fitting, job, error)
      || !ts_parallel_run (fitting->n_tasks, fit_some_inputs, fitting, job, 0, 0, error))
    return FALSE;
  for (int i = 0; i < encoder->n_targets && encoder->task == TS_TASK_REGRESS; i++)
    if (!fit_target (fitting, &encoder->targets[i], error))
      return FALSE;
  return drop_featureless_inputs (encoder, error);
}

static void
add_derived (TsEncoder *encoder, gboolean sine, const int *inputs, int n_inputs)
{
  encoder->derived[encoder->n_derived++] =
      (TsDerived){ sine, g_memdup2 (inputs, n_inputs * sizeof (int)), n_inputs, unscaled };
}

/* x1², x1·x2, x2²: the order of Ng's mapFeature. */
static void
add_products (TsEncoder *encoder, int *factors, int n_chosen, int degree)
{
  if (n_chosen == degree)
    {
      add_derived (encoder, FALSE, factors, degree);
      return;
    }
  for (int i = n_chosen > 0 ? factors[n_chosen - 1] : 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_NUMERIC)
      {
        factors[n_chosen] = i;
        add_products (encoder, factors, n_chosen + 1, degree);
      }
}

static void
list_derived (TsEncoder *encoder, int n_derived, const TsPreparation *preparation)
{
  g_autofree int *factors = g_new (int, MAX (preparation->degree, 1));

  encoder->derived = g_new0 (TsDerived, n_derived);
  for (int degree = 2; degree <= preparation->degree; degree++)
    add_products (encoder, factors, 0, degree);
  for (int i = 0; i < encoder->n_inputs && preparation->sines; i++)
    if (encoder->inputs[i].type == TS_COLUMN_NUMERIC)
      add_derived (encoder, TRUE, &i, 1);
}

static gboolean
scale_derived (TsEncoder *encoder, const TsTable *table, TsRowSet rows, TsJob *job, GError **error)
{
  g_autoptr (TsBinding) binding = ts_binding_new (encoder, table, FALSE, error);
  g_autofree TsMoments *moments = g_new0 (TsMoments, encoder->n_derived);
  g_autofree float *features = g_new (float, encoder->n_features);
  g_autofree double *record = g_new (double, encoder->n_inputs);
  const float *derived = features + encoder->n_features - encoder->n_derived;
  TsCursor cursor = { table };

  for (gsize row = 0; binding != NULL && row < rows.n && !ts_job_is_cancelled (job); row++)
    {
      ts_binding_read (binding, ts_cursor_seek (&cursor, ts_row_set_get (rows, row)), NULL, record);
      ts_encoder_encode (encoder, record, features);
      for (int i = 0; i < encoder->n_derived; i++)
        {
          if (row == 0)
            ts_moments_init (&moments[i], derived[i]);
          ts_moments_add (&moments[i], derived[i]);
        }
    }
  for (int i = 0; i < encoder->n_derived; i++)
    encoder->derived[i].scaling = ts_moments_get_scaling (&moments[i]);
  return binding != NULL && ts_job_report (job, 1, error);
}

TsEncoder *
ts_fit_encoder (const TsData *data, TsRowSet rows, const GArray *wild,
                const TsPreparation *preparation, TsJob *job, GError **error)
{
  double n_derived = count_derived (count_inputs (data, TS_COLUMN_NUMERIC), preparation->degree,
                                    preparation->sines);
  double n_features = count_inputs (data, TS_COLUMN_NUMERIC) + n_derived;
  g_autoptr (TsEncoder) encoder = create_encoder (data, preparation);
  g_autofree TsMoments *moments = g_new0 (TsMoments, data->n_columns);
  Fitting fitting = { encoder, data, rows, wild, preparation, moments };

  if (n_derived > MAX_DERIVED)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE, TS_REMEDY ("degree"), "%s",
                    _ ("That degree makes more than 100,000 products of the inputs, which is "
                       "the limit. Lower it."));
      return NULL;
    }
  if (!ts_memory_check (n_features * data->n_usable_rows * sizeof (float), error)
      || !fit_columns (&fitting, job, error))
    return NULL;
  list_derived (encoder, n_derived, preparation);
  if (!ts_encoder_finish (encoder, error)
      || (preparation->scale && n_derived > 0
          && !scale_derived (encoder, data->table, rows, job, error)))
    return NULL;
  return g_steal_pointer (&encoder);
}
