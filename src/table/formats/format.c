#include "table/formats/format.h"

gboolean
ts_start_has (const GString *start, gsize at, const char *bytes, gsize length)
{
  return at + length <= start->len && memcmp (start->str + at, bytes, length) == 0;
}

void
ts_reader_name_format (TsReader *reader, const char *name, guint idle_options)
{
  ts_table_builder_declare (reader->builder)->format = name;
  ts_table_builder_declare (reader->builder)->idle_options = idle_options;
}

void
ts_reader_offer (TsReader *reader, const char *const *tables, int chosen)
{
  if (reader->tables != NULL || g_strv_length ((GStrv) tables) < 2)
    return;
  reader->tables = g_strdupv ((GStrv) tables);
  reader->chosen = chosen;
}

void
ts_reader_forget (TsReader *reader)
{
  if (reader->state != NULL)
    reader->format->free_state (g_steal_pointer (&reader->state));
  g_clear_pointer (&reader->builder, ts_table_builder_free);
  g_clear_pointer (&reader->tables, g_strfreev);
  g_string_truncate (reader->bytes, 0);
}
