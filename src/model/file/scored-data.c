#include "model/file/scored-data.h"

static gboolean
is_training_location (const TsOrigin *origin, const TsSource *source)
{
  return origin->source != NULL && source->kind != TS_SOURCE_STDIN
         && g_strcmp0 (origin->source->location, source->location) == 0;
}

/* Reading the data as in training would pass over such an option. */
static gboolean
overrules_training (const TsOrigin *origin, const TsDataOptions *options)
{
  if (options->labels != NULL
      && (origin->labels == NULL || !is_training_location (origin->labels, options->labels)))
    return TRUE;
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (options->values[option] != NULL && option != TS_DATA_OPTION_LABELS
        && g_strcmp0 (options->values[option], origin->options.values[option]) != 0)
      return TRUE;
  return FALSE;
}

TsDataset *
ts_scored_data_load (const TsStoredRun *run, TsSource *source, const TsDataOptions *options,
                     gboolean *trained_on, GError **error)
{
  g_autoptr (TsOrigin) here = ts_origin_new_moved (run->origin, source);
  /* A dataset that took in other files would have more rows than the one that is asked about. */
  gboolean reads_alike =
      !overrules_training (here, options) && here->held_out[0] == NULL && here->held_out[1] == NULL;
  g_autoptr (TsDataset) whole = NULL;
  TsDataset *split = NULL;

  if (reads_alike && is_training_location (run->origin, source))
    split = ts_origin_load_dataset (here, run->model, NULL, NULL, NULL);
  *trained_on = split != NULL;
  if (split != NULL)
    return split;

  whole = ts_dataset_new_for_scoring (source, options, run->model->encoder, NULL, error);
  if (whole == NULL)
    return NULL;

  whole->clusters = ts_split_rule_find_clusters (&here->split, whole->table,
                                                 (TsRowSet){ whole->table_rows, whole->n_rows });

  /* It may be a copy under another name. */
  *trained_on = g_strcmp0 (ts_table_get_fingerprint (whole->table), here->fingerprint) == 0;
  if (*trained_on && reads_alike && g_file_test (source->location, G_FILE_TEST_IS_REGULAR))
    split = ts_origin_load_dataset (here, run->model, NULL, NULL, NULL);
  return split != NULL ? split : g_steal_pointer (&whole);
}
