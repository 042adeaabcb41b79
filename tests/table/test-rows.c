#include "support/support.h"
#include "table/infer/load.h"
#include "table/rows/left-out.h"
#include "table/rows/query.h"
#include "table/spread.h"

#include <math.h>

static const char people[] = "name,R&D spend,day,城市,y\n"
                             "Ann,\"2,500\",2024-03-01,北京,0\n"
                             "bob & co,10.5,2024-01-15,上海,1\n"
                             "ÉVA,,2023-12-31,北京,1\n"
                             "\"a;\"\"b\",-3,2024-02-01,,0\n"
                             "Ann,10.5,2024-02-02,广州,1\n";

static TsData *
load (const char *text, const char *leave_out)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TsSource) source = ts_source_new_for_text ("text", bytes);
  g_auto (TsDataOptions) options = { 0 };

  ts_data_options_set (&options, TS_DATA_OPTION_LEAVE_OUT, leave_out, NULL);
  return ts_data_load (source, &options, NULL, NULL);
}

/* @expected has a digit for each row, from 1; NULL if the query is refused. */
static void
assert_rows (TsRowQuery query, const char *expected)
{
  g_autoptr (TsData) data = load (people, NULL);
  g_autoptr (TsRowList) list = ts_row_list_new_for_data (data);
  g_autoptr (GString) rows = g_string_new (NULL);
  g_autoptr (GArray) entries = NULL;

  memcpy (ts_row_list_add (list, "p", ts_display_percent)->values,
          (double[]){ 0.9, 0.2, NAN, 0.5, 0.95 }, 5 * sizeof (double));
  entries = ts_row_query_run (&query, list, NULL, NULL);
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    g_string_append_c (rows, (char) ('1' + g_array_index (entries, guint32, i)));
  g_assert_cmpstr (entries != NULL ? rows->str : NULL, ==, expected);
}

static void
test_finding (void)
{
  const char *cases[][2] = {
    { " ", "12345" },
    { "ann", "15" },
    { "éva", "3" },
    { "北", "13" },
    { "10.5", "25" },
    { ";\"", "4" },
    { "r&d spend >= 2,500", "1" },
    { "R&D spend<10.5", "4" },
    { "R&D spend != 10.50", "134" },
    { "R&D spend =", "3" },
    { "name = bob & co", "2" },
    { "name = ann & y = 1", "5" },
    { "name = ann & y = 1; 城市＝上海", "25" },
    { "name = \"a;\"\"b\"", "4" },
    { "name ~ B", "24" },
    { "day < 2024-02-01", "23" },
    { "p >= 90%", "15" },
    { "p < 0.5", "2" },
    { "nobody > 3", "" },
    { "y > many", NULL },
    { "y = 1; what", NULL },
    { "name = \"open", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_rows ((TsRowQuery){ (char *) cases[i][0] }, cases[i][1]);
}

static void
test_sorting (void)
{
  assert_rows ((TsRowQuery){ NULL, TS_SORT_ASCENDING, 2 }, "42513");
  assert_rows ((TsRowQuery){ NULL, TS_SORT_DESCENDING, 2 }, "12543");
  assert_rows ((TsRowQuery){ NULL, TS_SORT_ASCENDING, 3 }, "32451");
  assert_rows ((TsRowQuery){ NULL, TS_SORT_ASCENDING, 4 }, "21354");
  assert_rows ((TsRowQuery){ (char[]){ "y = 1" }, TS_SORT_DESCENDING, 0, 2 }, "52");
}

/* Whatever is done by hand, the option must say what a plain array does. */
static void
test_marking (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (int has_condition = 0; has_condition < 2; has_condition++)
    {
      g_autofree char *option =
          has_condition ? ts_left_out_add_condition (NULL, "name ~ \";\"") : NULL;
      gboolean out[5] = { [3] = has_condition };

      for (int turn = 0; turn < 60; turn++)
        {
          TsRowSet rows = { NULL, g_rand_int_range (dice, 1, 3), g_rand_int_range (dice, 1, 4) };
          gboolean leaves = g_rand_boolean (dice);
          g_autofree char *old = option;
          g_autoptr (TsData) data = NULL;

          option = ts_left_out_mark_rows (old, 5, rows, leaves);
          for (gsize i = 0; i < rows.n; i++)
            out[rows.first + i] = leaves;
          data = load (people, option);
          for (gsize row = 0; row < 5; row++)
            g_assert_cmpint (ts_data_is_left_out (data, row), ==, out[row]);
          g_assert_cmpuint (data->n_usable_rows, ==, 5 - out[1] - out[2] - out[3] - out[4]);
        }
    }
  for (const char *const *bad = (const char *[]){ "0", "6", "3-2", "1,,2", "1-5", "age > 3", NULL };
       *bad != NULL; bad++)
    g_assert_null (load (people, *bad));
}

/* A row that is left out has no say in the counts, the classes or the warnings. */
static void
test_recount (void)
{
  g_autoptr (TsData) data =
      load ("x,kind,y\n1.5,p,a\n2.5,q,b\n3.5,p,a\n4.5,q,b\n5.5,p,a\noops,r,c\n,r,\n", "kind = r");

  g_assert_cmpuint (data->n_usable_rows, ==, 5);
  g_assert_cmpuint (data->columns[0].missing, ==, 0);
  g_assert_cmpfloat (data->columns[0].mean, ==, 3.5);
  g_assert_cmpint (data->columns[1].n_levels, ==, 2);
  g_assert_cmpint (data->n_classes, ==, 2);
  g_assert_cmpuint (ts_warnings_count (data->warnings), ==, 0);
}

static int
compare (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
test_spread (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);

  for (int turn = 0; turn < 40; turn++)
    {
      int n = g_rand_int_range (dice, 2, turn % 2 ? 60 : 3000), range = 2 << turn % 13;
      g_autoptr (GString) text = g_string_new ("x,y\n999999,a\n");
      g_autofree double *values = g_new0 (double, n);
      g_autoptr (TsData) data = NULL;
      double mean = 0, squares = 0;

      for (int i = 0; i < n; i++)
        {
          values[i] = g_rand_int_range (dice, 0, range) + 0.5;
          g_string_append_printf (text, "%d.5,%c\n%s", (int) values[i], 'a' + i % 2,
                                  i % 7 == 0 ? ",a\n" : "");
          mean += values[i] / n;
        }
      for (int i = 0; i < n; i++)
        squares += (values[i] - mean) * (values[i] - mean);
      qsort (values, n, sizeof *values, compare);
      data = load (text->str, "1");
      g_assert_cmpfloat (ts_table_find_median (data->table, 0, data->kept), ==,
                         (values[(n - 1) / 2] + values[n / 2]) / 2);
      g_assert_cmpfloat_with_epsilon (ts_table_find_deviation (data->table, 0, data->kept),
                                      sqrt (squares / (n - 1)), 1e-7);
      g_assert_cmpfloat (data->columns[0].max, ==, values[n - 1]);
      g_assert_true (isnan (ts_table_find_median (data->table, 1, data->kept)));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rows/finding", test_finding);
  g_test_add_func ("/rows/sorting", test_sorting);
  g_test_add_func ("/rows/marking", test_marking);
  g_test_add_func ("/rows/recount", test_recount);
  g_test_add_func ("/rows/spread", test_spread);
  return g_test_run ();
}
