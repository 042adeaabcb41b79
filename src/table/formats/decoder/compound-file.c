#include "table/formats/decoder/compound-file.h"

#include "table/formats/refusals.h"

#define HEADER_BYTES 512
#define HEADER_SHIFT 30
#define HEADER_DIRECTORY 48
#define HEADER_MINI_TABLE 60
#define HEADER_MORE_TABLES 68
#define HEADER_TABLES 76

#define ENTRY_BYTES 128
#define ENTRY_START 116
#define ENTRY_SIZE 120

/* A stream shorter than this lies in small sectors, within the root entry's stream. */
#define MINI_LIMIT 4096
#define MINI_SECTOR_BYTES 64
#define LAST_SECTOR 0xfffffffau

/* Sectors, and the table that says which follows which. */
typedef struct
{
  const guint8 *bytes;
  gsize size, sector_size;
  GByteArray *table;
} Volume;

static guint32
read_word (const guint8 *bytes)
{
  return (guint32) ts_read_little (bytes, 4);
}

static gboolean
append_sector (const Volume *volume, guint32 sector, gsize most, GByteArray *stream)
{
  gsize start = sector * volume->sector_size;
  gsize size = MIN (most, volume->sector_size);

  /* A stream that outgrows the file has a circle in its chain. */
  if (start + size > volume->size || stream->len > volume->size)
    return FALSE;
  g_byte_array_append (stream, volume->bytes + start, size);
  return TRUE;
}

/* A @size of G_MAXSIZE reads to the end of the chain. NULL if the chain is broken. */
static GByteArray *
read_chain (const Volume *volume, guint32 sector, gsize size)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();

  while (stream->len < size && (sector <= LAST_SECTOR || size < G_MAXSIZE))
    {
      if (sector >= volume->table->len / 4
          || !append_sector (volume, sector, size - stream->len, stream))
        return NULL;
      sector = read_word (volume->table->data + 4 * (gsize) sector);
    }
  return g_steal_pointer (&stream);
}

static gboolean
read_table (const Volume *volume, const guint8 *header)
{
  g_autoptr (GByteArray) list = g_byte_array_new ();

  g_byte_array_append (list, header + HEADER_TABLES, HEADER_BYTES - HEADER_TABLES);
  for (guint32 next = read_word (header + HEADER_MORE_TABLES); next <= LAST_SECTOR;)
    {
      if (!append_sector (volume, next, G_MAXSIZE, list))
        return FALSE;
      next = read_word (list->data + list->len - 4);
      g_byte_array_set_size (list, list->len - 4);
    }
  for (guint at = 0; at < list->len && read_word (list->data + at) <= LAST_SECTOR; at += 4)
    if (!append_sector (volume, read_word (list->data + at), G_MAXSIZE, volume->table))
      return FALSE;
  return TRUE;
}

static GByteArray *
read_entry (const Volume *volume, const guint8 *entry)
{
  return read_chain (volume, read_word (entry + ENTRY_START), read_word (entry + ENTRY_SIZE));
}

static GByteArray *
read_small_entry (const Volume *volume, const guint8 *header, const guint8 *root,
                  const guint8 *entry)
{
  g_autoptr (GByteArray) sectors = read_entry (volume, root);
  g_autoptr (GByteArray) table =
      read_chain (volume, read_word (header + HEADER_MINI_TABLE), G_MAXSIZE);

  if (sectors == NULL || table == NULL)
    return NULL;
  return read_entry (&(Volume){ sectors->data, sectors->len, MINI_SECTOR_BYTES, table }, entry);
}

static gboolean
is_named (const guint8 *entry, const char *const *names)
{
  char name[32] = "";

  for (gsize i = 0; i + 1 < sizeof name; i++)
    name[i] = g_ascii_tolower ((char) entry[2 * i]);
  return g_strv_contains (names, name);
}

GByteArray *
ts_compound_file_read (GBytes *file, const char *const *names, GError **error)
{
  gsize size;
  const guint8 *header = g_bytes_get_data (file, &size);
  gsize sector_size = size > HEADER_BYTES && header[HEADER_SHIFT] == 12 ? 4096 : HEADER_BYTES;
  g_autoptr (GByteArray) table = g_byte_array_new ();
  g_autoptr (GByteArray) directory = NULL;
  Volume volume = { header + MIN (size, sector_size), size - sector_size, sector_size, table };
  GByteArray *stream = NULL;

  if (size > sector_size && read_table (&volume, header))
    directory = read_chain (&volume, read_word (header + HEADER_DIRECTORY), G_MAXSIZE);
  for (guint at = 0; directory != NULL; at += ENTRY_BYTES)
    {
      const guint8 *entry;

      if (at >= directory->len)
        {
          ts_refuse_no_table (error);
          return NULL;
        }
      if (!is_named (entry = directory->data + at, names))
        continue;
      stream = read_word (entry + ENTRY_SIZE) < MINI_LIMIT
                   ? read_small_entry (&volume, header, directory->data, entry)
                   : read_entry (&volume, entry);
      break;
    }
  if (stream == NULL)
    ts_refuse_damaged (error);
  return stream;
}
