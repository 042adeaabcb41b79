/* Chooses the automatic recipe's candidate by cross-validation on the rows that are not for the
 * test. These functions block, use every core, and keep whatever is given in @settings, which need
 * not be resolved. Give the result to ts_trials_adopt(). */

#pragma once

#include "run/trials/trials.h"
#include "settings/options.h"
#include "table/infer/data.h"

#define TS_IMPROVE_DEFAULT_SECONDS 10

/* Whether a new run with @options on @data should wait for trials. Quick. */
gboolean ts_trials_are_wanted (const TsData *data, const TsOptions *options);

/* Tries a fixed list within a budget of work, so the same data and settings give the same result on
 * any number of threads. Returns NULL without an error if there is nothing to choose: only one
 * candidate fits the budget, or all diverge. */
TsTrials *ts_trials_run (TsData *data, const TsSettings *settings, TsJob *job, GError **error);

/* Called on the thread that improves, whenever there are more results. Take a reference to keep
 * them. */
typedef void (*TsTrialsFunc) (TsTrials *trials, gpointer user_data);

/* Looks for a better candidate than that of @settings for about @seconds, starting near the best of
 * @earlier, which may be NULL. The winner is the incumbent unless another is clearly better. The
 * incumbent is measured first, however long that takes. Fails for another recipe. */
TsTrials *ts_trials_improve (TsData *data, const TsSettings *settings, const TsTrials *earlier,
                             double seconds, TsTrialsFunc func, gpointer user_data, TsJob *job,
                             GError **error);
