#include "analysis/network/portrait.h"

#include <math.h>
#include <string.h>

static gboolean
suits (const TsDataset *dataset, const TsModel *model)
{
  return dataset != NULL && dataset->encoder->n_features == model->network.sizes[0]
         && dataset->encoder->n_outputs == ts_network_count_outputs (&model->network);
}

gboolean
ts_portrait_shows_images (const TsPictureLayout *layout)
{
  return layout != NULL && layout->is_whole && layout->encoder->n_derived == 0;
}

TsTrace *
ts_trace_row (const TsModel *model, const TsDataset *dataset, gsize row)
{
  const TsNetwork *network = &model->network;
  TsObjective objective = ts_settings_get_objective (&model->settings);

  return ts_trace_new (network, model->weights, &objective, dataset->x + row * network->sizes[0],
                       dataset->y + row * ts_network_count_outputs (network));
}

static void
trace_passage (TsPortrait *portrait, const TsDataset *dataset, const TsPassage *passage)
{
  const TsNetwork *network = &portrait->model->network;
  gsize n_inputs = network->sizes[0];

  portrait->passage = *passage;
  portrait->passage.layer = CLAMP (passage->layer, -1, network->n_layers);
  portrait->x = g_memdup2 (dataset->x + passage->row * n_inputs, n_inputs * sizeof (float));
  portrait->trace = ts_trace_row (portrait->model, dataset, passage->row);
}

TsPortrait *
ts_portrait_new (TsFolding *folding, TsPictureLayout *layout, const TsDataset *dataset,
                 const TsPlane *plane, const TsPassage *passage)
{
  TsModel *model = folding->shown;
  TsPortrait *portrait = g_new0 (TsPortrait, 1);

  portrait->folding = ts_folding_ref (folding);
  portrait->model = model;
  portrait->pictures = ts_weight_pictures_new (&model->network, model->weights);
  if (ts_portrait_shows_images (layout))
    {
      portrait->image_layout = ts_picture_layout_ref (layout);
      portrait->start = ts_model_new (folding->model->encoder, &model->settings, NULL, NULL);
    }
  if (plane != NULL && suits (plane->dataset, folding->model))
    portrait->maps = ts_unit_maps_new (folding, plane, portrait->pictures);
  if (suits (dataset, model) && passage != NULL && passage->row < dataset->n_rows)
    trace_passage (portrait, dataset, passage);
  if (portrait->image_layout != NULL && layout->dataset != NULL)
    portrait->image = ts_picture_layout_read (layout, portrait->passage.row);
  return portrait;
}

void
ts_portrait_free (TsPortrait *portrait)
{
  ts_folding_unref (portrait->folding);
  g_clear_pointer (&portrait->start, ts_model_unref);
  ts_weight_pictures_free (portrait->pictures);
  g_clear_pointer (&portrait->maps, ts_unit_maps_free);
  g_clear_pointer (&portrait->trace, ts_trace_free);
  g_clear_pointer (&portrait->image_layout, ts_picture_layout_unref);
  g_free (portrait->image);
  g_free (portrait->x);
  g_free (portrait);
}

float
ts_portrait_get_weight (const TsPortrait *portrait, TsUnit unit, int source)
{
  return portrait->model->weights[ts_unit_find_weight (unit, &portrait->model->network, source)];
}

/* How much of @start is in @weights, which a penalty or decay may have shrunk. */
static float
measure_remains (const float *weights, const float *start, int n)
{
  double along = 0;
  double length = 0;

  for (int i = 0; i < n; i++)
    {
      along += (double) weights[i] * start[i];
      length += (double) start[i] * start[i];
    }
  return length > 0 ? (float) CLAMP (along / length, 0, 1) : 0;
}

float *
ts_portrait_dup_pattern (const TsPortrait *portrait, int unit)
{
  const TsModel *model = portrait->folding->model;
  const TsPictureLayout *layout = portrait->image_layout;
  int n = model->network.sizes[0];
  gsize first = ts_network_index (&model->network, 0, unit, 1);
  const float *weights = model->weights + first;
  const float *start = portrait->start != NULL ? portrait->start->weights + first : weights;
  float remains =
      memcmp (weights, start, n * sizeof (float)) != 0 ? measure_remains (weights, start, n) : 0;
  float *pattern = g_new0 (float, layout->n_levels);

  for (int i = 0; i < layout->n_levels; i++)
    if (layout->inputs[i] >= 0 && model->encoder->inputs[layout->inputs[i]].n_features > 0)
      {
        int feature = model->encoder->inputs[layout->inputs[i]].first_feature;

        pattern[i] = weights[feature] - remains * start[feature];
      }
  return pattern;
}

double
ts_portrait_get_row_value (const TsPortrait *portrait, TsUnit unit, const char **letter)
{
  const TsPassage *passage = &portrait->passage;
  int layer = unit.tier - 1;

  *letter = NULL;
  if (portrait->trace == NULL || (!passage->backward && layer > passage->layer))
    return NAN;
  if (layer < 0)
    return portrait->x[unit.index];
  if (!passage->backward || layer < passage->layer)
    return portrait->trace->a[layer][unit.index];

  *letter = !passage->zhou ? "δ" : unit.tier == portrait->model->network.n_layers ? "g" : "e";
  return (passage->zhou ? -1.0 : 1.0) * portrait->trace->delta[layer][unit.index];
}
