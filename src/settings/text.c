/* Settings to and from text. */

#include "base/text.h"
#include "settings/settings.h"

#include <glib/gi18n.h>
#include <math.h>

/* NAN, which no setting accepts, for text that is neither a number nor one of its names. */
static double
parse_value (TsSetting setting, const char *text)
{
  const char *zero_name = ts_setting_get_spec (setting)->zero_name;
  TsChoiceFunc choices = ts_setting_get_choices (setting);
  char *end;
  double number = g_ascii_strtod (text, &end);

  for (int i = 0; choices != NULL && choices (i) != NULL; i++)
    if (g_ascii_strcasecmp (text, choices (i)->name) == 0)
      return i;
  if (zero_name != NULL && g_ascii_strcasecmp (text, zero_name) == 0)
    return 0;
  return choices == NULL && end != text && *end == '\0' ? number : NAN;
}

/* Appends one item of a list, where 3x8 stands for 8,8,8. */
static gboolean
parse_item (TsSetting setting, const char *text, TsLayerList *list)
{
  gboolean sizes = ts_setting_get_spec (setting)->kind == TS_KIND_SIZES;
  const char *times = sizes ? strpbrk (text, "xX") : NULL;
  g_autofree char *count = times != NULL ? g_strndup (text, times - text) : g_strdup ("1");
  double value = parse_value (setting, times != NULL ? times + 1 : text);
  gint64 repeats;

  if (list->n == TS_MAX_LAYERS || !ts_setting_accepts (setting, value)
      || !g_ascii_string_to_signed (count, 10, 1, TS_MAX_LAYERS - list->n, &repeats, NULL))
    return FALSE;

  while (repeats-- > 0)
    list->values[list->n++] = value;
  return TRUE;
}

gboolean
ts_settings_set (TsSettings *settings, TsSetting setting, const char *text, GError **error)
{
  g_auto (GStrv) items = g_strsplit (text, ",", ts_setting_is_list (setting) ? -1 : 1);
  gboolean none = ts_setting_get_spec (setting)->kind == TS_KIND_SIZES && g_str_equal (text, "0");
  gboolean valid = items[0] != NULL;
  TsLayerList list = { 0 };

  for (char **item = items; valid && !none && *item != NULL; item++)
    valid = parse_item (setting, g_strstrip (*item), &list);
  return (valid && ts_settings_set_values (settings, setting, &list, NULL))
         || ts_setting_refuse (setting, text, error);
}

static char *
format (const TsSettings *settings, TsSetting setting, gboolean translated)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  TsLayerList list = ts_settings_get_values (settings, setting);
  TsChoiceFunc choices = ts_setting_get_choices (setting);
  GString *text = g_string_new (list.n == 0 ? "0" : "");

  for (int i = 0; i < list.n; i++)
    {
      const TsChoice *choice = choices != NULL ? choices ((int) list.values[i]) : NULL;

      if (i > 0)
        g_string_append_c (text, ',');
      if (choice != NULL)
        g_string_append (text, translated ? _ (choice->label) : choice->name);
      else if (spec->zero_name != NULL && list.values[i] == 0)
        /* Translators: all the rows in one batch, or all the processor's cores */
        g_string_append (text, translated ? _ ("All") : spec->zero_name);
      else
        ts_text_append_number (text, list.values[i], TS_SETTING_DIGITS);
    }
  return g_string_free (text, FALSE);
}

char *
ts_settings_format (const TsSettings *settings, TsSetting setting)
{
  return format (settings, setting, FALSE);
}

char *
ts_settings_format_label (const TsSettings *settings, TsSetting setting)
{
  return format (settings, setting, TRUE);
}

/* “Hidden Layers 8” would read as eight layers. */
static const char *
name_change (TsSetting setting)
{
  return setting == TS_SETTING_HIDDEN ? _ ("Hidden Units")
                                      : _ (ts_setting_get_spec (setting)->label);
}

char *
ts_settings_describe (const TsSettings *settings, TsSetting setting)
{
  g_autofree char *value = ts_settings_format_label (settings, setting);

  return g_strjoin (" ", name_change (setting), value, NULL);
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
        g_autofree char *part = ts_settings_describe (after, setting);

        g_string_append_printf (text, "%s%s", text->len > 0 ? C_ ("list", ", ") : "", part);
      }
  return g_string_free (text, FALSE);
}
