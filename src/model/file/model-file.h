/* The .theta file: a model, where its data came from, and the state of its run. */

#pragma once

#include "model/file/model-file-error.h"
#include "model/model.h"

#define TS_MODEL_FILE_SUFFIX ".theta"

typedef struct
{
  TsModel *model;
  TsSource *source; /* NULL if the data came from standard input */
  TsDataOptions data_options;
  char *fingerprint;
  json_t *run; /* read and written by run/saved-run.h */
} TsModelFile;

/* By its suffix or, since -o takes any name, by its first bytes. */
gboolean ts_model_file_is_model (const char *path);

TsModelFile *ts_model_file_read (const char *path, GError **error);
TsModelFile *ts_model_file_parse (GBytes *text, GError **error);

/* Atomic, and refuses to replace the data's own file. */
gboolean ts_model_file_write (const TsModelFile *file, const char *path, GError **error);
void ts_model_file_free (TsModelFile *file);

/* The dataset that the model was trained on, from @source or else from where it was. Fails with
 * a message that says so if the data has moved or changed. */
TsDataset *ts_model_file_load_dataset (const TsModelFile *file, TsSource *source, TsJob *job,
                                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsModelFile, ts_model_file_free)
