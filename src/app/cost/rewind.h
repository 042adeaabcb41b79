/* Moving along the timeline of the run on show. These do nothing unless it has one. */

#pragma once

#include "document/document.h"

#include <gtk/gtk.h>

gboolean ts_rewind_is_possible (const TsSnapshot *snapshot);

/* Shows the checkpoint nearest to @epoch; from the last epoch on, the newest weights. */
void ts_rewind_to (TsDocument *document, double epoch);
void ts_rewind_by (TsDocument *document, int steps);

/* The left and right arrows, Page Up and Down, Home and End. FALSE for any other key. */
gboolean ts_rewind_by_key (TsDocument *document, guint key, GdkModifierType state);
