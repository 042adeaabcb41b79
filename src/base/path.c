#include "base/path.h"

#include <glib.h>
#include <stdlib.h>

char *
ts_path_resolve (const char *path, const char *folder)
{
  g_autofree char *start = folder != NULL ? g_strdup (folder) : g_get_current_dir ();
  g_autofree char *whole = g_build_filename (g_path_is_absolute (path) ? "" : start, path, NULL);
  const char *last = g_strrstr (whole, "/../");
  g_autofree char *head = last != NULL ? g_strndup (whole, last + 4 - whole) : NULL;
  g_autofree char *real = head != NULL ? realpath (head, NULL) : NULL;

  if (last == NULL)
    return g_canonicalize_filename (whole, NULL);
  return real != NULL ? g_canonicalize_filename (last + 3 + strspn (last + 3, "/"), real)
                      : g_steal_pointer (&whole);
}
