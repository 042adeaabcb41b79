/* The Data page's rows. Its "table" property is the widget that shows them as a table. Where they
 * are pictures, it shows those too, with a switch between the two and the button that turns them.
 */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_ROW_VIEWS (ts_row_views_get_type ())
G_DECLARE_FINAL_TYPE (TsRowViews, ts_row_views, TS, ROW_VIEWS, TsPanel)
