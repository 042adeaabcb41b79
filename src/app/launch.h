/* What the window's command line asks for. */

#pragma once

#include "document/document.h"

typedef struct
{
  TsOptions options;
  char *argument; /* DATA, MODEL or LESSON, or NULL */
  gboolean has_pace;
  double pace;
  gboolean version;
} TsLaunch;

/* Relative paths are taken from @folder, if that is not NULL. Prints and exits on --help. */
TsLaunch *ts_launch_parse (const char *const *arguments, const char *folder, GError **error);
void ts_launch_free (TsLaunch *launch);

/* Opens what was named, or else a sample. */
void ts_launch_apply (const TsLaunch *launch, TsDocument *document);

/* The window opens that itself. Applying such a launch opens the first sample. */
gboolean ts_launch_names_lesson (const TsLaunch *launch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsLaunch, ts_launch_free)
