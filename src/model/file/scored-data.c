#include "model/file/scored-data.h"

static gboolean
is_training_location (const TsModelFile *file, const TsSource *source)
{
  return file->source != NULL && source->kind != TS_SOURCE_STDIN
         && g_strcmp0 (file->source->location, source->location) == 0;
}

/* Reading the data as in training would pass over such an option. */
static gboolean
overrules_training (const TsModelFile *file, const TsDataOptions *options)
{
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (options->values[option] != NULL
        && g_strcmp0 (options->values[option], file->data_options.values[option]) != 0)
      return TRUE;
  return FALSE;
}

TsDataset *
ts_scored_data_load (const TsModelFile *file, TsSource *source, const TsDataOptions *options,
                     gboolean *trained_on, GError **error)
{
  gboolean reads_alike = !overrules_training (file, options);
  g_autoptr (TsDataset) whole = NULL;
  TsDataset *split = NULL;

  if (reads_alike && is_training_location (file, source))
    split = ts_model_file_load_dataset (file, source, NULL, NULL);
  *trained_on = split != NULL;
  if (split != NULL)
    return split;

  whole = ts_dataset_new_for_scoring (source, options, file->model->encoder, NULL, error);
  if (whole == NULL)
    return NULL;

  /* It may be a copy under another name. */
  *trained_on = g_strcmp0 (ts_table_get_fingerprint (whole->table), file->fingerprint) == 0;
  if (*trained_on && reads_alike && g_file_test (source->location, G_FILE_TEST_IS_REGULAR))
    split = ts_model_file_load_dataset (file, source, NULL, NULL);
  return split != NULL ? split : g_steal_pointer (&whole);
}
