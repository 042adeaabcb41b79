/* Writing a file whole or not at all, and never over an input. */

#pragma once

#include <gio/gio.h>

typedef struct _TsOutput TsOutput;

/* Fails if @path is, by any name, the file @input. @input may be NULL. */
gboolean ts_output_check_distinct (const char *path, const char *input, GError **error);

/* Fails now if writing @path would, so that long work is not done in vain. */
gboolean ts_output_check_writable (const char *path, GError **error);

/* A NULL @path is standard output. An existing file is untouched until the commit. Links are
 * written through, and a name such as /dev/stdout or /dev/fd/3 means that descriptor as it is. */
TsOutput *ts_output_open (const char *path, GError **error);
gboolean ts_output_write (TsOutput *output, const void *bytes, gsize size, GError **error);
gboolean ts_output_commit (TsOutput *output, GError **error);
void ts_output_free (TsOutput *output);

/* All of the above at once. */
gboolean ts_output_save (const char *path, const void *bytes, gsize size, GError **error);

/* Ends the program at once, from any thread, and leaves no temporary file. */
G_NORETURN void ts_output_exit (int status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsOutput, ts_output_free)
