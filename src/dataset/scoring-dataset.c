/* Another table's rows, for a trained model to be scored on. */

#include "base/error.h"
#include "base/text.h"
#include "dataset/bound-reader.h"
#include "dataset/dataset-private.h"
#include "dataset/surprises.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
has_targets (const TsDataset *dataset, gsize row)
{
  for (int i = 0; i < dataset->encoder->n_targets; i++)
    {
      double value = ts_table_get_number (dataset->table, row, dataset->binding->targets[i]);

      if (dataset->encoder->task == TS_TASK_MULTILABEL ? value != 0 && value != 1 : isnan (value))
        return FALSE;
    }
  return TRUE;
}

static void
count_foreign_rows (TsDataset *dataset, const int *labels, TsWarnings *warnings)
{
  g_autofree char *text = NULL;
  g_autofree char *first = NULL;
  gsize n = 0;

  for (gsize row = 0; row < ts_table_count_rows (dataset->table); row++)
    if (labels[row] == TS_LEVEL_UNSEEN && n++ == 0)
      text = ts_table_dup_text (dataset->table, row, dataset->binding->targets[0]);
  dataset->n_foreign_rows = n;
  if (n == 0)
    return;
  first = ts_text_quote (text);
  ts_warnings_add (
      warnings,
      g_strdup_printf (
          ngettext ("%zu row has a class that the model does not know, %s. It counts as wrong in "
                    "the accuracy, and is left out of the other scores.",
                    "%zu rows have classes that the model does not know, such as %s. They count as "
                    "wrong in the accuracy, and are left out of the other scores.",
                    n),
          n, first));
}

static void
keep_known_rows (TsDataset *dataset, gboolean needs_targets, TsWarnings *warnings)
{
  const TsBinding *binding = dataset->binding;
  TsRowSet rows = { NULL, ts_table_count_rows (dataset->table) };
  g_autofree guint8 *parts = g_new (guint8, rows.n);
  g_autofree int *labels = NULL;
  gsize n_missing = 0;

  if (dataset->encoder->task == TS_TASK_CLASSIFY)
    labels = ts_levels_find_rows (dataset->table, binding->targets[0], binding->classes, rows);
  for (gsize row = 0; row < rows.n; row++)
    {
      gboolean known = labels != NULL ? labels[row] >= 0 : has_targets (dataset, row);

      parts[row] = known ? TS_PART_TEST : TS_N_PARTS;
      n_missing += !known && (labels == NULL || labels[row] == TS_LEVEL_MISSING);
    }
  ts_dataset_arrange (dataset, rows, labels, parts);
  if (n_missing > 0 && needs_targets)
    ts_warnings_add (warnings, ts_describe_unusable_rows (n_missing));
  if (labels != NULL)
    count_foreign_rows (dataset, labels, warnings);
}

static gboolean
choose_scored_rows (TsDataset *dataset, gboolean needs_targets, GError **error)
{
  const TsTable *table = dataset->table;
  g_autoptr (TsWarnings) warnings = ts_warnings_new ();
  g_autoptr (TsSurprises) surprises = ts_surprises_new (dataset->binding);

  ts_warnings_extend (warnings, ts_table_get_warnings (table));
  if (dataset->binding->needs_targets)
    keep_known_rows (dataset, needs_targets, warnings);
  ts_surprises_count (surprises, table);
  ts_surprises_describe (surprises, warnings);
  dataset->warnings = g_steal_pointer (&warnings);
  if (dataset->n_rows == 0 && needs_targets)
    g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET,
                         _ ("No row has a target that the model knows, so there is nothing to "
                            "compare its answers with."));
  return dataset->n_rows > 0 || !needs_targets;
}

static gboolean
take_rows (TsDataset *dataset, gboolean needs_targets, TsJob *job, GError **error)
{
  return dataset->table != NULL && choose_scored_rows (dataset, needs_targets, error)
         && (dataset->n_rows == 0 || ts_dataset_encode (dataset, job, error));
}

TsDataset *
ts_dataset_new_for_table (TsTable *table, TsEncoder *encoder, TsJob *job, GError **error)
{
  g_autoptr (TsDataset) dataset = g_atomic_rc_box_new0 (TsDataset);

  dataset->encoder = ts_encoder_ref (encoder);
  dataset->binding = ts_binding_new (encoder, table, TRUE, error);
  if (dataset->binding == NULL)
    return NULL;
  dataset->table = ts_binding_apply (dataset->binding, table, 0, job, error);
  return take_rows (dataset, TRUE, job, error) ? g_steal_pointer (&dataset) : NULL;
}

static TsDataset *
read_rows (TsSource *source, const TsDataOptions *options, TsEncoder *encoder,
           gboolean needs_targets, TsJob *job, GError **error)
{
  g_autoptr (TsDataset) dataset = g_atomic_rc_box_new0 (TsDataset);
  TsTargetUse targets = needs_targets ? TS_TARGETS_NEEDED : TS_TARGETS_IF_PRESENT;
  g_auto (TsBoundReader) file = { 0 };

  dataset->encoder = ts_encoder_ref (encoder);
  if (ts_bound_reader_open (&file, source, options, encoder, targets, FALSE, job, error))
    dataset->table = ts_bound_reader_read (&file, 0, job, error);
  dataset->binding = g_steal_pointer (&file.binding);
  return take_rows (dataset, needs_targets, job, error) ? g_steal_pointer (&dataset) : NULL;
}

TsDataset *
ts_dataset_new_for_scoring (TsSource *source, const TsDataOptions *options, TsEncoder *encoder,
                            TsJob *job, GError **error)
{
  return read_rows (source, options, encoder, TRUE, job, error);
}

TsDataset *
ts_dataset_new_for_predicting (TsSource *source, const TsDataOptions *options, TsEncoder *encoder,
                               TsJob *job, GError **error)
{
  return read_rows (source, options, encoder, FALSE, job, error);
}
