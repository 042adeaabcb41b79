/* A source, or what is packed in it, as a stream of bytes, converted to UTF-8 if the user named
 * another encoding. */

#pragma once

#include "base/job.h"
#include "table/data-options.h"
#include "table/formats/decoding.h"
#include "table/source.h"

/* Enough to know a binary format by. */
#define TS_START_BYTES 4096

typedef struct _TsInputText TsInputText;

/* With @repeatable, what comes from a pipe is kept in @source for the next reader. */
TsInputText *ts_input_text_open (TsSource *source, const TsDataOptions *options,
                                 gboolean repeatable, TsJob *job, GError **error);
void ts_input_text_free (TsInputText *input);

/* Appends the next few hundred kilobytes, without a byte order mark. */
gboolean ts_input_text_read (TsInputText *input, GString *text, TsJob *job, GError **error);
gboolean ts_input_text_is_finished (const TsInputText *input);

/* Before any text is read, these give the bytes as they are: the first TS_START_BYTES, or all. */
GString *ts_input_text_peek (TsInputText *input, TsJob *job, GError **error);
GBytes *ts_input_text_read_raw (TsInputText *input, TsJob *job, GError **error);

/* Starts again with what @decoding, which is taken over, makes of those bytes. The fingerprint
 * stays theirs. Unless @is_encoded, the user's encoding does not apply to it. */
gboolean ts_input_text_replace (TsInputText *input, TsDecoding *decoding, gboolean is_encoded,
                                GError **error);

/* Goes back to the start of that. FALSE if it cannot, or was never replaced. */
gboolean ts_input_text_repeat (TsInputText *input, TsJob *job);

/* Reads to the end, or until memory would run out. */
GBytes *ts_input_read_whole (GInputStream *stream, TsJob *job, GError **error);

/* From 0 to 1; always 0 for a pipe. */
double ts_input_text_get_progress (const TsInputText *input);
char *ts_input_text_dup_fingerprint (const TsInputText *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsInputText, ts_input_text_free)
