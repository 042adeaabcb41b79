#include "table/formats/text/orange.h"

#include "table/formats/text/lines.h"

#include <glib/gi18n.h>

static const char *const numeric[] = { "c", "continuous", "numeric", NULL };
static const char *const categorical[] = { "d", "discrete", "categorical", NULL };
static const char *const textual[] = { "s", "string", "text", NULL };
static const char *const untyped[] = { "", "t", "time", NULL };
static const char *const targets[] = { "c", "class", NULL };
static const char *const ignored[] = { "i", "ignore", "m", "meta", "w", "weight", NULL };

/* Quotes are as in CSV. */
static GStrv
split (const char *line)
{
  GStrv fields = g_strsplit (line, "\t", -1);

  for (GStrv field = fields; *field != NULL; field++)
    {
      gsize length = strlen (g_strstrip (*field));
      GString *inner;

      if (length < 2 || **field != '"' || (*field)[length - 1] != '"')
        continue;
      inner = g_string_new_len (*field + 1, (gssize) length - 2);
      g_string_replace (inner, "\"\"", "\"", 0);
      g_free (*field);
      *field = g_string_free (inner, FALSE);
    }
  return fields;
}

/* A type may also be a list of the values, with spaces between them. */
static TsDeclaredType
read_type (const char *type)
{
  if (g_strv_contains (numeric, type))
    return TS_DECLARED_NUMERIC;
  if (g_strv_contains (textual, type))
    return TS_DECLARED_TEXT;
  return g_strv_contains (categorical, type) || strchr (type, ' ') != NULL ? TS_DECLARED_CATEGORICAL
                                                                           : TS_DECLARED_NO_TYPE;
}

/* Returns FALSE for a word that is neither a role nor a note of the form key=value. */
static gboolean
read_role (const char *flags, TsDeclaredRole *role)
{
  g_auto (GStrv) words = g_strsplit (flags, " ", -1);

  for (GStrv word = words; *word != NULL; word++)
    if (g_strv_contains (targets, *word))
      *role = TS_DECLARED_TARGET;
    else if (g_strv_contains (ignored, *word))
      *role = TS_DECLARED_IGNORED;
    else if (**word != '\0' && strchr (flags, '=') == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
recognise (const GString *start)
{
  g_auto (GStrv) lines =
      g_strsplit (start->str, strchr (start->str, '\n') != NULL ? "\n" : "\r", 4);
  g_auto (GStrv) types = g_strv_length (lines) == 4 ? split (lines[1]) : NULL;
  g_auto (GStrv) flags = types != NULL ? split (lines[2]) : NULL;
  gboolean has_gap = FALSE, has_type = FALSE;
  TsDeclaredRole role = TS_DECLARED_NO_ROLE;

  if (types == NULL || strchr (lines[0], '\t') == NULL)
    return FALSE;
  for (GStrv flag = flags; *flag != NULL; flag++)
    {
      if (!read_role (*flag, &role))
        return FALSE;
      has_gap |= **flag == '\0';
    }
  for (GStrv type = types; *type != NULL; type++)
    {
      if (read_type (*type) == TS_DECLARED_NO_TYPE && !g_strv_contains (untyped, *type))
        return FALSE;
      /* A list of values could be a row of prose, unless a role is given too. */
      has_type |= **type != '\0' && (strchr (*type, ' ') == NULL || role != TS_DECLARED_NO_ROLE);
    }
  /* Two rows of single letters could be data, but a table has an input, which has no role. */
  return has_type
         && (has_gap || g_strv_length (flags) < g_strv_length (types)
             || strstr (lines[2], "class") != NULL);
}

static void
declare (TsLines *lines, int width)
{
  TsDeclaredColumn *columns = ts_table_builder_declare (lines->reader->builder)->columns;

  for (int row = 0; row < 2; row++)
    {
      const char *line = ts_lines_next (lines);
      g_auto (GStrv) fields = split (line != NULL ? line : "");

      for (int i = 0; i < width && fields[i] != NULL; i++)
        if (row == 0)
          columns[i].type = read_type (fields[i]);
        else
          read_role (fields[i], &columns[i].role);
    }
}

static void
read_row (TsLines *lines, const char *line, int width)
{
  g_auto (GStrv) fields = split (line);
  int n = (int) g_strv_length (fields);

  while (n > width && *fields[n - 1] == '\0')
    n--;
  for (int i = 0; i < n && n == width; i++)
    if (!g_str_equal (fields[i], "?") && !g_str_equal (fields[i], "~"))
      ts_table_builder_set_text (lines->reader->builder, i, fields[i]);
  if (n == width)
    ts_table_builder_end_row (lines->reader->builder, &lines->error);
  else
    ts_lines_refuse (lines,
                     _ ("Line %zu does not have one value for each column. The file may be damaged "
                        "or cut short."),
                     NULL);
}

static gboolean
open_orange (TsReader *reader, const TsDataOptions *options, GError **error)
{
  TsLines lines = { reader };
  const char *line = ts_lines_next (&lines);
  g_auto (GStrv) names = line != NULL ? split (line) : NULL;
  int width = names != NULL ? (int) g_strv_length (names) : 0;

  while (width > 1 && *names[width - 1] == '\0')
    width--;
  if ((reader->builder =
           ts_lines_make_builder (&lines, width, (const char *const *) names, options))
      != NULL)
    {
      ts_reader_name_format (reader, "Orange", TS_LAYOUT_OPTIONS | TS_SYNTAX_OPTIONS);
      declare (&lines, width);
    }
  while ((line = ts_lines_next (&lines)) != NULL)
    if (line[strspn (line, " \t")] != '\0')
      read_row (&lines, line, width);
  return ts_lines_finish (&lines, error);
}

const TsFormat ts_format_orange = { recognise, open_orange };
