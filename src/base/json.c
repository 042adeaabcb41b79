#include "base/json.h"

#include <math.h>

json_t *
ts_json_number (double value)
{
  return isfinite (value) ? json_real (value) : json_null ();
}

json_t *
ts_json_strings (const char *const *strings)
{
  json_t *array = json_array ();

  for (; strings != NULL && *strings != NULL; strings++)
    json_array_append_new (array, json_string (*strings));
  return array;
}

json_t *
ts_json_floats (const float *values, gsize n)
{
  json_t *array = json_array ();

  for (gsize i = 0; i < n; i++)
    json_array_append_new (array, ts_json_number (values[i]));
  return array;
}

double
ts_json_get_number (const json_t *json)
{
  return json_is_number (json) ? json_number_value (json) : NAN;
}

GStrv
ts_json_dup_strings (const json_t *json)
{
  g_auto (GStrv) strings = g_new0 (char *, json_array_size (json) + 1);

  for (gsize i = 0; i < json_array_size (json); i++)
    if ((strings[i] = g_strdup (json_string_value (json_array_get (json, i)))) == NULL)
      return NULL;
  return json_is_array (json) ? g_steal_pointer (&strings) : NULL;
}

json_t *
ts_json_parse (const char *text, gsize size, json_error_t *problem)
{
  gsize mark = size >= 3 && memcmp (text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;

  return json_loadb (size > 0 ? text + mark : "", size - mark, 0, problem);
}
