/* A few lines of a source as they stand, to show when it cannot be read. */

#pragma once

#include "base/job.h"
#include "table/data-options.h"
#include "table/source.h"

typedef struct
{
  gsize number;
  char *text; /* valid UTF-8, cut short, with no control characters */
} TsPreviewLine;

/* Of TsPreviewLine: the first lines, and those around @line if that is not 0. Empty if the source
 * cannot be opened. */
GArray *ts_preview_read (TsSource *source, const TsDataOptions *options, gsize line, TsJob *job);
