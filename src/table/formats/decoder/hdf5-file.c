/* Handles are left for the end of the program to close. */

#include "table/formats/decoder/hdf5-file.h"

#include "base/error.h"
#include "base/memory.h"
#include "table/formats/arrays/array.h"
#include "table/formats/refusals.h"

#include <glib/gi18n.h>
#include <hdf5.h>

typedef struct
{
  FILE *out; /* NULL while the sizes are added up */
  double total;
  gboolean is_pandas;
  GError **error;
} Visit;

/* The type to read a value as, with its name in NumPy appended to @name; or else -1. */
static hid_t
choose_plain_type (hid_t stored, GString *name)
{
  H5T_class_t kind = H5Tget_class (stored);
  hid_t type = kind == H5T_FLOAT
                   ? (H5Tget_size (stored) <= 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE)
                   : H5Tget_native_type (stored, H5T_DIR_ASCEND);

  if (kind == H5T_STRING && !H5Tis_variable_str (stored))
    g_string_append_printf (name, "'|S%zu'", H5Tget_size (type));
  else if (kind == H5T_INTEGER || kind == H5T_ENUM || kind == H5T_FLOAT)
    g_string_append_printf (name, "'%s%c%zu'", TS_NATIVE_ORDER,
                            kind == H5T_FLOAT                    ? 'f'
                            : H5Tget_sign (type) == H5T_SGN_NONE ? 'u'
                                                                 : 'i',
                            H5Tget_size (type));
  else
    return -1;
  return type;
}

static hid_t
choose_type (hid_t stored, GString *name)
{
  hid_t record;
  gsize size = 0;

  if (H5Tget_class (stored) != H5T_COMPOUND)
    return choose_plain_type (stored, name);

  record = H5Tcreate (H5T_COMPOUND, 1);
  g_string_append_c (name, '[');
  for (int i = 0; i < H5Tget_nmembers (stored); i++)
    {
      char *member = H5Tget_member_name (stored, i);
      g_autofree char *shown = g_strdelimit (g_utf8_make_valid (member, -1), "\"", '\'');
      hid_t type;

      g_string_append_printf (name, "(\"%s\", ", shown);
      if ((type = choose_plain_type (H5Tget_member_type (stored, i), name)) >= 0)
        {
          H5Tset_size (record, size + H5Tget_size (type));
          H5Tinsert (record, member, size, type);
          size += H5Tget_size (type);
        }
      H5free_memory (member);
      if (type < 0)
        return -1;
      g_string_append (name, "), ");
    }
  g_string_append_c (name, ']');
  return record;
}

/* A dataset may say that its values are in other files, and those are never opened. */
static gboolean
is_readable (hid_t dataset)
{
  hid_t properties = H5Dget_create_plist (dataset);

  return H5Pget_external_count (properties) == 0 && H5Pget_layout (properties) != H5D_VIRTUAL;
}

static gboolean
check_filters (hid_t dataset, GError **error)
{
  if (H5Pall_filters_avail (H5Dget_create_plist (dataset)) > 0)
    return TRUE;
  g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_SYNTAX,
                       _ ("The file is compressed in a way that cannot be read. Save it with gzip "
                          "compression, or with none."));
  return FALSE;
}

static gboolean
emit_dataset (hid_t dataset, const char *name, int rank, const gsize *shape, gsize n,
              const Visit *visit)
{
  hid_t stored = H5Dget_type (dataset);
  gboolean has_strings = H5Tis_variable_str (stored) > 0;
  g_autoptr (GString) type_name = g_string_new (NULL);
  g_autoptr (GPtrArray) strings = g_ptr_array_new ();
  hid_t type =
      has_strings ? H5Tget_native_type (stored, H5T_DIR_ASCEND) : choose_type (stored, type_name);
  g_autofree gpointer data = NULL;

  if (type < 0 || !is_readable (dataset))
    {
      ts_emit_array (visit->out, name, NULL, rank, shape, FALSE, NULL, 0);
      return TRUE;
    }
  if (!check_filters (dataset, visit->error)
      || (data = ts_memory_allocate (n, H5Tget_size (type), visit->error)) == NULL)
    return FALSE;
  memset (data, 0, n * H5Tget_size (type));
  if (H5Dread (dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data) < 0)
    return FALSE;
  if (!has_strings)
    {
      ts_emit_array (visit->out, name, type_name->str, rank, shape, FALSE, data,
                     n * H5Tget_size (type));
      return TRUE;
    }
  for (char **text = data; text < (char **) data + n; text++)
    g_ptr_array_add (strings, *text != NULL ? *text : (gpointer) "");
  return ts_emit_strings (visit->out, name, rank, shape, FALSE, strings, visit->error);
}

static herr_t
visit_object (hid_t root, const char *name, const H5O_info_t *info, void *data)
{
  Visit *visit = data;
  hsize_t sizes[H5S_MAX_RANK];
  gsize shape[H5S_MAX_RANK];
  double n = 1;
  hid_t dataset;
  int rank;

  if (info->type != H5O_TYPE_DATASET)
    {
      visit->is_pandas |= H5Aexists_by_name (root, name, "pandas_type", H5P_DEFAULT) > 0;
      return 0;
    }
  if ((dataset = H5Dopen2 (root, name, H5P_DEFAULT)) < 0
      || (rank = H5Sget_simple_extent_dims (H5Dget_space (dataset), sizes, NULL)) < 0)
    return -1;
  for (int i = 0; i < rank; i++)
    n *= (double) (shape[i] = sizes[i]);
  visit->total += n * (double) H5Tget_size (H5Dget_type (dataset));
  if (visit->out == NULL || rank == 0 || rank > TS_MAX_DIMENSIONS || n == 0)
    return 0;
  return emit_dataset (dataset, name, rank, shape, (gsize) n, visit) ? 0 : -1;
}

static gboolean
visit_all (hid_t file, Visit *visit)
{
#if H5_VERSION_GE(1, 12, 0)
#define VISIT(...) H5Ovisit3 (__VA_ARGS__, H5O_INFO_BASIC)
#else
#define VISIT H5Ovisit1
#endif
  if (file >= 0 && VISIT (file, H5_INDEX_NAME, H5_ITER_INC, visit_object, visit) >= 0)
    return TRUE;
  return *visit->error == NULL && ts_refuse_damaged (visit->error);
}

gboolean
ts_decode_hdf5 (GBytes *file, const char *unused, FILE *out, GError **error)
{
  hid_t access = H5Pcreate (H5P_FILE_ACCESS);
  Visit visit = { .error = error };
  hid_t opened;

  H5PLset_loading_state (0);
  H5Pset_fapl_core (access, 1, FALSE);
  H5Pset_file_image (access, (void *) g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  /* The name of an image must be that of no file. */
  opened = H5Fopen ("/dev/null/image", H5F_ACC_RDONLY, access);
  if (!visit_all (opened, &visit) || !ts_memory_check (visit.total, error))
    return FALSE;
  /* pandas scatters a table's columns over arrays of its own, none of which is the table. */
  if (visit.is_pandas)
    return ts_refuse_no_table (error);

  visit.out = out;
  ts_emit_summary (out, json_object ());
  return visit_all (opened, &visit);
}
