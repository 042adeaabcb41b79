/* Reads a source in whichever format its content shows it to be, whole or in parts. */

#pragma once

#include "table/formats/format.h"

TsTable *ts_table_read (TsSource *source, const TsDataOptions *options, TsJob *job, GError **error);

/* The text that a table is read from, unpacked if need be. NULL if there is none, as for arrays. */
TsInputText *ts_source_open_text (TsSource *source, const TsDataOptions *options, TsJob *job);

/* A file of labels by itself. @options are the main file's, and @header may be NULL. */
TsTable *ts_table_read_labels (TsSource *source, const TsDataOptions *options, const char *header,
                               TsJob *job, GError **error);

/* Reads enough to know the columns. @hint may be NULL. @job must outlive the reader. */
TsReader *ts_reader_new (TsSource *source, const TsDataOptions *options, gboolean streaming,
                         TsHeaderHint hint, gpointer hint_data, TsJob *job, GError **error);
void ts_reader_free (TsReader *reader);

/* All the rows or, when streaming, the next part, which may be empty. Call it until the reader is
 * finished. The last part has the warnings about the whole file. */
TsTable *ts_reader_read (TsReader *reader, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsReader, ts_reader_free)
