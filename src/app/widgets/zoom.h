/* Presentation mode. While its "presenting" property is set, the window fills the screen and
 * everything in it is magnified, so that type is large and lines are thick in every view alike. */

#pragma once

#include <adwaita.h>

#define TS_TYPE_ZOOM (ts_zoom_get_type ())
G_DECLARE_FINAL_TYPE (TsZoom, ts_zoom, TS, ZOOM, AdwBin)

/* Puts one around the content of @window, which owns it. */
TsZoom *ts_zoom_wrap (AdwApplicationWindow *window);
