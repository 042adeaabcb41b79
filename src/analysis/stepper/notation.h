/* The symbols of the two textbooks, as formulas.
 *
 * Ng counts layers from 1 at the inputs, and writes z, a, Θ and δ. Zhou writes α, b, v, γ and e for
 * the hidden layer and β, ŷ, w, θ and g for the output. He has one hidden layer; where there are
 * more, theirs carry the layer's number above. */

#pragma once

#include "analysis/network/unit.h"

typedef enum
{
  TS_NOTATION_NG,
  TS_NOTATION_ZHOU,
} TsNotation;

typedef enum
{
  TS_SYMBOL_SUM, /* Zhou's leaves the threshold out */
  TS_SYMBOL_VALUE,
  TS_SYMBOL_DELTA, /* Zhou's is −δ */
  TS_SYMBOL_BIAS,  /* Zhou's threshold is minus the bias */
  TS_SYMBOL_TARGET,
  TS_SYMBOL_INDEX,
} TsSymbol;

/* As a unit's index or a source, this gives the letter that stands for any. */
#define TS_INDEX_ANY (-2)

/* FALSE unless @name is "ng" or "zhou". */
gboolean ts_notation_parse (const char *name, TsNotation *notation);

/* The name of the notation of the book that @recipe comes from, or NULL. */
const char *ts_notation_name_for_recipe (TsRecipe recipe);

char *ts_notation_dup_symbol (TsNotation notation, const TsNetwork *network, TsSymbol symbol,
                              TsUnit unit);
char *ts_notation_dup_weight (TsNotation notation, const TsNetwork *network, TsUnit unit,
                              int source);
