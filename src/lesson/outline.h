/* The syntax of a lesson file: [Sections] of Key = value, with Key[language] for a translation.
 * It is not GKeyFile's, because sections repeat, a value runs on over indented lines, and an error
 * must name its line. */

#pragma once

#include <glib.h>

#define TS_LESSON_ERROR (ts_lesson_error_quark ())
GQuark ts_lesson_error_quark (void);

typedef struct
{
  char *key;      /* for the heading of a section, its name */
  char *language; /* or NULL */
  GString *value; /* NULL for a heading; the lines have lost their indent */
  int line;
} TsEntry;

/* Of TsEntry, in the file's order. On failure, @line is where. */
GPtrArray *ts_outline_parse (const char *text, gsize size, int *line, GError **error);
void ts_outline_append (GString *out, const char *key, const char *value);

/* Joins the lines of each paragraph. */
char *ts_outline_reflow (const char *value);

/* Says that @word is unknown, and which @known would do. Returns FALSE. */
gboolean ts_outline_refuse_word (const char *word, const char *known, GError **error);
