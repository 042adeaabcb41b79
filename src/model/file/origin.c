#include "model/file/origin.h"

#include "base/output.h"
#include "dataset/recall.h"

#include <glib/gi18n.h>

TsOrigin *
ts_origin_new (TsSource *source, const TsDataOptions *options, const char *fingerprint)
{
  TsOrigin *origin = g_atomic_rc_box_new0 (TsOrigin);

  origin->source = source != NULL ? ts_source_ref (source) : NULL;
  ts_data_options_copy (&origin->options, options);
  origin->fingerprint = g_strdup (fingerprint);
  return origin;
}

void
ts_origin_take_labels (TsOrigin *origin, TsOrigin *labels)
{
  origin->labels = labels;
  labels->is_labels = TRUE;
}

static TsOrigin *
describe_file (TsSource *source, const TsDataOptions *options, const TsTable *table)
{
  const TsDeclarations *declarations = ts_table_get_declarations (table);
  TsOrigin *origin = ts_origin_new (source, options, ts_table_get_fingerprint (table));

  if (declarations->labels != NULL)
    ts_origin_take_labels (
        origin, ts_origin_new (declarations->labels, options, declarations->labels_fingerprint));
  return origin;
}

TsOrigin *
ts_origin_new_for_dataset (const TsDataset *dataset)
{
  const TsData *data = dataset->data;
  TsOrigin *origin = describe_file (data->source, &data->options, data->table);

  ts_split_rule_copy (&origin->split, &dataset->split->rule);
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (data->options.held_out[i] != NULL)
      {
        origin->held_out[i] =
            describe_file (data->options.held_out[i], &data->options, data->held_out[i]);
        ts_data_options_leave_file (&origin->held_out[i]->options);
      }
  return origin;
}

TsOrigin *
ts_origin_new_moved (const TsOrigin *origin, TsSource *source)
{
  TsOrigin *moved = ts_origin_new (source, &origin->options, origin->fingerprint);

  ts_split_rule_copy (&moved->split, &origin->split);
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    moved->held_out[i] = origin->held_out[i] != NULL ? ts_origin_ref (origin->held_out[i]) : NULL;
  moved->labels = origin->labels != NULL ? ts_origin_ref (origin->labels) : NULL;
  return moved;
}

static void
clear_origin (TsOrigin *origin)
{
  g_clear_pointer (&origin->source, ts_source_unref);
  ts_data_options_clear (&origin->options);
  g_free (origin->fingerprint);
  g_clear_pointer (&origin->labels, ts_origin_unref);
  ts_split_rule_clear (&origin->split);
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    g_clear_pointer (&origin->held_out[i], ts_origin_unref);
}

TS_DEFINE_COUNTED (TsOrigin, ts_origin, clear_origin)

const char *
ts_origin_get_path (const TsOrigin *origin)
{
  return origin->source != NULL && origin->source->kind == TS_SOURCE_FILE ? origin->source->location
                                                                          : NULL;
}

gboolean
ts_origin_check_distinct (const TsOrigin *origin, const char *path, GError **error)
{
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (origin->held_out[i] != NULL && !ts_origin_check_distinct (origin->held_out[i], path, error))
      return FALSE;
  return (origin->labels == NULL || ts_origin_check_distinct (origin->labels, path, error))
         && ts_output_check_distinct (path, ts_origin_get_path (origin), error);
}

gboolean
ts_origin_has_copied_rows (const TsOrigin *origin)
{
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (origin->options.held_out[i] != NULL && origin->options.held_out[i]->copies_file)
      return TRUE;
  return (origin->source != NULL && origin->source->copies_file)
         || (origin->labels != NULL && ts_origin_has_copied_rows (origin->labels));
}

static gboolean
check_present (const TsOrigin *origin, GError **error)
{
  const char *path = ts_origin_get_path (origin);

  if (origin->source == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("The model does not record where its data came from."));
  else if (path != NULL && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The model’s data, “%s”, has been moved or deleted."), origin->source->title);
  else
    return origin->labels == NULL || check_present (origin->labels, error);
  return FALSE;
}

static gboolean
matches (const TsOrigin *origin, const TsTable *table)
{
  return table != NULL && g_str_equal (ts_table_get_fingerprint (table), origin->fingerprint);
}

/* The first of its files that @data does not hold as it was, or NULL. */
static const TsOrigin *
find_changed (const TsOrigin *origin, const TsData *data)
{
  const char *labels =
      data != NULL ? ts_table_get_declarations (data->table)->labels_fingerprint : NULL;

  if (origin->labels != NULL && labels != NULL
      && !g_str_equal (labels, origin->labels->fingerprint))
    return origin->labels;
  if (data == NULL || !matches (origin, data->table))
    return origin;
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (origin->held_out[i] != NULL && !matches (origin->held_out[i], data->held_out[i]))
      return origin->held_out[i];
  return NULL;
}

static TsData *
read_data (const TsOrigin *origin, const TsEncoder *encoder, TsData *open, TsJob *job,
           GError **error)
{
  gboolean is_open = open != NULL && matches (origin, open->table);
  g_auto (TsDataOptions) options = { 0 };

  ts_data_options_copy (&options, &origin->options);
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (origin->held_out[i] != NULL && is_open && matches (origin->held_out[i], open->held_out[i]))
      ts_data_options_set_held_out (&options, i, open->options.held_out[i]);
    else if (origin->held_out[i] != NULL && !check_present (origin->held_out[i], error))
      return NULL;

  if (is_open)
    {
      ts_data_options_set_labels (&options, open->options.labels);
      return ts_recall_data (encoder, open->source, &options, open, job, error);
    }
  return check_present (origin, error)
             ? ts_recall_data (encoder, origin->source, &options, NULL, job, error)
             : NULL;
}

static TsData *
load_data (const TsOrigin *origin, const TsEncoder *encoder, TsData *open, TsJob *job,
           GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (TsData) data = read_data (origin, encoder, open, job, &cause);
  const TsOrigin *changed = find_changed (origin, data);

  if (changed == NULL)
    return g_steal_pointer (&data);

  if (cause != NULL && cause->domain == G_IO_ERROR)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                 _ ("“%s” has changed since the model was trained on it."),
                 (changed->source != NULL ? changed->source : open->source)->title);
  return NULL;
}

TsDataset *
ts_origin_load_dataset (const TsOrigin *origin, const TsModel *model, TsData *open, TsJob *job,
                        GError **error)
{
  TsPreparation preparation = ts_settings_get_preparation (&model->settings);
  g_autoptr (TsData) data = load_data (origin, model->encoder, open, job, error);

  return data != NULL ? ts_dataset_new_with_encoder (data, &preparation, &origin->split,
                                                     model->encoder, job, error)
                      : NULL;
}
