#include "analysis/evaluate/consequences.h"

#include "base/display.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

const char *
ts_consequences_name_rows (TsPart part)
{
  if (part == TS_PART_TRAIN)
    return _ ("Training rows");
  return part == TS_PART_TEST ? _ ("Test rows") : _ ("Validation rows");
}

char *
ts_consequences_format_threshold (double threshold)
{
  return ts_text_format_number (threshold, TS_SETTING_DIGITS);
}

char *
ts_consequences_format_share (double share)
{
  g_autofree char *number = ts_text_format_number (100 * share, 6);

  return g_strconcat (number, "%", NULL);
}

char *
ts_consequences_name_threshold (const TsModel *model)
{
  g_autofree char *threshold = ts_consequences_format_threshold (model->threshold);

  return g_strdup_printf (_ ("Threshold %s"), threshold);
}

/* Takes both. */
static char *
join_sentences (char *first, char *second)
{
  char *both = ts_text_join_sentences (first, second);

  g_free (first);
  g_free (second);
  return both;
}

char *
ts_consequences_describe_rule (const TsModel *model)
{
  const TsDecision *decision = &model->decision;
  const char *second = model->encoder->classes[1];
  g_autofree char *threshold = ts_consequences_format_threshold (model->threshold);
  g_autofree char *miss = ts_text_format_number (decision->miss_cost, TS_SETTING_DIGITS);
  g_autofree char *alarm = ts_text_format_number (decision->false_alarm_cost, TS_SETTING_DIGITS);

  if (decision->has_threshold || decision->miss_cost == 0)
    return g_strdup_printf (_ ("“%s” is predicted from a probability of %s up."), second,
                            threshold);
  return g_strdup_printf (_ ("“%s” is predicted from a probability of %s up, since a miss costs %s "
                             "and a false alarm %s."),
                          second, threshold, miss, alarm);
}

char *
ts_consequences_describe_cost (const TsEvaluation *evaluation, TsPart part)
{
  const TsModel *model = evaluation->model;
  const TsRanking *ranking = evaluation->rankings[part];
  TsTally tally = ts_ranking_tally (ranking, model->threshold);
  const TsDecision *decision = &model->decision;
  TsTally at_half = ts_ranking_tally (ranking, 0.5);
  double always =
      ts_ranking_get_cost (ranking, &(TsTally){ .false_alarms = ranking->counts[0] }, decision);
  double never =
      ts_ranking_get_cost (ranking, &(TsTally){ .misses = ranking->counts[1] }, decision);
  g_autofree char *cost = ts_display_number (ts_ranking_get_cost (ranking, &tally, decision), 3);
  g_autofree char *usual = ts_display_number (ts_ranking_get_cost (ranking, &at_half, decision), 3);
  g_autofree char *blind = ts_display_number (MIN (always, never), 3);

  return g_strdup_printf (_ ("A row costs %s on average, against %s at a threshold of 0.5 and %s "
                             "for always answering “%s”."),
                          cost, usual, blind, model->encoder->classes[always < never]);
}

char *
ts_consequences_describe_counts (const TsEvaluation *evaluation, TsPart part)
{
  const TsModel *model = evaluation->model;
  const TsRanking *ranking = evaluation->rankings[part];
  TsTally tally = ts_ranking_tally (ranking, model->threshold);
  g_autofree char *recall = ts_display_ratio (ts_tally_get_recall (&tally));
  g_autofree char *precision = ts_display_ratio (ts_tally_get_precision (&tally));

  return g_strdup_printf (
      /* Translators: "Test rows: it finds 280 of the 374 “Yes” (recall 0.749), with 90 false…" */
      ngettext (
          "%s: it finds %'zu of the %'zu “%s” (recall %s), with %'zu false alarm (precision %s).",
          "%s: it finds %'zu of the %'zu “%s” (recall %s), with %'zu false alarms (precision %s).",
          tally.false_alarms),
      evaluation->dataset->data != NULL ? ts_consequences_name_rows (part) : _ ("All rows"),
      tally.hits, ranking->counts[1], model->encoder->classes[1], recall, tally.false_alarms,
      precision);
}

char *
ts_consequences_describe_threshold (const TsEvaluation *evaluation, TsPart part)
{
  char *counts = ts_consequences_describe_counts (evaluation, part);

  return evaluation->model->decision.miss_cost > 0
             ? join_sentences (counts, ts_consequences_describe_cost (evaluation, part))
             : counts;
}

char *
ts_consequences_describe_intervals (const TsEvaluation *evaluation, int target)
{
  const TsModel *model = evaluation->model;
  const TsErrorProfile *profile = evaluation->profiles[target];
  g_autofree char *share = ts_consequences_format_share (profile->share);
  g_autofree char *whole = ts_display_percent (profile->whole.coverage);
  g_autofree char *low = ts_display_percent (profile->thirds[0].coverage);
  g_autofree char *high = ts_display_percent (profile->thirds[TS_N_THIRDS - 1].coverage);
  g_autoptr (GError) error = NULL;
  char *text;

  if (!ts_model_check_interval (model, ts_decision_get_share (&model->decision), &error))
    return g_strdup (error->message);

  text = g_strdup_printf (_ ("The %s intervals hold %s of these rows: %s of the third with the "
                             "lowest predictions, and %s of the third with the highest."),
                          share, whole, low, high);
  if (evaluation->dataset->data != NULL
      && (evaluation->part == TS_PART_VALIDATION
          || (evaluation->part == TS_PART_TEST && model->calibration->uses_test)))
    return join_sentences (
        text,
        g_strdup (_ ("These rows helped to set the intervals, so they are no independent check.")));
  return text;
}

char *
ts_consequences_describe_percentages (const TsErrorProfile *profile)
{
  g_autofree char *median = ts_display_percent (profile->median_relative);
  g_autofree char *mean = ts_display_percent (profile->mean_relative);

  if (isnan (profile->median_relative))
    return NULL;
  return g_strdup_printf (
      _ ("Half of the predictions are within %s of the actual value, and the mean error is %s."),
      median, mean);
}

char *
ts_consequences_describe_chronicle (const TsChronicle *chronicle)
{
  g_autofree char *model = ts_display_amount (chronicle->model_error);
  g_autofree char *last = ts_display_amount (chronicle->last_error);

  return g_strdup_printf (
      _ ("Over time, the model is off by %s on average, and “the same as last time” by %s."), model,
      last);
}
