#include "plot/histogram.h"

#include "plot/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define WIDEST_BAR 44
#define NARROWEST_LABEL 24
#define LABEL_GAP 3
#define MARGIN 6
#define UPRIGHT_LENGTH 48
#define KEY_HEIGHT 18

static TsColor
choose_color (const TsPalette *palette, const TsHistogram *histogram, int group, gboolean muted)
{
  if (muted)
    return ts_color_mix (palette->background, palette->text, 0.22);
  return histogram->n_groups > 1 ? ts_palette_class (palette, group) : palette->accent;
}

/* Of the first @n_groups. */
static guint
sum_bar (const TsHistogram *histogram, int bar, int n_groups)
{
  guint total = 0;

  for (int group = 0; group < n_groups; group++)
    total += histogram->counts[bar][group];
  return total;
}

/* One group's share of a bar, on whole pixels. A bar with any row in it shows. */
static void
add_segment (cairo_t *cr, const TsRect *area, const TsHistogram *histogram, int bar, int group)
{
  double step = area->width / histogram->n_bars;
  double gap = MAX (step >= 16 ? 3 : 1, round (step - WIDEST_BAR));
  double left = round (area->x + bar * step + gap / 2);
  double right = round (area->x + (bar + 1) * step + gap / 2) - gap;
  guint total = MAX (sum_bar (histogram, bar, histogram->n_groups), 1);
  double height = MAX (round (area->height * total / MAX (histogram->highest, 1)), 1);
  double bottom = round (height * sum_bar (histogram, bar, group) / total);
  double top = round (height * sum_bar (histogram, bar, group + 1) / total);

  if (top > bottom)
    cairo_rectangle (cr, left, area->y + area->height - top, right - left, top - bottom);
}

void
ts_histogram_draw_bars (cairo_t *cr, const TsRect *area, const TsPalette *palette,
                        const TsHistogram *histogram, gboolean muted)
{
  for (int group = 0; group < histogram->n_groups; group++)
    {
      for (int bar = 0; bar < histogram->n_bars; bar++)
        add_segment (cr, area, histogram, bar, group);
      ts_color_fill (cr, choose_color (palette, histogram, group, muted), 1);
    }
  ts_rect_fill (cr, (TsRect){ area->x, area->y + area->height, area->width, histogram->n_bars > 0 },
                palette->grid, 1);
}

static void
draw_labels (cairo_t *cr, const TsRect *area, const TsPalette *palette,
             const TsHistogram *histogram, gboolean upright)
{
  double step = area->width / histogram->n_bars;
  double y = area->y + area->height + LABEL_GAP;
  gboolean centred = histogram->categorical || step >= NARROWEST_LABEL;

  for (int bar = 0; bar < histogram->n_bars; bar++)
    {
      TsLabelStyle style = { .align_x = centred ? 0.5 : bar > 0, .upright = upright };

      style.max_width = upright                             ? UPRIGHT_LENGTH
                        : centred && histogram->categorical ? step - 2
                                                            : area->width / 2;
      if (histogram->labels[bar] != NULL)
        ts_label_draw (cr, palette, histogram->labels[bar], area->x + (bar + style.align_x) * step,
                       y, &style);
    }
}

static gboolean
are_labels_crowded (const TsPalette *palette, const TsHistogram *histogram, double width)
{
  double step = width / histogram->n_bars;

  for (int bar = 0; bar < histogram->n_bars && step < 2 * NARROWEST_LABEL; bar++)
    if (ts_label_measure (palette, histogram->labels[bar], NULL).width > step - 4)
      return TRUE;
  return FALSE;
}

static double
draw_key (cairo_t *cr, double width, const TsPalette *palette, const TsHistogram *histogram)
{
  TsLegendItem items[TS_HISTOGRAM_GROUPS];

  if (histogram->n_groups == 1)
    return 0;
  for (int i = 0; i < histogram->n_groups; i++)
    items[i] = (TsLegendItem){ histogram->groups[i], ts_palette_class (palette, i) };
  return ts_legend_draw (cr, palette, &(TsRect){ MARGIN, 0, width - 2 * MARGIN, KEY_HEIGHT }, items,
                         histogram->n_groups);
}

void
ts_histogram_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                   const TsHistogram *histogram)
{
  gboolean upright = histogram->categorical && are_labels_crowded (palette, histogram, width);
  double below = upright ? UPRIGHT_LENGTH : ts_label_get_height (palette);
  TsRect area = { MARGIN, MARGIN, width - 2 * MARGIN };

  if (histogram->n_bars == 0)
    {
      ts_label_draw (cr, palette, _ ("No histogram"), width / 2, height / 2,
                     &(TsLabelStyle){ 0.5, 0.5 });
      return;
    }
  area.y += ceil (draw_key (cr, width, palette, histogram));
  area.height = floor (height - area.y - LABEL_GAP - below);
  ts_histogram_draw_bars (cr, &area, palette, histogram, FALSE);
  draw_labels (cr, &area, palette, histogram, upright);
}

char *
ts_histogram_summarise (const TsHistogram *histogram)
{
  int tallest = 0;

  for (int bar = 0; bar < histogram->n_bars; bar++)
    if (sum_bar (histogram, bar, histogram->n_groups)
        > sum_bar (histogram, tallest, histogram->n_groups))
      tallest = bar;
  if (histogram->n_bars == 0)
    return g_strdup (_ ("There are no values to count."));
  if (histogram->categorical || histogram->n_bars == 1)
    return g_strdup_printf (_ ("The commonest value is %s."), histogram->labels[tallest]);
  return g_strdup_printf (_ ("The values run from %s to %s. Of %d bars, number %d is the tallest."),
                          histogram->labels[0], histogram->labels[histogram->n_bars - 1],
                          histogram->n_bars, tallest + 1);
}
