#include "analysis/evaluate/evaluation.h"

#include "model/scan.h"

#include <glib/gi18n.h>

TsPart
ts_evaluation_choose_part (const TsDataset *dataset)
{
  if (dataset->parts[TS_PART_TEST].n > 0)
    return TS_PART_TEST;
  return dataset->parts[TS_PART_VALIDATION].n > 0 ? TS_PART_VALIDATION : TS_PART_TRAIN;
}

TsPart
ts_evaluation_choose_tuning_part (const TsDataset *dataset)
{
  if (dataset->parts[TS_PART_VALIDATION].n > 0)
    return TS_PART_VALIDATION;
  return dataset->parts[TS_PART_TRAIN].n > 0 ? TS_PART_TRAIN : TS_PART_TEST;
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
rank_part (TsEvaluation *evaluation, TsPart part, TsJob *job)
{
  const TsDataset *dataset = evaluation->dataset;
  TsSpan span = dataset->parts[part];
  g_autoptr (TsScan) scan = ts_scan_new (evaluation->model, dataset, part, job);
  g_autofree float *chances = g_new0 (float, span.n);

  while (ts_scan_next (scan))
    for (gsize i = 0; i < scan->n_rows; i++)
      chances[scan->first - span.first + i] = (float) scan->answers[2 * i + 1];
  if (span.n == 0 || ts_job_is_cancelled (job))
    return;

  evaluation->rankings[part] = ts_ranking_new (chances, dataset->labels + span.first, span.n);
  if (part == evaluation->part)
    evaluation->chances = g_steal_pointer (&chances);
}

static void
profile_targets (TsEvaluation *evaluation, TsJob *job)
{
  const TsDataset *dataset = evaluation->dataset;
  TsSpan span = dataset->parts[evaluation->part];
  int n_targets = dataset->encoder->n_targets;
  g_autoptr (TsScan) scan = ts_scan_new (evaluation->model, dataset, evaluation->part, job);
  g_autofree double *predicted = g_new0 (double, n_targets *span.n);

  while (ts_scan_next (scan))
    for (gsize i = 0; i < scan->n_rows; i++)
      for (int target = 0; target < n_targets; target++)
        predicted[target * span.n + scan->first - span.first + i] =
            scan->answers[i * n_targets + target];

  evaluation->profiles = g_new0 (TsErrorProfile *, n_targets);
  evaluation->chronicles = g_new0 (TsChronicle *, n_targets);
  for (int target = 0; target < n_targets && !ts_job_is_cancelled (job); target++)
    {
      const double *values = predicted + target * span.n;

      evaluation->profiles[target] =
          ts_error_profile_new (evaluation->model, dataset, span, target, values, job);
      evaluation->chronicles[target] = ts_chronicle_new (dataset, evaluation->part, target, values);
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
  if (model->encoder->n_classes == 2)
    for (TsPart each = 0; each < TS_N_PARTS; each++)
      rank_part (evaluation, each, job);
  else if (model->encoder->task == TS_TASK_CLASSIFY)
    record_verdicts (evaluation, job);
  else if (model->encoder->task == TS_TASK_REGRESS)
    profile_targets (evaluation, job);
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&evaluation);
}

/* Rows of a class that the model lacks are in @score, where they count as wrong, but not in
 * @ranking. */
static TsScore *
score_again (const TsScore *score, const TsRanking *ranking, const TsModel *model)
{
  TsScore *again = ts_score_start (model);
  TsTally tally = ts_ranking_tally (ranking, model->threshold);
  gsize passed = ranking->counts[0] - tally.false_alarms;
  const gsize confusion[] = { passed, tally.false_alarms, tally.misses, tally.hits };

  again->rows = score->rows;
  again->loss = score->loss;
  again->auc = score->auc;
  again->accuracy = (double) (passed + tally.hits) / score->rows;
  again->tallies[0] = (TsTally){ passed, tally.misses, tally.false_alarms };
  again->tallies[1] = tally;
  memcpy (again->confusion, confusion, sizeof confusion);
  return again;
}

TsEvaluation *
ts_evaluation_decide (TsEvaluation *evaluation, const TsDecision *decision)
{
  TsEvaluation *base = evaluation->base != NULL ? evaluation->base : evaluation;
  TsEvaluation *decided;

  if (base->chances == NULL || ts_decision_equal (decision, &base->model->decision))
    return ts_evaluation_ref (base);

  decided = g_atomic_rc_box_dup (sizeof *base, base);
  decided->base = ts_evaluation_ref (base);
  decided->model = ts_model_decide (base->model, decision);
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    if (base->scores[part] != NULL)
      decided->scores[part] =
          score_again (base->scores[part], base->rankings[part], decided->model);
  return decided;
}

static void
clear_measures (TsEvaluation *evaluation)
{
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      g_clear_pointer (&evaluation->baselines[part], ts_score_free);
      g_clear_pointer (&evaluation->rankings[part], ts_ranking_free);
    }
  for (int i = 0; evaluation->profiles != NULL && i < evaluation->dataset->encoder->n_targets; i++)
    {
      g_clear_pointer (&evaluation->profiles[i], ts_error_profile_free);
      g_clear_pointer (&evaluation->chronicles[i], ts_chronicle_free);
    }
  g_clear_pointer (&evaluation->curves, ts_curves_free);
  g_free (evaluation->profiles);
  g_free (evaluation->chronicles);
  g_free (evaluation->chances);
  g_free (evaluation->verdicts);
  ts_dataset_unref (evaluation->dataset);
}

static void
clear_evaluation (TsEvaluation *evaluation)
{
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    g_clear_pointer (&evaluation->scores[part], ts_score_free);
  ts_model_unref (evaluation->model);
  if (evaluation->base != NULL)
    ts_evaluation_unref (evaluation->base);
  else
    clear_measures (evaluation);
}

TS_DEFINE_COUNTED (TsEvaluation, ts_evaluation, clear_evaluation)

TsVerdict
ts_evaluation_get_verdict (const TsEvaluation *evaluation, gsize index)
{
  double answers[2];
  int predicted;

  if (evaluation->chances == NULL)
    return evaluation->verdicts[index];

  answers[1] = (double) evaluation->chances[index];
  answers[0] = 1 - answers[1];
  predicted = ts_model_pick_class (evaluation->model, answers);
  return (TsVerdict){ predicted, (float) answers[predicted] };
}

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
