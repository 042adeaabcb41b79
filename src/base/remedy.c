#include "base/remedy.h"

#include <glib/gi18n.h>

char *
ts_remedy_spell_out (TsRemedy remedy, const char *sentence)
{
  g_autoptr (GString) options = NULL;

  if (remedy.option == NULL)
    return g_strdup (sentence);

  options = g_string_append (g_string_new ("--"), remedy.option);
  if (remedy.value != NULL)
    g_string_append_printf (options, " %s", remedy.value);
  if (remedy.alternative != NULL)
    g_string_append_printf (options, "%s--%s", C_ ("list", ", "), remedy.alternative);

  /* Translators: a message, and the command-line options that may cure it. */
  return g_strdup_printf (C_ ("message and options", "%s (%s)"), sentence, options->str);
}
