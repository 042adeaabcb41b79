#include "dataset/bound-reader.h"

gboolean
ts_bound_reader_open (TsBoundReader *self, TsSource *source, const TsDataOptions *options,
                      TsEncoder *encoder, TsTargetUse targets, gboolean streaming, TsJob *job,
                      GError **error)
{
  g_auto (TsDataOptions) complete = { 0 };
  const TsTable *columns;

  ts_binding_complete_options (encoder, options, &complete);
  self->reader = ts_reader_new (source, &complete, streaming, ts_binding_recognise_header, encoder,
                                job, error);
  if (self->reader == NULL)
    return FALSE;

  columns = ts_table_builder_peek (self->reader->builder);
  if (targets == TS_TARGETS_IF_PRESENT)
    self->binding = ts_binding_new (encoder, columns, TRUE, NULL);
  if (self->binding == NULL)
    self->binding = ts_binding_new (encoder, columns, targets == TS_TARGETS_NEEDED, error);
  if (self->binding == NULL)
    return FALSE;

  ts_binding_obey (self->binding, options);
  self->reader->marks = self->marks = ts_binding_dup_marks (self->binding);
  return TRUE;
}

void
ts_bound_reader_clear (TsBoundReader *self)
{
  g_clear_pointer (&self->binding, ts_binding_free);
  g_clear_pointer (&self->reader, ts_reader_free);
  g_clear_pointer (&self->marks, g_free);
}

TsTable *
ts_bound_reader_read (TsBoundReader *self, gsize rows_before, TsJob *job, GError **error)
{
  g_autoptr (TsTable) written = ts_reader_read (self->reader, error);

  return written != NULL ? ts_binding_apply (self->binding, written, rows_before, job, error)
                         : NULL;
}
