/* Every plot of an evaluation, by name: for the Evaluate page, `plot --view` and the report.
 *
 *   TsEvaluationPlot plot = { evaluation };
 *
 *   for (const TsEvaluationView *view = ts_evaluation_views; view->name != NULL; view++)
 *     if (view->applies (&plot))
 *       show (ts_evaluation_view_get_figure (view, &plot), view->summarize (&plot));
 */

#pragma once

#include "plot/evaluate/subject.h"
#include "plot/image.h"

typedef struct
{
  const char *name;
  const char *title; /* these three are yet to be translated */
  const char *hint;
  const char *needs; /* a sentence on when it applies */
  gboolean (*applies) (const TsEvaluationPlot *plot);
  TsPlotFunc draw; /* of a TsEvaluationPlot */
  char *(*summarize) (const TsEvaluationPlot *plot);

  /* If its dots are rows: the TsPredictedRows at a point. */
  GArray *(*pick) (const TsEvaluationPlot *plot, double width, double height,
                   const TsPalette *palette, double x, double y);

  /* If the threshold runs across it: the one at @x. */
  double (*find_threshold) (const TsEvaluationPlot *plot, double width, double height,
                            const TsPalette *palette, double x);
} TsEvaluationView;

/* Ends with a NULL name. */
extern const TsEvaluationView ts_evaluation_views[];

/* NULL if there is none. */
const TsEvaluationView *ts_evaluation_view_find (const char *name);

/* The rows that it shows. */
TsPart ts_evaluation_view_get_part (const TsEvaluationView *view, const TsEvaluation *evaluation);

/* With its title, and those rows' name as the caption. It borrows @plot. */
TsFigure ts_evaluation_view_get_figure (const TsEvaluationView *view, TsEvaluationPlot *plot);
