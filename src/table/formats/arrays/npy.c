#include "table/formats/arrays/npy.h"

#include "table/formats/refusals.h"

#define VERSION_AT 6
#define LENGTH_AT 8

/* Passes over @word, and the spaces before it, if it comes next. */
static gboolean
accept_word (const char **p, const char *word)
{
  *p += strspn (*p, " ");
  if (!g_str_has_prefix (*p, word))
    return FALSE;
  *p += strlen (word);
  return TRUE;
}

static char *
take_string (const char **p)
{
  const char *start, *end;

  if ((!accept_word (p, "'") && !accept_word (p, "\"")) || (end = strchr (*p, (*p)[-1])) == NULL)
    return NULL;
  start = *p;
  *p = end + 1;
  return g_strndup (start, end - start);
}

static double
find_seconds (const char *unit)
{
  static const struct
  {
    const char *name;
    double seconds;
  } units[] = { { "[W]", 604800 }, { "[D]", 86400 }, { "[h]", 3600 },  { "[m]", 60 },
                { "[s]", 1 },      { "[ms]", 1e-3 }, { "[us]", 1e-6 }, { "[ns]", 1e-9 } };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (unit, units[i].name))
      return units[i].seconds;
  return 0;
}

/* A type such as '<f8'. */
static gboolean
take_field (TsArray *array, const char **p, const char *name)
{
  g_autofree char *type = take_string (p);
  guint32 count;
  char *unit;

  if (type == NULL || strlen (type) < 3)
    return FALSE;
  count = MIN (g_ascii_strtoull (type + 2, &unit, 10), G_MAXINT / 4);
  return ts_array_add_field (array, (TsField){ g_strdup (name), type[1], *type == '>',
                                               (gsize) count * (type[1] == 'U' ? 4 : 1),
                                               .seconds = find_seconds (unit) });
}

/* One type, or a record's list of ('name', 'type'). */
static gboolean
take_fields (TsArray *array, const char **p)
{
  if (!accept_word (p, "["))
    return take_field (array, p, NULL);

  while (accept_word (p, "("))
    {
      g_autofree char *name = take_string (p);

      if (name == NULL || !accept_word (p, ",") || !take_field (array, p, name)
          || !accept_word (p, ")"))
        return FALSE;
      accept_word (p, ",");
    }
  return accept_word (p, "]");
}

static gboolean
take_shape (TsArray *array, const char **p)
{
  if (!accept_word (p, "("))
    return FALSE;

  while (!accept_word (p, ")"))
    {
      if (!g_ascii_isdigit (**p) || array->n_dimensions == TS_MAX_DIMENSIONS)
        return FALSE;
      array->shape[array->n_dimensions++] = g_ascii_strtoull (*p, (char **) p, 10);
      accept_word (p, "L"); /* as Python 2 wrote it */
      accept_word (p, ",");
    }
  return TRUE;
}

/* What follows @key, or nothing. */
static const char *
find_value (const char *header, const char *key)
{
  const char *found = strstr (header, key);

  return found != NULL ? found + strlen (key) : "";
}

/* Sets @end to where the items begin. */
static char *
dup_header (GBytes *bytes, gsize *end)
{
  gsize size;
  const guchar *file = g_bytes_get_data (bytes, &size);
  gsize start, length = 0;

  if (size < LENGTH_AT + 4 || memcmp (file, TS_NPY_MAGIC, VERSION_AT) != 0)
    return NULL;
  start = LENGTH_AT + (file[VERSION_AT] == 1 ? 2 : 4);
  for (gsize i = start; i-- > LENGTH_AT;)
    length = length << 8 | file[i];
  *end = start + length;
  return *end > size ? NULL
                     : g_convert ((const char *) file + start, (gssize) length, "UTF-8",
                                  file[VERSION_AT] < 3 ? "ISO-8859-1" : "UTF-8", NULL, NULL, NULL);
}

TsArray *
ts_npy_parse (const char *name, GBytes *bytes, GError **error)
{
  g_autoptr (TsArray) array = ts_array_new (name);
  gsize end = 0;
  g_autofree char *header = dup_header (bytes, &end);
  const char *p = header != NULL ? find_value (header, "'shape':") : "";

  if (header == NULL || !g_utf8_validate (header, -1, NULL) || !take_shape (array, &p))
    {
      ts_refuse_damaged (error);
      return NULL;
    }
  p = find_value (header, "'fortran_order':");
  array->by_column = accept_word (&p, "True");
  p = find_value (header, "'descr':");
  if (!take_fields (array, &p))
    {
      g_array_set_size (array->fields, 0);
      array->item_size = 0;
    }
  return ts_array_set_data (array, bytes, end, error) ? g_steal_pointer (&array) : NULL;
}
