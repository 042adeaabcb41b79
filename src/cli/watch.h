/* Watches the program from another thread. Ctrl+C, SIGTERM and SIGHUP end it at once, and leave no
 * temporary file. While there is a watch, the first of them cancels its job instead, and a terminal
 * shows that job's progress. */

#pragma once

#include "base/job.h"

typedef struct _TsWatch TsWatch;

/* Once, at the start. */
void ts_watch_install (void);

/* One at a time. @activity is translated, and outlives the watch. */
TsWatch *ts_watch_new (const char *activity);
TsJob *ts_watch_get_job (TsWatch *watch);

/* Makes room on a terminal for a line of other text. */
void ts_watch_clear_line (void);

/* Clears the progress line. */
void ts_watch_free (TsWatch *watch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsWatch, ts_watch_free)
