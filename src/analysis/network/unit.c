#include "analysis/network/unit.h"

#include <glib/gi18n.h>

gboolean
ts_unit_exists (TsUnit unit, const TsNetwork *network)
{
  return unit.tier >= 0 && unit.tier <= network->n_layers && unit.index >= 0
         && unit.index < network->sizes[unit.tier];
}

TsUnit
ts_unit_get_neighbor (TsUnit unit, const TsNetwork *network, gboolean after)
{
  TsUnit neighbor = { unit.tier, unit.index + (after ? 1 : -1) };

  if (neighbor.index >= network->sizes[unit.tier])
    return (TsUnit){ unit.tier + 1, 0 };
  if (neighbor.index < 0 && unit.tier > 1)
    return (TsUnit){ unit.tier - 1, network->sizes[unit.tier - 1] - 1 };
  return neighbor;
}

gboolean
ts_class_name_is_terse (const char *name)
{
  return g_utf8_strlen (name, -1) <= 3;
}

static char *
dup_output_name (const TsEncoder *encoder, int output)
{
  const char *name = ts_encoder_get_output_name (encoder, output);

  if (encoder->task == TS_TASK_CLASSIFY && encoder->n_outputs == 1 && ts_class_name_is_terse (name))
    return g_strdup_printf ("%s = %s", ts_column_get_title (&encoder->targets[0]), name);
  return g_strdup (name);
}

char *
ts_unit_dup_name (TsUnit unit, const TsModel *model)
{
  if (unit.tier == 0)
    return ts_encoder_dup_feature_name (model->encoder, unit.index);
  if (unit.tier == model->network.n_layers)
    return dup_output_name (model->encoder, unit.index);
  if (model->network.n_layers == 2)
    return g_strdup_printf (_ ("Hidden unit %d"), unit.index + 1);

  /* Translators: the number of a hidden layer, then that of a unit in it. */
  return g_strdup_printf (_ ("Hidden %d, unit %d"), unit.tier, unit.index + 1);
}

char *
ts_tier_dup_name (int tier, const TsNetwork *network)
{
  if (tier == 0)
    return g_strdup (C_ ("layer", "Input"));
  if (tier == network->n_layers)
    return g_strdup (C_ ("layer", "Output"));
  if (network->n_layers == 2)
    return g_strdup (C_ ("layer", "Hidden"));
  return g_strdup_printf (C_ ("layer", "Hidden %d"), tier);
}

char *
ts_tiers_format_sizes (const TsNetwork *network)
{
  GString *sizes = g_string_new (NULL);

  for (int tier = 0; tier <= network->n_layers; tier++)
    g_string_append_printf (sizes, tier > 0 ? "–%d" : "%d", network->sizes[tier]);
  return g_string_free (sizes, FALSE);
}

const char *
ts_tier_get_activation_label (int tier, const TsNetwork *network)
{
  return _ (ts_activation_describe (network->activations[tier - 1])->label);
}
