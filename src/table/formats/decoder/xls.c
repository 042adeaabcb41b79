#include "table/formats/decoder/xls.h"

#include "base/error.h"
#include "table/formats/decoder/book.h"
#include "table/formats/decoder/compound-file.h"
#include "table/formats/refusals.h"

#include <glib/gi18n.h>

#define VERSION_97 0x600

/* As the format's specification names them. */
enum
{
  RECORD_FORMULA = 0x6,
  RECORD_EOF = 0xa,
  RECORD_DATE_1904 = 0x22,
  RECORD_FILE_PASS = 0x2f,
  RECORD_CONTINUE = 0x3c,
  RECORD_CODE_PAGE = 0x42,
  RECORD_BOUND_SHEET = 0x85,
  RECORD_MUL_RK = 0xbd,
  RECORD_RSTRING = 0xd6,
  RECORD_XF = 0xe0,
  RECORD_MERGE_CELLS = 0xe5,
  RECORD_SST = 0xfc,
  RECORD_LABEL_SST = 0xfd,
  RECORD_NUMBER = 0x203,
  RECORD_LABEL = 0x204,
  RECORD_BOOL_ERR = 0x205,
  RECORD_STRING = 0x207,
  RECORD_RK = 0x27e,
  RECORD_FORMAT = 0x41e,
  RECORD_BOF = 0x809,
};

typedef struct
{
  TsBook book;
  GByteArray *stream;
  gsize at, end; /* within the record being read */
  gboolean damaged;
  gboolean has_unicode;
  guint code_page;
  guint row, column, style; /* of the latest cell */
} Xls;

static guint
next_record (Xls *xls)
{
  const guint8 *head;

  if ((xls->damaged |= xls->end + 4 > xls->stream->len))
    return RECORD_EOF;
  head = xls->stream->data + xls->end;
  xls->at = xls->end + 4;
  xls->end = xls->at + ts_read_little (head + 2, 2);
  xls->damaged |= xls->end > xls->stream->len;
  return xls->damaged ? RECORD_EOF : (guint) ts_read_little (head, 2);
}

/* A long record runs on in the next. */
static guint64
take (Xls *xls, int size)
{
  guint64 value = 0;

  for (int i = 0; i < size; i++)
    {
      while (xls->at == xls->end && !xls->damaged)
        if (next_record (xls) != RECORD_CONTINUE)
          xls->damaged = TRUE;
      if (!xls->damaged)
        value |= (guint64) xls->stream->data[xls->at++] << 8 * i;
    }
  return value;
}

static char *
take_string (Xls *xls, int length_size)
{
  guint length = take (xls, length_size);
  guint flags = xls->has_unicode ? take (xls, 1) : 0;
  gsize extra = flags & 8 ? 4 * take (xls, 2) : 0; /* the fonts of rich text, and phonetics */
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autofree char *code_page = g_strdup_printf ("CP%u", xls->code_page);
  char *text;

  extra += flags & 4 ? take (xls, 4) : 0;
  for (guint i = 0; i < length && !xls->damaged; i++)
    {
      guint unit;

      /* Each part of a string says anew whether its characters take two bytes. */
      if (xls->at == xls->end && xls->has_unicode)
        flags = take (xls, 1);
      unit = take (xls, flags & 1 ? 2 : 1);
      g_string_append_len (bytes, ((char[]){ (char) unit, (char) (unit >> 8) }),
                           xls->has_unicode ? 2 : 1);
    }
  while (extra-- > 0 && !xls->damaged)
    take (xls, 1);

  text = g_convert (bytes->str, (gssize) bytes->len, "UTF-8",
                    xls->has_unicode ? "UTF-16LE" : code_page, NULL, NULL, NULL);
  return text != NULL ? text : g_utf8_make_valid (bytes->str, (gssize) bytes->len);
}

static void
read_entry (Xls *xls)
{
  TsBookEntry entry = { .offset = take (xls, 4) };

  entry.hidden = (take (xls, 1) & 3) != 0;
  if (take (xls, 1) != 0) /* a chart or a macro */
    return;
  entry.name = take_string (xls, 1);
  g_array_append_val (xls->book.entries, entry);
}

static void
read_global (Xls *xls, guint record)
{
  g_autofree char *code = NULL;
  guint format;

  switch (record)
    {
    case RECORD_CODE_PAGE:
      xls->code_page = take (xls, 2);
      break;
    case RECORD_DATE_1904:
      xls->book.from_1904 = take (xls, 2) != 0;
      break;
    case RECORD_FORMAT:
      format = take (xls, 2);
      code = take_string (xls, xls->has_unicode ? 2 : 1);
      ts_book_add_format (&xls->book, format, code);
      break;
    case RECORD_XF:
      ts_book_add_style (&xls->book, take (xls, 4) >> 16);
      break;
    case RECORD_BOUND_SHEET:
      read_entry (xls);
      break;
    case RECORD_SST:
      for (guint64 n = take (xls, 8) >> 32; n > 0 && !xls->damaged; n--)
        {
          g_autofree char *text = take_string (xls, 2);

          ts_book_add_shared (&xls->book, text);
        }
      break;
    default:
      break;
    }
}

static void
set_double (Xls *xls, guint64 bits, double divisor)
{
  double value;

  memcpy (&value, &bits, sizeof value);
  ts_book_set_number (&xls->book, xls->row, xls->column, xls->style, value / divisor);
}

/* Thirty bits of a whole number or of a double, perhaps in hundredths. */
static void
read_short_number (Xls *xls)
{
  guint32 bits = take (xls, 4);
  double divisor = bits & 1 ? 100 : 1;

  if (bits & 2)
    ts_book_set_number (&xls->book, xls->row, xls->column, xls->style,
                        ((gint32) bits >> 2) / divisor);
  else
    set_double (xls, (guint64) (bits & ~3u) << 32, divisor);
}

static void
read_text (Xls *xls)
{
  g_autofree char *text = take_string (xls, 2);

  ts_sheet_set_text (&xls->book.sheet, xls->row, xls->column, text);
}

static void
set_truth (Xls *xls, guint8 truth)
{
  ts_sheet_set_text (&xls->book.sheet, xls->row, xls->column, truth ? "TRUE" : "FALSE");
}

static void
read_cell (Xls *xls, guint record)
{
  guint64 bits;

  xls->row = take (xls, 2);
  xls->column = take (xls, 2);
  xls->style = take (xls, 2);
  switch (record)
    {
    case RECORD_NUMBER:
    case RECORD_FORMULA:
      /* A result that is no number looks like a NaN. Text follows in a record of its own. */
      if ((bits = take (xls, 8)) >> 48 != 0xffff)
        set_double (xls, bits, 1);
      else if ((guint8) bits == 1)
        set_truth (xls, bits >> 16);
      break;
    case RECORD_RK:
    case RECORD_MUL_RK:
      for (read_short_number (xls); xls->at + 6 < xls->end && !xls->damaged;
           read_short_number (xls))
        {
          xls->column++;
          xls->style = take (xls, 2);
        }
      break;
    case RECORD_LABEL_SST:
      if (!ts_book_set_shared (&xls->book, xls->row, xls->column, take (xls, 4)))
        xls->damaged = TRUE;
      break;
    case RECORD_BOOL_ERR:
      if ((bits = take (xls, 2)) >> 8 == 0)
        set_truth (xls, bits);
      break;
    default:
      read_text (xls);
    }
}

static void
read_merged (Xls *xls)
{
  for (guint64 n = take (xls, 2); n > 0 && !xls->damaged; n--)
    {
      guint64 bits = take (xls, 8);
      TsRange range = { (guint16) bits, (guint16) (bits >> 32), (guint16) (bits >> 16),
                        bits >> 48 };

      g_array_append_val (xls->book.sheet.merged, range);
    }
}

static void
read_in_sheet (Xls *xls, guint record)
{
  static const guint cells[] = { RECORD_NUMBER,    RECORD_FORMULA,  RECORD_RK,    RECORD_MUL_RK,
                                 RECORD_LABEL_SST, RECORD_BOOL_ERR, RECORD_LABEL, RECORD_RSTRING };

  if (record == RECORD_STRING)
    read_text (xls);
  if (record == RECORD_MERGE_CELLS)
    read_merged (xls);
  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    if (record == cells[i])
      read_cell (xls, record);
}

static gboolean
read_sheet (gpointer data, const TsBookEntry *entry, GError **error)
{
  Xls *xls = data;

  xls->end = entry->offset;
  if (next_record (xls) != RECORD_BOF)
    xls->damaged = TRUE;
  /* A chart on the sheet has a beginning and an end of its own, and numbers that are no cells. */
  for (int depth = 1; depth > 0 && !xls->damaged;)
    {
      guint record = next_record (xls);

      depth += (record == RECORD_BOF) - (record == RECORD_EOF);
      if (depth == 1)
        read_in_sheet (xls, record);
    }
  return !xls->damaged || ts_refuse_damaged (error);
}

static gboolean
refuse_password (GError **error)
{
  g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_SYNTAX,
                       _ ("The workbook has a password. Save a copy without one, and open that."));
  return FALSE;
}

static gboolean
read_book (Xls *xls, GError **error)
{
  guint record = next_record (xls);

  xls->has_unicode = record == RECORD_BOF && take (xls, 2) >= VERSION_97;
  for (; record != RECORD_EOF && record != RECORD_FILE_PASS; record = next_record (xls))
    read_global (xls, record);
  if (record == RECORD_EOF)
    return !xls->damaged || ts_refuse_damaged (error);
  return refuse_password (error);
}

gboolean
ts_decode_xls (GBytes *file, const char *wanted, FILE *out, GError **error)
{
  g_autoptr (GByteArray) locked =
      ts_compound_file_read (file, (const char *[]){ "encryptioninfo", NULL }, NULL);
  g_autoptr (GByteArray) stream = NULL;
  Xls xls = { .code_page = 1252 };
  gboolean done;

  /* An .xlsx workbook with a password is a compound file too. */
  if (locked != NULL)
    return refuse_password (error);
  xls.stream = stream =
      ts_compound_file_read (file, (const char *[]){ "workbook", "book", NULL }, error);
  if (stream == NULL)
    return FALSE;

  ts_book_init (&xls.book);
  done = read_book (&xls, error) && ts_book_emit (&xls.book, wanted, read_sheet, &xls, out, error);
  ts_book_clear (&xls.book);
  return done;
}
