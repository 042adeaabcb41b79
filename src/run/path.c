#include "run/path.h"

#include "settings/json.h"

#include <math.h>

#define MOST_MEMORIES 8
#define WORK_PER_ROW 200
#define MOST_WAYPOINTS 128
#define MOST_BYTES 64e6

/* Another processor rounds differently, and may end up somewhere else. */
#define TOLERANCE 0.02

typedef struct
{
  TsModel *start;
  gint64 epochs;
  GArray *waypoints;
} Memory;

struct _TsPathFinder
{
  double budget;
  GMutex mutex;
  GArray *memories;
};

static void
clear_memory (gpointer data)
{
  Memory *memory = data;

  ts_model_unref (memory->start);
  g_array_unref (memory->waypoints);
}

TsPathFinder *
ts_path_finder_new (double budget)
{
  TsPathFinder *finder = g_atomic_rc_box_new0 (TsPathFinder);

  finder->budget = budget;
  finder->memories = g_array_new (FALSE, FALSE, sizeof (Memory));
  g_array_set_clear_func (finder->memories, clear_memory);
  g_mutex_init (&finder->mutex);
  return finder;
}

static void
clear_finder (TsPathFinder *finder)
{
  g_array_unref (finder->memories);
  g_mutex_clear (&finder->mutex);
}

TS_DEFINE_COUNTED (TsPathFinder, ts_path_finder, clear_finder)

static void
repeat_change (TsTrainer *trainer, const json_t *change, gsize n_parameters)
{
  const json_t *values = json_object_get (change, "settings");
  const json_t *index = json_object_get (change, "weight");
  TsSettings settings;

  if (values != NULL && ts_settings_from_json (&settings, values, NULL, NULL))
    {
      TsTrainerOptions options = ts_settings_get_trainer_options (&settings);

      ts_trainer_set_options (trainer, &options);
    }
  else if (index != NULL && (gsize) json_integer_value (index) < n_parameters)
    {
      g_autofree float *weights = g_new (float, n_parameters);

      ts_trainer_read_weights (trainer, weights);
      weights[json_integer_value (index)] =
          (float) json_number_value (json_object_get (change, "value"));
      ts_trainer_write_weights (trainer, weights);
    }
}

/* FALSE once the cost is not the one that the run recorded. */
static gboolean
repeat_epoch (TsTrainer *trainer, const TsHistory *history, TsJob *job)
{
  TsAdvance advance = TS_ADVANCE_PARTIAL;
  const TsHistoryPoint *point;

  while (advance == TS_ADVANCE_PARTIAL && !ts_job_is_cancelled (job))
    advance = ts_trainer_advance (trainer);
  point = ts_history_find (history, ts_trainer_get_epoch (trainer));
  return advance == TS_ADVANCE_EPOCH
         && (point->epoch != ts_trainer_get_epoch (trainer)
             || fabs (ts_trainer_get_epoch_cost (trainer) - point->cost)
                    <= TOLERANCE * point->cost + G_MINFLOAT);
}

static GArray *
retrace (const TsSnapshot *snapshot, const TsDataset *dataset, double budget, TsJob *job)
{
  const TsModel *start = snapshot->start;
  const GArray *marks = snapshot->history->marks;
  gsize n = start->network.n_parameters;
  TsRows rows = ts_dataset_get_rows (dataset, TS_PART_TRAIN);
  gint64 epochs = (gint64) MIN (snapshot->history->recalled, budget / rows.n / (n + WORK_PER_ROW));
  gint64 stride = 1 + epochs / (gint64) CLAMP (MOST_BYTES / sizeof (float) / n, 1, MOST_WAYPOINTS);
  TsTrainerOptions options = ts_settings_get_trainer_options (&start->settings);
  g_autoptr (TsTrainer) trainer =
      epochs > 0 ? ts_trainer_new (&start->network, start->weights, &rows, &options, NULL) : NULL;
  GArray *waypoints = ts_waypoints_new ();
  guint mark = 0;

  for (gint64 epoch = 1; trainer != NULL && epoch <= epochs; epoch++)
    {
      for (; mark < marks->len && g_array_index (marks, TsMark, mark).epoch < epoch; mark++)
        repeat_change (trainer, g_array_index (marks, TsMark, mark).change, n);
      if (!repeat_epoch (trainer, snapshot->history, job))
        break;
      if (epoch % stride == 0 || ts_trail_wants (epoch, n))
        {
          float *weights = g_new (float, n);
          g_autoptr (GBytes) bytes = g_bytes_new_take (weights, n * sizeof (float));

          ts_trainer_read_weights (trainer, weights);
          ts_waypoints_insert (waypoints, epoch, bytes);
          ts_job_report (job, (double) epoch / epochs, NULL);
        }
    }
  return waypoints;
}

static GArray *
recall (TsPathFinder *finder, const TsSnapshot *snapshot, const TsDataset *dataset, TsJob *job)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&finder->mutex);
  Memory memory = { snapshot->start, snapshot->history->recalled };

  for (guint i = 0; i < finder->memories->len; i++)
    {
      const Memory *known = &g_array_index (finder->memories, Memory, i);

      if (known->start == memory.start && known->epochs == memory.epochs)
        return g_array_ref (known->waypoints);
    }

  memory.waypoints = retrace (snapshot, dataset, finder->budget, job);
  if (ts_job_is_cancelled (job))
    return memory.waypoints;

  if (finder->memories->len == MOST_MEMORIES)
    g_array_remove_index (finder->memories, 0);
  ts_model_ref (memory.start);
  g_array_append_val (finder->memories, memory);
  return g_array_ref (memory.waypoints);
}

GArray *
ts_path_finder_find (TsPathFinder *finder, const TsSnapshot *snapshot, const TsDataset *dataset,
                     TsJob *job)
{
  g_autoptr (GArray) path = ts_waypoints_new ();
  g_autoptr (GArray) recalled =
      snapshot->history->recalled > 0 ? recall (finder, snapshot, dataset, job) : NULL;

  ts_waypoints_insert (path, 0, snapshot->start->weight_bytes);
  if (recalled != NULL)
    ts_waypoints_merge (path, recalled);
  ts_waypoints_merge (path, snapshot->history->trail);
  for (guint i = 0; i < snapshot->timeline->len; i++)
    {
      const TsCheckpoint *checkpoint = g_ptr_array_index (snapshot->timeline, i);

      ts_waypoints_insert (path, checkpoint->state.epoch, checkpoint->model->weight_bytes);
    }
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&path);
}
