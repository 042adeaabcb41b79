/* The cells of one sheet. It is written out as CSV, so that titles, headers, units and totals are
 * told apart by the same rules as in text. */

#pragma once

#include "table/formats/decoder/emit.h"

typedef struct
{
  guint top, left, bottom, right; /* all within it, counted from 0 */
} TsRange;

typedef struct
{
  GString *text; /* of every cell, each ending in NUL. Offset 0 is the empty text. */
  GArray *cells;
  GArray *merged;     /* of TsRange */
  gsize n_uncomputed; /* formulas that were saved without a result */
} TsSheet;

typedef enum
{
  TS_SHEET_EMPTY,
  TS_SHEET_NOTES,
  TS_SHEET_SMALL, /* perhaps a table, perhaps a cover with a few facts */
  TS_SHEET_TABLE,
} TsSheetRating;

void ts_sheet_init (TsSheet *sheet);
void ts_sheet_clear (TsSheet *sheet);

/* Keeps the text, which shared strings lie in. */
void ts_sheet_empty (TsSheet *sheet);

guint32 ts_sheet_store (TsSheet *sheet, const char *text);
void ts_sheet_set (TsSheet *sheet, guint row, guint column, guint32 offset);
void ts_sheet_set_text (TsSheet *sheet, guint row, guint column, const char *text);

gboolean ts_sheet_check_size (const TsSheet *sheet, GError **error);
TsSheetRating ts_sheet_rate (const TsSheet *sheet);

/* Row n of the sheet, which is not empty, is line n. */
gboolean ts_sheet_emit (TsSheet *sheet, FILE *out, GError **error);
