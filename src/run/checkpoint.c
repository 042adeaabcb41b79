#include "run/checkpoint.h"

TsCheckpoint *
ts_checkpoint_new (TsModel *model, const TsTrainerState *state, float validation)
{
  TsCheckpoint *checkpoint = g_atomic_rc_box_new (TsCheckpoint);

  checkpoint->model = ts_model_ref (model);
  checkpoint->state = *state;
  checkpoint->state.optimizer_state =
      state->optimizer_state != NULL ? g_bytes_ref (state->optimizer_state) : g_bytes_new (NULL, 0);
  checkpoint->validation = validation;
  return checkpoint;
}

static void
clear_checkpoint (TsCheckpoint *checkpoint)
{
  ts_model_unref (checkpoint->model);
  g_bytes_unref (checkpoint->state.optimizer_state);
}

TS_DEFINE_COUNTED (TsCheckpoint, ts_checkpoint, clear_checkpoint)

gsize
ts_checkpoint_measure (const TsCheckpoint *checkpoint)
{
  return sizeof (TsModel) + g_bytes_get_size (checkpoint->model->weight_bytes)
         + g_bytes_get_size (checkpoint->state.optimizer_state);
}

/* The best and the last weights and the optimizer's state become base64, first in Jansson's strings
 * and then in a text that grows by doubling. */
double
ts_checkpoint_measure_saving (const TsModel *model, gsize state_bytes)
{
  return 4.0 * (double) (2 * g_bytes_get_size (model->weight_bytes) + state_bytes);
}
