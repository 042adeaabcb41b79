/* How a model's answers are acted on. It has no effect on training, so it is no setting. A plain
 * value; zeroed, it picks the likelier class. */

#pragma once

#include "base/json.h"
#include "table/infer/data.h"

#define TS_USUAL_SHARE 0.9
#define TS_LEAST_COST 1e-6
#define TS_MOST_COST 1e9

typedef struct
{
  /* For two classes. A miss is a row of the second class that is given the first. */
  gboolean has_threshold; /* it then overrules the one that the costs lead to */
  double threshold;
  double miss_cost, false_alarm_cost; /* both 0, or both positive */

  /* For regression: the share of rows that an interval is to hold, or 0 for the usual one. */
  double share;
} TsDecision;

/* The options are "threshold", "costs" and "interval". An empty @text unsets one. */
gboolean ts_decision_has_option (const char *name);
gboolean ts_decision_set (TsDecision *decision, const char *name, const char *text, GError **error);

/* Text that ts_decision_set() reads back; NULL if that option is not set. */
char *ts_decision_format (const TsDecision *decision, const char *name);

/* Takes over what @given sets. New costs end an old threshold. */
void ts_decision_overlay (TsDecision *decision, const TsDecision *given);

/* Fails if it sets something that such a model has no use for. */
gboolean ts_decision_check (const TsDecision *decision, TsTask task, int n_classes, GError **error);
gboolean ts_decision_equal (const TsDecision *a, const TsDecision *b);

/* Whether it has a threshold or costs. */
gboolean ts_decision_moves_threshold (const TsDecision *decision);
double ts_decision_get_share (const TsDecision *decision);

/* An object of the options that are set. NULL reads as an empty one. */
json_t *ts_decision_to_json (const TsDecision *decision);
gboolean ts_decision_from_json (TsDecision *decision, const json_t *json);
