/* Where a table's text comes from. Immutable and reference-counted. */

#pragma once

#include "base/counted.h"
#include "base/job.h"

typedef enum
{
  TS_SOURCE_FILE,
  TS_SOURCE_STDIN,
  TS_SOURCE_SAMPLE,
  TS_SOURCE_TEXT, /* pasted or drawn by hand, and so kept nowhere else */
} TsSourceKind;

typedef struct
{
  TsSourceKind kind;
  char *location;       /* the DATA argument that opens it, a path being absolute; NULL for text */
  char *title;          /* to show: a base name, a sample's title */
  GBytes *text;         /* for TS_SOURCE_TEXT */
  gboolean copies_file; /* the text holds a file's rows, which a model must not pass on unasked */
  GString *piped;       /* private: a copy of what came from a pipe, which cannot be read twice */
  GInputStream *pipe;   /* private: that pipe, until its end has been read */
  GMutex mutex;         /* guards those two */
} TsSource;

/* @argument is a path, "-" or "sample:NAME". Opens nothing yet. */
TsSource *ts_source_new (const char *argument);
TsSource *ts_source_new_for_text (const char *title, GBytes *text);
TS_DECLARE_COUNTED (TsSource, ts_source)

/* The bytes of a file, or what came from a pipe. Fails if there are more than @limit. */
GBytes *ts_source_read (TsSource *source, gsize limit, TsJob *job, GError **error);
