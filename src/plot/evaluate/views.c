#include "plot/evaluate/views.h"

#include "analysis/evaluate/consequences.h"
#include "plot/evaluate/confusion.h"
#include "plot/evaluate/errors.h"
#include "plot/evaluate/fit.h"
#include "plot/evaluate/reliability.h"
#include "plot/evaluate/roc.h"
#include "plot/evaluate/tradeoff.h"

#include <glib/gi18n.h>
#include <math.h>

#define NEEDS_TWO_CLASSES N_ ("This view is for a model that picks one of two classes.")
#define NEEDS_NUMBER N_ ("This view is for a model that predicts a number.")

static gboolean
picks_class (const TsEvaluationPlot *plot)
{
  return plot->evaluation->model->encoder->task == TS_TASK_CLASSIFY;
}

static gboolean
has_curves (const TsEvaluationPlot *plot)
{
  return plot->evaluation->curves != NULL;
}

static gboolean
has_two_classes (const TsEvaluationPlot *plot)
{
  return ts_evaluation_plot_get_ranking (plot) != NULL;
}

static gboolean
regresses (const TsEvaluationPlot *plot)
{
  return plot->evaluation->profiles != NULL;
}

static gboolean
has_intervals (const TsEvaluationPlot *plot)
{
  return regresses (plot) && ts_evaluation_plot_get_profile (plot)->share > 0;
}

static gboolean
has_percentages (const TsEvaluationPlot *plot)
{
  return regresses (plot) && !isnan (ts_evaluation_plot_get_profile (plot)->median_relative);
}

static gboolean
has_times (const TsEvaluationPlot *plot)
{
  return regresses (plot) && plot->evaluation->chronicles[plot->target] != NULL;
}

static TsConfusionPlot
get_confusion (const TsEvaluationPlot *plot)
{
  const TsEvaluation *evaluation = plot->evaluation;
  TsConfusionPlot confusion;

  ts_confusion_plot_init (&confusion, evaluation->scores[evaluation->part],
                          evaluation->model->encoder);
  return confusion;
}

static void
draw_confusion (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsConfusionPlot confusion = get_confusion (data);

  ts_confusion_plot_draw (cr, width, height, palette, &confusion);
}

static char *
summarize_confusion (const TsEvaluationPlot *plot)
{
  TsConfusionPlot confusion = get_confusion (plot);

  return ts_confusion_plot_summarize (&confusion);
}

const TsEvaluationView ts_evaluation_views[] = {
  { "confusion", N_ ("Confusion Matrix"), N_ ("Click a cell to see its rows"),
    N_ ("Only a model that picks one class has a confusion matrix."), picks_class, draw_confusion,
    summarize_confusion },
  { "roc", N_ ("ROC Curve"), N_ ("Nearer the top left is better"),
    N_ ("A model that predicts a number has no ROC curve."), has_curves, ts_roc_plot_draw,
    ts_roc_plot_summarize },
  { "precision-recall", N_ ("Precision and Recall"), N_ ("Nearer the top right is better"),
    NEEDS_TWO_CLASSES, has_two_classes, ts_precision_plot_draw, ts_precision_plot_summarize },
  { "gain", N_ ("Gain Curve"), N_ ("How far down the list to go"), NEEDS_TWO_CLASSES,
    has_two_classes, ts_gain_plot_draw, ts_gain_plot_summarize },
  { "threshold", N_ ("Threshold"), N_ ("Drag to choose"), NEEDS_TWO_CLASSES, has_two_classes,
    ts_threshold_plot_draw, ts_threshold_plot_summarize,
    .find_threshold = ts_threshold_plot_unmap },
  { "reliability", N_ ("Reliability"), N_ ("On the diagonal, probabilities mean what they say"),
    NEEDS_TWO_CLASSES, has_two_classes, ts_reliability_plot_draw, ts_reliability_plot_summarize },
  { "fit", N_ ("Predicted Against Actual"), N_ ("Click a dot to see its row"), NEEDS_NUMBER,
    regresses, ts_fit_plot_draw, ts_fit_plot_summarize, ts_fit_plot_pick },
  { "time", N_ ("Over Time"), N_ ("Does it beat repeating the last value?"),
    N_ ("This view is for a model that predicts a number, on rows of three dates or more."),
    has_times, ts_chronicle_plot_draw, ts_chronicle_plot_summarize },
  { "residuals", N_ ("Residuals"), N_ ("A curve here is a pattern that was missed"), NEEDS_NUMBER,
    regresses, ts_residual_plot_draw, ts_residual_plot_summarize, ts_residual_plot_pick },
  { "intervals", N_ ("Intervals"), N_ ("Wider where errors are larger"),
    N_ ("This view is for a model that predicts a number, and had enough held-out rows to measure "
        "its intervals on."),
    has_intervals, ts_interval_plot_draw, ts_interval_plot_summarize },
  { "percentage", N_ ("Percentage Error"), N_ ("Narrower is better"),
    N_ ("This view is for a model that predicts a number which is never negative."),
    has_percentages, ts_percentage_plot_draw, ts_percentage_plot_summarize },
  { NULL },
};

const TsEvaluationView *
ts_evaluation_view_find (const char *name)
{
  for (const TsEvaluationView *view = ts_evaluation_views; view->name != NULL; view++)
    if (g_strcmp0 (view->name, name) == 0)
      return view;
  return NULL;
}

TsPart
ts_evaluation_view_get_part (const TsEvaluationView *view, const TsEvaluation *evaluation)
{
  return view->find_threshold != NULL ? ts_evaluation_choose_tuning_part (evaluation->dataset)
                                      : evaluation->part;
}

TsFigure
ts_evaluation_view_get_figure (const TsEvaluationView *view, TsEvaluationPlot *plot)
{
  return (
      TsFigure){ view->draw, plot, _ (view->title),
                 ts_consequences_name_rows (ts_evaluation_view_get_part (view, plot->evaluation)) };
}
