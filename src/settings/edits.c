#include "settings/edits.h"

#include "base/text.h"
#include "settings/recipe.h"
#include "table/samples.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIRST_EXTENSION 100
#define SMALLEST_EXPONENT (-12)
#define FIRST_STEP_FROM_ZERO 0.001
#define LINEAR_STEPS 20
#define MOST_UNITS_ONE_BY_ONE 16

void
ts_settings_set_number (TsSettings *settings, TsSetting setting, double value)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);

  ts_settings_set_value (settings, setting,
                         ts_round_to_digits (CLAMP (value, spec->min, spec->max), 12), NULL);
}

void
ts_settings_take (TsSettings *settings, TsSetting setting, const TsSettings *other)
{
  TsLayerList values = ts_settings_get_values (other, setting);

  ts_settings_set_values (settings, setting, &values, NULL);
}

static void
keep_if_given (TsSettings *settings, TsSetting setting, const TsSettings *before)
{
  if (ts_settings_is_given (before, setting))
    ts_settings_take (settings, setting, before);
}

static void
start_afresh (TsSettings *settings)
{
  TsSettings before = *settings;

  ts_settings_init (settings);
  keep_if_given (settings, TS_SETTING_SEED, &before);
  keep_if_given (settings, TS_SETTING_THREADS, &before);
}

void
ts_settings_switch_recipe (TsSettings *settings, TsRecipe recipe)
{
  TsSettings before = *settings;

  start_afresh (settings);
  ts_settings_set_value (settings, TS_SETTING_RECIPE, recipe, NULL);
  keep_if_given (settings, TS_SETTING_DRAW, &before);
  if (recipe != TS_RECIPE_PERCEPTRON && before.hidden.n > 0)
    keep_if_given (settings, TS_SETTING_HIDDEN, &before);
}

static const TsSample *
find_toy (const TsData *data)
{
  const TsSample *sample =
      data->source->kind == TS_SOURCE_SAMPLE ? ts_sample_find (data->source->location) : NULL;

  return sample != NULL && sample->kind != TS_SAMPLE_REAL ? sample : NULL;
}

static gboolean
have_same_columns (const TsData *a, const TsData *b)
{
  for (int i = 0; i < MIN (a->n_columns, b->n_columns); i++)
    if (!g_str_equal (a->columns[i].name, b->columns[i].name))
      return FALSE;
  return a->n_columns == b->n_columns;
}

static gboolean
are_alike (const TsData *a, const TsData *b)
{
  const TsSample *toy_a = find_toy (a);
  const TsSample *toy_b = find_toy (b);

  if (a->task != b->task)
    return FALSE;
  return toy_a != NULL && toy_b != NULL ? toy_a->kind == toy_b->kind : have_same_columns (a, b);
}

void
ts_settings_carry_over (TsSettings *settings, const TsData *before, const TsData *after)
{
  if (before == NULL || !are_alike (before, after))
    start_afresh (settings);
}

gboolean
ts_settings_share_start (const TsSettings *a, const TsSettings *b)
{
  static const TsSetting start[] = { TS_SETTING_INIT, TS_SETTING_EPSILON, TS_SETTING_DRAW,
                                     TS_SETTING_SEED };

  for (gsize i = 0; i < G_N_ELEMENTS (start); i++)
    if (ts_settings_is_given (b, start[i]) && ts_settings_differ (a, b, start[i]))
      return FALSE;
  return a->biases == b->biases;
}

char *
ts_settings_lift_limits (TsSettings *settings, gint64 epoch, double cost, gboolean met_precision)
{
  TsSettings before = *settings;
  g_autofree char *change = NULL;

  if (epoch >= settings->epochs)
    ts_settings_set_number (settings, TS_SETTING_EPOCHS,
                            epoch > 0 ? 2 * (double) epoch : FIRST_EXTENSION);
  if (met_precision)
    ts_settings_set_number (settings, TS_SETTING_PRECISION,
                            cost > 0 ? pow (10, floor (log10 (cost)) - 1) : 0);
  if (ts_settings_compare (&before, settings) == TS_EFFECT_NONE)
    return NULL;

  change = ts_settings_describe_change (&before, settings);
  /* Translators: %s lists settings with their new values, such as "Epochs 200". */
  return g_strdup_printf (_ ("Carrying on with %s"), change);
}

static TsLayerList
spell_out_activations (const TsSettings *settings)
{
  TsLayerList list = { settings->hidden.n };

  for (int i = 0; i < list.n; i++)
    list.values[i] = ts_layer_list_get (&settings->activation, i);
  return list;
}

/* The last one repeats, so a run of equal ones at the end is said once. */
static void
set_activations (TsSettings *settings, TsLayerList list)
{
  while (list.n > 1 && list.values[list.n - 1] == list.values[list.n - 2])
    list.n--;
  ts_settings_set_values (settings, TS_SETTING_ACTIVATION, &list, NULL);
}

static void
remove_value (TsLayerList *list, int index)
{
  list->n--;
  memmove (list->values + index, list->values + index + 1, (list->n - index) * sizeof (double));
}

void
ts_settings_add_layer (TsSettings *settings)
{
  TsLayerList sizes = settings->hidden;

  if (sizes.n == TS_MAX_HIDDEN_LAYERS)
    return;

  sizes.values[sizes.n++] = ts_recipe_get_new_layer_size (settings);
  ts_settings_set_values (settings, TS_SETTING_HIDDEN, &sizes, NULL);
}

void
ts_settings_remove_layer (TsSettings *settings, int layer)
{
  TsLayerList sizes = settings->hidden;
  TsLayerList activations = spell_out_activations (settings);

  remove_value (&sizes, layer);
  remove_value (&activations, layer);
  ts_settings_set_values (settings, TS_SETTING_HIDDEN, &sizes, NULL);
  if (sizes.n == 0)
    ts_settings_unset (settings, TS_SETTING_ACTIVATION);
  else if (ts_settings_is_given (settings, TS_SETTING_ACTIVATION))
    set_activations (settings, activations);
}

void
ts_settings_resize_layer (TsSettings *settings, int layer, int units)
{
  TsLayerList sizes = settings->hidden;

  sizes.values[layer] = CLAMP (units, 1, TS_MAX_UNITS);
  ts_settings_set_values (settings, TS_SETTING_HIDDEN, &sizes, NULL);
}

void
ts_settings_step_layer (TsSettings *settings, int layer, int direction)
{
  int units = (int) settings->hidden.values[layer];
  int next = units + direction;

  if (next > MOST_UNITS_ONE_BY_ONE)
    next = direction > 0 ? 1 << g_bit_storage (units) : 1 << (g_bit_storage (next) - 1);
  ts_settings_resize_layer (settings, layer, next);
}

void
ts_settings_set_layer_activation (TsSettings *settings, int layer, TsActivation activation)
{
  TsLayerList activations = spell_out_activations (settings);

  activations.values[layer] = activation;
  set_activations (settings, activations);
}

/* Along 1, 2, 5, 10. */
static double
step_by_factor (double value, int direction)
{
  static const double mantissas[] = { 1, 2, 5 };
  double below = 0;

  for (int i = 0;; i++)
    {
      int exponent = SMALLEST_EXPONENT + i / 3;
      double rung = mantissas[i % 3] * pow (10, exponent);

      if (direction > 0 && rung > value * (1 + 1e-9))
        return rung;
      if (direction < 0 && rung > value * (1 - 1e-9))
        return below;
      below = rung;
    }
}

static double
step_evenly (double value, int direction, double step)
{
  return step * (direction > 0 ? floor (value / step + 1e-9) + 1 : ceil (value / step - 1e-9) - 1);
}

double
ts_settings_step (const TsSettings *settings, TsSetting setting, int direction)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  double value = ts_settings_get_number (settings, setting);
  gboolean whole = spec->kind == TS_KIND_WHOLE;
  double first = whole ? 1 : FIRST_STEP_FROM_ZERO;
  double next;

  if (spec->logarithmic && spec->min == 0 && (direction > 0 ? value == 0 : value <= first))
    next = direction > 0 ? first : 0;
  else if (spec->logarithmic)
    next = step_by_factor (value, direction);
  else
    next = step_evenly (value, direction, whole || spec->max > 1 ? 1 : 1.0 / LINEAR_STEPS);

  return next < spec->min || next > spec->max ? value : next;
}
