#include "config.h"

#include "base/error.h"
#include "cli/command.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

gboolean
ts_command_parse (const TsUsage *usage, int argc, char **argv, TsOptions *options, GError **error)
{
  g_autofree char *synopsis = g_strconcat ("thetascope-cli ", argv[0], NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (usage->operands);
  g_auto (GStrv) operands = g_strsplit (usage->operands, " ", -1);
  static char help_all[] = "--help-all";

  ts_options_init (options);
  g_set_prgname (synopsis);
  if (usage->entries != NULL)
    g_option_context_add_main_entries (context, usage->entries, GETTEXT_PACKAGE);
  ts_options_add_groups (options, context,
                         usage->sets | (g_str_equal (operands[0], "MODEL") ? TS_OPTIONS_RUN : 0));

  /* The groups hold most of the options, and plain --help would leave them out. */
  for (int i = 1; i < argc; i++)
    if (g_str_equal (argv[i], "--help") || g_str_equal (argv[i], "-h"))
      argv[i] = help_all;
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;

  /* GLib leaves the “--” in front of an operand that starts with a dash. */
  for (int i = 1; i < argc; i++)
    if (g_str_equal (argv[i], "--"))
      {
        memmove (argv + i, argv + i + 1, (gsize) (--argc - i) * sizeof *argv);
        break;
      }
  if ((guint) argc - 1 == g_strv_length (operands))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("Usage: %s %s [OPTION…]. Add --help to list the options."), synopsis,
               usage->operands);
  return FALSE;
}

gboolean
ts_command_require_file (const char *path, GError **error)
{
  return (path != NULL && !g_str_equal (path, "-"))
         || ts_command_refuse (error, _ ("Name the file to write with -o FILE."));
}

gboolean
ts_command_refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

TsExit
ts_command_fail (const GError *error)
{
  g_autofree char *message = ts_remedy_spell_out (ts_error_get_remedy (error), error->message);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return TS_EXIT_INTERRUPTED;

  ts_print_line (stderr, _ ("Error: %s"), message);
  return error->domain == G_OPTION_ERROR || error->domain == TS_SETTINGS_ERROR ? TS_EXIT_USAGE
                                                                               : TS_EXIT_FAILED;
}
