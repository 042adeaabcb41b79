#include "table/formats/arrays/idx.h"

#include "table/formats/refusals.h"

static const TsField types[] = {
  [0x08] = { NULL, 'u', TRUE, 1 }, [0x09] = { NULL, 'i', TRUE, 1 }, [0x0b] = { NULL, 'i', TRUE, 2 },
  [0x0c] = { NULL, 'i', TRUE, 4 }, [0x0d] = { NULL, 'f', TRUE, 4 }, [0x0e] = { NULL, 'f', TRUE, 8 },
};

gboolean
ts_idx_recognise (const GString *start)
{
  const guchar *bytes = (const guchar *) start->str;

  return start->len >= 4 && bytes[0] == 0 && bytes[1] == 0 && bytes[2] < G_N_ELEMENTS (types)
         && types[bytes[2]].size > 0 && bytes[3] >= 1 && bytes[3] <= TS_MAX_DIMENSIONS;
}

TsArray *
ts_idx_parse (GBytes *bytes, GError **error)
{
  g_autoptr (TsArray) array = ts_array_new ("");
  const guchar *magic = g_bytes_get_data (bytes, NULL);
  gsize offset = 4;

  ts_array_add_field (array, types[magic[2]]);
  for (; array->n_dimensions < magic[3]; offset += 4)
    {
      const void *written = g_bytes_get_region (bytes, 4, offset, 1);
      guint32 size;

      if (written == NULL)
        {
          ts_refuse_damaged (error);
          return NULL;
        }
      memcpy (&size, written, sizeof size);
      array->shape[array->n_dimensions++] = GUINT32_FROM_BE (size);
    }
  return ts_array_set_data (array, bytes, offset, error) ? g_steal_pointer (&array) : NULL;
}

GStrv
ts_idx_name_labels (const char *name)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const char *slash = strrchr (name, '/');
  g_autofree char *folder = g_strndup (name, slash != NULL ? slash + 1 - name : 0);
  g_autoptr (GString) base = g_string_new (name + strlen (folder));

  if (g_string_replace (base, "images", "labels", 0) == 0)
    return g_strv_builder_end (names);

  g_string_replace (base, "idx3", "idx1", 0);
  g_string_replace (base, "ubyte.gz", "ubyte", 0);
  /* Browsers and unpacking programs turn the dash before "idx" into a dot, and may do so for one
   * file of the pair alone. */
  for (int i = 0; i < 2; i++)
    {
      g_autofree char *plain = g_strconcat (folder, base->str, NULL);
      g_autofree char *packed = g_strconcat (plain, ".gz", NULL);

      g_strv_builder_add_many (names, plain, packed, NULL);
      if (g_string_replace (base, "-idx", ".idx", 0) == 0)
        g_string_replace (base, ".idx", "-idx", 0);
    }
  return g_strv_builder_end (names);
}
