/* Writing numbers in any locale, and users' text so that it stays text. */

#pragma once

#include <glib.h>

/* Exactly as %.*g in the C locale. */
void ts_text_append_number (GString *out, double value, int digits);
char *ts_text_format_number (double value, int digits);

/* The same into @text, which has TS_NUMBER_ROOM bytes. Returns the end, which is not marked. */
#define TS_NUMBER_ROOM G_ASCII_DTOSTR_BUF_SIZE
char *ts_text_write_number (char *text, double value, int digits);

/* The double nearest to @value's first @digits significant digits. */
double ts_round_to_digits (double value, int digits);

/* Quotes as needed. With @guards, puts an apostrophe before what a spreadsheet would run as a
 * formula. */
void ts_text_append_csv_cell (GString *out, const char *text, gboolean guards);

/* Shows control characters instead of letting a terminal obey them. */
char *ts_text_escape_controls (const char *text);

/* Columns that @text takes on a terminal. */
int ts_text_measure_width (const char *text);

/* For a message: in quotation marks, on one line, and cut short if long. */
char *ts_text_quote (const char *text);

/* The first few of @texts, quoted and separated by commas. */
char *ts_text_quote_list (const char *const *texts);

/* Two sentences, one after the other, spaced as the language wants. Either may be NULL. */
char *ts_text_join_sentences (const char *first, const char *second);

/* The same, in place. @text may point to NULL. */
void ts_text_add_sentence (char **text, const char *sentence);

/* What two names have in common if they differ only in letter case or Unicode form. */
char *ts_text_fold (const char *text);
