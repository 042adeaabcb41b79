#include "analysis/evaluate/predictions.h"

#include "analysis/evaluate/answer.h"
#include "analysis/evaluate/cell-rows.h"
#include "base/memory.h"
#include "dataset/binding.h"
#include "model/calibrate.h"
#include "model/predictor.h"
#include "model/score.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define MOST_BLOCK_FEATURES (1 << 20)

static void
add_columns (TsRowList *list, const TsPredictor *predictor)
{
  for (int i = 0; i < predictor->n_columns; i++)
    {
      const TsPredictedColumn *column = &predictor->columns[i];
      TsAddedColumn *added = ts_row_list_add (
          list, column->name, column->kind == TS_PREDICTED_PROBABILITY ? ts_display_ratio : NULL);

      added->digits = column->digits;
      added->are_classes = column->kind == TS_PREDICTED_CLASS;
      added->levels = added->are_classes ? g_strdupv (predictor->model->encoder->classes) : NULL;
    }
}

static gboolean
predict (TsRowList *list, TsPredictor *predictor, const TsBinding *binding, TsJob *job,
         GError **error)
{
  int n_features = binding->encoder->n_features;
  gsize most = CLAMP ((gsize) MOST_BLOCK_FEATURES / n_features, 1, predictor->capacity);
  g_autofree float *x = g_new (float, most *n_features);
  g_autofree double *values = g_new (double, most * predictor->n_columns);

  for (gsize first = 0; first < list->rows.n; first += most)
    {
      TsRowSet block = { NULL, MIN (most, list->rows.n - first), first };

      if (!ts_job_report (job, (double) first / list->rows.n, error)
          || !ts_binding_encode (binding, list->table, block, x, NULL, error))
        return FALSE;
      ts_predictor_run (predictor, x, block.n, values);
      for (int column = 0; column < predictor->n_columns; column++)
        for (gsize i = 0; i < block.n; i++)
          list->added[column].values[first + i] = values[i * predictor->n_columns + column];
    }
  return TRUE;
}

/* A lone target is repeated beside the answers, as its own column may be far out of sight. */
static void
add_actual (TsRowList *list, const TsBinding *binding)
{
  const TsEncoder *encoder = binding->encoder;
  TsAddedColumn *column = ts_row_list_add (list, _ ("Actual"), NULL);
  g_autofree int *labels = NULL;

  if (encoder->task != TS_TASK_CLASSIFY)
    {
      column->digits = DBL_DIG;
      for (gsize row = 0; row < list->rows.n; row++)
        column->values[row] = ts_table_get_number (list->table, row, binding->targets[0]);
      return;
    }
  column->are_classes = TRUE;
  column->levels = g_strdupv (encoder->classes);
  labels = ts_levels_find_rows (list->table, binding->targets[0], binding->classes, list->rows);
  for (gsize row = 0; row < list->rows.n; row++)
    column->values[row] = labels[row] >= 0 ? labels[row] : (double) NAN;
}

/* Another file may be a copy of one that the model has seen. */
static gboolean
holds_part (const TsTable *table, const TsDataset *trained, TsPart part)
{
  const TsTable *own = (trained->outside[part] != NULL ? trained->outside[part] : trained)->table;

  return trained->parts[part].n > 0
         && (own == table
             || (ts_table_count_rows (own) == ts_table_count_rows (table)
                 && g_strcmp0 (ts_table_get_fingerprint (own), ts_table_get_fingerprint (table))
                        == 0));
}

static void
add_parts (TsRowList *list, const TsDataset *trained)
{
  TsAddedColumn *column = NULL;

  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      TsSpan span = trained->parts[part];

      if (!holds_part (list->table, trained, part))
        continue;
      if (column == NULL)
        {
          column = ts_row_list_add (list, C_ ("column", "Used For"), NULL);
          column->levels = g_new0 (char *, TS_N_PARTS + 2);
          for (TsPart level = 0; level < TS_N_PARTS; level++)
            column->levels[level] = g_strdup (ts_part_get_label (level));
          column->levels[TS_N_PARTS] = g_strdup (_ ("Left Out"));
          for (gsize row = 0; row < list->rows.n; row++)
            column->values[row] =
                trained->outside[part] == NULL && ts_data_is_left_out (trained->data, row)
                    ? TS_N_PARTS
                    : NAN;
        }
      for (gsize row = span.first; row < span.first + span.n; row++)
        column->values[trained->table_rows[row]] = part;
    }
}

static char *
describe_score (const TsScore *score, gboolean was_trained_on)
{
  gboolean regresses = score->task == TS_TASK_REGRESS;
  g_autofree char *headline =
      (regresses ? ts_display_ratio : ts_display_percent) (ts_score_get_headline (score));
  g_autofree char *other =
      regresses ? ts_display_amount (score->rmse) : ts_display_ratio (score->auc);
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   ngettext ("Scored on %'zu row with a known target",
                             "Scored on %'zu rows with a known target", score->rows),
                   score->rows);
  g_string_append_printf (text, " · %s %s", regresses ? "R²" : _ ("Accuracy"), headline);
  if (regresses || !isnan (score->auc))
    g_string_append_printf (text, " · %s %s", regresses ? _ ("RMSE") : _ ("AUC"), other);
  if (was_trained_on)
    g_string_append_printf (text, " · %s",
                            _ ("The model was trained on this file, so these scores flatter it."));
  return g_string_free (text, FALSE);
}

/* The second of two classes has the third column, after the prediction and the first class. */
static int
find_ranking (const TsEncoder *encoder)
{
  if (encoder->task != TS_TASK_CLASSIFY)
    return 0;
  return encoder->n_classes == 2 ? 2 : -1;
}

/* Or why there are none. */
static char *
describe_intervals (const TsModel *model)
{
  double share = ts_decision_get_share (&model->decision);
  g_autofree char *percent = ts_display_number (100 * share, 4);
  g_autoptr (GError) error = NULL;

  if (!ts_model_check_interval (model, share, &error))
    return g_strdup (error->message);
  return g_strdup_printf (
      _ ("In about %s%% of new rows, the true value lies between low and high."), percent);
}

TsPredictions *
ts_predictions_new (TsModel *asked, const TsDataset *rows, const TsDataset *trained, TsJob *job,
                    GError **error)
{
  g_autoptr (TsModel) model = ts_model_ensure_calibration (asked, trained);
  g_autoptr (TsPredictor) predictor =
      ts_predictor_new (model, &(TsPredictOptions){ .share = ts_answer_get_share (model) }, error);
  g_autoptr (TsPredictions) predictions = NULL;
  g_autoptr (TsScore) score = NULL;
  gsize n_rows = ts_table_count_rows (rows->table);

  if (predictor == NULL
      || !ts_memory_check ((double) n_rows * predictor->n_columns * sizeof (double), error))
    return NULL;
  predictions = g_new0 (TsPredictions, 1);
  predictions->n_predicted = predictor->n_columns;
  predictions->ranking = find_ranking (model->encoder);
  predictions->note = model->encoder->task == TS_TASK_REGRESS
                          ? describe_intervals (model)
                          : ts_answer_describe_threshold (model);
  predictions->list = ts_dataset_list_table (rows, (TsRowSet){ NULL, n_rows });
  add_columns (predictions->list, predictor);
  if (!predict (predictions->list, predictor, rows->binding, job, error))
    return NULL;
  if (rows->binding->needs_targets && model->encoder->n_targets == 1)
    add_actual (predictions->list, rows->binding);
  if (trained != NULL)
    add_parts (predictions->list, trained);
  if (rows != trained && (score = ts_score_new (model, rows, TS_PART_TEST, job)) != NULL)
    predictions->score =
        describe_score (score, trained != NULL && holds_part (rows->table, trained, TS_PART_TRAIN));
  return g_steal_pointer (&predictions);
}

void
ts_predictions_free (TsPredictions *predictions)
{
  ts_row_list_unref (predictions->list);
  g_free (predictions->score);
  g_free (predictions->note);
  g_free (predictions);
}
