/* The steps that train and search share: loading, training, saving and reporting. */

#pragma once

#include "cli/command.h"
#include "table/infer/data.h"

typedef struct
{
  TsOptions options;
  char *output;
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
