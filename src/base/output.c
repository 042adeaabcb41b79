#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#define MOST_LINKS 40

/* g_file_replace() will not do: it writes in place when the folder is read-only or the file
 * has other links, where a full disk then loses the old contents. */
struct _TsOutput
{
  FILE *stream;
  char *name;        /* for messages */
  char *destination; /* with links followed */
  char *temporary;   /* NULL where the stream is a device, a pipe or a descriptor */
};

/* The outputs that have a temporary file. */
static GSList *unfinished;
static GMutex unfinished_mutex;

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

/* N for /dev/fd/N by any name of that folder, or else -1. */
static int
find_descriptor (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real = realpath (folder, NULL);
  g_autofree char *descriptors = realpath ("/dev/fd", NULL);
  gint64 number;

  return real != NULL && g_strcmp0 (real, descriptors) == 0
                 && g_ascii_string_to_signed (name, 10, 0, G_MAXINT, &number, NULL)
             ? (int) number
             : -1;
}

/* Unlike realpath(), this leads to a file that does not exist yet, and stops at a descriptor. */
static char *
follow_links (const char *path)
{
  g_autofree char *current = g_strdup (path);

  for (int i = 0; i < MOST_LINKS; i++)
    {
      g_autofree char *target = g_file_read_link (current, NULL);
      g_autofree char *folder = g_path_get_dirname (current);

      if (target == NULL || find_descriptor (current) >= 0)
        return g_steal_pointer (&current);
      g_free (current);
      current = g_build_filename (g_path_is_absolute (target) ? "" : folder, target, NULL);
    }
  return NULL;
}

/* Writes where the descriptor stands, since opening its file anew would erase a log. */
static FILE *
open_descriptor (int descriptor)
{
  FILE *stream;
  int copy;

  if (descriptor == STDOUT_FILENO)
    return stdout;

  copy = fcntl (descriptor, F_DUPFD_CLOEXEC, 0);
  stream = copy >= 0 ? fdopen (copy, "w") : NULL;
  if (copy >= 0 && stream == NULL)
    close (copy);
  return stream;
}

/* @old is the file to be replaced, if there is one. */
static FILE *
open_temporary (TsOutput *output, const GStatBuf *old)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&unfinished_mutex);
  g_autofree char *folder = NULL;
  int descriptor;

  if (old != NULL && g_access (output->destination, W_OK) != 0)
    return NULL;

  folder = g_path_get_dirname (output->destination);
  output->temporary = g_build_filename (folder, ".thetascope-XXXXXX", NULL);
  descriptor = g_mkstemp_full (output->temporary, O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0)
    return NULL;

  unfinished = g_slist_prepend (unfinished, output);
  if (old != NULL)
    fchmod (descriptor, old->st_mode & 0777);
  return fdopen (descriptor, "w");
}

/* Sets errno on failure. */
static FILE *
open_path (TsOutput *output, const char *path)
{
  GStatBuf old;

  output->destination = follow_links (path);
  if (output->destination == NULL)
    {
      errno = ELOOP;
      return NULL;
    }
  if (find_descriptor (output->destination) >= 0)
    return open_descriptor (find_descriptor (output->destination));
  if (g_stat (path, &old) != 0)
    return open_temporary (output, NULL);
  return S_ISREG (old.st_mode) ? open_temporary (output, &old) : fopen (path, "we");
}

TsOutput *
ts_output_open (const char *path, GError **error)
{
  g_autoptr (TsOutput) output = g_new0 (TsOutput, 1);

  output->name = path != NULL ? g_filename_display_name (path) : g_strdup (_ ("standard output"));
  output->stream = path != NULL ? open_path (output, path) : stdout;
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

  g_mutex_lock (&unfinished_mutex);
  unfinished = g_slist_remove (unfinished, output);
  g_mutex_unlock (&unfinished_mutex);
  return TRUE;
}

void
ts_output_free (TsOutput *output)
{
  if (output->stream != NULL && output->stream != stdout)
    fclose (output->stream);

  g_mutex_lock (&unfinished_mutex);
  if (g_slist_find (unfinished, output) != NULL)
    g_unlink (output->temporary);
  unfinished = g_slist_remove (unfinished, output);
  g_mutex_unlock (&unfinished_mutex);

  g_free (output->name);
  g_free (output->destination);
  g_free (output->temporary);
  g_free (output);
}

void
ts_output_exit (int status)
{
  /* The lock is kept, so that no other thread begins a file. */
  g_mutex_lock (&unfinished_mutex);
  for (GSList *link = unfinished; link != NULL; link = link->next)
    g_unlink (((TsOutput *) link->data)->temporary);
  _exit (status);
}

gboolean
ts_output_save (const char *path, const void *bytes, gsize size, GError **error)
{
  g_autoptr (TsOutput) output = NULL;

  /* Whatever made @bytes has then stopped short. */
  if (g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error))
    return FALSE;

  output = ts_output_open (path, error);
  return output != NULL && ts_output_write (output, bytes, size, error)
         && ts_output_commit (output, error);
}
