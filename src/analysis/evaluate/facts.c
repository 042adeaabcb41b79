#include "analysis/evaluate/facts.h"

#include "base/text-rows.h"
#include "base/text.h"

#include <glib/gi18n.h>

char *
ts_facts_name_targets (const TsEncoder *encoder)
{
  g_autofree const char **names = g_new0 (const char *, encoder->n_targets + 1);

  for (int i = 0; i < encoder->n_targets; i++)
    names[i] = encoder->targets[i].name;
  return ts_text_quote_list (names);
}

char *
ts_facts_describe_type (const TsColumn *column)
{
  const char *label = ts_column_type_get_label (column->type);

  return column->type == TS_COLUMN_CATEGORICAL
             ? g_strdup_printf ("%s (%d)", label, column->n_levels)
             : g_strdup (label);
}

static char *
describe_network (const TsNetwork *network)
{
  g_autoptr (GString) sizes = g_string_new (NULL);

  for (int layer = 0; layer <= network->n_layers; layer++)
    g_string_append_printf (sizes, "%s%d", layer > 0 ? "-" : "", network->sizes[layer]);
  return g_strdup_printf (
      ngettext ("%s, %zu parameter", "%s, %zu parameters", network->n_parameters), sizes->str,
      network->n_parameters);
}

/* As options, leaving out what does not apply or is off. */
static char *
describe_settings (const TsSettings *settings)
{
  GString *text = g_string_new (NULL);
  TsSettings initial;

  ts_settings_init (&initial);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (ts_settings_applies (settings, setting)
        && (ts_setting_get_spec (setting)->group == TS_GROUP_MAIN
            || ts_settings_differ (settings, &initial, setting)))
      {
        g_autofree char *value = ts_settings_format (settings, setting);

        g_string_append_printf (text, "%s%s %s", text->len > 0 ? ", " : "",
                                ts_setting_get_spec (setting)->name, value);
      }
  return g_string_free (text, FALSE);
}

void
ts_facts_add_model (GPtrArray *facts, const TsModel *model)
{
  ts_text_rows_take (facts, g_strdup (_ ("Network")), describe_network (&model->network), NULL);
  ts_text_rows_take (facts, g_strdup (_ ("Settings")), describe_settings (&model->settings), NULL);
}
