#include "document/record.h"

G_DEFINE_FINAL_TYPE (TsRunRecord, ts_run_record, G_TYPE_OBJECT)

TsRunRecord *
ts_run_record_new (TsPlan *plan, TsRunRecord *trunk)
{
  TsRunRecord *self = g_object_new (TS_TYPE_RUN_RECORD, NULL);

  self->plan = plan;
  g_set_object (&self->trunk, trunk);
  return self;
}

void
ts_run_record_set_snapshot (TsRunRecord *self, TsSnapshot *snapshot)
{
  g_autoptr (TsSnapshot) previous = g_steal_pointer (&self->snapshot);

  self->snapshot = ts_snapshot_ref (snapshot);
  if (self->trunk != NULL)
    self->fork = (TsTrainerState){ .epoch = snapshot->epoch, .row = snapshot->latest->state.row };
  g_clear_pointer (&self->plan, ts_plan_free);
  g_clear_object (&self->trunk);
  g_signal_emit_by_name (self, "changed");
}

gboolean
ts_run_record_has_trained (TsRunRecord *self)
{
  return self->snapshot != NULL && ts_snapshot_is_past (self->snapshot, &self->fork);
}

gboolean
ts_run_record_is_only_typed (TsRunRecord *self)
{
  return self->typed && !self->pinned && !ts_run_record_has_trained (self);
}

gboolean
ts_run_record_is_work (TsRunRecord *self)
{
  return self->snapshot != NULL && !self->deleted
         && (self->pinned || self->typed || ts_run_record_has_trained (self));
}

static void
ts_run_record_finalize (GObject *object)
{
  TsRunRecord *self = TS_RUN_RECORD (object);

  g_clear_pointer (&self->snapshot, ts_snapshot_unref);
  g_clear_pointer (&self->plan, ts_plan_free);
  g_clear_object (&self->trunk);
  g_free (self->name);
  g_free (self->given_name);
  G_OBJECT_CLASS (ts_run_record_parent_class)->finalize (object);
}

static void
ts_run_record_class_init (TsRunRecordClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_run_record_finalize;
  g_signal_new ("changed", TS_TYPE_RUN_RECORD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
ts_run_record_init (TsRunRecord *self)
{
}
