/* Opens a file to be read as a trained encoder read its own, and matches their columns. */

#pragma once

#include "dataset/binding.h"
#include "table/formats/registry.h"

typedef enum
{
  TS_TARGETS_IGNORED,
  TS_TARGETS_IF_PRESENT,
  TS_TARGETS_NEEDED,
} TsTargetUse;

/* Owns its fields. The binding may be taken. */
typedef struct
{
  TsReader *reader;
  TsBinding *binding;
  char *marks; /* which the reader borrows */
} TsBoundReader;

/* @self must be zeroed, and is to be cleared even if this fails. @job must outlive it. */
gboolean ts_bound_reader_open (TsBoundReader *self, TsSource *source, const TsDataOptions *options,
                               TsEncoder *encoder, TsTargetUse targets, gboolean streaming,
                               TsJob *job, GError **error);
void ts_bound_reader_clear (TsBoundReader *self);

/* As ts_reader_read(), and then through ts_binding_apply(). */
TsTable *ts_bound_reader_read (TsBoundReader *self, gsize rows_before, TsJob *job, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsBoundReader, ts_bound_reader_clear)
