/* One picture. A drawing is in the colour of text, so that it suits the light and the dark style. A
 * photograph keeps its own colours. */

#pragma once

#include "analysis/pictures/layout.h"
#include "plot/label.h"

/* Makes the picture, stretched over @rect, the source of @cr. */
void ts_picture_set_source (cairo_t *cr, const TsPalette *palette, const TsPictureLayout *layout,
                            const float *levels, const TsRect *rect);

/* As large as fits in the middle of @room. */
TsRect ts_picture_fit (const TsPictureLayout *layout, TsRect room);
void ts_picture_draw (cairo_t *cr, const TsPalette *palette, const TsPictureLayout *layout,
                      const float *levels, TsRect room);
