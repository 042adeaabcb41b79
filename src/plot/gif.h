/* Pictures of one size as a GIF that loops. */

#pragma once

#include "base/job.h"

#include <cairo.h>

/* @frames holds at least one opaque image surface. Each shows for a tenth of a second, and the last
 * for two. Writing is atomic, and may run on any thread. @job may be NULL. */
gboolean ts_gif_write (const GPtrArray *frames, const char *path, TsJob *job, GError **error);
