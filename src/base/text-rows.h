/* Small tables of text for people to read: a GPtrArray that owns a GStrv for each row. */

#pragma once

#include <glib.h>

GPtrArray *ts_text_rows_new (void);

/* Each adds a row of the cells before the first NULL. One copies them and the other takes them. */
void ts_text_rows_add (GPtrArray *rows, ...) G_GNUC_NULL_TERMINATED;
void ts_text_rows_take (GPtrArray *rows, ...) G_GNUC_NULL_TERMINATED;

/* Takes @cells, and puts them at the end of the last row. */
void ts_text_rows_extend (GPtrArray *rows, GStrv cells);
