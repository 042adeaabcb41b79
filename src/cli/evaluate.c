#include "analysis/evaluate/consequences.h"
#include "analysis/evaluate/importance.h"
#include "analysis/evaluate/report.h"
#include "cli/command.h"
#include "model/file/scored-data.h"
#include "model/scan.h"

#include <glib/gi18n.h>

#define LARGEST_MATRIX 15
#define MISTAKES_LISTED 10

typedef struct
{
  const TsEncoder *encoder;
  gboolean trained_on;
  TsScore *score; /* of all the rows */
  TsCurves *curves;
  TsScore *parts[TS_N_PARTS]; /* if the data is split as in training */
  TsScore *baselines[TS_N_PARTS];
  TsEvaluation
      *evaluation; /* of the rows that training saw least of; for two classes and regression */
  TsImportance *importance;
  TsPart importance_part;
} Results;

static void
results_clear (Results *results)
{
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      g_clear_pointer (&results->parts[part], ts_score_free);
      g_clear_pointer (&results->baselines[part], ts_score_free);
    }
  g_clear_pointer (&results->score, ts_score_free);
  g_clear_pointer (&results->curves, ts_curves_free);
  g_clear_pointer (&results->evaluation, ts_evaluation_unref);
  g_clear_pointer (&results->importance, ts_importance_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Results, results_clear)

static void
examine (Results *results, TsModel *model, TsDataset *dataset, gboolean importance)
{
  TsDataset whole = *dataset;

  whole.parts[TS_PART_TEST] = (TsSpan){ 0, dataset->n_rows };
  results->encoder = model->encoder;
  results->score = ts_score_new (model, &whole, TS_PART_TEST, NULL);
  results->curves = ts_curves_new (model, &whole, TS_PART_TEST, NULL);
  for (TsPart part = 0; dataset->data != NULL && part < TS_N_PARTS; part++)
    {
      results->parts[part] = ts_score_new (model, dataset, part, NULL);
      results->baselines[part] = ts_score_new_baseline (model, dataset, part);
    }

  results->importance_part = ts_evaluation_choose_part (dataset);
  if (model->encoder->n_classes == 2 || model->encoder->task == TS_TASK_REGRESS)
    results->evaluation = ts_evaluation_new (model, dataset, results->importance_part, NULL);
  if (importance)
    results->importance = ts_importance_new (model, dataset, results->importance_part, NULL, NULL);
}

static json_t *
answer_to_json (const Results *results, int answer)
{
  const char *name = ts_answer_get_name (results->encoder, answer);
  const TsScore *score = results->score;
  const TsTally *tally;

  if (score->task == TS_TASK_REGRESS)
    return json_pack ("{ss so so so}", "name", name, "rmse",
                      ts_json_number (ts_residuals_get_rmse (&score->residuals[answer])), "mae",
                      ts_json_number (ts_residuals_get_mae (&score->residuals[answer])), "r2",
                      ts_json_number (ts_residuals_get_r2 (&score->residuals[answer])));

  tally = &score->tallies[answer];
  return json_pack ("{ss sI so so so so}", "name", name, "rows",
                    (json_int_t) tally->hits + (json_int_t) tally->misses, "precision",
                    ts_json_number (ts_tally_get_precision (tally)), "recall",
                    ts_json_number (ts_tally_get_recall (tally)), "f1",
                    ts_json_number (ts_tally_get_f1 (tally)), "auc",
                    ts_json_number (ts_curves_get_area (results->curves, answer)));
}

static json_t *
importance_to_json (const TsImportance *importance)
{
  json_t *array = json_array ();

  for (int rank = 0; rank < importance->encoder->n_inputs; rank++)
    {
      const TsReliance *reliance = &importance->inputs[rank];

      json_array_append_new (array, json_pack ("{ss so so so}", "name",
                                               importance->encoder->inputs[reliance->input].name,
                                               "mean", ts_json_number (reliance->rise), "deviation",
                                               ts_json_number (reliance->deviation), "score",
                                               ts_json_number (reliance->score)));
    }
  return array;
}

static json_t *
part_to_json (const Results *results, TsPart part)
{
  json_t *json = ts_score_to_json (results->parts[part]);
  const TsScore *baseline = results->baselines[part];

  if (baseline != NULL)
    json_object_set_new (
        json, "baseline",
        ts_json_number (baseline->task == TS_TASK_REGRESS ? baseline->rmse : baseline->accuracy));
  return json;
}

static json_t *
decision_to_json (const TsEvaluation *evaluation)
{
  const TsDecision *decision = &evaluation->model->decision;
  const TsRanking *ranking = evaluation->rankings[evaluation->part];
  TsTally tally = ts_ranking_tally (ranking, evaluation->model->threshold);
  json_t *json = ts_decision_to_json (decision);

  json_object_set_new (json, "threshold", json_real (evaluation->model->threshold));
  if (decision->miss_cost > 0)
    json_object_set_new (json, "cost",
                         ts_json_number (ts_ranking_get_cost (ranking, &tally, decision)));
  json_object_update_new (
      json, json_pack ("{sI so so so so}", "rows", (json_int_t) ranking->n_rows, "precision",
                       ts_json_number (ts_tally_get_precision (&tally)), "recall",
                       ts_json_number (ts_tally_get_recall (&tally)), "average_precision",
                       ts_json_number (ranking->average_precision), "calibration_gap",
                       ts_json_number (ts_ranking_get_miscalibration (ranking))));
  return json;
}

static json_t *
coverage_to_json (const TsCoverage *coverage)
{
  return json_pack ("{so so}", "coverage", ts_json_number (coverage->coverage), "width",
                    ts_json_number (coverage->width));
}

static json_t *
errors_to_json (const TsEvaluation *evaluation, int target)
{
  const TsErrorProfile *profile = evaluation->profiles[target];
  const TsChronicle *chronicle = evaluation->chronicles[target];
  json_t *intervals = profile->share > 0 ? coverage_to_json (&profile->whole) : json_null ();

  if (profile->share > 0)
    json_object_update_new (intervals, json_pack ("{sf s[ooo]}", "share", profile->share, "thirds",
                                                  coverage_to_json (&profile->thirds[0]),
                                                  coverage_to_json (&profile->thirds[1]),
                                                  coverage_to_json (&profile->thirds[2])));
  return json_pack (
      "{ss sI so so so so so}", "name", evaluation->model->encoder->targets[target].name, "rows",
      (json_int_t) evaluation->scores[evaluation->part]->rows, "bias",
      ts_json_number (profile->bias), "median_relative", ts_json_number (profile->median_relative),
      "mean_relative", ts_json_number (profile->mean_relative), "intervals", intervals, "over_time",
      chronicle == NULL ? json_null ()
                        : json_pack ("{so so}", "mae", ts_json_number (chronicle->model_error),
                                     "last_time_mae", ts_json_number (chronicle->last_error)));
}

static void
add_consequences (json_t *json, const TsEvaluation *evaluation)
{
  json_t *errors;

  if (evaluation->profiles == NULL)
    {
      json_object_set_new (json, "decision", decision_to_json (evaluation));
      return;
    }

  errors = json_array ();
  for (int i = 0; i < evaluation->model->encoder->n_targets; i++)
    json_array_append_new (errors, errors_to_json (evaluation, i));
  json_object_set_new (json, "errors", errors);
}

static void
print_json (const Results *results, const TsWarnings *warnings)
{
  g_autoptr (json_t) json = ts_score_to_json (results->score);
  json_t *answers = json_array ();

  for (int i = 0; i < results->score->n_answers; i++)
    json_array_append_new (answers, answer_to_json (results, i));
  json_object_set_new (json, results->score->task == TS_TASK_CLASSIFY ? "per_class" : "per_target",
                       answers);

  json_object_set_new (json, "trained_on", json_boolean (results->trained_on));
  for (TsPart part = 0; results->parts[TS_PART_TRAIN] != NULL && part < TS_N_PARTS; part++)
    json_object_set_new (json, ts_part_get_name (part), part_to_json (results, part));
  if (results->evaluation != NULL)
    add_consequences (json, results->evaluation);
  if (results->importance != NULL)
    json_object_set_new (json, "importance", importance_to_json (results->importance));
  json_object_set_new (json, "warnings", ts_print_warnings_to_json (warnings));
  ts_print_json (json);
}

static void
add_score (GPtrArray *table, const char *label, const TsScore *score, const TsScore *baseline,
           gboolean compared)
{
  ts_text_rows_take (table, g_strdup (label), g_strdup_printf ("%zu", score->rows), NULL);
  ts_text_rows_extend (
      table, ts_report_format_figures (score, baseline, compared, ts_print_format_amount));
}

static void
print_interval (const TsScore *score)
{
  g_autofree char *interval = ts_report_format_interval (score);

  /* Translators: the name of a score, such as "Test accuracy", and a range. */
  ts_print_line (stdout, _ ("%s, 95%% interval: %s"),
                 ts_report_name_headline (score->task, TS_PART_TEST), interval);
}

static void
print_scores (const Results *results)
{
  const TsScore *baseline = results->baselines[TS_PART_TRAIN];
  g_autofree char *remark =
      baseline != NULL ? ts_report_describe_baseline (baseline, results->encoder) : NULL;
  g_autoptr (GPtrArray) table = ts_text_rows_new ();

  ts_text_rows_add (table, "", _ ("Rows"), NULL);
  ts_text_rows_extend (table, ts_report_name_figures (results->score, baseline != NULL));
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    if (results->parts[part] != NULL)
      add_score (table, ts_part_get_label (part), results->parts[part], results->baselines[part],
                 TRUE);
  if (baseline == NULL || baseline->rows < results->score->rows)
    add_score (table, _ ("All rows"), results->score, NULL, baseline != NULL);
  ts_print_table (table, 1);
  if (remark != NULL)
    ts_print_line (stdout, "%s", remark);
  if (results->parts[TS_PART_TEST] != NULL || !results->trained_on)
    print_interval (results->trained_on ? results->parts[TS_PART_TEST] : results->score);
}

static void
print_section (const char *heading, const char *rows, GPtrArray *table)
{
  /* Translators: a table's heading, and the rows that it is about: "Importance (Test)". */
  printf (_ ("\n%s (%s)\n"), heading, rows);
  ts_print_table (table, 1);
}

static GPtrArray *
tabulate_matrix (const TsScore *score, GStrv classes)
{
  GPtrArray *table = ts_text_rows_new ();

  ts_text_rows_add (table, _ ("Actual \\ predicted"), NULL);
  ts_text_rows_extend (table, g_strdupv (classes));
  for (int actual = 0; actual < score->n_classes; actual++)
    {
      GStrv counts = g_new0 (char *, score->n_classes + 1);

      for (int i = 0; i < score->n_classes; i++)
        counts[i] = g_strdup_printf ("%zu", score->confusion[actual * score->n_classes + i]);
      ts_text_rows_add (table, classes[actual], NULL);
      ts_text_rows_extend (table, counts);
    }
  return table;
}

static GPtrArray *
tabulate_mistakes (const TsScore *score, GStrv classes)
{
  g_autoptr (GArray) mistakes = ts_report_find_mistakes (score, MISTAKES_LISTED);
  GPtrArray *table = ts_text_rows_new ();

  ts_text_rows_add (table, _ ("Actual"), _ ("Predicted"), _ ("Rows"), NULL);
  for (guint i = 0; i < mistakes->len; i++)
    {
      TsMistake mistake = g_array_index (mistakes, TsMistake, i);
      g_autofree char *rows = g_strdup_printf ("%zu", mistake.rows);

      ts_text_rows_add (table, classes[mistake.actual], classes[mistake.predicted], rows, NULL);
    }
  return table;
}

static void
print_confusion (const TsScore *score, GStrv classes)
{
  gboolean fits = score->n_classes <= LARGEST_MATRIX;
  g_autoptr (GPtrArray) table =
      fits ? tabulate_matrix (score, classes) : tabulate_mistakes (score, classes);

  if (table->len > 1)
    print_section (fits ? _ ("Confusion Matrix") : _ ("Commonest Mistakes"), _ ("All rows"), table);
}

static void
print_importance (const Results *results)
{
  const TsImportance *importance = results->importance;
  gboolean split = results->parts[TS_PART_TRAIN] != NULL;
  g_autoptr (GPtrArray) table = ts_importance_tabulate (importance);

  print_section (_ ("Importance"),
                 split ? ts_part_get_label (results->importance_part) : _ ("All rows"), table);
  ts_print_line (stdout, "%s", _ ("± is one standard deviation among the shuffles."));
}

/* Takes @sentence, which may be NULL. */
static void
print_sentence (char *sentence)
{
  if (sentence != NULL)
    ts_print_line (stdout, "%s", sentence);
  g_free (sentence);
}

static void
print_decision (const TsEvaluation *evaluation)
{
  TsPart tuning = ts_evaluation_choose_tuning_part (evaluation->dataset);

  putchar ('\n');
  print_sentence (ts_consequences_describe_rule (evaluation->model));
  if (tuning != evaluation->part)
    print_sentence (ts_consequences_describe_threshold (evaluation, tuning));
  print_sentence (ts_consequences_describe_threshold (evaluation, evaluation->part));
}

static void
print_errors (const Results *results, int target)
{
  const TsEvaluation *evaluation = results->evaluation;
  const TsChronicle *chronicle = evaluation->chronicles[target];

  putchar ('\n');
  ts_print_line (stdout, _ ("Errors of %s (%s)"), results->encoder->targets[target].name,
                 evaluation->dataset->data != NULL ? ts_part_get_label (evaluation->part)
                                                   : _ ("All rows"));
  print_sentence (ts_consequences_describe_percentages (evaluation->profiles[target]));
  print_sentence (ts_consequences_describe_intervals (evaluation, target));
  print_sentence (chronicle != NULL ? ts_consequences_describe_chronicle (chronicle) : NULL);
}

static void
print_report (const Results *results)
{
  const TsScore *score = results->score;
  g_autoptr (GPtrArray) details =
      ts_report_tabulate (score, results->curves, results->encoder, ts_print_format_amount);

  print_scores (results);
  if (score->n_answers > 1)
    print_section (ts_report_name_table (score), _ ("All rows"), details);
  if (score->confusion != NULL)
    print_confusion (score, results->encoder->classes);
  if (score->n_classes == 2)
    print_decision (results->evaluation);
  for (int i = 0; score->task == TS_TASK_REGRESS && i < score->n_answers; i++)
    print_errors (results, i);
  if (results->importance != NULL)
    print_importance (results);
}

static void
warn_of_training_rows (const TsDataset *dataset)
{
  const char *advice = _ ("Evaluate it on other data to see how it does on new rows.");
  g_autofree char *warning = NULL;

  if (dataset->data != NULL && dataset->parts[TS_PART_TEST].n > 0)
    advice = _ ("Only the test part’s score shows how it does on new rows.");

  /* Translators: %s is a sentence of advice. */
  warning = g_strdup_printf (
      _ ("The model was trained on this data, so the score over all its rows flatters it. %s"),
      advice);
  ts_print_warning (warning);
}

static TsExit
evaluate (const TsStoredRun *stored, const char *data, const TsDataOptions *options, gboolean json,
          gboolean importance)
{
  g_autoptr (TsSource) source = ts_source_new (data);
  g_autoptr (GError) error = NULL;
  g_auto (Results) results = { 0 };
  g_autoptr (TsDataset) dataset =
      ts_scored_data_load (stored, source, options, &results.trained_on, &error);

  if (dataset == NULL)
    return ts_command_fail (error);

  ts_print_warnings (dataset->warnings);
  if (results.trained_on)
    warn_of_training_rows (dataset);

  examine (&results, stored->model, dataset, importance);
  if (json)
    print_json (&results, dataset->warnings);
  else
    print_report (&results);
  return TS_EXIT_DONE;
}

TsExit
ts_command_evaluate (int argc, char **argv)
{
  gboolean json = FALSE, importance = FALSE;
  const GOptionEntry entries[] = {
    { "importance", 0, 0, G_OPTION_ARG_NONE, &importance,
      N_ ("Also measure how much each column matters") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  const TsUsage usage = { "MODEL DATA", entries, TS_OPTIONS_READING | TS_OPTIONS_DECISION };
  g_autoptr (TsStoredRun) stored = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (TsOptions) options;

  if (!ts_command_parse (&usage, argc, argv, &options, &error))
    return ts_command_fail (error);

  stored = ts_stored_run_read (argv[1], options.run, &error);
  if (stored == NULL || !ts_stored_run_overlay (stored, &options.decision, &error))
    return ts_command_fail (error);
  return evaluate (stored, argv[2], &options.data, json, importance);
}
