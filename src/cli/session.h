/* The steps that train and search share: loading, training, saving and reporting. */

#pragma once

#include "base/json.h"
#include "cli/command.h"
#include "run/snapshot.h"
#include "table/infer/data.h"

typedef struct
{
  TsOptions options;
  char *output;
  gboolean includes_data;
  gboolean json;
  TsData *data;
  double load_seconds;
} TsSession;

/* Parses the command line, with @extra as a further option if not NULL, and loads the data. */
gboolean ts_session_open (TsSession *session, const GOptionEntry *extra, int argc, char **argv,
                          GError **error);
void ts_session_clear (TsSession *session);

/* Trains, saves and reports. The JSON report has the members of @more too, if not NULL. */
TsExit ts_session_train (TsSession *session, json_t *more);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsSession, ts_session_clear)

/* What a finished run has to say, for people and for scripts. */
void ts_outcome_print (const TsSnapshot *snapshot, double seconds);
json_t *ts_outcome_to_json (const TsSnapshot *snapshot, double load_seconds, double train_seconds);
