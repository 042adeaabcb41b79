#include "cli/print.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

void
ts_print_line (FILE *stream, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *safe = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  safe = ts_text_escape_controls (text);
  fprintf (stream, "%s\n", safe);
}

void
ts_print_warning (const char *warning)
{
  if (warning != NULL)
    ts_print_line (stderr, _ ("Warning: %s"), warning);
}

void
ts_print_warnings (const TsWarnings *warnings)
{
  g_auto (GStrv) texts = ts_warnings_spell_out (warnings);

  for (char **text = texts; *text != NULL; text++)
    ts_print_warning (*text);
}

json_t *
ts_print_warnings_to_json (const TsWarnings *warnings)
{
  g_auto (GStrv) texts = ts_warnings_spell_out (warnings);

  return ts_json_strings ((const char *const *) texts);
}

char *
ts_print_format_amount (double amount)
{
  if (!isfinite (amount))
    return g_strdup ("—");
  return fabs (amount) >= 1000 && fabs (amount) < 1e9 ? g_strdup_printf ("%.0f", amount)
                                                      : ts_text_format_number (amount, 4);
}

void
ts_print_json (const json_t *json)
{
  json_dumpf (json, stdout, JSON_INDENT (2) | JSON_REAL_PRECISION (DBL_DIG));
  putchar ('\n');
}

static void
widen_columns (GArray *widths, GStrv cells)
{
  g_array_set_size (widths, MAX (widths->len, g_strv_length (cells)));
  for (guint i = 0; cells[i] != NULL; i++)
    {
      g_autofree char *cell = ts_text_escape_controls (cells[i]);
      int *width = &g_array_index (widths, int, i);

      *width = MAX (*width, ts_text_measure_width (cell));
    }
}

static void
print_row (GStrv cells, const GArray *widths, guint n_left)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; cells[i] != NULL; i++)
    {
      g_autofree char *cell = ts_text_escape_controls (cells[i]);
      int padding = g_array_index (widths, int, i) - ts_text_measure_width (cell);

      g_string_append_printf (line, "%*s%s%*s  ", i < n_left ? 0 : padding, "", cell,
                              i < n_left ? padding : 0, "");
    }
  puts (g_strchomp (line->str));
}

void
ts_print_table (const GPtrArray *rows, guint n_left)
{
  g_autoptr (GArray) widths = g_array_new (FALSE, TRUE, sizeof (int));

  for (guint row = 0; row < rows->len; row++)
    widen_columns (widths, g_ptr_array_index (rows, row));
  for (guint row = 0; row < rows->len; row++)
    print_row (g_ptr_array_index (rows, row), widths, n_left);
}
