/* What is said about lines that do not fit a layout. */

#include "base/error.h"
#include "base/text.h"
#include "table/formats/csv/layout.h"

#include <glib/gi18n.h>

void
ts_layout_refuse_row (const TsLayout *layout, gsize line, gsize n_fields, GError **error)
{
  g_autofree char *found =
      g_strdup_printf (ngettext ("Line %zu has %zu value, where the table has %d.",
                                 "Line %zu has %zu values, where the table has %d.", n_fields),
                       line, n_fields, layout->width);

  ts_text_add_sentence (
      &found, layout->separator == ',' && n_fields > (gsize) layout->width
                  ? _ ("Put quotes around any value that holds a comma, or choose another "
                       "separator.")
                  : _ ("Correct that line, or choose another separator."));
  ts_data_error_set (error, TS_DATA_ERROR_SEPARATOR, line, TS_REMEDY ("separator"), "%s", found);
}

void
ts_layout_refuse_quote (gsize line, GError **error)
{
  ts_data_error_set (
      error, TS_DATA_ERROR_SYNTAX, line, TS_NO_REMEDY,
      _ ("A quote opens on line %zu and is not closed where its value ends. Close it, and "
         "write any quote inside a value twice."),
      line);
}

void
ts_layout_refuse_field (gsize line, GError **error)
{
  ts_data_error_set (
      error, TS_DATA_ERROR_TOO_LARGE, line, TS_NO_REMEDY,
      _ ("A value on line %zu is longer than 1 MiB, which is the limit. A quote there "
         "may never close."),
      line);
}

void
ts_layout_add_remark (TsLayout *layout, TsRemedy remedy, const char *format, gsize line,
                      const TsRow *row)
{
  const char *text = row->start;
  gsize length = row->end - row->start;
  g_autofree char *whole = NULL;
  g_autofree char *quoted = NULL;

  ts_vocabulary_trim (&text, &length);
  whole = g_strndup (text, length);
  quoted = ts_text_quote (whole);
  ts_warnings_add_curable (layout->remarks, remedy, g_strdup_printf (format, line, quoted));
}
