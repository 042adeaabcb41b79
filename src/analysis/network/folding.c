#include "analysis/network/folding.h"

#include <math.h>
#include <string.h>

static int
list_nodes (const TsEncoder *encoder, GHashTable *opened, gboolean opens_all, int *first_features)
{
  int n = 0;

  for (const TsInput *input = encoder->inputs; input < encoder->inputs + encoder->n_inputs; input++)
    {
      gboolean open = opens_all || (opened != NULL && g_hash_table_contains (opened, input->name));

      for (int i = 0; i < (open ? input->n_features : MIN (input->n_features, 1)); i++)
        first_features[n++] = input->first_feature + i;
    }
  for (int i = encoder->n_features - encoder->n_derived; i < encoder->n_features; i++)
    first_features[n++] = i;
  first_features[n] = encoder->n_features;
  return n;
}

static char *
name_node (const TsFolding *folding, int node)
{
  const TsEncoder *encoder = folding->model->encoder;
  const int *first = &folding->first_features[node];
  const TsInput *input;

  if (!ts_folding_is_folded (folding, node))
    return ts_encoder_dup_feature_name (encoder, *first);

  input = &encoder->inputs[ts_encoder_find_input (encoder, *first)];
  return g_strdup_printf ("%s (%d)", ts_column_get_title (input), first[1] - first[0]);
}

/* It only names things, and cannot encode. */
static TsEncoder *
name_nodes (const TsFolding *folding, int n_nodes)
{
  const TsEncoder *whole = folding->model->encoder;
  TsEncoder *encoder = ts_encoder_new ();

  encoder->task = whole->task;
  encoder->n_features = encoder->n_inputs = n_nodes;
  encoder->inputs = g_new0 (TsInput, n_nodes);
  for (int node = 0; node < n_nodes; node++)
    encoder->inputs[node] =
        (TsInput){ name_node (folding, node), .first_feature = node, .n_features = 1 };
  encoder->n_targets = whole->n_targets;
  encoder->targets = g_memdup2 (whole->targets, whole->n_targets * sizeof (TsTarget));
  for (int i = 0; i < whole->n_targets; i++)
    encoder->targets[i].name = g_strdup (whole->targets[i].name);
  encoder->classes = g_strdupv (whole->classes);
  encoder->n_classes = whole->n_classes;
  encoder->n_outputs = whole->n_outputs;
  return encoder;
}

static GBytes *
fold_weights (const TsFolding *folding, int n_nodes)
{
  const TsNetwork *network = &folding->model->network;
  const float *whole = folding->model->weights;
  gsize n_first = (gsize) network->sizes[1] * (network->sizes[0] + 1);
  gsize n_later = network->n_parameters - n_first;
  gsize n = (gsize) network->sizes[1] * (n_nodes + 1) + n_later;
  float *weights = g_new (float, n);
  float *next = weights;

  for (TsUnit unit = { 1, 0 }; unit.index < network->sizes[1]; unit.index++)
    {
      *next++ = whole[ts_unit_find_weight (unit, network, TS_SOURCE_BIAS)];
      for (int node = 0; node < n_nodes; node++)
        *next++ = whole[ts_unit_find_weight (unit, network,
                                             ts_folding_find_feature (folding, node, unit.index))];
    }
  memcpy (next, whole + n_first, n_later * sizeof (float));
  return g_bytes_new_take (weights, n * sizeof (float));
}

static TsFolding *
fold (TsModel *model, GHashTable *opened, gboolean opens_all)
{
  TsFolding *folding = g_atomic_rc_box_new0 (TsFolding);
  int n_nodes;

  folding->model = ts_model_ref (model);
  folding->first_features = g_new (int, model->encoder->n_features + 1);
  n_nodes = list_nodes (model->encoder, opened, opens_all, folding->first_features);
  if (n_nodes < model->encoder->n_features)
    {
      g_autoptr (TsEncoder) encoder = name_nodes (folding, n_nodes);
      g_autoptr (GBytes) weights = fold_weights (folding, n_nodes);

      folding->shown = ts_model_new (encoder, &model->settings, weights, NULL);
    }
  else
    folding->shown = ts_model_ref (model);
  return folding;
}

TsFolding *
ts_folding_new (TsModel *model, GHashTable *opened)
{
  return fold (model, opened, FALSE);
}

TsFolding *
ts_folding_new_open (TsModel *model)
{
  return fold (model, NULL, TRUE);
}

static void
clear_folding (TsFolding *folding)
{
  ts_model_unref (folding->model);
  ts_model_unref (folding->shown);
  g_free (folding->first_features);
}

TS_DEFINE_COUNTED (TsFolding, ts_folding, clear_folding)

gboolean
ts_folding_is_folded (const TsFolding *folding, int node)
{
  return folding->first_features[node + 1] - folding->first_features[node] > 1;
}

int
ts_folding_find_node (const TsFolding *folding, int feature)
{
  int node = MIN (feature, folding->shown->encoder->n_features - 1);

  while (folding->first_features[node] > feature)
    node--;
  return node;
}

int
ts_folding_find_feature (const TsFolding *folding, int node, int unit)
{
  const TsModel *model = folding->model;
  const float *weights = model->weights + ts_network_index (&model->network, 0, unit, 1);
  int largest = folding->first_features[node];

  for (int i = largest + 1; i < folding->first_features[node + 1]; i++)
    if (fabsf (weights[i]) > fabsf (weights[largest]))
      largest = i;
  return largest;
}

const char *
ts_folding_get_column (const TsFolding *folding, int node)
{
  const TsEncoder *encoder = folding->model->encoder;
  int input = ts_encoder_find_input (encoder, folding->first_features[node]);

  return input >= 0 && encoder->inputs[input].n_features > 1 ? encoder->inputs[input].name : NULL;
}
