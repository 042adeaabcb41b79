/* Judges from a file's first rows what separates its fields. */

#pragma once

#include <glib.h>

/* A space stands for runs of blanks. */
char ts_separator_guess (const char *text, const char *end, gboolean has_first_layout);

/* The separator of a single column. */
#define TS_NO_SEPARATOR '\x1f'

/* A mark in @text that people use as a separator but that is longer than one byte, such as a
 * Chinese semicolon; or NULL. */
const char *ts_separator_find_lookalike (const char *text);

/* Translated, such as "Semicolon". 0 stands for none. */
char *ts_separator_dup_label (char separator);
