#include "table/formats/arrays/octave.h"

#include "table/formats/refusals.h"

#include <math.h>

#define NAME "# name: "

gboolean
ts_octave_recognise (const GString *start)
{
  return (g_str_has_prefix (start->str, "# Created by Octave")
          || g_str_has_prefix (start->str, NAME))
         && strstr (start->str, "\n# type: ") != NULL;
}

/* The rest of the next line, if it begins with @key. */
static char *
take_line (const char **p, const char *key)
{
  const char *start;

  *p += strspn (*p, "\r\n");
  if (!g_str_has_prefix (*p, key))
    return NULL;
  start = *p + strlen (key);
  *p = start + strcspn (start, "\r\n");
  return g_strndup (start, *p - start);
}

static gboolean
take_shape (TsArray *array, const char **p)
{
  g_autofree char *count = take_line (p, "# ndims: ");
  g_autofree char *rows = take_line (p, "# rows: ");
  g_autofree char *columns = take_line (p, "# columns: ");
  guint64 n = 2;

  if (count != NULL ? !g_ascii_string_to_unsigned (count, 10, 1, TS_MAX_DIMENSIONS, &n, NULL)
                    : rows == NULL || columns == NULL)
    return FALSE;
  array->n_dimensions = (int) n;
  array->by_column = count != NULL;
  for (int i = 0; i < array->n_dimensions; i++)
    array->shape[i] = count != NULL ? g_ascii_strtoull (*p, (char **) p, 10)
                                    : g_ascii_strtoull (i == 0 ? rows : columns, NULL, 10);
  return TRUE;
}

static GBytes *
take_numbers (const char **p)
{
  GByteArray *numbers = g_byte_array_new ();

  for (;;)
    {
      char *end;
      double value = g_ascii_strtod (*p += strspn (*p, " \r\n"), &end);

      if (end == *p && !g_str_has_prefix (*p, "NA"))
        return g_byte_array_free_to_bytes (numbers);
      value = end == *p ? NAN : value;
      *p = end == *p ? end + 2 : end;
      g_byte_array_append (numbers, (const guint8 *) &value, sizeof value);
    }
}

gboolean
ts_octave_parse (GBytes *bytes, GPtrArray *arrays, GError **error)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  for (const char *p = text; (p = strstr (p, NAME)) != NULL;)
    {
      g_autofree char *name = take_line (&p, NAME);
      g_autofree char *type = take_line (&p, "# type: ");
      g_autoptr (GBytes) numbers = NULL;
      TsArray *array;

      if (type == NULL
          || !g_regex_match_simple ("^(global )?(bool |float |u?int\\d+ )?matrix$", type,
                                    G_REGEX_RAW, 0))
        continue;
      g_ptr_array_add (arrays, array = ts_array_new (name));
      ts_array_add_field (array,
                          (TsField){ NULL, 'f', G_BYTE_ORDER == G_BIG_ENDIAN, sizeof (double) });
      if (!take_shape (array, &p))
        return ts_refuse_damaged (error);
      numbers = take_numbers (&p);
      if (!ts_array_set_data (array, numbers, 0, error))
        return FALSE;
    }
  return TRUE;
}
