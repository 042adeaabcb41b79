#include "support/reading.h"
#include "table/formats/csv/preview.h"

#include <math.h>

typedef struct
{
  const char *name;
  const char *text;
  const char *cells; /* names, then rows; numbers as they were understood */
  const char *options;
  const char *warning;
} Reading;

#define CLEAN "x|z|y / 1.5|2|a / 3|4|b / 5|7|a"
#define UNNAMED "column1|column2|column3 / 1.5|2|a / 3|4|b / 5|7|a"

static const Reading readings[] = {
  { "plain", "x,z,y\n1.5,2,a\n3,4,b\n5,7,a", CLEAN },
  { "windows", "\xef\xbb\xbfx,z,y\r\n1.5,2,a\r\n3,4,b\r\n5,7,a\r\n\x1a", CLEAN },
  { "old-mac", "x,z,y\r1.5,2,a\r3,4,b\r5,7,a\r", CLEAN },
  { "german", "x;z;y\n1,5;2;a\n3;4;b\n5;7;a\n;;\n", CLEAN },
  { "sep-line", "sep=:\nx:z:y\n1.5:2:a\n3:4:b\n5:7:a\n", CLEAN },
  { "padded", " x , z ,y\u00a0,\n\n1.5, 2, \"a\" \n3, 4, b,,\n5,7,\u3000a\n", CLEAN },
  { "aligned", "  x   z\ty\n 1.5  2\t\"a\"\n 3    4\tb \n 5    7\ta\n", CLEAN },
  { "typist", "x;z;y\n1,5;2.0;a\n3.0;4,0;b\n5;7;a\n", CLEAN },
  { "titles", "Sales, by region\n# note\n\nx,z,y\n1.5,2,a\n3,4,b\n5,7,a\n", CLEAN },
  { "padded-title", "Report,,\n,,\nx,z,y\n1.5,2,a\n3,4,b\n5,7,a\n", CLEAN },
  { "wide-title", "Made by us, today, here\n\nx,z,y\n1.5,2,a\n3,4,b\n5,7,a\n", CLEAN },
  { "grouped-header", "Inputs,,Output\nx,z,y\n1.5,2,a\n3,4,b\n5,7,a\n", CLEAN },
  { "numpy", "# x,z,y\n1.5,2,a\n3,4,b\n5,7,a\n", CLEAN },
  { "skip", "1,2\n3\nx,z,y\n1.5,2,a\n3,4,b\n5,7,a\n", CLEAN, "skip=2" },
  { "units", "x,z,y\n(kg),,\n1.5,2,a\n3,4,b\n5,7,a\n", CLEAN, NULL, "Line 2" },
  { "units-and-dashes", "x,z,y\n-,$,\n1.5,2,a\n3,4,b\n5,7,a\n", CLEAN, NULL, "Line 2" },
  { "slip-in-first-row", "x,n\n,k\n1,2\n3,4\n", "x|n / ?|k / 1|2 / 3|4" },
  { "octave", "# name: X\n# columns: 3\n 1.5 2 a\n 3 4 b\n 5 7 a\n", UNNAMED },
  { "years-over-gaps", "land,1960,1961\nPeru,,3\nMali,,2\n", "land|1960|1961 / Peru|?|3 / Mali|?|2",
    NULL, "line 1" },
  { "slip-and-no-header", "ca. 5,3.5,1.4,a\n4,3.5,1.5,a\n",
    "column1|column2|column3|column4 / ca. 5|3.5|1.4|a / 4|3.5|1.5|a" },
  { "wavelengths", "kind,400,450\n1,0.5,0.2\n0,0.1,0.3\n", "kind|400|450 / 1|0.5|0.2 / 0|0.1|0.3" },
  { "footnote", "x,z,y\n1.5,2,a\n3,4,b\n5,7,a\n\nSource: us\n", CLEAN, NULL, "Line 6" },
  { "total", "x,z,y\n1.5,2,a\n3,4,b\n5,7,a\nTotal,13,\n", CLEAN, NULL, "Line 5" },
  { "joined", "x,z,y\n1.5,2,a\n3,4,b\nx,z,y\n5,7,a\n", CLEAN, NULL, "Line 4" },
  { "no-header", "1.5, 2, a\n3, 4, b\n5, 7, a\n", UNNAMED },
  { "title-and-no-header", "|1x3 Cross validator\n1.5, 2, a\n3, 4, b\n5, 7, a\n", UNNAMED },
  { "arff",
    "@relation r\n@attribute u real\n@attribute v real\n@attribute y "
    "{a,b}\n@data\n1.5,2,a\n3,4,b\n5,7,a\n",
    "u|v|y / 1.5|2|a / 3|4|b / 5|7|a" },
  { "gap-in-first-row", "?,2\n3,4\n", "column1|column2 / ?|2 / 3|4" },
  { "words", "sky,play\nsun,no\nrain,yes\n", "sky|play / sun|no / rain|yes" },
  { "words-and-no-header", "sun,no\nrain,no\nsun,yes\n",
    "column1|column2 / sun|no / rain|no / sun|yes" },
  { "forced-header", "7,9\n3,4\n", "7|9 / 3|4", "header=yes" },
  { "counting-header", "0,1,2\n1.5,2.5,a\n3.5,1.5,b\n", "0|1|2 / 1.5|2.5|a / 3.5|1.5|b", NULL,
    "line 1" },
  { "year-header", "land,2019,2020\nPeru,5,3\nMali,4,2\n", "land|2019|2020 / Peru|5|3 / Mali|4|2",
    NULL, "line 1" },
  { "row-names", "\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n", "column1|x|y / 1|5|6 / 2|7|8", NULL,
    "one name too few" },
  { "same-names", "a,a,,A\n1,2,3,4\n", "a|a_2|column3|A / 1|2|3|4" },
  { "inches", "item,n\n5\" pipe,1\n\"a \"\"b\"\", c\",2\n", "item|n / 5\" pipe|1 / a \"b\", c|2" },
  { "line-break", "t,n\n\"a\r\nb\",1\nc,2\n", "t|n / a\r\nb|1 / c|2" },
  { "lists-in-cells", "a|b,1\nc|d,2\n", "column1|column2 / a|b|1 / c|d|2", "separator=comma" },
  { "one-column", "city\nNew York\nLos Angeles\n", "city / New York / Los Angeles" },
  { "one-column-of-commas", "x\n1,5\n2,25\n", "x / 1.5 / 2.25" },
  { "thousands", "p,q\n\"1,234\",0.5\n\"$12,000.50\",25%\n", "p|q / 1234|0.5 / 12000.5|0.25" },
  { "german-thousands", "p;q\n1.234;0,5\n950;1,250\n", "p|q / 1234|0.5 / 950|1.25" },
  { "guessed-thousands", "p,q\n\"1,234\",1\n", "p|q / 1234|1", NULL, "“1,234”" },
  { "lists-prove-nothing", "p,q\n1.234,\"1,2\"\n2.345,all\n", "p|q / 1.234|1.2 / 2.345|all" },
  { "chosen-decimal", "p\tq\n1,234\t1\n", "p|q / 1.234|1", "decimal=comma" },
  { "missing", "p;q\n-200,0;x\n-200;-2000\n", "p|q / ?|? / ?|-2000", "missing=x,-200" },
  { "usual-missing", "a,b,c,d,e\n1,2,3,4,5\nNA,#DIV/0!,NULL,nan,Na\n",
    "a|b|c|d|e / 1|2|3|4|5 / ?|?|?|?|Na" },
};

static void
append_cell (GString *out, const TsTable *table, gsize row, int column)
{
  g_autofree char *text = ts_table_dup_text (table, row, column);

  if (!isnan (ts_table_get_number (table, row, column)))
    g_string_append_printf (out, "%g", ts_table_get_number (table, row, column));
  else
    g_string_append (out, ts_table_is_missing (table, row, column) ? "?" : text);
}

static void
test_reading (gconstpointer data)
{
  const Reading *reading = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (TsTable) table = try_reading (reading->text, reading->options, &error);
  g_autoptr (GString) cells = g_string_new (NULL);

  g_assert_no_error (error);
  for (int i = 0; i < ts_table_count_columns (table); i++)
    g_string_append_printf (cells, "%s%s", i > 0 ? "|" : "", ts_table_get_column_name (table, i));
  for (gsize row = 0; row < ts_table_count_rows (table); row++)
    for (int i = 0; i < ts_table_count_columns (table); i++)
      append_cell (g_string_append (cells, i > 0 ? "|" : " / "), table, row, i);
  g_assert_cmpstr (cells->str, ==, reading->cells);
  g_assert_cmpuint (ts_table_get_warnings (table)->n, ==, reading->warning != NULL);
  if (reading->warning != NULL)
    assert_contains (ts_table_get_warnings (table)->items[0].text, reading->warning);
}

typedef struct
{
  const char *name;
  const char *text;
  TsDataError code;
  gsize line;
  const char *message;
} Refusal;

static const Refusal refusals[] = {
  { "empty", "\n \n", TS_DATA_ERROR_NOT_A_TABLE, 0, "no rows" },
  { "workbook", "PK\x03\x04 and so on", TS_DATA_ERROR_DAMAGED, 0, "cut short" },
  { "picture", "\x89PNG\r\n", TS_DATA_ERROR_NOT_A_TABLE, 0, "picture" },
  { "latin", "x,y\n1,a\n2,caf\xe9\n", TS_DATA_ERROR_ENCODING, 3, "--encoding" },
  { "short-row", "x,y\r\n1,2\r\n\r\n3\r\n4,5\r\n", TS_DATA_ERROR_SEPARATOR, 4,
    "Line 4 has 1 value" },
  { "long-row", "x,y\n\"a\nb\",2\n3,4,5\n6,7\n", TS_DATA_ERROR_SEPARATOR, 4, "has 3 values" },
  { "cut-last-row", "n,x,y\nAnn,1,2\nBob,3,4\nCy", TS_DATA_ERROR_SEPARATOR, 4, "Line 4" },
  { "short-first-row", "1,2\n3,4,5\n6,7,8\n", TS_DATA_ERROR_TITLE, 1, "Line 1 has 2" },
  { "bare-decimal-commas", "x,y\n1,5,2,5\n3,5,4,5\n", TS_DATA_ERROR_TITLE, 2, "Line 2 has 4" },
  { "open-quote", "x,y\n1,a\n2,\"b\n3,c\n", TS_DATA_ERROR_SYNTAX, 3, "line 3" },
  { "swallowing-quote", "x,y\n1,a\n2,\"b\"c\n3,\"d\"\n4,e\n", TS_DATA_ERROR_SYNTAX, 3, "line 3" },
  { "two-open-quotes", "x,y\n1,a\n2,\"b\n3,\"d\n4,e\n", TS_DATA_ERROR_SYNTAX, 3, "line 3" },
  { "unsure-comma", "x\ty\n1,234\t1\n", TS_DATA_ERROR_DECIMAL, 0, "--decimal" },
  { "unsure-point", "x;y\n1;150.000\n", TS_DATA_ERROR_DECIMAL, 0, "“150.000”" },
};

static void
test_refusal (gconstpointer data)
{
  const Refusal *refusal = data;
  g_autofree char *printed = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_null (try_reading (refusal->text, NULL, &error));
  g_assert_error (error, TS_DATA_ERROR, (int) refusal->code);
  printed = ts_remedy_spell_out (ts_error_get_remedy (error), error->message);
  assert_contains (printed, refusal->message);
  g_assert_null (strstr (error->message, "--"));
  g_assert_cmpuint (ts_data_error_get_line (error), ==, refusal->line);
}

static void
test_late_fault (void)
{
  g_autofree char *rows = repeat_rows ("x,y\r\n", "%1$d,\"a\r\n%2$d\"\r\n", 100000);
  g_autofree char *text = g_strconcat (rows, "1,2,3\r\n", rows + 5, "4\r\n", NULL);
  g_autoptr (TsSource) source = create_source (text);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) lines = ts_preview_read (source, &(TsDataOptions){ 0 }, 200002, NULL);

  g_assert_null (try_reading (text, NULL, &error));
  g_assert_cmpuint (ts_data_error_get_line (error), ==, 200002);
  g_assert_cmpstr (g_array_index (lines, TsPreviewLine, 0).text, ==, "x,y");
  g_assert_cmpstr (g_array_index (lines, TsPreviewLine, lines->len - 4).text, ==, "1,2,3");
  g_assert_cmpuint (g_array_index (lines, TsPreviewLine, lines->len - 4).number, ==, 200002);
}

static TsTable *
read_file (const char *path, const char *encoding)
{
  g_autoptr (TsSource) source = ts_source_new (path);

  return ts_table_read (
      source, &(TsDataOptions){ .values[TS_DATA_OPTION_ENCODING] = (char *) encoding }, NULL, NULL);
}

static void
test_encodings (void)
{
  g_autofree char *text = repeat_rows ("密度\t好瓜\n", "%1$d\t是%2$d\n", 40000);
  g_autofree char *path = ts_test_scratch_path ("encoded.csv", NULL);

  for (const char **name = (const char *[]){ "UTF-16", "GB18030", NULL }; *name != NULL; name++)
    {
      gsize length;
      g_autofree char *bytes = g_convert (text, -1, *name, "UTF-8", NULL, &length, NULL);
      g_autoptr (TsTable) table = NULL;
      g_autofree char *last = NULL;

      g_assert_true (g_file_set_contents (path, bytes, length, NULL));
      g_assert_null (read_file (path, NULL));
      table = read_file (path, *name);
      g_assert_cmpstr (ts_table_get_column_name (table, 0), ==, "密度");
      g_assert_cmpstr (last = ts_table_dup_text (table, 39999, 1), ==, "是1");
    }
}

static void
test_file_changes (void)
{
  g_autofree char *path = ts_test_scratch_path ("changing.csv", "x,y\n007,a\n");
  g_autoptr (TsTable) first = read_file (path, NULL);
  g_autoptr (TsTable) same = read_file (path, NULL);
  g_autofree char *same_path = ts_test_scratch_path ("changing.csv", "x,y\n008,a\n");
  g_autoptr (TsTable) changed = read_file (same_path, NULL);
  g_autofree char *text = ts_table_dup_text (first, 0, 0);

  g_assert_cmpstr (text, ==, "007");
  g_assert_cmpstr (ts_table_get_fingerprint (first), ==, ts_table_get_fingerprint (same));
  g_assert_cmpstr (ts_table_get_fingerprint (first), !=, ts_table_get_fingerprint (changed));
}

static void
test_cancel (void)
{
  g_autoptr (TsSource) source = ts_source_new ("sample:digits");
  g_autoptr (TsJob) job = ts_job_new ();
  g_autoptr (GError) error = NULL;

  ts_job_cancel (job);
  g_assert_null (ts_table_read (source, &(TsDataOptions){ 0 }, job, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_naming_columns (void)
{
  g_autoptr (TsTable) table =
      try_reading ("a;b;a,b;A;a;3;;auto;#1;6\n1;2;3;4;5;6;7;8;9;0\n", "header=yes", NULL);

  for (int subset = 1; subset < 1 << 10; subset++)
    {
      g_auto (TsDataOptions) options = { 0 };
      g_autoptr (GArray) found = NULL;
      g_autofree char *names = NULL;
      int columns[10];
      int n = 0;

      for (int i = 0; i < 10; i++)
        if (subset & 1 << i)
          columns[n++] = i;
      names = ts_table_name_columns (table, columns, n);
      g_assert_true (ts_data_options_set (&options, TS_DATA_OPTION_TARGET, names, NULL));
      found = ts_table_find_columns (table, options.values[TS_DATA_OPTION_TARGET], NULL);
      g_assert_cmpmem (found->data, found->len * sizeof (int), columns, n * sizeof (int));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (readings); i++)
    {
      g_autofree char *path = g_strconcat ("/table/read/", readings[i].name, NULL);

      g_test_add_data_func (path, &readings[i], test_reading);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      g_autofree char *path = g_strconcat ("/table/refuse/", refusals[i].name, NULL);

      g_test_add_data_func (path, &refusals[i], test_refusal);
    }
  g_test_add_func ("/table/late-fault", test_late_fault);
  g_test_add_func ("/table/encodings", test_encodings);
  g_test_add_func ("/table/file-changes", test_file_changes);
  g_test_add_func ("/table/cancel", test_cancel);
  g_test_add_func ("/table/naming-columns", test_naming_columns);
  return g_test_run ();
}
