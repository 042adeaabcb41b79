#include "run/prepare.h"

#include "model/file/thetas.h"
#include "settings/recipe.h"

TsTraining *
ts_training_prepare (TsData *data, const TsOptions *options, TsJob *job, GError **error)
{
  TsSettings settings = options->settings;
  g_autoptr (TsDataset) dataset = NULL;
  g_autoptr (TsModel) model = NULL;
  TsPreparation preparation;

  if (!ts_recipe_resolve (&settings, data, error))
    return NULL;

  preparation = ts_settings_get_preparation (&settings);
  dataset = ts_dataset_new (data, &preparation, job, error);
  if (dataset == NULL)
    return NULL;

  model = options->thetas_path != NULL
              ? ts_model_new_from_thetas (dataset->encoder, &settings, options->thetas_path, error)
              : ts_model_new (dataset->encoder, &settings, NULL, error);
  return model != NULL ? ts_training_new (dataset, model, error) : NULL;
}
