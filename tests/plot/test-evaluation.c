#include "model/calibrate.h"
#include "plot/evaluate/confusion.h"
#include "plot/evaluate/fit.h"
#include "plot/evaluate/importance.h"
#include "plot/evaluate/roc.h"
#include "plot/evaluate/search.h"
#include "plot/evaluate/views.h"
#include "plot/image.h"
#include "plot/pixel.h"
#include "support/wire.h"

#include <math.h>

#define WIDTH 480
#define HEIGHT 310

static cairo_surface_t *
render (TsPlotFunc plot, gpointer data)
{
  TsPalette palette = ts_palette_get (FALSE, FALSE);

  return ts_image_render (plot, data, WIDTH, HEIGHT, 1, &palette);
}

/* Something is drawn, and nothing reaches an edge. */
static void
assert_fits (TsPlotFunc plot, gpointer data)
{
  g_autoptr (cairo_surface_t) image = render (plot, data);
  int n_inked = 0;

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      if (get_pixel (image, x, y) != 0xffffffff)
        {
          g_assert_true (x > 0 && y > 0 && x < WIDTH - 1 && y < HEIGHT - 1);
          n_inked++;
        }
  g_assert_cmpint (n_inked, >, 500);
}

static TsEvaluation *
evaluate_classes (int n_classes, const char *prefix)
{
  g_autoptr (GString) table = g_string_new ("一个很长很长很长很长很长很长的列名,y\n");
  g_autofree char *data = NULL;
  g_autoptr (TsSnapshot) run = NULL;

  for (int i = 0; i < 2 * n_classes; i++)
    g_string_append_printf (table, "%d.5,%s%d\n", i % n_classes, prefix, i % n_classes);
  data = ts_test_scratch_path ("classes.csv", table->str);
  run = ts_test_train (data, "--hidden 2 --epochs 1 --test 0");
  return ts_evaluation_new (run->model, run->dataset, TS_PART_TRAIN, NULL);
}

static void
assert_classes_fit (int n_classes, const char *prefix)
{
  g_autoptr (TsEvaluation) evaluation = evaluate_classes (n_classes, prefix);
  g_autoptr (TsImportance) importance =
      ts_importance_new (evaluation->model, evaluation->dataset, TS_PART_TRAIN, NULL, NULL);
  TsConfusionPlot plot;

  ts_confusion_plot_init (&plot, evaluation->scores[TS_PART_TRAIN], evaluation->model->encoder);
  assert_fits (ts_confusion_plot_draw, &plot);
  assert_fits (ts_roc_plot_draw, &(TsEvaluationPlot){ evaluation });
  assert_fits (ts_importance_plot_draw, importance);
}

static void
test_any_classes_fit (void)
{
  assert_classes_fit (2, "c");
  assert_classes_fit (2, "a class whose name goes on for much longer than any plot is wide ");
  assert_classes_fit (10, "好瓜的种类");
  assert_classes_fit (1000, "class number ");
}

static void
test_bar_gives_untranslated_name (void)
{
  g_autoptr (TsEvaluation) evaluation = evaluate_classes (2, "c");
  g_autoptr (TsImportance) importance =
      ts_importance_new (evaluation->model, evaluation->dataset, TS_PART_TRAIN, NULL, NULL);
  TsPalette palette = ts_palette_get (FALSE, FALSE);

  importance->encoder->inputs[0].translation = "a short title";
  g_assert_cmpstr (ts_importance_plot_find (importance, 400, 300, &palette, 15), ==,
                   "一个很长很长很长很长很长很长的列名");
  g_assert_null (ts_importance_plot_find (importance, 400, 300, &palette, 295));
}

static void
test_worst_mistakes_are_shown (void)
{
  g_autoptr (TsEvaluation) evaluation = evaluate_classes (1000, "c");
  TsScore *score = evaluation->scores[TS_PART_TRAIN];
  TsPalette palette = ts_palette_get (FALSE, FALSE);
  TsConfusionLayout layout;
  TsConfusionPlot plot;

  score->confusion[998 * 1000 + 999] = 50;
  ts_confusion_plot_init (&plot, score, evaluation->model->encoder);
  layout = ts_confusion_plot_lay_out (&plot, WIDTH, HEIGHT, &palette);

  g_assert_cmpint (layout.n, >=, 10);
  g_assert_cmpint (layout.classes[layout.n - 2], ==, 998);
  g_assert_cmpint (layout.classes[layout.n - 1], ==, 999);
}

/* Every row is predicted as the second class, so only the second column is coloured. */
static void
test_actual_class_by_row (void)
{
  g_autoptr (TsSnapshot) run = ts_test_wire ("x,y\n1,a\n2,b\n", "[[1, 0]]", "");
  g_autoptr (TsScore) score = ts_score_new (run->model, run->dataset, TS_PART_TRAIN, NULL);
  TsPalette palette = ts_palette_get (FALSE, FALSE);
  g_autoptr (cairo_surface_t) image = NULL;
  TsConfusionPlot plot;
  TsRect grid;

  ts_confusion_plot_init (&plot, score, run->model->encoder);
  grid = ts_confusion_plot_lay_out (&plot, WIDTH, HEIGHT, &palette).grid;
  image = render (ts_confusion_plot_draw, &plot);

  g_assert_cmphex (get_pixel (image, grid.x + 0.9 * grid.width, grid.y + 0.1 * grid.height), ==,
                   ts_color_pack (palette.warning));
  g_assert_cmphex (get_pixel (image, grid.x + 0.9 * grid.width, grid.y + 0.9 * grid.height), ==,
                   ts_color_pack (palette.good));
}

static void
test_regression (void)
{
  const char *tables[] = { "x,y\n1,0.5\n2,2.5\n", "x,y\n1e30,0.5\n2,1e9\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (TsSnapshot) run = ts_test_wire (tables[i], "[[0, 1]]", "");
      g_autoptr (TsEvaluation) evaluation =
          ts_evaluation_new (run->model, run->dataset, TS_PART_TRAIN, NULL);
      TsEvaluationPlot plot = { evaluation };
      g_autofree char *summary = ts_fit_plot_summarize (&plot);

      assert_fits (ts_fit_plot_draw, &plot);
      g_assert_true (i > 0 || strstr (summary, "off by 0.5 on average, and R² is 0.750") != NULL);
    }
}

static void
assert_views (const char *table, const char *theta, const char *options, const char *expected)
{
  g_autoptr (TsSnapshot) run = ts_test_wire (table, theta, options);
  g_autoptr (TsModel) model = ts_model_ensure_calibration (run->model, run->dataset);
  g_autoptr (TsEvaluation) evaluation =
      ts_evaluation_new (model, run->dataset, ts_evaluation_choose_part (run->dataset), NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  TsEvaluationPlot plot = { evaluation };

  for (const TsEvaluationView *view = ts_evaluation_views; view->name != NULL; view++)
    if (view->applies (&plot))
      {
        TsFigure figure = ts_evaluation_view_get_figure (view, &plot);
        g_autofree char *summary = view->summarize (&plot);

        assert_fits (ts_figure_draw, &figure);
        g_assert_null (strstr (summary, "nan"));
        g_string_append_printf (names, "%s ", view->name);
      }
  g_assert_cmpstr (g_strchomp (names->str), ==, expected);
}

static void
test_views_that_apply (void)
{
  g_autoptr (GString) days = g_string_new ("day,x,y\n");

  for (int i = 0; i < 56; i++)
    g_string_append_printf (days, "2024-%02d-%02d,%d,%d.5\n", 1 + i / 28, 1 + i % 28, i, i + i % 5);
  assert_views (days->str, "[[0, 1]]", "--ignore day --test 0.3",
                "fit time residuals intervals percentage");
  assert_views (days->str, "[[0, 1e38]]", "--ignore day --test 0.3", "fit time residuals");
  assert_views ("x,y\n1,-0.5\n1,2.5\n2,1\n", "[[0, 0]]", "", "fit residuals");
  assert_views ("x,y\n1,a\n2,b\n", "[[-9, 0]]", "",
                "confusion roc precision-recall gain threshold reliability");
  assert_views ("x,y\n1,a\n2,b\n3,c\n", "[[0, 1], [1, 0], [0, 0]]", "", "confusion roc");
}

/* The lone dot of the highest prediction is in the top right corner. */
static void
test_dots_lead_to_rows (void)
{
  g_autoptr (TsSnapshot) run = ts_test_wire ("x,y\n1,1.5\n100,100\n2,2.5\n", "[[0, 1]]", "");
  g_autoptr (TsEvaluation) evaluation =
      ts_evaluation_new (run->model, run->dataset, TS_PART_TRAIN, NULL);
  TsPalette palette = ts_palette_get (FALSE, FALSE);
  int n_found = 0;

  for (int y = 0; y < HEIGHT / 4; y += 6)
    for (int x = WIDTH * 3 / 4; x < WIDTH; x += 6)
      {
        g_autoptr (GArray) rows =
            ts_fit_plot_pick (&(TsEvaluationPlot){ evaluation }, WIDTH, HEIGHT, &palette, x, y);

        g_assert_true (rows->len == 0
                       || (rows->len == 1 && g_array_index (rows, TsPredictedRow, 0).row == 1));
        n_found += (int) rows->len;
      }
  g_assert_true (n_found > 0 && n_found < 6);
}

static void
test_search (void)
{
  TsSearchPlot plot = { .search.best = -1, .task = TS_TASK_CLASSIFY, .in_use = 12 };
  g_autofree char *summary = NULL;

  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    plot.search.candidates[i].hidden = 3 + i;
  assert_fits (ts_search_plot_draw, &plot);

  plot.search.candidates[0] = (TsCandidate){ 3, TRUE, INFINITY, NAN };
  plot.search.candidates[9] = (TsCandidate){ 12, TRUE, 0.125, 0.02 };
  plot.search.best = 9;
  assert_fits (ts_search_plot_draw, &plot);
  summary = ts_search_plot_summarize (&plot);
  g_assert_true (g_str_has_suffix (summary, "12 hidden units\nError rate 12.5% ± 2.0%"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/evaluation/any-classes-fit", test_any_classes_fit);
  g_test_add_func ("/evaluation/bar-gives-untranslated-name", test_bar_gives_untranslated_name);
  g_test_add_func ("/evaluation/worst-mistakes-are-shown", test_worst_mistakes_are_shown);
  g_test_add_func ("/evaluation/actual-class-by-row", test_actual_class_by_row);
  g_test_add_func ("/evaluation/regression", test_regression);
  g_test_add_func ("/evaluation/views-that-apply", test_views_that_apply);
  g_test_add_func ("/evaluation/dots-lead-to-rows", test_dots_lead_to_rows);
  g_test_add_func ("/evaluation/search", test_search);
  return g_test_run ();
}
