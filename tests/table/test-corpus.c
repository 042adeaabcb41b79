/* Real files as people download them, in the folder that THETASCOPE_CORPUS names: those listed in
 * its MANIFEST.tsv, and the csv-spectrum cases. */

#include "support/reading.h"

enum
{
  NAME,
  ENCODING,
  HAS_HEADER,
  ROWS,
  COLUMNS,
  TARGET,
  TASK,
  CLASSES,
  IGNORED,
  MISSING,
  MISSING_IN_TARGET,
};

static char *
find (const char *name)
{
  return g_build_filename (g_getenv ("THETASCOPE_CORPUS"), name, NULL);
}

static gboolean
skip (void)
{
  if (g_getenv ("THETASCOPE_CORPUS") == NULL)
    g_test_skip ("THETASCOPE_CORPUS is not set");
  return g_getenv ("THETASCOPE_CORPUS") == NULL;
}

static gint64
get_number (GStrv entry, int field)
{
  return g_ascii_strtoll (entry[field], NULL, 10);
}

static void
check_columns (const TsData *data, GStrv entry)
{
  g_autoptr (GArray) ignored =
      ts_table_find_columns (data->table, *entry[IGNORED] == '-' ? "" : entry[IGNORED], NULL);
  gboolean may_be_kept =
      g_str_equal (entry[NAME], "wdbc.data") || g_str_has_prefix (entry[NAME], "AirQuality");
  gsize missing = 0;
  guint n_ignored = 0;

  for (int i = 0; i < data->n_columns; i++)
    {
      missing += data->columns[i].missing;
      n_ignored += data->columns[i].role == TS_ROLE_IGNORED;
    }
  g_assert_cmpuint (missing, ==, get_number (entry, MISSING));
  if (may_be_kept && n_ignored == 0)
    return;
  g_assert_cmpuint (n_ignored, ==, ignored->len);
  for (guint i = 0; i < ignored->len; i++)
    g_assert_cmpint (data->columns[g_array_index (ignored, int, i)].role, ==, TS_ROLE_IGNORED);
}

static void
check_task (const TsData *data, GStrv entry)
{
  if (g_str_equal (entry[TASK], "classification"))
    g_assert_cmpint (data->n_classes, ==, get_number (entry, CLASSES));
  else if (g_str_equal (entry[TASK], "regression"))
    g_assert_cmpint (data->task, ==, TS_TASK_REGRESS);
  g_assert_cmpuint (data->n_usable_rows, ==,
                    get_number (entry, ROWS) - get_number (entry, MISSING_IN_TARGET));
}

static void
check_file (GStrv entry)
{
  g_autofree char *path = find (entry[NAME]);
  const char *target = *entry[TARGET] == '-' ? "auto" : entry[TARGET];
  g_autofree char *options =
      g_strdup_printf ("--target '%s' --encoding %s --epochs 3", target, entry[ENCODING]);
  g_autoptr (TsSnapshot) run = ts_test_train (path, options);
  const TsData *data = run->dataset->data;

  g_assert_cmpuint (ts_table_count_rows (data->table), ==, get_number (entry, ROWS));
  g_assert_cmpint (data->n_columns, ==, get_number (entry, COLUMNS));
  g_assert_cmpint (ts_table_has_header (data->table), ==, g_str_equal (entry[HAS_HEADER], "yes"));
  check_columns (data, entry);
  check_task (data, entry);
  g_assert_cmpint (run->stop, ==, TS_STOP_EPOCHS);
}

static void
test_manifest (void)
{
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (skip ())
    return;
  g_assert_true (g_file_get_contents (path = find ("MANIFEST.tsv"), &text, NULL, NULL));
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 1);
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) entry = g_strsplit (*line, "\t", -1);

      g_test_message ("%s", entry[NAME]);
      check_file (entry);
    }
}

static json_t *
read_as_json (const char *path)
{
  g_autoptr (TsSource) source = ts_source_new (path);
  g_autoptr (TsTable) table = ts_table_read (source, &(TsDataOptions){ 0 }, NULL, NULL);
  json_t *rows = json_array ();

  g_assert_nonnull (table);
  for (gsize row = 0; row < ts_table_count_rows (table); row++)
    {
      json_array_append_new (rows, json_object ());
      for (int i = 0; i < ts_table_count_columns (table); i++)
        {
          g_autofree char *text = ts_table_dup_text (table, row, i);

          json_object_set_new (json_array_get (rows, row), ts_table_get_column_name (table, i),
                               json_string (text));
        }
    }
  return rows;
}

static void
check_case (const char *folder, const char *name)
{
  g_autofree char *json_path = g_build_filename (folder, name, NULL);
  g_autofree char *csv_path =
      g_strdup_printf ("%.*scsv", (int) (strlen (json_path) - strlen ("json")), json_path);
  g_autoptr (json_t) expected = json_load_file (json_path, 0, NULL);
  g_autoptr (json_t) actual = read_as_json (csv_path);

  g_test_message ("%s", name);
  g_assert_true (json_equal (actual, expected));
}

static void
test_spectrum (void)
{
  g_autofree char *folder = NULL;
  g_autoptr (GDir) listing = NULL;
  int n = 0;

  if (skip ())
    return;
  listing = g_dir_open (folder = find ("csv-spectrum"), 0, NULL);
  for (const char *name; (name = g_dir_read_name (listing)) != NULL;)
    if (g_str_has_suffix (name, ".json"))
      {
        check_case (folder, name);
        n++;
      }
  g_assert_cmpint (n, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/corpus/manifest", test_manifest);
  g_test_add_func ("/corpus/spectrum", test_spectrum);
  return g_test_run ();
}
