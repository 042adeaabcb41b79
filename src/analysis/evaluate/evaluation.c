#include "analysis/evaluate/evaluation.h"

#include "analysis/row-sample.h"
#include "model/scan.h"

#include <glib/gi18n.h>

#define MAX_PAIRS 1500

TsPart
ts_evaluation_choose_part (const TsDataset *dataset)
{
  if (dataset->parts[TS_PART_TEST].n > 0)
    return TS_PART_TEST;
  return dataset->parts[TS_PART_VALIDATION].n > 0 ? TS_PART_VALIDATION : TS_PART_TRAIN;
}

static void
record_verdicts (TsEvaluation *evaluation, TsJob *job)
{
  const TsModel *model = evaluation->model;
  g_autoptr (TsScan) scan = ts_scan_new (model, evaluation->dataset, evaluation->part, job);
  TsVerdict *verdict = g_new (TsVerdict, evaluation->dataset->parts[evaluation->part].n);

  evaluation->verdicts = verdict;
  while (ts_scan_next (scan))
    for (gsize i = 0; i < scan->n_rows; i++, verdict++)
      {
        const double *answers = scan->answers + i * scan->n_answers;

        verdict->predicted = ts_model_pick_class (model, answers);
        verdict->confidence = (float) answers[verdict->predicted];
      }
}

static void
record_pairs (TsEvaluation *evaluation)
{
  const TsDataset *dataset = evaluation->dataset;
  TsSpan span = dataset->parts[evaluation->part];
  int n_targets = dataset->encoder->n_targets;
  gsize n_pairs = MIN (span.n, MAX_PAIRS);
  g_autofree guint32 *rows = ts_row_sample_choose (span, n_pairs);
  g_autofree double *answers = g_new (double, n_targets);

  evaluation->n_pairs = n_pairs;
  evaluation->pairs = g_new (TsPair, n_pairs * n_targets);
  for (gsize i = 0; i < n_pairs; i++)
    {
      gsize row = rows[i];

      ts_model_predict (evaluation->model, dataset->x + row * dataset->encoder->n_features, 1,
                        answers);
      for (int target = 0; target < n_targets; target++)
        evaluation->pairs[target * n_pairs + i] =
            (TsPair){ ts_dataset_get_target (dataset, row, target), answers[target] };
    }
}

TsEvaluation *
ts_evaluation_new (TsModel *model, TsDataset *dataset, TsPart part, TsJob *job)
{
  g_autoptr (TsEvaluation) evaluation = g_atomic_rc_box_new0 (TsEvaluation);

  evaluation->model = ts_model_ref (model);
  evaluation->dataset = ts_dataset_ref (dataset);
  evaluation->part = part;
  for (TsPart each = 0; each < TS_N_PARTS; each++)
    {
      evaluation->scores[each] = ts_score_new (model, dataset, each, job);
      evaluation->baselines[each] = ts_score_new_baseline (model, dataset, each);
    }

  evaluation->curves = ts_curves_new (model, dataset, part, job);
  if (model->encoder->task == TS_TASK_CLASSIFY)
    record_verdicts (evaluation, job);
  else if (model->encoder->task == TS_TASK_REGRESS)
    record_pairs (evaluation);
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&evaluation);
}

static void
clear_evaluation (TsEvaluation *evaluation)
{
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      g_clear_pointer (&evaluation->scores[part], ts_score_free);
      g_clear_pointer (&evaluation->baselines[part], ts_score_free);
    }
  g_clear_pointer (&evaluation->curves, ts_curves_free);
  g_free (evaluation->verdicts);
  g_free (evaluation->pairs);
  ts_dataset_unref (evaluation->dataset);
  ts_model_unref (evaluation->model);
}

TS_DEFINE_COUNTED (TsEvaluation, ts_evaluation, clear_evaluation)

const char *
ts_evaluation_describe_part (const TsEvaluation *evaluation)
{
  if (evaluation->part == TS_PART_TEST)
    return _ (
        "The test rows were held out of training, so they show how the model does on new data.");
  if (evaluation->part == TS_PART_VALIDATION)
    return _ ("The validation rows were not learned from, but they may have decided when to stop, "
              "so they can flatter a little.");
  if (ts_evaluation_choose_part (evaluation->dataset) == TS_PART_TRAIN)
    return _ ("These are training scores: no rows were held out, so they do not show how the model "
              "does on new data.");
  return _ ("These are training scores: the model has seen these rows, so they flatter it.");
}
