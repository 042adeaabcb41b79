#include "table/formats/decoder/matlab.h"

#include "base/error.h"
#include "base/memory.h"
#include "table/formats/arrays/array.h"
#include "table/formats/refusals.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <matio.h>
#include <unistd.h>

#define HEADER_BYTES 128
#define TAG_BYTES 8

/* matio tells its log of a fault, and then often carries on with what it has. */
static gboolean complained;

static void
note_complaint (int level, const char *message)
{
  complained |= level == MATIO_LOG_LEVEL_ERROR || level == MATIO_LOG_LEVEL_CRITICAL;
}

static guint32
read_word (const guint8 *bytes, gboolean big_endian)
{
  guint32 word;

  memcpy (&word, bytes, sizeof word);
  return big_endian ? GUINT32_FROM_BE (word) : GUINT32_FROM_LE (word);
}

/* Unpacks a variable to nowhere: all of it, which tests its checksum, or only the tag with its
 * size. Returns that size, or -1. */
static double
inflate_variable (const guint8 *bytes, gsize size, gboolean big_endian, gboolean whole)
{
  g_autoptr (GInputStream) packed =
      g_memory_input_stream_new_from_data (bytes, (gssize) size, NULL);
  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (packed, G_CONVERTER (zlib));
  guint8 tag[TAG_BYTES], rest[65536];
  gssize n = g_input_stream_read (stream, tag, sizeof tag, NULL, NULL);

  if (n != sizeof tag)
    return -1;
  for (double left = read_word (tag + 4, big_endian); whole && n > 0; left -= (double) n)
    n = left < -TAG_BYTES ? -1 : g_input_stream_read (stream, rest, sizeof rest, NULL, NULL);
  return n < 0 ? -1.0 : read_word (tag + 4, big_endian);
}

/* matio fills what is missing from a cut file with zeros. */
static gboolean
check_version_5 (GBytes *file, gboolean whole, GError **error)
{
  gsize size, at = HEADER_BYTES;
  const guint8 *bytes = g_bytes_get_data (file, &size);
  gboolean big_endian = size >= at && bytes[at - 2] == 'M';
  double total = 0;

  while (at + TAG_BYTES <= size)
    {
      gboolean is_packed = read_word (bytes + at, big_endian) == MAT_T_COMPRESSED;
      gsize length = read_word (bytes + at + 4, big_endian);
      double unpacked = (double) length;

      at += TAG_BYTES;
      if (length > size - at
          || (is_packed
              && (unpacked = inflate_variable (bytes + at, length, big_endian, whole)) < 0))
        return ts_refuse_damaged (error);
      at += length;
      total += unpacked;
    }
  return at == size ? ts_memory_check (total, error) : ts_refuse_damaged (error);
}

static char *
name_type (enum matio_types type)
{
  static const char kinds[] = {
    [MAT_T_INT8] = 'i',   [MAT_T_UINT8] = 'u',  [MAT_T_INT16] = 'i', [MAT_T_UINT16] = 'u',
    [MAT_T_INT32] = 'i',  [MAT_T_UINT32] = 'u', [MAT_T_INT64] = 'i', [MAT_T_UINT64] = 'u',
    [MAT_T_SINGLE] = 'f', [MAT_T_DOUBLE] = 'f',
  };

  if (type >= G_N_ELEMENTS (kinds) || kinds[type] == 0)
    return NULL;
  return g_strdup_printf ("'%s%c%zu'", TS_NATIVE_ORDER, kinds[type], Mat_SizeOf (type));
}

static gboolean
emit_sparse (const matvar_t *variable, const char *name, const char *type, FILE *out,
             GError **error)
{
  const mat_sparse_t *sparse = variable->data;
  gsize item = Mat_SizeOf (variable->data_type), rows = variable->dims[0],
        columns = variable->dims[1];
  g_autofree char *dense = NULL;

  if (!ts_memory_check (2.0 * (double) rows * (double) columns * (double) item, error))
    return FALSE;
  dense = g_malloc0 (rows * columns * item + 1);
  for (gsize column = 0; column < columns && column + 1 < sparse->njc; column++)
    for (gsize i = sparse->jc[column]; i < sparse->jc[column + 1]; i++)
      {
        if (i >= MIN (sparse->nir, sparse->ndata) || sparse->ir[i] >= rows)
          return ts_refuse_damaged (error);
        memcpy (dense + (column * rows + sparse->ir[i]) * item, (char *) sparse->data + i * item,
                item);
      }
  ts_emit_array (out, name, type, 2, variable->dims, TRUE, dense, rows * columns * item);
  return TRUE;
}

/* Adds each row of a matrix of characters. */
static void
add_strings (const matvar_t *variable, GPtrArray *strings)
{
  gboolean is_utf8 = variable->data_type == MAT_T_UTF8;
  gboolean is_wide = !is_utf8 && variable->data_size == 2;
  glong n = 0;
  g_autofree gunichar *characters =
      variable->data == NULL ? NULL
      : is_wide ? g_utf16_to_ucs4 (variable->data, (glong) variable->nbytes / 2, NULL, &n, NULL)
                : g_utf8_to_ucs4 (variable->data, (glong) variable->nbytes, NULL, &n, NULL);
  gsize rows = CLAMP (variable->dims[0], 1, (gsize) MAX (n, 1));

  for (gsize row = 0; row < rows; row++)
    {
      GString *text = g_string_new (NULL);

      for (gsize i = row; characters != NULL && i < (gsize) n; i += rows)
        g_string_append_unichar (text, characters[i]);
      g_ptr_array_add (strings, g_string_free (text, FALSE));
    }
}

/* FALSE unless each cell is one string. */
static gboolean
add_cells (matvar_t *variable, gsize n, GPtrArray *strings)
{
  for (gsize i = 0; i < n; i++)
    {
      const matvar_t *cell = Mat_VarGetCell (variable, (int) i);

      if (cell == NULL || cell->class_type != MAT_C_CHAR || cell->rank != 2 || cell->dims[0] > 1)
        return FALSE;
      add_strings (cell, strings);
    }
  return TRUE;
}

static gboolean
emit_variable (matvar_t *variable, const char *name, FILE *out, GError **error)
{
  g_autoptr (GPtrArray) strings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *type = variable->isComplex ? NULL : name_type (variable->data_type);
  gsize n = 1;

  if (variable->rank < 2 || variable->rank > TS_MAX_DIMENSIONS || variable->data == NULL)
    return TRUE;
  for (int i = 0; i < variable->rank; i++)
    n *= variable->dims[i];

  if (variable->class_type == MAT_C_CHAR)
    {
      add_strings (variable, strings);
      return ts_emit_strings (out, name, 1, &(gsize){ strings->len }, TRUE, strings, error);
    }
  if (variable->class_type == MAT_C_CELL && add_cells (variable, n, strings))
    return ts_emit_strings (out, name, variable->rank, variable->dims, TRUE, strings, error);
  if (variable->class_type == MAT_C_SPARSE && type != NULL)
    return emit_sparse (variable, name, type, out, error);
  ts_emit_array (out, name, type, variable->rank, variable->dims, TRUE, variable->data,
                 type != NULL ? variable->nbytes : 0);
  return TRUE;
}

static gboolean
emit_with_fields (matvar_t *variable, FILE *out, GError **error)
{
  if (variable->class_type != MAT_C_STRUCT)
    return emit_variable (variable, variable->name, out, error);

  for (guint i = 0; variable->rank == 2 && variable->dims[0] * variable->dims[1] == 1
                    && i < Mat_VarGetNumberOfFields (variable);
       i++)
    {
      matvar_t *field = Mat_VarGetStructFieldByIndex (variable, i, 0);
      g_autofree char *name =
          g_strconcat (variable->name, ".", Mat_VarGetStructFieldnames (variable)[i], NULL);

      if (field != NULL && !emit_variable (field, name, out, error))
        return FALSE;
    }
  return TRUE;
}

/* Version 7.3 is HDF5, which opens only a file that has a real name. */
static mat_t *
open_copy (GBytes *file)
{
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("thetascope-XXXXXX.mat", &path, NULL);
  FILE *copy = fd >= 0 ? fdopen (fd, "w") : NULL;
  mat_t *mat = NULL;

  if (copy == NULL)
    return NULL;
  fwrite (g_bytes_get_data (file, NULL), 1, g_bytes_get_size (file), copy);
  if (fclose (copy) == 0)
    mat = Mat_Open (path, MAT_ACC_RDONLY);
  g_unlink (path);
  return mat;
}

/* Before anything is read, so that a small file cannot fill the memory first. */
static gboolean
check_sizes (mat_t *mat, GError **error)
{
  double total = 0;

  for (matvar_t *variable; (variable = Mat_VarReadNextInfo (mat)) != NULL; Mat_VarFree (variable))
    {
      double size = variable->class_type >= MAT_C_DOUBLE && variable->class_type <= MAT_C_UINT64
                        ? (double) Mat_SizeOfClass (variable->class_type)
                        : 0;

      for (int i = 0; i < variable->rank; i++)
        size *= (double) variable->dims[i];
      total += size;
    }
  Mat_Rewind (mat);
  return ts_memory_check (total, error);
}

gboolean
ts_decode_matlab (GBytes *file, const char *unused, FILE *out, GError **error)
{
  const char *start = g_bytes_get_region (file, 1, 0, HEADER_BYTES);
  gboolean is_hdf5 = start != NULL && strncmp (start, "MATLAB 7.3", 10) == 0;
  gboolean is_4 =
      memchr (g_bytes_get_data (file, NULL), 0, MIN (4, g_bytes_get_size (file))) != NULL;
  gboolean done;
  mat_t *mat;

  if (!is_hdf5 && !is_4
      && (!check_version_5 (file, FALSE, error) || !check_version_5 (file, TRUE, error)))
    return FALSE;
  /* Only newer versions of matio declare the message const. */
  Mat_LogInitFunc ("", (gpointer) note_complaint);
  if ((mat = is_hdf5 ? open_copy (file) : Mat_Open ("/dev/fd/0", MAT_ACC_RDONLY)) == NULL)
    return ts_refuse_damaged (error);

  done = check_sizes (mat, error);
  ts_emit_summary (out, json_object ());
  for (matvar_t *variable; done && (variable = Mat_VarReadNext (mat)) != NULL;
       Mat_VarFree (variable))
    if (variable->name != NULL && *variable->name != '\0' && !complained)
      done = emit_with_fields (variable, out, error);
  Mat_Close (mat);
  return done && (!complained || ts_refuse_damaged (error));
}
