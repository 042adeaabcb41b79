#include "table/formats/workbook.h"

#include "table/formats/csv/csv.h"

#include <glib/gi18n.h>

static void
warn_of_formulas (TsReader *reader, gsize n)
{
  if (n > 0)
    ts_table_builder_warn (
        reader->builder, TS_NO_REMEDY,
        g_strdup_printf (
            ngettext ("%zu formula was saved without its result, and counts as missing. "
                      "Open the workbook in a spreadsheet program and save it again.",
                      "%zu formulas were saved without their results, and count as missing. "
                      "Open the workbook in a spreadsheet program and save it again.",
                      n),
            n));
}

static gboolean
open_sheet (TsReader *reader, const char *command, GBytes *file, const TsDataOptions *options,
            GError **error)
{
  TsDecoding *decoding =
      ts_decoding_start (command, g_steal_pointer (&reader->wanted), file, reader->job, error);
  g_auto (TsDataOptions) as_written = { 0 };
  g_auto (GStrv) sheets = NULL;
  json_int_t uncomputed = 0;
  int chosen = 0;

  if (decoding == NULL)
    return FALSE;
  json_unpack ((json_t *) ts_decoding_get_summary (decoding), "{si sI}", "chosen", &chosen,
               "uncomputed", &uncomputed);
  sheets = ts_decoding_dup_tables (decoding);
  ts_reader_offer (reader, (const char *const *) sheets, chosen);

  ts_data_options_copy (&as_written, options);
  ts_data_options_set (&as_written, TS_DATA_OPTION_SEPARATOR, "comma", NULL);
  ts_data_options_set (&as_written, TS_DATA_OPTION_DECIMAL, "point", NULL);
  reader->format = &ts_format_csv;
  if (!ts_input_text_replace (reader->input, decoding, FALSE, error)
      || !ts_input_text_read (reader->input, reader->bytes, reader->job, error)
      || !ts_format_csv.open (reader, &as_written, error))
    return FALSE;

  ts_reader_name_format (reader, "Excel", TS_TEXT_OPTIONS | TS_SYNTAX_OPTIONS);
  warn_of_formulas (reader, uncomputed);
  return TRUE;
}

gboolean
ts_workbook_open_xlsx (TsReader *reader, GBytes *file, const TsDataOptions *options, GError **error)
{
  return open_sheet (reader, "xlsx", file, options, error);
}

static gboolean
recognise_xls (const GString *start)
{
  return g_str_has_prefix (start->str, "\xd0\xcf\x11\xe0");
}

static gboolean
open_xls (TsReader *reader, const TsDataOptions *options, GError **error)
{
  g_autoptr (GBytes) file = ts_input_text_read_raw (reader->input, reader->job, error);

  return file != NULL && open_sheet (reader, "xls", file, options, error);
}

const TsFormat ts_format_xls = { recognise_xls, open_xls };
