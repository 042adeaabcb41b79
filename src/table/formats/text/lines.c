#include "table/formats/text/lines.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "table/formats/csv/chunker.h"
#include "table/formats/refusals.h"

#define LINE_ENDS "\r\n"

char *
ts_lines_next (TsLines *lines)
{
  TsReader *reader = lines->reader;
  GString *text = reader->bytes;
  gsize length = 0;
  char *line;

  /* One byte beyond the line's end shows whether that is CR LF. */
  while (lines->error == NULL)
    {
      length += strcspn (text->str + lines->at + length, LINE_ENDS);
      if (lines->at + length + 1 < text->len || ts_input_text_is_finished (reader->input))
        break;
      g_string_erase (text, 0, (gssize) lines->at);
      lines->at = 0;
      if (ts_memory_check (4.0 * (double) text->len, &lines->error)
          && ts_input_text_read (reader->input, text, reader->job, &lines->error))
        ts_job_report (reader->job, TS_READING_SHARE * ts_input_text_get_progress (reader->input),
                       &lines->error);
    }
  if (lines->error != NULL || lines->at == text->len)
    return NULL;

  line = text->str + lines->at;
  lines->at = MIN (text->len, lines->at + length + 1 + (strncmp (line + length, "\r\n", 2) == 0));
  if (!ts_csv_check_text (line, text->str + lines->at - line, ++lines->number, &lines->error))
    return NULL;
  line[length] = '\0';
  return line;
}

void
ts_lines_refuse (TsLines *lines, const char *format, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  g_autofree char *quoted = ts_text_quote (valid);

  if (lines->error == NULL)
    ts_data_error_set (&lines->error, TS_DATA_ERROR_SYNTAX, lines->number, TS_NO_REMEDY, format,
                       lines->number, quoted);
}

TsTableBuilder *
ts_lines_make_builder (TsLines *lines, gsize width, const char *const *names,
                       const TsDataOptions *options)
{
  g_auto (TsDataOptions) with_point = { 0 };

  ts_data_options_copy (&with_point, options);
  ts_data_options_set (&with_point, TS_DATA_OPTION_DECIMAL, "point", NULL);
  if (lines->error != NULL || (width == 0 && !ts_refuse_no_table (&lines->error)))
    return NULL;
  return ts_table_builder_new ((int) width, names, &with_point, &lines->error);
}

gboolean
ts_lines_finish (TsLines *lines, GError **error)
{
  if (lines->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&lines->error));
  return FALSE;
}
