#include "config.h"

#include "table/formats/decoding.h"

#include "base/error.h"
#include "base/startup.h"
#include "base/system.h"
#include "table/formats/refusals.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define PROGRAM "thetascope-decoder"

struct _TsDecoding
{
  GSubprocess *process;
  GDataInputStream *stream;
  json_t *summary;
  const char *command;
  char *argument;
  GBytes *file;
};

/* Some of the libraries must seek, which a pipe does not allow. */
static int
copy_to_descriptor (GBytes *file, GError **error)
{
  gsize size;
  const char *bytes = g_bytes_get_data (file, &size);
  int fd = ts_system_open_nameless_file ();
  gsize done = 0;
  gssize n = 0;

  while (fd >= 0 && done < size && (n = pwrite (fd, bytes + done, size - done, (off_t) done)) > 0)
    done += n;
  if (fd >= 0 && done == size)
    return fd;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
  if (fd >= 0)
    close (fd);
  return -1;
}

static GSubprocess *
launch (const char *command, const char *argument, GBytes *file, GError **error)
{
  g_autofree char *uninstalled = ts_startup_find_uninstalled (PROGRAM);
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GError) cause = NULL;
  int fd = copy_to_descriptor (file, &cause);
  GSubprocess *process = NULL;

  if (fd >= 0)
    {
      g_subprocess_launcher_take_stdin_fd (launcher, fd);
      process = g_subprocess_launcher_spawn (
          launcher, &cause, uninstalled != NULL ? uninstalled : TS_LIBEXEC_DIR "/" PROGRAM, command,
          argument, NULL);
    }
  if (process == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 /* Translators: %s is the system's reason. */
                 _ ("The part of Thetascope that reads this kind of file could not start: %s."),
                 cause->message);
  return process;
}

TsDecoding *
ts_decoding_start (const char *command, const char *argument, GBytes *file, TsJob *job,
                   GError **error)
{
  g_autoptr (TsDecoding) decoding = g_new0 (TsDecoding, 1);
  g_autofree char *line = NULL;

  *decoding = (TsDecoding){ .command = command, g_strdup (argument), g_bytes_ref (file) };
  if ((decoding->process = launch (command, argument, file, error)) == NULL)
    return NULL;

  decoding->stream = g_data_input_stream_new (g_subprocess_get_stdout_pipe (decoding->process));
  line = g_data_input_stream_read_line (decoding->stream, NULL, ts_job_get_cancellable (job), NULL);
  if (line != NULL && (decoding->summary = json_loads (line, 0, NULL)) != NULL)
    return g_steal_pointer (&decoding);
  if (ts_decoding_finish (decoding, job, error))
    ts_refuse_damaged (error);
  return NULL;
}

TsDecoding *
ts_decoding_repeat (const TsDecoding *decoding, TsJob *job, GError **error)
{
  return ts_decoding_start (decoding->command, decoding->argument, decoding->file, job, error);
}

void
ts_decoding_free (TsDecoding *decoding)
{
  if (decoding->process != NULL)
    g_subprocess_force_exit (decoding->process);
  g_clear_object (&decoding->stream);
  g_clear_object (&decoding->process);
  json_decref (decoding->summary);
  g_free (decoding->argument);
  g_bytes_unref (decoding->file);
  g_free (decoding);
}

const json_t *
ts_decoding_get_summary (const TsDecoding *decoding)
{
  return decoding->summary;
}

GStrv
ts_decoding_dup_tables (const TsDecoding *decoding)
{
  const json_t *tables = json_object_get (decoding->summary, "tables");
  GStrv names = g_new0 (char *, json_array_size (tables) + 1);

  for (gsize i = 0; i < json_array_size (tables); i++)
    names[i] = g_strdup (json_string_value (json_array_get (tables, i)));
  return names;
}

GInputStream *
ts_decoding_get_stream (const TsDecoding *decoding)
{
  return G_INPUT_STREAM (decoding->stream);
}

gboolean
ts_decoding_finish (TsDecoding *decoding, TsJob *job, GError **error)
{
  char text[4096];
  gsize length;
  g_autoptr (json_t) failure = NULL;
  const char *message;
  int code;

  if (!g_input_stream_read_all (g_subprocess_get_stderr_pipe (decoding->process), text, sizeof text,
                                &length, ts_job_get_cancellable (job), error)
      || !g_subprocess_wait (decoding->process, ts_job_get_cancellable (job), error))
    return FALSE;
  if (g_subprocess_get_successful (decoding->process))
    return TRUE;

  /* A crash leaves no message. */
  failure = json_loadb (text, length, 0, NULL);
  if (json_unpack (failure, "[is]", &code, &message) != 0)
    return ts_refuse_damaged (error);
  ts_error_set (error, TS_DATA_ERROR, code,
                code == TS_DATA_ERROR_CHOICE ? TS_REMEDY ("table") : TS_NO_REMEDY, "%s", message);
  return FALSE;
}
