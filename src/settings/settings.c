#include "settings/settings.h"

#include <glib/gi18n.h>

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

static void
store (TsSettings *settings, TsSetting setting, const TsLayerList *list)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);

  if (ts_setting_is_list (setting))
    G_STRUCT_MEMBER (TsLayerList, settings, spec->offset) = *list;
  else if (spec->kind == TS_KIND_NUMBER)
    G_STRUCT_MEMBER (double, settings, spec->offset) = list->values[0];
  else
    G_STRUCT_MEMBER (int, settings, spec->offset) = (int) list->values[0];
}

void
ts_settings_init (TsSettings *settings)
{
  memset (settings, 0, sizeof *settings);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    ts_settings_unset (settings, setting);
}

gboolean
ts_settings_set (TsSettings *settings, TsSetting setting, const char *text, GError **error)
{
  TsLayerList list = { 0 };

  if (!ts_setting_parse (setting, text, &list, error))
    return FALSE;

  store (settings, setting, &list);
  settings->given |= bit (setting);
  return TRUE;
}

void
ts_settings_suggest (TsSettings *settings, TsSetting setting, const char *text)
{
  g_autoptr (GError) error = NULL;
  TsLayerList list = { 0 };

  if (ts_settings_is_given (settings, setting))
    return;
  if (!ts_setting_parse (setting, text, &list, &error))
    g_error ("%s", error->message);
  store (settings, setting, &list);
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

/* “Hidden Layers 8” would read as eight layers. */
static const char *
name_change (TsSetting setting)
{
  return setting == TS_SETTING_HIDDEN ? _ ("Hidden Units")
                                      : _ (ts_setting_get_spec (setting)->label);
}

char *
ts_settings_describe_change (const TsSettings *before, const TsSettings *after)
{
  GString *text = g_string_new (NULL);
  gboolean chosen_only = FALSE;

  /* What the recipe changed in answer to the user would only bury what the user did. */
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (ts_settings_differ (before, after, setting) && ts_settings_is_given (after, setting))
      chosen_only = TRUE;

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (ts_settings_differ (before, after, setting)
        && (!chosen_only || ts_settings_is_given (after, setting)))
      {
        g_autofree char *value = ts_settings_format_label (after, setting);

        g_string_append_printf (text, "%s%s %s", text->len > 0 ? C_ ("list", ", ") : "",
                                name_change (setting), value);
      }
  return g_string_free (text, FALSE);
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
