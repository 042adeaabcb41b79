/* A text file, line by line, for the formats that are not worth several threads. */

#pragma once

#include "table/formats/format.h"

typedef struct
{
  TsReader *reader;
  gsize at;     /* in the reader's bytes */
  gsize number; /* of the latest line */
  GError *error;
} TsLines;

/* The next line without its end, valid until the next call and free to change. NULL at the end of
 * the file, or once there is an error. */
char *ts_lines_next (TsLines *lines);

/* Sets the error. @format takes the line's number and then, perhaps, @text in quotes. */
void ts_lines_refuse (TsLines *lines, const char *format, const char *text);

/* A builder whose decimal mark is the point, as in all these formats. NULL if there is an error. */
TsTableBuilder *ts_lines_make_builder (TsLines *lines, gsize width, const char *const *names,
                                       const TsDataOptions *options);

/* Passes on the error, if there is one. */
gboolean ts_lines_finish (TsLines *lines, GError **error);
