#include "table/formats/unsupported.h"

#include "base/error.h"

#include <glib/gi18n.h>

/* What to do about a file that begins as @text does, if it is plainly no table. */
static const char *
find_advice (const char *text)
{
  static const char *const archives[] = { "7z\xbc\xaf", "Rar!\x1a", "\x28\xb5\x2f\xfd", NULL };
  static const char *const pictures[] = { "\x89PNG", "\xff\xd8\xff", "GIF87a",
                                          "GIF89a",  "%PDF-",        NULL };
  static const char *const others[] = {
    "<!DOCTYPE", "<!doctype", "<html", "<?xml",    "{\\rtf",        "{\"",     "{\n", "{\r",
    "[{",        "[\n",       "[\r",   "PAR1\x15", "SQLite format", "\177ELF", NULL
  };
  const struct
  {
    const char *const *starts;
    const char *advice;
  } kinds[] = {
    { archives, _ ("This file is compressed. Unpack it, and open the table inside.") },
    { pictures, _ ("This is a picture or a PDF document, not a table. Open a CSV file.") },
    { others, _ ("This file is not a text table. Export its data as CSV, and open that.") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (const char *const *start = kinds[i].starts; *start != NULL; start++)
      if (g_str_has_prefix (text, *start))
        return kinds[i].advice;
  return NULL;
}

static gboolean
recognise (const GString *start)
{
  return find_advice (start->str) != NULL;
}

static gboolean
refuse (TsReader *reader, const TsDataOptions *options, GError **error)
{
  g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_NOT_A_TABLE,
                       find_advice (reader->bytes->str));
  return FALSE;
}

const TsFormat ts_format_unsupported = { recognise, refuse };
