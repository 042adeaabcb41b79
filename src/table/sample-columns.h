/* The samples' column names in the user's language. They are only for the eye: files, options and
 * JSON keep the names themselves, and a user's own columns are never translated. */

#pragma once

#include "table/source.h"

/* Static, or NULL if there is none. @source may be NULL. */
const char *ts_sample_translate_column (const TsSource *source, const char *name);

/* What to call a TsColumn, a TsInput or a TsTarget on screen. */
#define ts_column_get_title(column)                                                                \
  ((column)->translation != NULL ? (column)->translation : (column)->name)
