/* The target and a row for each setting that applies, made from the table of settings. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_SIDEBAR (ts_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (TsSidebar, ts_sidebar, TS, SIDEBAR, TsPanel)

/* The row that edits @setting, with its group unfolded; NULL if it has none. */
GtkWidget *ts_sidebar_reveal (TsSidebar *self, TsSetting setting);

/* Folds the groups that only revealing has unfolded. */
void ts_sidebar_fold_revealed (TsSidebar *self);
