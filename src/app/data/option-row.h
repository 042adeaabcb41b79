/* One data option as a row of the sidebar. It emits "changed" when the user sets another value. */

#pragma once

#include "engine/choice.h"
#include "table/data-options.h"

#include <adwaita.h>

#define TS_TYPE_OPTION_ROW (ts_option_row_get_type ())
G_DECLARE_FINAL_TYPE (TsOptionRow, ts_option_row, TS, OPTION_ROW, AdwBin)

/* @choices ends with a NULL label, and its first has no name; without it the value is typed. */
TsOptionRow *ts_option_row_new (TsDataOption option, const char *title, const char *help,
                                const TsChoice *choices);

/* @given is the option's value. While that is NULL it shows @decided, if that is not NULL too. */
void ts_option_row_show (TsOptionRow *self, const char *given, const char *decided);

/* Sets its option in @options to the value that was given. */
void ts_option_row_apply (TsOptionRow *self, TsDataOptions *options);
