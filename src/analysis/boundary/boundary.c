#include "analysis/boundary/boundary.h"

#include "analysis/row-sample.h"
#include "engine/forward.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROWS_AT_ONCE 256
#define MAX_CURVES 20

/* A plane more oblong than this would be too thin to read at its true aspect. */
#define MAX_ASPECT 3.0

/* An activation function, or encoding an input, takes about as long as this many weights. */
#define UNIT_COST 60

static const struct
{
  double budget; /* multiplications for the whole grid */
  int min_side, max_side;
} details[] = {
  [TS_DETAIL_LIVE] = { 2e8, 28, 112 },
  [TS_DETAIL_FINE] = { 8e9, 40, 256 },
};

typedef struct
{
  const TsBoundary *boundary;
  const TsModel *model;
  TsJob *job;
} Judge;

/* @x holds the inputs of @layer, from which on the network is run. */
static double *
answer (const TsModel *model, int layer, const float *x, gsize n)
{
  const TsNetwork *whole = &model->network;
  g_autofree float *outputs = g_new (float, n *ts_network_count_outputs (whole));
  double *answers = g_new (double, n *ts_model_count_answers (model));
  TsNetwork rest;

  ts_network_init (&rest, whole->n_layers - layer, whole->sizes + layer, whole->activations + layer,
                   NULL);
  ts_forward (&rest, model->weights + whole->offsets[layer], x, n, outputs);
  ts_model_decode (model, outputs, n, answers);
  return answers;
}

static double *
answer_spots (const TsPlane *plane, const TsModel *model, const TsSpot *spots, gsize n)
{
  g_autofree float *x = g_new (float, n * model->network.sizes[plane->layer]);

  ts_plane_encode (plane, spots, n, x);
  return answer (model, plane->layer, x, n);
}

/* Finite whatever the weights are, so that it can be interpolated and drawn. */
static float
to_level (double value)
{
  return isnan (value) ? 0 : CLAMP (value, -1e6, 1e6);
}

static TsJudgement
read_target (const TsBoundary *boundary, double value)
{
  if (boundary->classes == NULL)
    return (TsJudgement){ 0, to_level (ts_range_get_fraction (&boundary->scale.range, value)) };
  return (TsJudgement){ value >= 0.5, to_level (MAX (value, 1 - value)) };
}

static TsJudgement
read_answers (const Judge *judge, const double *answers)
{
  int label;

  if (judge->model->encoder->task != TS_TASK_CLASSIFY)
    return read_target (judge->boundary, answers[judge->boundary->target]);

  label = ts_model_pick_class (judge->model, answers);
  return (TsJudgement){ label, to_level (answers[label]) };
}

static gboolean
judge_spots (const TsSpot *spots, gsize n_spots, TsJudgement *judgements, gpointer data)
{
  const Judge *judge = data;
  gsize n_answers = ts_model_count_answers (judge->model);

  for (gsize first = 0; first < n_spots; first += ROWS_AT_ONCE)
    {
      gsize n = MIN (n_spots - first, ROWS_AT_ONCE);
      g_autofree double *answers = NULL;

      if (ts_job_is_cancelled (judge->job))
        return FALSE;
      answers = answer_spots (judge->boundary->plane, judge->model, spots + first, n);
      for (gsize i = 0; i < n; i++)
        judgements[first + i] = read_answers (judge, answers + i * n_answers);
    }
  return TRUE;
}

static int
choose_side (const TsNetwork *network, int layer, TsDetail detail)
{
  double cost = network->n_parameters - network->offsets[layer];

  for (int i = layer; i <= network->n_layers; i++)
    cost += UNIT_COST * network->sizes[i];
  return CLAMP (sqrt (details[detail].budget / cost), details[detail].min_side,
                details[detail].max_side);
}

static gboolean
has_many_classes (const TsBoundary *boundary)
{
  return boundary->classes != NULL && boundary->classes[1] != NULL && boundary->classes[2] != NULL;
}

static float
to_height (const TsBoundary *boundary, double answer)
{
  return to_level (ts_range_get_fraction (&boundary->axes[1].range, answer));
}

static void
trace_curves (TsBoundary *boundary, const TsModel *model)
{
  int n_answers = ts_model_count_answers (model);
  gboolean many = has_many_classes (boundary);
  int first = model->encoder->task == TS_TASK_CLASSIFY ? !many : boundary->target;
  TsSpot spots[TS_CURVE_STEPS + 1];
  g_autofree double *answers = NULL;

  for (int i = 0; i <= TS_CURVE_STEPS; i++)
    spots[i] = (TsSpot){ (float) i / TS_CURVE_STEPS, 0 };
  answers = answer_spots (boundary->plane, model, spots, G_N_ELEMENTS (spots));

  boundary->n_curves = many ? MIN (n_answers, MAX_CURVES) : 1;
  boundary->curves = g_new (float, boundary->n_curves *G_N_ELEMENTS (spots));
  for (int curve = 0; curve < boundary->n_curves; curve++)
    for (int i = 0; i <= TS_CURVE_STEPS; i++)
      boundary->curves[curve * G_N_ELEMENTS (spots) + i] =
          to_height (boundary, answers[i * n_answers + first + curve]);
}

static void
judge_point (const Judge *judge, const double *answers, TsPoint *point)
{
  const TsBoundary *boundary = judge->boundary;

  point->predicted = read_answers (judge, answers);
  point->mistaken = point->predicted.label != point->truth.label;

  /* Many classes can't each have an end of the axis, so a point rides on its own class's curve. */
  if (ts_boundary_has_one_input (boundary) && has_many_classes (boundary))
    point->spot.y = to_height (boundary, CLAMP (answers[point->truth.label], 0, 1));
}

static void
judge_points (const Judge *judge, GArray *points)
{
  const TsPlane *plane = judge->boundary->plane;
  gsize n_answers = ts_model_count_answers (judge->model);

  for (gsize first = 0; first < points->len && !ts_job_is_cancelled (judge->job);
       first += ROWS_AT_ONCE)
    {
      gsize n = MIN (points->len - first, ROWS_AT_ONCE);
      g_autofree float *x = ts_row_sample_gather (plane->dataset, plane->rows + first, n);
      g_autofree double *answers = answer (judge->model, 0, x, n);

      for (gsize i = 0; i < n; i++)
        judge_point (judge, answers + i * n_answers, &g_array_index (points, TsPoint, first + i));
    }
}

static void
predict (TsBoundary *boundary, const TsModel *model, TsDetail detail, TsJob *job)
{
  Judge judge = { boundary, model, job };
  int side = choose_side (&model->network, boundary->plane->layer, detail);

  boundary->untrained = ts_model_has_start_weights (model);
  judge_points (&judge, boundary->points);
  if (ts_boundary_has_one_input (boundary))
    {
      trace_curves (boundary, model);
      boundary->regions = ts_regions_new (TS_CURVE_STEPS + 1, 2, judge_spots, &judge);
    }
  else
    boundary->regions = ts_regions_new (side, side, judge_spots, &judge);
}

static void
list_points (TsBoundary *boundary)
{
  const TsPlane *plane = boundary->plane;
  const TsDataset *dataset = plane->dataset;

  boundary->points = g_array_sized_new (FALSE, FALSE, sizeof (TsPoint), plane->n_points);
  for (gsize i = 0; i < plane->n_points; i++)
    {
      TsPoint point = { .spot = plane->spots[i], .row = plane->rows[i] };

      if (dataset->encoder->task == TS_TASK_CLASSIFY)
        point.truth = (TsJudgement){ dataset->labels[point.row], 1 };
      else
        point.truth =
            read_target (boundary, ts_dataset_get_target (dataset, point.row, boundary->target));
      point.held_out = ts_dataset_get_part (dataset, point.row) != TS_PART_TRAIN;
      if (ts_boundary_has_one_input (boundary))
        point.spot.y = ts_boundary_get_height (boundary, point.truth);
      g_array_append_val (boundary->points, point);
    }
}

static void
fit_scale (TsBoundary *boundary, const char *name)
{
  const TsPlane *plane = boundary->plane;
  g_autofree double *values = g_new (double, plane->n_points);

  for (gsize i = 0; i < plane->n_points; i++)
    values[i] = ts_dataset_get_tamed_target (plane->dataset, plane->rows[i], boundary->target);
  ts_plane_axis_init (&boundary->scale, g_strdup (name), values, plane->n_points);
  if (plane->dataset->encoder->targets[boundary->target].logarithmic)
    ts_range_fit_logarithms (&boundary->scale.range, values, plane->n_points);
  if (plane->choice.answers.min < plane->choice.answers.max)
    boundary->scale.range = plane->choice.answers;
}

static void
name_answers (TsBoundary *boundary)
{
  const TsEncoder *encoder = boundary->plane->dataset->encoder;
  const char *name = ts_column_get_title (&encoder->targets[boundary->target]);

  if (encoder->task == TS_TASK_CLASSIFY)
    boundary->classes = g_strdupv (encoder->classes);
  else if (encoder->task == TS_TASK_REGRESS)
    fit_scale (boundary, name);
  else
    {
      boundary->classes = g_new0 (char *, 3);
      for (int i = 0; i < 2; i++)
        boundary->classes[i] = g_strdup_printf ("%s = %d", name, i);
    }
}

static void
set_up_axes (TsBoundary *boundary)
{
  ts_plane_axis_copy (&boundary->axes[0], &boundary->plane->axes[0]);
  if (!ts_boundary_has_one_input (boundary))
    ts_plane_axis_copy (&boundary->axes[1], &boundary->plane->axes[1]);
  else if (boundary->classes == NULL)
    ts_plane_axis_copy (&boundary->axes[1], &boundary->scale);
  else
    boundary->axes[1] = (TsPlaneAxis){
      .input = TS_AXIS_DERIVED,
      .range = { -0.08, 1.08 },
      .title = has_many_classes (boundary)
                   ? g_strdup (_ ("Probability"))
                   /* Translators: %s is the name of a class. */
                   : g_strdup_printf (_ ("Probability of %s"), boundary->classes[1]),
    };
}

TsBoundary *
ts_boundary_new (TsPlane *plane, const TsModel *model, int target, TsDetail detail, TsJob *job)
{
  g_autoptr (TsBoundary) boundary = g_atomic_rc_box_new0 (TsBoundary);

  boundary->plane = ts_plane_ref (plane);
  boundary->target = target < plane->dataset->encoder->n_targets ? target : 0;
  name_answers (boundary);
  set_up_axes (boundary);
  list_points (boundary);
  if (model != NULL)
    predict (boundary, model, detail, job);
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&boundary);
}

TsBoundary *
ts_boundary_new_blank (void)
{
  TsBoundary *boundary = g_atomic_rc_box_new0 (TsBoundary);

  for (int i = 0; i < 2; i++)
    boundary->axes[i] =
        (TsPlaneAxis){ .input = i, .range = { -1, 1 }, .title = g_strdup_printf ("x%d", i + 1) };
  boundary->classes = g_strsplit ("A B", " ", -1);
  boundary->points = g_array_new (FALSE, FALSE, sizeof (TsPoint));
  return boundary;
}

TsBoundary *
ts_boundary_derive (const TsBoundary *boundary, GArray *points, GStrv classes,
                    gboolean keep_predictions)
{
  TsBoundary *copy = g_atomic_rc_box_new0 (TsBoundary);

  copy->plane = boundary->plane != NULL ? ts_plane_ref (boundary->plane) : NULL;
  ts_plane_axis_copy (&copy->axes[0], &boundary->axes[0]);
  ts_plane_axis_copy (&copy->axes[1], &boundary->axes[1]);
  ts_plane_axis_copy (&copy->scale, &boundary->scale);
  copy->target = boundary->target;
  copy->classes = classes;
  copy->points = points;
  if (keep_predictions && boundary->regions != NULL)
    {
      copy->regions = ts_regions_ref (boundary->regions);
      copy->untrained = boundary->untrained;
      copy->n_curves = boundary->n_curves;
      copy->curves =
          g_memdup2 (boundary->curves, sizeof (float) * boundary->n_curves * (TS_CURVE_STEPS + 1));
    }
  return copy;
}

static void
clear_boundary (TsBoundary *boundary)
{
  g_clear_pointer (&boundary->plane, ts_plane_unref);
  g_clear_pointer (&boundary->regions, ts_regions_unref);
  g_clear_pointer (&boundary->earlier, ts_regions_unref);
  ts_plane_axis_clear (&boundary->axes[0]);
  ts_plane_axis_clear (&boundary->axes[1]);
  ts_plane_axis_clear (&boundary->scale);
  g_strfreev (boundary->classes);
  g_array_unref (boundary->points);
  g_free (boundary->curves);
}

TS_DEFINE_COUNTED (TsBoundary, ts_boundary, clear_boundary)

gboolean
ts_boundary_has_one_input (const TsBoundary *boundary)
{
  return boundary->plane != NULL && boundary->plane->axes[1].input == TS_AXIS_NONE;
}

gboolean
ts_boundary_is_surface (const TsBoundary *boundary)
{
  return boundary->classes == NULL && !ts_boundary_has_one_input (boundary);
}

gboolean
ts_boundary_is_fitted_curve (const TsBoundary *boundary)
{
  return boundary->classes == NULL && ts_boundary_has_one_input (boundary);
}

static gboolean
is_plain (const TsPlaneAxis *axis)
{
  return axis->input != TS_AXIS_NONE && axis->levels == NULL && !axis->range.logarithmic
         && !axis->dates && !axis->clock;
}

gboolean
ts_boundary_keeps_aspect (const TsBoundary *boundary)
{
  const TsPlane *plane = boundary->plane;
  const TsRange *x = &boundary->axes[0].range, *y = &boundary->axes[1].range;
  double aspect = (x->max - x->min) / (y->max - y->min);
  const TsInput *inputs;
  const char *unit;

  if (plane == NULL)
    return TRUE;
  if (!is_plain (&plane->axes[0]) || !is_plain (&plane->axes[1])
      || !(MAX (aspect, 1 / aspect) <= MAX_ASPECT))
    return FALSE;
  if (plane->components != NULL)
    return TRUE;

  /* Columns that name no unit are taken to share one if they cover much the same values. */
  inputs = plane->dataset->encoder->inputs;
  unit = inputs[plane->axes[0].input].reading.unit;
  return g_str_equal (unit, inputs[plane->axes[1].input].reading.unit)
         && (unit[0] != '\0'
             || 2 * (MIN (x->max, y->max) - MAX (x->min, y->min))
                    >= MAX (x->max, y->max) - MIN (x->min, y->min));
}

float
ts_boundary_get_height (const TsBoundary *boundary, TsJudgement truth)
{
  if (boundary->classes == NULL)
    return truth.level;
  return to_height (boundary, truth.label > 0 || has_many_classes (boundary));
}

const TsPoint *
ts_boundary_find_point (const TsBoundary *boundary, TsSpot spot, TsSpot reach)
{
  const TsPoint *nearest = NULL;
  double least = 1;

  for (guint i = 0; i < boundary->points->len; i++)
    {
      const TsPoint *point = &g_array_index (boundary->points, TsPoint, i);
      double distance = ts_spot_measure (point->spot, spot, reach);

      if (distance <= least)
        {
          least = distance;
          nearest = point;
        }
    }
  return nearest;
}
