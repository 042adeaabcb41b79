#include "base/error.h"

static void
test_remedy (void)
{
  GQuark domain = ts_error_register_domain ("TestError");
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) copy = NULL;
  g_autofree char *printed = NULL;

  ts_error_set (&error, domain, 3, TS_REMEDY ("header", "no", "skip"), "Row %d is odd.", 7);
  g_prefix_error (&error, "a.csv: ");
  copy = g_error_copy (error);
  printed = ts_remedy_spell_out (ts_error_get_remedy (copy), copy->message);
  g_assert_error (copy, domain, 3);
  g_assert_cmpstr (copy->message, ==, "a.csv: Row 7 is odd.");
  g_assert_cmpstr (printed, ==, "a.csv: Row 7 is odd. (--header no, --skip)");
}

static void
test_plain (void)
{
  g_autoptr (GError) foreign = g_error_new_literal (G_FILE_ERROR, G_FILE_ERROR_IO, "Failed.");
  g_autoptr (GError) bare = g_error_new_literal (TS_DATA_ERROR, TS_DATA_ERROR_SYNTAX, "Failed.");

  g_assert_null (ts_error_get_remedy (foreign).option);
  g_assert_null (ts_error_get_remedy (bare).option);
  g_assert_cmpuint (ts_data_error_get_line (foreign), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/error/remedy", test_remedy);
  g_test_add_func ("/error/plain", test_plain);
  return g_test_run ();
}
