#include "analysis/plane/plane.h"

#include "analysis/pixels.h"
#include "analysis/plane/column-pair.h"
#include "analysis/row-sample.h"
#include "engine/forward.h"

#include <glib/gi18n.h>
#include <math.h>

/* More points would only cover each other, and each costs a pass through the network. */
#define MAX_POINTS 3000
#define MIN_POINTS 200
#define MAX_POINT_VALUES (2000 * 784)

/* Beyond this many inputs, two columns leave out too much. */
#define MAX_INPUTS_FOR_COLUMNS 20

/* Unless they say this many times as much of the target as the components do. */
#define CLEARLY_BETTER 1.5

#define ROWS_AT_ONCE 256

static TsPlane *
plane_new (TsDataset *dataset)
{
  TsPlane *plane = g_atomic_rc_box_new0 (TsPlane);

  plane->dataset = ts_dataset_ref (dataset);
  plane->axes[1] = (TsPlaneAxis){ .input = TS_AXIS_NONE, .range = { 0, 1 } };
  return plane;
}

/* @values holds the points' coordinates along the first axis, then along the second. */
static void
place_points (TsPlane *plane, const double *values)
{
  plane->spots = g_new (TsSpot, plane->n_points);
  for (gsize i = 0; i < plane->n_points; i++)
    plane->spots[i] = (TsSpot){
      ts_range_get_fraction (&plane->axes[0].range, values[i]),
      ts_range_get_fraction (&plane->axes[1].range, values[plane->n_points + i]),
    };
}

static void
hold_other_inputs (TsPlane *plane, gsize held_row)
{
  const TsDataset *dataset = plane->dataset;

  plane->record = g_new (double, dataset->encoder->n_inputs);
  for (int i = 0; i < dataset->encoder->n_inputs; i++)
    plane->record[i] = dataset->encoder->inputs[i].typical;

  for (gsize row = 0; held_row > 0 && row < dataset->n_rows; row++)
    if (dataset->table_rows[row] == held_row - 1 && ts_dataset_get_source (dataset, row) == dataset)
      {
        ts_dataset_read_record (dataset, row, plane->record);
        plane->choice.held_row = held_row;
      }
}

static void
cut_along_columns (TsPlane *plane, const TsPlaneChoice *choice)
{
  const TsEncoder *encoder = plane->dataset->encoder;
  int n_axes = MIN (encoder->n_inputs, 2);
  gsize n = plane->n_points;
  g_autofree double *record = g_new (double, encoder->n_inputs);
  g_autofree double *values = g_new0 (double, 2 * n);

  for (gsize i = 0; i < n; i++)
    {
      ts_dataset_read_record (plane->dataset, plane->rows[i], record);
      for (int axis = 0; axis < n_axes; axis++)
        values[axis * n + i] = record[plane->choice.inputs[axis]];
    }

  for (int axis = 0; axis < n_axes; axis++)
    {
      ts_plane_axis_init_for_input (&plane->axes[axis], encoder, plane->choice.inputs[axis],
                                    choice->ranges[axis], values + axis * n, n);
      plane->choice.ranges[axis] = plane->axes[axis].range;
    }
  place_points (plane, values);
  hold_other_inputs (plane, choice->held_row);
}

static char *
name_component (const TsPlane *plane, int index)
{
  if (plane->layer > 0 && plane->components->n_columns <= 2)
    return g_strdup_printf (_ ("Hidden unit %d"), index + 1);

  /* Translators: a principal component, and the share of the variance that lies along it. */
  return g_strdup_printf (_ ("Component %d (%.0f%%)"), index + 1,
                          100 * plane->components->shares[index]);
}

/* @x holds a row for each point. */
static void
project_points (TsPlane *plane, const float *x)
{
  int width = plane->components->n_columns;
  gsize n = plane->n_points;
  g_autofree double *values = g_new0 (double, 2 * n);

  for (int axis = 0; axis < MIN (width, 2); axis++)
    {
      for (gsize i = 0; i < n; i++)
        values[axis * n + i] = ts_components_project (plane->components, axis, x + i * width);
      ts_plane_axis_init (&plane->axes[axis], name_component (plane, axis), values + axis * n, n);
    }
  place_points (plane, values);
}

static void
cut_along_components (TsPlane *plane, const float *x, int width, const TsComponents *previous)
{
  g_autofree float *scratch = g_memdup2 (x, plane->n_points * width * sizeof *x);

  if (plane->layer > 0 && width <= 2)
    plane->components = ts_components_new_identity (width);
  else
    plane->components = ts_components_new (scratch, plane->n_points, width, previous);
  project_points (plane, x);
}

/* As offsets from the plane's record, so that single precision is enough. */
static float *
gather_records (const TsPlane *plane)
{
  gsize width = plane->dataset->encoder->n_inputs;
  g_autofree double *record = g_new (double, width);
  float *x = g_new (float, plane->n_points *width);

  for (gsize i = 0; i < plane->n_points; i++)
    {
      ts_dataset_read_record (plane->dataset, plane->rows[i], record);
      for (gsize input = 0; input < width; input++)
        x[i * width + input] = isnan (record[input]) ? 0 : record[input] - plane->record[input];
    }
  return x;
}

static void
cut_along_input_components (TsPlane *plane)
{
  const TsEncoder *encoder = plane->dataset->encoder;
  /* Scaled one by one, a nearly blank corner would count as much as the middle of a picture. */
  gboolean unscaled = ts_inputs_share_a_range (encoder);
  g_autofree float *x = NULL;

  if (unscaled)
    hold_other_inputs (plane, 0);
  x = unscaled ? gather_records (plane)
               : ts_row_sample_gather (plane->dataset, plane->rows, plane->n_points);
  cut_along_components (plane, x, unscaled ? encoder->n_inputs : encoder->n_features, NULL);
}

static gboolean
are_two_inputs (const int inputs[2], int n_inputs)
{
  return inputs[0] != inputs[1] && MIN (inputs[0], inputs[1]) >= 0
         && MAX (inputs[0], inputs[1]) < n_inputs;
}

static void
settle_choice (TsPlane *plane, const TsPlaneChoice *choice)
{
  int n_inputs = plane->dataset->encoder->n_inputs;
  gboolean wide = n_inputs > MAX_INPUTS_FOR_COLUMNS;

  plane->choice =
      (TsPlaneChoice){ .kind = TS_PLANE_COLUMNS, .inputs = { 0, 1 }, .answers = choice->answers };
  if (n_inputs > 2
      && (choice->kind == TS_PLANE_COMPONENTS || (choice->kind == TS_PLANE_AUTOMATIC && wide)))
    plane->choice.kind = TS_PLANE_COMPONENTS;
  else if (are_two_inputs (choice->inputs, n_inputs))
    memcpy (plane->choice.inputs, choice->inputs, sizeof choice->inputs);
  else if (n_inputs > 2)
    ts_column_pair_choose (plane->dataset, plane->rows, plane->n_points, plane->choice.inputs);
}

static TsPlane *
cut (TsDataset *dataset, const TsPlaneChoice *choice)
{
  TsPlane *plane = plane_new (dataset);
  gsize limit =
      CLAMP (MAX_POINT_VALUES / MAX (dataset->encoder->n_features, 1), MIN_POINTS, MAX_POINTS);

  plane->n_points = MIN (dataset->n_rows, limit);
  plane->rows = ts_row_sample_choose ((TsSpan){ .n = dataset->n_rows }, plane->n_points);
  settle_choice (plane, choice);
  if (plane->choice.kind == TS_PLANE_COMPONENTS)
    cut_along_input_components (plane);
  else
    cut_along_columns (plane, choice);
  return plane;
}

static double
score (const TsPlane *plane)
{
  g_autofree double *values = g_new0 (double, 2 * plane->n_points);

  for (gsize i = 0; i < plane->n_points; i++)
    {
      values[i] = fmax (plane->spots[i].x, 0);
      values[plane->n_points + i] = fmax (plane->spots[i].y, 0);
    }
  return ts_column_pair_score (plane->dataset, plane->rows, plane->n_points, values);
}

/* Components follow the spread of the inputs, which may have nothing to do with the target. */
TsPlane *
ts_plane_new (TsDataset *dataset, const TsPlaneChoice *choice)
{
  g_autoptr (TsPlane) plane = cut (dataset, choice);
  g_autoptr (TsPlane) columns = NULL;

  if (choice->kind != TS_PLANE_AUTOMATIC || plane->components == NULL)
    return g_steal_pointer (&plane);

  columns = cut (dataset, &(TsPlaneChoice){ TS_PLANE_COLUMNS, .answers = choice->answers });
  return ts_plane_ref (score (columns) > CLEARLY_BETTER * fmax (score (plane), 0) ? columns
                                                                                  : plane);
}

TsPlane *
ts_plane_new_default (TsDataset *dataset)
{
  return ts_plane_new (dataset, &(TsPlaneChoice){ 0 });
}

static float *
activate_layer (const TsPlane *plane, const TsModel *model, int layer)
{
  gsize width = model->network.sizes[layer];
  float *activations = g_new (float, plane->n_points *width);

  for (gsize first = 0; first < plane->n_points; first += ROWS_AT_ONCE)
    {
      gsize n = MIN (plane->n_points - first, ROWS_AT_ONCE);
      g_autofree float *x = ts_row_sample_gather (plane->dataset, plane->rows + first, n);
      float *wanted[TS_MAX_LAYERS] = { NULL };

      wanted[layer - 1] = activations + first * width;
      ts_forward_layers (&model->network, model->weights, x, n, wanted);
    }
  return activations;
}

TsPlane *
ts_plane_new_for_layer (const TsPlane *base, const TsModel *model, int layer,
                        const TsPlane *previous)
{
  TsPlane *plane = plane_new (base->dataset);
  g_autofree float *x = activate_layer (base, model, layer);
  gboolean continues = previous != NULL && previous->layer == layer;

  plane->choice.kind = TS_PLANE_COMPONENTS;
  plane->layer = layer;
  plane->n_points = base->n_points;
  plane->rows = g_memdup2 (base->rows, base->n_points * sizeof *base->rows);
  cut_along_components (plane, x, model->network.sizes[layer],
                        continues ? previous->components : NULL);
  return plane;
}

static void
clear_plane (TsPlane *plane)
{
  ts_dataset_unref (plane->dataset);
  ts_plane_axis_clear (&plane->axes[0]);
  ts_plane_axis_clear (&plane->axes[1]);
  g_clear_pointer (&plane->components, ts_components_free);
  g_free (plane->record);
  g_free (plane->rows);
  g_free (plane->spots);
}

TS_DEFINE_COUNTED (TsPlane, ts_plane, clear_plane)
