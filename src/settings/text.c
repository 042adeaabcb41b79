/* Settings to and from text. */

#include "base/text.h"
#include "settings/settings.h"

#include <glib/gi18n.h>
#include <math.h>

/* Values are rounded to this as they are read, so that they print exactly and without noise. */
#define DIGITS 15

static const TsChoice *
describe_switch (int value)
{
  static const TsChoice choices[] = { { "no", N_ ("Off") }, { "yes", N_ ("On") } };

  return (gsize) value < G_N_ELEMENTS (choices) ? &choices[value] : NULL;
}

static TsChoiceFunc
get_choices (const TsSettingSpec *spec)
{
  return spec->kind == TS_KIND_SWITCH ? describe_switch : spec->choices;
}

static gboolean
is_offered (const TsSettingSpec *spec, int choice)
{
  return spec->offers == NULL || spec->offers (choice);
}

char *
ts_setting_join_choices (TsSetting setting, const char *separator)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  TsChoiceFunc choices = get_choices (spec);
  GString *text;

  if (choices == NULL)
    return NULL;

  text = g_string_new (NULL);
  for (int i = 0; choices (i) != NULL; i++)
    if (is_offered (spec, i))
      g_string_append_printf (text, "%s%s", text->len > 0 ? separator : "", choices (i)->name);
  return g_string_free (text, FALSE);
}

static gboolean
parse_choice (const TsSettingSpec *spec, const char *text, double *value)
{
  TsChoiceFunc choices = get_choices (spec);

  for (int i = 0; choices (i) != NULL; i++)
    if (is_offered (spec, i) && g_ascii_strcasecmp (text, choices (i)->name) == 0)
      {
        *value = i;
        return TRUE;
      }
  return FALSE;
}

static gboolean
parse_number (const TsSettingSpec *spec, const char *text, double *value)
{
  gboolean whole = spec->kind == TS_KIND_WHOLE || spec->kind == TS_KIND_SIZES;
  g_autofree char *rounded = NULL;
  char *end;
  double number = g_ascii_strtod (text, &end);

  if (spec->zero_name != NULL && g_ascii_strcasecmp (text, spec->zero_name) == 0)
    number = 0;
  else if (end == text || *end != '\0' || !(number >= spec->min && number <= spec->max)
           || (whole && number != floor (number)))
    return FALSE;

  rounded = ts_text_format_number (fabs (number), DIGITS);
  *value = g_ascii_strtod (rounded, NULL);
  return TRUE;
}

/* Appends one item of a list, where 3x8 stands for 8,8,8. */
static gboolean
parse_item (const TsSettingSpec *spec, const char *text, TsLayerList *list)
{
  int capacity = spec->kind == TS_KIND_NUMBERS ? TS_MAX_LAYERS : TS_MAX_HIDDEN_LAYERS;
  const char *times = spec->kind == TS_KIND_SIZES ? strpbrk (text, "xX") : NULL;
  gint64 repeats = 1;
  double value;

  if (times != NULL)
    {
      g_autofree char *count = g_strndup (text, (gsize) (times - text));

      if (!g_ascii_string_to_signed (count, 10, 1, capacity, &repeats, NULL))
        return FALSE;
      text = times + 1;
    }
  if (!(get_choices (spec) != NULL ? parse_choice : parse_number) (spec, text, &value)
      || list->n + repeats > capacity)
    return FALSE;

  while (repeats-- > 0)
    list->values[list->n++] = value;
  return TRUE;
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
ts_setting_parse (TsSetting setting, const char *text, TsLayerList *list, GError **error)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  g_auto (GStrv) items = g_strsplit (text, ",", ts_setting_is_list (setting) ? -1 : 1);
  g_autofree char *accepted = NULL;
  g_autofree char *shown = NULL;
  gboolean valid = items[0] != NULL;

  list->n = 0;
  if (spec->kind == TS_KIND_SIZES && g_str_equal (text, "0"))
    return TRUE;
  for (char **item = items; valid && *item != NULL; item++)
    valid = parse_item (spec, g_strstrip (*item), list);
  if (valid)
    return TRUE;

  accepted = describe_accepted (setting);
  shown = g_utf8_make_valid (text, -1);
  g_set_error (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE,
               /* Translators: a value, the name of a setting, and a sentence on what it takes */
               _ ("“%s” is not a value for %s. %s"), shown, spec->name, accepted);
  return FALSE;
}

static char *
format (const TsSettings *settings, TsSetting setting, gboolean translated)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  TsLayerList list = ts_settings_get_values (settings, setting);
  TsChoiceFunc choices = get_choices (spec);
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
        ts_text_append_number (text, list.values[i], DIGITS);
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
