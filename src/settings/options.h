/* The data options and settings of a command line, shared by both programs. */

#pragma once

#include "settings/decision.h"
#include "settings/settings.h"
#include "table/data-options.h"
#include "table/source.h"

typedef struct
{
  TsDataOptions data;
  TsSettings settings;
  TsDecision decision;
  char *thetas_path;
  int run; /* which of a model file's, from 1; or 0 */
} TsOptions;

typedef enum
{
  TS_OPTIONS_READING = 1 << 0,
  TS_OPTIONS_COLUMNS = 1 << 1,
  TS_OPTIONS_SETTINGS = 1 << 2,
  TS_OPTIONS_RUN = 1 << 3,
  TS_OPTIONS_THRESHOLD = 1 << 4,
  TS_OPTIONS_INTERVAL = 1 << 5,
  TS_OPTIONS_DECISION = TS_OPTIONS_THRESHOLD | TS_OPTIONS_INTERVAL,
  TS_OPTIONS_ALL = TS_OPTIONS_READING | TS_OPTIONS_COLUMNS | TS_OPTIONS_SETTINGS,
} TsOptionSets;

void ts_options_init (TsOptions *options);
void ts_options_clear (TsOptions *options);

/* Parsing with @context then fills in @options. */
void ts_options_add_groups (TsOptions *options, GOptionContext *context, TsOptionSets sets);

/* Sets a setting or a data option by its name, as its control in the window would. An empty @value
 * unsets it. */
gboolean ts_options_edit (TsOptions *options, const char *name, const char *value, GError **error);

/* The shell command that trains with @options on the data at @location. */
char *ts_options_format_command (const TsOptions *options, const char *location);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsOptions, ts_options_clear)

/* Appends a space and @word, quoted for a shell. */
void ts_options_append_word (GString *command, const char *word);

/* Appends " --name value", quoted for a shell, unless @value is NULL. */
void ts_options_append (GString *command, const char *name, const char *value);

/* The same for each of @options that training takes, and that was given. */
void ts_options_append_all (GString *command, const TsOptions *options);
