#include "support/reading.h"
#include "table/builder.h"

#include <math.h>

static TsTableBuilder *
create_builder (int width, const char *const *names, const char *option_text)
{
  g_auto (TsDataOptions) options = { 0 };

  parse_options (option_text, &options);
  return ts_table_builder_new (width, names, &options, NULL);
}

static void
assert_cell (const TsTable *table, gsize row, int column, const char *text, gboolean missing)
{
  g_autofree char *found = ts_table_dup_text (table, row, column);

  g_assert_cmpstr (found, ==, text);
  g_assert_cmpint (ts_table_is_missing (table, row, column), ==, missing);
}

static void
test_cells (void)
{
  g_autoptr (TsTableBuilder) builder =
      create_builder (3, (const char *[]){ "", "a", "a" }, "missing=-200");
  g_autoptr (TsTable) table = NULL;

  ts_table_builder_set_text (builder, 0, " oak ");
  ts_table_builder_set_text (builder, 1, "007");
  ts_table_builder_set_number (builder, 2, -2.5);
  g_assert_true (ts_table_builder_end_row (builder, NULL));
  ts_table_builder_set_number (builder, 1, -200);
  ts_table_builder_set_number (builder, 2, NAN);
  g_assert_true (ts_table_builder_end_row (builder, NULL));
  ts_table_builder_set_text (builder, 0, "N/A");
  ts_table_builder_set_number (builder, 1, 0.1 + 0.2);
  ts_table_builder_set_number (builder, 2, INFINITY);
  g_assert_true (ts_table_builder_end_row (builder, NULL));
  ts_table_builder_warn (builder, TS_NO_REMEDY, g_strdup ("Careful."));
  table = ts_table_builder_finish (builder, "print", NULL);

  g_assert_cmpuint (ts_table_count_rows (table), ==, 3);
  g_assert_true (ts_table_first_is_unnamed (table));
  g_assert_cmpstr (ts_table_get_column_name (table, 0), ==, "column1");
  g_assert_cmpstr (ts_table_get_column_name (table, 2), ==, "a_3");
  assert_cell (table, 0, 0, "oak", FALSE);
  assert_cell (table, 0, 1, "007", FALSE);
  assert_cell (table, 0, 2, "-2.5", FALSE);
  for (int i = 0; i < 3; i++)
    assert_cell (table, 1, i, "", TRUE);
  assert_cell (table, 2, 0, "N/A", TRUE);
  assert_cell (table, 2, 1, "0.30000000000000004", FALSE);
  assert_cell (table, 2, 2, "inf", FALSE);
  g_assert_cmpfloat (ts_table_get_number (table, 0, 1), ==, 7);
  g_assert_true (isnan (ts_table_get_number (table, 2, 2)));
  g_assert_cmpuint (ts_table_get_warnings (table)->n, ==, 1);
  g_assert_cmpstr (ts_table_get_warnings (table)->items[0].text, ==, "Careful.");
  g_assert_cmpstr (ts_table_get_fingerprint (table), ==, "print");
}

static double
draw_number (GRand *generator)
{
  double digits =
      g_rand_int_range (generator, -99999999, 99999999) >> g_rand_int_range (generator, 0, 24);

  return digits / pow (10, g_rand_int_range (generator, -9, 12));
}

/* Enough rows to fill several blocks, taken in two parts as a stream would. */
static void
test_numbers_are_exact (void)
{
  g_autoptr (TsTableBuilder) builder = create_builder (50, NULL, NULL);
  g_autoptr (GRand) writing = g_rand_new_with_seed (1);
  g_autoptr (GRand) checking = g_rand_new_with_seed (1);

  for (gsize n_rows = 3000; n_rows >= 30; n_rows /= 100)
    {
      g_autoptr (TsTable) table = NULL;

      for (gsize row = 0; row < n_rows; row++)
        {
          for (int i = 0; i < 50; i++)
            ts_table_builder_set_number (builder, i, draw_number (writing));
          g_assert_true (ts_table_builder_end_row (builder, NULL));
        }
      table = ts_table_builder_finish (builder, "", NULL);
      g_assert_false (ts_table_has_header (table));
      g_assert_cmpuint (ts_table_count_rows (table), ==, n_rows);
      for (gsize i = 0; i < 50 * n_rows; i++)
        {
          g_autofree char *text = ts_table_dup_text (table, i / 50, i % 50);
          double expected = draw_number (checking);

          g_assert_cmpfloat (ts_table_get_number (table, i / 50, i % 50), ==, expected);
          g_assert_cmpfloat (g_ascii_strtod (text, NULL), ==, expected);
        }
    }
}

/* One block then holds both thousands marks, and a word that two columns read differently. */
static void
test_reread_cells_keep_their_text (void)
{
  static const char *const texts[] = { "-1.234", "12,500", "$1,234" };
  g_autoptr (TsTable) table =
      try_reading ("a|b|c|d\n-1.234|12,500|$1,234|$1,234\n1,5|1.5|1.5|1,5\n", NULL, NULL);

  for (int i = 0; i < 4; i++)
    {
      assert_cell (table, 0, i, texts[MIN (i, 2)], FALSE);
      g_assert_cmpfloat (ts_table_get_number (table, 0, i), ==,
                         ((double[]){ -1234, 12500, 1234, 1.234 })[i]);
    }
}

static void
test_too_wide (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (ts_table_builder_new (TS_MAX_COLUMNS + 1, NULL, &(TsDataOptions){ 0 }, &error));
  g_assert_error (error, TS_DATA_ERROR, TS_DATA_ERROR_TOO_LARGE);
}

static TsSnapshot *
train (TsSource *source, TsTable *table)
{
  g_auto (TsOptions) options;
  g_autoptr (TsData) data = NULL;
  g_autoptr (TsTraining) training = NULL;

  ts_test_parse_options (&options, "--recipe perceptron");
  data = ts_data_new (source, &options.data, table, NULL, NULL);
  training = ts_training_prepare (data, &options, NULL, NULL);
  ts_training_finish (training, NULL);
  return ts_training_take_snapshot (training, FALSE);
}

static void
test_training (void)
{
  g_autoptr (TsTableBuilder) builder =
      create_builder (3, (const char *[]){ "x1", "x2", "and" }, NULL);
  g_autoptr (TsSource) nowhere = create_source ("");
  g_autoptr (TsSnapshot) read = ts_test_train ("sample:and", "--recipe perceptron");
  g_autoptr (TsSnapshot) built = NULL;
  g_autoptr (TsTable) table = NULL;

  for (int row = 0; row < 4; row++)
    {
      ts_table_builder_set_number (builder, 0, row >> 1);
      ts_table_builder_set_number (builder, 1, row & 1);
      ts_table_builder_set_number (builder, 2, row == 3);
      g_assert_true (ts_table_builder_end_row (builder, NULL));
    }
  table = ts_table_builder_finish (builder, "", NULL);
  built = train (nowhere, table);
  g_assert_true (built->success);
  g_assert_cmpfloat (built->cost, ==, 0);
  ts_assert_same_weights (built, read);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/builder/cells", test_cells);
  g_test_add_func ("/builder/numbers-are-exact", test_numbers_are_exact);
  g_test_add_func ("/builder/reread", test_reread_cells_keep_their_text);
  g_test_add_func ("/builder/too-wide", test_too_wide);
  g_test_add_func ("/builder/training", test_training);
  return g_test_run ();
}
