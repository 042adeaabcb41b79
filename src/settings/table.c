/* The one declaration of every setting. */

#include "settings/settings.h"

#include <glib/gi18n.h>

const TsChoice *
ts_recipe_describe (int recipe)
{
  static const TsChoice choices[] = {
    [TS_RECIPE_AUTO] = { "auto", N_ ("Automatic") },
    [TS_RECIPE_BATCH_DESCENT] = { "batch-descent", N_ ("Batch Descent") },
    [TS_RECIPE_STANDARD_BP] = { "standard-bp", N_ ("Standard BP") },
    [TS_RECIPE_CORRECTED_BP] = { "corrected-bp", N_ ("Corrected BP") },
    [TS_RECIPE_ACCUMULATED_BP] = { "accumulated-bp", N_ ("Accumulated BP") },
    [TS_RECIPE_PERCEPTRON] = { "perceptron", N_ ("Perceptron") },
  };

  return (gsize) recipe < G_N_ELEMENTS (choices) ? &choices[recipe] : NULL;
}

static const TsChoice *
describe_class_weights (int value)
{
  static const TsChoice choices[] = {
    [TS_CLASS_WEIGHTS_NONE] = { "none", N_ ("Equal Rows") },
    [TS_CLASS_WEIGHTS_BALANCED] = { "balanced", N_ ("Balanced") },
  };

  return (gsize) value < G_N_ELEMENTS (choices) ? &choices[value] : NULL;
}

static const TsChoice *
describe_transform (int value)
{
  static const TsChoice choices[] = {
    [TS_TRANSFORM_NONE] = { "none", N_ ("As It Is") },
    [TS_TRANSFORM_LOG] = { "log", N_ ("Logarithm") },
  };

  return (gsize) value < G_N_ELEMENTS (choices) ? &choices[value] : NULL;
}

static const TsChoice *
describe_rare_categories (int value)
{
  static const TsChoice choices[] = {
    [TS_RARE_CATEGORIES_APART] = { "apart", N_ ("Apart") },
    [TS_RARE_CATEGORIES_AVERAGE] = { "average", N_ ("Average") },
  };

  return (gsize) value < G_N_ELEMENTS (choices) ? &choices[value] : NULL;
}

static gboolean
is_automatic (const TsSettings *settings)
{
  return settings->recipe == TS_RECIPE_AUTO;
}

static gboolean
has_hidden_layer (const TsSettings *settings)
{
  return settings->hidden.n > 0;
}

static gboolean
uses_rate (const TsSettings *settings)
{
  return ts_optimizer_uses_rate (settings->optimizer);
}

static gboolean
uses_momentum (const TsSettings *settings)
{
  return ts_optimizer_uses_momentum (settings->optimizer);
}

static gboolean
uses_batches (const TsSettings *settings)
{
  return !ts_optimizer_needs_whole_set (settings->optimizer);
}

static gboolean
has_several_batches (const TsSettings *settings)
{
  return settings->batch > 0;
}

static gboolean
can_drop_units (const TsSettings *settings)
{
  return has_hidden_layer (settings) && uses_batches (settings);
}

static gboolean
has_graded_output (const TsSettings *settings)
{
  return settings->output_activation != TS_ACTIVATION_STEP;
}

static gboolean
gives_classes (const TsSettings *settings)
{
  return settings->output_activation != TS_ACTIVATION_LINEAR
         || settings->class_weights != TS_CLASS_WEIGHTS_NONE;
}

static gboolean
gives_values (const TsSettings *settings)
{
  return settings->output_activation == TS_ACTIVATION_LINEAR
         || settings->target_transform != TS_TRANSFORM_NONE;
}

static gboolean
scales_inputs (const TsSettings *settings)
{
  return settings->scale;
}

static gboolean
starts_uniform (const TsSettings *settings)
{
  return settings->init == TS_INIT_UNIFORM;
}

static gboolean
starts_at_random (const TsSettings *settings)
{
  return settings->init != TS_INIT_ZEROS;
}

#define FIELD(name) G_STRUCT_OFFSET (TsSettings, name)

/* clang-format off */
static const TsSettingSpec specs[TS_N_SETTINGS] = {
  [TS_SETTING_RECIPE] = {
    "recipe", N_ ("Recipe"), N_ ("Fills in the settings that you leave alone"),
    TS_RECIPE_AUTO, TS_KIND_CHOICE, TS_GROUP_MAIN, TS_EFFECT_RESTART, FIELD (recipe),
    .choices = ts_recipe_describe },
  [TS_SETTING_HIDDEN] = {
    "hidden", N_ ("Hidden Layers"), N_ ("The number of units in each hidden layer"),
    0, TS_KIND_SIZES, TS_GROUP_MAIN, TS_EFFECT_RESTART, FIELD (hidden), 1, TS_MAX_UNITS },
  [TS_SETTING_ACTIVATION] = {
    "activation", N_ ("Activation"), N_ ("How a hidden unit responds to its sum"),
    TS_ACTIVATION_SIGMOID, TS_KIND_CHOICES, TS_GROUP_MAIN, TS_EFFECT_RESTART, FIELD (activation),
    .choices = ts_activation_describe, .offers = ts_activation_suits_hidden,
    .applies = has_hidden_layer },
  [TS_SETTING_RATE] = {
    "rate", N_ ("Learning Rate"), N_ ("How far each update moves"),
    1, TS_KIND_NUMBER, TS_GROUP_MAIN, TS_EFFECT_LIVE, FIELD (rate), 1e-12, 1e6,
    .logarithmic = TRUE, .applies = uses_rate },
  [TS_SETTING_EPOCHS] = {
    "epochs", N_ ("Epochs"), N_ ("The most passes over the data"),
    10000, TS_KIND_WHOLE, TS_GROUP_MAIN, TS_EFFECT_LIVE, FIELD (epochs), 0, 2e9,
    .logarithmic = TRUE },

  [TS_SETTING_OPTIMIZER] = {
    "optimizer", N_ ("Optimizer"), N_ ("How a gradient becomes an update"),
    TS_OPTIMIZER_DESCENT, TS_KIND_CHOICE, TS_GROUP_UPDATES, TS_EFFECT_LIVE, FIELD (optimizer),
    .choices = ts_optimizer_describe },
  [TS_SETTING_MOMENTUM] = {
    "momentum", N_ ("Momentum"), N_ ("How much of the last step carries over"),
    0.9, TS_KIND_NUMBER, TS_GROUP_UPDATES, TS_EFFECT_LIVE, FIELD (momentum), 0, 1,
    .applies = uses_momentum },
  [TS_SETTING_SCHEDULE] = {
    "schedule", N_ ("Schedule"), N_ ("How the rate changes during the run"),
    TS_SCHEDULE_CONSTANT, TS_KIND_CHOICE, TS_GROUP_UPDATES, TS_EFFECT_LIVE, FIELD (schedule),
    .choices = ts_schedule_describe, .applies = uses_rate },
  [TS_SETTING_BATCH] = {
    "batch", N_ ("Batch Size"), N_ ("The rows behind each update"),
    0, TS_KIND_WHOLE, TS_GROUP_UPDATES, TS_EFFECT_LIVE, FIELD (batch), 0, 5e7,
    .logarithmic = TRUE, .zero_name = "all", .applies = uses_batches },
  [TS_SETTING_SHUFFLE] = {
    "shuffle", N_ ("Shuffle"), N_ ("A new order of rows in each epoch"),
    FALSE, TS_KIND_SWITCH, TS_GROUP_UPDATES, TS_EFFECT_LIVE, FIELD (shuffle),
    .applies = has_several_batches },

  [TS_SETTING_PENALTY] = {
    "penalty", N_ ("Penalty"), N_ ("How large weights add to the cost"),
    TS_PENALTY_L2, TS_KIND_CHOICE, TS_GROUP_PENALTY, TS_EFFECT_LIVE, FIELD (penalty),
    .choices = ts_penalty_describe },
  [TS_SETTING_LAMBDA] = {
    "lambda", N_ ("Lambda (λ)"), N_ ("The balance of penalty and loss"),
    0, TS_KIND_NUMBER, TS_GROUP_PENALTY, TS_EFFECT_LIVE, FIELD (lambda), 0, 1e9,
    .logarithmic = TRUE },
  [TS_SETTING_DECAY] = {
    "decay", N_ ("Weight Decay"), N_ ("Shrinks the weights at each update"),
    0, TS_KIND_NUMBER, TS_GROUP_PENALTY, TS_EFFECT_LIVE, FIELD (decay), 0, 100,
    .logarithmic = TRUE, .applies = uses_batches },
  [TS_SETTING_DROPOUT] = {
    "dropout", N_ ("Dropout"), N_ ("The share of units silenced at random"),
    0, TS_KIND_NUMBER, TS_GROUP_PENALTY, TS_EFFECT_LIVE, FIELD (dropout), 0, 0.95,
    .applies = can_drop_units },

  [TS_SETTING_PRECISION] = {
    "precision", N_ ("Precision"), N_ ("Stop once the cost is below this"),
    0, TS_KIND_NUMBER, TS_GROUP_STOPPING, TS_EFFECT_LIVE, FIELD (precision), 0, 1e30,
    .logarithmic = TRUE },
  [TS_SETTING_PATIENCE] = {
    "patience", N_ ("Patience"), N_ ("Epochs to wait for a better validation loss; 0 is off"),
    0, TS_KIND_WHOLE, TS_GROUP_STOPPING, TS_EFFECT_LIVE, FIELD (patience), 0, 2e9,
    .logarithmic = TRUE },
  [TS_SETTING_VALIDATION] = {
    "validation", N_ ("Validation Part"), N_ ("The share of rows watched for overfitting"),
    0, TS_KIND_NUMBER, TS_GROUP_STOPPING, TS_EFFECT_PREPARE, FIELD (validation), 0, 0.9 },
  [TS_SETTING_TEST] = {
    "test", N_ ("Test Part"), N_ ("The share of rows kept for the final score"),
    0, TS_KIND_NUMBER, TS_GROUP_STOPPING, TS_EFFECT_PREPARE, FIELD (test), 0, 0.9 },
  [TS_SETTING_TRAINING_ROWS] = {
    "training-rows", N_ ("Training Rows"), N_ ("Train on only the first so many"),
    0, TS_KIND_WHOLE, TS_GROUP_STOPPING, TS_EFFECT_PREPARE, FIELD (training_rows), 0, 2e9,
    .logarithmic = TRUE, .zero_name = "all" },

  [TS_SETTING_OUTPUT_ACTIVATION] = {
    "output-activation", N_ ("Output"), N_ ("The activation of the last layer"),
    TS_ACTIVATION_SIGMOID, TS_KIND_CHOICE, TS_GROUP_OUTPUT, TS_EFFECT_PREPARE, FIELD (output_activation),
    .choices = ts_activation_describe, .offers = ts_activation_suits_output },
  [TS_SETTING_LOSS] = {
    "loss", N_ ("Loss"), N_ ("How an error is measured"),
    TS_LOSS_SQUARED, TS_KIND_CHOICE, TS_GROUP_OUTPUT, TS_EFFECT_RESTART, FIELD (loss),
    .choices = ts_loss_describe, .applies = has_graded_output },
  [TS_SETTING_CLASS_WEIGHTS] = {
    "class-weights", N_ ("Class Weights"), N_ ("Balanced makes rare classes count more"),
    TS_CLASS_WEIGHTS_NONE, TS_KIND_CHOICE, TS_GROUP_OUTPUT, TS_EFFECT_PREPARE, FIELD (class_weights),
    .choices = describe_class_weights, .applies = gives_classes },
  [TS_SETTING_TARGET_TRANSFORM] = {
    "target-transform", N_ ("Target"), N_ ("What a regression is trained on"),
    TS_TRANSFORM_NONE, TS_KIND_CHOICE, TS_GROUP_OUTPUT, TS_EFFECT_PREPARE, FIELD (target_transform),
    .choices = describe_transform, .applies = gives_values },

  [TS_SETTING_SCALE] = {
    "scale", N_ ("Scale"), N_ ("Give numbers mean 0 and deviation 1"),
    FALSE, TS_KIND_SWITCH, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (scale) },
  [TS_SETTING_CLIP] = {
    "clip", N_ ("Soft Clip"), N_ ("Tame outliers to this many deviations; 0 is off"),
    0, TS_KIND_NUMBER, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (clip), 0, 1000,
    .logarithmic = TRUE, .applies = scales_inputs },
  [TS_SETTING_TAME_OUTLIERS] = {
    "tame-outliers", N_ ("Tame Wild Values"), N_ ("A value far from all others counts as the nearest"),
    FALSE, TS_KIND_SWITCH, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (tame_outliers) },
  [TS_SETTING_INPUT_TRANSFORM] = {
    "input-transform", N_ ("Wide Ranges"), N_ ("For inputs that span orders of magnitude"),
    TS_TRANSFORM_NONE, TS_KIND_CHOICE, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (input_transform),
    .choices = describe_transform },
  [TS_SETTING_GAP_INPUTS] = {
    "gap-inputs", N_ ("Mark Gaps"), N_ ("Add an input that says if a number is missing"),
    FALSE, TS_KIND_SWITCH, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (gap_inputs) },
  [TS_SETTING_RARE_CATEGORIES] = {
    "rare-categories", N_ ("Rare Categories"), N_ ("Whether they get inputs or count as the average"),
    TS_RARE_CATEGORIES_APART, TS_KIND_CHOICE, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (rare_categories),
    .choices = describe_rare_categories },
  [TS_SETTING_BINS] = {
    "bins", N_ ("Bins"), N_ ("Add up to this many ramps for each number; 0 is off"),
    0, TS_KIND_WHOLE, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (bins), 0, 256 },
  [TS_SETTING_DEGREE] = {
    "degree", N_ ("Degree"), N_ ("Add products of inputs up to this degree"),
    1, TS_KIND_WHOLE, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (degree), 1, 20 },
  [TS_SETTING_SINES] = {
    "sines", N_ ("Sines"), N_ ("Add the sine of each numeric input"),
    FALSE, TS_KIND_SWITCH, TS_GROUP_INPUTS, TS_EFFECT_PREPARE, FIELD (sines) },

  [TS_SETTING_INIT] = {
    "init", N_ ("Start Weights"), N_ ("How the first weights are drawn"),
    TS_INIT_UNIFORM, TS_KIND_CHOICE, TS_GROUP_START, TS_EFFECT_RESTART, FIELD (init),
    .choices = ts_init_describe },
  [TS_SETTING_EPSILON] = {
    "epsilon", N_ ("Epsilon (ε)"), N_ ("Weights start within ±ε, layer by layer"),
    1, TS_KIND_NUMBERS, TS_GROUP_START, TS_EFFECT_RESTART, FIELD (epsilon), 0, 1e6,
    .applies = starts_uniform },
  [TS_SETTING_BIASES] = {
    "biases", N_ ("Biases"), N_ ("Without them, every bias stays 0"),
    TRUE, TS_KIND_SWITCH, TS_GROUP_START, TS_EFFECT_RESTART, FIELD (biases) },
  [TS_SETTING_DRAW] = {
    "draw", N_ ("Draw"), N_ ("Other start weights on the same split"),
    0, TS_KIND_WHOLE, TS_GROUP_START, TS_EFFECT_RESTART, FIELD (draw), 0, G_MAXINT,
    .applies = starts_at_random },
  [TS_SETTING_SEED] = {
    "seed", N_ ("Seed"), N_ ("Decides every random choice"),
    1, TS_KIND_WHOLE, TS_GROUP_START, TS_EFFECT_PREPARE, FIELD (seed), 0, G_MAXINT },
  [TS_SETTING_CANDIDATE] = {
    "candidate", N_ ("Candidate"), N_ ("What the automatic recipe trains, without trials; 0 goes by the table’s size"),
    TS_CANDIDATE_BY_SIZE, TS_KIND_WHOLE, TS_GROUP_START, TS_EFFECT_RESTART, FIELD (candidate), 0, TS_CANDIDATE_LAST,
    .applies = is_automatic },
  [TS_SETTING_GRADIENT_CHECK] = {
    "gradient-check", N_ ("Gradient Check"), N_ ("Verify backpropagation before training"),
    TRUE, TS_KIND_SWITCH, TS_GROUP_START, TS_EFFECT_LIVE, FIELD (gradient_check),
    .applies = has_graded_output },
  [TS_SETTING_THREADS] = {
    "threads", N_ ("Threads"), N_ ("The most processor cores to use"),
    0, TS_KIND_WHOLE, TS_GROUP_START, TS_EFFECT_LIVE, FIELD (threads), 0, 256,
    .zero_name = "all" },
};
/* clang-format on */

const TsSettingSpec *
ts_setting_get_spec (TsSetting setting)
{
  return &specs[setting];
}

const char *
ts_setting_group_get_label (TsSettingGroup group)
{
  static const char *const labels[TS_N_GROUPS] = {
    [TS_GROUP_MAIN] = N_ ("Network"),
    [TS_GROUP_UPDATES] = N_ ("Updates"),
    [TS_GROUP_PENALTY] = N_ ("Regularization"),
    [TS_GROUP_STOPPING] = N_ ("Stopping and Held-Out Rows"),
    [TS_GROUP_OUTPUT] = N_ ("Output and Loss"),
    [TS_GROUP_INPUTS] = N_ ("Inputs"),
    [TS_GROUP_START] = N_ ("Start"),
  };

  return _ (labels[group]);
}
