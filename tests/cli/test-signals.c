/* The program among others: signals, pipes that stay open, and redirection. */

#include "support/support.h"

#include <glib/gstdio.h>

#define INTERRUPTED 130
#define POLL_MICROSECONDS 10000

/* ThreadSanitizer holds a signal back until its thread next calls libc, which one that waits on a
 * pipe or a futex may never do. */
#ifdef __SANITIZE_THREAD__
#define SIGNALS_END_WAITS FALSE
#else
#define SIGNALS_END_WAITS TRUE
#endif

static const int signals[] = { SIGINT, SIGTERM, SIGHUP };

/* The tests themselves may run under nohup. */
static void
hear_hangups (gpointer data)
{
  signal (SIGHUP, SIG_DFL);
}

/* In the scratch folder, with standard input held open. In @script, $0 is the program. */
static GSubprocess *
start (const char *script)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "thetascope-cli", NULL);
  g_autofree char *whole = g_canonicalize_filename (program, NULL);
  g_autofree char *folder = ts_test_scratch_path (".", NULL);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE);

  g_subprocess_launcher_set_cwd (launcher, folder);
  g_subprocess_launcher_set_child_setup (launcher, hear_hangups, NULL, NULL);
  return g_subprocess_launcher_spawn (launcher, NULL, "sh", "-c", script, whole, NULL);
}

static void
run (const char *script)
{
  g_autoptr (GSubprocess) process = start (script);

  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

static gboolean
has_file (const char *prefix)
{
  g_autofree char *folder = ts_test_scratch_path (".", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_prefix (name, prefix))
      return TRUE;
  return FALSE;
}

static void
interrupt (GSubprocess *process, int number)
{
  g_subprocess_send_signal (process, number);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_true (g_subprocess_get_if_exited (process));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, INTERRUPTED);
  g_assert_false (has_file (".thetascope"));
}

/* More than a pipe holds, so that the program is reading by the time that it is written. */
static void
feed (GSubprocess *process, gsize bytes)
{
  g_autoptr (GString) rows = g_string_new ("x1,x2\n");

  while (rows->len < bytes)
    g_string_append (rows, "1,0\n");
  g_assert_true (g_output_stream_write_all (g_subprocess_get_stdin_pipe (process), rows->str,
                                            rows->len, NULL, NULL, NULL));
}

static void
test_every_command_on_an_open_pipe (void)
{
  static const char *const commands[] = {
    "inspect -",
    "train - -o out",
    "search -",
    "evaluate xor.theta -",
    "explain xor.theta - --row 1",
    "plot xor.theta - --view roc -o out.png",
    "predict xor.theta -",
    "train /dev/stdin",
    "runs /dev/stdin",
    "export /dev/stdin -o out.h",
  };

  run ("\"$0\" train sample:xor -o xor.theta");
  for (gsize i = 0; i < G_N_ELEMENTS (commands) * G_N_ELEMENTS (signals); i++)
    {
      g_autofree char *script =
          g_strconcat ("exec \"$0\" ", commands[i / G_N_ELEMENTS (signals)], NULL);
      g_autoptr (GSubprocess) process = start (script);

      g_test_message ("%s", script);
      feed (process, 100000);
      interrupt (process, signals[i % G_N_ELEMENTS (signals)]);
      g_assert_false (has_file ("out"));
    }
}

static void
test_in_mid_write (void)
{
  g_autofree char *path = ts_test_scratch_path ("kept.csv", "old");

  run ("\"$0\" train sample:xor -o xor.theta");
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    {
      g_autoptr (GSubprocess) process = start ("exec \"$0\" predict xor.theta - -o kept.csv");
      g_autofree char *contents = NULL;

      feed (process, 4000000);
      while (!has_file (".thetascope"))
        g_usleep (POLL_MICROSECONDS);
      interrupt (process, signals[i]);
      contents = ts_test_read_file (path);
      g_assert_cmpstr (contents, ==, "old");
    }
}

/* On a busy machine the signal can come before there is a model, so the wait grows. */
static void
test_training_is_kept (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    {
      g_autofree char *path = ts_test_scratch_path ("so-far.theta", NULL);

      for (gulong wait = POLL_MICROSECONDS; !has_file ("so-far"); wait *= 2)
        {
          g_autoptr (GSubprocess) process =
              start ("exec \"$0\" train - --target x2 --epochs 2e9 --patience 0 --precision 0 "
                     "--recipe batch-descent -o so-far.theta 2> /dev/null");
          GOutputStream *input = g_subprocess_get_stdin_pipe (process);

          g_assert_cmpuint (wait, <, 20 * G_USEC_PER_SEC);
          feed (process, 100000);
          g_assert_true (g_output_stream_printf (input, NULL, NULL, NULL, "0,1\n1,1\n0,0\n"));
          g_assert_true (g_output_stream_close (input, NULL, NULL));
          g_usleep (wait);
          interrupt (process, signals[i]);
        }
      json_decref (ts_test_run_cli_json ("runs '%s' --json", path));
      g_assert_no_errno (g_unlink (path));
    }
}

static void
test_redirection_appends (void)
{
  g_autofree char *path = ts_test_scratch_path ("log", "before\n");
  g_autofree char *log = NULL;
  g_auto (GStrv) lines = NULL;

  run ("\"$0\" train sample:xor -o xor.theta"
       " && \"$0\" predict xor.theta sample:xor -o /dev/stdout >> log"
       " && \"$0\" predict xor.theta sample:xor -o /dev/fd/7 7>> log");
  log = ts_test_read_file (path);
  lines = g_strsplit (log, "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 1 + 5 + 5 + 1);
  g_assert_cmpstr (lines[0], ==, "before");
  g_assert_true (g_str_has_prefix (lines[1], "prediction,"));
  g_assert_cmpstr (lines[6], ==, lines[1]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (SIGNALS_END_WAITS)
    {
      g_test_add_func ("/signals/every-command-on-an-open-pipe",
                       test_every_command_on_an_open_pipe);
      g_test_add_func ("/signals/in-mid-write", test_in_mid_write);
    }
  g_test_add_func ("/signals/training-is-kept", test_training_is_kept);
  g_test_add_func ("/signals/redirection-appends", test_redirection_appends);
  return g_test_run ();
}
