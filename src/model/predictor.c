#include "model/predictor.h"

#include "model/scan.h"

#include <glib/gi18n.h>
#include <math.h>

#define DIGITS 7
#define MAX_DIGITS 15

int
ts_predict_count_digits (const TsTarget *target, int usual)
{
  double shared = log10 (fabs (target->scaling.center / target->scaling.scale)) - 2;

  return shared >= 1 && !target->logarithmic ? (int) MIN (usual + shared, MAX_DIGITS) : usual;
}

/* Takes @name. */
static void
add_column (TsPredictor *predictor, char *name, TsPredictedKind kind, int digits)
{
  predictor->columns = g_renew (TsPredictedColumn, predictor->columns, predictor->n_columns + 1);
  predictor->columns[predictor->n_columns].name = name;
  predictor->columns[predictor->n_columns].kind = kind;
  predictor->columns[predictor->n_columns++].digits = digits;
}

static void
add_target (TsPredictor *predictor, const TsTarget *target, const char *name)
{
  TsTask task = predictor->model->encoder->task;

  if (task == TS_TASK_REGRESS)
    add_column (predictor, g_strdup (name), TS_PREDICTED_AMOUNT,
                ts_predict_count_digits (target, DIGITS));
  else
    add_column (predictor, g_strdup (name),
                task == TS_TASK_CLASSIFY ? TS_PREDICTED_CLASS : TS_PREDICTED_PROBABILITY, DIGITS);
}

static void
add_bounds (TsPredictor *predictor, const TsTarget *target)
{
  static const char *const ends[] = { "low", "high" };

  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++)
    add_column (predictor,
                predictor->model->encoder->n_targets > 1
                    ? g_strjoin ("_", target->name, ends[i], NULL)
                    : g_strdup (ends[i]),
                TS_PREDICTED_BOUND, ts_predict_count_digits (target, DIGITS));
}

TsPredictor *
ts_predictor_new (const TsModel *model, const TsPredictOptions *how, GError **error)
{
  const TsEncoder *encoder = model->encoder;
  const char *name = how != NULL ? how->name : NULL;
  double share = how != NULL ? how->share : 0;
  TsPredictor *predictor;

  if (name != NULL && (encoder->n_targets > 1 || name[0] == '\0'))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           name[0] == '\0'
                               ? _ ("The column of predictions needs a name that is not empty.")
                               : _ ("This model has several targets, and each column of "
                                    "predictions takes its target’s name."));
      return NULL;
    }
  if (share > 0 && !ts_model_check_interval (model, share, error))
    return NULL;

  predictor = g_new0 (TsPredictor, 1);
  predictor->model = model;
  predictor->omits_probabilities = how != NULL && how->omits_probabilities;
  predictor->share = share;
  predictor->capacity = ts_scan_choose_block (model);
  predictor->answers = g_new (double, predictor->capacity *ts_model_count_answers (model));
  if (encoder->n_targets == 1)
    add_target (predictor, encoder->targets, name != NULL ? name : "prediction");
  else
    for (int i = 0; i < encoder->n_targets; i++)
      add_target (predictor, &encoder->targets[i], encoder->targets[i].name);
  for (int i = 0; i < encoder->n_classes && !predictor->omits_probabilities; i++)
    add_column (predictor, g_strconcat ("p_", encoder->classes[i], NULL), TS_PREDICTED_PROBABILITY,
                DIGITS);
  for (int i = 0; i < encoder->n_targets && share > 0; i++)
    add_bounds (predictor, &encoder->targets[i]);
  return predictor;
}

void
ts_predictor_free (TsPredictor *predictor)
{
  for (int i = 0; i < predictor->n_columns; i++)
    g_free (predictor->columns[i].name);
  g_free (predictor->columns);
  g_free (predictor->answers);
  g_free (predictor);
}

/* In the order of the columns. */
static void
fill_row (const TsPredictor *predictor, const float *x, const double *answers, int n_answers,
          double *values)
{
  TsTask task = predictor->model->encoder->task;

  if (task == TS_TASK_CLASSIFY)
    *values++ = ts_model_pick_class (predictor->model, answers);
  if (task == TS_TASK_REGRESS || !predictor->omits_probabilities)
    memcpy (values, answers, n_answers * sizeof *values);
  else if (task == TS_TASK_MULTILABEL)
    for (int i = 0; i < n_answers; i++)
      values[i] = answers[i] > TS_LABEL_THRESHOLD;
  for (int i = 0; i < n_answers && predictor->share > 0; i++)
    {
      TsInterval interval = ts_model_bound (predictor->model, x, i, answers[i], predictor->share);

      values[n_answers + 2 * i] = interval.low;
      values[n_answers + 2 * i + 1] = interval.high;
    }
}

void
ts_predictor_run (TsPredictor *predictor, const float *x, gsize n_rows, double *values)
{
  int n_answers = ts_model_count_answers (predictor->model);

  ts_model_predict (predictor->model, x, n_rows, predictor->answers);
  for (gsize i = 0; i < n_rows; i++)
    fill_row (predictor, x + i * predictor->model->encoder->n_features,
              predictor->answers + i * n_answers, n_answers, values + i * predictor->n_columns);
}
