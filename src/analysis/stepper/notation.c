#include "analysis/stepper/notation.h"

gboolean
ts_notation_parse (const char *name, TsNotation *notation)
{
  gboolean zhou = g_ascii_strcasecmp (name, "zhou") == 0;

  *notation = zhou ? TS_NOTATION_ZHOU : TS_NOTATION_NG;
  return zhou || g_ascii_strcasecmp (name, "ng") == 0;
}

/* Neighbouring tiers never share a letter. */
static char *
dup_index (TsNotation notation, const TsNetwork *network, TsUnit unit)
{
  if (unit.index != TS_INDEX_ANY)
    return g_strdup_printf ("%d", unit.index + 1);
  if (unit.tier == 0)
    return g_strdup ("i");
  if (notation == TS_NOTATION_ZHOU && unit.tier == network->n_layers)
    return g_strdup ("j");
  if (unit.tier % 2 == 0)
    return g_strdup ("k");
  return g_strdup (notation == TS_NOTATION_ZHOU ? "h" : "j");
}

/* With a @layer of 0 there is no superscript. */
static char *
compose (const char *letter, const char *index, int layer)
{
  if (layer == 0)
    return g_strdup_printf ("%s_{%s}", letter, index);
  return g_strdup_printf ("%s_{%s}^{(%d)}", letter, index, layer);
}

static int
number_zhou_layer (const TsNetwork *network, int tier)
{
  return network->n_layers > 2 && tier < network->n_layers ? tier : 0;
}

char *
ts_notation_dup_symbol (TsNotation notation, const TsNetwork *network, TsSymbol symbol, TsUnit unit)
{
  static const char *const ng[] = { "z", "a", "δ" };
  static const char *const zhou_hidden[] = { "α", "b", "e", "γ" };
  static const char *const zhou_output[] = { "β", "ŷ", "g", "θ" };
  g_autofree char *index = dup_index (notation, network, unit);

  if (symbol == TS_SYMBOL_INDEX)
    return g_steal_pointer (&index);
  if (symbol == TS_SYMBOL_TARGET || unit.tier == 0)
    return compose (symbol == TS_SYMBOL_TARGET ? "y" : "x", index, 0);
  if (notation == TS_NOTATION_ZHOU)
    return compose ((unit.tier == network->n_layers ? zhou_output : zhou_hidden)[symbol], index,
                    number_zhou_layer (network, unit.tier));
  if (symbol == TS_SYMBOL_BIAS)
    return ts_notation_dup_weight (notation, network, unit, TS_SOURCE_BIAS);
  return compose (ng[symbol], index, unit.tier + 1);
}

char *
ts_notation_dup_weight (TsNotation notation, const TsNetwork *network, TsUnit unit, int source)
{
  g_autofree char *to = dup_index (notation, network, unit);
  g_autofree char *from = dup_index (notation, network, (TsUnit){ unit.tier - 1, source });
  gboolean wide = MAX (network->sizes[unit.tier], network->sizes[unit.tier - 1]) > 9;
  const char *comma = wide && unit.index != TS_INDEX_ANY ? "," : "";
  g_autofree char *index = notation == TS_NOTATION_ZHOU ? g_strconcat (from, comma, to, NULL)
                                                        : g_strconcat (to, comma, from, NULL);

  if (notation == TS_NOTATION_NG)
    return compose ("Θ", index, unit.tier);
  return compose (unit.tier == network->n_layers ? "w" : "v", index,
                  number_zhou_layer (network, unit.tier));
}

const char *
ts_notation_name_for_recipe (TsRecipe recipe)
{
  if (recipe == TS_RECIPE_AUTO)
    return NULL;
  return recipe == TS_RECIPE_BATCH_DESCENT ? "ng" : "zhou";
}
