#include "settings/json.h"
#include "settings/options.h"

#include <math.h>

static void
test_layer_lists (void)
{
  static const char *const cases[][2] = {
    { "8,8", "8,8" }, { "2x5", "5,5" }, { "0", "0" }, { "4, 2x3 ,1", "4,3,3,1" }, { "1e2", "100" },
  };
  TsSettings settings;

  ts_settings_init (&settings);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = NULL;

      g_assert_true (ts_settings_set (&settings, TS_SETTING_HIDDEN, cases[i][0], NULL));
      text = ts_settings_format (&settings, TS_SETTING_HIDDEN);
      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_refused_values (void)
{
  static const struct
  {
    TsSetting setting;
    const char *text;
  } cases[] = {
    { TS_SETTING_HIDDEN, "" },       { TS_SETTING_HIDDEN, "8,,8" },
    { TS_SETTING_HIDDEN, "8,0" },    { TS_SETTING_HIDDEN, "33x2" },
    { TS_SETTING_HIDDEN, "16385" },  { TS_SETTING_HIDDEN, "2.5" },
    { TS_SETTING_RATE, "0" },        { TS_SETTING_RATE, "nan" },
    { TS_SETTING_RATE, "0,5" },      { TS_SETTING_EPOCHS, "-1" },
    { TS_SETTING_EPOCHS, "1e99" },   { TS_SETTING_ACTIVATION, "softmax" },
    { TS_SETTING_DROPOUT, "1" },     { TS_SETTING_OUTPUT_ACTIVATION, "relu" },
    { TS_SETTING_SHUFFLE, "maybe" }, { TS_SETTING_RECIPE, "\xff" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      TsSettings settings;
      TsSettings initial;

      ts_settings_init (&settings);
      ts_settings_init (&initial);
      g_assert_false (ts_settings_set (&settings, cases[i].setting, cases[i].text, &error));
      g_assert_error (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE);
      g_assert_nonnull (strstr (error->message, ts_setting_get_spec (cases[i].setting)->name));
      g_assert_cmpint (ts_settings_compare (&settings, &initial), ==, TS_EFFECT_NONE);
      g_assert_cmpuint (settings.given, ==, 0);
    }
}

static char *
draw_value (TsSetting setting, GRand *random)
{
  const TsSettingSpec *spec = ts_setting_get_spec (setting);
  g_autofree char *joined = ts_setting_join_choices (setting, " ");
  g_auto (GStrv) names = joined != NULL ? g_strsplit (joined, " ", -1) : NULL;
  double number = spec->min + (spec->max - spec->min) * pow (g_rand_double (random), 8);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (names != NULL)
    return g_strdup (names[g_rand_int_range (random, 0, (int) g_strv_length (names))]);
  if (spec->kind == TS_KIND_WHOLE || spec->kind == TS_KIND_SIZES)
    number = floor (number);
  return g_strdup (g_ascii_dtostr (buffer, sizeof buffer, number));
}

static TsSettings
draw_settings (GRand *random)
{
  TsSettings settings;

  ts_settings_init (&settings);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (g_rand_boolean (random))
      {
        g_autofree char *first = draw_value (setting, random);
        g_autofree char *second =
            ts_setting_is_list (setting) ? draw_value (setting, random) : NULL;
        g_autofree char *text = g_strjoin (",", first, second, NULL);

        g_assert_true (ts_settings_set (&settings, setting, text, NULL));
      }
  return settings;
}

static void
assert_same (const TsSettings *a, const TsSettings *b)
{
  g_assert_cmpint (ts_settings_compare (a, b), ==, TS_EFFECT_NONE);
  g_assert_cmphex (a->given, ==, b->given);
}

static void
test_json_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int draw = 0; draw < 200; draw++)
    {
      TsSettings settings = draw_settings (random);
      g_autoptr (json_t) values = ts_settings_to_json (&settings);
      g_autoptr (json_t) given = ts_settings_given_to_json (&settings);
      TsSettings back;

      g_assert_true (ts_settings_from_json (&back, values, given, NULL));
      assert_same (&settings, &back);
    }
}

static void
parse_command (const char *command, TsOptions *options, const char *location)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  const char *operands[] = { "thetascope-cli", "train", location, NULL };
  g_auto (GStrv) words = NULL;

  ts_options_add_groups (options, context, TS_OPTIONS_ALL);
  g_assert_true (g_shell_parse_argv (command, NULL, &words, NULL));
  g_assert_true (g_option_context_parse_strv (context, &words, NULL));
  g_assert_cmpstrv (words, operands);
}

static void
test_command_round_trip (void)
{
  static const char target[] = "好瓜's $(price) \"net\"";
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (TsSource) source = ts_source_new ("/my data/it's.csv");

  for (int draw = 0; draw < 50; draw++)
    {
      g_auto (TsOptions) options = { .settings = draw_settings (random) };
      g_autofree char *command = NULL;
      g_auto (TsOptions) back;

      ts_options_init (&back);
      g_assert_true (ts_data_options_set (&options.data, TS_DATA_OPTION_TARGET, target, NULL));
      g_assert_true (ts_data_options_set (&options.data, TS_DATA_OPTION_MISSING, "-200", NULL));
      command = ts_options_format_command (&options, source->location);
      parse_command (command, &back, source->location);
      assert_same (&options.settings, &back.settings);
      g_assert_cmpstr (back.data.values[TS_DATA_OPTION_TARGET], ==, target);
      g_assert_cmpstr (back.data.values[TS_DATA_OPTION_MISSING], ==, "-200");
    }
}

static void
test_effects (void)
{
  TsSettings before;
  TsSettings after;

  ts_settings_init (&before);
  after = before;
  ts_settings_set (&after, TS_SETTING_RATE, "0.5", NULL);
  g_assert_cmpint (ts_settings_compare (&before, &after), ==, TS_EFFECT_LIVE);
  ts_settings_set (&after, TS_SETTING_HIDDEN, "3", NULL);
  g_assert_cmpint (ts_settings_compare (&before, &after), ==, TS_EFFECT_RESTART);
  ts_settings_set (&after, TS_SETTING_TEST, "0.3", NULL);
  g_assert_cmpint (ts_settings_compare (&before, &after), ==, TS_EFFECT_PREPARE);
}

static void
test_typed (void)
{
  static const struct
  {
    TsSetting setting;
    TsLayerList list;
  } refused[] = {
    { TS_SETTING_RATE, { 1, { 0 } } },
    { TS_SETTING_RATE, { 1, { NAN } } },
    { TS_SETTING_RATE, { 2, { 1, 1 } } },
    { TS_SETTING_EPOCHS, { 1, { 1.5 } } },
    { TS_SETTING_SHUFFLE, { 1, { 2 } } },
    { TS_SETTING_OPTIMIZER, { 1, { -1 } } },
    { TS_SETTING_ACTIVATION, { 1, { TS_ACTIVATION_SOFTMAX } } },
    { TS_SETTING_ACTIVATION, { 0 } },
    { TS_SETTING_HIDDEN, { 2, { 8, 0 } } },
  };
  TsSettings settings;

  ts_settings_init (&settings);
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (
          ts_settings_set_values (&settings, refused[i].setting, &refused[i].list, &error));
      g_assert_error (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE);
    }
  g_assert_cmpuint (settings.given, ==, 0);
  g_assert_true (ts_settings_set_value (&settings, TS_SETTING_RATE, 0.1 + 0.2, NULL));
  g_assert_cmpfloat (settings.rate, ==, 0.3);
  g_assert_true (ts_settings_is_given (&settings, TS_SETTING_RATE));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/settings/layer-lists", test_layer_lists);
  g_test_add_func ("/settings/refused-values", test_refused_values);
  g_test_add_func ("/settings/json-round-trip", test_json_round_trip);
  g_test_add_func ("/settings/command-round-trip", test_command_round_trip);
  g_test_add_func ("/settings/effects", test_effects);
  g_test_add_func ("/settings/typed", test_typed);
  return g_test_run ();
}
