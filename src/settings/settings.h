/* Everything that shapes a run. A plain value, copied by assignment.
 *
 * Each setting is one row of a table; options, help, JSON and the sidebar loop over it. */

#pragma once

#include "engine/start.h"
#include "engine/trainer.h"

/* Values are rounded to this as they are set, so that they print exactly and without noise. */
#define TS_SETTING_DIGITS 15

/* Values of the candidate setting. Those from the first on are explained in candidate.h. */
#define TS_CANDIDATE_BY_SIZE 0
#define TS_CANDIDATE_RELEASE_1 1 /* by size too, but with the columns encoded as in release 1.0 */
#define TS_CANDIDATE_FIRST 2
#define TS_CANDIDATE_LAST (TS_CANDIDATE_FIRST + 3628799)

#define TS_SETTINGS_ERROR (ts_settings_error_quark ())
GQuark ts_settings_error_quark (void);

typedef enum
{
  TS_SETTINGS_ERROR_VALUE,
  TS_SETTINGS_ERROR_COMBINATION,
} TsSettingsError;

typedef enum
{
  TS_RECIPE_AUTO,
  TS_RECIPE_BATCH_DESCENT,
  TS_RECIPE_STANDARD_BP,
  TS_RECIPE_CORRECTED_BP,
  TS_RECIPE_ACCUMULATED_BP,
  TS_RECIPE_PERCEPTRON,
} TsRecipe;

typedef enum
{
  TS_CLASS_WEIGHTS_NONE,
  TS_CLASS_WEIGHTS_BALANCED,
} TsClassWeights;

typedef enum
{
  TS_TRANSFORM_NONE,
  TS_TRANSFORM_LOG,
} TsTransform;

typedef enum
{
  TS_RARE_CATEGORIES_APART,
  TS_RARE_CATEGORIES_AVERAGE,
} TsRareCategories;

typedef enum
{
  TS_SETTING_RECIPE,
  TS_SETTING_HIDDEN,
  TS_SETTING_ACTIVATION,
  TS_SETTING_RATE,
  TS_SETTING_EPOCHS,
  TS_SETTING_OPTIMIZER,
  TS_SETTING_MOMENTUM,
  TS_SETTING_SCHEDULE,
  TS_SETTING_BATCH,
  TS_SETTING_SHUFFLE,
  TS_SETTING_PENALTY,
  TS_SETTING_LAMBDA,
  TS_SETTING_DECAY,
  TS_SETTING_DROPOUT,
  TS_SETTING_PRECISION,
  TS_SETTING_PATIENCE,
  TS_SETTING_VALIDATION,
  TS_SETTING_TEST,
  TS_SETTING_TRAINING_ROWS,
  TS_SETTING_OUTPUT_ACTIVATION,
  TS_SETTING_LOSS,
  TS_SETTING_CLASS_WEIGHTS,
  TS_SETTING_TARGET_TRANSFORM,
  TS_SETTING_SCALE,
  TS_SETTING_CLIP,
  TS_SETTING_TAME_OUTLIERS,
  TS_SETTING_INPUT_TRANSFORM,
  TS_SETTING_GAP_INPUTS,
  TS_SETTING_RARE_CATEGORIES,
  TS_SETTING_BINS,
  TS_SETTING_DEGREE,
  TS_SETTING_SINES,
  TS_SETTING_INIT,
  TS_SETTING_EPSILON,
  TS_SETTING_BIASES,
  TS_SETTING_DRAW,
  TS_SETTING_SEED,
  TS_SETTING_CANDIDATE,
  TS_SETTING_GRADIENT_CHECK,
  TS_SETTING_THREADS,
  TS_N_SETTINGS,
} TsSetting;

/* One value per layer. For activations and epsilons the last one repeats. */
typedef struct
{
  int n;
  double values[TS_MAX_LAYERS];
} TsLayerList;

typedef struct
{
  guint64 given; /* a bit for each setting that the user chose; a recipe fills in the others */

  TsRecipe recipe;
  TsLayerList hidden;
  TsLayerList activation;
  double rate;
  int epochs;
  TsOptimizer optimizer;
  double momentum;
  TsSchedule schedule;
  int batch; /* 0 for all */
  gboolean shuffle;
  TsPenalty penalty;
  double lambda;
  double decay;
  double dropout;
  double precision;
  int patience;
  double validation;
  double test;
  int training_rows; /* 0 for all */
  TsActivation output_activation;
  TsLoss loss;
  TsClassWeights class_weights;
  TsTransform target_transform;
  gboolean scale;
  double clip;
  gboolean tame_outliers;
  TsTransform input_transform;
  gboolean gap_inputs;
  TsRareCategories rare_categories;
  int bins;
  int degree;
  gboolean sines;
  TsInit init;
  TsLayerList epsilon;
  gboolean biases;
  int draw; /* picks other start weights without changing the split */
  int seed;
  int candidate; /* unless it is given, trials set it; no recipe does */
  gboolean gradient_check;
  int threads;
} TsSettings;

typedef enum
{
  TS_KIND_SWITCH, /* yes or no */
  TS_KIND_CHOICE, /* one of the choices */
  TS_KIND_WHOLE,  /* with zero_name, if any, for 0 */
  TS_KIND_NUMBER,
  TS_KIND_SIZES,   /* 8,8 or 2x5 or 0 */
  TS_KIND_CHOICES, /* a choice per layer */
  TS_KIND_NUMBERS, /* a number per layer */
} TsSettingKind;

typedef enum
{
  TS_GROUP_MAIN,
  TS_GROUP_UPDATES,
  TS_GROUP_PENALTY,
  TS_GROUP_STOPPING,
  TS_GROUP_OUTPUT,
  TS_GROUP_INPUTS,
  TS_GROUP_START,
  TS_N_GROUPS,
} TsSettingGroup;

/* What a change does to a run. Each includes those before it. */
typedef enum
{
  TS_EFFECT_NONE,
  TS_EFFECT_LIVE,    /* applies to the running job */
  TS_EFFECT_RESTART, /* needs a new network */
  TS_EFFECT_PREPARE, /* needs a new dataset too */
} TsEffect;

/* The label and help are marked for translation. */
typedef struct
{
  const char *name;
  const char *label;
  const char *help;
  double initial; /* the value where the recipe gives none */
  TsSettingKind kind;
  TsSettingGroup group;
  TsEffect effect;
  guint offset;
  double min, max;
  const char *zero_name;
  TsChoiceFunc choices;
  gboolean (*offers) (int choice);                  /* NULL if it offers all */
  gboolean (*applies) (const TsSettings *settings); /* NULL if it always does */
  gboolean logarithmic;                             /* best stepped by factors */
} TsSettingSpec;

const TsSettingSpec *ts_setting_get_spec (TsSetting setting);

/* Translated. */
const char *ts_setting_group_get_label (TsSettingGroup group);
const TsChoice *ts_recipe_describe (int recipe);
gboolean ts_setting_is_list (TsSetting setting);

/* Of a switch or choice; NULL for other kinds. */
TsChoiceFunc ts_setting_get_choices (TsSetting setting);
char *ts_setting_join_choices (TsSetting setting, const char *separator);

/* Whether @value may be the setting's value, or one item of its list. */
gboolean ts_setting_accepts (TsSetting setting, double value);

/* Says that @shown is no value for @setting, and what would be. Returns FALSE. */
gboolean ts_setting_refuse (TsSetting setting, const char *shown, GError **error);

/* Nothing is given. */
void ts_settings_init (TsSettings *settings);

/* These check the range, and mark the setting as given. A choice is its enum value, and a switch
 * is 0 or 1. A single 0 for the hidden layers means none. */
gboolean ts_settings_set_values (TsSettings *settings, TsSetting setting, const TsLayerList *list,
                                 GError **error);
gboolean ts_settings_set_value (TsSettings *settings, TsSetting setting, double value,
                                GError **error);

/* For recipes: these set a valid value, unless the setting was given. */
void ts_settings_suggest_values (TsSettings *settings, TsSetting setting, const TsLayerList *list);
void ts_settings_suggest (TsSettings *settings, TsSetting setting, double value);

/* Hands the setting back to the recipe. */
void ts_settings_unset (TsSettings *settings, TsSetting setting);
gboolean ts_settings_is_given (const TsSettings *settings, TsSetting setting);
gboolean ts_settings_applies (const TsSettings *settings, TsSetting setting);

TsLayerList ts_settings_get_values (const TsSettings *settings, TsSetting setting);

/* A switch, choice, whole number or number; for a list, its first value. */
double ts_settings_get_number (const TsSettings *settings, TsSetting setting);
gboolean ts_settings_differ (const TsSettings *a, const TsSettings *b, TsSetting setting);

/* The largest effect among the settings that differ. */
TsEffect ts_settings_compare (const TsSettings *a, const TsSettings *b);

/* In one epoch. */
gint64 ts_settings_count_updates (const TsSettings *settings, gsize n_rows);

TsObjective ts_settings_get_objective (const TsSettings *settings);
TsTrainerOptions ts_settings_get_trainer_options (const TsSettings *settings);

/* As ts_settings_set_values(), for what a user typed. This and the next three are in text.c. */
gboolean ts_settings_set (TsSettings *settings, TsSetting setting, const char *text,
                          GError **error);

/* Text that ts_settings_set() reads back exactly. */
char *ts_settings_format (const TsSettings *settings, TsSetting setting);

/* The same, translated for display. */
char *ts_settings_format_label (const TsSettings *settings, TsSetting setting);

/* With the setting's name: "Rate 0.1". */
char *ts_settings_describe (const TsSettings *settings, TsSetting setting);

/* "Rate 0.1, λ 2": the values in @after that differ from @before, translated. */
char *ts_settings_describe_change (const TsSettings *before, const TsSettings *after);

static inline double
ts_layer_list_get (const TsLayerList *list, int layer)
{
  return list->values[MIN (layer, list->n - 1)];
}
