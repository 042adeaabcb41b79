/* The columns that a prediction adds to a row, and their values. The file that `predict` writes and
 * the window's table both take them from here. */

#pragma once

#include "model/model.h"

typedef struct
{
  const char *keep;      /* the columns to copy, or NULL */
  gboolean is_unguarded; /* text that a spreadsheet would run as a formula gets no apostrophe */
  const char *name;      /* of the prediction's column, or NULL */
  gboolean omits_probabilities; /* a label is then 0 or 1 */
  double share;                 /* of new rows that intervals are to hold, or 0 for no intervals */
} TsPredictOptions;

typedef enum
{
  TS_PREDICTED_CLASS, /* its values count the encoder's classes */
  TS_PREDICTED_PROBABILITY,
  TS_PREDICTED_AMOUNT,
  TS_PREDICTED_BOUND, /* an end of an amount's interval */
} TsPredictedKind;

typedef struct
{
  char *name;
  TsPredictedKind kind;
  int digits; /* significant ones, in a file */
} TsPredictedColumn;

typedef struct
{
  const TsModel *model; /* borrowed */
  TsPredictedColumn *columns;
  int n_columns;
  gsize capacity; /* the most rows to run at once */

  /* Private. */
  gboolean omits_probabilities;
  double share;
  double *answers;
} TsPredictor;

/* @how may be NULL. Fails if it does not suit the model. */
TsPredictor *ts_predictor_new (const TsModel *model, const TsPredictOptions *how, GError **error);
void ts_predictor_free (TsPredictor *predictor);

/* Fills @values with n_rows × n_columns, for encoded rows. */
void ts_predictor_run (TsPredictor *predictor, const float *x, gsize n_rows, double *values);

/* The significant digits that show a regression target: more than usual where its values are large
 * and close together. */
int ts_predict_count_digits (const TsTarget *target, int usual);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsPredictor, ts_predictor_free)
