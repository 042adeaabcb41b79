#include "settings/auto-recipe.h"

#include "base/text.h"
#include "dataset/dataset.h"
#include "dataset/encoding/sample.h"
#include "settings/candidate.h"

#include <math.h>

#define TRUTH_TABLE_ROWS 8
#define MIN_ROWS_TO_HOLD_OUT 50
#define SMALL_PLANE_ROWS 200
#define TINY_TABLE_CELLS 1000
#define LARGE_TABLE_ROWS 10000
#define MANY_INPUTS 1000 /* beyond which the rows are fitted in fewer steps */
#define WIDE_LAYER 128
#define MOST_STEPS 60000
#define USUAL_STEPS 3000
#define READABLE_LAYER 16
#define HUGE_TABLE_ROWS 50000

/* Bins add at most this many inputs, and this many values to the encoded table. */
#define MOST_BIN_INPUTS 1500
#define MOST_BIN_VALUES 5e7
#define LEAST_BINS 3

/* What suits one kind of table. */
typedef struct
{
  TsLayerList hidden;
  TsActivation activation;
  double rate;
  double steps;
  double dropout;
  double shrinkage; /* decay alone would divide a weight by e to this power over the run */
  double clip;
} Plan;

/* A few classes are mostly noisy and want restraint; many classes want capacity. */
static const Plan truth_table = { { 1, { 8 } }, TS_ACTIVATION_TANH, 0.02, 500, 0, 0, 0 };
static const Plan small_plane = { { 2, { 16, 16 } }, TS_ACTIVATION_SILU, 0.01, 2000, 0, 7, 0 };
static const Plan plane = { { 2, { 16, 16 } }, TS_ACTIVATION_TANH, 0.01, 6000, 0, 0.3, 0 };
static const Plan tiny_table = { { 2, { 16, 16 } }, TS_ACTIVATION_RELU, 0.01, 1000, 0.3, 5, 3 };
static const Plan few_classes = { { 2, { 128, 128 } }, TS_ACTIVATION_RELU, 0.01, 1500, 0.3, 5, 3 };
static const Plan many_classes = {
  { 2, { 128, 128 } }, TS_ACTIVATION_RELU, 0.01, 2500, 0.2, 1.5, 3
};
static const Plan regression = { { 2, { 128, 128 } }, TS_ACTIVATION_RELU, 0.007, 1500, 0.1, 3, 5 };
static const Plan large_table = {
  { 2, { 128, 128 } }, TS_ACTIVATION_RELU, 0.007, 4000, 0.1, 1.5, 5
};

static const Plan *
choose_plan (const TsData *data, gsize rows)
{
  int features = ts_dataset_estimate_features (data, 1, FALSE);

  if (features <= 2 && rows <= TRUTH_TABLE_ROWS)
    return &truth_table;
  if (features <= 2)
    return rows < SMALL_PLANE_ROWS ? &small_plane : &plane;
  if (rows >= LARGE_TABLE_ROWS)
    return &large_table;
  if (data->task == TS_TASK_REGRESS)
    return &regression;
  if (rows * (gsize) features <= TINY_TABLE_CELLS)
    return &tiny_table;
  return MAX (data->n_classes, data->n_targets) <= 3 ? &few_classes : &many_classes;
}

/* Two digits are enough to tune, and are easy to read in the sidebar. */
static void
suggest_number (TsSettings *settings, TsSetting setting, double value)
{
  ts_settings_suggest (settings, setting, ts_round_to_digits (value, 2));
}

/* How far the hidden layers are from being wide enough to spare units and weights. */
static double
measure_slack (const TsSettings *settings)
{
  double narrowest = settings->hidden.n > 0 ? WIDE_LAYER : 0;

  for (int layer = 0; layer < settings->hidden.n; layer++)
    narrowest = fmin (narrowest, settings->hidden.values[layer]);
  return narrowest / WIDE_LAYER;
}

static void
choose_output (TsSettings *settings, const TsData *data)
{
  ts_settings_suggest (settings, TS_SETTING_OUTPUT_ACTIVATION,
                       data->n_classes > 2 ? TS_ACTIVATION_SOFTMAX : TS_ACTIVATION_SIGMOID);
  ts_settings_suggest (settings, TS_SETTING_LOSS, TS_LOSS_CROSS_ENTROPY);
  ts_settings_suggest (settings, TS_SETTING_INIT, TS_INIT_HE);
  ts_settings_suggest (settings, TS_SETTING_SCALE, TRUE);
}

static void
choose_network (TsSettings *settings, const Plan *plan)
{
  ts_settings_suggest_values (settings, TS_SETTING_HIDDEN, &plan->hidden);
  ts_settings_suggest (settings, TS_SETTING_ACTIVATION, plan->activation);

  /* A narrow layer cannot afford the units that ReLU lets die. */
  if (ts_settings_is_given (settings, TS_SETTING_HIDDEN) && measure_slack (settings) < 0.5
      && plan->activation == TS_ACTIVATION_RELU)
    ts_settings_suggest (settings, TS_SETTING_ACTIVATION, TS_ACTIVATION_SILU);

  /* Without a hidden layer the user means a model that is linear in the data. */
  suggest_number (settings, TS_SETTING_CLIP, settings->hidden.n > 0 ? plan->clip : 0);
}

/* A user who asks for no hidden layer means a model that is linear in the data. */
static gboolean
asks_for_linear (const TsSettings *settings)
{
  return ts_settings_is_given (settings, TS_SETTING_HIDDEN) && settings->hidden.n == 0;
}

static gboolean
targets_suit_logarithm (const TsData *data)
{
  for (int i = 0; i < data->n_targets; i++)
    if (data->task != TS_TASK_REGRESS || !ts_column_suits_logarithm (data, data->targets[i]))
      return FALSE;
  return TRUE;
}

static void
choose_encoding (TsSettings *settings, const TsData *data)
{
  /* Without scaling the user means the numbers as they are, as in a textbook. */
  if (!settings->scale
      || (data->task == TS_TASK_REGRESS
          && ts_settings_is_given (settings, TS_SETTING_OUTPUT_ACTIVATION)
          && settings->output_activation != TS_ACTIVATION_LINEAR))
    return;
  ts_settings_suggest (settings, TS_SETTING_TAME_OUTLIERS, TRUE);
  ts_settings_suggest (settings, TS_SETTING_GAP_INPUTS, TRUE);
  ts_settings_suggest (settings, TS_SETTING_RARE_CATEGORIES, TS_RARE_CATEGORIES_AVERAGE);
  if (asks_for_linear (settings))
    return;
  ts_settings_suggest (settings, TS_SETTING_INPUT_TRANSFORM, TS_TRANSFORM_LOG);
  if (targets_suit_logarithm (data))
    ts_settings_suggest (settings, TS_SETTING_TARGET_TRANSFORM, TS_TRANSFORM_LOG);
}

static void
choose_parts (TsSettings *settings, double rows, gboolean validates)
{
  double most = rows > 20 * LARGE_TABLE_ROWS ? 0.05 : 0.2;

  suggest_number (settings, TS_SETTING_TEST, rows < MIN_ROWS_TO_HOLD_OUT ? 0 : most);
  if (validates)
    suggest_number (settings, TS_SETTING_VALIDATION, most / 2);
}

/* Steps and decay compound from layer to layer, so a deep network takes less of both. */
static double
measure_shallowness (const TsSettings *settings)
{
  return 3.0 / MAX (settings->hidden.n, 3);
}

/* Adam moves every weight by about the rate, so a unit with more inputs needs a lower one. */
static double
choose_adam_rate (const TsSettings *settings, double rate, int features)
{
  double fan_in = fmax (features, WIDE_LAYER);

  for (int layer = 0; layer < settings->hidden.n; layer++)
    fan_in = fmax (fan_in, settings->hidden.values[layer]);
  return rate * WIDE_LAYER / fan_in * measure_shallowness (settings);
}

static double
choose_batch (double rows)
{
  return CLAMP (exp2 (round (log2 (sqrt (rows)))), 32, 256);
}

/* A large table gets a @share of some least number of epochs, however many steps those take. */
static double
count_epochs (double steps, double share, double rows, int features)
{
  double batches = ceil (rows / choose_batch (rows));

  steps *= fmin (1, (double) MANY_INPUTS / MAX (features, 1));
  return round (fmax (steps / batches, share * CLAMP (MOST_STEPS / batches, 3, 20)));
}

static void
suggest_adam (TsSettings *settings, double rows, double epochs, double rate)
{
  ts_settings_suggest (settings, TS_SETTING_OPTIMIZER, TS_OPTIMIZER_ADAM);
  ts_settings_suggest (settings, TS_SETTING_SCHEDULE, TS_SCHEDULE_COSINE);
  ts_settings_suggest (settings, TS_SETTING_SHUFFLE, TRUE);
  ts_settings_suggest (settings, TS_SETTING_BATCH, choose_batch (rows));
  suggest_number (settings, TS_SETTING_EPOCHS, fmin (epochs, 1000));
  suggest_number (settings, TS_SETTING_RATE, rate);
}

/* These depend on the shape alone, so that changing one of them leaves the others as they are. */
static void
choose_updates (TsSettings *settings, const Plan *plan, double rows, int features)
{
  double batches = ceil (rows / choose_batch (rows));
  double epochs = count_epochs (plan->steps, 1, rows, features);
  double rate = choose_adam_rate (settings, plan->rate, features);
  double slack = measure_slack (settings);

  suggest_adam (settings, rows, epochs, rate);
  suggest_number (settings, TS_SETTING_DROPOUT, plan->dropout * slack);
  suggest_number (settings, TS_SETTING_DECAY,
                  fmin (1, plan->shrinkage * sqrt (slack) * measure_shallowness (settings)
                               / (rate / 2 * epochs * batches)));
  if (rows >= LARGE_TABLE_ROWS)
    suggest_number (settings, TS_SETTING_PATIENCE, fmax (10, round (epochs / 2)));
}

/* For a user who picks another optimizer and nothing else. */
static void
follow_optimizer (TsSettings *settings, TsTask task)
{
  double rate = task == TS_TASK_REGRESS ? 0.02 : 0.1;

  if (settings->optimizer == TS_OPTIMIZER_ADAM)
    return;

  ts_settings_suggest (settings, TS_SETTING_DECAY, 0);
  suggest_number (settings, TS_SETTING_RATE,
                  ts_optimizer_uses_momentum (settings->optimizer) ? rate / 4 : rate);
  if (ts_optimizer_needs_whole_set (settings->optimizer))
    {
      ts_settings_suggest (settings, TS_SETTING_EPOCHS, 300);
      ts_settings_suggest (settings, TS_SETTING_PENALTY, TS_PENALTY_L2);
      suggest_number (settings, TS_SETTING_LAMBDA, measure_slack (settings));
    }
}

static void
follow_size (TsSettings *settings, const TsData *data, gsize n_rows, int features)
{
  const Plan *plan = choose_plan (data, n_rows);
  double rows = (double) n_rows;

  choose_network (settings, plan);
  choose_parts (settings, rows, rows >= LARGE_TABLE_ROWS || plan == &plane);
  choose_updates (settings, plan, rows, features);
}

/* More rows can fill wider layers, and many classes need them. */
static double
widen (double width, const TsData *data, double rows)
{
  double wider = width * (rows >= HUGE_TABLE_ROWS ? 4 : rows >= LARGE_TABLE_ROWS ? 2 : 1);

  if (ts_auto_recipe_is_plane (data) && data->n_classes <= READABLE_LAYER)
    return READABLE_LAYER;
  while (wider < 2 * MAX (data->n_classes, data->n_targets))
    wider *= 2;
  return fmax (width, fmin (wider, WIDE_LAYER));
}

static void
shape_candidate (TsSettings *settings, const TsData *data, const TsRungs *rungs, double rows)
{
  TsLayerList hidden = { (int) rungs->values[TS_LADDER_DEPTH] };

  if (ts_settings_is_given (settings, TS_SETTING_ACTIVATION))
    hidden.n = MAX (hidden.n, settings->activation.n);
  for (int layer = 0; layer < hidden.n; layer++)
    hidden.values[layer] = widen (rungs->values[TS_LADDER_WIDTH], data, rows);
  ts_settings_suggest_values (settings, TS_SETTING_HIDDEN, &hidden);
  ts_settings_suggest (settings, TS_SETTING_ACTIVATION, rungs->values[TS_LADDER_ACTIVATION]);

  /* A layer of a few units cannot afford those that ReLU lets die. */
  if (measure_slack (settings) * WIDE_LAYER < READABLE_LAYER
      && rungs->values[TS_LADDER_ACTIVATION] == TS_ACTIVATION_RELU)
    ts_settings_suggest (settings, TS_SETTING_ACTIVATION, TS_ACTIVATION_SILU);
}

/* The limit goes by the whole table, so that a sample of it gets no more. */
static double
limit_bins (double bins, const TsData *data)
{
  double inputs = fmin (MOST_BIN_INPUTS, MOST_BIN_VALUES / (double) MAX (data->n_usable_rows, 1));
  int n_numbers = 0;

  for (int i = 0; i < data->n_columns; i++)
    n_numbers +=
        data->columns[i].role == TS_ROLE_INPUT && data->columns[i].type == TS_COLUMN_NUMERIC;
  bins = fmin (bins, floor (inputs / MAX (n_numbers, 1)));
  return bins >= LEAST_BINS && n_numbers > 0 && !ts_auto_recipe_is_plane (data) ? bins : 0;
}

/* @stretch is how many times the candidate's own steps the run takes. */
static void
restrain_candidate (TsSettings *settings, const TsData *data, const TsRungs *rungs, double stretch)
{
  const double *values = rungs->values;

  if (values[TS_LADDER_L1] > 0)
    ts_settings_suggest (settings, TS_SETTING_PENALTY, TS_PENALTY_L1);
  if (settings->penalty == TS_PENALTY_L1)
    suggest_number (settings, TS_SETTING_LAMBDA, values[TS_LADDER_L1]);
  suggest_number (settings, TS_SETTING_DECAY,
                  values[TS_LADDER_DECAY] * measure_shallowness (settings) / fmax (stretch, 1));
  suggest_number (settings, TS_SETTING_DROPOUT,
                  values[TS_LADDER_DROPOUT] * fmin (1, 4 * measure_slack (settings)));
  suggest_number (settings, TS_SETTING_CLIP, values[TS_LADDER_CLIP]);
  if (settings->scale)
    ts_settings_suggest (settings, TS_SETTING_BINS, limit_bins (values[TS_LADDER_BINS], data));
}

static void
follow_candidate (TsSettings *settings, const TsData *data, gsize n_rows, int features)
{
  TsRungs rungs = ts_candidate_get_rungs (settings->candidate);
  double rows = (double) n_rows;
  double steps = rungs.values[TS_LADDER_STEPS];
  double epochs = count_epochs (steps, steps / USUAL_STEPS, rows, features);
  gboolean wants_all = ts_settings_is_given (settings, TS_SETTING_TEST) && settings->test == 0;

  shape_candidate (settings, data, &rungs, rows);
  choose_parts (settings, rows, rows >= TS_MIN_ROWS_TO_VALIDATE && !wants_all);
  suggest_adam (settings, rows, fmax (epochs, 1),
                choose_adam_rate (settings, rungs.values[TS_LADDER_RATE], features));
  if (!asks_for_linear (settings))
    restrain_candidate (settings, data, &rungs, epochs * ceil (rows / choose_batch (rows)) / steps);
}

gboolean
ts_auto_recipe_is_plane (const TsData *data)
{
  return ts_dataset_estimate_features (data, 1, FALSE) <= 2;
}

void
ts_auto_recipe_choose (TsSettings *settings, const TsData *data, gsize n_rows)
{
  int features = ts_dataset_estimate_features (data, settings->degree, settings->sines);

  choose_output (settings, data);
  if (settings->candidate != TS_CANDIDATE_RELEASE_1)
    choose_encoding (settings, data);
  if (settings->candidate >= TS_CANDIDATE_FIRST)
    follow_candidate (settings, data, n_rows, features);
  else
    follow_size (settings, data, n_rows, features);
  follow_optimizer (settings, data->task);
}
