/* Watches slow work from another thread: shows its progress on a terminal, and lets Ctrl+C cancel
 * it. A second Ctrl+C ends the program at once. */

#pragma once

#include "base/job.h"

typedef struct _TsWatch TsWatch;

/* @activity is translated, and outlives the watch. */
TsWatch *ts_watch_new (const char *activity);
TsJob *ts_watch_get_job (TsWatch *watch);

/* Makes room on a terminal for a line of other text. */
void ts_watch_clear_line (void);

/* Clears the progress line. */
void ts_watch_free (TsWatch *watch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsWatch, ts_watch_free)
