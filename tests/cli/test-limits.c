/* Just past each limit the refusal is quick and clear, and at it the work fits: always under a cap
 * on memory and processor time. */

#include "support/support.h"

#include <sys/resource.h>
#include <sys/wait.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED TRUE
#else
#define SANITIZED FALSE
#endif

#define CAP_SECONDS (SANITIZED ? 240 : 12)
#define CAP_BYTES ((rlim_t) 1 << 30)
#define MIB (1 << 20)

/* Sanitizers reserve terabytes of addresses. */
static void
set_caps (gpointer unused)
{
  setrlimit (RLIMIT_CPU, &(struct rlimit){ CAP_SECONDS, CAP_SECONDS });
  if (!SANITIZED)
    setrlimit (RLIMIT_DATA, &(struct rlimit){ CAP_BYTES, CAP_BYTES });
}

/* Succeeds if @refusal is NULL; otherwise fails with a message that holds it. */
static void
expect (const char *refusal, const char *command, const char *data, const char *options)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "thetascope-cli", NULL);
  g_autofree char *line = g_strdup_printf ("'%s' %s '%s' %s", program, command, data, options);
  g_autofree char *message = NULL;
  g_auto (GStrv) argv = NULL;
  int status;

  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  g_assert_true (g_spawn_sync (NULL, argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, set_caps, NULL, NULL,
                               &message, &status, NULL));
  g_test_message ("%.200s: %.300s", line, message);
  g_assert_true (WIFEXITED (status));
  g_assert_cmpint (WEXITSTATUS (status) != 0, ==, refusal != NULL);
  if (refusal != NULL)
    g_assert_nonnull (strstr (message, refusal));
}

static char *
repeat (const char *unit, gsize times)
{
  gsize length = strlen (unit);
  char *text = g_malloc0 (length * times + 1);

  for (gsize i = 0; i < times; i++)
    memcpy (text + i * length, unit, length + 1);
  return text;
}

static char *
write_file (const char *head, const char *unit, gsize times, const char *tail)
{
  g_autofree char *middle = repeat (unit, times);
  g_autofree char *text = g_strconcat (head, middle, tail, NULL);

  return ts_test_scratch_path ("limit.csv", text);
}

static void
expect_of_file (const char *refusal, const char *head, const char *unit, gsize times,
                const char *tail)
{
  g_autofree char *path = write_file (head, unit, times, tail);

  expect (refusal, "inspect", path, "");
}

static void
test_columns (void)
{
  g_autofree char *names = repeat ("same,", 19999);
  g_autofree char *header = g_strconcat (names, "y\n", NULL);

  expect_of_file (NULL, header, "1,", 19999, "2\n");
  expect_of_file ("20,000 columns", "", "1,", 20000, "2\n");
  expect_of_file ("20,000 columns", "", "1,", 5000000, "2\n");
  expect_of_file ("Line 3", "x,y\n1,2\n", "1,", 5000000, "2\n");
}

static void
test_rows (void)
{
  if (SANITIZED)
    g_test_skip ("Too slow under a sanitizer");
  else
    expect_of_file ("50 million rows", "x\n", "1\n", 50000001, "");
}

static void
test_fields (void)
{
  expect_of_file (NULL, "t,x,y\n", "a", MIB, ",1,2\n");
  expect_of_file ("1 MiB", "t,x,y\n", "a", MIB + 1, ",1,2\n");
  expect_of_file ("1 MiB", "", "a", MIB + 1, ",y\n1,2\n");
  expect_of_file ("line 3", "x,y\n1,2\n3,\"4\n", "5,6\n", 2000000, "");
  expect_of_file (NULL, "x,y\n1,2\n", "\n", 5000000, "3,4\n");
}

static void
test_row_length (void)
{
  g_autofree char *letters = repeat ("a", MIB - 1);
  g_autofree char *field = g_strconcat (letters, ",", NULL);
  g_autofree char *names = repeat ("x,", 64);
  g_autofree char *header = g_strconcat (names, "y\n", NULL);
  g_autofree char *last = g_strconcat ("\n", names, "1\n", NULL);

  if (SANITIZED)
    {
      g_test_skip ("Too slow under a sanitizer");
      return;
    }
  expect_of_file (NULL, header, field, 64, last);
  expect_of_file ("Line 2 is too long", header, field, 64, "1\n");
  expect_of_file ("Line 1 is too long", "", field, 66, "y\n1\n");
}

static void
test_classes (void)
{
  g_autoptr (GString) text = g_string_new ("x,y\n");

  for (int n = 1; n <= 1001; n++)
    {
      g_autofree char *path = NULL;

      g_string_append_printf (text, "%d.5,c%d\n1,c%d\n", n, n, n);
      if (n < 1000)
        continue;
      path = ts_test_scratch_path ("classes.csv", text->str);
      expect (n > 1000 ? "1,000 classes" : NULL, "train", path, "--target y --epochs 1 --hidden 0");
    }
}

static void
test_network (void)
{
  expect (NULL, "train", "sample:xor", "--epochs 1 --hidden 32x2");
  expect ("32", "train", "sample:xor", "--hidden 33x2");
  expect (NULL, "train", "sample:xor", "--epochs 1 --hidden 16384");
  expect ("384", "train", "sample:xor", "--hidden 16385");
  expect ("parameters", "train", "sample:xor", "--hidden 8000,8000");
}

static void
test_memory (void)
{
  expect ("100,000", "train", "sample:digits", "--degree 4");
  if (!SANITIZED)
    {
      g_autofree char *row = repeat ("1,", 60);
      g_autofree char *rows = g_strconcat (row, "0\n", row, "1\n", NULL);
      g_autofree char *path = write_file ("", rows, 10000, "");

      expect ("memory", "train", path, "--degree 3");
    }
}

static void
cap_addresses (gpointer megabytes)
{
  rlim_t bytes = (rlim_t) GPOINTER_TO_INT (megabytes) * MIB;

  set_caps (NULL);
  setrlimit (RLIMIT_AS, &(struct rlimit){ bytes, bytes });
}

/* Otherwise it was refused, before it had run out. */
static gboolean
fits (int megabytes, const char *arguments, const char *model)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "thetascope-cli", NULL);
  g_autofree char *line = g_strdup_printf ("'%s' %s '%s'", program, arguments, model);
  g_autofree char *message = NULL;
  g_auto (GStrv) argv = NULL;
  int status;

  g_assert_true (g_shell_parse_argv (line, NULL, &argv, NULL));
  g_assert_true (g_spawn_sync (NULL, argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, cap_addresses,
                               GINT_TO_POINTER (megabytes), NULL, &message, &status, NULL));
  g_test_message ("%s in %d MiB: %s", arguments, megabytes, message);
  g_assert_true (WIFEXITED (status));
  if (WEXITSTATUS (status) != 0)
    g_assert_true (g_regex_match_simple ("not enough memory|more memory, but", message, 0, 0));
  return WEXITSTATUS (status) == 0;
}

static void
test_addresses (void)
{
  const char *train = "train sample:iris --recipe batch-descent --optimizer adam --rate 0.001 "
                      "--gradient-check no --hidden 1570,1570 --epochs 2 -o";
  g_autofree char *model = ts_test_scratch_path ("large.theta", NULL);

  if (SANITIZED)
    {
      g_test_skip ("Sanitizers need more addresses");
      return;
    }

  g_assert_false (fits (150, train, model));
  g_assert_false (g_file_test (model, G_FILE_TEST_EXISTS));
  g_assert_true (fits (1800, train, model));
  g_assert_false (fits (150, "runs", model));
  g_assert_true (fits (300, "runs", model));
  for (int megabytes = 200; megabytes <= 600; megabytes += 50)
    fits (megabytes, train, model);
  for (int megabytes = 150; megabytes <= 450; megabytes += 50)
    g_assert_true (fits (megabytes, "train sample:iris --epochs 2 -o", model));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/columns", test_columns);
  g_test_add_func ("/limits/rows", test_rows);
  g_test_add_func ("/limits/fields", test_fields);
  g_test_add_func ("/limits/classes", test_classes);
  g_test_add_func ("/limits/network", test_network);
  g_test_add_func ("/limits/memory", test_memory);
  g_test_add_func ("/limits/row-length", test_row_length);
  g_test_add_func ("/limits/addresses", test_addresses);
  return g_test_run ();
}
