/* Cross-validates candidates a fold at a time, and drops those that fall behind. Nothing but the
 * deadline depends on the clock or the number of threads. */

#pragma once

#include "run/trials/trials.h"
#include "table/infer/data.h"

#define TS_RACE_FOLDS 5

typedef struct _TsRace TsRace;

/* Borrows @data. The candidates keep what is given in @settings, and learn from a sample of
 * @most_rows at most. */
TsRace *ts_race_new (TsData *data, const TsSettings *settings, gsize most_rows);
void ts_race_free (TsRace *race);

/* Enters a candidate for the next heat. FALSE if it contradicts what is given, comes to the same as
 * an earlier one, or would take over @most_work for one fold. */
gboolean ts_race_enter (TsRace *race, int candidate, double most_work);

/* Makes the first to be entered the incumbent. It is never dropped, and only one that
 * is clearly better can take the lead. */
void ts_race_defend (TsRace *race);

/* Races the new candidates against the leader, within about @most_work. At @deadline, unless that
 * is 0, it fails with G_IO_ERROR_TIMED_OUT. After a failure the race is as it was before they were
 * entered. */
gboolean ts_race_run_heat (TsRace *race, double most_work, gint64 deadline, TsJob *job,
                           GError **error);

/* The work of one fold for each of the new candidates. */
double ts_race_get_entered_work (const TsRace *race);

/* NULL until some candidate has finished without diverging. */
TsTrials *ts_race_get_results (const TsRace *race);

/* The work of training with resolved @settings on @n_rows, in about the time of one multiplication
 * and addition for each weight and row. */
double ts_race_estimate_work (const TsSettings *settings, const TsData *data, double n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsRace, ts_race_free)
