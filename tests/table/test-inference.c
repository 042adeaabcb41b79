/* The rules that look at a whole column: its dates, units, codes and spellings, and the target. */

#include "support/reading.h"

#include <math.h>

typedef struct
{
  const char *name;
  const char *cells; /* the first column's, as a row of repeat_rows() */
  const char *more;  /* further cells, a line each */
  TsColumnType type;
  double min, max; /* of a number; or the levels and nothing */
  gsize missing;
  const char *warning;
  const char *options;
  const char *header;
} Case;

#define DAYS(n) ((n) *86400.0)
#define NUMERIC TS_COLUMN_NUMERIC
#define CATEGORICAL TS_COLUMN_CATEGORICAL

static const Case cases[] = {
  { "day-first", "%1$d/1/1970", "", TS_COLUMN_DATE, 0, DAYS (29) },
  { "month-first", "1/%1$d/70", "", TS_COLUMN_DATE, 0, DAYS (29) },
  { "year-first", "70-01-%1$02d", "", TS_COLUMN_DATE, 0, DAYS (29) },
  { "dots", "02.01.197%2$d", "", TS_COLUMN_DATE, DAYS (1), DAYS (366) },
  { "chosen-order", "2/1/197%2$d", "", TS_COLUMN_DATE, DAYS (31), DAYS (396),
    .options = "date-order=mdy" },
  { "compact", "197001%1$02d", "", TS_COLUMN_DATE, 0, DAYS (29) },
  { "not-compact", "197001%1$02d", "19700145\n", NUMERIC, 19700101, 19700145 },
  { "dotted-clock", "1%2$d.00.%1$02d", "", TS_COLUMN_DATE, 36001, 39630 },
  { "stray-date", "1970-01-%1$02d", "soon\n", TS_COLUMN_DATE, 0, DAYS (29), 1, "“soon”" },
  { "literal-date", "1970-01-%1$02d", "", TS_COLUMN_TEXT, .options = "literal=1" },
  { "converted", "%1$d0 mm", "1.5 m\n", NUMERIC, 10, 1500 },
  { "stray-unit", "%1$d mm", "5 kg\n", NUMERIC, 1, 30, 1, "“5 kg”" },
  { "rival-units", "%1$d.5 mm\n%1$d.5 kg", "", TS_COLUMN_TEXT, .warning = "mixes units" },
  { "rival-currencies", "$%1$d\n€%1$d", "", TS_COLUMN_TEXT, .warning = "mixes units" },
  { "stray-currency", "$%1$d", "€99\n", NUMERIC, 1, 30, 1, "“€99”" },
  { "metres-or-millions", "%1$d.5m\n%1$d00k", "", TS_COLUMN_TEXT, .warning = "mixes units" },
  { "bare-numbers", "%1$d kg", "500\n", NUMERIC, 1, 500, 0, "no unit" },
  { "percentages", "%1$d%%", "40\n", NUMERIC, 0.01, 40, 0, "percentages" },
  { "magnitudes", "%1$dK", "1.5M\n7\n", NUMERIC, 7, 1.5e6 },
  { "kelvins", "%1$d K", "", NUMERIC, 1, 30 },
  { "limits", "%1$d.5", "<0.4\n>40\n", NUMERIC, 0.4, 40 },
  { "literal-limit", "%1$d.5", "<0.4\n", NUMERIC, 1.5, 30.5, 1, "“<0.4”", "literal=1" },
  { "seats", "%1$dA\n%1$dC\n%1$dD\n%1$dF", "", TS_COLUMN_TEXT },
  { "nines", "%1$d.5", "9999\n9999\n9998\n9998\n", NUMERIC, 1.5, 30.5, 4 },
  { "both-ends", "-%1$d.5", "999\n999\n-999.9\n-999.9\n", NUMERIC, -30.5, -1.5, 4 },
  { "negative-code", "%1$d00", "-999\n-999\n101\n", NUMERIC, 100, 3000, 2 },
  { "code-among-units", "%1$d mm", "-999\n-999\n", NUMERIC, 1, 30, 2 },
  { "odd-code", "%1$d.5", "12345\n12345\n12345\n", NUMERIC, 1.5, 30.5, 3 },
  { "undetected", "%1$d.5\nND", "<0.4\n", NUMERIC, 0.4, 30.5, 30, "“ND”" },
  { "lone-outlier", "%1$d.5", "9999\n", NUMERIC, 1.5, 9999 },
  { "near-nines", "%1$d0", "333\n333\n333\n", NUMERIC, 10, 333 },
  { "grid", "%1$d00", "0\n-100\n-100\n-100\n", NUMERIC, -100, 3000 },
  { "literal-code", "%1$d.5", "9999\n9999\n", NUMERIC, 1.5, 9999, .options = "literal=1" },
  { "named-postcode", "10011%2$d", "", CATEGORICAL, 2, .header = "邮编" },
  { "leading-zero", "0213%2$d\n10115", "", CATEGORICAL, 3 },
  { "chosen-amount", "0213%2$d", "", NUMERIC, 2130, 2131, .options = "numeric=1" },
  { "rare-spellings", "red%2$d", "Red0\nred1.\nｒｅｄ1\n", CATEGORICAL, 2 },
  { "common-spellings", "a%2$d\nA%2$d", "", CATEGORICAL, 4, .warning = "letter case" },
  { "sparse-categories", "a%1$d\nb%1$d\nb%1$d\nc%1$d\nc%1$d", "", CATEGORICAL, 90 },
  { "measured-counter", "%1$d", "", NUMERIC, 1, 30, .header = "天数" },
};

/* Gives each of the lines two more columns. */
static char *
make_table (const Case *test)
{
  g_autofree char *format = g_strconcat (test->cells, "\n", NULL);
  GString *cells = g_string_new (NULL);
  GString *text = g_string_new (NULL);
  g_auto (GStrv) lines = NULL;

  for (int i = 0; i < 30; i++)
    {
      g_autoptr (GString) row = g_string_new (format);
      char count[8], padded[8];

      g_snprintf (count, sizeof count, "%d", i + 1);
      g_snprintf (padded, sizeof padded, "%02d", i + 1);
      g_string_replace (row, "%1$d", count, 0);
      g_string_replace (row, "%1$02d", padded, 0);
      g_string_replace (row, "%2$d", i % 2 == 0 ? "0" : "1", 0);
      g_string_replace (row, "%%", "%", 0);
      g_string_append (cells, row->str);
    }
  lines = g_strsplit (g_strchomp (g_string_append (cells, test->more)->str), "\n", -1);
  g_string_free (cells, TRUE);
  g_string_printf (text, "%s,other,y\n", test->header != NULL ? test->header : "value");
  for (int i = 0; lines[i] != NULL; i++)
    g_string_append_printf (text, "%s,%d.5,%d\n", lines[i], i, i % 2);
  return g_string_free (text, FALSE);
}

static void
test_column (gconstpointer pointer)
{
  const Case *test = pointer;
  g_autofree char *text = make_table (test);
  g_autoptr (TsData) data = load (text, test->options);
  const TsColumn *column = &data->columns[0];
  g_auto (GStrv) warnings = ts_warnings_spell_out (data->warnings);

  g_assert_cmpint (column->type, ==, test->type);
  g_assert_cmpint (column->role, ==,
                   test->type == TS_COLUMN_TEXT ? TS_ROLE_IGNORED : TS_ROLE_INPUT);
  g_assert_cmpuint (column->missing, ==, test->missing);
  if (ts_column_type_has_values (test->type))
    {
      g_assert_cmpfloat_with_epsilon (column->min, test->min, 1e-9);
      g_assert_cmpfloat_with_epsilon (column->max, test->max, 1e-9);
    }
  else if (test->type == CATEGORICAL)
    g_assert_cmpint (column->n_levels, ==, test->min);
  if (test->warning != NULL)
    assert_contains (warnings[0] != NULL ? warnings[0] : "", test->warning);
  g_assert_cmpstr (warnings[test->warning != NULL], ==, NULL);
}

static void
test_doubtful_dates (void)
{
  static const char doubtful[] = "a,x,y\n3/4/2024,1,0\n5/6/2024,2,1\n";
  g_autoptr (TsData) ignored = load (doubtful, "ignore=a");
  g_autoptr (TsData) helped = load ("a,b,y\n3/4/2024,3/14/2024,0\n5/6/2024,5/7/2024,1\n", NULL);
  g_autoptr (TsData) monthly = load ("a,y\n3/1/2022,0\n4/1/2023,1\n5/1/2024,1\n", NULL);
  g_autoptr (GError) error = NULL, mixed = NULL;

  g_assert_null (try_loading (doubtful, NULL, &error));
  g_assert_cmpstr (ts_error_get_remedy (error).option, ==, "date-order");
  assert_contains (error->message, "“3/4/2024”");
  g_assert_null (try_loading ("a,y\n3/14/2024,0\n15/6/2024,1\n", NULL, &mixed));
  g_assert_error (mixed, TS_DATA_ERROR, TS_DATA_ERROR_DATE);
  g_assert_cmpint (ignored->columns[0].type, ==, TS_COLUMN_DATE);
  g_assert_cmpint (helped->columns[0].reading.order, ==, TS_DATE_ORDER_MDY);
  g_assert_cmpint (monthly->columns[0].reading.order, ==, TS_DATE_ORDER_MDY);
}

static void
test_code_in_target (void)
{
  g_autofree char *rows = repeat_rows ("x,y\n", "%1$d.5,%1$d.25\n", 30);
  g_autofree char *text = g_strconcat (rows, "-200,-200\n1,-200\n2,-200.0\n", NULL);
  g_autoptr (TsData) data = load (text, NULL);
  g_autofree char *written = ts_table_dup_text (data->table, 32, 1);

  g_assert_cmpuint (data->n_usable_rows, ==, 30);
  g_assert_cmpuint (data->columns[1].code_rows[0], ==, 3);
  g_assert_cmpuint (data->columns[0].code_rows[0], ==, 1);
  g_assert_cmpstr (written, ==, "-200.0");
}

/* Measurements of any scale and skew, rounded as instruments round them. */
static void
test_no_false_codes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 300; trial++)
    {
      g_autoptr (GString) text = g_string_new ("x,y\n");
      g_autoptr (TsData) data = NULL;
      double scale = pow (10, g_rand_double_range (random, 0, 4));
      double step = pow (10, g_rand_int_range (random, 0, 3));

      for (int row = 0; row < 200; row++)
        {
          double u = g_rand_double_range (random, 1e-9, 1);
          double x = trial % 3 == 0 ? u - 0.3 : trial % 3 == 1 ? -log (u) : log (u / (1 - u));

          g_string_append_printf (text, "%.0f,%d\n", step * round (scale * x / step), row % 2);
        }
      data = load (text->str, NULL);
      g_assert_cmpint (data->columns[0].reading.n_codes, ==, 0);
    }
}

static void
test_targets (void)
{
  static const struct
  {
    const char *header, *row;
    int target; /* −1 if refused */
  } tables[] = {
    { "Label,a,b\n", "%2$d,%1$d.5,%1$d.25\n", 0 },
    { "a,标签,b\n", "%1$d.5,%2$d,%1$d.25\n", 1 },
    { "id,Survived,fare\n", "%1$d,%2$d,%1$d.25\n", 1 },
    { "x,y,colour\n", "%1$d.5,%1$d.25,c%2$d\n", 2 },
    { "class,a,bought\n", "k%2$d,%1$d.25,%2$d\n", 2 },
    { "a,b,when\n", "%1$d.5,%2$d,2024-01-%1$02d\n", 1 },
    { "a,b,c\n", "%1$d.5,%2$d,\n1,1,\n1,1,\n1,1,\n1,1,%1$d.5\n", 2 },
    { "a,b,c\n", "%1$d.5,%2$d,%1$d.5 kg\n1,1,%1$d.5 m\n", -1 },
    { "a,b,c\n", "%1$d.5,%2$d,%1$d.5\n1,1,%1$d.7\n1,1,w%1$d\n", -1 },
    { "a,target,c\n", "%1$d.5,,%2$d\n", -1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autofree char *text = repeat_rows (tables[i].header, tables[i].row, 30);
      g_autoptr (TsData) data = try_loading (text, NULL, NULL);

      g_test_message ("%s", tables[i].row);
      g_assert_cmpint (data != NULL ? data->targets[0] : -1, ==, tables[i].target);
      g_assert_true (data == NULL || data->columns[data->targets[0]].is_guess);
    }
}

static TsTask
find_task (const char *name, const int *counts, gboolean follows)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (TsData) data = NULL;

  g_string_printf (text, "x,%s\n", name);
  for (int value = 0; counts[value] > 0; value++)
    for (int i = 0; i < counts[value]; i++)
      g_string_append_printf (text, "%d.5,%d\n", (follows ? value : value * 5 % 8) + i % 3, value);
  data = load (text->str, NULL);
  return data->task;
}

static void
test_amounts (void)
{
  static const int even[] = { 30, 30, 30, 30, 30, 30, 30, 30, 0 };
  static const int peaked[] = { 3, 12, 40, 60, 45, 20, 6, 2, 0 };
  static const int ragged[] = { 70, 5, 40, 3, 90, 20, 60, 2, 0 };

  g_assert_cmpint (find_task ("v", even, FALSE), ==, TS_TASK_CLASSIFY);
  g_assert_cmpint (find_task ("v", ragged, FALSE), ==, TS_TASK_CLASSIFY);
  g_assert_cmpint (find_task ("v", peaked, FALSE), ==, TS_TASK_REGRESS);
  g_assert_cmpint (find_task ("v", even, TRUE), ==, TS_TASK_REGRESS);
  g_assert_cmpint (find_task ("销量", even, FALSE), ==, TS_TASK_REGRESS);
  g_assert_cmpint (find_task ("CoverType", peaked, TRUE), ==, TS_TASK_CLASSIFY);
}

static void
test_counters (void)
{
  g_autofree char *smooth = repeat_rows ("lap,x,v\n", "%1$d,%2$d,%1$d.5\n", 30);
  g_autofree char *wavy = g_strconcat (smooth, "31,0,29.5\n", NULL);
  g_autoptr (TsData) sorted = load (smooth, NULL);
  g_autoptr (TsData) measured = load (wavy, NULL);

  g_assert_cmpint (sorted->columns[0].role, ==, TS_ROLE_IGNORED);
  g_assert_cmpint (measured->columns[0].role, ==, TS_ROLE_INPUT);
}

static void
test_wide_commas (void)
{
  g_autoptr (TsData) mixed = load ("名，x,y\n\"甲，\n乙\"，1.5，a\n丙, 2.5，\"b\"\n", NULL);
  g_autoptr (TsData) prose = load ("x,评语\n1,好，很好\n2,差，很差\n", NULL);
  g_autofree char *quoted = ts_table_dup_text (mixed->table, 0, 0);

  g_assert_cmpint (mixed->n_columns, ==, 3);
  g_assert_cmpstr (quoted, ==, "甲，\n乙");
  g_assert_cmpfloat (mixed->columns[1].max, ==, 2.5);
  g_assert_cmpint (prose->n_columns, ==, 2);
}

static void
test_layout_with_units (void)
{
  g_autoptr (TsData) data = load ("39,1 mm;1,25 kg\n40,2 mm;2,5 kg\n38,5 mm;1,75 kg\n", NULL);

  g_assert_cmpint (data->n_columns, ==, 2);
  g_assert_cmpuint (data->n_usable_rows, ==, 3);
  g_assert_cmpfloat (data->columns[1].min, ==, 1.25);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/inference/column/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_column);
    }
  g_test_add_func ("/inference/doubtful-dates", test_doubtful_dates);
  g_test_add_func ("/inference/code-in-target", test_code_in_target);
  g_test_add_func ("/inference/no-false-codes", test_no_false_codes);
  g_test_add_func ("/inference/targets", test_targets);
  g_test_add_func ("/inference/amounts", test_amounts);
  g_test_add_func ("/inference/counters", test_counters);
  g_test_add_func ("/inference/wide-commas", test_wide_commas);
  g_test_add_func ("/inference/layout-with-units", test_layout_with_units);
  return g_test_run ();
}
