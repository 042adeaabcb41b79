/* Random tables, written in every dialect, read back equal with no option given. */

#include "support/reading.h"

#include <csv.h>
#include <math.h>

#define MAX_COLUMNS 7

typedef struct
{
  const char *separator;
  const char *newline;
  gboolean decimal_comma, thousands, quote_all, header, title, mark, blank_rows, trailing;
  int n_rows, n_columns;
  gboolean numeric[MAX_COLUMNS];
} Dialect;

typedef struct
{
  double number;
  const char *text; /* NULL for a number */
} Cell;

#define PICK(generator, array) ((array)[g_rand_int_range (generator, 0, G_N_ELEMENTS (array))])

static Dialect
draw_dialect (GRand *generator, int n_rows)
{
  static const char *const separators[] = { ",", ", ", ";", "\t", "|", "   " };
  static const char *const newlines[] = { "\n", "\r\n", "\r" };
  Dialect dialect = { PICK (generator, separators), PICK (generator, newlines), .n_rows = n_rows };
  gboolean *switches[] = { &dialect.decimal_comma, &dialect.thousands, &dialect.quote_all,
                           &dialect.header,        &dialect.title,     &dialect.mark,
                           &dialect.blank_rows,    &dialect.trailing };

  for (gsize i = 0; i < G_N_ELEMENTS (switches); i++)
    *switches[i] = g_rand_boolean (generator);
  dialect.n_columns = g_rand_int_range (generator, 2, MAX_COLUMNS + 1);
  for (int i = 0; i < dialect.n_columns; i++)
    dialect.numeric[i] = i == 0 || g_rand_boolean (generator);
  return dialect;
}

static Cell
draw_cell (GRand *generator, gboolean numeric, gboolean may_be_missing)
{
  static const char *const words[] = { "red",        "green",     "blue", "青绿",
                                       "café",       "two words", "a, b", "a; b",
                                       "say \"hi\"", "up\ndown",  "x|y",  "=A1" };

  if (may_be_missing && g_rand_int_range (generator, 0, 12) == 0)
    return (Cell){ 0, "" };
  if (!numeric)
    return (Cell){ 0, PICK (generator, words) };
  return (Cell){ g_rand_int_range (generator, -999999, 999999) / 100.0 };
}

static char *
format_number (const Dialect *dialect, double number)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%.2f", number);
  text->str[text->len - 3] = dialect->decimal_comma ? ',' : '.';
  if (dialect->thousands && fabs (number) >= 1000)
    g_string_insert_c (text, text->len - 6, dialect->decimal_comma ? '.' : ',');
  return g_string_free (text, FALSE);
}

static void
write_field (GString *out, const Dialect *dialect, const char *text, int column)
{
  g_autoptr (GString) escaped = g_string_new (text);
  gboolean quoted = dialect->quote_all || strpbrk (escaped->str, "\"\n") != NULL
                    || strchr (escaped->str, dialect->separator[0]) != NULL;

  g_string_replace (escaped, "\"", "\"\"", 0);
  g_string_append_printf (out, quoted ? "%s\"%s\"" : "%s%s", column > 0 ? dialect->separator : "",
                          escaped->str);
  if (column == dialect->n_columns - 1)
    g_string_append_printf (out, "%s%s", dialect->trailing ? dialect->separator : "",
                            dialect->newline);
}

static char *
write_table (const Dialect *dialect, const Cell *cells, GRand *generator)
{
  GString *out = g_string_new (dialect->mark ? "\xef\xbb\xbf" : "");

  if (dialect->title)
    g_string_append_printf (out, "Measurements%s%s", dialect->newline, dialect->newline);
  for (int i = 0; i < dialect->n_columns && dialect->header; i++)
    write_field (out, dialect, (char[]){ 'c', 'a' + i, 0 }, i);
  for (int i = 0; i < dialect->n_rows * dialect->n_columns; i++)
    {
      g_autofree char *number = format_number (dialect, cells[i].number);

      if (i % dialect->n_columns == 0 && dialect->blank_rows
          && g_rand_int_range (generator, 0, 9) == 0)
        g_string_append (out, dialect->newline);
      write_field (out, dialect, cells[i].text != NULL ? cells[i].text : number,
                   i % dialect->n_columns);
    }
  return g_string_free (out, FALSE);
}

static gboolean
is_same (const TsTable *table, const Dialect *dialect, const Cell *cells)
{
  gboolean same = table != NULL && ts_table_count_rows (table) == (gsize) dialect->n_rows
                  && ts_table_count_columns (table) == dialect->n_columns
                  && ts_table_has_header (table) == dialect->header;

  for (int i = 0; same && i < dialect->n_rows * dialect->n_columns; i++)
    {
      int row = i / dialect->n_columns, column = i % dialect->n_columns;
      g_autofree char *text = ts_table_dup_text (table, row, column);

      same = cells[i].text != NULL ? g_str_equal (text, cells[i].text)
                                   : ts_table_get_number (table, row, column) == cells[i].number;
    }
  return same;
}

static void
check_round_trip (GRand *generator, int n_rows)
{
  Dialect dialect = draw_dialect (generator, n_rows);
  g_autofree Cell *cells = g_new0 (Cell, n_rows * dialect.n_columns);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsTable) table = NULL;
  g_autofree char *text = NULL;

  for (int i = 0; i < n_rows * dialect.n_columns; i++)
    cells[i] = draw_cell (generator, dialect.numeric[i % dialect.n_columns],
                          i % dialect.n_columns > 0 && dialect.separator[0] != ' ');
  text = write_table (&dialect, cells, generator);
  table = try_reading (text, NULL, &error);
  if (!is_same (table, &dialect, cells))
    g_test_fail_printf ("Misread (%s): %.400s", error != NULL ? error->message : "silently", text);
}

static void
test_small (void)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);

  for (int i = 0; i < 4000 && !g_test_failed (); i++)
    check_round_trip (generator, g_rand_int_range (generator, 6, 30));
}

/* Long enough to be cut into chunks, inside quotes and between CR and LF too. */
static void
test_large (void)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (2);

  for (int i = 0; i < 20 && !g_test_failed (); i++)
    check_round_trip (generator, 25000);
}

static void
append_odd_field (GString *text, GRand *generator)
{
  static const char *const pieces[] = { "0", "7", "12", "3456", "67108863", "67108864", "-", "-",
                                        ".", ".", ",",  " ",    "x",        "é",        "/", ":" };
  static const char *const quoted[] = { "\"\"",         "\"a;b\"",       "\"1;2;3\" ", " \"4.5\"",
                                        "\"\r\n6\n7\"", "\"\"\";\"\"\"", "5\" pipe",   "\"a\"b\"" };

  if (g_rand_int_range (generator, 0, 8) == 0)
    g_string_append (text, PICK (generator, quoted));
  else
    for (int n = g_rand_int_range (generator, 0, 5); n > 0; n--)
      g_string_append (text, PICK (generator, pieces));
}

static void
keep_field (void *text, size_t length, void *fields)
{
  g_ptr_array_add (fields, g_strstrip (g_strndup (length > 0 ? text : "", length)));
}

/* The reader gives libcsv only the quoted fields. Here it gets the whole text. */
static void
test_against_libcsv (void)
{
  static const char *const newlines[] = { "\n", "\r\n", "\r", "\n\n" };
  const int n_rows = 20000, width = 5;
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) fields = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (TsTable) table = NULL;
  struct csv_parser parser;

  for (int row = 0; row < n_rows; row++)
    {
      g_string_append_printf (text, "%s%d", row > 0 ? PICK (generator, newlines) : "", row);
      for (int column = 1; column < width; column++)
        append_odd_field (g_string_append_c (text, ';'), generator);
    }
  csv_init (&parser, 0);
  csv_set_delim (&parser, ';');
  csv_parse (&parser, text->str, text->len, keep_field, NULL, fields);
  csv_fini (&parser, keep_field, NULL, fields);
  csv_free (&parser);

  table = try_reading (text->str, "header=no separator=semicolon skip=0", NULL);
  g_assert_cmpuint (fields->len, ==, (guint) (n_rows * width));
  g_assert_cmpuint (ts_table_count_rows (table), ==, n_rows);
  for (guint i = 0; i < fields->len; i++)
    {
      g_autofree char *written = ts_table_dup_text (table, i / width, (int) (i % width));

      g_assert_cmpstr (written, ==, fields->pdata[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dialects/small", test_small);
  g_test_add_func ("/dialects/large", test_large);
  g_test_add_func ("/dialects/against-libcsv", test_against_libcsv);
  return g_test_run ();
}
