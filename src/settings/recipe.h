/* Recipes fill in the settings that the user left alone. */

#pragma once

#include "settings/combination.h"

/* Fills in every setting not given, from the recipe and the shape of @data. Then refuses, with
 * the reason, a combination that makes no sense. */
gboolean ts_recipe_resolve (TsSettings *settings, const TsData *data, GError **error);

/* The size of a layer added by hand. */
int ts_recipe_get_new_layer_size (const TsSettings *settings);

/* A translated sentence on a choice that may surprise, such as holding no rows out; or NULL. */
const char *ts_recipe_get_remark (const TsSettings *settings);
