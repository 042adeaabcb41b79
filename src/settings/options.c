#include "settings/options.h"

#include "settings/edits.h"

#include <glib/gi18n.h>

#define THETAS_OPTION "thetas"

void
ts_options_init (TsOptions *options)
{
  memset (options, 0, sizeof *options);
  ts_settings_init (&options->settings);
}

void
ts_options_clear (TsOptions *options)
{
  ts_data_options_clear (&options->data);
  g_clear_pointer (&options->thetas_path, g_free);
}

static gboolean
parse_option (const char *flag, const char *value, gpointer data, GError **error)
{
  const char *name = flag + strlen ("--");
  TsOptions *options = data;

  if (g_str_equal (name, THETAS_OPTION))
    {
      g_free (options->thetas_path);
      options->thetas_path = g_strdup (value);
      return TRUE;
    }
  if (!g_utf8_validate (value, -1, NULL))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("The value of %s is not UTF-8 text."), flag);
      return FALSE;
    }
  if (ts_decision_has_option (name))
    return ts_decision_set (&options->decision, name, value, error);
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (g_str_equal (name, ts_data_option_get_spec (option)->name))
      return ts_data_options_set (&options->data, option, value, error);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (g_str_equal (name, ts_setting_get_spec (setting)->name))
      return ts_settings_set (&options->settings, setting, value, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, _ ("Unknown option %s"), flag);
  return FALSE;
}

gboolean
ts_options_edit (TsOptions *options, const char *name, const char *value, GError **error)
{
  TsSettings parsed = options->settings;

  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (g_str_equal (name, ts_data_option_get_spec (option)->name))
      return ts_data_options_set (&options->data, option, *value != '\0' ? value : NULL, error)
             && (option != TS_DATA_OPTION_TARGET
                 || ts_data_options_set (&options->data, TS_DATA_OPTION_TASK, NULL, error));

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (g_str_equal (name, ts_setting_get_spec (setting)->name))
      {
        if (*value == '\0')
          ts_settings_unset (&parsed, setting);
        else if (!ts_settings_set (&parsed, setting, value, error))
          return FALSE;

        if (parsed.recipe != options->settings.recipe)
          ts_settings_switch_recipe (&options->settings, parsed.recipe);
        else
          options->settings = parsed;
        return TRUE;
      }

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, _ ("Unknown option %s"), name);
  return FALSE;
}

static gboolean
parse_run (const char *flag, const char *value, gpointer data, GError **error)
{
  guint64 number;

  if (!g_ascii_string_to_unsigned (value, 10, 1, G_MAXINT, &number, NULL))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("--run takes the number of a run, counted from 1, not “%s”."), value);
      return FALSE;
    }
  ((TsOptions *) data)->run = (int) number;
  return TRUE;
}

static GOptionGroup *
create_model_group (TsOptions *options)
{
  const GOptionEntry entries[] = {
    { "run", 0, 0, G_OPTION_ARG_CALLBACK, parse_run,
      _ ("Which of the model file’s runs to use, counted from 1, oldest first"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = g_option_group_new ("model", _ ("Model options:"),
                                            _ ("Show the model options"), options, NULL);

  g_option_group_add_entries (group, entries);
  return group;
}

/* As a file name, the value arrives unconverted: a Chinese column name then works in any locale. */
static void
add_entry (GOptionGroup *group, const char *name, const char *help, const char *placeholder)
{
  const GOptionEntry entries[] = {
    { name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_option, help, placeholder },
    G_OPTION_ENTRY_NULL,
  };

  g_option_group_add_entries (group, entries);
}

static GOptionGroup *
create_data_group (TsOptions *options, TsOptionSets sets)
{
  GOptionGroup *group =
      g_option_group_new ("data", _ ("Data options:"), _ ("Show the data options"), options, NULL);

  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    {
      const TsDataOptionSpec *spec = ts_data_option_get_spec (option);

      if (sets & (spec->reads ? TS_OPTIONS_READING : TS_OPTIONS_COLUMNS))
        add_entry (group, spec->name, _ (spec->help), spec->placeholder);
    }
  return group;
}

static void
add_setting (GOptionGroup *group, TsSetting setting)
{
  static const char *const placeholders[] = {
    [TS_KIND_SWITCH] = "yes|no", [TS_KIND_CHOICE] = "NAME",     [TS_KIND_WHOLE] = "N",
    [TS_KIND_NUMBER] = "X",      [TS_KIND_SIZES] = "8,8|2x5|0", [TS_KIND_CHOICES] = "NAME,...",
    [TS_KIND_NUMBERS] = "X,...",
  };
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  g_autofree char *choices = spec->choices != NULL ? ts_setting_join_choices (setting, ", ") : NULL;
  g_autofree char *help =
      choices != NULL ? g_strdup_printf (C_ ("help and choices", "%s: %s"), _ (spec->help), choices)
                      : g_strdup (_ (spec->help));
  g_autofree char *placeholder = g_strjoin ("|", placeholders[spec->kind], spec->zero_name, NULL);

  /* The group borrows its strings. */
  add_entry (group, spec->name, g_intern_string (help), g_intern_string (placeholder));
}

static GOptionGroup *
create_settings_group (TsOptions *options)
{
  GOptionGroup *group =
      g_option_group_new ("settings", _ ("Settings:"), _ ("Show the settings"), options, NULL);

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    add_setting (group, setting);
  add_entry (group, THETAS_OPTION, _ ("Start from the “thetas” matrices of a JSON file"), "FILE");
  return group;
}

static GOptionGroup *
create_decision_group (TsOptions *options, TsOptionSets sets)
{
  GOptionGroup *group = g_option_group_new ("decision", _ ("Decision options:"),
                                            _ ("Show the decision options"), options, NULL);

  add_entry (group, "threshold", _ ("Predict the second of two classes from this probability up"),
             "P");
  add_entry (group, "costs", _ ("Choose the threshold from the costs of a miss and a false alarm"),
             "MISS,ALARM");
  if (sets & TS_OPTIONS_INTERVAL)
    add_entry (group, "interval", _ ("Use intervals that hold this share of new rows, such as 0.9"),
               "SHARE");
  return group;
}

void
ts_options_add_groups (TsOptions *options, GOptionContext *context, TsOptionSets sets)
{
  if (sets & TS_OPTIONS_RUN)
    g_option_context_add_group (context, create_model_group (options));
  if (sets & TS_OPTIONS_DECISION)
    g_option_context_add_group (context, create_decision_group (options, sets));
  if (sets & (TS_OPTIONS_READING | TS_OPTIONS_COLUMNS))
    g_option_context_add_group (context, create_data_group (options, sets));
  if (sets & TS_OPTIONS_SETTINGS)
    g_option_context_add_group (context, create_settings_group (options));
}

void
ts_options_append_word (GString *command, const char *word)
{
  static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./:_";
  gboolean is_plain = *word != '\0' && word[strspn (word, plain)] == '\0';
  g_autofree char *quoted = is_plain ? g_strdup (word) : g_shell_quote (word);

  g_string_append_printf (command, " %s", quoted);
}

void
ts_options_append (GString *command, const char *name, const char *value)
{
  if (value == NULL)
    return;

  g_string_append_printf (command, " --%s", name);
  ts_options_append_word (command, value);
}

void
ts_options_append_all (GString *command, const TsOptions *options)
{
  g_autofree char *costs = ts_decision_format (&options->decision, "costs");
  g_autofree char *threshold = ts_decision_format (&options->decision, "threshold");

  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    ts_options_append (command, ts_data_option_get_spec (option)->name,
                       options->data.values[option]);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (ts_settings_is_given (&options->settings, setting))
      {
        g_autofree char *value = ts_settings_format (&options->settings, setting);

        ts_options_append (command, ts_setting_get_spec (setting)->name, value);
      }
  ts_options_append (command, THETAS_OPTION, options->thetas_path);
  ts_options_append (command, "costs", costs);
  ts_options_append (command, "threshold", threshold);
}

char *
ts_options_format_command (const TsOptions *options, const char *location)
{
  GString *command = g_string_new ("thetascope-cli train");

  ts_options_append_word (command, location);
  ts_options_append_all (command, options);
  return g_string_free (command, FALSE);
}
