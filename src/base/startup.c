#include "config.h"

#include "base/startup.h"

#include "base/memory.h"
#include "base/system.h"

#include <glib/gi18n.h>
#include <locale.h>

char *
ts_startup_find_uninstalled (const char *name)
{
  g_autofree char *program = ts_system_find_program ();
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : "/");
  char *tests = g_strrstr (folder, "/tests");
  g_autofree char *marker = g_build_filename (folder, "meson-info", NULL);

  /* The test programs lie further down. */
  if (tests != NULL && !g_file_test (marker, G_FILE_TEST_IS_DIR))
    {
      *tests = '\0';
      g_free (marker);
      marker = g_build_filename (folder, "meson-info", NULL);
    }
  return g_file_test (marker, G_FILE_TEST_IS_DIR) ? g_build_filename (folder, name, NULL) : NULL;
}

void
ts_startup (void)
{
  g_autofree char *translations = ts_startup_find_uninstalled ("po");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, translations != NULL ? translations : TS_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  ts_memory_prepare ();
}
