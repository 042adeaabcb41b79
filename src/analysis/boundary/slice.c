#include "analysis/boundary/slice.h"

#include <math.h>

/* The share of a plane that must lie outside its largest region. */
#define LEAST_VARIETY 0.03

#define MAX_TRIES 12

static double
measure_variety (const TsBoundary *boundary, int *commonest)
{
  const TsRegions *regions = boundary->regions;
  int n_nodes = regions->columns * regions->rows;
  g_autofree int *counts = g_new0 (int, g_strv_length (boundary->classes));

  *commonest = 0;
  for (const TsJudgement *node = regions->nodes; node < regions->nodes + n_nodes; node++)
    if (++counts[node->label] > counts[*commonest])
      *commonest = node->label;
  return 1 - (double) counts[*commonest] / n_nodes;
}

/* A slice with too little to see scores below 1, by how much there is. Any other scores more, by
 * the share of points that lie in the colour predicted for them. */
static double
score_slice (const TsBoundary *boundary)
{
  int commonest, n_agreeing = 0;
  double variety = measure_variety (boundary, &commonest);

  if (variety < LEAST_VARIETY)
    return variety;
  for (guint i = 0; i < boundary->points->len; i++)
    {
      const TsPoint *point = &g_array_index (boundary->points, TsPoint, i);

      n_agreeing +=
          isfinite (point->spot.x + point->spot.y)
          && ts_regions_look_up (boundary->regions, point->spot).label == point->predicted.label;
    }
  return 1 + (double) n_agreeing / MAX (boundary->points->len, 1);
}

/* The table's rows, from 1, that are predicted as anything but @label. */
static GArray *
list_other_rows (const TsBoundary *boundary, int label)
{
  const TsDataset *dataset = boundary->plane->dataset;
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < boundary->points->len; i++)
    {
      const TsPoint *point = &g_array_index (boundary->points, TsPoint, i);

      if (point->predicted.label != label && ts_dataset_get_source (dataset, point->row) == dataset)
        g_array_append_vals (rows, &(guint32){ dataset->table_rows[point->row] + 1 }, 1);
    }
  return rows;
}

TsPlane *
ts_slice_find_better (const TsBoundary *boundary, const TsModel *model, TsJob *job)
{
  TsPlaneChoice choice = boundary->plane->choice;
  g_autoptr (GArray) rows = NULL;
  TsPlane *best = NULL;
  double most;
  int label;

  if (boundary->classes == NULL || boundary->untrained || model->encoder->n_inputs <= 2)
    return NULL;
  most = measure_variety (boundary, &label);
  if (most >= LEAST_VARIETY)
    return NULL;

  if (choice.kind == TS_PLANE_COMPONENTS)
    choice = (TsPlaneChoice){ .kind = TS_PLANE_COLUMNS };
  rows = list_other_rows (boundary, label);
  for (guint i = 0, n = MIN (rows->len, MAX_TRIES); i < n; i++)
    {
      g_autoptr (TsPlane) plane = NULL;
      g_autoptr (TsBoundary) tried = NULL;
      double score;

      choice.held_row = g_array_index (rows, guint32, i * rows->len / n);
      plane = ts_plane_new (boundary->plane->dataset, &choice);
      choice = plane->choice;
      tried = ts_boundary_new (plane, model, boundary->target, TS_DETAIL_LIVE, job);
      score = tried != NULL ? score_slice (tried) : 0;
      if (score > most)
        {
          most = score;
          ts_set_counted (&best, plane, ts_plane);
        }
    }
  return best;
}
