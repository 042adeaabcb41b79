#include "table/formats/registry.h"

#include "base/error.h"
#include "table/formats/archive.h"
#include "table/formats/arrays/arrays.h"
#include "table/formats/arrays/octave.h"
#include "table/formats/csv/csv.h"
#include "table/formats/labels.h"
#include "table/formats/text/arff.h"
#include "table/formats/text/libsvm.h"
#include "table/formats/text/orange.h"
#include "table/formats/unsupported.h"
#include "table/formats/workbook.h"

#include <glib/gi18n.h>

/* The first to recognise a file reads it. CSV has no signature, so it takes whatever is left. */
static const TsFormat *const binary_formats[] = { &ts_format_arrays, &ts_format_archive,
                                                  &ts_format_xls, NULL };
static const TsFormat *const text_formats[] = { &ts_format_unsupported, &ts_format_arff,
                                                &ts_format_orange, &ts_format_libsvm, NULL };
static const TsFormat *const first_text_formats[] = { &ts_format_unsupported, NULL };

static const TsFormat *
find_format (const TsFormat *const *formats, const GString *start)
{
  while (*formats != NULL && !(*formats)->recognise (start))
    formats++;
  return *formats;
}

/* To name a separator is to say that the file is a plain table, whatever it looks like. */
static gboolean
open_any (TsReader *reader, const TsDataOptions *options, GError **error)
{
  g_autoptr (GString) start = ts_input_text_peek (reader->input, reader->job, error);
  gboolean is_plain =
      options->has_first_layout || options->values[TS_DATA_OPTION_SEPARATOR] != NULL;

  if (start == NULL)
    return FALSE;
  if (!(is_plain && ts_octave_recognise (start))
      && (reader->format = find_format (binary_formats, start)) != NULL)
    return reader->format->open (reader, options, error);

  if (!ts_input_text_read (reader->input, reader->bytes, reader->job, error))
    return FALSE;
  if ((reader->format = find_format (is_plain ? first_text_formats : text_formats, reader->bytes))
      == NULL)
    reader->format = &ts_format_csv;
  return reader->format->open (reader, options, error);
}

static TsReader *
create_reader (TsReader model, TsSource *source, const TsDataOptions *options, GError **error)
{
  g_autoptr (TsReader) reader = g_memdup2 (&model, sizeof model);

  reader->bytes = g_string_new (NULL);
  reader->wanted = options->values[TS_DATA_OPTION_TABLE];
  reader->open = open_any;
  reader->input = ts_input_text_open (source, options, !reader->streaming, reader->job, error);
  if (reader->input == NULL || !open_any (reader, options, error))
    return NULL;
  if (reader->wanted != NULL && !g_str_equal (reader->wanted, "1"))
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_CHOICE, TS_REMEDY ("table", "auto"), "%s",
                    _ ("The file holds only one table, so there is no other to choose."));
      return NULL;
    }
  ts_table_builder_declare (reader->builder)->tables = g_strdupv (reader->tables);
  ts_table_builder_declare (reader->builder)->chosen = reader->chosen;
  return g_steal_pointer (&reader);
}

TsInputText *
ts_source_open_text (TsSource *source, const TsDataOptions *options, TsJob *job)
{
  g_autoptr (TsReader) reader = g_new (TsReader, 1);
  g_autoptr (GString) start = NULL;

  *reader = (TsReader){ .input = ts_input_text_open (source, options, TRUE, job, NULL),
                        g_string_new (NULL),
                        job,
                        .wanted = options->values[TS_DATA_OPTION_TABLE],
                        .open = open_any };
  if (reader->input == NULL || (start = ts_input_text_peek (reader->input, job, NULL)) == NULL)
    return NULL;
  if (find_format (binary_formats, start) == NULL)
    return g_steal_pointer (&reader->input);

  /* Reading it, even in vain, finds the member or the sheet. */
  open_any (reader, options, NULL);
  for (const TsFormat *const *format = binary_formats; *format != NULL; format++)
    if (reader->format == *format)
      return NULL;
  ts_reader_forget (reader);
  return ts_input_text_repeat (reader->input, job) ? g_steal_pointer (&reader->input) : NULL;
}

static gboolean
add_rows (TsReader *reader, GError **error)
{
  reader->finished |= reader->format->read == NULL;
  return reader->finished || reader->format->read (reader, error);
}

TsTable *
ts_table_read_labels (TsSource *source, const TsDataOptions *options, const char *header,
                      TsJob *job, GError **error)
{
  g_auto (TsDataOptions) own = { 0 };
  g_autoptr (TsReader) reader = NULL;

  ts_data_options_set (&own, TS_DATA_OPTION_ENCODING, options->values[TS_DATA_OPTION_ENCODING],
                       NULL);
  ts_data_options_set (&own, TS_DATA_OPTION_MISSING, options->values[TS_DATA_OPTION_MISSING], NULL);
  ts_data_options_set (&own, TS_DATA_OPTION_HEADER, header, NULL);
  reader = create_reader ((TsReader){ .job = job, .for_labels = TRUE }, source, &own, error);
  return reader != NULL ? ts_reader_read (reader, error) : NULL;
}

static gboolean
add_labels (TsReader *reader, TsSource *source, const TsDataOptions *options, GError **error)
{
  g_autoptr (TsTable) labels = NULL;
  g_autoptr (GError) cause = NULL;
  const TsTable *table;

  reader->streaming = FALSE;
  if (!add_rows (reader, error) || !ts_table_builder_flush (reader->builder, error))
    return FALSE;
  table = ts_table_builder_peek (reader->builder);
  labels = ts_table_read_labels (source, options, NULL, reader->job, &cause);
  if (labels != NULL && ts_labels_hide_header (labels, table))
    {
      ts_table_unref (labels);
      labels = ts_table_read_labels (source, options, "yes", reader->job, &cause);
      ts_table_builder_warn (
          reader->builder, TS_NO_REMEDY,
          g_strdup (
              _ ("The labels have one row too many, so the 0 at their top was taken for a name.")));
    }
  if (labels == NULL
      || !ts_labels_join (reader->builder, labels, source != reader->packed_labels ? source : NULL,
                          &cause))
    return ts_labels_blame (source, cause, error);
  return TRUE;
}

TsReader *
ts_reader_new (TsSource *source, const TsDataOptions *options, gboolean streaming,
               TsHeaderHint hint, gpointer hint_data, TsJob *job, GError **error)
{
  g_autoptr (TsReader) reader =
      create_reader ((TsReader){ .job = job, streaming, hint, hint_data }, source, options, error);
  g_autoptr (TsSource) found = NULL;
  TsSource *labels = options->labels;

  if (reader == NULL)
    return NULL;
  if (labels == NULL && reader->lacks_labels && !streaming)
    {
      found = ts_labels_find_beside (source);
      labels = reader->packed_labels != NULL ? reader->packed_labels : found;
    }
  return labels == NULL || add_labels (reader, labels, options, error) ? g_steal_pointer (&reader)
                                                                       : NULL;
}

void
ts_reader_free (TsReader *reader)
{
  ts_reader_forget (reader);
  g_clear_pointer (&reader->packed_labels, ts_source_unref);
  g_clear_pointer (&reader->input, ts_input_text_free);
  g_string_free (reader->bytes, TRUE);
  g_free (reader);
}

TsTable *
ts_reader_read (TsReader *reader, GError **error)
{
  const char *labels = ts_table_builder_declare (reader->builder)->labels_fingerprint;
  g_autofree char *bytes = NULL;
  g_autoptr (GString) fingerprint = NULL;

  if (!add_rows (reader, error))
    return NULL;

  /* Two sheets of one workbook are different data, and so are the same rows with other labels. */
  bytes = ts_input_text_dup_fingerprint (reader->input);
  fingerprint = g_string_new (bytes);
  if (reader->chosen > 0)
    g_string_append_printf (fingerprint, "/%d", reader->chosen + 1);
  if (labels != NULL)
    g_string_append_printf (fingerprint, "+%s", labels);
  return ts_table_builder_finish (reader->builder, fingerprint->str, error);
}

TsTable *
ts_table_read (TsSource *source, const TsDataOptions *options, TsJob *job, GError **error)
{
  g_autoptr (TsReader) reader = ts_reader_new (source, options, FALSE, NULL, NULL, job, error);

  return reader != NULL ? ts_reader_read (reader, error) : NULL;
}
