#include "table/formats/text/libsvm.h"

#include "base/memory.h"
#include "table/formats/text/lines.h"

#include <glib/gi18n.h>

#define SPACES " \t\r"
#define JUDGED_LINES 20

/* A row is its label, which has no index, and then its inputs. */
typedef struct
{
  gint64 index;
  double value;
} Entry;

#define LABEL (-1)

/* Adds a line's entries. Returns NULL, or the text at fault. */
static const char *
read_line (const char *p, GArray *entries)
{
  for (gint64 last = LABEL - 1; *(p += strspn (p, SPACES)) != '\0' && *p != '#';)
    {
      Entry entry = { LABEL };
      const char *number = p;
      char *end = NULL;

      if (last == LABEL && strncmp (p, "qid:", 4) == 0)
        {
          p += strcspn (p, SPACES);
          continue;
        }
      if (last >= LABEL)
        {
          entry.index = g_ascii_strtoll (p, &end, 10);
          if (!g_ascii_isdigit (*p) || *end != ':' || entry.index <= last)
            return p;
          number = end + 1;
        }
      entry.value = g_ascii_strtod (number, &end);
      if (end == number || g_ascii_isspace (*number) || strchr (SPACES "#", *end) == NULL)
        return p;
      g_array_append_val (entries, entry);
      last = entry.index;
      p = end;
    }
  return NULL;
}

static gboolean
recognise (const GString *start)
{
  g_auto (GStrv) lines = g_strsplit_set (start->str, "\r\n", JUDGED_LINES + 1);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  guint n = g_strv_length (lines);
  gboolean has_pair = FALSE;

  /* The last piece is the rest of the file, or may be cut off. */
  for (guint i = 0; i < n - (n > 1); i++)
    {
      if (read_line (lines[i], entries) != NULL)
        return FALSE;
      /* A number and a time of day are an ordinary table. */
      has_pair |= strchr (lines[i], ':') != NULL
                  && !g_regex_match_simple ("^\\s*(#.*|\\S+(\\s+[012]?\\d:[0-5]\\d)+\\s*)$",
                                            lines[i], G_REGEX_RAW, 0);
    }
  return has_pair && entries->len > 1;
}

static void
add_rows (TsLines *lines, const GArray *entries, gint64 first, int n_inputs)
{
  TsTableBuilder *builder = lines->reader->builder;
  const Entry *entry = (const Entry *) entries->data, *end = entry + entries->len;

  while (entry < end && lines->error == NULL)
    {
      for (int i = 0; i < n_inputs; i++)
        ts_table_builder_set_number (builder, i, 0);
      ts_table_builder_set_number (builder, n_inputs, entry->value);
      for (entry++; entry < end && entry->index != LABEL; entry++)
        if (entry->index >= first && entry->index - first < n_inputs)
          ts_table_builder_set_number (builder, (int) (entry->index - first), entry->value);
      if (ts_table_builder_end_row (builder, &lines->error))
        ts_job_report (lines->reader->job, TS_READING_SHARE, &lines->error);
    }
}

static void
build (TsLines *lines, const GArray *entries, const TsDataOptions *options)
{
  TsReader *reader = lines->reader;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  gint64 first = 1, last = 1, n_inputs;
  gboolean has_more = FALSE;
  double n_rows = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      gint64 index = g_array_index (entries, Entry, i).index;

      n_rows += index == LABEL;
      first = index == 0 ? 0 : first;
      last = CLAMP (index, last, G_MAXINT);
    }
  /* New rows may happen to have nothing in the first or the last of a model's inputs. */
  n_inputs = last - first + 1;
  if (options->sparse.n_inputs > 0)
    {
      has_more =
          first < options->sparse.first || last >= options->sparse.first + options->sparse.n_inputs;
      first = options->sparse.first;
      n_inputs = options->sparse.n_inputs;
    }
  if (!ts_table_builder_check_width (n_inputs + 1, &lines->error)
      || !ts_memory_check (n_rows * (double) n_inputs * sizeof (TsCell), &lines->error))
    return;

  for (int i = 0; i < n_inputs; i++)
    g_ptr_array_add (names, g_strdup_printf ("x%d", (int) first + i));
  g_ptr_array_add (names, g_strdup ("y"));
  reader->builder =
      ts_lines_make_builder (lines, names->len, (const char *const *) names->pdata, options);
  if (reader->builder == NULL)
    return;

  ts_table_builder_disown_names (reader->builder);
  ts_table_builder_declare (reader->builder)->columns[n_inputs].role = TS_DECLARED_TARGET;
  ts_reader_name_format (reader, "LIBSVM", TS_LAYOUT_OPTIONS | TS_SYNTAX_OPTIONS);
  if (has_more)
    ts_table_builder_warn (
        reader->builder, TS_NO_REMEDY,
        g_strdup (
            _ ("Some rows have inputs that the training data lacks. Those inputs were left out.")));
  add_rows (lines, entries, first, (int) n_inputs);
}

static gboolean
open_libsvm (TsReader *reader, const TsDataOptions *options, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  TsLines lines = { reader };

  for (const char *line, *fault; (line = ts_lines_next (&lines)) != NULL;)
    if ((fault = read_line (line, entries)) != NULL)
      ts_lines_refuse (&lines,
                       _ ("Line %zu is not a label followed by index:value pairs in rising order. "
                          "Correct it at %s."),
                       fault);
    else if (lines.number % 1024 == 0)
      ts_memory_check (2.0 * entries->len * sizeof (Entry), &lines.error);
  if (lines.error == NULL)
    build (&lines, entries, options);
  return ts_lines_finish (&lines, error);
}

const TsFormat ts_format_libsvm = { recognise, open_libsvm };
