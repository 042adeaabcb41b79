/* Finds rows in text without parsing them, so that the text can be cut up among threads.
 * Text here always begins at the start of a row. A space as the separator stands
 * for runs of spaces and tabs. */

#pragma once

#include <csv.h>
#include <glib.h>

/* A parser that agrees with this module, and reports every line break as the end of a row. */
void ts_syntax_init_parser (struct csv_parser *parser, char separator);

gsize ts_syntax_count_lines (const char *text, const char *end);

/* Just past the line break that ends the first line, or @end. */
const char *ts_syntax_skip_line (const char *text, const char *end);

/* The same for a row, in which quoted fields may hold line breaks. NULL if a quote stays open. */
const char *ts_syntax_skip_row (const char *text, const char *end, char separator);

/* Just past the last whole row before @end, or @text. @open is the quote that is still open at
 * @end, or NULL; @broken says that more text cannot close it. */
const char *ts_syntax_find_last_row_end (const char *text, const char *end, char separator,
                                         const char **open, gboolean *broken);

/* libcsv knows only separators of one byte. This turns each run of blanks between fields into one
 * space, or each full-width comma into a plain one, as @separator needs. Returns the new length. */
gsize ts_syntax_simplify (char *text, gsize length, char separator);
