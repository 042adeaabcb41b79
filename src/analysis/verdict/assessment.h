/* Whether a trained model can be believed: how it compares with the yardsticks, and all the
 * findings. */

#pragma once

#include "analysis/verdict/finding.h"
#include "analysis/verdict/yardsticks.h"
#include "run/snapshot.h"

typedef enum
{
  TS_STANDING_WORSE = -1,
  TS_STANDING_LEVEL, /* within chance */
  TS_STANDING_BETTER,
} TsStanding;

typedef struct
{
  TsStanding standing; /* of the network */
  double p;            /* how often chance would part them as far; NAN if there is no telling */
} TsComparison;

typedef enum
{
  TS_GRADE_POOR,
  TS_GRADE_UNSURE,
  TS_GRADE_GOOD,
} TsGrade;

typedef struct
{
  TsYardsticks *yardsticks;
  TsScore *score; /* on their part */
  TsComparison with_baseline, with_linear;
  const char *verdict; /* one translated sentence */
  TsGrade grade;
  GPtrArray *findings; /* those about the data first */
  gboolean has_advice; /* advice.h has something to say of the run, which may be a finding too */
} TsAssessment;

/* @model is one of @snapshot's moments. NULL if @job is cancelled. */
TsAssessment *ts_assessment_new (const TsSnapshot *snapshot, const TsModel *model,
                                 TsYardsticks *yardsticks, const GPtrArray *data_findings,
                                 TsJob *job);
void ts_assessment_free (TsAssessment *assessment);

/* Rows of GStrv: the headings, and then the network, the linear model and the baseline, each with
 * its name, its accuracy or R², and the interval of that. */
GPtrArray *ts_assessment_tabulate (const TsAssessment *assessment);

/* Sets "baseline", "linear", "verdict" and "findings". @assessment may be NULL. */
void ts_assessment_add_to_json (const TsAssessment *assessment, json_t *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsAssessment, ts_assessment_free)
