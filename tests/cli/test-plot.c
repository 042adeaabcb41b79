#include "support/support.h"

static char *
train (const char *name, const char *arguments)
{
  char *path = ts_test_scratch_path (name, NULL);

  json_decref (ts_test_run_cli_json ("train %s --epochs 5 --json -o %s", arguments, path));
  return path;
}

static GBytes *
plot (const char *model, const char *arguments, const char *name)
{
  g_autofree char *path = ts_test_scratch_path (name, NULL);
  g_auto (TsTestResult) result = ts_test_run_cli ("plot %s %s -o %s", model, arguments, path);
  char *contents;
  gsize size;

  g_assert_cmpstr (result.err, ==, "");
  g_assert_cmpint (result.status, ==, 0);
  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  return g_bytes_new_take (contents, size);
}

static void
test_views_and_formats (void)
{
  static const char *const cases[][3] = {
    { "network", "a.svg", "<?xml" },    { "cost --log", "b.pdf", "%PDF" },
    { "boundary", "c.png", "\x89PNG" }, { "confusion --dark", "d.PDF", "%PDF" },
    { "roc", "e.svg", "<?xml" },        { "space", "f.svg", "<?xml" },
  };
  g_autofree char *model = train ("penguins.theta", "sample:penguins --hidden 4");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *arguments = g_strconcat ("sample:penguins --view ", cases[i][0], NULL);
      g_autoptr (GBytes) picture = plot (model, arguments, cases[i][1]);

      g_assert_true (g_str_has_prefix (g_bytes_get_data (picture, NULL), cases[i][2]));
      g_assert_cmpuint (g_bytes_get_size (picture), >, 4000);
    }
}

static void
test_other_data (void)
{
  g_autofree char *model = train ("moons.theta", "sample:moons");
  g_autoptr (GBytes) own = plot (model, "sample:moons --view boundary --width 300", "own.png");
  g_autoptr (GBytes) other =
      plot (model, "sample:circles --view boundary --width 300", "other.png");
  const guint32 *header = g_bytes_get_data (other, NULL);

  g_assert_false (g_bytes_equal (own, other));
  g_assert_cmpuint (GUINT32_FROM_BE (header[4]), ==, 600);
}

static void
test_pictures (void)
{
  g_autofree char *model = train ("digits.theta", "sample:digits --hidden 4");
  g_autoptr (GBytes) upright = plot (model, "sample:digits --view pictures", "upright.png");
  g_autoptr (GBytes) turned = plot (model, "sample:digits --view pictures --turn", "turned.png");

  g_assert_false (g_bytes_equal (upright, turned));
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *arguments, *name, *message;
    int status;
  } cases[] = {
    { "sample:auto-mpg --view pie", "no.png", "--view", 2 },
    { "sample:auto-mpg --view cost", "no.jpg", ".png", 2 },
    { "sample:auto-mpg --view cost --width 99999", "no.png", "width", 2 },
    { "sample:auto-mpg --view roc", "no.png", "ROC", 2 },
    { "sample:auto-mpg --view confusion", "no.png", "confusion", 2 },
    { "sample:auto-mpg --view pictures", "no.png", "not pictures", 2 },
    { "sample:iris --view boundary", "no.png", "cylinders", 1 },
    { "sample:auto-mpg --view cost", "absent/no.png", "absent", 1 },
  };
  g_autofree char *model = train ("mpg.theta", "sample:auto-mpg");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = ts_test_scratch_path (cases[i].name, NULL);
      g_auto (TsTestResult) result =
          ts_test_run_cli ("plot %s %s -o %s", model, cases[i].arguments, path);

      g_assert_cmpint (result.status, ==, cases[i].status);
      g_assert_nonnull (strstr (result.err, cases[i].message));
      g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plot/views-and-formats", test_views_and_formats);
  g_test_add_func ("/plot/other-data", test_other_data);
  g_test_add_func ("/plot/pictures", test_pictures);
  g_test_add_func ("/plot/refusals", test_refusals);
  return g_test_run ();
}
