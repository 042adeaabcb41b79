#include "table/formats/arrays/arrays.h"

#include "table/formats/arrays/flatten.h"
#include "table/formats/arrays/idx.h"
#include "table/formats/arrays/npy.h"
#include "table/formats/arrays/octave.h"
#include "table/formats/refusals.h"

#define HDF5_MAGIC "\x89HDF\r\n\x1a\n"
#define MAX_ARRAYS 20000

typedef enum
{
  KIND_NONE,
  KIND_NPY,
  KIND_NPZ,
  KIND_IDX,
  KIND_OCTAVE,
  KIND_MATLAB,
  KIND_HDF5,
} Kind;

static const char *const labels[] = {
  [KIND_NPY] = "NumPy",     [KIND_NPZ] = "NumPy",     [KIND_IDX] = "idx",
  [KIND_OCTAVE] = "Octave", [KIND_MATLAB] = "MATLAB", [KIND_HDF5] = "HDF5",
};

/* Version 4 has no signature. It begins with a small code, two sizes, a flag and a name. */
static gboolean
is_matlab_4 (const GString *start)
{
  guint32 words[5];

  if (start->len <= sizeof words)
    return FALSE;
  memcpy (words, start->str, sizeof words);
  return words[0] <= 52 && words[0] % 10 <= 2 && words[3] <= 1 && words[4] >= 2
         && g_ascii_isalpha (start->str[sizeof words])
         && strlen (start->str + sizeof words) + 1 == words[4];
}

static Kind
find_kind (const GString *start)
{
  if (g_str_has_prefix (start->str, TS_NPY_MAGIC))
    return KIND_NPY;
  if (g_str_has_prefix (start->str, "MATLAB 5.0 MAT-file")
      || g_str_has_prefix (start->str, "MATLAB 7.3 MAT-file")
      || ts_start_has (start, 124, "\0\1IM", 4) || is_matlab_4 (start))
    return KIND_MATLAB;
  /* An HDF5 file may begin with a block of the user's own. */
  for (gsize at = 0; at < start->len; at = MAX (512, 2 * at))
    if (ts_start_has (start, at, HDF5_MAGIC, strlen (HDF5_MAGIC)))
      return KIND_HDF5;
  if (ts_idx_recognise (start))
    return KIND_IDX;
  return ts_octave_recognise (start) ? KIND_OCTAVE : KIND_NONE;
}

static Kind
find_kind_of_file (GBytes *file)
{
  g_autoptr (GString) start = g_string_new_len (
      g_bytes_get_data (file, NULL), (gssize) MIN (g_bytes_get_size (file), TS_START_BYTES));

  return g_str_has_prefix (start->str, "PK\3\4") ? KIND_NPZ : find_kind (start);
}

/* The decoder writes each array as its name, a NUL, a size, and that many bytes of an .npy file. */
static gboolean
split_arrays (GBytes *bytes, GPtrArray *arrays, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize at = 0, length; at < size && arrays->len < MAX_ARRAYS; at += length)
    {
      const char *name = data + at;
      g_autoptr (GBytes) npy = NULL;
      TsArray *array;

      at += strnlen (name, size - at) + 1 + sizeof length;
      if (at > size)
        return ts_refuse_damaged (error);
      memcpy (&length, data + at - sizeof length, sizeof length);
      if (length > size - at)
        return ts_refuse_damaged (error);
      npy = g_bytes_new_from_bytes (bytes, at, length);
      if ((array = ts_npy_parse (name, npy, error)) == NULL)
        return FALSE;
      g_ptr_array_add (arrays, array);
    }
  return TRUE;
}

static gboolean
decode (const char *command, GBytes *file, GPtrArray *arrays, TsJob *job, GError **error)
{
  g_autoptr (TsDecoding) decoding = ts_decoding_start (command, NULL, file, job, error);
  g_autoptr (GBytes) bytes =
      decoding != NULL ? ts_input_read_whole (ts_decoding_get_stream (decoding), job, error) : NULL;

  return bytes != NULL && ts_decoding_finish (decoding, job, error)
         && split_arrays (bytes, arrays, error);
}

gboolean
ts_arrays_recognise (GBytes *file)
{
  return find_kind_of_file (file) != KIND_NONE;
}

GPtrArray *
ts_arrays_parse (GBytes *file, TsJob *job, GError **error)
{
  g_autoptr (GPtrArray) arrays = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_array_free);
  Kind kind = find_kind_of_file (file);
  gboolean done;

  if (kind == KIND_NPY || kind == KIND_IDX)
    {
      TsArray *array =
          kind == KIND_NPY ? ts_npy_parse ("", file, error) : ts_idx_parse (file, error);

      if ((done = array != NULL))
        g_ptr_array_add (arrays, array);
    }
  else if (kind == KIND_OCTAVE)
    done = ts_octave_parse (file, arrays, error);
  else
    done = decode (kind == KIND_NPZ    ? "npz"
                   : kind == KIND_HDF5 ? "hdf5"
                                       : "matlab",
                   file, arrays, job, error);
  return done ? g_steal_pointer (&arrays) : NULL;
}

static gboolean
add_parts (TsReader *reader, GPtrArray *pairs, const TsPair *train, gboolean is_matlab,
           const TsDataOptions *options, GError **error)
{
  TsDeclarations *declarations = ts_table_builder_declare (reader->builder);

  for (guint i = 0; i < pairs->len; i++)
    {
      const TsPair *pair = pairs->pdata[i];
      g_autoptr (TsTableBuilder) builder = NULL;
      TsTable **part;

      /* Rows without their targets cannot be scored. They are still there to choose. */
      if (pair->part == TS_PAIR_TRAIN || g_strcmp0 (pair->family, train->family) != 0
          || (pair->target == NULL) != (train->target == NULL))
        continue;
      part = &declarations->held_out[pair->part - TS_PAIR_VALIDATION];
      if (*part == NULL
          && ((builder = ts_flatten_pair (pair, train, is_matlab, reader, options, error)) == NULL
              || (*part = ts_table_builder_finish (builder, pair->name, error)) == NULL))
        return FALSE;
    }
  return TRUE;
}

gboolean
ts_arrays_open (TsReader *reader, GBytes *file, const TsDataOptions *options, GError **error)
{
  Kind kind = find_kind_of_file (file);
  gboolean is_matlab = kind == KIND_MATLAB || kind == KIND_OCTAVE;
  g_autoptr (GPtrArray) arrays = ts_arrays_parse (file, reader->job, error);
  g_autoptr (GPtrArray) pairs = arrays != NULL ? ts_pair_arrays (arrays, reader->for_labels) : NULL;
  g_autofree const char **names = NULL;
  const TsPair *pair;
  int chosen = 0;

  if (pairs == NULL)
    return FALSE;
  if (pairs->len == 0)
    return ts_refuse_no_table (error);

  names = g_new0 (const char *, pairs->len + 1);
  for (guint i = 0; i < pairs->len; i++)
    names[i] = ((const TsPair *) pairs->pdata[i])->name;
  if (**names != '\0' && reader->wanted != NULL
      && (chosen = ts_find_table (names, g_steal_pointer (&reader->wanted), error)) < 0)
    return FALSE;
  ts_reader_offer (reader, names, chosen);

  pair = pairs->pdata[chosen];
  if ((reader->builder = ts_flatten_pair (pair, NULL, is_matlab, reader, options, error)) == NULL)
    return FALSE;
  reader->lacks_labels = kind == KIND_IDX;
  ts_reader_name_format (reader, labels[kind],
                         TS_TEXT_OPTIONS | TS_LAYOUT_OPTIONS | TS_SYNTAX_OPTIONS);
  return reader->streaming || reader->for_labels || pair->part != TS_PAIR_TRAIN
         || pair->family == NULL || add_parts (reader, pairs, pair, is_matlab, options, error);
}

static gboolean
recognise (const GString *start)
{
  return find_kind (start) != KIND_NONE;
}

static gboolean
open_arrays (TsReader *reader, const TsDataOptions *options, GError **error)
{
  g_autoptr (GBytes) file = ts_input_text_read_raw (reader->input, reader->job, error);

  return file != NULL && ts_arrays_open (reader, file, options, error);
}

const TsFormat ts_format_arrays = { recognise, open_arrays };
