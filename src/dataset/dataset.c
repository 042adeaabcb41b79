#include "dataset/dataset-private.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "dataset/binding.h"
#include "dataset/fit.h"
#include "table/formats/csv/separator.h"

#include <glib/gi18n.h>
#include <math.h>

void
ts_dataset_arrange (TsDataset *dataset, TsRowSet rows, const int *labels, const guint8 *parts)
{
  dataset->table_rows = g_new (guint32, rows.n);
  dataset->labels = labels != NULL ? g_new (int, rows.n) : NULL;
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      dataset->parts[part].first = dataset->n_rows;
      for (gsize i = 0; i < rows.n; i++)
        if (parts[i] == part)
          {
            if (labels != NULL)
              dataset->labels[dataset->n_rows] = labels[i];
            dataset->table_rows[dataset->n_rows++] = ts_row_set_get (rows, i);
          }
      dataset->parts[part].n = dataset->n_rows - dataset->parts[part].first;
    }
}

double
ts_dataset_get_tamed_target (const TsDataset *dataset, gsize row, int target)
{
  for (guint i = 0; dataset->wild_values != NULL && i < dataset->wild_values->len; i++)
    {
      const TsWildValue *wild = &g_array_index (dataset->wild_values, TsWildValue, i);

      if (wild->row == dataset->table_rows[row] && wild->column == dataset->binding->targets[target]
          && ts_dataset_get_source (dataset, row) == dataset)
        return wild->limit;
    }
  return ts_dataset_get_target (dataset, row, target);
}

/* A wild target is tamed in the held-out rows too, or its loss alone would decide when to stop. */
static void
fill_outputs (TsDataset *dataset)
{
  const TsEncoder *encoder = dataset->encoder;

  for (gsize row = 0; row < dataset->n_rows; row++)
    {
      float *y = dataset->y + row * encoder->n_outputs;

      for (int i = 0; i < encoder->n_outputs && dataset->labels != NULL; i++)
        y[i] = dataset->labels[row] == (encoder->n_outputs == 1 ? 1 : i);
      for (int i = 0; i < encoder->n_outputs && dataset->labels == NULL; i++)
        {
          double value = ts_dataset_get_tamed_target (dataset, row, i);

          if (encoder->task == TS_TASK_REGRESS)
            value = ts_target_encode (&encoder->targets[i], value);
          y[i] = CLAMP (value, -TS_MAX_FEATURE, TS_MAX_FEATURE);
        }
    }
}

gboolean
ts_dataset_encode (TsDataset *dataset, TsJob *job, GError **error)
{
  const TsEncoder *encoder = dataset->encoder;
  gsize n = dataset->n_rows;

  if (!ts_memory_check ((double) n * (encoder->n_features + encoder->n_outputs) * sizeof (float),
                        error)
      || (dataset->x = ts_memory_allocate (n * encoder->n_features, sizeof (float), error)) == NULL
      || (dataset->y = ts_memory_allocate (n * encoder->n_outputs, sizeof (float), error)) == NULL)
    return FALSE;
  fill_outputs (dataset);
  return ts_binding_encode (dataset->binding, dataset->table, (TsRowSet){ dataset->table_rows, n },
                            dataset->x, job, error);
}

static void
balance_classes (TsDataset *dataset)
{
  int n_classes = dataset->encoder->n_classes;
  gsize n_training = dataset->parts[TS_PART_TRAIN].n;
  g_autofree gsize *counts = g_new0 (gsize, n_classes);

  for (gsize row = 0; row < n_training; row++)
    counts[dataset->labels[row]]++;
  dataset->weights = g_new (float, dataset->n_rows);
  for (gsize row = 0; row < dataset->n_rows; row++)
    dataset->weights[row] = (double) n_training / n_classes / MAX (counts[dataset->labels[row]], 1);
}

static void
warn_of_lone_rows (const TsData *data, TsWarnings *warnings)
{
  g_autofree const char **names = g_new0 (const char *, data->n_classes + 1);
  g_autofree char *list = NULL;
  int n = 0;

  for (int i = 0; i < data->n_classes; i++)
    if (data->class_rows[i] == 1)
      names[n++] = data->classes[i];
  list = ts_text_quote_list (names);
  if (n > 0)
    ts_warnings_add (
        warnings, g_strdup_printf (
                      ngettext ("The class %s has only one row, which stays in the training part, "
                                "so the class cannot be tested.",
                                "The classes %s have only one row each, which stays in the "
                                "training part, so they cannot be tested.",
                                n),
                      list));
}

static void
warn_of_pooled_levels (const TsInput *input, TsWarnings *warnings)
{
  g_autofree char *name = NULL;

  if (!input->has_other)
    return;
  name = ts_text_quote (input->name);
  ts_warnings_add (warnings,
                   g_strdup_printf (_ ("Column %s has %d categories. The commonest %d are "
                                       "told apart, and the rest count as one."),
                                    name, input->n_levels + input->n_unnamed_levels,
                                    input->n_own_levels));
}

static void
gather_warnings (TsDataset *dataset, const TsPreparation *preparation)
{
  g_autoptr (TsWarnings) warnings = ts_warnings_new ();

  if (dataset->split->rule.kind == TS_SPLIT_RANDOM
      && (preparation->test > 0 || preparation->validation > 0 || preparation->n_folds > 1))
    warn_of_lone_rows (dataset->data, warnings);
  for (int i = 0; i < dataset->encoder->n_inputs; i++)
    warn_of_pooled_levels (&dataset->encoder->inputs[i], warnings);
  dataset->warnings = g_steal_pointer (&warnings);
}

static gboolean
check_trainable (const TsData *data, GError **error)
{
  const char *name = data->columns[data->targets[0]].name;
  const char *mark = data->n_columns == 1 ? ts_separator_find_lookalike (name) : NULL;
  g_autofree char *target = ts_text_quote (name);

  if (mark != NULL)
    g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_SYNTAX,
                 _ ("The values have “%s” between them, which cannot be a separator. Replace each "
                    "one with a plain comma (,)."),
                 mark);
  else if (data->n_usable_rows == 0)
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET, TS_REMEDY ("target"),
                  _ ("No row has a value to predict in %s. Choose another target."), target);
  else if (ts_dataset_estimate_features (data, 1, FALSE) == 0)
    ts_error_set (error, TS_DATA_ERROR,
                  data->n_columns == 1 ? TS_DATA_ERROR_SEPARATOR : TS_DATA_ERROR_COLUMNS,
                  TS_REMEDY (data->n_columns == 1 ? "separator" : NULL),
                  data->n_columns == 1
                      ? _ ("The table has only one column, %s, so there is no input to learn from. "
                           "Check the separator.")
                      : _ ("No column is left as an input from which to predict %s."),
                  target);
  else if (data->task == TS_TASK_CLASSIFY && data->n_classes < 2 && data->left_out != NULL)
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS, TS_REMEDY ("leave-out"),
                  _ ("The rows that are kept have only one class in %s. Leave fewer out."), target);
  else if (data->task == TS_TASK_CLASSIFY && data->n_classes < 2)
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET, TS_REMEDY ("target"),
                  _ ("%s has only one class, so there is nothing to tell apart. Choose another "
                     "target."),
                  target);
  else
    return TRUE;
  return FALSE;
}

static gboolean
check_encoder (const TsData *data, const TsEncoder *encoder, GError **error)
{
  gboolean same = encoder->task == data->task && encoder->n_targets == data->n_targets
                  && encoder->n_classes == data->n_classes;

  for (int i = 0; same && i < data->n_classes; i++)
    same = g_str_equal (encoder->classes[i], data->classes[i]);
  if (!same)
    g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET,
                         _ ("The data no longer has the target and classes that the model was "
                            "trained on."));
  return same;
}

static gboolean
fit_encoder (TsDataset *dataset, const TsPreparation *preparation, TsEncoder *fitted, TsJob *job,
             GError **error)
{
  TsRowSet training = { dataset->table_rows, dataset->parts[TS_PART_TRAIN].n };
  TsRowSet held_out = { dataset->table_rows + training.n, dataset->n_rows - training.n };

  dataset->wild_values =
      preparation->tame_outliers
          ? ts_wild_values_find_in_parts (dataset->data, training, held_out, job, error)
          : g_array_new (FALSE, FALSE, sizeof (TsWildValue));
  if (dataset->wild_values == NULL)
    return FALSE;
  dataset->encoder = fitted != NULL ? ts_encoder_ref (fitted)
                                    : ts_fit_encoder (dataset->data, training, dataset->wild_values,
                                                      preparation, job, error);
  return dataset->encoder != NULL;
}

static void
keep_first_training_rows (TsDataset *dataset, gsize n)
{
  gsize end = dataset->parts[TS_PART_TRAIN].n;
  gsize n_later = dataset->n_rows - end;

  if (n == 0 || n >= end)
    return;

  memmove (dataset->table_rows + n, dataset->table_rows + end, n_later * sizeof (guint32));
  if (dataset->labels != NULL)
    memmove (dataset->labels + n, dataset->labels + end, n_later * sizeof (int));
  if (dataset->clusters != NULL)
    {
      gsize *n_clusters = &dataset->n_clusters[TS_PART_TRAIN];

      *n_clusters = 0;
      for (gsize i = 0; i < n; i++)
        *n_clusters = MAX (*n_clusters, (gsize) dataset->clusters[i] + 1);
      for (gsize i = 0; i < n_later; i++)
        dataset->clusters[n + i] = dataset->clusters[end + i] - (end - n);
    }
  dataset->parts[TS_PART_TRAIN].n = n;
  dataset->parts[TS_PART_VALIDATION].first -= end - n;
  dataset->parts[TS_PART_TEST].first -= end - n;
  dataset->n_rows -= end - n;
}

TsDataset *
ts_dataset_new_with_encoder (TsData *data, const TsPreparation *preparation,
                             const TsSplitRule *rule, TsEncoder *encoder, TsJob *job,
                             GError **error)
{
  g_autoptr (TsDataset) dataset = g_atomic_rc_box_new0 (TsDataset);

  dataset->data = ts_data_ref (data);
  dataset->table = ts_table_ref (data->table);
  if (!check_trainable (data, error) || (encoder != NULL && !check_encoder (data, encoder, error))
      || !ts_dataset_split (dataset, preparation, rule, error))
    return NULL;
  if (!fit_encoder (dataset, preparation, encoder, job, error))
    return NULL;
  keep_first_training_rows (dataset, preparation->training_rows);
  dataset->binding = ts_binding_new (dataset->encoder, data->table, TRUE, error);
  if (dataset->binding == NULL || !ts_dataset_encode (dataset, job, error))
    return NULL;
  gather_warnings (dataset, preparation);
  if (!ts_dataset_add_outside (dataset, preparation, job, error))
    return NULL;
  if (preparation->balance_classes && dataset->labels != NULL)
    balance_classes (dataset);
  return g_steal_pointer (&dataset);
}

TsDataset *
ts_dataset_new (TsData *data, const TsPreparation *preparation, TsJob *job, GError **error)
{
  return ts_dataset_new_with_encoder (data, preparation, NULL, NULL, job, error);
}

static void
clear_dataset (TsDataset *dataset)
{
  g_clear_pointer (&dataset->binding, ts_binding_free);
  g_clear_pointer (&dataset->encoder, ts_encoder_unref);
  g_clear_pointer (&dataset->table, ts_table_unref);
  g_clear_pointer (&dataset->data, ts_data_unref);
  g_free (dataset->x);
  g_free (dataset->y);
  g_free (dataset->weights);
  g_free (dataset->labels);
  g_free (dataset->table_rows);
  g_clear_pointer (&dataset->wild_values, g_array_unref);
  ts_warnings_free (dataset->warnings);
  g_clear_pointer (&dataset->split, ts_split_free);
  g_free (dataset->clusters);
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    g_clear_pointer (&dataset->outside[part], ts_dataset_unref);
}

TS_DEFINE_COUNTED (TsDataset, ts_dataset, clear_dataset)

void
ts_dataset_read_record (const TsDataset *dataset, gsize row, double *record)
{
  const TsDataset *source = ts_dataset_get_source (dataset, row);
  TsCursor cursor = { source->table };

  ts_binding_read (source->binding, ts_cursor_seek (&cursor, dataset->table_rows[row]), NULL,
                   record);
}

double
ts_dataset_get_target (const TsDataset *dataset, gsize row, int target)
{
  const TsDataset *source = ts_dataset_get_source (dataset, row);

  return ts_table_get_number (source->table, dataset->table_rows[row],
                              source->binding->targets[target]);
}

TsPart
ts_dataset_get_part (const TsDataset *dataset, gsize row)
{
  return row >= dataset->parts[TS_PART_TEST].first         ? TS_PART_TEST
         : row >= dataset->parts[TS_PART_VALIDATION].first ? TS_PART_VALIDATION
                                                           : TS_PART_TRAIN;
}

const TsDataset *
ts_dataset_get_source (const TsDataset *dataset, gsize row)
{
  const TsDataset *outside = dataset->outside[ts_dataset_get_part (dataset, row)];

  return outside != NULL ? outside : dataset;
}

gsize
ts_dataset_count_foreign_rows (const TsDataset *dataset, TsPart part)
{
  return (dataset->outside[part] != NULL ? dataset->outside[part] : dataset)->n_foreign_rows;
}

const char *
ts_part_get_name (TsPart part)
{
  return (const char *[]){ "train", "validation", "test" }[part];
}

const char *
ts_part_get_label (TsPart part)
{
  return (const char *[]){ C_ ("part", "Training"), C_ ("part", "Validation"),
                           C_ ("part", "Test") }[part];
}
