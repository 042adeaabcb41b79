#include "analysis/evaluate/report.h"

#include "base/display.h"
#include "base/text-rows.h"
#include "model/scan.h"

#include <glib/gi18n.h>
#include <math.h>

static GStrv
drop_baseline_unless (gboolean compared, GStrv figures)
{
  if (!compared)
    {
      g_free (figures[1]);
      memmove (figures + 1, figures + 2, (g_strv_length (figures + 2) + 1) * sizeof (char *));
    }
  return figures;
}

GStrv
ts_report_name_figures (const TsScore *score, gboolean compared)
{
  /* Translators: the root mean squared error, that of a naive guess, the mean absolute error. */
  const char *regression[] = { _ ("RMSE"), _ ("Baseline"), _ ("MAE"), "R²", NULL };
  const char *classes[] = { _ ("Accuracy"), _ ("Baseline"), _ ("Loss"),
                            score->n_classes == 2 ? "AUC" : NULL, NULL };

  return drop_baseline_unless (
      compared, g_strdupv ((GStrv) (score->task == TS_TASK_REGRESS ? regression : classes)));
}

GStrv
ts_report_format_figures (const TsScore *score, const TsScore *baseline, gboolean compared,
                          TsDisplayFunc show_amount)
{
  GStrv figures = g_new0 (char *, TS_REPORT_FIGURES + 1);

  if (score->task == TS_TASK_REGRESS)
    {
      figures[0] = show_amount (score->rmse);
      figures[1] = show_amount (baseline != NULL ? baseline->rmse : NAN);
      figures[2] = show_amount (score->mae);
      figures[3] = ts_display_ratio (score->r2);
    }
  else
    {
      figures[0] = ts_display_percent (score->accuracy);
      figures[1] = ts_display_percent (baseline != NULL ? baseline->accuracy : NAN);
      figures[2] = ts_display_ratio (score->loss);
      figures[3] = score->n_classes == 2 ? ts_display_ratio (score->auc) : NULL;
    }
  return drop_baseline_unless (compared, figures);
}

const char *
ts_report_name_headline (TsTask task, TsPart part)
{
  if (task == TS_TASK_REGRESS)
    return (const char *[]){ _ ("Training R²"), _ ("Validation R²"), _ ("Test R²") }[part];
  return (const char *[]){ _ ("Training accuracy"), _ ("Validation accuracy"),
                           _ ("Test accuracy") }[part];
}

static char *
format_like_headline (const TsScore *score, double value)
{
  return score->task == TS_TASK_REGRESS ? ts_display_ratio (value) : ts_display_percent (value);
}

char *
ts_report_format_headline (const TsScore *score)
{
  return score != NULL ? format_like_headline (score, ts_score_get_headline (score))
                       : ts_display_ratio (NAN);
}

char *
ts_report_format_interval (const TsScore *score)
{
  g_autofree char *low = NULL;
  g_autofree char *high = NULL;

  if (score == NULL || isnan (score->interval.low))
    return ts_display_ratio (NAN);

  low = format_like_headline (score, score->interval.low);
  high = format_like_headline (score, score->interval.high);
  return g_strdup_printf (C_ ("range", "%s to %s"), low, high);
}

char *
ts_report_describe_baseline (const TsScore *baseline, const TsEncoder *encoder)
{
  int guess = 0;

  if (baseline->task == TS_TASK_REGRESS && encoder->n_targets > 1)
    return g_strdup (_ ("The figures are means over the targets. The baseline is the RMSE of "
                        "always answering the training rows’ means."));
  if (baseline->task == TS_TASK_REGRESS)
    return g_strdup (_ ("The baseline is the RMSE of always answering the training rows’ mean."));
  if (baseline->task == TS_TASK_MULTILABEL)
    return g_strdup (_ ("A row counts only if every label is right. The baseline always answers "
                        "each label’s commonest value."));

  while (baseline->tallies[guess].hits + baseline->tallies[guess].false_alarms == 0)
    guess++;
  return g_strdup_printf (_ ("The baseline always answers “%s”, the commonest class in training."),
                          encoder->classes[guess]);
}

static void
add_tally (GPtrArray *rows, const char *name, const TsTally *tally, double area)
{
  ts_text_rows_take (rows, g_strdup (name), g_strdup_printf ("%zu", tally->hits + tally->misses),
                     ts_display_ratio (ts_tally_get_precision (tally)),
                     ts_display_ratio (ts_tally_get_recall (tally)),
                     ts_display_ratio (ts_tally_get_f1 (tally)), ts_display_ratio (area), NULL);
}

static void
add_residuals (GPtrArray *rows, const char *name, const TsResiduals *residuals,
               TsDisplayFunc show_amount)
{
  ts_text_rows_take (rows, g_strdup (name), show_amount (ts_residuals_get_rmse (residuals)),
                     show_amount (ts_residuals_get_mae (residuals)),
                     ts_display_ratio (ts_residuals_get_r2 (residuals)), NULL);
}

GPtrArray *
ts_report_tabulate (const TsScore *score, const TsCurves *curves, const TsEncoder *encoder,
                    TsDisplayFunc show_amount)
{
  GPtrArray *rows = ts_text_rows_new ();

  if (score->task == TS_TASK_REGRESS)
    ts_text_rows_add (rows, _ ("Target"), _ ("RMSE"), _ ("MAE"), "R²", NULL);
  else
    ts_text_rows_add (rows, score->task == TS_TASK_CLASSIFY ? _ ("Class") : _ ("Label"), _ ("Rows"),
                      C_ ("score of a class", "Precision"), _ ("Recall"), "F1", "AUC", NULL);

  for (int i = 0; i < score->n_answers; i++)
    {
      const char *name = ts_answer_get_name (encoder, i);

      if (score->task == TS_TASK_REGRESS)
        add_residuals (rows, name, &score->residuals[i], show_amount);
      else
        add_tally (rows, name, &score->tallies[i], ts_curves_get_area (curves, i));
    }
  return rows;
}

const char *
ts_report_name_table (const TsScore *score)
{
  if (score->task == TS_TASK_REGRESS)
    return _ ("Scores by Target");
  return score->task == TS_TASK_CLASSIFY ? _ ("Scores by Class") : _ ("Scores by Label");
}

const char *
ts_report_explain_table (const TsScore *score)
{
  if (score->task == TS_TASK_REGRESS)
    return _ ("RMSE and MAE are typical errors in the target’s own units. R² is the share of its "
              "variance that the model explains.");
  return _ ("Precision: how often this answer is right when it is given. Recall: how many of its "
            "rows are found. F1 balances the two.");
}

static void
rank_mistake (GArray *mistakes, TsMistake mistake, guint limit)
{
  guint place = mistakes->len;

  while (place > 0 && g_array_index (mistakes, TsMistake, place - 1).rows < mistake.rows)
    place--;
  g_array_insert_val (mistakes, place, mistake);
  g_array_set_size (mistakes, MIN (mistakes->len, limit));
}

GArray *
ts_report_find_mistakes (const TsScore *score, guint limit)
{
  GArray *mistakes = g_array_new (FALSE, FALSE, sizeof (TsMistake));
  const gsize *rows = score->confusion;

  for (int actual = 0; actual < score->n_classes; actual++)
    for (int predicted = 0; predicted < score->n_classes; predicted++, rows++)
      if (*rows > 0 && actual != predicted)
        rank_mistake (mistakes, (TsMistake){ actual, predicted, *rows }, limit);
  return mistakes;
}
