/* Settings that make no sense together. Each error says why. */

#pragma once

#include "settings/settings.h"
#include "table/infer/data.h"

gboolean ts_settings_check (const TsSettings *settings, TsTask task, GError **error);

/* Some networks can be wired by hand and evaluated, but not trained. */
gboolean ts_settings_check_trainable (const TsSettings *settings, GError **error);
