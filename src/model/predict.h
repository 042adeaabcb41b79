/* Predicts every row of a file into CSV, in constant memory. */

#pragma once

#include "base/warnings.h"
#include "model/model.h"

typedef struct
{
  gsize n_rows;
  TsWarnings *warnings;
} TsPredicted;

/* Writes the columns that @keep names, if it is not NULL, and then the answers. The file at @path,
 * which may not be the one read, appears whole or not at all; NULL is standard output. */
TsPredicted *ts_predict_file (const TsModel *model, TsSource *source, const TsDataOptions *options,
                              const char *keep, const char *path, TsJob *job, GError **error);
void ts_predicted_free (TsPredicted *predicted);

/* The significant digits that show a regression target: more than usual where its values are large
 * and close together. */
int ts_predict_count_digits (const TsTarget *target, int usual);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsPredicted, ts_predicted_free)
