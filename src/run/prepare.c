#include "run/prepare.h"

#include "model/file/thetas.h"
#include "settings/recipe.h"

static gboolean
has_same_sizes (const TsNetwork *a, const TsNetwork *b)
{
  return a->n_layers == b->n_layers
         && memcmp (a->sizes, b->sizes, (a->n_layers + 1) * sizeof a->sizes[0]) == 0;
}

static TsModel *
create_model (TsEncoder *encoder, const TsSettings *settings, const char *thetas_path,
              const TsModel *start, GError **error)
{
  g_autoptr (TsModel) model = thetas_path != NULL
                                  ? ts_model_new_from_thetas (encoder, settings, thetas_path, error)
                                  : ts_model_new (encoder, settings, NULL, error);

  if (model == NULL || start == NULL || !has_same_sizes (&model->network, &start->network)
      || ts_model_has_start_weights (start))
    return g_steal_pointer (&model);
  return ts_model_derive (model, NULL, start->weight_bytes);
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
