#include "settings/settings.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

G_DEFINE_QUARK (TsSettingsErrorQuark, ts_settings_error)

G_STATIC_ASSERT (TS_N_SETTINGS <= 64);

static guint64
bit (TsSetting setting)
{
  return G_GUINT64_CONSTANT (1) << setting;
}

gboolean
ts_setting_is_list (TsSetting setting)
{
  TsSettingKind kind = ts_setting_get_spec (setting)->kind;

  return kind == TS_KIND_SIZES || kind == TS_KIND_CHOICES || kind == TS_KIND_NUMBERS;
}

static const TsChoice *
describe_switch (int value)
{
  static const TsChoice choices[] = { { "no", N_ ("Off") }, { "yes", N_ ("On") } };

  return (gsize) value < G_N_ELEMENTS (choices) ? &choices[value] : NULL;
}

TsChoiceFunc
ts_setting_get_choices (TsSetting setting)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);

  return spec->kind == TS_KIND_SWITCH ? describe_switch : spec->choices;
}

gboolean
ts_setting_accepts (TsSetting setting, double value)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  TsChoiceFunc choices = ts_setting_get_choices (setting);

  if (spec->kind != TS_KIND_NUMBER && spec->kind != TS_KIND_NUMBERS && value != floor (value))
    return FALSE;
  if (choices == NULL)
    return value >= spec->min && value <= spec->max;
  return value >= 0 && value <= G_MAXINT && choices ((int) value) != NULL
         && (spec->offers == NULL || spec->offers ((int) value));
}

char *
ts_setting_join_choices (TsSetting setting, const char *separator)
{
  TsChoiceFunc choices = ts_setting_get_choices (setting);
  GString *text;

  if (choices == NULL)
    return NULL;

  text = g_string_new (NULL);
  for (int i = 0; choices (i) != NULL; i++)
    if (ts_setting_accepts (setting, i))
      g_string_append_printf (text, "%s%s", text->len > 0 ? separator : "", choices (i)->name);
  return g_string_free (text, FALSE);
}

static char *
describe_accepted (TsSetting setting)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  g_autofree char *choices = ts_setting_join_choices (setting, ", ");
  g_autofree char *min = ts_text_format_number (spec->min, 10);
  g_autofree char *max = ts_text_format_number (spec->max, 10);

  if (choices != NULL)
    return g_strdup_printf (_ ("Choose from: %s."), choices);
  if (spec->kind == TS_KIND_SIZES)
    return g_strdup_printf (_ ("Give sizes such as 8,8 or 2x5, or 0 for none: at most %d layers "
                               "of at most %d units."),
                            TS_MAX_HIDDEN_LAYERS, TS_MAX_UNITS);
  if (spec->kind == TS_KIND_WHOLE)
    return g_strdup_printf (_ ("Give a whole number from %s to %s."), min, max);
  return g_strdup_printf (_ ("Give a number from %s to %s, with a point for decimals."), min, max);
}

gboolean
ts_setting_refuse (TsSetting setting, const char *shown, GError **error)
{
  g_autofree char *accepted = describe_accepted (setting);
  g_autofree char *valid = g_utf8_make_valid (shown, -1);

  g_set_error (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE,
               /* Translators: a value, the name of a setting, and a sentence on what it takes */
               _ ("“%s” is not a value for %s. %s"), valid, ts_setting_get_spec (setting)->name,
               accepted);
  return FALSE;
}

TsLayerList
ts_settings_get_values (const TsSettings *settings, TsSetting setting)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);

  if (ts_setting_is_list (setting))
    return G_STRUCT_MEMBER (TsLayerList, settings, spec->offset);
  if (spec->kind == TS_KIND_NUMBER)
    return (TsLayerList){ 1, { G_STRUCT_MEMBER (double, settings, spec->offset) } };
  return (TsLayerList){ 1, { G_STRUCT_MEMBER (int, settings, spec->offset) } };
}

static gboolean
store (TsSettings *settings, TsSetting setting, const TsLayerList *given)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  int most = spec->kind == TS_KIND_NUMBERS  ? TS_MAX_LAYERS
             : ts_setting_is_list (setting) ? TS_MAX_HIDDEN_LAYERS
                                            : 1;
  gboolean sizes = spec->kind == TS_KIND_SIZES;
  TsLayerList list = { sizes && given->n == 1 && given->values[0] == 0 ? 0 : given->n };

  if (list.n > most || (list.n == 0 && !sizes))
    return FALSE;
  for (int i = 0; i < list.n; i++)
    {
      if (!ts_setting_accepts (setting, given->values[i]))
        return FALSE;
      list.values[i] = ts_round_to_digits (fabs (given->values[i]), TS_SETTING_DIGITS);
    }

  if (ts_setting_is_list (setting))
    G_STRUCT_MEMBER (TsLayerList, settings, spec->offset) = list;
  else if (spec->kind == TS_KIND_NUMBER)
    G_STRUCT_MEMBER (double, settings, spec->offset) = list.values[0];
  else
    G_STRUCT_MEMBER (int, settings, spec->offset) = (int) list.values[0];
  return TRUE;
}

void
ts_settings_init (TsSettings *settings)
{
  memset (settings, 0, sizeof *settings);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    ts_settings_unset (settings, setting);
}

gboolean
ts_settings_set_values (TsSettings *settings, TsSetting setting, const TsLayerList *list,
                        GError **error)
{
  g_autoptr (GString) shown = NULL;

  if (store (settings, setting, list))
    {
      settings->given |= bit (setting);
      return TRUE;
    }

  shown = g_string_new (NULL);
  for (int i = 0; i < list->n; i++)
    ts_text_append_number (g_string_append (shown, i > 0 ? "," : ""), list->values[i],
                           TS_SETTING_DIGITS);
  return ts_setting_refuse (setting, shown->str, error);
}

gboolean
ts_settings_set_value (TsSettings *settings, TsSetting setting, double value, GError **error)
{
  return ts_settings_set_values (settings, setting, &(TsLayerList){ 1, { value } }, error);
}

void
ts_settings_suggest_values (TsSettings *settings, TsSetting setting, const TsLayerList *list)
{
  if (!ts_settings_is_given (settings, setting) && !store (settings, setting, list))
    g_error ("A recipe’s %s is out of range", ts_setting_get_spec (setting)->name);
}

void
ts_settings_suggest (TsSettings *settings, TsSetting setting, double value)
{
  ts_settings_suggest_values (settings, setting, &(TsLayerList){ 1, { value } });
}

void
ts_settings_unset (TsSettings *settings, TsSetting setting)
{
  settings->given &= ~bit (setting);
  ts_settings_suggest (settings, setting, ts_setting_get_spec (setting)->initial);
}

gboolean
ts_settings_is_given (const TsSettings *settings, TsSetting setting)
{
  return (settings->given & bit (setting)) != 0;
}

gboolean
ts_settings_applies (const TsSettings *settings, TsSetting setting)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);

  return spec->applies == NULL || spec->applies (settings);
}

double
ts_settings_get_number (const TsSettings *settings, TsSetting setting)
{
  return ts_settings_get_values (settings, setting).values[0];
}

gboolean
ts_settings_differ (const TsSettings *a, const TsSettings *b, TsSetting setting)
{
  TsLayerList first = ts_settings_get_values (a, setting);
  TsLayerList second = ts_settings_get_values (b, setting);

  for (int i = 0; i < MIN (first.n, second.n); i++)
    if (first.values[i] != second.values[i])
      return TRUE;
  return first.n != second.n;
}

TsEffect
ts_settings_compare (const TsSettings *a, const TsSettings *b)
{
  TsEffect effect = TS_EFFECT_NONE;

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (ts_settings_differ (a, b, setting))
      effect = MAX (effect, ts_setting_get_spec (setting)->effect);
  return effect;
}

gint64
ts_settings_count_updates (const TsSettings *settings, gsize n_rows)
{
  return settings->batch > 0 && ts_settings_applies (settings, TS_SETTING_BATCH)
             ? ((gint64) n_rows + settings->batch - 1) / settings->batch
             : 1;
}

TsObjective
ts_settings_get_objective (const TsSettings *settings)
{
  return (TsObjective){
    .loss = settings->loss,
    .penalty = settings->penalty,
    .lambda = settings->lambda,
    .biases = settings->biases,
  };
}

TsTrainerOptions
ts_settings_get_trainer_options (const TsSettings *settings)
{
  return (TsTrainerOptions){
    .objective = ts_settings_get_objective (settings),
    .optimizer = settings->optimizer,
    .rate = settings->rate,
    .momentum = settings->momentum,
    .decay = settings->decay,
    .schedule = settings->schedule,
    .epochs = settings->epochs,
    .batch = (gsize) settings->batch,
    .shuffle = settings->shuffle,
    .dropout = settings->dropout,
    .seed = (guint64) settings->seed,
    .threads = settings->threads,
  };
}
