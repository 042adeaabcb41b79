#include "settings/json.h"

#include <math.h>

static json_t *
value_to_json (const TsSettingSpec *spec, double value)
{
  if (spec->kind == TS_KIND_SWITCH)
    return json_boolean (value != 0);
  if (spec->choices != NULL)
    return json_string (spec->choices ((int) value)->name);
  if (spec->zero_name != NULL && value == 0)
    return json_string (spec->zero_name);
  if (spec->kind == TS_KIND_WHOLE || spec->kind == TS_KIND_SIZES)
    return json_integer ((json_int_t) value);
  return json_real (value);
}

static json_t *
setting_to_json (const TsSettings *settings, TsSetting setting)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  TsLayerList list = ts_settings_get_values (settings, setting);
  json_t *array;

  if (!ts_setting_is_list (setting))
    return value_to_json (spec, list.values[0]);

  array = json_array ();
  for (int i = 0; i < list.n; i++)
    json_array_append_new (array, value_to_json (spec, list.values[i]));
  return array;
}

json_t *
ts_settings_to_json (const TsSettings *settings)
{
  json_t *object = json_object ();

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    json_object_set_new (object, ts_setting_get_spec (setting)->name,
                         setting_to_json (settings, setting));
  return object;
}

json_t *
ts_settings_given_to_json (const TsSettings *settings)
{
  json_t *names = json_array ();

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (ts_settings_is_given (settings, setting))
      json_array_append_new (names, json_string (ts_setting_get_spec (setting)->name));
  return names;
}

/* NAN, which no setting accepts, for JSON of the wrong type. */
static double
value_from_json (const TsSettingSpec *spec, const json_t *value)
{
  for (int i = 0; spec->choices != NULL && spec->choices (i) != NULL; i++)
    if (g_strcmp0 (json_string_value (value), spec->choices (i)->name) == 0)
      return i;
  if (spec->kind == TS_KIND_SWITCH)
    return json_is_boolean (value) ? (double) json_is_true (value) : NAN;
  return spec->choices == NULL && json_is_number (value) ? json_number_value (value) : NAN;
}

static gboolean
setting_from_json (TsSettings *settings, TsSetting setting, const json_t *value, GError **error)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  gsize n = json_is_array (value) ? json_array_size (value) : 1;
  TsLayerList list = { (int) MIN (n, TS_MAX_LAYERS) };
  g_autofree char *shown = NULL;

  if (json_is_string (value))
    return ts_settings_set (settings, setting, json_string_value (value), error);

  for (int i = 0; i < list.n; i++)
    list.values[i] =
        value_from_json (spec, json_is_array (value) ? json_array_get (value, i) : value);
  if (n <= TS_MAX_LAYERS && ts_settings_set_values (settings, setting, &list, NULL))
    return TRUE;

  shown =
      json_dumps (value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION (TS_SETTING_DIGITS));
  return ts_setting_refuse (setting, shown, error);
}

static gboolean
lists_name (const json_t *names, const char *name)
{
  for (gsize i = 0; i < json_array_size (names); i++)
    if (g_strcmp0 (json_string_value (json_array_get (names, i)), name) == 0)
      return TRUE;
  return FALSE;
}

gboolean
ts_settings_from_json (TsSettings *settings, const json_t *values, const json_t *given,
                       GError **error)
{
  ts_settings_init (settings);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    {
      const char *name = ts_setting_get_spec (setting)->name;
      const json_t *value = json_object_get (values, name);
      guint64 given_before = settings->given;

      if (value != NULL && !setting_from_json (settings, setting, value, error))
        return FALSE;
      if (!lists_name (given, name))
        settings->given = given_before;
    }
  return TRUE;
}
