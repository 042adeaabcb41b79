#include "analysis/boundary/thumbnail.h"

#define SIDE 40

/* A point's pull fades over about this part of the picture. */
#define REACH 0.06F

static void
blend_neighbours (const TsBoundary *boundary, TsSpot spot, TsJudgement *judgement)
{
  int n_classes = boundary->classes != NULL ? g_strv_length (boundary->classes) : 1;
  g_autofree double *votes = g_new0 (double, n_classes);
  double total = 0;
  int best = 0;

  for (guint i = 0; i < boundary->points->len; i++)
    {
      const TsPoint *point = &g_array_index (boundary->points, TsPoint, i);
      double distance = 1 + ts_spot_measure (point->spot, spot, (TsSpot){ REACH, REACH });
      double weight = 1 / (distance * distance * distance * distance);

      votes[point->truth.label] += weight * point->truth.level;
      total += weight;
    }
  for (int label = 1; label < n_classes; label++)
    if (votes[label] > votes[best])
      best = label;
  *judgement = (TsJudgement){ best, votes[best] / total };
}

static gboolean
judge_by_neighbours (const TsSpot *spots, gsize n, TsJudgement *judgements, gpointer boundary)
{
  for (gsize i = 0; i < n; i++)
    blend_neighbours (boundary, spots[i], &judgements[i]);
  return TRUE;
}

TsBoundary *
ts_thumbnail_new (const TsSample *sample, TsJob *job, GError **error)
{
  g_autofree char *location = g_strconcat (TS_SAMPLE_PREFIX, sample->name, NULL);
  g_autoptr (TsSource) source = ts_source_new (location);
  g_autoptr (TsData) data = ts_data_load (source, &(TsDataOptions){ 0 }, job, error);
  g_autoptr (TsDataset) dataset = NULL;
  g_autoptr (TsPlane) plane = NULL;
  TsBoundary *boundary;

  /* Soft clipping keeps a few stray rows from squeezing the others into a corner. */
  if (data != NULL)
    dataset = ts_dataset_new (data, &(TsPreparation){ .scale = TRUE, .clip = 3, .degree = 1 }, job,
                              error);
  if (dataset == NULL)
    return NULL;

  plane = ts_plane_new_default (dataset);
  boundary = ts_boundary_new (plane, NULL, 0, TS_DETAIL_LIVE, NULL);
  if (ts_boundary_is_fitted_curve (boundary))
    return boundary;

  for (guint i = 0; ts_boundary_has_one_input (boundary) && i < boundary->points->len; i++)
    g_array_index (boundary->points, TsPoint, i).spot.y = 0.5F;
  boundary->regions = ts_regions_new (SIDE, SIDE, judge_by_neighbours, boundary);
  return boundary;
}
