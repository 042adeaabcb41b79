#include "report/figures.h"

#include "plot/cost/cost.h"
#include "plot/evaluate/importance.h"
#include "plot/evaluate/views.h"
#include "plot/explain/effect.h"
#include "report/html.h"

#include <glib/gi18n.h>

#define MOST_EFFECTS 3
#define MOST_NARROW_CLASSES 6

/* One of many classes, labels or times needs the room. */
static gboolean
is_wide (const TsEvaluationView *view, const TsEncoder *encoder)
{
  return g_str_equal (view->name, "time") || encoder->task == TS_TASK_MULTILABEL
         || encoder->n_classes > MOST_NARROW_CLASSES;
}

void
ts_report_add_score_figures (GString *html, const TsEvaluation *evaluation, int target,
                             const char *rows)
{
  TsEvaluationPlot plot = { evaluation, target };

  /* The wide ones come last, so that they leave no gaps among the others. */
  for (int wide = 0; wide < 2; wide++)
    for (const TsEvaluationView *view = ts_evaluation_views; view->name != NULL; view++)
      if (view->applies (&plot) && is_wide (view, evaluation->model->encoder) == wide)
        {
          TsFigure figure = ts_evaluation_view_get_figure (view, &plot);

          if (ts_evaluation_view_get_part (view, evaluation) == evaluation->part)
            figure.caption = rows;
          ts_html_add_figure (html, &figure, wide, view->summarize (&plot));
        }
}

gboolean
ts_report_add_column_figures (GString *html, const TsEvaluation *evaluation, const char *rows,
                              TsJob *job, GError **error)
{
  const TsModel *model = evaluation->model;
  g_autoptr (TsCrowd) crowd = ts_crowd_new_for_dataset (evaluation->dataset);
  g_autoptr (TsImportance) importance =
      ts_importance_new (model, evaluation->dataset, evaluation->part, job, error);

  if (importance == NULL)
    return FALSE;

  ts_html_add_figure (html,
                      &(TsFigure){ ts_importance_plot_draw, importance, _ ("Importance"), rows },
                      FALSE, ts_importance_plot_summarize (importance));
  for (int rank = 0; rank < MIN (model->encoder->n_inputs, MOST_EFFECTS); rank++)
    {
      int input = importance->inputs[rank].input;
      g_autoptr (TsColumnEffect) effect =
          ts_column_effect_new (model, crowd, input, TS_ANY_ANSWER, job, error);

      if (effect == NULL)
        return FALSE;
      ts_html_add_figure (html,
                          &(TsFigure){ ts_effect_plot_draw, effect, _ ("Effect"),
                                       model->encoder->inputs[input].name },
                          FALSE, ts_column_effect_summarize (effect));
    }
  return TRUE;
}

void
ts_report_add_cost_figure (GString *html, const TsSnapshot *snapshot)
{
  TsCostPlot plot = { snapshot };

  if (ts_cost_plot_get_length (&plot) > 0)
    ts_html_add_figure (html, &(TsFigure){ ts_cost_plot_draw, &plot, _ ("Cost Curve") }, TRUE,
                        ts_cost_plot_summarize (&plot));
}
