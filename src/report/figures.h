/* The plots of a report. @rows names the rows that @evaluation looks at. */

#pragma once

#include "analysis/evaluate/evaluation.h"
#include "run/snapshot.h"

/* All that apply. @target is 0 unless a regression has several. */
void ts_report_add_score_figures (GString *html, const TsEvaluation *evaluation, int target,
                                  const char *rows);

/* Importance, and the effects of the columns that matter most. Fails only if @job is cancelled. */
gboolean ts_report_add_column_figures (GString *html, const TsEvaluation *evaluation,
                                       const char *rows, TsJob *job, GError **error);

/* Nothing for a run that has not trained. */
void ts_report_add_cost_figure (GString *html, const TsSnapshot *snapshot);
