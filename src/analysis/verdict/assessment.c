#include "analysis/verdict/assessment.h"

#include "analysis/advice/advice.h"
#include "analysis/evaluate/report.h"
#include "base/text-rows.h"
#include "base/text.h"
#include "model/scan.h"

#include <glib/gi18n.h>
#include <math.h>

#define SIGNIFICANCE 0.05

/* With fewer, even a clean sweep happens by chance more than one time in twenty. */
#define FEWEST_CLUSTERS 6

/* A truth table has a row for each case, so there is nothing new to test on. */
#define MOST_TRUTH_INPUTS 6

/* A network that removes this share of the baseline's error may only lack the rows to prove it. */
#define PROMISING_GAIN (1. / 3)
#define AMPLE_GAIN 0.9

#define FEWEST_CLASS_ROWS 5
#define SELDOM 0.25 /* of as often as a class occurs */

static gsize
count_clusters (const TsDataset *dataset, TsPart part)
{
  return dataset->clusters != NULL ? dataset->n_clusters[part] : dataset->parts[part].n;
}

/* Each target counts in units of its own spread, as it does in R². */
static TsComparison
compare (const TsScore *score, const TsScore *other, const TsDataset *dataset, TsPart part)
{
  TsSpan span = dataset->parts[part];
  gsize width = score->task == TS_TASK_REGRESS ? score->n_answers : 1;
  g_autofree double *gains = g_new0 (double, span.n);
  TsComparison comparison = { TS_STANDING_LEVEL, NAN };
  double total = 0;

  if (other == NULL || part == TS_PART_TRAIN || count_clusters (dataset, part) < FEWEST_CLUSTERS)
    return comparison;

  for (gsize i = 0; i < span.n * width; i++)
    {
      double spread = width > 1 ? score->residuals[i % width].spread : 0;
      double gain = (other->errors[i] - score->errors[i]) / (spread > 0 ? spread : 1);

      gains[i / width] += gain;
      total += gain;
    }
  comparison.p = ts_sign_flip_test (
      gains, dataset->clusters != NULL ? dataset->clusters + span.first : NULL, span.n);
  if (comparison.p < SIGNIFICANCE)
    comparison.standing = total > 0 ? TS_STANDING_BETTER : TS_STANDING_WORSE;
  return comparison;
}

/* The share of the baseline's error that @score is rid of. */
static double
measure_gain (const TsScore *score, const TsScore *baseline)
{
  return 1 - (1 - ts_score_get_headline (score)) / (1 - ts_score_get_headline (baseline));
}

static gboolean
is_no_better (const TsAssessment *assessment)
{
  return !isnan (assessment->with_baseline.p)
         && assessment->with_baseline.standing != TS_STANDING_BETTER
         && !(measure_gain (assessment->score, assessment->yardsticks->baseline) > PROMISING_GAIN);
}

static const char *
choose_verdict (const TsAssessment *assessment)
{
  TsStanding linear = assessment->with_linear.standing;

  if (assessment->yardsticks->part == TS_PART_TRAIN)
    return _ ("No rows are held out, so nothing shows how the network does on new ones.");
  if (isnan (assessment->with_baseline.p))
    return _ ("Too little is held out to tell whether the network beats the baseline by more than "
              "chance.");
  if (assessment->with_baseline.standing == TS_STANDING_WORSE)
    return _ ("The network does worse than the baseline, by more than chance.");
  if (assessment->with_baseline.standing == TS_STANDING_LEVEL && linear == TS_STANDING_WORSE)
    return _ ("The network does not beat the baseline by more than chance, and a linear model does "
              "better.");
  if (is_no_better (assessment))
    return _ ("The network does not beat the baseline by more than chance.");
  if (assessment->with_baseline.standing == TS_STANDING_LEVEL)
    return _ ("The network is ahead of the baseline, but on these rows that could be chance.");
  if (assessment->yardsticks->linear == NULL)
    return _ ("The network beats the baseline by more than chance.");
  if (linear == TS_STANDING_LEVEL)
    return _ ("The network beats the baseline by more than chance, but not a linear model.");
  return linear == TS_STANDING_BETTER
             ? _ ("The network beats both the baseline and a linear model by more than chance.")
             : _ ("The network beats the baseline by more than chance, but a linear model does "
                  "better still.");
}

/* The class or label that is given least often for how often it occurs, or −1 if none is seldom. */
static int
find_neglected (const TsScore *score)
{
  double least = SELDOM;
  int found = -1;

  for (int i = 0; score->tallies != NULL && i < score->n_answers; i++)
    {
      const TsTally *tally = &score->tallies[i];
      gsize actual = tally->hits + tally->misses;
      double share = (double) (tally->hits + tally->false_alarms) / (double) actual;
      gsize even = score->rows / (score->n_classes > 0 ? score->n_classes : 2);

      if (actual >= FEWEST_CLASS_ROWS && 3 * actual < 2 * even && share < least)
        {
          least = share;
          found = i;
        }
    }
  return found;
}

static void
find_rare_class (TsAssessment *assessment, const TsModel *model)
{
  const TsEncoder *encoder = model->encoder;
  int rare = find_neglected (assessment->score);
  g_autofree char *name = NULL;
  const TsTally *tally;
  TsFinding *finding;

  if (rare < 0)
    return;

  tally = &assessment->score->tallies[rare];
  name = ts_text_quote (ts_answer_get_name (encoder, rare));
  finding = ts_findings_add (
      assessment->findings, TS_FINDING_RARE_CLASS,
      encoder->targets[encoder->task == TS_TASK_CLASSIFY ? 0 : rare].name,
      g_strdup_printf (_ ("The rare class %s is almost never predicted: %'zu of its %'zu rows are "
                          "found, which the accuracy hides."),
                       name, tally->hits, tally->hits + tally->misses));
  if (encoder->task == TS_TASK_CLASSIFY && model->settings.class_weights == TS_CLASS_WEIGHTS_NONE)
    ts_finding_offer (finding, _ ("Balance the Classes"), "class-weights", "balanced");
}

/* The cure is the advice's change of settings, as options. */
static void
offer_advice (TsFinding *finding, const TsAdvice *advice, const TsSettings *settings,
              const char *label)
{
  for (TsSetting setting = 0; advice != NULL && advice->cure != NULL && setting < TS_N_SETTINGS;
       setting++)
    if (ts_settings_is_given (&advice->settings, setting)
        && ts_settings_differ (&advice->settings, settings, setting))
      {
        g_autofree char *value = ts_settings_format (&advice->settings, setting);

        ts_finding_offer (finding, label != NULL ? label : advice->cure,
                          ts_setting_get_spec (setting)->name, value);
      }
}

/* Another finding may explain the score already, and balanced classes give up accuracy on purpose.
 */
static void
find_no_better (TsAssessment *assessment, const TsModel *model, const TsAdvice *advice)
{
  const TsScore *score = assessment->score;
  const TsFinding *outlier = ts_findings_find (assessment->findings, TS_FINDING_OUTLIER);
  TsFinding *finding;

  if (!is_no_better (assessment)
      || ts_findings_find (assessment->findings, TS_FINDING_RARE_CLASS) != NULL
      || (outlier != NULL && outlier->spoils_score)
      || model->settings.class_weights != TS_CLASS_WEIGHTS_NONE)
    return;

  finding = ts_findings_add (
      assessment->findings, TS_FINDING_NO_BETTER, model->encoder->targets[0].name,
      g_strdup (score->task == TS_TASK_REGRESS
                    ? _ ("On held-out rows the network does no better than always answering the "
                         "average, beyond what chance explains.")
                    : _ ("On held-out rows the network does no better than always answering the "
                         "commonest class, beyond what chance explains.")));
  if (advice != NULL && advice->trouble != TS_TROUBLE_OVERFITTING)
    offer_advice (finding, advice, &model->settings, NULL);
  if (finding->cure == NULL && assessment->with_linear.standing == TS_STANDING_WORSE
      && model->settings.hidden.n > 0)
    ts_finding_offer (finding, _ ("Try No Hidden Layer"), "hidden", "0");
}

/* One wild test row, or a stray validation row beside a nearly perfect score, is no overfitting. */
static gboolean
is_overfitting (const TsAssessment *assessment, const TsAdvice *advice)
{
  const TsFinding *outlier = ts_findings_find (assessment->findings, TS_FINDING_OUTLIER);

  return advice != NULL && advice->trouble == TS_TROUBLE_OVERFITTING
         && !(outlier != NULL && outlier->spoils_score)
         && !(measure_gain (assessment->score, assessment->yardsticks->baseline) > AMPLE_GAIN);
}

static TsGrade
grade (const TsAssessment *assessment, int n_inputs)
{
  const TsYardsticks *yardsticks = assessment->yardsticks;
  const TsScore *score = assessment->score;
  double headline = ts_score_get_headline (score);

  /* Below 0, R² says that the rows' own mean would have done better. */
  if (!(headline > 0) || is_no_better (assessment))
    return TS_GRADE_POOR;
  if (assessment->has_advice || ts_findings_find_open (assessment->findings) != NULL)
    return TS_GRADE_UNSURE;
  if (yardsticks->part == TS_PART_TRAIN)
    return n_inputs <= MOST_TRUTH_INPUTS && score->rows == 1U << n_inputs && headline == 1
               ? TS_GRADE_GOOD
               : TS_GRADE_UNSURE;

  /* Where the truth is a straight line, a linear model wins by a hair, which is no fault. */
  return assessment->with_baseline.standing == TS_STANDING_BETTER
                 && (assessment->with_linear.standing != TS_STANDING_WORSE
                     || measure_gain (score, yardsticks->baseline)
                            > 0.95 * measure_gain (yardsticks->linear, yardsticks->baseline))
             ? TS_GRADE_GOOD
             : TS_GRADE_UNSURE;
}

TsAssessment *
ts_assessment_new (const TsSnapshot *snapshot, const TsModel *model, TsYardsticks *yardsticks,
                   const GPtrArray *data_findings, TsJob *job)
{
  g_autoptr (TsAssessment) self = g_new0 (TsAssessment, 1);
  const TsDataset *dataset = snapshot->dataset;
  g_autofree TsAdvice *advice = model == snapshot->model ? ts_advice_new (snapshot) : NULL;

  self->yardsticks = ts_yardsticks_ref (yardsticks);
  self->findings = ts_findings_new ();
  self->has_advice = advice != NULL;
  if ((self->score = ts_score_new (model, dataset, yardsticks->part, job)) == NULL)
    return NULL;

  self->with_baseline = compare (self->score, yardsticks->baseline, dataset, yardsticks->part);
  self->with_linear = compare (self->score, yardsticks->linear, dataset, yardsticks->part);
  self->verdict = choose_verdict (self);

  ts_findings_extend (self->findings, data_findings);
  find_rare_class (self, model);
  find_no_better (self, model, advice);
  if (is_overfitting (self, advice))
    offer_advice (
        ts_findings_add (self->findings, TS_FINDING_OVERFITTING, NULL, g_strdup (advice->sentence)),
        advice, &model->settings, advice->from_best ? _ ("Raise λ") : NULL);
  self->grade = grade (self, model->encoder->n_inputs);
  return g_steal_pointer (&self);
}

void
ts_assessment_free (TsAssessment *assessment)
{
  ts_yardsticks_unref (assessment->yardsticks);
  g_clear_pointer (&assessment->score, ts_score_free);
  g_ptr_array_unref (assessment->findings);
  g_free (assessment);
}

GPtrArray *
ts_assessment_tabulate (const TsAssessment *assessment)
{
  const TsYardsticks *yardsticks = assessment->yardsticks;
  const TsScore *scores[] = { assessment->score, yardsticks->linear, yardsticks->baseline };
  const char *names[] = { _ ("Network"), _ ("Linear model"), _ ("Baseline") };
  GPtrArray *rows = ts_text_rows_new ();

  ts_text_rows_add (rows, "", ts_report_name_headline (assessment->score->task, yardsticks->part),
                    /* xgettext:no-c-format */
                    _ ("95% interval"), NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (scores); i++)
    ts_text_rows_take (rows, g_strdup (names[i]), ts_report_format_headline (scores[i]),
                       ts_report_format_interval (scores[i]), NULL);
  return rows;
}

static json_t *
comparison_to_json (TsComparison comparison)
{
  const char *const names[] = { "worse", "level", "better" };

  return json_pack ("{ss so}", "network", names[comparison.standing - TS_STANDING_WORSE], "p",
                    ts_json_number (comparison.p));
}

void
ts_assessment_add_to_json (const TsAssessment *assessment, json_t *json)
{
  const TsYardsticks *yardsticks =
      assessment != NULL && assessment->yardsticks->part == TS_PART_TEST ? assessment->yardsticks
                                                                         : &(TsYardsticks){ 0 };

  json_object_set_new (json, "baseline", ts_score_to_json (yardsticks->baseline));
  json_object_set_new (json, "linear", ts_score_to_json (yardsticks->linear));
  json_object_set_new (json, "verdict",
                       assessment == NULL
                           ? json_null ()
                           : json_pack ("{sb so so}", "good", assessment->grade == TS_GRADE_GOOD,
                                        "baseline", comparison_to_json (assessment->with_baseline),
                                        "linear", comparison_to_json (assessment->with_linear)));
  json_object_set_new (json, "findings",
                       assessment != NULL ? ts_findings_to_json (assessment->findings)
                                          : json_array ());
}
