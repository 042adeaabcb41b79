/* What cross-validation found about some candidates of the automatic recipe. Immutable and
 * reference-counted. choose.h makes these. */

#pragma once

#include "base/counted.h"
#include "base/json.h"
#include "settings/settings.h"

#define TS_MAX_TRIALS 500

typedef struct
{
  TsSettings settings; /* resolved, as the whole table would be trained */

  /* The mean squared error of the outputs on the held-out folds, and its standard error; NAN if
   * the trial diverged. One that was dropped saw fewer folds, so its loss is scaled by how hard the
   * winner found those. */
  double loss;
  double uncertainty;
  int n_folds;
  gboolean dropped;
} TsTrial;

typedef struct
{
  TsTrial *trials; /* by rising loss */
  int n_trials;    /* at least 1 */
  int winner;
  int incumbent; /* the trial that Improve set out to beat, or −1 */
} TsTrials;

/* Takes @trials, which come from g_malloc(). */
TsTrials *ts_trials_new (TsTrial *trials, int n_trials, int winner, int incumbent);
TS_DECLARE_COUNTED (TsTrials, ts_trials)

/* Gives @settings the candidate of trial @index. They must then be resolved again. */
void ts_trials_adopt (const TsTrials *trials, int index, TsSettings *settings);

/* Whether @settings are those of trial @index, but for how long they train. */
gboolean ts_trials_match (const TsTrials *trials, int index, const TsSettings *settings);

/* Translated: "32,32 ReLU, 12 bins, L1 λ=0.3". What else sets it apart in @trials is added. */
char *ts_trials_dup_label (const TsTrials *trials, int index);

/* A translated sentence on why the winner won. */
char *ts_trials_explain (const TsTrials *trials);

/* An array with an object for each trial. */
json_t *ts_trials_to_json (const TsTrials *trials);

/* NULL if @json, which may be NULL or come from a file, is not such an array. */
TsTrials *ts_trials_from_json (const json_t *json);
