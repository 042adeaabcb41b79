#include "app/network/signal-flow.h"

#include "run/run.h"

/* In epochs a second. */
#define FASTEST_PACE 100

/* For one layer. */
#define TRAINING_MS 450
#define UPDATE_MS 220
#define STEPPER_MS 800

static void
redraw (double time, gpointer view)
{
  gtk_widget_queue_draw (view);
}

void
ts_signal_flow_init (TsSignalFlow *flow, GtkWidget *view)
{
  flow->animation = adw_timed_animation_new (
      view, 0, 0, 0, adw_callback_animation_target_new (redraw, view, NULL));
  adw_timed_animation_set_easing (ADW_TIMED_ANIMATION (flow->animation), ADW_LINEAR);
}

void
ts_signal_flow_clear (TsSignalFlow *flow)
{
  if (flow->animation != NULL)
    adw_animation_reset (flow->animation);
  g_clear_object (&flow->animation);
}

gboolean
ts_signal_flow_is_running (const TsSignalFlow *flow)
{
  return flow->animation != NULL
         && adw_animation_get_state (flow->animation) == ADW_ANIMATION_PLAYING;
}

static gboolean
has_edges (const TsNetworkLayout *layout)
{
  for (int layer = 0; layout != NULL && layer < layout->network.n_layers; layer++)
    if (layout->links[layer].style == TS_LINK_EDGES)
      return TRUE;
  return FALSE;
}

/* With @times 0, for ever. */
static void
run (TsSignalFlow *flow, int from, int to, guint layer_ms, guint times)
{
  g_object_set (flow->animation, "value-from", (double) from, "value-to", (double) to, "duration",
                layer_ms * (to - from), "repeat-count", times, NULL);
  adw_animation_play (flow->animation);
}

void
ts_signal_flow_follow (TsSignalFlow *flow, TsDocument *document, const TsNetworkLayout *layout)
{
  const TsFocus *focus = ts_document_get_focus (document);
  const TsSnapshot *update = ts_document_get_update (document);
  double pace = ts_document_get_pace (document);
  int n = has_edges (layout) ? layout->network.n_layers : 0;
  gboolean repeats =
      ts_signal_flow_is_running (flow)
      && adw_timed_animation_get_repeat_count (ADW_TIMED_ANIMATION (flow->animation)) == 0;
  gboolean should_repeat = n > 0 && ts_document_is_playing (document) && pace != TS_PACE_UNLIMITED
                           && pace <= FASTEST_PACE;
  gboolean stepped =
      focus->active && focus->layer >= 0 && focus->layer < n
      && (focus->layer != flow->focus.layer || focus->backward != flow->focus.backward);
  int from = focus->backward ? 2 * n - 1 - focus->layer : focus->layer;

  if (flow->animation == NULL)
    return;

  if (should_repeat != repeats && should_repeat)
    run (flow, 0, 2 * n, TRAINING_MS, 0);
  else if (should_repeat != repeats)
    adw_animation_reset (flow->animation);
  else if (!repeats && stepped)
    run (flow, from, from + 1, STEPPER_MS, 1);
  else if (!repeats && n > 0 && update != NULL && update->latest->state.step != flow->update)
    run (flow, 0, ts_snapshot_has_moved (update) ? 2 * n : n, UPDATE_MS, 1);

  flow->focus = *focus;
  flow->update = update != NULL ? update->latest->state.step : 0;
}
