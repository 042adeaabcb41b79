#include "analysis/inside/space.h"

#include "analysis/network/unit.h"
#include "analysis/row-sample.h"
#include "engine/forward.h"
#include "engine/kernels/openblas.h"

#include <glib/gi18n.h>
#include <math.h>

/* Enough to find a layer's main directions. */
#define MAX_SURVEYED 300

/* A border in more pieces than this is a tangle, and is left out. */
#define MAX_BORDER_PIECES 2500

#define MARGIN 0.06

/* On a single unit's line the points are spread this high, so as not to hide each other. */
#define BAND 0.3
#define GOLDEN_RATIO 1.6180339887

gboolean
ts_space_applies (const TsModel *model)
{
  return model->encoder->n_inputs > 1 && model->network.n_layers > 1;
}

static void
lay_grid (TsSpace *self, const TsPlane *plane)
{
  const GArray *borders = self->boundary->regions->borders;
  gsize n_pieces = borders->len <= MAX_BORDER_PIECES ? borders->len : 0;
  TsSpot *spot;

  self->n_points = plane->n_points;
  self->n_spots = self->n_points + TS_SPACE_GRID + 2 * n_pieces;
  spot = self->stages[0].spots = g_new0 (TsSpot, self->n_spots);
  for (gsize i = 0; i < self->n_points; i++)
    *spot++ = plane->spots[i];
  for (gsize i = 0; i < TS_SPACE_GRID; i++)
    {
      gsize line = i / TS_SPACE_NODES;
      float along = (float) (i % TS_SPACE_NODES) / (TS_SPACE_NODES - 1);
      float across = (float) (line % TS_SPACE_LINES) / (TS_SPACE_LINES - 1);

      *spot = line < TS_SPACE_LINES ? (TsSpot){ along, across } : (TsSpot){ across, along };
      self->grid[i] = ts_regions_look_up (self->boundary->regions, *spot++);
    }
  for (gsize i = 0; i < n_pieces; i++)
    {
      *spot++ = g_array_index (borders, TsSegment, i).from;
      *spot++ = g_array_index (borders, TsSegment, i).to;
    }
}

/* A point goes in with all of its own inputs, and not only with its place on the plane. */
static float *
encode_spots (const TsSpace *self, const TsPlane *plane)
{
  gsize width = plane->dataset->encoder->n_features;
  float *x = g_renew (float, ts_row_sample_gather (plane->dataset, plane->rows, self->n_points),
                      self->n_spots *width);

  ts_plane_encode (plane, self->stages[0].spots + self->n_points, self->n_spots - self->n_points,
                   x + self->n_points * width);
  return x;
}

/* Turns the spots' values into fractions of a square that has the same scale both ways. It holds
 * the grid too, unless that is only a slice of the inputs, which the points lie beside. */
static void
fit_square (const TsSpace *self, TsSpaceStage *stage)
{
  gboolean whole = self->boundary->plane->dataset->encoder->n_inputs == 2;
  TsRange x = { INFINITY, -INFINITY }, y = x;
  double reach;

  for (const TsSpot *spot = stage->spots;
       spot < stage->spots + (whole ? self->n_spots : self->n_points); spot++)
    if (isfinite (spot->x) && isfinite (spot->y))
      {
        x = (TsRange){ MIN (x.min, spot->x), MAX (x.max, spot->x) };
        y = (TsRange){ MIN (y.min, spot->y), MAX (y.max, spot->y) };
      }
  if (x.min > x.max)
    x = y = (TsRange){ 0 };

  reach = MAX ((0.5 + MARGIN) * MAX (x.max - x.min, y.max - y.min), 1e-3);
  x = stage->axes[0].range = (TsRange){ (x.min + x.max) / 2 - reach, (x.min + x.max) / 2 + reach };
  y = stage->axes[1].range = (TsRange){ (y.min + y.max) / 2 - reach, (y.min + y.max) / 2 + reach };
  for (TsSpot *spot = stage->spots; spot < stage->spots + self->n_spots; spot++)
    *spot = (TsSpot){ (float) ts_range_get_fraction (&x, spot->x),
                      (float) ts_range_get_fraction (&y, spot->y) };
}

static void
describe_inputs (TsSpace *self)
{
  const TsPlaneAxis *axes = self->boundary->axes;
  TsSpaceStage *stage = &self->stages[0];
  g_auto (GStrv) captions = ts_boundary_list_captions (self->boundary);

  stage->title = g_strdup (_ ("The inputs"));
  stage->note = g_strdup (captions[0]);
  stage->n_axes = 2;
  ts_plane_axis_copy (&stage->axes[0], &axes[0]);
  ts_plane_axis_copy (&stage->axes[1], &axes[1]);
  if (!ts_boundary_keeps_aspect (self->boundary))
    return;

  for (TsSpot *spot = stage->spots; spot < stage->spots + self->n_spots; spot++)
    *spot = (TsSpot){ (float) ts_range_get_value (&axes[0].range, spot->x),
                      (float) ts_range_get_value (&axes[1].range, spot->y) };
  fit_square (self, stage);
}

/* The two directions along which the points spread most. But if @onward, the weights of a lone
 * output, is given, the first is theirs: seen so, that output's boundary is a straight line. */
static TsComponents *
choose_view (const float *values, gsize n_points, int width, const float *onward)
{
  gsize n = MIN (n_points, MAX_SURVEYED);
  g_autofree guint32 *chosen = ts_row_sample_choose ((TsSpan){ .n = n_points }, n);
  g_autofree float *rows = g_new (float, n *width);
  float length = onward != NULL ? TS_BLAS (snrm2, width, onward, 1) : 0;
  gboolean leads = onward != NULL && isnormal (length * length);
  TsComponents *view;

  for (gsize i = 0; i < n; i++)
    {
      float *row =
          memcpy (rows + i * width, values + (gsize) chosen[i] * width, width * sizeof *rows);

      if (leads)
        TS_BLAS (saxpy, width, -TS_BLAS (sdot, width, row, 1, onward, 1) / (length * length),
                 onward, 1, row, 1);
    }

  view = ts_components_new (rows, n, width, NULL);
  for (int i = 0; leads && i < width; i++)
    {
      view->directions[1][i] = view->directions[0][i];
      view->directions[0][i] = onward[i] / length;
    }
  return view;
}

/* A view has no up or down of its own. It is turned, and mirrored if need be, so that the points
 * move least on their way from @before; this is the orthogonal Procrustes problem. */
static void
align (const TsSpace *self, TsSpot *spots, const TsSpot *before)
{
  double xx = 0, xy = 0, yx = 0, yy = 0, mirror, angle;
  TsSpot mean = { 0 };

  for (gsize i = 0; i < self->n_points; i++)
    mean = (TsSpot){ mean.x + spots[i].x / (float) self->n_points,
                     mean.y + spots[i].y / (float) self->n_points };
  for (gsize i = 0; i < self->n_points; i++)
    if (isfinite (before[i].x + before[i].y))
      {
        xx += (spots[i].x - mean.x) * before[i].x;
        xy += (spots[i].x - mean.x) * before[i].y;
        yx += (spots[i].y - mean.y) * before[i].x;
        yy += (spots[i].y - mean.y) * before[i].y;
      }

  mirror = xx * yy < xy * yx ? -1 : 1;
  angle = atan2 (xy - mirror * yx, xx + mirror * yy);
  for (TsSpot *spot = spots; spot < spots + self->n_spots; spot++)
    *spot = (TsSpot){ (float) (cos (angle) * spot->x - sin (angle) * mirror * spot->y),
                      (float) (sin (angle) * spot->x + cos (angle) * mirror * spot->y) };
}

static void
name_stage (TsSpaceStage *stage, const TsModel *model, int tier, gboolean activated)
{
  const TsNetwork *network = &model->network;
  g_autofree char *name = ts_tier_dup_name (tier, network);
  int width = network->sizes[tier];

  if (activated)
    /* Translators: a layer and its activation, as in "Hidden 1, after Tanh". */
    stage->title =
        g_strdup_printf (_ ("%s, after %s"), name, ts_tier_get_activation_label (tier, network));
  else
    /* Translators: %s is a layer, such as "Hidden 1". */
    stage->title = g_strdup_printf (_ ("%s, weighted sums"), name);

  stage->n_axes = width <= 2 ? width : 0;
  for (int i = 0; i < stage->n_axes; i++)
    stage->axes[i].title = ts_unit_dup_name ((TsUnit){ tier, i }, model);
  if (width > 2)
    stage->note = g_strdup_printf (
        ngettext ("A flat view of %d dimension", "A flat view of %d dimensions", width), width);
  else if (width == 1)
    stage->note = g_strdup (_ ("One unit, so heights mean nothing"));
}

static void
add_stage (TsSpace *self, const TsModel *model, const float *values, const TsComponents *view)
{
  int index = self->n_stages++;
  TsSpaceStage *stage = &self->stages[index];
  const TsSpot *before = self->stages[index - 1].spots;
  gsize width = view->n_columns;

  name_stage (stage, model, (index + 1) / 2, index % 2 == 0);
  stage->spots = g_new0 (TsSpot, self->n_spots);
  for (gsize i = 0; i < self->n_spots; i++)
    stage->spots[i] = (TsSpot){ (float) ts_components_project (view, 0, values + i * width),
                                (float) ts_components_project (view, 1, values + i * width) };
  if (width > 2)
    align (self, stage->spots, before);
  fit_square (self, stage);
  for (gsize i = 0; width == 1 && i < self->n_spots; i++)
    if (i < self->n_points || i >= self->n_points + TS_SPACE_GRID)
      stage->spots[i].y = (float) (0.5 + BAND * (fmod ((double) i * GOLDEN_RATIO, 1) - 0.5));
}

/* Returns the layer's activations. */
static float *
pass_layer (TsSpace *self, const TsModel *model, int layer, const float *x)
{
  const TsNetwork *whole = &model->network;
  const float *weights = model->weights + whole->offsets[layer];
  int width = whole->sizes[layer + 1];
  gboolean feeds_lone_output = layer + 2 == whole->n_layers && whole->sizes[layer + 2] == 1;
  g_autofree float *sums = g_new (float, self->n_spots *width);
  float *values = g_new (float, self->n_spots *width);
  g_autoptr (TsComponents) view = NULL;
  TsNetwork part;

  ts_network_init (&part, 1, whole->sizes + layer, &(TsActivation){ TS_ACTIVATION_LINEAR }, NULL);
  ts_forward (&part, weights, x, self->n_spots, sums);
  part.activations[0] = whole->activations[layer];
  ts_forward_from_sums (&part, weights, sums, self->n_spots, values);

  view = width <= 2 ? ts_components_new_identity (width)
                    : choose_view (values, self->n_points, width,
                                   feeds_lone_output ? weights + part.n_parameters + 1 : NULL);
  add_stage (self, model, sums, view);
  add_stage (self, model, values, view);
  return values;
}

TsSpace *
ts_space_new (TsPlane *plane, const TsModel *model, int target, TsJob *job)
{
  g_autoptr (TsSpace) self = g_new0 (TsSpace, 1);
  g_autofree float *x = NULL;

  self->boundary = ts_boundary_new (plane, model, target, TS_DETAIL_LIVE, job);
  if (self->boundary == NULL)
    return NULL;

  self->n_stages = 1;
  lay_grid (self, plane);
  x = encode_spots (self, plane);
  describe_inputs (self);
  for (int layer = 0; layer < model->network.n_layers && !ts_job_is_cancelled (job); layer++)
    {
      g_autofree float *inputs = x;

      x = pass_layer (self, model, layer, inputs);
    }
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&self);
}

void
ts_space_free (TsSpace *space)
{
  for (TsSpaceStage *stage = space->stages; stage < space->stages + space->n_stages; stage++)
    {
      g_free (stage->title);
      g_free (stage->note);
      g_free (stage->spots);
      ts_plane_axis_clear (&stage->axes[0]);
      ts_plane_axis_clear (&stage->axes[1]);
    }
  g_clear_pointer (&space->boundary, ts_boundary_unref);
  g_free (space);
}

/* The share of the points that lie nearest to the middle of their own class. */
static double
measure_parting (const TsSpace *space, const TsSpot *spots)
{
  const TsPoint *points = (const TsPoint *) space->boundary->points->data;
  int n_classes = (int) g_strv_length (space->boundary->classes);
  g_autofree TsSpot *middles = g_new0 (TsSpot, n_classes);
  g_autofree float *counts = g_new0 (float, n_classes);
  gsize n_parted = 0;

  for (gsize i = 0; i < space->n_points; i++)
    if (isfinite (spots[i].x + spots[i].y))
      {
        TsSpot *middle = &middles[points[i].truth.label];
        float count = ++counts[points[i].truth.label];

        middle->x += (spots[i].x - middle->x) / count;
        middle->y += (spots[i].y - middle->y) / count;
      }
  for (gsize i = 0; i < space->n_points; i++)
    {
      float own = ts_spot_measure (spots[i], middles[points[i].truth.label], (TsSpot){ 1, 1 });
      int n_as_near = 0;

      for (int label = 0; label < n_classes; label++)
        n_as_near += counts[label] > 0
                     && ts_spot_measure (spots[i], middles[label], (TsSpot){ 1, 1 }) <= own;
      n_parted += n_as_near == 1;
    }
  return (double) n_parted / (double) space->n_points;
}

char *
ts_space_summarize (const TsSpace *space, int stage)
{
  GString *text = g_string_new (space->stages[stage].title);

  if (space->stages[stage].note != NULL)
    g_string_append_printf (text, "\n%s", space->stages[stage].note);
  if (space->boundary->classes != NULL)
    g_string_append_printf (
        g_string_append_c (text, '\n'),
        _ ("%.0f%% of the points lie nearest to the middle of their own class."),
        100 * measure_parting (space, space->stages[stage].spots));
  return g_string_free (text, FALSE);
}
