/* A few rows from either end of a file, as strings, from which to judge its layout. */

#pragma once

#include "table/vocabulary.h"

typedef struct
{
  GStrv fields;   /* trimmed */
  guint8 *quoted; /* whether each field was in quotes */
  guint hash;     /* of the fields */
  int n_fields;
  int width;  /* without trailing empty fields */
  int filled; /* fields that are not empty */
  const char *start, *end;
  gboolean after_blank;
  gboolean broken; /* a quote never closes, so this is its line as one field */
} TsRow;

/* Up to @max_rows of TsRow, which point into @text. Blank rows are left out. Long rows make it stop
 * sooner, unless @max_rows is G_MAXUINT. */
GArray *ts_rows_parse (const char *text, const char *end, char separator, guint max_rows);

/* For has_first_layout in TsDataOptions. */
void ts_rows_forget_quotes (GArray *rows);

static inline TsRow *
ts_rows_get (GArray *rows, guint index)
{
  return &g_array_index (rows, TsRow, index);
}

/* Whether the row has @width fields, give or take empty ones at its end. */
gboolean ts_row_fits (const TsRow *row, int width);
gboolean ts_row_is_comment (const TsRow *row);
gboolean ts_row_starts_with_number (const TsRow *row, const TsVocabulary *vocabulary);

/* The width that most rows fit. */
int ts_rows_find_width (GArray *rows);
