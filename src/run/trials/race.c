#include "run/trials/race.h"

#include "base/parallel.h"
#include "dataset/parts.h"
#include "engine/forward.h"
#include "run/trials/fold.h"
#include "settings/recipe.h"

#include <math.h>

/* In standard errors of the difference, row by row. */
#define CLEARLY_WORSE 2.0
#define CLEARLY_BETTER 0.5

/* The same, stretch by stretch: one side of a 95% interval from five values. */
#define CLEARLY_BETTER_THROUGHOUT 2.13

/* The field is halved once this many rows have been tested, is a third at twice as many, and so on.
 * Beyond enough rows, another fold would seldom change the winner. */
#define HALVING_ROWS 250
#define ENOUGH_ROWS 2000

/* What a row and an update cost beyond their products, as more weights and more rows. */
#define ROW_OVERHEAD 500
#define UPDATE_OVERHEAD 8

typedef struct
{
  TsSettings settings; /* for the whole table */
  TsSettings sampled;
  double work;    /* of one fold */
  GArray *losses; /* of float: each tested row's, fold after fold */
  int n_folds;
  double loss; /* their mean; INFINITY once it has diverged */
  GError *error;
} Entrant;

struct _TsRace
{
  TsData *data;
  TsSettings settings;
  gsize most_rows;
  TsSplit *pool; /* NULL until the first heat */
  GPtrArray *entrants;
  guint n_raced; /* the others are new */
  Entrant *leader;
  gboolean defends;
  gint64 start;
};

/* One fold for each of some entrants. */
typedef struct
{
  TsRace *race;
  GPtrArray *runners;
  TsFold fold;
  TsJob *job;
  double from, to;
  int next;
} Round;

static void
free_entrant (Entrant *entrant)
{
  g_array_unref (entrant->losses);
  g_clear_error (&entrant->error);
  g_free (entrant);
}

TsRace *
ts_race_new (TsData *data, const TsSettings *settings, gsize most_rows)
{
  TsRace *race = g_new0 (TsRace, 1);

  *race = (TsRace){ data, *settings, most_rows, NULL,
                    g_ptr_array_new_with_free_func ((GDestroyNotify) free_entrant) };
  race->start = g_get_monotonic_time ();
  return race;
}

void
ts_race_free (TsRace *race)
{
  g_ptr_array_unref (race->entrants);
  g_clear_pointer (&race->pool, ts_split_free);
  g_free (race);
}

static Entrant *
get (const GPtrArray *entrants, guint index)
{
  return g_ptr_array_index (entrants, index);
}

double
ts_race_estimate_work (const TsSettings *settings, const TsData *data, double n_rows)
{
  double inputs = ts_dataset_estimate_features (data, settings->degree, settings->sines);
  double updates = (double) ts_settings_count_updates (settings, (gsize) n_rows);
  double weights = 0;

  for (const TsColumn *column = data->columns; column < data->columns + data->n_columns; column++)
    if (column->role == TS_ROLE_INPUT && column->type == TS_COLUMN_NUMERIC)
      inputs += fmin (settings->bins, column->is_whole ? column->max - column->min : INFINITY);
  for (int layer = 0; layer < settings->hidden.n; layer++)
    {
      weights += inputs * settings->hidden.values[layer];
      inputs = settings->hidden.values[layer];
    }
  weights += inputs * MAX (data->n_classes, data->n_targets);
  return (weights + ROW_OVERHEAD) * (n_rows + UPDATE_OVERHEAD * updates) * settings->epochs;
}

static gboolean
are_alike (const TsSettings *a, const TsSettings *b)
{
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (setting != TS_SETTING_CANDIDATE && ts_settings_applies (a, setting)
        && ts_settings_differ (a, b, setting))
      return FALSE;
  return TRUE;
}

gboolean
ts_race_enter (TsRace *race, int candidate, double most_work)
{
  gsize n_rows = MIN (race->data->n_usable_rows, race->most_rows);
  Entrant entrant = { race->settings };

  entrant.settings.candidate = candidate;
  entrant.sampled = entrant.settings;
  if (!ts_recipe_resolve (&entrant.settings, race->data, NULL)
      || !ts_recipe_resolve_for_rows (&entrant.sampled, race->data, n_rows, NULL))
    return FALSE;

  entrant.work = ts_race_estimate_work (
      &entrant.sampled, race->data,
      fmin ((double) n_rows, (double) race->data->n_usable_rows * (1 - entrant.settings.test))
          * (TS_RACE_FOLDS - 1) / TS_RACE_FOLDS);
  for (guint i = 0; i < race->entrants->len; i++)
    if (are_alike (&entrant.sampled, &get (race->entrants, i)->sampled))
      return FALSE;

  /* Errors in a target and in its logarithm cannot be compared. */
  if (race->entrants->len > 0
      && ts_settings_differ (&entrant.settings, &get (race->entrants, 0)->settings,
                             TS_SETTING_TARGET_TRANSFORM))
    return FALSE;
  if (entrant.work > most_work || race->entrants->len == TS_MAX_TRIALS)
    return FALSE;

  entrant.losses = g_array_new (FALSE, FALSE, sizeof (float));
  g_ptr_array_add (race->entrants, g_memdup2 (&entrant, sizeof entrant));
  return TRUE;
}

void
ts_race_defend (TsRace *race)
{
  race->defends = TRUE;
}

static double
add_up_work (const GPtrArray *entrants, guint first)
{
  double work = 0;

  for (guint i = first; i < entrants->len; i++)
    work += get (entrants, i)->work;
  return work;
}

double
ts_race_get_entered_work (const TsRace *race)
{
  return add_up_work (race->entrants, race->n_raced);
}

/* Over the first @n rows: the mean of @a's losses less those of @b, if any, and its standard
 * error. */
static double
measure (const Entrant *a, const Entrant *b, guint n, double *error)
{
  double sum = 0, squares = 0;

  for (guint i = 0; i < n; i++)
    {
      double value = g_array_index (a->losses, float, i);

      value -= b != NULL ? g_array_index (b->losses, float, i) : 0;
      sum += value;
      squares += value * value;
    }
  if (error != NULL)
    *error = n > 1 ? sqrt (fmax (squares - sum * sum / n, 0) / n / (n - 1)) : INFINITY;
  return sum / MAX (n, 1);
}

/* Whether @a's losses are above @b's by @margin standard errors, on the rows that both have seen.
 */
static gboolean
is_behind (const Entrant *a, const Entrant *b, double margin)
{
  double error;
  double difference = measure (a, b, MIN (a->losses->len, b->losses->len), &error);

  return isfinite (b->loss) && (!isfinite (a->loss) || difference > margin * error);
}

/* Squared errors are comparable whatever loss is trained on, and no one row can swamp them as a
 * confident mistake does the cross-entropy. */
static void
record_losses (Entrant *entrant, const TsSnapshot *snapshot)
{
  const TsModel *model = snapshot->model;
  TsRows rows = ts_dataset_get_rows (snapshot->dataset, TS_PART_TEST);
  gsize n_outputs = (gsize) model->encoder->n_outputs;
  g_autofree float *outputs = g_new0 (float, rows.n *n_outputs + 1);

  ts_forward (&model->network, model->weights, rows.x, rows.n, outputs);
  for (gsize row = 0; row < rows.n; row++)
    {
      float loss = 0;

      for (gsize i = row * n_outputs; i < (row + 1) * n_outputs; i++)
        loss += (outputs[i] - rows.y[i]) * (outputs[i] - rows.y[i]);
      loss *= rows.weights != NULL ? rows.weights[row] : 1;
      g_array_append_val (entrant->losses, loss);
    }
  entrant->n_folds++;
  entrant->loss = measure (entrant, NULL, entrant->losses->len, NULL);
  if (snapshot->stop == TS_STOP_DIVERGED || isnan (entrant->loss))
    entrant->loss = INFINITY;
}

static double
measure_progress (const Round *round, guint runner)
{
  gint64 start = round->race->start;

  if (round->fold.deadline == 0)
    return round->from + (round->to - round->from) * runner / round->runners->len;
  return fmin (1, (double) (g_get_monotonic_time () - start)
                      / (double) MAX (round->fold.deadline - start, 1));
}

static void
run_folds (gpointer data)
{
  Round *round = data;
  guint n = round->runners->len;

  for (guint i; (i = (guint) g_atomic_int_add (&round->next, 1)) < n;)
    {
      Entrant *entrant = get (round->runners, i);
      g_autoptr (TsSnapshot) snapshot = NULL;

      ts_job_report (round->job, measure_progress (round, i), NULL);
      snapshot = ts_fold_train (round->race->data, &entrant->sampled, round->fold, round->job,
                                &entrant->error);
      if (snapshot != NULL)
        record_losses (entrant, snapshot);
    }
}

static gboolean
run_round (Round *round, GError **error)
{
  int n_threads = MIN (ts_fold_count_threads (&round->race->settings), (int) round->runners->len);

  round->next = 0;
  ts_parallel_repeat (n_threads, run_folds, round);
  for (guint i = 0; i < round->runners->len; i++)
    if (get (round->runners, i)->error != NULL)
      {
        g_propagate_error (error, g_steal_pointer (&get (round->runners, i)->error));
        return FALSE;
      }
  return TRUE;
}

static int
compare_losses (gconstpointer a, gconstpointer b)
{
  double first = (*(Entrant *const *) a)->loss, second = (*(Entrant *const *) b)->loss;

  return (first > second) - (first < second);
}

static gboolean
is_beaten (const TsRace *race, const Entrant *entrant, const Entrant *first)
{
  return !isfinite (entrant->loss) || is_behind (entrant, first, CLEARLY_WORSE)
         || (race->leader != NULL && is_behind (entrant, race->leader, CLEARLY_BETTER));
}

/* They go from the back, so none that is dropped is ahead of one that stays. */
static void
drop_runners (const TsRace *race, GPtrArray *runners, double work_left)
{
  const Entrant *first;
  double most;

  g_ptr_array_sort (runners, compare_losses);
  first = get (runners, 0);
  most = ceil ((race->entrants->len - race->n_raced)
               / (1 + (double) first->losses->len / HALVING_ROWS));
  while (runners->len > 0
         && (runners->len > MAX (most, 2)
             || is_beaten (race, get (runners, runners->len - 1), first)
             || (runners->len > 1 && add_up_work (runners, 0) > work_left)))
    g_ptr_array_remove_index (runners, runners->len - 1);
}

/* A leader that is to be defended needs all its folds, since later ones are measured against it. */
static gboolean
is_decided (const TsRace *race, const GPtrArray *runners)
{
  if (runners->len == 0 || get (runners, 0)->n_folds == TS_RACE_FOLDS)
    return TRUE;
  return !race->defends && (runners->len == 1 || get (runners, 0)->losses->len >= ENOUGH_ROWS);
}

/* Rows that are close in time, or of one group, err together. So there the gain has to show from
 * one stretch of rows to the next, and not only over many rows. */
static gboolean
gains_throughout (const Entrant *entrant, const Entrant *incumbent)
{
  guint n = MIN (entrant->losses->len, incumbent->losses->len);
  double gains[TS_RACE_FOLDS] = { 0 };
  double mean = 0, squares = 0;

  for (guint i = 0; i < n; i++)
    gains[(gsize) i * TS_RACE_FOLDS / n] +=
        g_array_index (incumbent->losses, float, i) - g_array_index (entrant->losses, float, i);
  for (int i = 0; i < TS_RACE_FOLDS; i++)
    mean += gains[i] / TS_RACE_FOLDS;
  for (int i = 0; i < TS_RACE_FOLDS; i++)
    squares += (gains[i] - mean) * (gains[i] - mean);
  return mean > CLEARLY_BETTER_THROUGHOUT * sqrt (squares / TS_RACE_FOLDS / (TS_RACE_FOLDS - 1));
}

/* Of many that are no better than the incumbent, one will seem a little better by chance. */
static gboolean
takes_lead (const TsRace *race, const Entrant *entrant)
{
  return race->leader == NULL
         || (entrant->loss < race->leader->loss
             && is_behind (get (race->entrants, 0), entrant, CLEARLY_BETTER)
             && (race->pool->rule.kind == TS_SPLIT_RANDOM
                 || gains_throughout (entrant, get (race->entrants, 0))));
}

/* All candidates have the same test part. */
static gboolean
draw_pool (TsRace *race, GError **error)
{
  TsPreparation preparation = ts_settings_get_preparation (&get (race->entrants, 0)->settings);

  race->pool = ts_parts_draw_pool (race->data, &preparation, race->most_rows, error);
  return race->pool != NULL;
}

gboolean
ts_race_run_heat (TsRace *race, double most_work, gint64 deadline, TsJob *job, GError **error)
{
  g_autoptr (GPtrArray) runners = g_ptr_array_new ();
  Round round = { race, runners, { 0, TS_RACE_FOLDS, NULL, deadline }, job };

  if (race->pool == NULL && !draw_pool (race, error))
    return FALSE;
  round.fold.pool = race->pool;
  for (guint i = race->n_raced; i < race->entrants->len; i++)
    g_ptr_array_add (runners, get (race->entrants, i));

  for (gboolean decided = runners->len == 0; !decided; round.fold.index++)
    {
      round.from = round.to;
      round.to += (1 - round.to) / 2;
      if (!run_round (&round, error))
        {
          g_ptr_array_set_size (race->entrants, (int) race->n_raced);
          return FALSE;
        }
      most_work -= add_up_work (runners, 0);
      drop_runners (race, runners, most_work);
      decided = is_decided (race, runners);
    }

  race->n_raced = race->entrants->len;
  if (runners->len > 0 && takes_lead (race, get (runners, 0)))
    race->leader = get (runners, 0);
  return TRUE;
}

static TsTrial
describe (const Entrant *entrant, const Entrant *leader)
{
  TsTrial trial = { entrant->settings, NAN, NAN, entrant->n_folds,
                    entrant->n_folds < leader->n_folds };
  double shared = measure (leader, NULL, MIN (entrant->losses->len, leader->losses->len), NULL);
  double scale = shared > 0 ? leader->loss / shared : 1;

  if (isfinite (entrant->loss))
    {
      trial.loss = scale * measure (entrant, NULL, entrant->losses->len, &trial.uncertainty);
      trial.uncertainty *= scale;
    }
  return trial;
}

static int
compare_trials (gconstpointer a, gconstpointer b, gpointer unused)
{
  double first = ((const TsTrial *) a)->loss, second = ((const TsTrial *) b)->loss;

  if (isnan (first) || isnan (second))
    return (isnan (first) != 0) - (isnan (second) != 0);
  return (first > second) - (first < second);
}

static int
find_trial (const TsTrial *trials, const Entrant *entrant)
{
  int index = 0;

  while (trials[index].settings.candidate != entrant->settings.candidate)
    index++;
  return index;
}

TsTrials *
ts_race_get_results (const TsRace *race)
{
  int n = (int) race->n_raced;
  TsTrial *trials;

  if (race->leader == NULL || race->leader->losses->len == 0)
    return NULL;

  trials = g_new0 (TsTrial, n);
  for (int i = 0; i < n; i++)
    trials[i] = describe (get (race->entrants, i), race->leader);
  g_qsort_with_data (trials, n, sizeof (TsTrial), compare_trials, NULL);
  return ts_trials_new (trials, n, find_trial (trials, race->leader),
                        race->defends ? find_trial (trials, get (race->entrants, 0)) : -1);
}
