#include "analysis/advice/cures.h"

#include "base/text.h"
#include "settings/edits.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>

/* A run of fewer updates is short, even if a falling rate has flattened its curve. */
#define FEWEST_STEPS 500

static void
set (TsDiagnosis *diagnosis, TsSetting setting, double value)
{
  ts_settings_set_value (&diagnosis->advice.settings, setting, value, NULL);
}

static void
set_number (TsDiagnosis *diagnosis, TsSetting setting, double value)
{
  gboolean whole = ts_setting_get_spec (setting)->kind == TS_KIND_WHOLE;

  ts_settings_set_number (&diagnosis->advice.settings, setting,
                          whole ? value : ts_round_to_digits (value, 3));
}

/* Adam's steps are about as long as its rate, whatever the gradient. A linear output has no bound
 * on its error, and so on its gradient. */
static double
get_safe_rate (const TsDiagnosis *diagnosis)
{
  if (diagnosis->settings->optimizer == TS_OPTIMIZER_ADAM)
    return 0.02;
  return diagnosis->settings->output_activation == TS_ACTIVATION_LINEAR ? 0.2 : 1;
}

gboolean
ts_cure_lower_rate (TsDiagnosis *diagnosis)
{
  if (!ts_optimizer_uses_rate (diagnosis->settings->optimizer))
    return FALSE;

  set_number (diagnosis, TS_SETTING_RATE,
              MIN (diagnosis->settings->rate / 10, get_safe_rate (diagnosis) / 2));
  diagnosis->advice.cure = _ ("Lower the Rate");
  diagnosis->advice.restart = TRUE;
  return TRUE;
}

gboolean
ts_cure_scale_inputs (TsDiagnosis *diagnosis)
{
  if (!diagnosis->symptoms.unscaled)
    return FALSE;

  set (diagnosis, TS_SETTING_SCALE, TRUE);
  diagnosis->advice.cure = _ ("Scale the Inputs");
  if (diagnosis->settings->rate > get_safe_rate (diagnosis) && ts_cure_lower_rate (diagnosis))
    diagnosis->advice.cure = _ ("Scale and Lower the Rate");
  return TRUE;
}

gboolean
ts_cure_tame_rate (TsDiagnosis *diagnosis)
{
  /* On the whole set at once, only a step that is too long makes the cost go up. */
  double limit = diagnosis->settings->batch == 0 ? 0 : get_safe_rate (diagnosis);

  return (diagnosis->settings->rate > 5 * get_safe_rate (diagnosis)
          || (diagnosis->trend.jitter > 0.3 && diagnosis->settings->rate > limit))
         && diagnosis->settings->output_activation != TS_ACTIVATION_STEP
         && ts_cure_lower_rate (diagnosis);
}

gboolean
ts_cure_raise_rate (TsDiagnosis *diagnosis)
{
  if (!ts_optimizer_uses_rate (diagnosis->settings->optimizer) || diagnosis->trend.jitter > 0.1
      || diagnosis->settings->rate > get_safe_rate (diagnosis) / 25)
    return FALSE;

  set_number (diagnosis, TS_SETTING_RATE,
              MAX (diagnosis->settings->rate * 10, get_safe_rate (diagnosis) / 4));
  diagnosis->advice.cure = _ ("Raise the Rate");
  diagnosis->advice.restart = TRUE;
  return TRUE;
}

/* When the penalty is so heavy that it has crushed the weights. */
gboolean
ts_cure_lower_penalty (TsDiagnosis *diagnosis)
{
  double rows = (double) diagnosis->snapshot->dataset->parts[TS_PART_TRAIN].n;

  if (diagnosis->settings->penalty == TS_PENALTY_BLEND ? diagnosis->settings->lambda > 0.999
                                                       : diagnosis->settings->lambda < rows / 200)
    return FALSE;

  set (diagnosis, TS_SETTING_PENALTY, TS_PENALTY_L2);
  set_number (diagnosis, TS_SETTING_LAMBDA, rows / 10000);
  diagnosis->advice.cure = _ ("Lower the Penalty");
  diagnosis->advice.restart = TRUE;
  return TRUE;
}

void
ts_cure_raise_penalty (TsDiagnosis *diagnosis)
{
  double rows = (double) diagnosis->snapshot->dataset->parts[TS_PART_TRAIN].n;

  if (diagnosis->settings->penalty == TS_PENALTY_BLEND)
    set_number (diagnosis, TS_SETTING_LAMBDA,
                1 - MAX (3 * (1 - diagnosis->settings->lambda), 0.001));
  else
    set_number (diagnosis, TS_SETTING_LAMBDA,
                MAX (3 * diagnosis->settings->lambda, MIN (1, rows / 100)));
  diagnosis->advice.cure = _ ("Go Back and Raise λ");
  diagnosis->advice.from_best = TRUE;
}

gboolean
ts_cure_start_at_random (TsDiagnosis *diagnosis)
{
  if (diagnosis->settings->init == TS_INIT_XAVIER)
    return FALSE;

  set (diagnosis, TS_SETTING_INIT, TS_INIT_XAVIER);
  diagnosis->advice.cure = diagnosis->settings->init == TS_INIT_ZEROS
                               ? _ ("Start at Random")
                               : _ ("Start with Small Weights");
  return TRUE;
}

/* A ReLU's slope is 1, and He's weights keep the gradient's size from layer to layer. A rate that
 * was raised to make up for tiny gradients would then be too high. */
gboolean
ts_cure_pass_gradients (TsDiagnosis *diagnosis)
{
  const TsSettings *settings = diagnosis->settings;

  if (settings->init == TS_INIT_HE && settings->activation.n == 1
      && (TsActivation) settings->activation.values[0] == TS_ACTIVATION_RELU)
    return FALSE;

  set (diagnosis, TS_SETTING_ACTIVATION, TS_ACTIVATION_RELU);
  set (diagnosis, TS_SETTING_INIT, TS_INIT_HE);
  if (settings->rate > get_safe_rate (diagnosis) / 4)
    set_number (diagnosis, TS_SETTING_RATE, get_safe_rate (diagnosis) / 4);
  diagnosis->advice.cure = _ ("Use ReLU and He Weights");
  return TRUE;
}

gboolean
ts_cure_train_longer (TsDiagnosis *diagnosis)
{
  if (diagnosis->snapshot->running || diagnosis->snapshot->stop != TS_STOP_EPOCHS
      || (diagnosis->trend.progress < TS_FLAT_PROGRESS
          && diagnosis->snapshot->latest->state.step >= FEWEST_STEPS))
    return FALSE;

  set_number (diagnosis, TS_SETTING_EPOCHS, 10.0 * diagnosis->settings->epochs);
  diagnosis->advice.cure = _ ("Train Longer");
  return TRUE;
}

/* Hands back to the automatic recipe all but the choice of rows. */
gboolean
ts_cure_use_automatic (TsDiagnosis *diagnosis)
{
  TsSettings *settings = &diagnosis->advice.settings;
  gboolean changed = settings->recipe != TS_RECIPE_AUTO;

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (setting != TS_SETTING_RECIPE && setting != TS_SETTING_SEED && setting != TS_SETTING_TEST
        && ts_setting_get_spec (setting)->effect != TS_EFFECT_NONE
        && ts_settings_is_given (settings, setting))
      {
        ts_settings_unset (settings, setting);
        changed = TRUE;
      }

  set (diagnosis, TS_SETTING_RECIPE, TS_RECIPE_AUTO);
  diagnosis->advice.cure = changed ? _ ("Use Automatic Settings") : NULL;
  diagnosis->advice.restart = TRUE;
  return changed;
}

void
ts_cure_add_hidden_layer (TsDiagnosis *diagnosis)
{
  TsSettings *settings = &diagnosis->advice.settings;

  diagnosis->advice.cure = _ ("Add a Hidden Layer");
  if (settings->recipe == TS_RECIPE_PERCEPTRON)
    {
      set (diagnosis, TS_SETTING_RECIPE, TS_RECIPE_STANDARD_BP);
      diagnosis->advice.cure = _ ("Add a Layer and Use BP");
    }
  ts_settings_unset (settings, TS_SETTING_HIDDEN);
  ts_settings_unset (settings, TS_SETTING_ACTIVATION);

  /* This recipe has no layer of its own, and too few epochs to train one. */
  if (settings->recipe == TS_RECIPE_BATCH_DESCENT)
    {
      set_number (diagnosis, TS_SETTING_HIDDEN, ts_recipe_get_new_layer_size (settings));
      set_number (diagnosis, TS_SETTING_EPOCHS, MAX (settings->epochs, 5000));
    }
}

void
ts_cure_curve_activation (TsDiagnosis *diagnosis)
{
  set (diagnosis, TS_SETTING_ACTIVATION, TS_ACTIVATION_TANH);
  diagnosis->advice.cure = _ ("Use a Curved Activation");
}

void
ts_cure_let_units_leak (TsDiagnosis *diagnosis)
{
  set (diagnosis, TS_SETTING_ACTIVATION, TS_ACTIVATION_LEAKY_RELU);
  diagnosis->advice.cure = _ ("Use Leaky ReLU");
}

void
ts_cure_stop_early (TsDiagnosis *diagnosis)
{
  set (diagnosis, TS_SETTING_VALIDATION, 0.2);
  set (diagnosis, TS_SETTING_PATIENCE, 30);
  diagnosis->advice.cure = _ ("Validate and Stop Early");
}
