/* thetascope-decoder COMMAND [ARGUMENT]: turns the file on standard input into something plain. It
 * is run by formats/decoding.c, and is of no use by hand. The output is a line of JSON, and then:
 *
 *   members            nothing; the JSON lists an archive's files
 *   member N           that file's bytes
 *   xlsx, xls [TABLE]  a sheet, as CSV
 *   npz, matlab, hdf5  every array, as emit.h describes
 *
 * On failure, standard error holds the JSON [code, message]. */

#include "base/error.h"
#include "base/memory.h"
#include "base/startup.h"
#include "table/formats/decoder/hdf5-file.h"
#include "table/formats/decoder/matlab.h"
#include "table/formats/decoder/unpack.h"
#include "table/formats/decoder/xls.h"
#include "table/formats/decoder/xlsx.h"

#include <fcntl.h>
#include <locale.h>
#include <sys/resource.h>
#include <unistd.h>

#define LEAST_SECONDS 10
#define BYTES_PER_SECOND 100000

typedef gboolean (*Command) (GBytes *file, const char *argument, FILE *out, GError **error);

static const struct
{
  const char *name;
  Command run;
  gboolean may_spin; /* its library can loop for ever on a damaged file */
} commands[] = {
  { "members", ts_decode_members }, { "member", ts_decode_member },
  { "npz", ts_decode_npz },         { "xlsx", ts_decode_xlsx },
  { "xls", ts_decode_xls },         { "matlab", ts_decode_matlab, TRUE },
  { "hdf5", ts_decode_hdf5, TRUE },
};

/* Returns what @fd was. Whatever a library prints there from now on is lost. */
static FILE *
take_over (int fd)
{
  FILE *stream = fdopen (dup (fd), "w");

  dup2 (open ("/dev/null", O_WRONLY), fd);
  return stream;
}

static void
set_limit (int resource, double most)
{
  setrlimit (resource, &(struct rlimit){ (rlim_t) most, (rlim_t) most });
}

int
main (int argc, char **argv)
{
  FILE *out = take_over (STDOUT_FILENO);
  FILE *complaints = take_over (STDERR_FILENO);
  GMappedFile *file = g_mapped_file_new_from_fd (STDIN_FILENO, FALSE, NULL);
  GError *error = NULL;
  gsize i = 0;

  while (i < G_N_ELEMENTS (commands) && g_strcmp0 (argv[1], commands[i].name) != 0)
    i++;
  if (i == G_N_ELEMENTS (commands) || file == NULL || out == NULL || complaints == NULL)
    _exit (2);

  ts_startup ();
  /* libarchive gives names in the locale's encoding. */
  setlocale (LC_CTYPE, "C.UTF-8");
  set_limit (RLIMIT_CORE, 0);
  if (commands[i].may_spin)
    set_limit (RLIMIT_CPU,
               LEAST_SECONDS + (double) g_mapped_file_get_length (file) / BYTES_PER_SECOND);
#ifndef TS_SANITIZED
  set_limit (RLIMIT_DATA, ts_memory_get_usable ());
#endif

  if (commands[i].run (g_mapped_file_get_bytes (file), argv[2], out, &error))
    _exit (fflush (out) != 0);
  json_dumpf (json_pack ("[is]", error->code, error->message), complaints, 0);
  fflush (complaints);
  _exit (1);
}
