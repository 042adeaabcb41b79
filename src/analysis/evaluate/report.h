/* Scores in words, as both programs show them. Everything here is translated plain text. */

#pragma once

#include "analysis/evaluate/curves.h"
#include "base/display.h"
#include "model/score.h"

#define TS_REPORT_FIGURES 4

/* The headline figures: at most TS_REPORT_FIGURES, the chief one first and then, if @compared, the
 * baseline's. @baseline may be NULL. @show_amount writes those that are in the target's unit. */
GStrv ts_report_name_figures (const TsScore *score, gboolean compared);
GStrv ts_report_format_figures (const TsScore *score, const TsScore *baseline, gboolean compared,
                                TsDisplayFunc show_amount);

/* "Test accuracy" or "Test R²"; that figure; and its interval. A NULL @score gives a dash. */
const char *ts_report_name_headline (TsTask task, TsPart part);
char *ts_report_format_headline (const TsScore *score);
char *ts_report_format_interval (const TsScore *score);

/* A sentence on what the baseline is. */
char *ts_report_describe_baseline (const TsScore *baseline, const TsEncoder *encoder);

/* Rows of GStrv: the headings, then each class, label or target. @curves is NULL for regression. */
GPtrArray *ts_report_tabulate (const TsScore *score, const TsCurves *curves,
                               const TsEncoder *encoder, TsDisplayFunc show_amount);

const char *ts_report_name_table (const TsScore *score);
const char *ts_report_explain_table (const TsScore *score);

typedef struct
{
  int actual;
  int predicted;
  gsize rows;
} TsMistake;

/* Of TsMistake: the fullest cells off the confusion matrix's diagonal, at most @limit. */
GArray *ts_report_find_mistakes (const TsScore *score, guint limit);
