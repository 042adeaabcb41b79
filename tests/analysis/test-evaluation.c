#include "analysis/evaluate/evaluation.h"

#include "analysis/evaluate/answer.h"
#include "analysis/evaluate/cell-rows.h"
#include "analysis/evaluate/report.h"
#include "base/display.h"
#include "support/wire.h"

#include <math.h>

/* It answers yes above 0, and so gets rows 2, 5 and 6 wrong. */
static TsEvaluation *
evaluate_classifier (void)
{
  g_autoptr (TsSnapshot) run =
      ts_test_wire ("x,y\n-2,no\n1,no\n2,yes\n3,yes\n-1,yes\n02,no\n-3,no\n", "[[0, 1]]", "");

  return ts_evaluation_new (run->model, run->dataset, TS_PART_TRAIN, NULL);
}

static void
assert_cells (GStrv cells, const char *expected)
{
  g_autofree char *joined = g_strjoinv ("|", cells);

  g_assert_cmpstr (joined, ==, expected);
}

static void
test_report (void)
{
  g_autoptr (TsEvaluation) evaluation = evaluate_classifier ();
  const TsScore *score = evaluation->scores[TS_PART_TRAIN];
  const TsScore *baseline = evaluation->baselines[TS_PART_TRAIN];
  const TsEncoder *encoder = evaluation->model->encoder;
  g_autoptr (GPtrArray) table =
      ts_report_tabulate (score, evaluation->curves, encoder, ts_display_amount);
  g_auto (GStrv) names = ts_report_name_figures (score, FALSE);
  g_autofree char *sentence = ts_report_describe_baseline (baseline, encoder);
  g_autofree char *nearly_all = ts_display_percent (0.99999);

  assert_cells (names, "Accuracy|Loss|AUC");
  assert_cells (table->pdata[1], "no|4|0.667|0.500|0.571|0.792");
  assert_cells (table->pdata[2], "yes|3|0.500|0.667|0.571|0.792");
  g_assert_nonnull (strstr (sentence, "“no”"));
  g_assert_cmpstr (nearly_all, ==, ">99.9%");
}

static void
test_cell_rows (void)
{
  g_autoptr (TsEvaluation) evaluation = evaluate_classifier ();
  g_autoptr (TsRowList) list = ts_cell_rows_list (evaluation, 0, 1);
  const char *expected[][3] = { { "73.1%", "1", "no" }, { "88.1%", "02", "no" } };

  g_assert_cmpuint (list->rows.n, ==, 2);
  g_assert_cmpint (list->n_columns, ==, 3);
  g_assert_cmpuint (ts_row_set_get (list->rows, 0), ==, 1);
  g_assert_cmpuint (ts_row_set_get (list->rows, 1), ==, 5);
  for (int column = 0; column < 3; column++)
    {
      g_assert_cmpstr (ts_row_list_get_name (list, column), ==,
                       ((const char *[]){ "Confidence", "x", "y" })[column]);
      for (gsize entry = 0; entry < 2; entry++)
        {
          g_autofree char *text = ts_row_list_dup_text (list, entry, column);

          g_assert_cmpstr (text, ==, expected[entry][column]);
        }
    }
}

static void
test_held_out_part_first (void)
{
  const char *options[] = { "--test 0 --validation 0", "--test 0 --validation 0.2",
                            "--test 0.2 --validation 0.2" };
  const char *notes[] = { "no rows were held out", "validation rows", "held out of training" };

  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      g_autofree char *all = g_strconcat ("--epochs 0 ", options[part], NULL);
      g_autoptr (TsSnapshot) run = ts_test_train ("sample:iris", all);
      g_autoptr (TsEvaluation) evaluation = ts_evaluation_new (
          run->model, run->dataset, ts_evaluation_choose_part (run->dataset), NULL);

      g_assert_cmpint (evaluation->part, ==, part);
      g_assert_nonnull (strstr (ts_evaluation_describe_part (evaluation), notes[part]));
    }
}

static void
test_baseline_uses_training_mean (void)
{
  g_autoptr (TsSnapshot) run = ts_test_train ("sample:auto-mpg", "--epochs 0 --test 0.01");
  g_autoptr (TsScore) baseline = ts_score_new_baseline (run->model, run->dataset, TS_PART_TEST);

  /* The test rows' own mean would give exactly 0, and any other number less. */
  g_assert_cmpfloat (baseline->r2, <, -1e-6);
}

static void
test_pairs (void)
{
  g_autoptr (TsSnapshot) run =
      ts_test_wire ("x,u,v\n1,0.5,2\n2,1.5,3\n", "[[1, 2], [0, -1]]", "--target u,v");
  g_autoptr (TsEvaluation) evaluation =
      ts_evaluation_new (run->model, run->dataset, TS_PART_TRAIN, NULL);
  const double expected[][2][2] = { { { 0.5, 3 }, { 1.5, 5 } }, { { 3, -2 }, { 2, -1 } } };

  for (int target = 0; target < 2; target++)
    for (int i = 0; i < 2; i++)
      {
        TsPredictedRow row =
            g_array_index (evaluation->profiles[target]->sample, TsPredictedRow, i);

        g_assert_cmpfloat (row.actual, ==, expected[target][i][0]);
        g_assert_cmpfloat (row.predicted, ==, expected[target][i][1]);
      }
}

/* Half of the rows are drawn, so of two neighbours one would be passed over. */
static void
test_outliers_are_drawn (void)
{
  g_autoptr (GString) table = g_string_new ("x,price\n");
  g_autoptr (TsSnapshot) run = NULL;
  g_autoptr (TsEvaluation) evaluation = NULL;
  const GArray *sample;
  int outliers = 0;

  for (int x = 0; x < 3000; x++)
    g_string_append_printf (table, "%d.5,%d.5\n", x, x == 700 || x == 701 ? x + 500 : x);
  run = ts_test_wire (table->str, "[[0, 1]]", "");
  evaluation = ts_evaluation_new (run->model, run->dataset, TS_PART_TRAIN, NULL);
  sample = evaluation->profiles[0]->sample;
  for (guint i = 0; i < sample->len; i++)
    {
      TsPredictedRow row = g_array_index (sample, TsPredictedRow, i);

      outliers += row.actual - row.predicted > 499;
    }
  g_assert_cmpint (outliers, ==, 2);
  g_assert_cmpuint (sample->len, <=, 1510);
}

static void
test_answers (void)
{
  g_autoptr (TsEvaluation) classifier = evaluate_classifier ();
  g_autoptr (TsSnapshot) prices = ts_test_wire ("x,price\n1,0.5\n2,1.5\n", "[[0, 3000]]", "");
  g_autoptr (TsSnapshot) labels =
      ts_test_wire ("x,a,b,c\n1,0,1,1\n2,1,0,0\n", "[[0, 1], [0, -1], [1, 0]]", "--target a,b,c");
  g_autoptr (TsAnswer) class = ts_answer_new (classifier->model, (double[]){ -log (3) });
  g_autoptr (TsAnswer) price = ts_answer_new (prices->model, (double[]){ 125 });
  g_autoptr (TsAnswer) label = ts_answer_new (labels->model, (double[]){ 2 });

  g_assert_cmpstr (class->headline, ==, "no");
  g_assert_cmpstr (g_array_index (class->lines, TsAnswerLine, 1).value, ==, "25.0%");
  g_assert_cmpstr (price->subject, ==, "Prediction for price");
  g_assert_cmpstr (price->headline, ==, "375,000");
  g_assert_cmpstr (label->headline, ==, "a, c");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/evaluation/report", test_report);
  g_test_add_func ("/evaluation/cell-rows", test_cell_rows);
  g_test_add_func ("/evaluation/held-out-part-first", test_held_out_part_first);
  g_test_add_func ("/evaluation/baseline-uses-training-mean", test_baseline_uses_training_mean);
  g_test_add_func ("/evaluation/pairs", test_pairs);
  g_test_add_func ("/evaluation/outliers-are-drawn", test_outliers_are_drawn);
  g_test_add_func ("/evaluation/answers", test_answers);
  return g_test_run ();
}
