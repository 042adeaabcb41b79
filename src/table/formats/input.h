/* A source as a stream of bytes, converted to UTF-8 if the user named another encoding. */

#pragma once

#include "base/job.h"
#include "table/data-options.h"
#include "table/source.h"

typedef struct _TsInputText TsInputText;

/* With @repeatable, what comes from a pipe is kept in @source for the next reader. */
TsInputText *ts_input_text_open (TsSource *source, const TsDataOptions *options,
                                 gboolean repeatable, TsJob *job, GError **error);
void ts_input_text_free (TsInputText *input);

/* Appends the next few hundred kilobytes, without a byte order mark. */
gboolean ts_input_text_read (TsInputText *input, GString *text, TsJob *job, GError **error);
gboolean ts_input_text_is_finished (const TsInputText *input);

/* From 0 to 1; always 0 for a pipe. */
double ts_input_text_get_progress (const TsInputText *input);
char *ts_input_text_dup_fingerprint (const TsInputText *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsInputText, ts_input_text_free)
