#include "table/formats/registry.h"

#include "table/formats/csv/csv.h"
#include "table/formats/unsupported.h"

/* The first to recognise a file reads it. CSV has no signature, so it takes whatever is left. */
static const TsFormat *const formats[] = {
  &ts_format_unsupported,
  &ts_format_csv,
};

static const TsFormat *
find_format (const GString *start)
{
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (formats) && !formats[i]->recognise (start))
    i++;
  return formats[i];
}

TsReader *
ts_reader_new (TsSource *source, const TsDataOptions *options, gboolean streaming,
               TsHeaderHint hint, gpointer hint_data, TsJob *job, GError **error)
{
  g_autoptr (TsReader) reader = g_new (TsReader, 1);

  *reader = (TsReader){ .bytes = g_string_new (NULL), job, streaming, hint, hint_data };
  reader->input = ts_input_text_open (source, options, !streaming, job, error);
  if (reader->input == NULL || !ts_input_text_read (reader->input, reader->bytes, job, error))
    return NULL;
  reader->format = find_format (reader->bytes);
  return reader->format->open (reader, options, error) ? g_steal_pointer (&reader) : NULL;
}

void
ts_reader_free (TsReader *reader)
{
  if (reader->state != NULL)
    reader->format->free_state (reader->state);
  g_clear_pointer (&reader->builder, ts_table_builder_free);
  g_clear_pointer (&reader->input, ts_input_text_free);
  g_string_free (reader->bytes, TRUE);
  g_free (reader);
}

TsTable *
ts_reader_read (TsReader *reader, GError **error)
{
  g_autofree char *fingerprint = NULL;

  if (reader->format->read == NULL)
    reader->finished = TRUE;
  else if (!reader->format->read (reader, error))
    return NULL;
  fingerprint = ts_input_text_dup_fingerprint (reader->input);
  return ts_table_builder_finish (reader->builder, fingerprint, error);
}

TsTable *
ts_table_read (TsSource *source, const TsDataOptions *options, TsJob *job, GError **error)
{
  g_autoptr (TsReader) reader = ts_reader_new (source, options, FALSE, NULL, NULL, job, error);

  return reader != NULL ? ts_reader_read (reader, error) : NULL;
}
