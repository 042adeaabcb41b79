#include "table/formats/decoder/emit.h"

#include "base/memory.h"
#include "table/formats/arrays/npy.h"

void
ts_emit_summary (FILE *out, json_t *summary)
{
  json_dumpf (summary, out, JSON_COMPACT);
  fputc ('\n', out);
  json_decref (summary);
}

void
ts_emit_name (FILE *out, const char *name, gsize size)
{
  fwrite (name, 1, strlen (name) + 1, out);
  fwrite (&size, sizeof size, 1, out);
}

void
ts_emit_array (FILE *out, const char *name, const char *type, int n_dimensions, const gsize *shape,
               gboolean by_column, gconstpointer data, gsize size)
{
  static const char magic[] = TS_NPY_MAGIC "\3"; /* its NUL is the minor version */
  g_autoptr (GString) header = g_string_new ("{'shape': (");
  guint32 length;

  for (int i = 0; i < n_dimensions; i++)
    g_string_append_printf (header, "%zu, ", shape[i]);
  g_string_append_printf (header, "), 'fortran_order': %s, 'descr': %s}",
                          by_column ? "True" : "False", type != NULL ? type : "'|O'");
  length = GUINT32_TO_LE (header->len);

  ts_emit_name (out, name, sizeof magic + sizeof length + header->len + size);
  fwrite (magic, 1, sizeof magic, out);
  fwrite (&length, sizeof length, 1, out);
  fwrite (header->str, 1, header->len, out);
  if (size > 0)
    fwrite (data, 1, size, out);
}

gboolean
ts_emit_strings (FILE *out, const char *name, int n_dimensions, const gsize *shape,
                 gboolean by_column, GPtrArray *strings, GError **error)
{
  g_autofree char *type = NULL;
  g_autofree char *data = NULL;
  gsize longest = 1;

  for (guint i = 0; i < strings->len; i++)
    longest = MAX (longest, strlen (strings->pdata[i]));
  if ((data = ts_memory_allocate (strings->len, longest, error)) == NULL)
    return FALSE;

  for (guint i = 0; i < strings->len; i++)
    strncpy (data + i * longest, strings->pdata[i], longest);
  type = g_strdup_printf ("'|S%zu'", longest);
  ts_emit_array (out, name, type, n_dimensions, shape, by_column, data, strings->len * longest);
  return TRUE;
}
