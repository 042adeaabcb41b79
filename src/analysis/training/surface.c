#include "analysis/training/surface.h"

#include "analysis/network/unit.h"
#include "analysis/row-sample.h"
#include "base/display.h"
#include "engine/forward.h"

#include <glib/gi18n.h>
#include <math.h>

/* Rows × parameters, for one place and for the whole grid. */
#define PLACE_BUDGET 1e6
#define GRID_BUDGET 1e9
#define WORK_PER_ROW 100
#define FEWEST_ROWS 32
#define FEWEST_STEPS 13
#define MOST_STEPS 49

/* Waypoints × parameters to find the principal directions from. */
#define COMPONENTS_BUDGET 4e6
#define FEWEST_WAYPOINTS 4

/* A cost this many times the first is blowing up. */
#define WILD 10

/* The search for the lowest point, which may be infinitely far. */
#define SEARCH_EPOCHS 40
#define FARTHEST 1000
#define SETTLED 1e-5

/* The share of the square that a path keeps from its edges, a little less than frame() leaves. */
#define CLEARANCE 0.05

static void
clear_run (gpointer data)
{
  TsSurfaceRun *run = data;

  ts_snapshot_unref (run->snapshot);
  g_free (run->name);
}

TsSurfaceWish *
ts_surface_wish_new (void)
{
  TsSurfaceWish *wish = g_new0 (TsSurfaceWish, 1);

  wish->runs = g_array_new (FALSE, FALSE, sizeof (TsSurfaceRun));
  g_array_set_clear_func (wish->runs, clear_run);
  return wish;
}

void
ts_surface_wish_free (TsSurfaceWish *wish)
{
  g_array_unref (wish->runs);
  g_free (wish);
}

static gboolean
share_surface (const TsSnapshot *a, const TsSnapshot *b)
{
  const TsNetwork *first = &a->model->network, *second = &b->model->network;

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (ts_setting_get_spec (setting)->effect == TS_EFFECT_PREPARE
        && ts_settings_differ (&a->model->settings, &b->model->settings, setting))
      return FALSE;
  for (int layer = 0; layer < MIN (first->n_layers, second->n_layers); layer++)
    if (first->sizes[layer] != second->sizes[layer]
        || first->activations[layer] != second->activations[layer])
      return FALSE;
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (g_strcmp0 (a->origin->options.values[option], b->origin->options.values[option]) != 0)
      return FALSE;
  return first->n_layers == second->n_layers && first->n_parameters == second->n_parameters
         && a->model->settings.biases == b->model->settings.biases
         && g_strcmp0 (a->origin->fingerprint, b->origin->fingerprint) == 0;
}

void
ts_surface_wish_add (TsSurfaceWish *wish, TsSnapshot *snapshot, const char *name, int color)
{
  if (wish->runs->len == 0
      || share_surface (g_array_index (wish->runs, TsSurfaceRun, 0).snapshot, snapshot))
    {
      TsSurfaceRun run = { ts_snapshot_ref (snapshot), g_strdup (name), color };

      g_array_append_val (wish->runs, run);
    }
}

/* Whether @model has exactly two parameters that train; they go in @weights, unless that is NULL.
 */
static gboolean
has_two_parameters (const TsModel *model, gsize *weights)
{
  const TsNetwork *network = &model->network;
  gsize free[3] = { 0 };
  int n = 0;

  for (int layer = 0; layer < network->n_layers; layer++)
    for (gsize i = network->offsets[layer]; i < network->offsets[layer + 1] && n < 3; i++)
      if (model->settings.biases
          || (i - network->offsets[layer]) % (network->sizes[layer] + 1) != 0)
        free[n++] = i;
  if (n == 2 && weights != NULL)
    memcpy (weights, free, 2 * sizeof *weights);
  return n == 2;
}

static char *
name_weight (const TsModel *model, gsize index)
{
  const TsNetwork *network = &model->network;
  g_autofree char *unit = NULL, *source = NULL;
  int layer = 0, column;

  while (index >= network->offsets[layer + 1])
    layer++;
  index -= network->offsets[layer];
  column = (int) (index % (network->sizes[layer] + 1));
  unit =
      ts_unit_dup_name ((TsUnit){ layer + 1, (int) (index / (network->sizes[layer] + 1)) }, model);
  if (column == 0)
    return g_strdup_printf (_ ("Bias of %s"), unit);

  source = ts_unit_dup_name ((TsUnit){ layer, column - 1 }, model);
  return g_strdup_printf (_ ("Weight from %s to %s"), source, unit);
}

/* An epoch's cost is mostly that of the weights that it began with. */
static gboolean
is_wild (const TsSnapshot *snapshot, gint64 epoch)
{
  return epoch > 0
         && !(ts_history_find (snapshot->history, epoch + 1)->cost
              <= WILD * snapshot->initial_cost);
}

static void
find_directions (TsSurface *surface, const TsSurfaceWish *wish, const GPtrArray *paths,
                 const TsSurface *previous)
{
  gsize n = surface->model->network.n_parameters;
  guint share = (guint) CLAMP (COMPONENTS_BUDGET / n / paths->len, FEWEST_WAYPOINTS, 256);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (float));

  for (guint run = 0; run < paths->len; run++)
    {
      const TsSnapshot *snapshot = g_array_index (wish->runs, TsSurfaceRun, run).snapshot;
      const GArray *path = g_ptr_array_index (paths, run);
      guint taken = MIN (share, path->len);

      for (guint i = 0; i < taken; i++)
        {
          const TsWaypoint *waypoint =
              &g_array_index (path, TsWaypoint, i * (path->len - 1) / MAX (taken - 1, 1));

          if (i < 2 || !is_wild (snapshot, waypoint->epoch))
            g_array_append_vals (rows, g_bytes_get_data (waypoint->weights, NULL), n);
        }
    }

  surface->components = ts_components_new ((float *) rows->data, rows->len / n, (int) n,
                                           previous != NULL ? previous->components : NULL);
  memcpy (surface->components->mean, surface->model->weights, n * sizeof (float));
  for (int axis = 0; axis < 2; axis++)
    {
      g_autofree char *percent = ts_display_percent (surface->components->shares[axis]);

      surface->titles[axis] =
          g_strdup_printf (_ ("Direction %d (%s of the movement)"), axis + 1, percent);
    }
}

static void
project_path (TsSurface *surface, const TsSurfaceRun *run, const GArray *waypoints)
{
  TsSurfacePath path = { g_strdup (run->name), run->color,
                         g_array_new (FALSE, FALSE, sizeof (TsSurfacePoint)) };

  for (guint i = 0; i < waypoints->len; i++)
    {
      const TsWaypoint *waypoint = &g_array_index (waypoints, TsWaypoint, i);
      const float *weights = g_bytes_get_data (waypoint->weights, NULL);
      TsSurfacePoint point = { waypoint->epoch, .wild = is_wild (run->snapshot, waypoint->epoch) };

      for (int axis = 0; axis < 2; axis++)
        point.place[axis] = surface->components != NULL
                                ? ts_components_project (surface->components, axis, weights)
                                : weights[surface->weights[axis]];
      if (isfinite (point.place[0] + point.place[1]))
        g_array_append_val (path.points, point);
    }
  g_array_append_val (surface->paths, path);
}

typedef struct
{
  double low[2], high[2];
} Box;

static void
widen (Box *box, double x, double y)
{
  *box = (Box){ { fmin (box->low[0], x), fmin (box->low[1], y) },
                { fmax (box->high[0], x), fmax (box->high[1], y) } };
}

/* So that the bowl is in view before any run has reached it. */
static void
include_bottom (Box *box, const TsSurface *surface, const TsModel *start, const TsRows *rows)
{
  TsTrainerOptions options = { ts_settings_get_objective (&surface->model->settings),
                               TS_OPTIMIZER_LBFGS, .threads = 1 };
  g_autofree float *weights = g_new (float, start->network.n_parameters);
  g_autoptr (TsTrainer) trainer = NULL;
  double place[2] = { INFINITY, INFINITY };

  if (!ts_gradient_check_applies (&start->network)
      || (trainer = ts_trainer_new (&start->network, start->weights, rows, &options, NULL)) == NULL)
    return;

  while (ts_trainer_get_epoch (trainer) < SEARCH_EPOCHS)
    {
      TsAdvance advance = ts_trainer_advance (trainer);
      double moved;

      if (advance == TS_ADVANCE_DIVERGED)
        return;
      if (advance == TS_ADVANCE_PARTIAL)
        continue;

      ts_trainer_read_weights (trainer, weights);
      moved =
          hypot (weights[surface->weights[0]] - place[0], weights[surface->weights[1]] - place[1]);
      for (int axis = 0; axis < 2; axis++)
        place[axis] = weights[surface->weights[axis]];

      /* Rounding can keep the line search going at the very bottom. */
      if (advance == TS_ADVANCE_CONVERGED || moved < SETTLED)
        {
          if (hypot (place[0], place[1]) < FARTHEST)
            widen (box, place[0], place[1]);
          return;
        }
    }
}

static gboolean
holds (const TsSurface *surface, const Box *box)
{
  for (int axis = 0; axis < 2; axis++)
    if (box->low[axis] < surface->low[axis] + CLEARANCE * surface->span
        || box->high[axis] > surface->low[axis] + (1 - CLEARANCE) * surface->span)
      return FALSE;
  return TRUE;
}

/* The square changes in steps, so that the picture holds still while a run goes on. */
static void
frame (TsSurface *surface, Box box)
{
  double extent = MAX (box.high[0] - box.low[0], box.high[1] - box.low[1]);
  double wanted = surface->components != NULL ? MAX (extent, 1e-4) : MAX (extent, 2);

  surface->span = exp2 (ceil (4 * log2 (1.35 * wanted)) / 4);
  for (int axis = 0; axis < 2; axis++)
    surface->low[axis] =
        (round ((box.low[axis] + box.high[axis]) * 8 / surface->span) / 16 - 0.5) * surface->span;
}

static Box
bound_paths (const TsSurface *surface)
{
  Box box = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

  for (guint run = 0; run < surface->paths->len; run++)
    {
      const GArray *points = g_array_index (surface->paths, TsSurfacePath, run).points;

      for (guint i = 0; i < points->len; i++)
        {
          const TsSurfacePoint *point = &g_array_index (points, TsSurfacePoint, i);

          if (!point->wild)
            widen (&box, point->place[0], point->place[1]);
        }
    }
  return box.low[0] <= box.high[0] ? box : (Box){ 0 };
}

static void
restore (const TsSurface *surface, const double place[2], float *weights)
{
  if (surface->components != NULL)
    ts_components_restore (surface->components, place[0], place[1], weights);
  for (int axis = 0; axis < 2 && surface->components == NULL; axis++)
    weights[surface->weights[axis]] = (float) place[axis];
}

TsModel *
ts_surface_dup_model (const TsSurface *surface, const double place[2])
{
  gsize size = g_bytes_get_size (surface->model->weight_bytes);
  float *weights = g_memdup2 (surface->model->weights, size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (weights, size);

  restore (surface, place, weights);
  return ts_model_derive (surface->model, NULL, bytes);
}

static TsRelief *
survey (const TsSurface *surface, const TsRows *rows, TsJob *job)
{
  const TsNetwork *network = &surface->model->network;
  TsObjective objective = ts_settings_get_objective (&surface->model->settings);
  int side = (int) CLAMP (sqrt (GRID_BUDGET / rows->n / (network->n_parameters + WORK_PER_ROW)),
                          FEWEST_STEPS, MOST_STEPS);
  g_autofree double *costs = g_new0 (double, (gsize) side *side);
  g_autofree float *weights =
      g_memdup2 (surface->model->weights, network->n_parameters * sizeof (float));

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side && !ts_job_is_cancelled (job); x++)
      {
        restore (surface,
                 (const double[]){ surface->low[0] + surface->span * x / (side - 1),
                                   surface->low[1] + surface->span * y / (side - 1) },
                 weights);
        costs[y * side + x] =
            ts_objective_cost (&objective, network, weights,
                               ts_forward_loss (network, weights, objective.loss, rows, NULL),
                               surface->dataset->parts[TS_PART_TRAIN].n);
      }
  return ts_relief_new (costs, side);
}

/* With two parameters, J does not depend on where the run has got to. */
static gboolean
is_same_bowl (const TsSurface *surface, const TsSurface *previous)
{
  static const TsSetting shaping[] = {
    TS_SETTING_LOSS,   TS_SETTING_PENALTY, TS_SETTING_LAMBDA,
    TS_SETTING_BIASES, TS_SETTING_HIDDEN,  TS_SETTING_ACTIVATION
  };

  for (gsize i = 0; previous != NULL && i < G_N_ELEMENTS (shaping); i++)
    if (ts_settings_differ (&surface->model->settings, &previous->model->settings, shaping[i]))
      return FALSE;
  return previous != NULL && previous->complete && surface->complete
         && previous->dataset == surface->dataset;
}

static void
measure (TsSurface *surface, const TsModel *start, const TsSurface *previous, TsJob *job)
{
  gsize work = surface->model->network.n_parameters + WORK_PER_ROW;
  g_auto (TsRowSample) sample =
      ts_row_sample_take (surface->dataset, (gsize) MAX (PLACE_BUDGET / work, FEWEST_ROWS));
  Box box = bound_paths (surface);

  surface->n_rows = sample.n;
  if (is_same_bowl (surface, previous) && holds (previous, &box)
      && previous->paths->len <= surface->paths->len + 1)
    {
      memcpy (surface->low, previous->low, sizeof surface->low);
      surface->span = previous->span;
      surface->relief = ts_relief_ref (previous->relief);
      return;
    }

  if (surface->complete)
    include_bottom (&box, surface, start, &sample);
  frame (surface, box);
  surface->relief = survey (surface, &sample, job);
}

static void
clear_path (gpointer data)
{
  TsSurfacePath *path = data;

  g_free (path->name);
  g_array_unref (path->points);
}

TsSurface *
ts_surface_new (const TsSurfaceWish *wish, TsPathFinder *finder, const TsSurface *previous,
                TsJob *job)
{
  const TsSurfaceRun *runs = (const TsSurfaceRun *) wish->runs->data;
  const TsSnapshot *shown = runs[0].snapshot;
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (TsSurface) surface = NULL;

  for (guint i = 0; i < wish->runs->len; i++)
    {
      GArray *path = ts_path_finder_find (finder, runs[i].snapshot, shown->dataset, job);

      if (path == NULL)
        return NULL;
      g_ptr_array_add (paths, path);
    }

  surface = g_atomic_rc_box_new0 (TsSurface);
  surface->model = ts_model_ref (shown->model);
  surface->dataset = ts_dataset_ref (shown->dataset);
  surface->paths = g_array_new (FALSE, FALSE, sizeof (TsSurfacePath));
  g_array_set_clear_func (surface->paths, clear_path);
  memcpy (surface->weights, wish->weights, sizeof surface->weights);
  surface->complete = has_two_parameters (shown->model, surface->weights);
  if (!surface->complete && !wish->chosen)
    find_directions (surface, wish, paths, previous);
  for (int axis = 0; axis < 2 && surface->components == NULL; axis++)
    surface->titles[axis] = name_weight (shown->model, surface->weights[axis]);

  for (guint i = 0; i < paths->len; i++)
    project_path (surface, &runs[i], g_ptr_array_index (paths, i));
  if (surface->components == NULL || surface->components->shares[0] > 0)
    measure (surface, shown->start, previous, job);
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&surface);
}

static void
clear_surface (TsSurface *surface)
{
  ts_model_unref (surface->model);
  ts_dataset_unref (surface->dataset);
  g_clear_pointer (&surface->components, ts_components_free);
  g_clear_pointer (&surface->relief, ts_relief_unref);
  g_array_unref (surface->paths);
  g_free (surface->titles[0]);
  g_free (surface->titles[1]);
}

TS_DEFINE_COUNTED (TsSurface, ts_surface, clear_surface)

char *
ts_surface_dup_caption (const TsSurface *surface)
{
  const char *plane = surface->complete             ? _ ("Over both parameters")
                      : surface->components == NULL ? _ ("The other weights stay as they are now")
                                                    : _ ("A slice through the latest weights");
  g_autofree char *n = ts_display_number ((double) surface->n_rows, 6);

  if (surface->relief == NULL || surface->n_rows == surface->dataset->parts[TS_PART_TRAIN].n)
    return g_strdup (plane);
  return g_strdup_printf (_ ("%s, measured on %s of the rows"), plane, n);
}
