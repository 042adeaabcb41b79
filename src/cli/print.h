/* The output of commands. It is UTF-8 in any locale, and users' text cannot steer a terminal. */

#pragma once

#include "base/json.h"
#include "base/text-rows.h"
#include "base/warnings.h"

void ts_print_line (FILE *stream, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* To standard error. @warning and @warnings may be NULL. */
void ts_print_warning (const char *warning);
void ts_print_warnings (const TsWarnings *warnings);

/* As ts_display_amount(), but without commas or units, so that a script can read it. */
char *ts_print_format_amount (double amount);

/* The same sentences, as an array for ts_print_json(). */
json_t *ts_print_warnings_to_json (const TsWarnings *warnings);

void ts_print_json (const json_t *json);

/* In aligned columns, the first @n_left of them to the left. */
void ts_print_table (const GPtrArray *rows, guint n_left);
