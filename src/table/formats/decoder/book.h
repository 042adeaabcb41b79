/* What both kinds of workbook share: the sheets' names, the styles that make a number a date, and
 * the choice of a sheet. */

#pragma once

#include "table/formats/decoder/sheet.h"

typedef struct
{
  char *name;
  gboolean hidden;
  char *path;   /* in an .xlsx */
  gsize offset; /* in an .xls */
} TsBookEntry;

typedef struct
{
  GArray *entries;     /* of TsBookEntry, which it owns */
  GHashTable *formats; /* the codes of the number formats that are not built in, by their number */
  GByteArray *styles;  /* for each cell style, what it shows of a moment */
  GArray *shared;      /* of guint32: where each shared string is in the sheet's text */
  gboolean from_1904;
  TsSheet sheet; /* the one being read */
} TsBook;

typedef gboolean (*TsSheetReader) (gpointer data, const TsBookEntry *entry, GError **error);

void ts_book_init (TsBook *book);
void ts_book_clear (TsBook *book);

void ts_book_add_format (TsBook *book, guint number, const char *code);
void ts_book_add_style (TsBook *book, guint format);
void ts_book_add_shared (TsBook *book, const char *text);

gboolean ts_book_is_moment (const TsBook *book, guint style);
void ts_book_set_number (TsBook *book, guint row, guint column, guint style, double value);

/* FALSE if there is no such string. */
gboolean ts_book_set_shared (TsBook *book, guint row, guint column, guint64 index);

/* Writes the sheet that is @wanted or, for NULL, the first that holds a table. */
gboolean ts_book_emit (TsBook *book, const char *wanted, TsSheetReader read, gpointer data,
                       FILE *out, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsBook, ts_book_clear)
