#include "run/saved-run.h"

#include "model/file/thetas.h"
#include "run/scores.h"
#include "run/timeline.h"
#include "settings/combination.h"
#include "settings/json.h"

#include <math.h>

#define MAX_EPOCH ((gint64) G_MAXINT)

/* Leaves out what equals the file's own model, so that an edit to that is never overruled. */
static json_t *
model_to_json (const TsModel *model, const TsModel *saved)
{
  json_t *json = json_object ();

  if (!g_bytes_equal (model->weight_bytes, saved->weight_bytes))
    json_object_set_new (json, "weights", ts_floats_to_json (model->weight_bytes));
  if (ts_settings_compare (&model->settings, &saved->settings) != TS_EFFECT_NONE)
    json_object_set_new (json, "settings", ts_settings_to_json (&model->settings));
  return json;
}

static json_t *
start_to_json (const TsModel *start, const TsModel *saved)
{
  g_autoptr (TsModel) bare = ts_model_derive (start, NULL, saved->weight_bytes);
  gboolean drawn = ts_thetas_are_packed (start) && ts_model_has_start_weights (start)
                   && !g_bytes_equal (start->weight_bytes, saved->weight_bytes);
  json_t *json = model_to_json (drawn ? bare : start, saved);

  if (drawn)
    json_object_set_new (json, "drawn", json_true ());
  return json;
}

/* The optimizer's memory is most of a large file. Its running averages serve a nearby epoch too,
 * but L-BFGS's gradient holds only for its own weights. */
static gboolean
borrows_memory (const TsCheckpoint *best, const TsCheckpoint *latest)
{
  TsOptimizer optimizer = best->model->settings.optimizer;

  return best != latest && ts_thetas_are_packed (best->model)
         && optimizer == latest->model->settings.optimizer
         && (optimizer != TS_OPTIMIZER_LBFGS || best->model == latest->model);
}

static json_t *
checkpoint_to_json (const TsCheckpoint *checkpoint, const TsCheckpoint *latest,
                    const TsModel *saved)
{
  const TsTrainerState *state = &checkpoint->state;
  json_t *json = json_pack ("{sI sI sI so so}", "epoch", (json_int_t) state->epoch, "step",
                            (json_int_t) state->step, "row", (json_int_t) state->row, "cost_sum",
                            ts_json_number (state->cost_sum), "validation",
                            ts_json_number (checkpoint->validation));

  if (!borrows_memory (checkpoint, latest))
    json_object_set_new (json, "memory", ts_floats_to_json (state->optimizer_state));
  json_object_set_new (json, "loss_sum", ts_json_number (state->loss_sum));
  if (state->adaptation.factor > 0)
    json_object_set_new (json, "adaptation",
                         json_pack ("[oo]", ts_json_number (state->adaptation.factor),
                                    ts_json_number (state->adaptation.lowest)));
  json_object_update_new (json, model_to_json (checkpoint->model, saved));
  return json;
}

static json_t *
history_to_json (const TsHistory *history)
{
  json_t *points = json_array ();
  json_t *marks = json_array ();

  for (gsize i = 0; i < history->n_points; i++)
    {
      const TsHistoryPoint *point = &history->points[i];

      json_array_append_new (
          points, json_pack ("[I o o o o o I o o]", (json_int_t) point->epoch,
                             ts_json_number (point->cost), ts_json_number (point->validation),
                             ts_json_number (point->low), ts_json_number (point->high),
                             ts_json_number (point->loss), (json_int_t) point->updates,
                             ts_json_number (point->seconds), ts_json_number (point->rate)));
    }
  for (guint i = 0; i < history->marks->len; i++)
    {
      const TsMark *mark = &g_array_index (history->marks, TsMark, i);

      json_array_append_new (
          marks, json_pack ("[I s O?]", (json_int_t) mark->epoch, mark->label, mark->change));
    }
  return json_pack ("{so so}", "points", points, "marks", marks);
}

json_t *
ts_snapshot_check_to_json (const TsSnapshot *snapshot)
{
  const TsGradientCheck *check = &snapshot->check;

  if (!snapshot->checked)
    return json_null ();
  return json_pack ("{sb so so}", "passed", check->passed, "distance",
                    ts_json_number (check->distance), "relative_error",
                    ts_json_number (check->relative_error));
}

static json_t *
run_to_json (const TsSnapshot *snapshot, const char *name, TsJob *job)
{
  const TsModel *model = snapshot->model;
  const TsCheckpoint *latest = snapshot->latest, *best = snapshot->best;
  json_t *scores = snapshot->scores == NULL && snapshot->dataset != NULL
                       ? ts_scores_new (model, snapshot->dataset, job)
                       : json_incref (snapshot->scores);

  /* clang-format off */
  return json_pack ("{ss? so? ss so so so so so so so? sO*}",
                    "name", name,
                    "scores", scores,
                    "stop", ts_stop_get_name (snapshot->stop),
                    "initial_cost", ts_json_number (snapshot->initial_cost),
                    "cost", ts_json_number (snapshot->cost),
                    "gradient_check", ts_snapshot_check_to_json (snapshot),
                    "history", history_to_json (snapshot->history),
                    "start", start_to_json (snapshot->start, model),
                    "checkpoint", checkpoint_to_json (latest, latest, model),
                    "best", best != NULL ? checkpoint_to_json (best, latest, model) : NULL,
                    "trials", snapshot->trials);
  /* clang-format on */
}

TsStoredRun *
ts_snapshot_store (const TsSnapshot *snapshot, const char *name, TsJob *job)
{
  TsStoredRun *run = g_new0 (TsStoredRun, 1);

  run->model = ts_model_ref (snapshot->model);
  run->origin = ts_origin_ref (snapshot->origin);
  run->state = run_to_json (snapshot, name, job);
  return run;
}

const char *
ts_stored_run_get_name (const TsStoredRun *run)
{
  return json_string_value (json_object_get (run->state, "name"));
}

static TsModel *
read_model (json_t *json, const TsModel *saved, GError **error)
{
  const json_t *values = json_object_get (json, "settings");
  const json_t *text = json_object_get (json, "weights");
  g_autoptr (GBytes) weights =
      text != NULL ? ts_floats_from_json (text) : g_bytes_ref (saved->weight_bytes);
  TsSettings settings = saved->settings;

  if (values != NULL
      && !(ts_settings_from_json (&settings, values, NULL, error)
           && ts_settings_check (&settings, saved->encoder->task, error)))
    return NULL;

  settings.given = saved->settings.given;
  if (ts_settings_compare (&settings, &saved->settings) > TS_EFFECT_LIVE)
    ts_model_file_reject ("settings", error);
  else if (weights == NULL || g_bytes_get_size (weights) != g_bytes_get_size (saved->weight_bytes))
    ts_model_file_reject ("weights", error);
  else if (json_is_true (json_object_get (json, "drawn")))
    return ts_model_new (saved->encoder, &settings, NULL, error);
  else
    return ts_model_derive (saved, &settings, weights);
  return NULL;
}

static TsCheckpoint *
read_checkpoint (json_t *json, const TsSnapshot *snapshot, GError **error)
{
  g_autoptr (TsModel) model = read_model (json, snapshot->model, error);
  const json_t *text = json_object_get (json, "memory");
  g_autoptr (GBytes) memory = text == NULL && snapshot->latest != NULL
                                  ? g_bytes_ref (snapshot->latest->state.optimizer_state)
                                  : ts_floats_from_json (text);
  double cost_sum = ts_json_get_number (json_object_get (json, "cost_sum"));
  double validation = ts_json_get_number (json_object_get (json, "validation"));
  const json_t *adapted = json_object_get (json, "adaptation");
  TsAdaptation adaptation = { (float) json_number_value (json_array_get (adapted, 0)),
                              (float) json_number_value (json_array_get (adapted, 1)) };
  json_int_t epoch, step, row;

  if (model == NULL
      || !ts_model_file_unpack (json, error, "{sI sI sI}", "epoch", &epoch, "step", &step, "row",
                                &row))
    return NULL;
  if (memory == NULL || epoch < 0 || epoch > MAX_EPOCH || step < 0 || step > G_MAXINT64 / 2
      || row < 0 || adaptation.factor < 0 || !isfinite (adaptation.factor))
    {
      ts_model_file_reject ("checkpoint", error);
      return NULL;
    }
  return ts_checkpoint_new (
      model,
      &(TsTrainerState){ epoch, step, (gsize) row, cost_sum, memory,
                         ts_json_get_number (json_object_get (json, "loss_sum")), adaptation },
      (float) validation);
}

static gboolean
read_points (TsHistory *history, const json_t *points, gint64 last_epoch)
{
  gint64 previous = -1;

  if (json_array_size (points) == 0 || json_array_size (points) > TS_HISTORY_CAPACITY)
    return FALSE;

  for (gsize i = 0; i < json_array_size (points); i++)
    {
      const json_t *point = json_array_get (points, i);
      gint64 epoch = json_integer_value (json_array_get (point, 0));
      TsHistoryPoint *read;

      if (epoch <= previous || epoch > last_epoch || (i == 0 && epoch != 0))
        return FALSE;
      read = ts_history_append (history, epoch, ts_json_get_number (json_array_get (point, 1)),
                                ts_json_get_number (json_array_get (point, 2)));
      read->low = (float) ts_json_get_number (json_array_get (point, 3));
      read->high = (float) ts_json_get_number (json_array_get (point, 4));
      read->loss = (float) ts_json_get_number (json_array_get (point, 5));
      read->updates = CLAMP (json_integer_value (json_array_get (point, 6)), 0, G_MAXINT64 / 2);
      read->seconds = (float) ts_json_get_number (json_array_get (point, 7));
      read->rate = (float) ts_json_get_number (json_array_get (point, 8));
      previous = epoch;
    }
  while (previous / history->stride >= TS_HISTORY_CAPACITY)
    history->stride *= 2;
  return TRUE;
}

static gboolean
read_marks (TsHistory *history, const json_t *marks, gint64 last_epoch)
{
  for (gsize i = 0; i < json_array_size (marks); i++)
    {
      json_int_t epoch;
      const char *label;

      if (json_unpack (json_array_get (marks, i), "[I s]", &epoch, &label) != 0
          || epoch < ts_history_get_last_change (history) || epoch > last_epoch)
        return FALSE;
      ts_history_mark (history, epoch, label, json_array_get (json_array_get (marks, i), 2));
    }
  return TRUE;
}

static gboolean
read_checkpoints (TsSnapshot *snapshot, json_t *run, GError **error)
{
  json_t *start, *latest, *best;

  if (!ts_model_file_unpack (run, error, "{so so so}", "start", &start, "checkpoint", &latest,
                             "best", &best)
      || (snapshot->start = read_model (start, snapshot->model, error)) == NULL
      || (snapshot->latest = read_checkpoint (latest, snapshot, error)) == NULL
      || (!json_is_null (best)
          && (snapshot->best = read_checkpoint (best, snapshot, error)) == NULL))
    return FALSE;

  snapshot->epoch = snapshot->latest->state.epoch;
  ts_checkpoints_insert (snapshot->timeline, snapshot->latest);
  ts_checkpoints_insert (snapshot->timeline, snapshot->best);
  return snapshot->best == NULL || snapshot->best->state.epoch <= snapshot->epoch
         || ts_model_file_reject ("best", error);
}

static gboolean
read_outcome (TsSnapshot *snapshot, const json_t *run, GError **error)
{
  const char *stop = json_string_value (json_object_get (run, "stop"));
  const json_t *check = json_object_get (run, "gradient_check");

  snapshot->initial_cost = ts_json_get_number (json_object_get (run, "initial_cost"));
  snapshot->cost = ts_json_get_number (json_object_get (run, "cost"));
  if (json_is_object (json_object_get (run, "scores")))
    snapshot->scores = json_incref (json_object_get (run, "scores"));
  if (json_is_array (json_object_get (run, "trials")))
    snapshot->trials = json_incref (json_object_get (run, "trials"));
  snapshot->checked = json_is_object (check);
  snapshot->check = (TsGradientCheck){
    .passed = json_is_true (json_object_get (check, "passed")),
    .distance = ts_json_get_number (json_object_get (check, "distance")),
    .relative_error = ts_json_get_number (json_object_get (check, "relative_error")),
  };

  while (g_strcmp0 (stop, ts_stop_get_name (snapshot->stop)) != 0)
    if (snapshot->stop++ == TS_STOP_INTERRUPTED)
      return ts_model_file_reject ("stop", error);
  snapshot->success =
      ts_stop_is_success (snapshot->stop, snapshot->cost, snapshot->model->settings.precision);
  return TRUE;
}

static gboolean
read_history (TsSnapshot *snapshot, const json_t *json, GError **error)
{
  TsHistory *history = snapshot->history;

  if (!read_points (history, json_object_get (json, "points"), snapshot->epoch)
      || !read_marks (history, json_object_get (json, "marks"), snapshot->epoch))
    return ts_model_file_reject ("history", error);

  history->recalled = snapshot->epoch;
  snapshot->repeatable = history->marks->len == 0 && ts_model_has_start_weights (snapshot->start);
  return TRUE;
}

TsSnapshot *
ts_snapshot_new_from_stored (const TsStoredRun *run, GError **error)
{
  g_autoptr (TsSnapshot) snapshot = ts_snapshot_new ();

  snapshot->origin = ts_origin_ref (run->origin);
  snapshot->model = ts_model_ref (run->model);
  snapshot->history = ts_history_new ();
  snapshot->timeline = ts_checkpoints_new ();
  if (read_outcome (snapshot, run->state, error) && read_checkpoints (snapshot, run->state, error)
      && read_history (snapshot, json_object_get (run->state, "history"), error))
    return g_steal_pointer (&snapshot);

  ts_model_file_blame (error);
  return NULL;
}
