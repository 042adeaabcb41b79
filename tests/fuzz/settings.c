/* The input is the options of a command line. What is accepted must be written back exactly, and
 * must then either train on a small table or be refused with a reason. */

#include "fuzz/fuzz.h"

#include "run/training.h"
#include "settings/recipe.h"

#define MAX_UNITS 64

static const char table[] = "x,y,colour,class\n"
                            "0.1,3,red,a\n0.4,1,blue,b\n0.9,,red,a\n0.3,7,green,c\n"
                            "0.7,2,blue,b\n0.2,5,,a\n0.8,4,red,c\n0.6,9,green,b\n";

static void
check_round_trip (const TsSettings *settings)
{
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    {
      g_autofree char *text = ts_settings_format (settings, setting);
      g_autoptr (GError) error = NULL;
      TsSettings copy = *settings;

      ts_settings_set (&copy, setting, text, &error);
      g_assert_no_error (error);
      g_assert_false (ts_settings_differ (settings, &copy, setting));
    }
}

static gboolean
is_narrow (const TsLayerList *hidden)
{
  for (int layer = 0; layer < hidden->n; layer++)
    if (hidden->values[layer] > MAX_UNITS)
      return FALSE;
  return TRUE;
}

static void
train (TsData *data, const TsSettings *settings)
{
  TsPreparation preparation = ts_settings_get_preparation (settings);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsDataset) dataset = ts_dataset_new (data, &preparation, NULL, &error);
  g_autoptr (TsModel) model = NULL;
  g_autoptr (TsTraining) training = NULL;

  if (!ts_fuzz_check (dataset != NULL, &error) || !is_narrow (&settings->hidden))
    return;
  model = ts_model_new (dataset->encoder, settings, NULL, &error);
  if (!ts_fuzz_check (model != NULL, &error) || !ts_fuzz_is_affordable (&model->network))
    return;
  training = ts_training_new (dataset, model, &error);
  if (ts_fuzz_check (training != NULL, &error))
    ts_fuzz_train (training);
}

int
LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size)
{
  g_autofree char *line = g_strndup ((const char *) bytes, size);
  g_autoptr (GBytes) text = g_bytes_new_static (table, strlen (table));
  g_autoptr (TsSource) source = ts_source_new_for_text ("table", text);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsData) data = NULL;
  g_auto (TsOptions) options = { 0 };

  ts_options_init (&options);
  if (!ts_fuzz_parse_options (&options, line))
    return 0;
  check_round_trip (&options.settings);

  data = ts_data_load (source, &options.data, NULL, &error);
  if (ts_fuzz_check (data != NULL, &error)
      && ts_fuzz_check (ts_recipe_resolve (&options.settings, data, &error), &error))
    {
      check_round_trip (&options.settings);
      train (data, &options.settings);
    }
  return 0;
}
