#include "table/formats/decoder/xlsx.h"

#include "table/formats/decoder/book.h"
#include "table/formats/decoder/unpack.h"
#include "table/formats/refusals.h"

#include <libxml/parser.h>

typedef struct _Xlsx Xlsx;

typedef struct
{
  const char *name;
  const xmlChar **attributes; /* five pointers each: the name is first, and the value is last */
  int n_attributes;
} Element;

/* How one kind of XML file is read. @end may be NULL. */
typedef struct
{
  void (*start) (Xlsx *xlsx, const Element *element);
  void (*end) (Xlsx *xlsx, const char *name);
} Part;

struct _Xlsx
{
  TsBook book;
  GBytes *file;
  GHashTable *paths; /* by a relationship's id, or by the last word of its type */

  const Part *part;
  xmlParserCtxt *parser;
  gboolean damaged;
  GString *value; /* of the attribute that was last asked for */
  GString *text;
  gboolean in_text, in_phonetics, in_cell_styles;

  /* The cell being read. */
  guint row, column, style;
  char type[4];
  gboolean has_formula;
};

static void
give_up (Xlsx *xlsx)
{
  xlsx->damaged = TRUE;
  xmlStopParser (xlsx->parser);
}

/* Empty if there is none. Valid until the next call. */
static const char *
get_attribute (Xlsx *xlsx, const Element *element, const char *name)
{
  g_string_truncate (xlsx->value, 0);
  for (gsize i = 0; i < (gsize) element->n_attributes; i++)
    {
      const char **attribute = (const char **) element->attributes + 5 * i;

      if (g_str_equal (attribute[0], name))
        g_string_append_len (xlsx->value, attribute[3], attribute[4] - attribute[3]);
    }
  /* With entities off, libxml2 leaves this one for us. */
  if (strchr (xlsx->value->str, '&') != NULL)
    g_string_replace (xlsx->value, "&#38;", "&", 0);
  return xlsx->value->str;
}

static guint
get_count (Xlsx *xlsx, const Element *element, const char *name)
{
  return (guint) strtoul (get_attribute (xlsx, element, name), NULL, 10);
}

static void
start_element (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
               int n_namespaces, const xmlChar **namespaces, int n_attributes, int n_defaulted,
               const xmlChar **attributes)
{
  Xlsx *xlsx = data;
  Element element = { (const char *) name, attributes, n_attributes };

  xlsx->in_phonetics |= g_str_equal (element.name, "rPh");
  xlsx->in_text = (name[0] == 'v' || name[0] == 't') && name[1] == '\0' && !xlsx->in_phonetics;
  if (!xlsx->in_text)
    xlsx->part->start (xlsx, &element);
}

static void
end_element (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  Xlsx *xlsx = data;

  xlsx->in_text = FALSE;
  xlsx->in_phonetics = xlsx->in_phonetics && !g_str_equal ((const char *) name, "rPh");
  if (xlsx->part->end != NULL)
    xlsx->part->end (xlsx, (const char *) name);
}

static void
take_text (void *data, const xmlChar *text, int length)
{
  Xlsx *xlsx = data;

  if (xlsx->in_text)
    g_string_append_len (xlsx->text, (const char *) text, length);
}

/* No workbook has a document type, and without one no entity can be defined. */
static void
refuse_document_type (void *data, const xmlChar *name, const xmlChar *id, const xmlChar *system)
{
  give_up (data);
}

static void
ignore_error (void *data, xmlErrorPtr error)
{
}

static gboolean
feed (Xlsx *xlsx, TsUnpacker *unpacker, GError **error)
{
  const char *bytes;
  gsize size = 1;

  while (size > 0)
    {
      if (!ts_unpacker_read (unpacker, &bytes, &size, error))
        return FALSE;
      xmlParseChunk (xlsx->parser, bytes, (int) size, size == 0);
      if (xlsx->damaged || !xlsx->parser->wellFormed || xlsx->parser->disableSAX)
        return ts_refuse_damaged (error);
    }
  return TRUE;
}

static gboolean
read_part (Xlsx *xlsx, const char *path, const Part *part, GError **error)
{
  xmlSAXHandler handler = { .internalSubset = refuse_document_type,
                            .characters = take_text,
                            .cdataBlock = take_text,
                            .initialized = XML_SAX2_MAGIC,
                            .startElementNs = start_element,
                            .endElementNs = end_element,
                            .serror = ignore_error };
  g_autoptr (TsUnpacker) unpacker = ts_unpacker_new (xlsx->file, error);
  const char *name;
  gboolean done;

  do
    if (unpacker == NULL || !ts_unpacker_next (unpacker, &name, error))
      return FALSE;
  while (name != NULL && path != NULL && g_ascii_strcasecmp (name, path) != 0);
  if (name == NULL || path == NULL)
    return ts_refuse_damaged (error);

  xlsx->part = part;
  xlsx->parser = xmlCreatePushParserCtxt (&handler, xlsx, NULL, 0, NULL);
  xmlCtxtUseOptions (xlsx->parser, XML_PARSE_NONET);
  done = feed (xlsx, unpacker, error);
  g_clear_pointer (&xlsx->parser, xmlFreeParserCtxt);
  return done;
}

static void
start_relationship (Xlsx *xlsx, const Element *element)
{
  g_autofree char *path = g_canonicalize_filename (get_attribute (xlsx, element, "Target"), "/xl");
  char *type = g_path_get_basename (get_attribute (xlsx, element, "Type"));
  const char *within = path + strspn (path, "/");

  if (!g_str_equal (type, "chartsheet"))
    g_hash_table_insert (xlsx->paths, g_strdup (get_attribute (xlsx, element, "Id")),
                         g_strdup (within));
  g_hash_table_insert (xlsx->paths, type, g_strdup (within));
}

static void
start_in_workbook (Xlsx *xlsx, const Element *element)
{
  TsBookEntry entry = { 0 };

  if (g_str_equal (element->name, "workbookPr"))
    xlsx->book.from_1904 |= strspn (get_attribute (xlsx, element, "date1904"), "1t") > 0;
  if (!g_str_equal (element->name, "sheet"))
    return;

  entry.path = g_strdup (g_hash_table_lookup (xlsx->paths, get_attribute (xlsx, element, "id")));
  if (entry.path == NULL)
    return;
  entry.name = g_utf8_make_valid (get_attribute (xlsx, element, "name"), -1);
  entry.hidden = strstr (get_attribute (xlsx, element, "state"), "idden") != NULL;
  g_array_append_val (xlsx->book.entries, entry);
}

static void
start_in_styles (Xlsx *xlsx, const Element *element)
{
  guint format = get_count (xlsx, element, "numFmtId");

  xlsx->in_cell_styles |= g_str_equal (element->name, "cellXfs");
  if (g_str_equal (element->name, "numFmt"))
    ts_book_add_format (&xlsx->book, format, get_attribute (xlsx, element, "formatCode"));
  else if (g_str_equal (element->name, "xf") && xlsx->in_cell_styles)
    ts_book_add_style (&xlsx->book, format);
}

static void
end_in_styles (Xlsx *xlsx, const char *name)
{
  xlsx->in_cell_styles &= !g_str_equal (name, "cellXfs");
}

/* Excel writes a character that XML forbids as _x000D_, and a plain _x as _x005F_x. */
static const char *
unescape (GString *text)
{
  for (const char *p = text->str; (p = strstr (p, "_x")) != NULL; p++)
    if (g_str_has_prefix (p, "_x00") && p[4] >= '0' && p[4] <= '7' && g_ascii_isxdigit (p[5])
        && p[6] == '_')
      {
        gssize at = p - text->str;
        char c = (char) g_ascii_strtoull (p + 4, NULL, 16);

        text->str[at] = c != '\0' ? c : ' ';
        g_string_erase (text, at + 1, 6);
      }
  return text->str;
}

static void
start_in_strings (Xlsx *xlsx, const Element *element)
{
  if (g_str_equal (element->name, "si"))
    g_string_truncate (xlsx->text, 0);
}

static void
end_in_strings (Xlsx *xlsx, const char *name)
{
  if (g_str_equal (name, "si"))
    ts_book_add_shared (&xlsx->book, unescape (xlsx->text));
}

/* Reads a place such as AB12, and returns what follows it. */
static const char *
read_place (const char *p, guint *row, guint *column)
{
  char *end;

  for (*column = 0; g_ascii_isupper (*p); p++)
    *column = 26 * *column + (*p - 'A' + 1);
  *row = (guint) strtoul (p, &end, 10) - 1;
  --*column;
  return end;
}

static void
start_in_sheet (Xlsx *xlsx, const Element *element)
{
  /* A row or a cell that does not say where it is follows the one before. */
  if (g_str_equal (element->name, "c"))
    {
      xlsx->column++;
      if (*get_attribute (xlsx, element, "r") != '\0')
        read_place (xlsx->value->str, &xlsx->row, &xlsx->column);
      xlsx->style = get_count (xlsx, element, "s");
      g_strlcpy (xlsx->type, get_attribute (xlsx, element, "t"), sizeof xlsx->type);
      xlsx->has_formula = FALSE;
      g_string_truncate (xlsx->text, 0);
    }
  else if (g_str_equal (element->name, "f"))
    xlsx->has_formula = TRUE;
  else if (g_str_equal (element->name, "row"))
    {
      guint number = get_count (xlsx, element, "r");

      xlsx->row = number > 0 ? number - 1 : xlsx->row + 1;
      xlsx->column = G_MAXUINT;
    }
  else if (g_str_equal (element->name, "mergeCell"))
    {
      TsRange range;
      const char *rest = read_place (get_attribute (xlsx, element, "ref"), &range.top, &range.left);

      if (*rest == ':' && *read_place (rest + 1, &range.bottom, &range.right) == '\0')
        g_array_append_val (xlsx->book.sheet.merged, range);
    }
}

/* Excel saves 0.697 as 0.69699999999999995. */
static gboolean
may_be_shorter (const GString *number)
{
  return number->len > DBL_DIG && (strstr (number->str, "000") || strstr (number->str, "999"));
}

static void
end_in_sheet (Xlsx *xlsx, const char *name)
{
  TsBook *book = &xlsx->book;
  const char *text = xlsx->text->str;
  char type = xlsx->type[0];

  if (!g_str_equal (name, "c") || type == 'e')
    return;

  if (*text == '\0')
    book->sheet.n_uncomputed += xlsx->has_formula && !g_str_equal (xlsx->type, "str");
  else if (g_str_equal (xlsx->type, "s"))
    {
      if (!ts_book_set_shared (book, xlsx->row, xlsx->column, strtoul (text, NULL, 10)))
        give_up (xlsx);
    }
  else if ((type == '\0' || type == 'n')
           && (ts_book_is_moment (book, xlsx->style) || may_be_shorter (xlsx->text)))
    ts_book_set_number (book, xlsx->row, xlsx->column, xlsx->style, g_ascii_strtod (text, NULL));
  else
    ts_sheet_set_text (&book->sheet, xlsx->row, xlsx->column,
                       type != 'b'            ? unescape (xlsx->text)
                       : strchr ("1t", *text) ? "TRUE"
                                              : "FALSE");
}

static gboolean
read_sheet (gpointer data, const TsBookEntry *entry, GError **error)
{
  static const Part sheet = { start_in_sheet, end_in_sheet };
  Xlsx *xlsx = data;

  xlsx->row = G_MAXUINT;
  return read_part (xlsx, entry->path, &sheet, error);
}

static gboolean
read_book (Xlsx *xlsx, GError **error)
{
  static const Part relationships = { start_relationship }, workbook = { start_in_workbook },
                    styles = { start_in_styles, end_in_styles },
                    strings = { start_in_strings, end_in_strings };
  const char *path;

  return read_part (xlsx, "xl/_rels/workbook.xml.rels", &relationships, error)
         && read_part (xlsx, "xl/workbook.xml", &workbook, error)
         && ((path = g_hash_table_lookup (xlsx->paths, "styles")) == NULL
             || read_part (xlsx, path, &styles, error))
         && ((path = g_hash_table_lookup (xlsx->paths, "sharedStrings")) == NULL
             || read_part (xlsx, path, &strings, error));
}

gboolean
ts_decode_xlsx (GBytes *file, const char *wanted, FILE *out, GError **error)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GString) value = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  Xlsx xlsx = { .file = file, paths, .value = value, text };
  gboolean done;

  ts_book_init (&xlsx.book);
  done =
      read_book (&xlsx, error) && ts_book_emit (&xlsx.book, wanted, read_sheet, &xlsx, out, error);
  ts_book_clear (&xlsx.book);
  return done;
}
