/* The input is an .xls file, or else the XML files of an .xlsx with a form feed between them. The
 * decoder's readers run in this process, where a crash cannot pass for a damaged file. */

#include "fuzz/fuzz.h"
#include "table/formats/decoder/xls.h"
#include "table/formats/decoder/xlsx.h"

#include <archive.h>
#include <archive_entry.h>

static GBytes *
pack (const char *bytes, gsize size)
{
  static const char *const names[] = { "xl/_rels/workbook.xml.rels", "xl/workbook.xml",
                                       "xl/styles.xml", "xl/sharedStrings.xml",
                                       "xl/worksheets/sheet2.xml" };
  struct archive *zip = archive_write_new ();
  gsize room = size + 65536, used;
  char *packed = g_malloc (room);

  archive_write_set_format_zip (zip);
  archive_write_zip_set_compression_store (zip);
  archive_write_set_bytes_per_block (zip, 0);
  archive_write_open_memory (zip, packed, room, &used);
  for (gsize i = 0, at = 0; i < G_N_ELEMENTS (names) && at < size; i++)
    {
      struct archive_entry *entry = archive_entry_new ();
      const char *end = memchr (bytes + at, '\f', size - at);
      gsize length = end != NULL ? (gsize) (end - bytes) - at : size - at;

      archive_entry_set_pathname (entry, names[i]);
      archive_entry_set_filetype (entry, AE_IFREG);
      archive_entry_set_size (entry, (la_int64_t) length);
      archive_write_header (zip, entry);
      archive_write_data (zip, bytes + at, length);
      archive_entry_free (entry);
      at += length + 1;
    }
  archive_write_free (zip);
  return g_bytes_new_take (packed, used);
}

int
LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size)
{
  gboolean is_xls = size > 0 && *bytes == 0xd0;
  g_autoptr (GBytes) file = is_xls ? g_bytes_new (bytes, size) : pack ((const char *) bytes, size);
  g_autoptr (GError) error = NULL;
  FILE *out = fopen ("/dev/null", "w");

  g_assert_nonnull (out);
  ts_fuzz_check ((is_xls ? ts_decode_xls : ts_decode_xlsx) (file, is_xls ? NULL : "2", out, &error),
                 &error);
  fclose (out);
  return 0;
}
