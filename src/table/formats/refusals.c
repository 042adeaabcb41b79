#include "table/formats/refusals.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

gboolean
ts_refuse_damaged (GError **error)
{
  g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_DAMAGED,
                       _ ("The file is damaged or cut short. Download or save it again."));
  return FALSE;
}

gboolean
ts_refuse_no_table (GError **error)
{
  g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_NOT_A_TABLE,
                       _ ("The file holds no table that can be read. Export its data as CSV, and "
                          "open that."));
  return FALSE;
}

static gboolean
is_alike (const char *name, const char *wanted)
{
  const char *slash = strrchr (name, '/');
  g_autofree char *a = ts_text_fold (slash != NULL && !strchr (wanted, '/') ? slash + 1 : name);
  g_autofree char *b = ts_text_fold (wanted);

  return g_str_equal (a, b);
}

int
ts_find_table (const char *const *tables, const char *wanted, GError **error)
{
  int n = (int) g_strv_length ((GStrv) tables);
  g_autofree char *quoted = ts_text_quote (wanted);
  g_autofree char *list = ts_text_quote_list (tables);
  guint64 number;

  for (int i = 0; i < n; i++)
    if (g_str_equal (tables[i], wanted))
      return i;
  if (n > 0 && g_ascii_string_to_unsigned (wanted, 10, 1, n, &number, NULL))
    return (int) number - 1;
  for (int i = 0; i < n; i++)
    if (is_alike (tables[i], wanted))
      return i;

  ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_CHOICE, TS_REMEDY ("table"),
                _ ("The file has no table %s. Choose from %s."), quoted, list);
  return -1;
}
