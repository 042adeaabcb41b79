#include "model/score.h"

#include "base/json.h"
#include "engine/roc.h"
#include "model/scan.h"

#include <math.h>

TsScore *
ts_score_start (const TsModel *model)
{
  TsScore *score = g_new0 (TsScore, 1);

  score->task = model->encoder->task;
  score->n_answers = ts_model_count_answers (model);
  score->loss = score->auc = score->rmse = score->mae = score->r2 = NAN;
  score->interval = (TsInterval){ NAN, NAN };
  if (score->task == TS_TASK_REGRESS)
    score->residuals = g_new0 (TsResiduals, score->n_answers);
  else
    score->tallies = g_new0 (TsTally, score->n_answers);

  if (score->task == TS_TASK_CLASSIFY)
    {
      score->n_classes = score->n_answers;
      score->confusion = g_new0 (gsize, (gsize) score->n_classes * score->n_classes);
    }
  return score;
}

void
ts_score_free (TsScore *score)
{
  g_free (score->confusion);
  g_free (score->errors);
  g_free (score->tallies);
  g_free (score->residuals);
  g_free (score);
}

/* Of the row that was counted last. */
static void
keep_error (TsScore *score, int target, double error)
{
  gsize width = score->task == TS_TASK_REGRESS ? score->n_answers : 1;

  if (score->errors != NULL)
    score->errors[(score->rows - 1) * width + target] = error;
}

/* Until the finish, the accuracy is a count of rows. */
static void
add_class (TsScore *score, int actual, int predicted)
{
  score->confusion[actual * score->n_classes + predicted]++;
  score->accuracy += actual == predicted;
  keep_error (score, 0, actual != predicted);
  ts_tally_add (&score->tallies[actual], TRUE, actual == predicted);
  ts_tally_add (&score->tallies[predicted], FALSE, actual != predicted);
}

static void
add_labels (TsScore *score, const TsDataset *dataset, gsize row, const double *answers)
{
  gboolean all_right = TRUE;

  for (int i = 0; i < score->n_answers; i++)
    {
      gboolean actual = ts_dataset_get_target (dataset, row, i) > TS_LABEL_THRESHOLD;
      gboolean predicted = answers[i] > TS_LABEL_THRESHOLD;

      ts_tally_add (&score->tallies[i], actual, predicted);
      all_right &= actual == predicted;
    }
  score->accuracy += all_right;
  keep_error (score, 0, !all_right);
}

void
ts_score_add (TsScore *score, const TsModel *model, const TsDataset *dataset, gsize row,
              const double *answers)
{
  score->rows++;
  if (score->task == TS_TASK_CLASSIFY)
    add_class (score, dataset->labels[row], ts_model_pick_class (model, answers));
  else if (score->task == TS_TASK_MULTILABEL)
    add_labels (score, dataset, row, answers);
  else
    for (int i = 0; i < score->n_answers; i++)
      {
        double actual = ts_dataset_get_target (dataset, row, i);

        ts_residuals_add (&score->residuals[i], actual, answers[i]);
        keep_error (score, i, (answers[i] - actual) * (answers[i] - actual));
      }
}

static void
average_residuals (TsScore *score)
{
  score->rmse = score->mae = score->r2 = 0;
  for (int i = 0; i < score->n_answers; i++)
    {
      score->rmse += ts_residuals_get_rmse (&score->residuals[i]) / score->n_answers;
      score->mae += ts_residuals_get_mae (&score->residuals[i]) / score->n_answers;
      score->r2 += ts_residuals_get_r2 (&score->residuals[i]) / score->n_answers;
    }
}

void
ts_score_finish (TsScore *score)
{
  score->accuracy = score->task == TS_TASK_REGRESS ? NAN : score->accuracy / score->rows;
  if (score->task == TS_TASK_REGRESS)
    average_residuals (score);
}

static double
measure_auc (const int *labels, const double *chances, gsize n_rows)
{
  g_autoptr (TsRoc) roc = ts_roc_new ();

  for (gsize i = 0; i < n_rows; i++)
    if (labels[i] == 1)
      ts_roc_add_positive (roc, chances[i]);
  for (gsize i = 0; i < n_rows; i++)
    if (labels[i] == 0)
      ts_roc_add_negative (roc, chances[i]);
  return ts_roc_get_area (roc);
}

static TsScore *
start_part (const TsModel *model, TsSpan span)
{
  TsScore *score = ts_score_start (model);

  score->errors = g_new0 (double, (score->task == TS_TASK_REGRESS ? score->n_answers : 1) * span.n);
  return score;
}

/* A model gets every row of a class that it does not know wrong. */
static void
finish_part (TsScore *score, const TsDataset *dataset, TsPart part)
{
  TsSpan span = dataset->parts[part];
  const guint32 *clusters = dataset->clusters != NULL ? dataset->clusters + span.first : NULL;
  gsize n_foreign = ts_dataset_count_foreign_rows (dataset, part);
  gsize width = score->n_answers;
  g_autofree double *actual = NULL;

  score->rows += n_foreign;
  ts_score_finish (score);
  if (score->task != TS_TASK_REGRESS)
    {
      score->interval = ts_interval_of_accuracy (score->errors, clusters, span.n, n_foreign);
      return;
    }

  actual = g_new (double, width *span.n);
  for (gsize i = 0; i < width * span.n; i++)
    actual[i] = ts_dataset_get_target (dataset, span.first + i / width, (int) (i % width));
  score->interval = ts_interval_of_r2 (actual, score->errors, (int) width, clusters, span.n);
}

TsScore *
ts_score_new (const TsModel *model, const TsDataset *dataset, TsPart part, TsJob *job)
{
  TsSpan span = dataset->parts[part];
  g_autoptr (TsScore) score = start_part (model, span);
  g_autoptr (TsScan) scan = ts_scan_new (model, dataset, part, job);
  g_autofree double *chances = score->n_classes == 2 ? g_new0 (double, span.n) : NULL;

  while (ts_scan_next (scan))
    for (gsize i = 0; i < scan->n_rows; i++)
      {
        const double *answers = scan->answers + i * scan->n_answers;

        if (chances != NULL)
          chances[score->rows] = answers[1];
        ts_score_add (score, model, dataset, scan->first + i, answers);
      }
  if (span.n == 0 || ts_job_is_cancelled (job))
    return NULL;

  finish_part (score, dataset, part);
  score->loss = scan->loss / span.n;
  if (chances != NULL)
    score->auc = measure_auc (dataset->labels + span.first, chances, span.n);
  return g_steal_pointer (&score);
}

/* Each class's or label's share of the training rows, or each target's mean as trained on. */
static double *
average_training_targets (const TsDataset *dataset, int n_answers)
{
  TsSpan span = dataset->parts[TS_PART_TRAIN];
  double *means = g_new0 (double, n_answers);

  for (gsize row = span.first; row < span.first + span.n; row++)
    if (dataset->encoder->task == TS_TASK_CLASSIFY)
      means[dataset->labels[row]]++;
    else
      for (int i = 0; i < n_answers; i++)
        means[i] += ts_dataset_get_tamed_target (dataset, row, i);

  for (int i = 0; i < n_answers; i++)
    means[i] /= span.n;
  return means;
}

TsScore *
ts_score_new_baseline (const TsModel *model, const TsDataset *dataset, TsPart part)
{
  TsSpan span = dataset->parts[part];
  TsModel plain = { .encoder = model->encoder, .threshold = 0.5 };
  g_autofree double *guess = NULL;
  TsScore *score;
  int commonest;

  if (span.n == 0 || dataset->parts[TS_PART_TRAIN].n == 0)
    return NULL;

  score = start_part (model, span);
  guess = average_training_targets (dataset, score->n_answers);
  commonest = score->task == TS_TASK_CLASSIFY ? ts_model_pick_class (&plain, guess) : -1;
  for (gsize row = span.first; row < span.first + span.n; row++)
    if (commonest >= 0)
      {
        score->rows++;
        add_class (score, dataset->labels[row], commonest);
      }
    else
      ts_score_add (score, model, dataset, row, guess);

  finish_part (score, dataset, part);

  /* No constant answer does better than the rows' own mean, whose R² is 0. */
  if (score->task == TS_TASK_REGRESS && score->interval.high > 0)
    score->interval.high = 0;
  return score;
}

double
ts_score_get_headline (const TsScore *score)
{
  return score->task == TS_TASK_REGRESS ? score->r2 : score->accuracy;
}

double
ts_score_get_error (const TsScore *score)
{
  return score->task == TS_TASK_REGRESS ? score->rmse : 1 - score->accuracy;
}

static json_t *
confusion_to_json (const TsScore *score)
{
  json_t *rows = json_array ();

  for (int actual = 0; actual < score->n_classes; actual++)
    {
      const gsize *counts = score->confusion + actual * score->n_classes;
      json_t *row = json_array ();

      for (int predicted = 0; predicted < score->n_classes; predicted++)
        json_array_append_new (row, json_integer ((json_int_t) counts[predicted]));
      json_array_append_new (rows, row);
    }
  return rows;
}

json_t *
ts_score_to_json (const TsScore *score)
{
  json_t *json;

  if (score == NULL)
    return json_null ();

  json =
      json_pack ("{sI so}", "rows", (json_int_t) score->rows, "loss", ts_json_number (score->loss));
  if (score->task == TS_TASK_REGRESS)
    {
      json_object_set_new (json, "rmse", ts_json_number (score->rmse));
      json_object_set_new (json, "mae", ts_json_number (score->mae));
      json_object_set_new (json, "r2", ts_json_number (score->r2));
    }
  else
    json_object_set_new (json, "accuracy", ts_json_number (score->accuracy));

  json_object_set_new (json, "interval",
                       isfinite (score->interval.low + score->interval.high)
                           ? json_pack ("[ff]", score->interval.low, score->interval.high)
                           : json_null ());
  if (score->confusion != NULL)
    json_object_set_new (json, "confusion", confusion_to_json (score));
  if (score->n_classes == 2)
    json_object_set_new (json, "auc", ts_json_number (score->auc));
  return json;
}
