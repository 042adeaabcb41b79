#include "settings/recipe.h"

#include "settings/auto-recipe.h"

#include <glib/gi18n.h>

#define CLASSIC_LAYER_SIZE 5

/* Each recipe's values, where they differ from the initial ones. */
static const TsLayerList recipes[][TS_N_SETTINGS] = {
  [TS_RECIPE_BATCH_DESCENT] = {
    [TS_SETTING_LOSS] = { 1, { TS_LOSS_CROSS_ENTROPY } },
    [TS_SETTING_EPOCHS] = { 1, { 50 } },
    [TS_SETTING_PRECISION] = { 1, { 0.01 } },
  },
  /* Figure 5.8 of Zhou's "Machine Learning". */
  [TS_RECIPE_STANDARD_BP] = {
    [TS_SETTING_HIDDEN] = { 1, { 5 } },
    [TS_SETTING_RATE] = { 1, { 0.1 } },
    [TS_SETTING_BATCH] = { 1, { 1 } },
    [TS_SETTING_INIT] = { 1, { TS_INIT_POSITIVE } },
  },
  [TS_RECIPE_CORRECTED_BP] = {
    [TS_SETTING_HIDDEN] = { 1, { 5 } },
    [TS_SETTING_OPTIMIZER] = { 1, { TS_OPTIMIZER_CORRECTION } },
    [TS_SETTING_RATE] = { 1, { 0.05 } },
    [TS_SETTING_MOMENTUM] = { 1, { 0.1 } },
    [TS_SETTING_BATCH] = { 1, { 1 } },
    [TS_SETTING_EPSILON] = { 2, { 0.2, 2 } },
  },
  [TS_RECIPE_ACCUMULATED_BP] = {
    [TS_SETTING_HIDDEN] = { 1, { 5 } },
    [TS_SETTING_EPSILON] = { 2, { 0.2, 2 } },
  },
  [TS_RECIPE_PERCEPTRON] = {
    [TS_SETTING_ACTIVATION] = { 1, { TS_ACTIVATION_STEP } },
    [TS_SETTING_OUTPUT_ACTIVATION] = { 1, { TS_ACTIVATION_STEP } },
    [TS_SETTING_RATE] = { 1, { 0.1 } },
    [TS_SETTING_BATCH] = { 1, { 1 } },
    [TS_SETTING_EPSILON] = { 1, { 0.5 } },
    [TS_SETTING_EPOCHS] = { 1, { 100 } },
    [TS_SETTING_PRECISION] = { 1, { 1e-9 } },
  },
};

static void
follow_output (TsSettings *settings, TsTask task)
{
  if (task == TS_TASK_REGRESS)
    ts_settings_suggest (settings, TS_SETTING_OUTPUT_ACTIVATION, TS_ACTIVATION_LINEAR);
  if (task == TS_TASK_REGRESS || settings->output_activation == TS_ACTIVATION_LINEAR
      || settings->output_activation == TS_ACTIVATION_STEP)
    ts_settings_suggest (settings, TS_SETTING_LOSS, TS_LOSS_SQUARED);
  if (task == TS_TASK_REGRESS && settings->output_activation != TS_ACTIVATION_LINEAR)
    ts_settings_suggest (settings, TS_SETTING_SCALE, FALSE);
  if (settings->output_activation == TS_ACTIVATION_STEP)
    ts_settings_suggest (settings, TS_SETTING_OPTIMIZER, TS_OPTIMIZER_DESCENT);
}

/* A recipe's value gives way where it would contradict what the user chose. */
static void
follow_given (TsSettings *settings)
{
  if (ts_optimizer_needs_whole_set (settings->optimizer))
    {
      ts_settings_suggest (settings, TS_SETTING_BATCH, 0);
      ts_settings_suggest (settings, TS_SETTING_DROPOUT, 0);
      ts_settings_suggest (settings, TS_SETTING_DECAY, 0);
      ts_settings_suggest (settings, TS_SETTING_SCHEDULE, TS_SCHEDULE_CONSTANT);
    }
  if (settings->penalty == TS_PENALTY_BLEND)
    ts_settings_suggest (settings, TS_SETTING_LAMBDA, 0.9999);
  if (ts_settings_is_given (settings, TS_SETTING_EPSILON))
    ts_settings_suggest (settings, TS_SETTING_INIT, TS_INIT_UNIFORM);
  if (!settings->scale)
    ts_settings_suggest (settings, TS_SETTING_CLIP, 0);
  if (settings->validation == 0)
    ts_settings_suggest (settings, TS_SETTING_PATIENCE, 0);
  if (settings->validation == 0 && settings->patience > 0)
    ts_settings_suggest (settings, TS_SETTING_VALIDATION, 0.15);
}

gboolean
ts_recipe_resolve_for_rows (TsSettings *settings, const TsData *data, gsize n_rows, GError **error)
{
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    {
      const TsLayerList *values = &recipes[settings->recipe][setting];

      if (setting == TS_SETTING_CANDIDATE && settings->recipe == TS_RECIPE_AUTO)
        continue;
      if (values->n > 0)
        ts_settings_suggest_values (settings, setting, values);
      else
        ts_settings_suggest (settings, setting, ts_setting_get_spec (setting)->initial);
    }

  if (settings->recipe == TS_RECIPE_AUTO)
    ts_auto_recipe_choose (settings, data, n_rows);
  follow_output (settings, data->task);
  follow_given (settings);
  return ts_settings_check (settings, data->task, error);
}

gboolean
ts_recipe_resolve (TsSettings *settings, const TsData *data, GError **error)
{
  return ts_recipe_resolve_for_rows (settings, data, data->n_usable_rows, error);
}

int
ts_recipe_get_new_layer_size (const TsSettings *settings)
{
  if (settings->hidden.n > 0)
    return (int) settings->hidden.values[settings->hidden.n - 1];
  return settings->recipe == TS_RECIPE_AUTO ? 8 : CLASSIC_LAYER_SIZE;
}

const char *
ts_recipe_get_remark (const TsSettings *settings)
{
  if (settings->recipe == TS_RECIPE_AUTO && settings->test == 0 && settings->validation == 0
      && !ts_settings_is_given (settings, TS_SETTING_TEST))
    return _ ("The table is too small to hold rows out, so scores are on the training rows.");
  return NULL;
}

const char *
ts_recipe_explain_no_validation (const TsSettings *settings, const TsData *data)
{
  if (settings->recipe != TS_RECIPE_AUTO || ts_settings_is_given (settings, TS_SETTING_VALIDATION))
    return _ ("There is no validation curve, because the validation part is set to 0.");
  if (data->n_usable_rows < TS_MIN_ROWS_TO_VALIDATE || settings->validation > 0)
    return _ ("There is no validation curve, because the table has too few rows to spare.");
  if (settings->test == 0)
    return _ ("There is no validation curve, because a test part of 0 trains on every row.");
  return _ ("There is no validation curve, because settings that go by the table’s size hold no "
            "rows out for one.");
}
