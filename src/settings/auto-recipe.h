/* The default recipe, which chooses its values from the shape of the data. */

#pragma once

#include "settings/settings.h"
#include "table/infer/data.h"

void ts_auto_recipe_choose (TsSettings *settings, const TsData *data);
