#include "plot/evaluate/diagonal.h"

#define INSET 10.0

void
ts_diagonal_draw_frame (cairo_t *cr, const TsPalette *palette, const TsAxes *axes)
{
  const TsRect *area = &axes->area;

  ts_axes_draw_grid (axes, cr, palette);
  ts_axes_draw_labels (axes, cr, palette);

  cairo_save (cr);
  cairo_set_dash (cr, (double[]){ 4, 4 }, 2, 0);
  cairo_move_to (cr, area->x, area->y + area->height);
  cairo_line_to (cr, area->x + area->width, area->y);
  ts_color_stroke (cr, palette->dim_text, 0.7, 1);
  cairo_restore (cr);
}

void
ts_diagonal_draw_caption (cairo_t *cr, const TsPalette *palette, const TsRect *area,
                          const char *headline, const char *note)
{
  double x = area->x + area->width - INSET, y = area->y + area->height - INSET / 2;

  if (note != NULL)
    y = ts_label_draw (cr, palette, note, x, y, &(TsLabelStyle){ 1, 1, 0.8 * area->width }).y;
  ts_label_draw (cr, palette, headline, x, y,
                 &(TsLabelStyle){ 1, 1, 0, 1.3, TRUE, .color = &palette->text });
}
