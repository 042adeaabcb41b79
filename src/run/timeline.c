#include "run/timeline.h"

#include "base/memory.h"

static gint64
get_epoch (const GPtrArray *checkpoints, guint index)
{
  const TsCheckpoint *checkpoint = g_ptr_array_index (checkpoints, index);

  return checkpoint->state.epoch;
}

GPtrArray *
ts_checkpoints_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) ts_checkpoint_unref);
}

void
ts_checkpoints_insert (GPtrArray *checkpoints, TsCheckpoint *checkpoint)
{
  guint index = checkpoints->len;

  if (checkpoint == NULL)
    return;

  ts_checkpoint_ref (checkpoint);
  while (index > 0 && get_epoch (checkpoints, index - 1) >= checkpoint->state.epoch)
    index--;
  if (index < checkpoints->len && get_epoch (checkpoints, index) == checkpoint->state.epoch)
    g_ptr_array_remove_index (checkpoints, index);
  g_ptr_array_insert (checkpoints, (int) index, checkpoint);
}

void
ts_timeline_init (TsTimeline *timeline)
{
  timeline->checkpoints = ts_checkpoints_new ();
  timeline->stride = 1;
}

void
ts_timeline_clear (TsTimeline *timeline)
{
  g_clear_pointer (&timeline->checkpoints, g_ptr_array_unref);
}

static gboolean
is_over_budget (const GPtrArray *checkpoints)
{
  gsize total = 0;
  gsize largest = 0;

  for (guint i = 0; i < checkpoints->len; i++)
    {
      gsize size = ts_checkpoint_measure (g_ptr_array_index (checkpoints, i));

      total += size;
      largest = MAX (largest, size);
    }
  return checkpoints->len > TS_TIMELINE_MAX_CHECKPOINTS
         || total + 2 * largest > MIN (TS_TIMELINE_MAX_BYTES, ts_memory_get_usable () / 8);
}

void
ts_timeline_add (TsTimeline *timeline, TsCheckpoint *checkpoint)
{
  GPtrArray *checkpoints = timeline->checkpoints;

  ts_checkpoints_insert (checkpoints, checkpoint);
  while (checkpoints->len > 1 && is_over_budget (checkpoints))
    {
      timeline->stride *= 2;
      for (guint i = checkpoints->len - 1; i > 0; i--)
        if (!ts_timeline_wants (timeline, get_epoch (checkpoints, i)))
          g_ptr_array_remove_index (checkpoints, i);
    }
}

void
ts_timeline_truncate (TsTimeline *timeline, gint64 epoch)
{
  GPtrArray *checkpoints = timeline->checkpoints;

  while (checkpoints->len > 0 && get_epoch (checkpoints, checkpoints->len - 1) > epoch)
    g_ptr_array_remove_index (checkpoints, checkpoints->len - 1);

  /* There is room again, and adding finds the stride that fits. */
  timeline->stride = 1;
}
