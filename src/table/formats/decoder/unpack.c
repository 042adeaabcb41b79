#include "table/formats/decoder/unpack.h"

#include "base/error.h"
#include "base/memory.h"
#include "table/formats/refusals.h"

#include <archive.h>
#include <archive_entry.h>
#include <gio/gio.h>
#include <glib/gi18n.h>

#define BUFFER_BYTES (256 * 1024)
#define PACKED_BYTES 512
#define MAX_MEMBERS 100000

/* After this much, the size of the whole is judged from the share of the file that it took. */
#define TRIAL_BYTES (64 << 20)

struct _TsUnpacker
{
  struct archive *archive;
  struct archive_entry *entry;
  const guchar *file;
  gsize size, position;
  GConverter *gzip;
  gboolean gzip_ended, gzip_failed;
  double unpacked;
  char *name;
  char inflated[BUFFER_BYTES];
  char buffer[BUFFER_BYTES];
};

/* Small portions keep the position true to what has been unpacked. */
static la_ssize_t
read_packed (struct archive *archive, void *data, const void **bytes)
{
  TsUnpacker *unpacker = data;
  gsize n = MIN (unpacker->size - unpacker->position, PACKED_BYTES);

  *bytes = unpacker->file + unpacker->position;
  unpacker->position += n;
  return (la_ssize_t) n;
}

static gboolean
has_gzip (const TsUnpacker *unpacker)
{
  return unpacker->size - unpacker->position >= 2
         && memcmp (unpacker->file + unpacker->position, "\x1f\x8b", 2) == 0;
}

/* libarchive's own gzip filter never looks at the checksum, and so lets damage through. */
static la_ssize_t
read_gzip (struct archive *archive, void *data, const void **bytes)
{
  TsUnpacker *unpacker = data;
  gsize used, made = 0;

  *bytes = unpacker->inflated;
  while (made == 0 && (!unpacker->gzip_ended || has_gzip (unpacker)))
    {
      GConverterResult result;

      if (unpacker->gzip_ended)
        g_converter_reset (unpacker->gzip);
      result = g_converter_convert (unpacker->gzip, unpacker->file + unpacker->position,
                                    MIN (unpacker->size - unpacker->position, G_MAXINT),
                                    unpacker->inflated, BUFFER_BYTES, G_CONVERTER_NO_FLAGS, &used,
                                    &made, NULL);
      unpacker->gzip_failed |= result == G_CONVERTER_ERROR;
      if (unpacker->gzip_failed)
        return ARCHIVE_FATAL;
      unpacker->position += used;
      unpacker->gzip_ended = result == G_CONVERTER_FINISHED;
    }
  return (la_ssize_t) made;
}

static int
open_archive (TsUnpacker *unpacker)
{
  struct archive *archive = unpacker->archive;

  if (unpacker->size >= 2 && memcmp (unpacker->file, "PK", 2) == 0)
    {
      unpacker->position = unpacker->size;
      archive_read_support_format_zip_seekable (archive);
      return archive_read_open_memory (archive, unpacker->file, unpacker->size);
    }
  archive_read_support_filter_bzip2 (archive);
  archive_read_support_filter_xz (archive);
  archive_read_support_format_tar (archive);
  archive_read_support_format_raw (archive);
  archive_read_support_format_empty (archive);
  if (has_gzip (unpacker))
    unpacker->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  return archive_read_open (archive, unpacker, NULL,
                            unpacker->gzip != NULL ? read_gzip : read_packed, NULL);
}

TsUnpacker *
ts_unpacker_new (GBytes *file, GError **error)
{
  g_autoptr (TsUnpacker) unpacker = g_new0 (TsUnpacker, 1);

  unpacker->archive = archive_read_new ();
  unpacker->file = g_bytes_get_data (file, &unpacker->size);
  if (open_archive (unpacker) == ARCHIVE_OK)
    return g_steal_pointer (&unpacker);
  ts_refuse_damaged (error);
  return NULL;
}

void
ts_unpacker_free (TsUnpacker *unpacker)
{
  archive_read_free (unpacker->archive);
  g_clear_object (&unpacker->gzip);
  g_free (unpacker->name);
  g_free (unpacker);
}

static gboolean
is_raw (const TsUnpacker *unpacker)
{
  return archive_format (unpacker->archive) == ARCHIVE_FORMAT_RAW;
}

gboolean
ts_unpacker_next (TsUnpacker *unpacker, const char **name, GError **error)
{
  const char *path;
  int status;

  *name = NULL;
  if (unpacker->entry != NULL && is_raw (unpacker))
    return TRUE;
  /* To pass over a member of a tar archive is to unpack it. */
  if (unpacker->entry != NULL && archive_format (unpacker->archive) != ARCHIVE_FORMAT_ZIP
      && !ts_memory_check (unpacker->unpacked += (double) archive_entry_size (unpacker->entry),
                           error))
    return FALSE;

  do
    status = archive_read_next_header (unpacker->archive, &unpacker->entry);
  while (status >= ARCHIVE_WARN && status <= ARCHIVE_OK
         && archive_entry_filetype (unpacker->entry) != AE_IFREG);
  if (status < ARCHIVE_WARN || unpacker->gzip_failed)
    return ts_refuse_damaged (error);
  if (status == ARCHIVE_EOF)
    return TRUE;

  path = is_raw (unpacker) ? "" : archive_entry_pathname (unpacker->entry);
  g_free (unpacker->name);
  *name = unpacker->name = g_utf8_make_valid (path != NULL ? path : "?", -1);
  return TRUE;
}

gboolean
ts_unpacker_read (TsUnpacker *unpacker, const char **bytes, gsize *size, GError **error)
{
  la_ssize_t n;

  if (archive_entry_is_encrypted (unpacker->entry))
    {
      g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_SYNTAX,
                           _ ("The archive has a password. Unpack it, and open the table inside."));
      return FALSE;
    }
  if (!ts_memory_check ((double) archive_entry_size (unpacker->entry), error))
    return FALSE;
  if ((n = archive_read_data (unpacker->archive, unpacker->buffer, BUFFER_BYTES)) < 0)
    return ts_refuse_damaged (error);

  *bytes = unpacker->buffer;
  *size = n;
  unpacker->unpacked += (double) n;
  return unpacker->unpacked < TRIAL_BYTES
         || ts_memory_check (
             unpacker->unpacked
                 * (is_raw (unpacker) ? (double) unpacker->size / (double) unpacker->position : 1),
             error);
}

gboolean
ts_decode_members (GBytes *file, const char *unused, FILE *out, GError **error)
{
  g_autoptr (TsUnpacker) unpacker = ts_unpacker_new (file, error);
  g_autoptr (json_t) names = json_array ();
  const char *name;

  while (unpacker != NULL && ts_unpacker_next (unpacker, &name, error))
    {
      if (name == NULL || json_array_size (names) == MAX_MEMBERS)
        {
          ts_emit_summary (out, json_pack ("{sO}", "tables", names));
          return TRUE;
        }
      json_array_append_new (names, json_string (name));
    }
  return FALSE;
}

/* Returns the number of bytes, or -1. */
static gint64
copy_member (TsUnpacker *unpacker, FILE *out, GError **error)
{
  const char *bytes = NULL;
  gsize size = 0;

  for (gint64 total = 0; ts_unpacker_read (unpacker, &bytes, &size, error); total += (gint64) size)
    if (size == 0 || fwrite (bytes, 1, size, out) < size)
      return total;
  return -1;
}

gboolean
ts_decode_member (GBytes *file, const char *number, FILE *out, GError **error)
{
  g_autoptr (TsUnpacker) unpacker = ts_unpacker_new (file, error);
  const char *name = "";

  for (gint64 i = g_ascii_strtoll (number, NULL, 10); i >= 0 && name != NULL; i--)
    if (unpacker == NULL || !ts_unpacker_next (unpacker, &name, error))
      return FALSE;
  if (name == NULL || unpacker == NULL)
    return ts_refuse_damaged (error);

  ts_emit_summary (out,
                   json_pack ("{sI}", "size", (json_int_t) archive_entry_size (unpacker->entry)));
  if (copy_member (unpacker, out, error) < 0)
    return FALSE;

  /* The checksum of a packed tar archive is at its very end. */
  while (name != NULL && archive_format (unpacker->archive) != ARCHIVE_FORMAT_ZIP)
    if (!ts_unpacker_next (unpacker, &name, error))
      return FALSE;
  for (const void *rest; unpacker->gzip != NULL && !unpacker->gzip_ended;)
    if (read_gzip (NULL, unpacker, &rest) < 0)
      return ts_refuse_damaged (error);
  return TRUE;
}

static gboolean
check_total (GBytes *file, GError **error)
{
  g_autoptr (TsUnpacker) unpacker = ts_unpacker_new (file, error);
  const char *name;
  double total = 0;

  while (unpacker != NULL && ts_unpacker_next (unpacker, &name, error))
    {
      if (name == NULL)
        return ts_memory_check (total, error);
      total += (double) archive_entry_size (unpacker->entry);
    }
  return FALSE;
}

gboolean
ts_decode_npz (GBytes *file, const char *unused, FILE *out, GError **error)
{
  g_autoptr (TsUnpacker) unpacker =
      check_total (file, error) ? ts_unpacker_new (file, error) : NULL;
  const char *name;

  ts_emit_summary (out, json_object ());
  while (unpacker != NULL && ts_unpacker_next (unpacker, &name, error))
    {
      g_autofree char *stem = NULL;
      gint64 size;

      if (name == NULL)
        return TRUE;
      if (!g_str_has_suffix (name, ".npy") || g_str_has_prefix (name, "__MACOSX/"))
        continue;
      stem = g_strndup (name, strlen (name) - strlen (".npy"));
      ts_emit_name (out, stem, archive_entry_size (unpacker->entry));
      if ((size = copy_member (unpacker, out, error)) != archive_entry_size (unpacker->entry))
        return size >= 0 && ts_refuse_damaged (error);
    }
  return FALSE;
}
