/* Predicts every row of a file into CSV, in constant memory. */

#pragma once

#include "base/warnings.h"
#include "model/predictor.h"

typedef struct
{
  gsize n_rows;
  TsWarnings *warnings;
} TsPredicted;

/* Writes the columns to keep, and then the answers. @how may be NULL. The file at @path,
 * which may not be the one read, appears whole or not at all; NULL is standard output. */
TsPredicted *ts_predict_file (const TsModel *model, TsSource *source, const TsDataOptions *options,
                              const TsPredictOptions *how, const char *path, TsJob *job,
                              GError **error);
void ts_predicted_free (TsPredicted *predicted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsPredicted, ts_predicted_free)
