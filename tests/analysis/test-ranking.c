#include "analysis/evaluate/evaluation.h"
#include "support/support.h"

#include <math.h>

#define TOLERANCE 1e-7

static const float chances[] = { .95F,  .85F, .85F, .75F, .625F, .625F, .625F, .5F,  .45F,
                                 .375F, .25F, .25F, .25F, .15F,  .125F, .125F, .05F, 0 };
static const int labels[] = { 1, 1, 0, 1, 1, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0 };

/* From precision_recall_curve(), roc_curve() and average_precision_score() of scikit-learn 1.9. */
static void
test_curves (void)
{
  static const struct
  {
    double threshold, precision, recall, false_rate;
  } expected[] = {
    { 0.95, 1, 0.125, 0 },        { 0.85, 0.66666667, 0.25, 0.1 },
    { 0.75, 0.75, 0.375, 0.1 },   { 0.625, 0.71428571, 0.625, 0.2 },
    { 0.5, 0.625, 0.625, 0.3 },   { 0.45, 0.66666667, 0.75, 0.3 },
    { 0.375, 0.6, 0.75, 0.4 },    { 0.25, 0.53846154, 0.875, 0.6 },
    { 0.15, 0.5, 0.875, 0.7 },    { 0.125, 0.5, 1, 0.8 },
    { 0.05, 0.47058824, 1, 0.9 }, { 0, 0.44444444, 1, 1 },
  };
  g_autoptr (TsRanking) ranking = ts_ranking_new (chances, labels, G_N_ELEMENTS (labels));

  g_assert_cmpfloat_with_epsilon (ranking->average_precision, 0.69379579, TOLERANCE);
  g_assert_cmpuint (ranking->cuts->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < ranking->cuts->len; i++)
    {
      TsCut cut = g_array_index (ranking->cuts, TsCut, i);
      TsTally tally = ts_ranking_tally (ranking, cut.threshold);

      g_assert_cmpmem (&tally, sizeof tally, &cut.tally, sizeof tally);
      g_assert_cmpfloat_with_epsilon (cut.threshold, expected[i].threshold, TOLERANCE);
      g_assert_cmpfloat_with_epsilon (ts_tally_get_precision (&tally), expected[i].precision,
                                      TOLERANCE);
      g_assert_cmpfloat_with_epsilon (ts_tally_get_recall (&tally), expected[i].recall, TOLERANCE);
      g_assert_cmpfloat_with_epsilon ((double) tally.false_alarms / ranking->counts[0],
                                      expected[i].false_rate, TOLERANCE);
    }
}

/* From calibration_curve(n_bins=10), which leaves empty bins out. */
static void
test_reliability (void)
{
  static const double observed[] = { 0, 0.33333333, 0.33333333, 0, 0.5, 0.66666667, 1, 0.5, 1 };
  static const double predicted[] = {
    0.025, 0.13333334, 0.25, 0.375, 0.475, 0.625, 0.75, 0.85, 0.95
  };
  g_autoptr (TsRanking) ranking = ts_ranking_new (chances, labels, G_N_ELEMENTS (labels));
  const TsReliabilityBin *bin = ranking->bins;

  for (gsize i = 0; i < G_N_ELEMENTS (observed); i++, bin++)
    {
      bin += bin->rows == 0;
      g_assert_cmpfloat_with_epsilon (bin->observed, observed[i], TOLERANCE);
      g_assert_cmpfloat_with_epsilon (bin->predicted, predicted[i], TOLERANCE);
    }
  g_assert_cmpfloat_with_epsilon (ts_ranking_get_miscalibration (ranking), 2.45 / 18, TOLERANCE);
}

static void
test_diverged_and_one_sided (void)
{
  g_autoptr (TsRanking) diverged =
      ts_ranking_new ((float[]){ NAN, 0.5F, NAN }, (int[]){ 1, 1, 0 }, 3);
  g_autoptr (TsRanking) one_sided = ts_ranking_new ((float[]){ 0.2F, 0.7F }, (int[]){ 0, 0 }, 2);

  g_assert_cmpuint (ts_ranking_tally (diverged, 0).hits, ==, 1);
  g_assert_cmpuint (ts_ranking_tally (diverged, 0).false_alarms, ==, 0);
  g_assert_true (isnan (one_sided->average_precision));
  g_assert_cmpuint (ts_ranking_tally (one_sided, 0.5).false_alarms, ==, 1);
}

static void
test_many_rows_make_few_cuts (void)
{
  enum
  {
    N = 20000
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree float *many = g_new (float, N);
  g_autofree int *classes = g_new (int, N);
  g_autoptr (TsRanking) ranking = NULL;

  for (int i = 0; i < N; i++)
    {
      many[i] = (float) g_rand_double (random);
      classes[i] = g_rand_double (random) < (double) many[i];
    }
  ranking = ts_ranking_new (many, classes, N);

  /* For true and uniform probabilities, it is the integral of (1 + t) / 2 × 2t. */
  g_assert_cmpfloat_with_epsilon (ranking->average_precision, 5.0 / 6, 0.01);
  g_assert_cmpfloat (ts_ranking_get_miscalibration (ranking), <, 0.02);
  g_assert_cmpuint (ranking->cuts->len, <, 760);
}

/* The quick way to a new threshold agrees with running the network over every row again. */
static void
test_deciding_equals_scoring (gconstpointer options)
{
  g_autoptr (TsSnapshot) run = ts_test_train ("sample:moons", options);
  g_autoptr (TsEvaluation) evaluation =
      ts_evaluation_new (run->model, run->dataset, TS_PART_TEST, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  TsSpan span = run->dataset->parts[TS_PART_TEST];

  for (int turn = 0; turn < 20; turn++)
    {
      TsDecision decision = { TRUE, turn < 2 ? turn : g_rand_double (random) };
      g_autoptr (TsEvaluation) before = evaluation;
      g_autoptr (TsModel) model = ts_model_decide (run->model, &decision);
      gsize cells[4] = { 0 };

      evaluation = ts_evaluation_decide (before, &decision);
      g_assert_true (evaluation->rankings[TS_PART_TEST] == before->rankings[TS_PART_TEST]);
      for (TsPart part = 0; part < TS_N_PARTS; part++)
        {
          g_autoptr (TsScore) slow = ts_score_new (model, run->dataset, part, NULL);
          const TsScore *quick = evaluation->scores[part];

          g_assert_cmpmem (quick->confusion, sizeof cells, slow->confusion, sizeof cells);
          g_assert_cmpmem (quick->tallies, 2 * sizeof (TsTally), slow->tallies,
                           2 * sizeof (TsTally));
          g_assert_cmpfloat (quick->accuracy, ==, slow->accuracy);
        }

      for (gsize i = 0; i < span.n; i++)
        cells[2 * run->dataset->labels[span.first + i]
              + ts_evaluation_get_verdict (evaluation, i).predicted]++;
      g_assert_cmpmem (cells, sizeof cells, evaluation->scores[TS_PART_TEST]->confusion,
                       sizeof cells);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ranking/curves", test_curves);
  g_test_add_func ("/ranking/reliability", test_reliability);
  g_test_add_func ("/ranking/diverged-and-one-sided", test_diverged_and_one_sided);
  g_test_add_func ("/ranking/many-rows-make-few-cuts", test_many_rows_make_few_cuts);
  g_test_add_data_func (
      "/ranking/deciding-equals-scoring/sigmoid",
      "--candidate 0 --hidden 3 --epochs 5 --validation 0.2 --output-activation sigmoid",
      test_deciding_equals_scoring);
  g_test_add_data_func (
      "/ranking/deciding-equals-scoring/softmax",
      "--candidate 0 --hidden 3 --epochs 5 --validation 0.2 --output-activation softmax",
      test_deciding_equals_scoring);
  return g_test_run ();
}
