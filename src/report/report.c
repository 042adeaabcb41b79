#include "config.h"

#include "report/report.h"

#include "analysis/evaluate/consequences.h"
#include "analysis/evaluate/facts.h"
#include "analysis/evaluate/report.h"
#include "analysis/verdict/assessment.h"
#include "analysis/verdict/data-findings.h"
#include "base/output.h"
#include "base/text-rows.h"
#include "base/text.h"
#include "dataset/held-out-text.h"
#include "model/calibrate.h"
#include "report/commands.h"
#include "report/figures.h"
#include "report/html.h"

#include <glib/gi18n.h>

/* About a page. */
#define MOST_TABLE_ROWS 50
#define MOST_TARGETS 4
#define COLUMN_DIGITS 4

typedef struct
{
  const TsReportSubject *subject;
  const TsData *data; /* NULL unless the rows are split as they were in training */
  const TsEvaluation *evaluation;
  const TsAssessment *assessment; /* NULL without that data */
  GString *html;
} Report;

static char *
format_count (gsize n)
{
  return ts_display_fixed ((double) n, 0);
}

static const char *
name_rows (const Report *report)
{
  if (report->data == NULL)
    return report->subject->trained_on ? _ ("All rows, training rows included") : _ ("All rows");
  return ts_consequences_name_rows (report->evaluation->part);
}

static void
note_cut (const Report *report, int shown, int all)
{
  if (shown < all)
    ts_html_take (report->html, "p", "note",
                  g_strdup_printf (_ ("These are the first %d of %d."), shown, all));
}

static void
add_table (const Report *report, GPtrArray *rows, int n_words)
{
  int n = (int) rows->len - 1;

  g_ptr_array_set_size (rows, MIN (n, MOST_TABLE_ROWS) + 1);
  ts_html_add_table (report->html, rows, n_words);
  note_cut (report, MOST_TABLE_ROWS, n);
}

static void
add_title (const Report *report)
{
  g_autofree char *targets = ts_facts_name_targets (report->subject->model->encoder);
  /* Translators: a report's title, with the names of the target columns. */
  g_autofree char *title = g_strdup_printf (_ ("Predicting %s"), targets);

  ts_html_begin (report->html, title);
  ts_html_add (report->html, "h1", NULL, title);
  ts_html_take (report->html, "p", "note",
                g_strjoin (" · ", report->subject->source->title, "Thetascope " TS_VERSION, NULL));
}

static void
add_verdict (const Report *report)
{
  static const char *const styles[] = {
    [TS_GRADE_POOR] = "verdict poor",
    [TS_GRADE_UNSURE] = "verdict",
    [TS_GRADE_GOOD] = "verdict good",
  };
  const TsAssessment *assessment = report->assessment;
  g_autoptr (GPtrArray) rows = ts_assessment_tabulate (assessment);

  ts_html_add (report->html, "h2", NULL, _ ("Verdict"));
  ts_html_add (report->html, "p", styles[assessment->grade], assessment->verdict);
  add_table (report, rows, 1);
  if (ts_decision_moves_threshold (&report->subject->model->decision))
    ts_html_add (
        report->html, "p", "note",
        _ ("Here each model answers the likelier class. The scores below are at the chosen "
           "threshold."));
}

static void
add_findings (const Report *report)
{
  const GPtrArray *findings = report->assessment->findings;

  ts_html_add (report->html, "h2", NULL, _ ("Findings"));
  if (findings->len == 0)
    {
      ts_html_add (report->html, "p", NULL,
                   _ ("The checks for leaks, copies, odd values and overfitting found nothing."));
      return;
    }
  ts_html_open (report->html, "ul", NULL);
  for (guint i = 0; i < findings->len; i++)
    ts_html_add (report->html, "li", NULL, ((const TsFinding *) findings->pdata[i])->text);
  ts_html_close (report->html, "ul");
}

static void
add_scores_by_part (const Report *report)
{
  const TsEvaluation *evaluation = report->evaluation;
  const TsScore *chief = evaluation->scores[evaluation->part];
  const TsScore *baseline = evaluation->baselines[evaluation->part];
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();

  ts_text_rows_add (rows, "", _ ("Rows"), NULL);
  ts_text_rows_extend (rows, ts_report_name_figures (chief, baseline != NULL));
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    if (evaluation->scores[part] != NULL)
      {
        ts_text_rows_take (
            rows, g_strdup (report->data != NULL ? ts_part_get_label (part) : name_rows (report)),
            format_count (evaluation->scores[part]->rows), NULL);
        ts_text_rows_extend (rows, ts_report_format_figures (evaluation->scores[part],
                                                             evaluation->baselines[part],
                                                             baseline != NULL, ts_display_amount));
      }
  add_table (report, rows, 1);
  if (baseline != NULL)
    ts_html_take (report->html, "p", "note",
                  ts_report_describe_baseline (baseline, evaluation->model->encoder));
}

static const char *
describe_rows (const Report *report)
{
  if (report->data != NULL)
    return ts_evaluation_describe_part (report->evaluation);
  return report->subject->trained_on
             ? _ ("These are training scores: the model has seen these rows, so they flatter it.")
             : _ ("This is not the table that the model was trained on. Only a report on that one "
                  "has a verdict and findings.");
}

static void
add_scores (const Report *report)
{
  const TsEvaluation *evaluation = report->evaluation;
  const TsScore *score = evaluation->scores[evaluation->part];
  g_autoptr (GPtrArray) details =
      ts_report_tabulate (score, evaluation->curves, evaluation->model->encoder, ts_display_amount);

  ts_html_add (report->html, "h2", NULL, _ ("Scores"));
  ts_html_add (report->html, "p", NULL, describe_rows (report));
  add_scores_by_part (report);
  if (score->n_answers > 1)
    {
      ts_html_open (report->html, "div", "whole");
      ts_html_add (report->html, "b", NULL, ts_report_name_table (score));
      ts_html_add (report->html, "small", "note", name_rows (report));
      add_table (report, details, 1);
      ts_html_close (report->html, "div");
    }
  ts_html_add (report->html, "p", "note", ts_report_explain_table (score));
}

static void
add_threshold (const Report *report)
{
  const TsEvaluation *evaluation = report->evaluation;
  TsPart tuning = ts_evaluation_choose_tuning_part (evaluation->dataset);

  ts_html_add (report->html, "h2", NULL, _ ("Threshold"));
  ts_html_take (report->html, "p", NULL, ts_consequences_describe_rule (evaluation->model));
  ts_html_take (report->html, "p", NULL,
                ts_consequences_describe_threshold (evaluation, evaluation->part));
  if (tuning != evaluation->part)
    ts_html_take (report->html, "p", NULL, ts_consequences_describe_threshold (evaluation, tuning));
}

static void
add_errors (const Report *report, int target)
{
  const TsEvaluation *evaluation = report->evaluation;
  const TsChronicle *chronicle = evaluation->chronicles[target];
  g_autofree char *name = ts_text_quote (evaluation->model->encoder->targets[target].name);

  ts_html_take (report->html, "h2", NULL, g_strdup_printf (_ ("Errors and Intervals of %s"), name));
  ts_html_take (report->html, "p", NULL, ts_consequences_describe_intervals (evaluation, target));
  ts_html_take (report->html, "p", NULL,
                ts_consequences_describe_percentages (evaluation->profiles[target]));
  ts_html_take (report->html, "p", NULL,
                chronicle != NULL ? ts_consequences_describe_chronicle (chronicle) : NULL);
}

static void
add_decision (const Report *report)
{
  const TsEncoder *encoder = report->evaluation->model->encoder;
  int n = encoder->task == TS_TASK_REGRESS ? encoder->n_targets : 1;

  for (int target = 0; target < MIN (n, MOST_TARGETS); target++)
    {
      if (encoder->task == TS_TASK_REGRESS)
        add_errors (report, target);
      else if (encoder->n_classes == 2)
        add_threshold (report);
      ts_report_add_score_figures (report->html, report->evaluation, target, name_rows (report));
    }
  note_cut (report, MOST_TARGETS, n);
}

static gboolean
add_explanations (const Report *report, TsJob *job, GError **error)
{
  ts_html_add (report->html, "h2", NULL, _ ("What the Model Relies On"));
  if (!ts_report_add_column_figures (report->html, report->evaluation, name_rows (report), job,
                                     error))
    return FALSE;
  ts_html_add (report->html, "p", "note",
               _ ("An effect is the mean prediction when every row is given the same value in that "
                  "column. It describes the model, and does not show that the column is a cause."));
  return TRUE;
}

static char *
format_statistic (const TsColumn *column, double value)
{
  return ts_column_type_has_values (column->type) && !isnan (value)
             ? ts_reading_format (&column->reading, value, COLUMN_DIGITS)
             : g_strdup ("");
}

static void
add_columns (const Report *report)
{
  const TsData *data = report->data;
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();

  ts_text_rows_add (rows, _ ("Column"), _ ("Role"), _ ("Type"), _ ("Missing"), _ ("Minimum"),
                    _ ("Mean"), _ ("Maximum"), NULL);
  for (const TsColumn *column = data->columns; column < data->columns + data->n_columns; column++)
    ts_text_rows_take (
        rows, g_strdup (column->name), g_strdup (ts_column_role_get_label (column->role)),
        ts_facts_describe_type (column), format_count (column->missing),
        format_statistic (column, column->min), format_statistic (column, column->mean),
        format_statistic (column, column->max), NULL);
  add_table (report, rows, 3);
}

static void
add_data (const Report *report)
{
  const TsData *data = report->data;
  const TsDataset *dataset = report->subject->dataset;
  g_autoptr (GPtrArray) facts = ts_text_rows_new ();
  g_autoptr (TsWarnings) warnings = ts_warnings_new ();

  ts_text_rows_add (facts, _ ("Table"), report->subject->source->title, NULL);
  ts_text_rows_take (facts, g_strdup (_ ("Rows")),
                     format_count (ts_table_count_rows (dataset->table)), NULL);
  if (data != NULL)
    ts_text_rows_take (facts, g_strdup (_ ("Task")), ts_data_describe_task (data), NULL);
  ts_html_add (report->html, "h2", NULL, _ ("Data"));
  ts_html_add_facts (report->html, facts);

  ts_warnings_extend (warnings, data != NULL ? data->warnings : NULL);
  ts_warnings_extend (warnings, dataset->warnings);
  for (guint i = 0; i < warnings->n; i++)
    ts_html_add (report->html, "p", NULL, warnings->items[i].text);
  if (data != NULL)
    add_columns (report);
}

static void
add_split (const Report *report)
{
  const TsDataset *dataset = report->subject->dataset;
  g_autoptr (GPtrArray) facts = ts_text_rows_new ();

  for (TsPart part = 0; part < TS_N_PARTS; part++)
    ts_text_rows_take (facts, g_strdup (ts_part_get_label (part)),
                       ts_held_out_describe_part (dataset, part), NULL);
  ts_html_open (report->html, "section", "whole");
  ts_html_add (report->html, "h2", NULL, _ ("Held-Out Rows"));
  ts_html_take (report->html, "p", NULL, ts_held_out_describe (dataset));
  ts_html_add_facts (report->html, facts);
  ts_html_close (report->html, "section");
}

static void
add_training (const Report *report)
{
  const TsReportSubject *subject = report->subject;
  g_autoptr (GPtrArray) facts = ts_text_rows_new ();

  ts_facts_add_model (facts, subject->model);
  ts_text_rows_take (facts, g_strdup (_ ("Outcome")),
                     ts_report_subject_is_final (subject)
                         ? ts_snapshot_describe_stop (subject->snapshot)
                         : g_strdup (_ ("The network is from before the end of its run.")),
                     NULL);
  ts_html_open (report->html, "section", "whole");
  ts_html_add (report->html, "h2", NULL, C_ ("heading of a report", "Training"));
  ts_html_add_facts (report->html, facts);
  ts_report_add_cost_figure (report->html, subject->snapshot);
  ts_html_close (report->html, "section");
}

/* What the reader must decide on comes first, and how it was got comes last. */
static gboolean
compose (const Report *report, TsJob *job, GError **error)
{
  add_title (report);
  if (report->assessment != NULL)
    {
      add_verdict (report);
      add_findings (report);
    }
  add_scores (report);
  add_decision (report);
  if (!add_explanations (report, job, error))
    return FALSE;
  add_data (report);
  if (report->data != NULL)
    add_split (report);
  add_training (report);
  ts_report_add_commands (report->html, report->subject);
  ts_html_end (report->html);
  return ts_job_report (job, 1, error);
}

/* A threshold gives up accuracy on purpose, and the yardsticks have none, so the network is judged
 * without it. NULL if @job is cancelled. */
static TsAssessment *
assess (const TsReportSubject *subject, TsJob *job)
{
  const TsDataset *dataset = subject->dataset;
  g_autoptr (TsModel) model = ts_model_decide (subject->model, NULL);
  g_autoptr (GPtrArray) findings =
      ts_findings_examine_data (dataset->data, dataset->split, dataset, job);
  g_autoptr (TsYardsticks) yardsticks = ts_yardsticks_new (dataset, job);

  return yardsticks != NULL
             ? ts_assessment_new (subject->snapshot, model, yardsticks, findings, job)
             : NULL;
}

gboolean
ts_report_write (const TsReportSubject *subject, const char *path, TsJob *job, GError **error)
{
  TsDataset *dataset = subject->dataset;
  g_autoptr (GString) html = g_string_new (NULL);
  g_autoptr (TsModel) model = NULL;
  g_autoptr (TsEvaluation) evaluation = NULL;
  g_autoptr (TsAssessment) assessment = NULL;

  if (!ts_origin_check_distinct (subject->snapshot->origin, path, error)
      || !ts_output_check_writable (path, error))
    return FALSE;

  model = ts_model_ensure_calibration (subject->model, subject->snapshot->dataset);
  if (dataset->data != NULL)
    assessment = assess (subject, job);
  evaluation = ts_evaluation_new (model, dataset, ts_evaluation_choose_part (dataset), job);
  return ts_job_report (job, 0, error)
         && compose (&(Report){ subject, dataset->data, evaluation, assessment, html }, job, error)
         && ts_output_save (path, html->str, html->len, error);
}
