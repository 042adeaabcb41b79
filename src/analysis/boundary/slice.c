#include "analysis/boundary/slice.h"

/* The share of a plane that must lie outside its largest region. */
#define LEAST_VARIETY 0.03

#define MAX_TRIES 6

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
      double variety;

      choice.held_row = g_array_index (rows, guint32, i * rows->len / n);
      plane = ts_plane_new (boundary->plane->dataset, &choice);
      choice = plane->choice;
      tried = ts_boundary_new (plane, model, boundary->target, TS_DETAIL_LIVE, job);
      variety = tried != NULL ? measure_variety (tried, &label) : 0;
      if (variety > most)
        {
          most = variety;
          ts_set_counted (&best, plane, ts_plane);
        }
    }
  return best;
}
