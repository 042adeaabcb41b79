#include "support/support.h"

#include <sys/wait.h>
#include <unistd.h>

G_GNUC_PRINTF (1, 0)
static TsTestResult
run_cli (const char *format, va_list arguments)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "thetascope-cli", NULL);
  g_autofree char *quoted = g_shell_quote (program);
  g_autofree char *tail = g_strdup_vprintf (format, arguments);
  g_autofree char *command = g_strjoin (" ", quoted, tail, NULL);
  g_autoptr (GError) error = NULL;
  TsTestResult result = { 0 };
  int status;

  g_spawn_command_line_sync (command, &result.out, &result.err, &status, &error);
  g_assert_no_error (error);
  if (!WIFEXITED (status))
    g_error ("%s crashed: %s", command, result.err);
  result.status = WEXITSTATUS (status);
  return result;
}

TsTestResult
ts_test_run_cli (const char *format, ...)
{
  TsTestResult result;
  va_list arguments;

  va_start (arguments, format);
  result = run_cli (format, arguments);
  va_end (arguments);
  return result;
}

void
ts_test_result_clear (TsTestResult *result)
{
  g_clear_pointer (&result->out, g_free);
  g_clear_pointer (&result->err, g_free);
}

json_t *
ts_test_run_cli_json (const char *format, ...)
{
  g_auto (TsTestResult) result = { 0 };
  va_list arguments;
  json_t *json;

  va_start (arguments, format);
  result = run_cli (format, arguments);
  va_end (arguments);
  if (result.status != 0)
    g_error ("Exit status %d: %s", result.status, result.err);

  json = json_loads (result.out, 0, NULL);
  g_assert_nonnull (json);
  return json;
}

double
ts_test_json_number (const json_t *json, const char *path)
{
  g_auto (GStrv) keys = g_strsplit (path, ".", -1);

  for (char **key = keys; *key != NULL; key++)
    json = json_is_array (json) ? json_array_get (json, g_ascii_strtoull (*key, NULL, 10))
                                : json_object_get (json, *key);
  if (!json_is_number (json))
    g_error ("No number at %s", path);
  return json_number_value (json);
}

GStrv
ts_test_dup_peer_environment (void)
{
  return g_environ_unsetenv (g_environ_unsetenv (g_get_environ (), "OMP_NUM_THREADS"),
                             "OPENBLAS_NUM_THREADS");
}

/* Since glibc 2.39, gettext ignores LANGUAGE in C.UTF-8, which may be the only locale there is.
 * So that one is lent another name. */
void
ts_test_set_language (const char *language)
{
  g_autofree char *locale = ts_test_scratch_path ("en_US.UTF-8", NULL);
  g_autofree char *folder = g_path_get_dirname (locale);

  if (!g_file_test (locale, G_FILE_TEST_IS_SYMLINK))
    g_assert_cmpint (symlink ("/usr/lib/locale/C.utf8", locale), ==, 0);
  g_setenv ("LOCPATH", folder, TRUE);
  g_setenv ("LC_ALL", "en_US.UTF-8", TRUE);
  g_setenv ("LANGUAGE", language, TRUE);
}
