#include "dataset/fit.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "dataset/binding.h"
#include "dataset/moments.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_DERIVED 100000
#define CELLS_PER_TASK 50000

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
  double total = n_numeric + count_derived (n_numeric, degree, sines);

  for (const TsColumn *column = data->columns; column < data->columns + data->n_columns; column++)
    if (column->role == TS_ROLE_INPUT && column->type != TS_COLUMN_NUMERIC)
      total += MIN (column->n_levels, TS_MAX_OWN_LEVELS + 1) + (column->missing > 0);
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
        (TsTarget){ g_strdup (data->columns[data->targets[i]].name), data->targets[i], unscaled,
                    data->columns[data->targets[i]].reading };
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
  return encoder;
}

static void
set_numbers (TsInput *input, const TsMoments *moments, gboolean scale)
{
  input->typical = moments->middle;
  input->min = moments->n > 0 ? moments->min : 0;
  input->max = moments->n > 0 ? moments->max : 0;
  if (scale)
    input->scaling = ts_moments_get_scaling (moments);
}

static gboolean
fit_numbers (TsEncoder *encoder, const TsData *data, TsRowSet rows, gboolean scale, TsJob *job,
             GError **error)
{
  int n_scaled_targets = scale && data->task == TS_TASK_REGRESS ? data->n_targets : 0;
  g_autofree int *columns = g_new (int, data->n_columns);
  g_autofree TsMoments *moments = g_new0 (TsMoments, data->n_columns);
  const TsMoments *next = moments;
  int n = 0;

  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_NUMERIC)
      columns[n++] = encoder->inputs[i].position;
  for (int i = 0; i < n_scaled_targets; i++)
    columns[n++] = data->targets[i];
  if (!ts_moments_measure (data, columns, n, rows, moments, job, error))
    return FALSE;
  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_NUMERIC)
      set_numbers (&encoder->inputs[i], next++, scale);
  for (int i = 0; i < n_scaled_targets; i++)
    encoder->targets[i].scaling = ts_moments_get_scaling (next++);
  return TRUE;
}

static void
fit_levels (TsInput *input, const TsTable *table, TsRowSet rows)
{
  g_autoptr (TsLevels) levels = ts_levels_collect (table, input->position, rows, G_MAXUINT, FALSE);
  int commonest = 0;

  ts_levels_sort (levels, TS_MAX_OWN_LEVELS);
  input->n_levels = levels->levels->len;
  input->n_own_levels = MIN (input->n_levels, TS_MAX_OWN_LEVELS);
  input->has_missing = levels->missing > 0;
  input->levels = g_new0 (char *, input->n_levels + 1);
  for (int i = 0; i < input->n_levels; i++)
    {
      input->levels[i] = g_steal_pointer (&ts_levels_get (levels, i)->name);
      if (ts_levels_get (levels, i)->count > ts_levels_get (levels, commonest)->count)
        commonest = i;
    }
  input->typical = commonest;
}

typedef struct
{
  TsEncoder *encoder;
  const TsTable *table;
  TsRowSet rows;
  gsize n_tasks;
} LevelFitting;

static void
fit_some_levels (gsize task, gpointer data)
{
  const LevelFitting *fitting = data;
  gsize n = fitting->encoder->n_inputs;

  for (gsize i = task * n / fitting->n_tasks; i < (task + 1) * n / fitting->n_tasks; i++)
    if (fitting->encoder->inputs[i].type != TS_COLUMN_NUMERIC)
      fit_levels (&fitting->encoder->inputs[i], fitting->table, fitting->rows);
}

static gboolean
fit_categories (TsEncoder *encoder, const TsData *data, TsRowSet rows, TsJob *job, GError **error)
{
  gsize cells = rows.n * count_inputs (data, TS_COLUMN_CATEGORICAL);
  LevelFitting fitting = { encoder, data->table, rows,
                           MIN (1 + cells / CELLS_PER_TASK, (gsize) encoder->n_inputs) };

  return ts_parallel_run (fitting.n_tasks, fit_some_levels, &fitting, job, 0, 0, error);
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
ts_fit_encoder (const TsData *data, TsRowSet rows, const TsPreparation *preparation, TsJob *job,
                GError **error)
{
  double n_derived = count_derived (count_inputs (data, TS_COLUMN_NUMERIC), preparation->degree,
                                    preparation->sines);
  double n_features = ts_dataset_estimate_features (data, preparation->degree, preparation->sines);
  g_autoptr (TsEncoder) encoder = create_encoder (data, preparation);

  if (n_derived > MAX_DERIVED)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE, TS_REMEDY ("degree"), "%s",
                    _ ("That degree makes more than 100,000 products of the inputs, which is "
                       "the limit. Lower it."));
      return NULL;
    }
  if (!ts_memory_check (n_features * data->n_usable_rows * sizeof (float), error)
      || !fit_numbers (encoder, data, rows, preparation->scale, job, error)
      || !fit_categories (encoder, data, rows, job, error))
    return NULL;
  list_derived (encoder, n_derived, preparation);
  if (!ts_encoder_finish (encoder, error)
      || (preparation->scale && n_derived > 0
          && !scale_derived (encoder, data->table, rows, job, error)))
    return NULL;
  return g_steal_pointer (&encoder);
}
