/* Runs the program in decoder/ on a file's bytes, and reads what it makes of them.
 *
 * The libraries for workbooks, archives, MATLAB and HDF5 are slow to load, print messages of their
 * own, keep global state, and can crash on a damaged file. In a process of their own, none of that
 * reaches the window or another load. */

#pragma once

#include "base/job.h"
#include "base/json.h"

typedef struct _TsDecoding TsDecoding;

/* decoder/main.c lists the commands. @command is static, and @argument may be NULL. Waits for the
 * summary. */
TsDecoding *ts_decoding_start (const char *command, const char *argument, GBytes *file, TsJob *job,
                               GError **error);
TsDecoding *ts_decoding_repeat (const TsDecoding *decoding, TsJob *job, GError **error);

/* Stops the program if it still runs. */
void ts_decoding_free (TsDecoding *decoding);

const json_t *ts_decoding_get_summary (const TsDecoding *decoding);

/* The strings in the summary's list "tables". */
GStrv ts_decoding_dup_tables (const TsDecoding *decoding);

/* What follows the summary. It is whole only if ts_decoding_finish() then succeeds. */
GInputStream *ts_decoding_get_stream (const TsDecoding *decoding);
gboolean ts_decoding_finish (TsDecoding *decoding, TsJob *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsDecoding, ts_decoding_free)
