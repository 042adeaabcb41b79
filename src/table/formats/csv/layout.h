/* Where the table lies in a file, and what its columns are called. */

#pragma once

#include "base/warnings.h"
#include "table/formats/csv/rows.h"
#include "table/formats/format.h"

typedef struct
{
  char separator;
  int width;
  GStrv header;        /* as written, or NULL */
  gsize lines_above;   /* before the header, or before the first row if there is none */
  gsize data_offset;   /* in bytes */
  TsWarnings *remarks; /* warnings about what was passed over */
} TsLayout;

/* @text is the start of a file, in whole lines. */
gboolean ts_layout_find (TsLayout *layout, const char *text, const char *end,
                         const TsDataOptions *options, TsHeaderHint hint, gpointer hint_data,
                         GError **error);
void ts_layout_clear (TsLayout *layout);

/* Where notes or totals begin below the table, or @end. @text is the last rows of the file, and
 * begins on line @line. */
const char *ts_layout_find_footer (TsLayout *layout, const char *text, const char *end, gsize line,
                                   const TsVocabulary *vocabulary);

/* @format takes the line and the row's quoted text. */
void ts_layout_add_remark (TsLayout *layout, TsRemedy remedy, const char *format, gsize line,
                           const TsRow *row);

/* Each sets @error: for a row that has @n_fields, an open quote, and too long a value. */
void ts_layout_refuse_row (const TsLayout *layout, gsize line, gsize n_fields, GError **error);
void ts_layout_refuse_quote (gsize line, GError **error);
void ts_layout_refuse_field (gsize line, GError **error);
