#include "run/snapshot.h"

#include "base/text.h"
#include "run/timeline.h"

#include <glib/gi18n.h>

TsSnapshot *
ts_snapshot_new (void)
{
  return g_atomic_rc_box_new0 (TsSnapshot);
}

static void
clear_snapshot (TsSnapshot *snapshot)
{
  g_clear_pointer (&snapshot->dataset, ts_dataset_unref);
  g_clear_pointer (&snapshot->origin, ts_origin_unref);
  json_decref (snapshot->scores);
  json_decref (snapshot->trials);
  g_clear_pointer (&snapshot->model, ts_model_unref);
  g_clear_pointer (&snapshot->start, ts_model_unref);
  g_clear_pointer (&snapshot->history, ts_history_free);
  g_clear_pointer (&snapshot->timeline, g_ptr_array_unref);
  g_clear_pointer (&snapshot->best, ts_checkpoint_unref);
  g_clear_pointer (&snapshot->latest, ts_checkpoint_unref);
  g_clear_pointer (&snapshot->update_rows, g_array_unref);
  g_clear_pointer (&snapshot->before_update, ts_model_unref);
}

TS_DEFINE_COUNTED (TsSnapshot, ts_snapshot, clear_snapshot)

/* Keeps every @stride-th checkpoint of the timeline, or with 0 only the best and the latest. */
static TsSnapshot *
copy_snapshot (const TsSnapshot *snapshot, TsDataset *dataset, guint stride)
{
  TsSnapshot *copy = ts_snapshot_new ();

  *copy = *snapshot;
  copy->running = FALSE;
  copy->update_rows = NULL;
  copy->before_update = NULL;
  copy->dataset = dataset != NULL ? ts_dataset_ref (dataset) : NULL;
  copy->origin =
      dataset != NULL ? ts_origin_new_for_dataset (dataset) : ts_origin_ref (snapshot->origin);
  copy->model = ts_model_ref (snapshot->model);
  copy->start = ts_model_ref (snapshot->start);
  copy->scores = json_incref (snapshot->scores);
  copy->trials = json_incref (snapshot->trials);
  copy->history = ts_history_copy (snapshot->history);
  copy->best = snapshot->best != NULL ? ts_checkpoint_ref (snapshot->best) : NULL;
  copy->latest = ts_checkpoint_ref (snapshot->latest);
  copy->timeline = ts_checkpoints_new ();
  for (guint i = 0; stride > 0 && i < snapshot->timeline->len; i += stride)
    ts_checkpoints_insert (copy->timeline, g_ptr_array_index (snapshot->timeline, i));
  ts_checkpoints_insert (copy->timeline, copy->latest);
  ts_checkpoints_insert (copy->timeline, copy->best);
  return copy;
}

TsSnapshot *
ts_snapshot_put_aside (const TsSnapshot *snapshot, gsize timeline_bytes)
{
  gsize room = timeline_bytes / ts_checkpoint_measure (snapshot->latest);

  return copy_snapshot (snapshot, NULL, room > 0 ? (snapshot->timeline->len + room - 1) / room : 0);
}

TsSnapshot *
ts_snapshot_take_up (const TsSnapshot *snapshot, TsDataset *dataset)
{
  return copy_snapshot (snapshot, dataset, 1);
}

gboolean
ts_snapshot_is_past (const TsSnapshot *snapshot, const TsTrainerState *state)
{
  const TsTrainerState *own = &snapshot->latest->state;

  if (state == NULL)
    return own->epoch > 0 || own->row > 0;
  return own->epoch > state->epoch || (own->epoch == state->epoch && own->row > state->row);
}

gboolean
ts_snapshot_has_moved (const TsSnapshot *snapshot)
{
  return !g_bytes_equal (snapshot->before_update->weight_bytes, snapshot->model->weight_bytes);
}

TsCheckpoint *
ts_snapshot_find_checkpoint (const TsSnapshot *snapshot, gint64 epoch)
{
  TsCheckpoint *nearest = NULL;

  for (guint i = 0; i < snapshot->timeline->len; i++)
    {
      TsCheckpoint *checkpoint = g_ptr_array_index (snapshot->timeline, i);

      if (nearest == NULL
          || ABS (checkpoint->state.epoch - epoch) < ABS (nearest->state.epoch - epoch))
        nearest = checkpoint;
    }
  return nearest;
}

gboolean
ts_stop_is_success (TsStop stop, double cost, double precision)
{
  if (precision > 0)
    return stop != TS_STOP_NONE && cost < precision;
  return stop == TS_STOP_EPOCHS || stop == TS_STOP_EARLY || stop == TS_STOP_CONVERGED;
}

/* The cost of step outputs only counts mistakes, so its threshold would tell nobody anything. */
static gboolean
counts_mistakes (const TsSettings *settings)
{
  return settings->output_activation == TS_ACTIVATION_STEP && settings->lambda == 0;
}

static char *
describe_epoch_limit (const TsSnapshot *snapshot, const char *precision)
{
  if (snapshot->epoch == 0)
    return g_strdup (_ ("Evaluated the start weights, without training."));
  if (snapshot->success)
    return g_strdup (_ ("Finished all its epochs."));
  if (counts_mistakes (&snapshot->model->settings))
    return g_strdup (_ ("Ran out of epochs, and still makes mistakes."));
  return g_strdup_printf (_ ("Ran out of epochs before the cost fell below %s."), precision);
}

char *
ts_snapshot_describe_stop (const TsSnapshot *snapshot)
{
  g_autofree char *precision = ts_text_format_number (snapshot->model->settings.precision, 6);
  long long best = snapshot->best != NULL ? snapshot->best->state.epoch : 0;

  switch (snapshot->stop)
    {
    case TS_STOP_PRECISION:
      if (counts_mistakes (&snapshot->model->settings) && snapshot->cost == 0)
        return g_strdup (_ ("Gets every training row right."));
      return g_strdup_printf (_ ("The cost fell below %s."), precision);
    case TS_STOP_EPOCHS:
      return describe_epoch_limit (snapshot, precision);
    case TS_STOP_EARLY:
      return g_strdup_printf (_ ("Stopped early, keeping the best weights, from epoch %lld."),
                              best);
    case TS_STOP_CONVERGED:
      return g_strdup (_ ("Converged: no step lowers the cost any further."));
    case TS_STOP_DIVERGED:
      if (!snapshot->model->settings.scale)
        return g_strdup (_ ("Diverged: the cost grew without bound. Try scaling the inputs, or a "
                            "lower learning rate."));
      return g_strdup (_ ("Diverged: the cost grew without bound. Try a lower learning rate."));
    case TS_STOP_GRADIENT_CHECK:
      return g_strdup (_ ("The gradient check failed, so nothing was trained."));
    case TS_STOP_INTERRUPTED:
      return g_strdup (_ ("Interrupted; the weights so far are kept."));
    default:
      return NULL;
    }
}

const char *
ts_stop_get_name (TsStop stop)
{
  static const char *const names[] = {
    [TS_STOP_NONE] = "",
    [TS_STOP_PRECISION] = "precision",
    [TS_STOP_EPOCHS] = "epochs",
    [TS_STOP_EARLY] = "early",
    [TS_STOP_CONVERGED] = "converged",
    [TS_STOP_DIVERGED] = "diverged",
    [TS_STOP_GRADIENT_CHECK] = "gradient-check",
    [TS_STOP_INTERRUPTED] = "interrupted",
  };

  return names[stop];
}
