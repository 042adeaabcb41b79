/* Recipes fill in the settings that the user left alone. */

#pragma once

#include "settings/combination.h"

/* Fills in every setting not given, from the recipe, the candidate and the shape of @data. Then
 * refuses, with the reason, a combination that makes no sense. */
gboolean ts_recipe_resolve (TsSettings *settings, const TsData *data, GError **error);

/* The same for a sample of @n_rows of them. */
gboolean ts_recipe_resolve_for_rows (TsSettings *settings, const TsData *data, gsize n_rows,
                                     GError **error);

/* The size of a layer added by hand. */
int ts_recipe_get_new_layer_size (const TsSettings *settings);

/* A translated sentence on a choice that may surprise, such as holding no rows out; or NULL. */
const char *ts_recipe_get_remark (const TsSettings *settings);

/* For a run that has no validation rows: a translated sentence that says why. */
const char *ts_recipe_explain_no_validation (const TsSettings *settings, const TsData *data);
