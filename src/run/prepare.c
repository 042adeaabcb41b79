#include "run/prepare.h"

#include "model/file/thetas.h"
#include "settings/recipe.h"

static gboolean
has_same_sizes (const TsNetwork *a, const TsNetwork *b, int first)
{
  return a->n_layers == b->n_layers
         && memcmp (a->sizes + first, b->sizes + first,
                    (a->n_layers + 1 - first) * sizeof a->sizes[0])
                == 0;
}

/* A drawn point can give a column one bin more or fewer. Each column then keeps the weights of as
 * many of its inputs as it still has, and a new input starts at 0. */
static TsModel *
carry_weights_over (const TsModel *model, const TsModel *start)
{
  const TsEncoder *from = start->encoder, *to = model->encoder;
  const TsNetwork *network = &model->network;
  gsize n_first = (gsize) network->sizes[1] * (gsize) (to->n_features + 1);
  gsize n_later = network->n_parameters - n_first;
  float *weights = g_new0 (float, network->n_parameters);
  g_autoptr (GBytes) bytes = g_bytes_new_take (weights, network->n_parameters * sizeof (float));

  memcpy (weights + n_first, start->weights + start->network.n_parameters - n_later,
          n_later * sizeof (float));
  for (int unit = 0; unit < network->sizes[1]; unit++)
    {
      const float *old = start->weights + ts_network_index (&start->network, 0, unit, 0);
      float *row = weights + ts_network_index (network, 0, unit, 0);

      row[0] = old[0];
      for (int i = 0; i < to->n_inputs; i++)
        memcpy (row + 1 + to->inputs[i].first_feature, old + 1 + from->inputs[i].first_feature,
                MIN (to->inputs[i].n_features, from->inputs[i].n_features) * sizeof (float));
    }
  return ts_model_derive (model, NULL, bytes);
}

static TsModel *
create_model (TsEncoder *encoder, const TsSettings *settings, const char *thetas_path,
              const TsModel *start, GError **error)
{
  g_autoptr (TsModel) model = thetas_path != NULL
                                  ? ts_model_new_from_thetas (encoder, settings, thetas_path, error)
                                  : ts_model_new (encoder, settings, NULL, error);

  if (model == NULL || start == NULL || !has_same_sizes (&model->network, &start->network, 1)
      || ts_model_has_start_weights (start))
    return g_steal_pointer (&model);
  if (encoder != start->encoder && encoder->n_inputs == start->encoder->n_inputs
      && encoder->n_derived == 0
      && ts_settings_compare (settings, &start->settings) < TS_EFFECT_PREPARE)
    return carry_weights_over (model, start);
  return has_same_sizes (&model->network, &start->network, 0)
             ? ts_model_derive (model, NULL, start->weight_bytes)
             : g_steal_pointer (&model);
}

TsTraining *
ts_training_prepare_from (TsData *data, const TsOptions *options, TsDataset *dataset,
                          const TsModel *start, TsJob *job, GError **error)
{
  TsSettings settings = options->settings;
  g_autoptr (TsDataset) prepared = NULL;
  g_autoptr (TsModel) model = NULL;
  TsPreparation preparation;

  if (!ts_recipe_resolve (&settings, data, error))
    return NULL;

  preparation = ts_settings_get_preparation (&settings);
  prepared =
      dataset != NULL ? ts_dataset_ref (dataset) : ts_dataset_new (data, &preparation, job, error);
  if (prepared != NULL)
    model = create_model (prepared->encoder, &settings, options->thetas_path, start, error);
  return model != NULL ? ts_training_new (prepared, model, error) : NULL;
}

TsTraining *
ts_training_prepare (TsData *data, const TsOptions *options, TsJob *job, GError **error)
{
  return ts_training_prepare_from (data, options, NULL, NULL, job, error);
}
