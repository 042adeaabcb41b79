/* The steps that train and search share: loading, training, saving and reporting. */

#pragma once

#include "analysis/verdict/assessment.h"
#include "base/json.h"
#include "cli/command.h"
#include "run/snapshot.h"
#include "run/trials/trials.h"
#include "table/infer/data.h"

typedef struct
{
  TsOptions options;
  char *output;
  gboolean includes_data;
  gboolean json;
  TsData *data;
  TsTrials *trials; /* those that chose the settings, or NULL */
  double load_seconds;
  double trial_seconds;
} TsSession;

/* Parses the command line, with the further options of @extra if not NULL, and loads the data. */
gboolean ts_session_open (TsSession *session, const GOptionEntry *extra, int argc, char **argv,
                          GError **error);

/* Only the second of those steps, for a command that has parsed its own options into @session. */
gboolean ts_session_load (TsSession *session, const char *location, GError **error);
void ts_session_clear (TsSession *session);

/* Lets trials choose the candidate, where they are wanted. */
gboolean ts_session_try (TsSession *session, GError **error);

/* Trains, saves and reports. The JSON report has the members of @more too, if not NULL. */
TsExit ts_session_train (TsSession *session, json_t *more);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsSession, ts_session_clear)

/* After an empty line and a heading, unless there are none. */
void ts_outcome_print_findings (const GPtrArray *findings);

/* What a finished run has to say, for people and for scripts. @assessment may be NULL. */
void ts_outcome_print (const TsSnapshot *snapshot, const TsTrials *trials,
                       const TsAssessment *assessment, double seconds);
json_t *ts_outcome_to_json (const TsSnapshot *snapshot, double load_seconds, double train_seconds);
