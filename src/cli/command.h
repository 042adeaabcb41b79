/* What every command shares. A command gets its own name as argv[0] and returns the exit status. */

#pragma once

#include "cli/print.h"
#include "settings/options.h"

typedef enum
{
  TS_EXIT_DONE = 0,
  TS_EXIT_FAILED = 1,
  TS_EXIT_USAGE = 2,
  TS_EXIT_INTERRUPTED = 130,
} TsExit;

typedef struct
{
  const char *operands; /* "MODEL DATA": as many words as are required */
  const GOptionEntry *entries;
  TsOptionSets sets;
} TsUsage;

/* Initialises and fills @options, and leaves the operands in argv[1] onwards. */
gboolean ts_command_parse (const TsUsage *usage, int argc, char **argv, TsOptions *options,
                           GError **error);

/* Fails unless @path, the value of -o, names a file. */
gboolean ts_command_require_file (const char *path, GError **error);

/* Sets an error of wrong usage, and returns FALSE. */
gboolean ts_command_refuse (GError **error, const char *message);

/* Prints the error and returns the status that goes with its domain. */
TsExit ts_command_fail (const GError *error);

TsExit ts_command_inspect (int argc, char **argv);
TsExit ts_command_train (int argc, char **argv);
TsExit ts_command_runs (int argc, char **argv);
TsExit ts_command_predict (int argc, char **argv);
TsExit ts_command_evaluate (int argc, char **argv);
TsExit ts_command_explain (int argc, char **argv);
TsExit ts_command_reasons (int argc, char **argv);
TsExit ts_command_effect (int argc, char **argv);
TsExit ts_command_search (int argc, char **argv);
TsExit ts_command_sweep (int argc, char **argv);
TsExit ts_command_plot (int argc, char **argv);
TsExit ts_command_report (int argc, char **argv);
TsExit ts_command_export (int argc, char **argv);
