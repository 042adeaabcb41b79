#include "table/formats/text/arff.h"

#include "table/formats/refusals.h"
#include "table/formats/text/lines.h"

#include <glib/gi18n.h>

#define SPACES " \t"

typedef struct
{
  TsLines lines;
  GPtrArray *names;
  GPtrArray *zeros; /* what a sparse row means by leaving each column out */
  GArray *types;
  GString *token;
} Arff;

static gboolean
accept_word (const char **p, const char *word)
{
  *p += strspn (*p, SPACES);
  if (g_ascii_strncasecmp (*p, word, strlen (word)) != 0)
    return FALSE;
  *p += strlen (word);
  return TRUE;
}

static gboolean
is_at_end (const char **p)
{
  *p += strspn (*p, SPACES);
  return **p == '\0' || **p == '%';
}

static gboolean
recognise (const GString *start)
{
  const char *p = start->str;

  while (*(p += strspn (p, SPACES "\r\n")) == '%')
    p += strcspn (p, "\r\n");
  return accept_word (&p, "@relation") && g_ascii_isspace (*p);
}

/* A quoted string, or what comes before one of @ends. A lone question mark is a gap, and so empty.
 */
static const char *
take_token (Arff *arff, const char **p, const char *ends)
{
  GString *token = g_string_truncate (arff->token, 0);
  const char *at = *p + strspn (*p, SPACES);
  char quote = *at;

  if (quote != '\'' && quote != '"')
    {
      *p = at + strcspn (at, ends);
      g_strchomp (g_string_append_len (token, at, *p - at)->str);
      return g_str_equal (token->str, "?") ? "" : token->str;
    }
  for (at++; *at != quote && *at != '\0'; at++)
    {
      gboolean is_escape = *at == '\\' && at[1] != '\0';

      at += is_escape;
      g_string_append_c (token, !is_escape   ? *at
                                : *at == 'n' ? '\n'
                                : *at == 't' ? '\t'
                                : *at == 'r' ? '\r'
                                             : *at);
    }
  if (*at == '\0')
    ts_lines_refuse (&arff->lines, _ ("A quote on line %zu is never closed. Correct that line."),
                     NULL);
  *p = at + (*at != '\0');
  return token->str;
}

static void
read_attribute (Arff *arff, const char *p)
{
  TsDeclaredType type = TS_DECLARED_NO_TYPE;
  const char *zero = "";

  g_ptr_array_add (arff->names, g_strdup (take_token (arff, &p, SPACES "{")));
  if (accept_word (&p, "{"))
    {
      type = TS_DECLARED_CATEGORICAL;
      zero = take_token (arff, &p, ",}");
    }
  else if (accept_word (&p, "numeric") || accept_word (&p, "real") || accept_word (&p, "integer"))
    {
      type = TS_DECLARED_NUMERIC;
      zero = "0";
    }
  else if (accept_word (&p, "string"))
    type = TS_DECLARED_TEXT;
  else if (!accept_word (&p, "date"))
    ts_lines_refuse (&arff->lines,
                     _ ("Line %zu declares a type that cannot be read: %s. Export the data as CSV, "
                        "and open that."),
                     p);
  g_ptr_array_add (arff->zeros, g_strdup (zero));
  g_array_append_val (arff->types, type);
}

static gboolean
read_header (Arff *arff)
{
  for (const char *p; (p = ts_lines_next (&arff->lines)) != NULL;)
    if (accept_word (&p, "@attribute"))
      read_attribute (arff, p);
    else if (accept_word (&p, "@data"))
      return arff->names->len > 0 || ts_refuse_no_table (&arff->lines.error);
    else if (!ts_table_builder_check_width (arff->names->len, &arff->lines.error))
      return FALSE;
  return arff->lines.error == NULL && ts_refuse_damaged (&arff->lines.error);
}

/* A weight may follow a row, as {2}. Rows have no weights here. */
static gboolean
ends_row (const char *p, gboolean *has_weights)
{
  accept_word (&p, ",");
  if (!accept_word (&p, "{"))
    return is_at_end (&p);
  *has_weights = TRUE;
  return TRUE;
}

static gboolean
read_dense (Arff *arff, TsTableBuilder *builder, const char **p)
{
  /* Weka also takes spaces or tabs between values. */
  const char *ends = strchr (*p, ',') != NULL || arff->names->len == 1 ? ",%" : SPACES "%";

  for (guint i = 0; i < arff->names->len; i++)
    {
      if (i > 0 && !accept_word (p, ",") && is_at_end (p))
        return FALSE;
      ts_table_builder_set_text (builder, (int) i, take_token (arff, p, ends));
    }
  return TRUE;
}

static gboolean
read_sparse (Arff *arff, TsTableBuilder *builder, const char **p)
{
  for (guint i = 0; i < arff->names->len; i++)
    ts_table_builder_set_text (builder, (int) i, arff->zeros->pdata[i]);
  while (!accept_word (p, "}"))
    {
      guint64 index;

      if (!g_ascii_string_to_unsigned (take_token (arff, p, SPACES), 10, 0, arff->names->len - 1,
                                       &index, NULL))
        return FALSE;
      ts_table_builder_set_text (builder, (int) index, take_token (arff, p, ",}"));
      accept_word (p, ",");
    }
  return TRUE;
}

static void
read_rows (Arff *arff, TsTableBuilder *builder)
{
  gboolean has_weights = FALSE;

  for (const char *p; (p = ts_lines_next (&arff->lines)) != NULL;)
    {
      if (is_at_end (&p))
        continue;
      if (!(accept_word (&p, "{") ? read_sparse (arff, builder, &p)
                                  : read_dense (arff, builder, &p))
          || !ends_row (p, &has_weights))
        ts_lines_refuse (&arff->lines,
                         _ ("Line %zu does not have one value for each column. The file may be "
                            "damaged or cut short."),
                         NULL);
      if (arff->lines.error == NULL)
        ts_table_builder_end_row (builder, &arff->lines.error);
    }
  if (has_weights)
    ts_table_builder_warn (
        builder, TS_NO_REMEDY,
        g_strdup (_ ("The file gives some rows a weight, but every row counts the same here.")));
}

static gboolean
open_arff (TsReader *reader, const TsDataOptions *options, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) zeros = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (TsDeclaredType));
  g_autoptr (GString) token = g_string_new (NULL);
  Arff arff = { { reader }, names, zeros, types, token };

  if (read_header (&arff)
      && (reader->builder = ts_lines_make_builder (&arff.lines, names->len,
                                                   (const char *const *) names->pdata, options))
             != NULL)
    {
      for (guint i = 0; i < types->len; i++)
        ts_table_builder_declare (reader->builder)->columns[i].type =
            g_array_index (types, TsDeclaredType, i);
      ts_reader_name_format (reader, "ARFF", TS_LAYOUT_OPTIONS | TS_SYNTAX_OPTIONS);
      read_rows (&arff, reader->builder);
    }
  return ts_lines_finish (&arff.lines, error);
}

const TsFormat ts_format_arff = { recognise, open_arff };
