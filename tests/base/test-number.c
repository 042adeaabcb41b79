#include "base/number.h"
#include "support/reading.h"

#include <math.h>

static void
test_forms (void)
{
  static const struct
  {
    const char *text;
    TsForm form;
    double value;
  } cases[] = {
    { "12", TS_FORM_WHOLE, 12 },
    { "+1e3", TS_FORM_WHOLE, 1000 },
    { "−4", TS_FORM_WHOLE, -4 },
    { ".28", TS_FORM_POINT, 0.28 },
    { "3504.", TS_FORM_POINT, 3504 },
    { "0.123", TS_FORM_POINT, 0.123 },
    { "28,7", TS_FORM_COMMA, 28.7 },
    { "1,5E-3", TS_FORM_COMMA, 0.0015 },
    { "1,234.5", TS_FORM_POINT, 1234.5 },
    { "1.234,5", TS_FORM_COMMA, 1234.5 },
    { "1,234,567", TS_FORM_POINT, 1234567 },
    { "1.234.567", TS_FORM_COMMA, 1234567 },
    { "12,34,567", TS_FORM_POINT, 1234567 },
    { "1'234.5", TS_FORM_POINT, 1234.5 },
    { "1\u202f234,5", TS_FORM_COMMA, 1234.5 },
    { "1.234", TS_FORM_UNSURE_POINT, 1.234 },
    { "1,234", TS_FORM_UNSURE_COMMA, 1.234 },
    { "-$12.50", TS_FORM_POINT, -12.5 },
    { "12,50 €", TS_FORM_COMMA, 12.5 },
    { "($3)", TS_FORM_WHOLE, -3 },
    { "12.5%", TS_FORM_POINT, 0.125 },
    { "２２．５", TS_FORM_POINT, 22.5 },
    { "-Inf", TS_FORM_UNUSABLE },
    { "1e39", TS_FORM_UNUSABLE },
    { "18.00.00", TS_FORM_WORD },
    { "10.03.2004", TS_FORM_WORD },
    { "0x10", TS_FORM_WORD },
    { "1e", TS_FORM_WORD },
    { "3+", TS_FORM_WORD },
    { "1 2", TS_FORM_WORD },
    { "$", TS_FORM_WORD },
    { "()", TS_FORM_WORD },
    { "1,2,3", TS_FORM_WORD },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double value;

      g_test_message ("%s", cases[i].text);
      g_assert_cmpint (ts_number_parse (cases[i].text, strlen (cases[i].text), 0, &value), ==,
                       cases[i].form);
      g_assert_true (ts_form_is_number (cases[i].form) ? value == cases[i].value : isnan (value));
    }
}

static void
append_digits (GString *text, GRand *generator, int n)
{
  while (n-- > 0)
    g_string_append_c (text, '0' + g_rand_int_range (generator, 0, 10));
}

static char *
draw_number (GRand *generator)
{
  GString *text = g_string_new (g_rand_boolean (generator) ? "-" : "");
  int most = g_rand_boolean (generator) ? 6 : 14;

  append_digits (text, generator, g_rand_int_range (generator, 1, most));
  if (g_rand_int_range (generator, 0, 4) > 0)
    {
      g_string_append_c (text, '.');
      append_digits (text, generator, g_rand_int_range (generator, 0, most + 3));
    }
  if (g_rand_int_range (generator, 0, 5) == 0)
    g_string_append_printf (text, "e%d", g_rand_int_range (generator, -40, 20));
  return g_string_free (text, FALSE);
}

/* Through a table, so that packed cells are tried as well as the parser. */
static void
test_against_strtod (void)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (TsTable) table = NULL;
  g_autofree char *text = NULL;

  for (int i = 0; i < 200000; i++)
    g_ptr_array_add (lines, draw_number (generator));
  text = g_strjoinv ("\n", (GStrv) lines->pdata);
  table = try_reading (text, "header=no", NULL);
  g_assert_cmpuint (ts_table_count_rows (table), ==, lines->len);
  for (guint row = 0; row < lines->len; row++)
    {
      g_autofree char *written = ts_table_dup_text (table, row, 0);
      double expected = g_ascii_strtod (written, NULL);
      double value = ts_table_get_number (table, row, 0);

      g_assert_cmpstr (written, ==, g_ptr_array_index (lines, row));
      g_assert_true (value == expected && !signbit (value) == !signbit (expected));
    }
}

/* A tie between two doubles, and its neighbours in the last digit. */
static void
test_ties (void)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);

  for (int i = 0; i < 20000; i++)
    {
      guint64 bits = (guint64) g_rand_int (generator) << 21 ^ g_rand_int (generator);
      guint64 tie = G_GUINT64_CONSTANT (1) << 53 | bits | 1;
      g_autofree char *text =
          g_strdup_printf ("%" G_GUINT64_FORMAT "e-3", tie * 125 + (guint64) (i % 3 - 1));
      double value;

      g_assert_true (ts_form_is_number (ts_number_parse (text, strlen (text), '.', &value)));
      g_assert_cmpfloat (value, ==, g_ascii_strtod (text, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/number/forms", test_forms);
  g_test_add_func ("/number/against-strtod", test_against_strtod);
  g_test_add_func ("/number/ties", test_ties);
  return g_test_run ();
}
