/* The files of tests/data/formats, whose make.py says what is in them. */

#include "base/error.h"
#include "support/support.h"
#include "table/formats/registry.h"
#include "table/infer/load.h"

static const char *const plants[] = {
  "plants.mat",    "version-4.mat",  "version-7.3.mat", "sparse.mat",  "structure.mat",
  "octave.mat",    "plants.npy",     "records.npy",     "plants.npz",  "unnamed.npz",
  "columns.npz",   "plants.h5",      "plants.svm",      "plants.arff", "plants.tab",
  "plants.csv.gz", "plants.csv.bz2", "plants.npy.xz",   "plants.zip",
};

static char *
find (const char *name)
{
  g_autofree char *folder = ts_test_data_path ("formats");

  return g_build_filename (folder, name, NULL);
}

static TsData *
try_load (const char *name, const char *arguments, GError **error)
{
  g_autofree char *path = find (name);
  g_autoptr (TsSource) source = ts_source_new (path);
  g_auto (TsOptions) options = { 0 };

  ts_test_parse_options (&options, arguments);
  return ts_data_load (source, &options.data, NULL, error);
}

static TsData *
load (const char *name, const char *arguments)
{
  g_autoptr (GError) error = NULL;
  TsData *data = try_load (name, arguments, &error);

  g_assert_no_error (error);
  return data;
}

static GBytes *
read_bytes (const char *name)
{
  g_autofree char *path = find (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static TsTable *
read_memory (GBytes *bytes, GError **error)
{
  g_autoptr (TsSource) source = ts_source_new_for_text ("", bytes);

  source->copies_file = TRUE;
  return ts_table_read (source, &(TsDataOptions){ 0 }, NULL, error);
}

static void
assert_plants (const TsTable *table, int n_rows)
{
  g_assert_nonnull (table);
  g_assert_cmpuint (ts_table_count_rows (table), ==, n_rows);
  g_assert_cmpint (ts_table_count_columns (table), ==, 3);
  for (int i = 0; i < n_rows; i++)
    {
      g_assert_cmpfloat (ts_table_get_number (table, i, 0), ==, i / 4.0);
      g_assert_cmpfloat (ts_table_get_number (table, i, 1), ==, i * i - 3);
      g_assert_cmpfloat (ts_table_get_number (table, i, 2), ==, i % 2);
    }
}

/* A @row of -1 is the names. */
static void
assert_row (const TsTable *table, int row, const char *expected)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (int i = 0; i < ts_table_count_columns (table); i++)
    {
      g_autofree char *cell = row < 0 ? g_strdup (ts_table_get_column_name (table, i))
                                      : ts_table_dup_text (table, row, i);

      g_string_append_printf (line, "%s%s", i > 0 ? "|" : "", cell);
    }
  g_assert_cmpstr (line->str, ==, expected);
}

static void
test_plants (gconstpointer name)
{
  g_autoptr (TsData) data = load (name, "");
  g_autoptr (GBytes) bytes = read_bytes (name);
  g_autoptr (TsTable) copy = read_memory (bytes, NULL);

  assert_plants (data->table, 12);
  assert_plants (copy, 12);
  g_assert_cmpint (data->targets[0], ==, 2);
  g_assert_cmpint (data->n_classes, ==, 2);
  g_assert_cmpstr (ts_table_get_fingerprint (copy), ==, ts_table_get_fingerprint (data->table));
}

static void
test_parts (void)
{
  g_autoptr (TsData) matlab = load ("plants.mat", "");
  g_autoptr (TsData) numpy = load ("plants.npz", "");
  g_autoptr (TsData) chosen = load ("plants.mat", "--table Xval");

  assert_plants (matlab->held_out[0], 5);
  assert_plants (matlab->held_out[1], 3);
  g_assert_null (numpy->held_out[0]);
  assert_plants (numpy->held_out[1], 3);
  assert_plants (chosen->table, 5);
  g_assert_null (chosen->held_out[1]);
  g_assert_cmpstr (ts_table_get_fingerprint (chosen->table), !=,
                   ts_table_get_fingerprint (matlab->table));
}

static void
test_report (gconstpointer name)
{
  g_autoptr (TsData) data = load (name, "");
  g_autoptr (TsData) by_name = load (name, "--table plain");
  g_autoptr (TsData) by_number = load (name, "--table 3");

  g_assert_cmpstrv (ts_table_get_declarations (data->table)->tables,
                    ((const char *[]){ "About", "Plants & 树", "Plain", NULL }));
  g_assert_cmpuint (ts_table_count_rows (data->table), ==, 12);
  assert_row (data->table, -1, "bed|size width|size height|sown|watered|twice|tall|kind");
  assert_row (data->table, 2, "north|0.5|1|2024-03-03|06:30|1|FALSE|oak");
  assert_row (data->table, 11, "south, \"far\"|2.75|118|2024-03-12|06:30|5.5|TRUE|松");
  g_assert_cmpint (data->columns[3].type, ==, TS_COLUMN_DATE);
  assert_plants (by_name->table, 12);
  assert_plants (by_number->table, 12);
}

static void
test_text_in_binary (void)
{
  g_autoptr (TsData) strings = load ("long.xls", "");
  g_autoptr (TsData) cells = load ("words.mat", "");
  g_autoptr (TsData) uncomputed = load ("uncomputed.xlsx", "--target bed");

  for (int i = 0; i < 400; i++)
    {
      g_autofree char *row =
          g_strdup_printf ("%s number %d of the long list|%g", i % 3 ? "松" : "é", i, i - 0.25);

      assert_row (strings->table, i, row);
    }
  assert_row (cells->table, 1, "0.25|-2|松");
  g_assert_true (g_str_has_prefix (
      ts_table_get_warnings (ts_table_get_written (uncomputed->table))->items[0].text,
      "36 formulas"));
}

static void
test_pictures (gconstpointer name)
{
  g_autoptr (TsData) data = load (name, "");
  const TsPictureShape *shape = &ts_table_get_declarations (data->table)->picture;

  g_assert_cmpint (shape->width, ==, 5);
  g_assert_cmpint (shape->height, ==, 4);
  g_assert_cmpint (shape->channels, ==, g_str_has_prefix (name, "tiny") ? 1 : 3);
  g_assert_cmpint (data->n_columns, ==, shape->n_columns + 1);
  g_assert_cmpint (data->n_classes, ==, 2);
  for (int i = 0; i < 20; i++)
    for (int c = 0; c < shape->channels; c++)
      g_assert_cmpfloat (ts_table_get_number (
                             data->table, 2, ts_picture_shape_find_column (shape, i % 5, i / 5, c)),
                         ==, 120 + 3 * i + c);
}

static void
test_declarations (void)
{
  g_autoptr (TsData) data = load ("roles.tab", "");
  g_autoptr (TsData) overruled = load ("roles.tab", "--target height --numeric bed --use note");

  g_assert_cmpint (data->targets[0], ==, 0);
  g_assert_cmpint (data->task, ==, TS_TASK_REGRESS);
  g_assert_cmpint (data->columns[1].type, ==, TS_COLUMN_CATEGORICAL);
  g_assert_cmpint (data->columns[2].role, ==, TS_ROLE_IGNORED);
  g_assert_cmpint (overruled->targets[0], ==, 3);
  g_assert_cmpint (overruled->columns[1].type, ==, TS_COLUMN_NUMERIC);
  g_assert_cmpint (overruled->columns[2].role, ==, TS_ROLE_INPUT);
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *name, *options;
    TsDataError code;
  } cases[] = {
    { "entities.xlsx", "", TS_DATA_ERROR_DAMAGED },
    { "objects.npy", "", TS_DATA_ERROR_SYNTAX },
    { "report.xlsx", "--table 4", TS_DATA_ERROR_CHOICE },
    { "plants.zip", "--table other.csv", TS_DATA_ERROR_CHOICE },
    { "plants.arff", "--table 2", TS_DATA_ERROR_CHOICE },
    { "inputs.npy", "--labels sample:xor", TS_DATA_ERROR_TARGET },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (try_load (cases[i].name, cases[i].options, &error));
      g_assert_error (error, TS_DATA_ERROR, (int) cases[i].code);
    }
}

static void
test_cut (gconstpointer name)
{
  g_autoptr (GBytes) bytes = read_bytes (name);

  for (gsize fifths = 2; fifths < 5; fifths++)
    {
      g_autoptr (GBytes) cut =
          g_bytes_new_from_bytes (bytes, 0, g_bytes_get_size (bytes) * fifths / 5 + 1);
      g_autoptr (GError) error = NULL;

      g_assert_null (read_memory (cut, &error));
      g_assert_error (error, TS_DATA_ERROR, TS_DATA_ERROR_DAMAGED);
    }
}

/* The format has a checksum, so a changed byte is either noticed or of no account. */
static void
test_changed_byte (gconstpointer name)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);

  for (int i = 0; i < 8; i++)
    {
      GByteArray *copy = g_bytes_unref_to_array (read_bytes (name));
      g_autoptr (GBytes) changed = NULL;
      g_autoptr (TsTable) table = NULL;

      copy->data[g_rand_int_range (generator, 12, (int) copy->len)] ^= 4;
      changed = g_byte_array_free_to_bytes (copy);
      if ((table = read_memory (changed, NULL)) != NULL)
        assert_plants (table, 12);
    }
}

static gpointer
load_all (gpointer unused)
{
  for (gsize i = 0; i < G_N_ELEMENTS (plants); i += 2)
    test_plants (plants[i]);
  return NULL;
}

static void
test_two_at_once (void)
{
  GThread *other = g_thread_new ("other", load_all, NULL);

  load_all (NULL);
  g_thread_join (other);
}

static void
test_lookalikes (void)
{
  static const char *const texts[] = { "1 12:30\n2 13:45\n3 9:05\n", "a\tb\nc\td\nc\tc\nd\td\n",
                                       "name\tcity\nAnn Lee\tNew York\nBo\t\nCy\tRome\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (texts[i], strlen (texts[i]));
      g_autoptr (TsTable) table = read_memory (bytes, NULL);

      g_assert_null (ts_table_get_declarations (table)->format);
    }
}

static void
add_each (const char *group, const char *const *names, gsize n, GTestDataFunc test)
{
  for (gsize i = 0; i < n; i++)
    {
      g_autofree char *path = g_strdup_printf ("/formats/%s/%s", group, names[i]);

      g_test_add_data_func (path, names[i], test);
    }
}

int
main (int argc, char **argv)
{
  static const char *const reports[] = { "report.xlsx", "report.xls" };
  static const char *const pictures[] = { "pictures.mat", "pictures.h5",
                                          "tiny-images-idx3-ubyte.gz", "tiny.tar.gz" };
  static const char *const binary[] = { "plants.csv.gz", "plants.csv.bz2",  "plants.npy.xz",
                                        "plants.mat",    "version-7.3.mat", "plants.npy",
                                        "plants.npz",    "plants.h5",       "report.xlsx",
                                        "report.xls",    "plants.zip",      "tiny.tar.gz" };

  g_test_init (&argc, &argv, NULL);
  add_each ("plants", plants, G_N_ELEMENTS (plants), test_plants);
  add_each ("report", reports, G_N_ELEMENTS (reports), test_report);
  add_each ("pictures", pictures, G_N_ELEMENTS (pictures), test_pictures);
  add_each ("cut", binary, G_N_ELEMENTS (binary), test_cut);
  add_each ("changed-byte", binary, 4, test_changed_byte);
  g_test_add_func ("/formats/parts", test_parts);
  g_test_add_func ("/formats/text-in-binary", test_text_in_binary);
  g_test_add_func ("/formats/declarations", test_declarations);
  g_test_add_func ("/formats/refusals", test_refusals);
  g_test_add_func ("/formats/two-at-once", test_two_at_once);
  g_test_add_func ("/formats/lookalikes", test_lookalikes);
  return g_test_run ();
}
