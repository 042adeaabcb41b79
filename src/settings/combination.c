#include "settings/combination.h"

#include <glib/gi18n.h>

static const char *
find_output_conflict (const TsSettings *settings, TsTask task)
{
  TsActivation output = settings->output_activation;

  if (settings->loss == TS_LOSS_CROSS_ENTROPY && output != TS_ACTIVATION_SIGMOID
      && output != TS_ACTIVATION_SOFTMAX)
    return _ ("Cross-entropy compares probabilities, which only sigmoid and softmax outputs give. "
              "Use the squared loss.");
  if (output == TS_ACTIVATION_SOFTMAX && task != TS_TASK_CLASSIFY)
    return _ ("Softmax picks one class among several, so it needs a single target of classes.");
  if (task == TS_TASK_REGRESS && output != TS_ACTIVATION_LINEAR && settings->scale)
    return _ ("A scaled regression target lies outside 0 to 1, where only a linear output can "
              "reach it. Use a linear output, or turn scaling off.");
  if (settings->class_weights != TS_CLASS_WEIGHTS_NONE && task != TS_TASK_CLASSIFY)
    return _ ("Class weights need a single target of classes.");
  if (settings->target_transform != TS_TRANSFORM_NONE && task != TS_TASK_REGRESS)
    return _ ("Only the target of a regression can be transformed.");
  if (output == TS_ACTIVATION_STEP && settings->optimizer != TS_OPTIMIZER_DESCENT)
    return _ ("A step output has no gradient. It learns by the perceptron rule, which is the "
              "descent optimizer.");
  return NULL;
}

static const char *
find_update_conflict (const TsSettings *settings)
{
  gboolean whole_set = ts_optimizer_needs_whole_set (settings->optimizer);

  if (whole_set && settings->batch != 0)
    return _ ("This optimizer compares one gradient with the next, so it needs all rows in one "
              "batch.");
  if (whole_set && settings->dropout > 0)
    return _ ("This optimizer compares one gradient with the next, which dropout makes random. "
              "Set dropout to 0.");
  if (whole_set && (settings->decay > 0 || settings->schedule != TS_SCHEDULE_CONSTANT))
    return _ ("This optimizer picks its own step sizes, so it takes neither weight decay nor a "
              "schedule.");
  if (settings->penalty == TS_PENALTY_BLEND && !(settings->lambda > 0 && settings->lambda <= 1))
    return _ ("The blend penalty weighs the loss by λ and the weights by 1 − λ, so λ must be "
              "above 0 and at most 1.");
  return NULL;
}

static const char *
find_other_conflict (const TsSettings *settings)
{
  if (settings->activation.n > MAX (settings->hidden.n, 1))
    return _ ("There are more activations than hidden layers.");
  if (settings->validation + settings->test > 0.95)
    return _ ("The validation and test parts together leave too few rows to train on.");
  if (settings->patience > 0 && settings->validation == 0)
    return _ ("Early stopping watches the validation part, and there is none. Hold some rows out "
              "for validation, or set patience to 0.");
  if (settings->clip > 0 && !settings->scale)
    return _ ("Soft clipping is measured in deviations, so it needs scaling.");
  return NULL;
}

static gboolean
refuse (const char *conflict, GError **error)
{
  if (conflict != NULL)
    g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_COMBINATION, conflict);
  return conflict == NULL;
}

gboolean
ts_settings_check (const TsSettings *settings, TsTask task, GError **error)
{
  return refuse (find_output_conflict (settings, task), error)
         && refuse (find_update_conflict (settings), error)
         && refuse (find_other_conflict (settings), error);
}

gboolean
ts_settings_check_trainable (const TsSettings *settings, GError **error)
{
  for (int layer = 0; layer < settings->hidden.n; layer++)
    if (settings->output_activation == TS_ACTIVATION_STEP
        || (TsActivation) ts_layer_list_get (&settings->activation, layer) == TS_ACTIVATION_STEP)
      return refuse (_ ("A step unit is flat on both sides of its threshold, so no gradient "
                        "reaches the hidden layer. Set the weights by hand, or use sigmoid units, "
                        "as standard BP does."),
                     error);
  return TRUE;
}
