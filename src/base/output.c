#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

/* g_file_replace() will not do: it writes in place when the folder is read-only or the file
 * has other links, where a full disk then loses the old contents. */
struct _TsOutput
{
  FILE *stream;
  char *name;        /* for messages */
  char *destination; /* with links followed */
  char *temporary;   /* NULL where the stream is a device or a pipe */
};

static gboolean
fail (const TsOutput *output, GError **error)
{
  int code = errno;

  g_set_error (error, G_IO_ERROR, (int) g_io_error_from_errno (code),
               _ ("Could not write “%s”: %s."), output->name, g_strerror (code));
  return FALSE;
}

gboolean
ts_output_check_distinct (const char *path, const char *input, GError **error)
{
  g_autofree char *name = NULL;
  GStatBuf written;
  GStatBuf read;

  if (path == NULL || input == NULL || g_stat (path, &written) != 0 || !S_ISREG (written.st_mode)
      || (g_str_equal (input, "-") ? fstat (STDIN_FILENO, &read) : g_stat (input, &read)) != 0
      || written.st_dev != read.st_dev || written.st_ino != read.st_ino)
    return TRUE;

  name = g_filename_display_name (path);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is an input, so it will not be overwritten. Choose another name."), name);
  return FALSE;
}

gboolean
ts_output_check_writable (const char *path, GError **error)
{
  g_autoptr (TsOutput) output = NULL;

  /* Opening and closing a pipe would end its reader. */
  if (path == NULL
      || (g_file_test (path, G_FILE_TEST_EXISTS)
          && !g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)))
    return TRUE;

  output = ts_output_open (path, error);
  return output != NULL;
}

/* @old is the file to be replaced, if there is one. */
static FILE *
open_temporary (TsOutput *output, const char *path, const GStatBuf *old)
{
  g_autofree char *folder = NULL;
  int descriptor;

  output->destination = old != NULL ? realpath (path, NULL) : g_strdup (path);
  if (output->destination == NULL || (old != NULL && g_access (path, W_OK) != 0))
    return NULL;

  folder = g_path_get_dirname (output->destination);
  output->temporary = g_build_filename (folder, ".thetascope-XXXXXX", NULL);
  descriptor = g_mkstemp_full (output->temporary, O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0)
    return NULL;
  if (old != NULL)
    fchmod (descriptor, old->st_mode & 0777);
  return fdopen (descriptor, "w");
}

TsOutput *
ts_output_open (const char *path, GError **error)
{
  g_autoptr (TsOutput) output = g_new0 (TsOutput, 1);
  GStatBuf old;

  output->name = path != NULL ? g_filename_display_name (path) : g_strdup (_ ("standard output"));
  if (path == NULL)
    output->stream = stdout;
  else if (g_stat (path, &old) != 0)
    output->stream = open_temporary (output, path, NULL);
  else if (S_ISREG (old.st_mode))
    output->stream = open_temporary (output, path, &old);
  else
    output->stream = fopen (path, "we");

  if (output->stream == NULL)
    {
      fail (output, error);
      return NULL;
    }
  return g_steal_pointer (&output);
}

gboolean
ts_output_write (TsOutput *output, const void *bytes, gsize size, GError **error)
{
  return size == 0 || fwrite (bytes, 1, size, output->stream) == size || fail (output, error);
}

gboolean
ts_output_commit (TsOutput *output, GError **error)
{
  if (fflush (output->stream) != 0)
    return fail (output, error);
  if (output->temporary == NULL)
    return TRUE;
  if (g_fsync (fileno (output->stream)) != 0
      || g_rename (output->temporary, output->destination) != 0)
    return fail (output, error);

  g_clear_pointer (&output->temporary, g_free);
  return TRUE;
}

void
ts_output_free (TsOutput *output)
{
  if (output->stream != NULL && output->stream != stdout)
    fclose (output->stream);
  if (output->stream != NULL && output->temporary != NULL)
    g_unlink (output->temporary);
  g_free (output->name);
  g_free (output->destination);
  g_free (output->temporary);
  g_free (output);
}

gboolean
ts_output_save (const char *path, const void *bytes, gsize size, GError **error)
{
  g_autoptr (TsOutput) output = ts_output_open (path, error);

  return output != NULL && ts_output_write (output, bytes, size, error)
         && ts_output_commit (output, error);
}
