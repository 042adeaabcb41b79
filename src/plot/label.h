/* Plain text on a plot, through Pango. A label is one line, whatever its text holds. Layouts are
 * cached for each thread, so measuring is cheap and any thread may draw. */

#pragma once

#include "plot/palette.h"

typedef struct
{
  double x, y, width, height;
} TsRect;

/* Zeroed, it is small dim text whose top left corner is the anchor. */
typedef struct
{
  double align_x, align_y; /* the anchor within the text as it lies, from 0 to 1 */
  double max_width;        /* ellipsizes beyond it, if not 0 */
  double scale;            /* of the plot's font size, if not 0 */
  gboolean bold;
  gboolean upright; /* turned to read upwards */
  const TsColor *color;
} TsLabelStyle;

/* Both return where the text lies. @style may be NULL. */
TsRect ts_label_draw (cairo_t *cr, const TsPalette *palette, const char *text, double x, double y,
                      const TsLabelStyle *style);
TsRect ts_label_measure (const TsPalette *palette, const char *text, const TsLabelStyle *style);

/* Of a line in the plain style. */
double ts_label_get_height (const TsPalette *palette);

/* A read-out: the lines of @text in a box beside the point, kept within @bounds. */
void ts_label_draw_bubble (cairo_t *cr, const TsPalette *palette, const char *text, double x,
                           double y, const TsRect *bounds);

gboolean ts_rect_contains (const TsRect *rect, double x, double y);
void ts_rect_add_rounded (cairo_t *cr, const TsRect *rect, double radius);
void ts_rect_fill (cairo_t *cr, TsRect rect, TsColor color, double alpha);
