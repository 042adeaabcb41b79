#include "model/file/origin.h"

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

TsOrigin *
ts_origin_new_for_data (const TsData *data)
{
  return ts_origin_new (data->source, &data->options, ts_table_get_fingerprint (data->table));
}

static void
clear_origin (TsOrigin *origin)
{
  g_clear_pointer (&origin->source, ts_source_unref);
  ts_data_options_clear (&origin->options);
  g_free (origin->fingerprint);
}

TS_DEFINE_COUNTED (TsOrigin, ts_origin, clear_origin)

const char *
ts_origin_get_path (const TsOrigin *origin)
{
  return origin->source != NULL && origin->source->kind == TS_SOURCE_FILE ? origin->source->location
                                                                          : NULL;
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
    return TRUE;
  return FALSE;
}

static gboolean
matches (const TsOrigin *origin, const TsData *data)
{
  return data != NULL && g_str_equal (ts_table_get_fingerprint (data->table), origin->fingerprint);
}

static TsData *
load_data (const TsOrigin *origin, const TsEncoder *encoder, TsData *open, TsJob *job,
           GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (TsData) data = NULL;

  if (matches (origin, open))
    data = ts_recall_data (encoder, open->source, &origin->options, open, job, &cause);
  else if (check_present (origin, &cause))
    data = ts_recall_data (encoder, origin->source, &origin->options, NULL, job, &cause);
  if (matches (origin, data))
    return g_steal_pointer (&data);

  if (cause != NULL && cause->domain == G_IO_ERROR)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                 _ ("“%s” has changed since the model was trained on it."),
                 (origin->source != NULL ? origin->source : open->source)->title);
  return NULL;
}

TsDataset *
ts_origin_load_dataset (const TsOrigin *origin, const TsModel *model, TsData *open, TsJob *job,
                        GError **error)
{
  TsPreparation preparation = ts_settings_get_preparation (&model->settings);
  g_autoptr (TsData) data = load_data (origin, model->encoder, open, job, error);

  return data != NULL ? ts_dataset_new_with_encoder (data, &preparation, model->encoder, job, error)
                      : NULL;
}
