#include "plot/legend.h"

#define SWATCH_WIDTH 12.0
#define SWATCH_GAP 4.0
#define ITEM_GAP 14.0
#define LINE_GAP 2.0
#define WIDEST_LABEL 220.0

static void
draw_swatch (cairo_t *cr, const TsLegendItem *item, double x, double y)
{
  static const double dashes[] = { 3, 1.5 };

  if (item->swatch == TS_SWATCH_NONE)
    return;

  cairo_save (cr);
  cairo_new_path (cr);
  ts_color_set_source (cr, item->color, 1);
  if (item->swatch == TS_SWATCH_LINE || item->swatch == TS_SWATCH_DASHES)
    {
      cairo_set_dash (cr, dashes, item->swatch == TS_SWATCH_DASHES ? 2 : 0, 0);
      cairo_set_line_width (cr, 2);
      cairo_move_to (cr, x, (int) y);
      cairo_rel_line_to (cr, SWATCH_WIDTH, 0);
    }
  else
    {
      cairo_set_line_width (cr, item->swatch == TS_SWATCH_RING ? 1.2 : 1.6);
      cairo_arc (cr, x + SWATCH_WIDTH / 2, y, item->swatch == TS_SWATCH_RING ? 5 : 3.3, 0,
                 2 * G_PI);
      if (item->swatch == TS_SWATCH_DOT)
        cairo_fill_preserve (cr);
    }
  cairo_stroke (cr);
  cairo_restore (cr);
}

double
ts_legend_draw (cairo_t *cr, const TsPalette *palette, const TsRect *bounds,
                const TsLegendItem *items, int n_items)
{
  TsRect remainder = ts_label_measure (palette, "+999", NULL);
  double line = remainder.height + LINE_GAP;
  double x = 0, y = 0;

  for (int i = 0; i < n_items; i++)
    {
      double indent = items[i].swatch != TS_SWATCH_NONE ? SWATCH_WIDTH + SWATCH_GAP : 0;
      double room = indent == 0
                        ? bounds->width / 3
                        : bounds->width - indent - (n_items > 1 ? ITEM_GAP + remainder.width : 0);
      TsLabelStyle style = { .align_y = 0.5, .max_width = CLAMP (room, 1, WIDEST_LABEL) };
      double width = indent + ts_label_measure (palette, items[i].label, &style).width;
      double middle;

      if (x > 0 && x + width > bounds->width && y + 2 * line <= bounds->height)
        {
          x = 0;
          y += line;
        }
      middle = bounds->y + y + line / 2;

      /* The last line keeps room to say how many are left. */
      room = bounds->width - x;
      if (y + 2 * line > bounds->height && i < n_items - 1)
        room -= ITEM_GAP + remainder.width;
      if (x > 0 && width > room)
        {
          g_autofree char *text = g_strdup_printf ("+%d", n_items - i);

          if (cr != NULL)
            ts_label_draw (cr, palette, text, bounds->x + x, middle,
                           &(TsLabelStyle){ .align_y = 0.5 });
          break;
        }

      if (cr != NULL)
        {
          draw_swatch (cr, &items[i], bounds->x + x, middle);
          ts_label_draw (cr, palette, items[i].label, bounds->x + x + indent, middle, &style);
        }
      x += width + ITEM_GAP;
    }
  return n_items > 0 ? y + line : 0;
}
