/* What the defaults make of generated tables whose names give nothing away. */

#include "support/reading.h"

#include <math.h>

#define ROWS 300

typedef void (*RowWriter) (GString *text, int row, GRand *rand);

static char *
write_table (const char *header, RowWriter write_row)
{
  g_autoptr (GString) text = g_string_new (header);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int row = 0; row < ROWS; row++)
    write_row (text, row, rand);
  return ts_test_scratch_path ("table.csv", text->str);
}

static json_t *
train (const char *header, RowWriter write_row, const char *options)
{
  g_autofree char *path = write_table (header, write_row);

  return ts_test_run_cli_json ("train '%s' %s --json", path, options);
}

static void
assert_split (const char *header, RowWriter write_row, const char *kind)
{
  g_autoptr (json_t) json = train (header, write_row, "--hidden 0 --epochs 1");

  g_assert_cmpstr (json_string_value (json_object_get (json_object_get (json, "split"), "kind")),
                   ==, kind);
}

/* Five visits of each subject, whose two traits and class are drawn at random. */
static void
write_visit (GString *text, int row, GRand *rand)
{
  g_autoptr (GRand) own = g_rand_new_with_seed (row / 5);

  g_string_append_printf (text, "%d", row / 5);
  for (int i = 0; i < 2; i++)
    g_string_append_printf (text, ",%d",
                            g_rand_int_range (own, 0, 900) + g_rand_int_range (rand, 0, 50));
  g_string_append (text, g_rand_boolean (own) ? ",p\n" : ",q\n");
}

static void
write_named_visit (GString *text, int row, GRand *rand)
{
  g_string_append (text, "K-");
  write_visit (text, row, rand);
}

/* The age fixes the class and goes with both sizes, but names nobody. */
static void
write_growth (GString *text, int row, GRand *rand)
{
  int age = g_rand_int_range (rand, 0, 40);

  g_string_append_printf (text, "%d", age);
  for (int i = 0; i < 2; i++)
    g_string_append_printf (text, ",%d", 20 * age + g_rand_int_range (rand, 0, 50));
  g_string_append (text, age < 18 ? ",p\n" : ",q\n");
}

/* The same with an amount for the target. @jitter is how much a trait varies between visits. */
static void
write_amounts (GString *text, int row, GRand *rand, int jitter)
{
  g_autoptr (GRand) own = g_rand_new_with_seed (row / 5);

  g_string_append_printf (text, "%d", row / 5);
  for (int i = 0; i < 3; i++)
    g_string_append_printf (text, ",%d",
                            g_rand_int_range (own, 0, 900)
                                + g_rand_int_range (rand, 0, i < 2 ? jitter : 50));
  g_string_append_c (text, '\n');
}

static void
write_measured (GString *text, int row, GRand *rand)
{
  write_amounts (text, row, rand, 50);
}

static void
write_town (GString *text, int row, GRand *rand)
{
  write_amounts (text, row, rand, 1);
}

static void
test_subjects (void)
{
  assert_split ("v1,v2,v3,v4\n", write_measured, "group");
  assert_split ("v1,v2,v3,v4\n", write_town, "random");
  assert_split ("v1,v2,v3,v4\n", write_visit, "group");
  assert_split ("v1,v2,v3,v4\n", write_named_visit, "group");
  assert_split ("v1,v2,v3,v4\n", write_growth, "random");
}

static void
write_stamped (GString *text, int row, GRand *rand)
{
  g_string_append_printf (text, "%d,%d\n", 1600000000 + 3600 * row, g_rand_int_range (rand, 0, 99));
}

static void
write_calendar (GString *text, int row, GRand *rand)
{
  g_string_append_printf (text, "%d,%d,%d\n", 1990 + row / 12, 1 + row % 12,
                          g_rand_int_range (rand, 0, 99));
}

static void
write_month (GString *text, int row, GRand *rand)
{
  g_string_append_printf (text, "%d%02d,%d\n", 1990 + row / 12, 1 + row % 12,
                          g_rand_int_range (rand, 0, 99));
}

static void
test_timestamps (void)
{
  assert_split ("v1,v2,v3\n", write_calendar, "time");
  assert_split ("y,m,v3\n", write_calendar, "time");
  assert_split ("v1,v2\n", write_month, "time");
  assert_split ("v1,v2\n", write_stamped, "time");
  assert_split ("revenue,v2\n", write_stamped, "random");
}

static void
write_threshold (GString *text, int row, GRand *rand)
{
  int x = g_rand_int_range (rand, 0, 1000);

  g_string_append_printf (text, "%d,%d,%s\n", x, row * 37 % 101, x > 600 ? "p" : "q");
}

static void
write_refund (GString *text, int row, GRand *rand)
{
  int x = g_rand_int_range (rand, 0, 1000);

  g_string_append_printf (text, "%d,%d,%s\n", MAX (x - 600, 0), row * 37 % 101,
                          x > 600 ? "p" : "q");
}

static gsize
count_findings (RowWriter write_row)
{
  g_autofree char *path = write_table ("v1,v2,v3\n", write_row);
  g_autoptr (json_t) json = ts_test_run_cli_json ("inspect '%s' --json", path);

  return json_array_size (json_object_get (json, "findings"));
}

static void
test_threshold (void)
{
  g_assert_cmpuint (count_findings (write_threshold), ==, 0);
  g_assert_cmpuint (count_findings (write_refund), ==, 1);
}

static void
write_wild_first_target (GString *text, int row, GRand *rand)
{
  int x = g_rand_int_range (rand, 0, 1000);

  g_string_append_printf (text, "%d,%d\n", x, row == 0 ? 5432100 : x + row % 7);
}

static void
write_wild_last_input (GString *text, int row, GRand *rand)
{
  int x = g_rand_int_range (rand, 0, 1000);

  g_string_append_printf (text, "%d,%d\n", row == ROWS - 1 ? 543210 : x, x + row % 7);
}

/* A split in time puts the first row in the training part, and the last in the test part. */
static void
test_wild_values (void)
{
  g_autoptr (json_t) target = train ("v1,v2\n", write_wild_first_target, "--split time");
  g_autoptr (json_t) input = train ("v1,v2\n", write_wild_last_input, "--split time");

  g_assert_cmpfloat (fabs (ts_test_json_number (target, "baseline.r2")), <, 0.2);
  g_assert_cmpfloat (ts_test_json_number (input, "test.r2"), >, 0.75);
}

static void
write_cross (GString *text, int row, GRand *rand)
{
  int x = g_rand_int_range (rand, 0, 1000);

  g_string_append_printf (text, "%d,%d,%s\n", x, row * 37 % 101, x > 800 ? "x" : "");
}

static void
write_one (GString *text, int row, GRand *rand)
{
  int x = g_rand_int_range (rand, 0, 1000);

  g_string_append_printf (text, "%d,%d,%s\n", x, row * 37 % 101, x > 500 ? "1" : "");
}

static void
test_ticked_target (void)
{
  const RowWriter writers[] = { write_cross, write_one };

  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      g_autofree char *path = write_table ("v1,v2,v3\n", writers[i]);
      g_autofree char *model = ts_test_scratch_path ("model.theta", NULL);
      g_autoptr (json_t) trained = ts_test_run_cli_json ("train '%s' -o '%s' --json", path, model);
      g_autoptr (json_t) again = ts_test_run_cli_json ("evaluate '%s' '%s' --json", model, path);

      g_assert_cmpfloat (ts_test_json_number (trained, "test.accuracy"), >, 0.9);
      g_assert_cmpfloat_with_epsilon (ts_test_json_number (trained, "test.rows"), ROWS / 5., 1.5);
      g_assert_cmpfloat (ts_test_json_number (again, "test.accuracy"), ==,
                         ts_test_json_number (trained, "test.accuracy"));
    }
}

static void
write_shop (GString *text, int row, GRand *rand)
{
  g_string_append_printf (text, "%d号店,%d,%d\n", row % 40, row % 7,
                          g_rand_int_range (rand, 0, 99));
}

static void
test_numbered_labels (void)
{
  g_autofree char *path = write_table ("v1,district,v3\n", write_shop);
  g_autoptr (json_t) json = ts_test_run_cli_json ("inspect '%s' --json", path);
  const json_t *columns = json_object_get (json, "columns");

  g_assert_cmpfloat (ts_test_json_number (json_array_get (columns, 0), "levels"), ==, 40);
  g_assert_cmpfloat (ts_test_json_number (json_array_get (columns, 1), "levels"), ==, 7);
}

static void
write_wild_last_target (GString *text, int row, GRand *rand)
{
  int x = g_rand_int_range (rand, 0, 1000);

  g_string_append_printf (text, "%d,%d,%d\n", row == ROWS - 1 ? 0 : x, row * 37 % 101,
                          row == ROWS - 1 ? 5432100 : x + row % 7);
}

static void
test_wild_test_row (void)
{
  g_autoptr (json_t) json = train ("v1,v2,v3\n", write_wild_last_target,
                                   "--split time --test 0.05 --hidden 8 --patience 0");
  const json_t *findings = json_object_get (json, "findings");

  for (gsize i = 0; i < json_array_size (findings); i++)
    g_assert_cmpstr (json_string_value (json_object_get (json_array_get (findings, i), "kind")), !=,
                     "overfitting");
  g_assert_cmpuint (json_array_size (findings), >, 0);
}

static void
test_limits_in_words (void)
{
  g_autofree char *text = repeat_rows ("a,y\nbelow 0.5,0\nmore than 90,1\n", "%d.5,%d\n", 30);
  g_autoptr (TsData) data = load (text, NULL);

  g_assert_cmpfloat (data->columns[0].min, ==, 0.5);
  g_assert_cmpfloat (data->columns[0].max, ==, 90);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/defaults/subjects", test_subjects);
  g_test_add_func ("/defaults/timestamps", test_timestamps);
  g_test_add_func ("/defaults/threshold", test_threshold);
  g_test_add_func ("/defaults/wild-values", test_wild_values);
  g_test_add_func ("/defaults/ticked-target", test_ticked_target);
  g_test_add_func ("/defaults/numbered-labels", test_numbered_labels);
  g_test_add_func ("/defaults/wild-test-row", test_wild_test_row);
  g_test_add_func ("/defaults/limits-in-words", test_limits_in_words);
  return g_test_run ();
}
