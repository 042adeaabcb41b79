#include "plot/evaluate/confusion.h"

#include "analysis/evaluate/report.h"
#include "base/display.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#define MARGIN 12.0
#define GAP 6.0
#define LARGEST_CELL 150.0

static gsize
count_cell (const TsScore *score, int actual, int predicted)
{
  return score->confusion[actual * score->n_classes + predicted];
}

static gsize
count_class (const TsScore *score, int actual)
{
  return score->tallies[actual].hits + score->tallies[actual].misses;
}

static void
rank_class (TsConfusionPlot *plot, int class_index)
{
  for (int i = 0; i < plot->n_ranked; i++)
    if (plot->ranked[i] == class_index)
      return;
  if (plot->n_ranked < TS_CONFUSION_MAX_SHOWN)
    plot->ranked[plot->n_ranked++] = class_index;
}

void
ts_confusion_plot_init (TsConfusionPlot *plot, const TsScore *score, const TsEncoder *encoder)
{
  g_autoptr (GArray) mistakes = ts_report_find_mistakes (score, 2 * TS_CONFUSION_MAX_SHOWN);

  *plot = (TsConfusionPlot){ score, ts_column_get_title (&encoder->targets[0]),
                             (const char *const *) encoder->classes };
  for (guint i = 0; i < mistakes->len; i++)
    {
      rank_class (plot, g_array_index (mistakes, TsMistake, i).actual);
      rank_class (plot, g_array_index (mistakes, TsMistake, i).predicted);
    }
  for (int i = 0; i < score->n_classes; i++)
    rank_class (plot, i);
}

static int
compare_classes (const void *a, const void *b)
{
  return *(const int *) a - *(const int *) b;
}

static double
measure_names (const TsConfusionPlot *plot, int n, const TsPalette *palette)
{
  double widest = 0;

  for (int i = 0; i < n; i++)
    widest = MAX (widest, ts_label_measure (palette, plot->names[plot->ranked[i]], NULL).width);
  return widest;
}

/* Lays out @n classes, however small that makes their cells. */
static TsConfusionLayout
fit_classes (const TsConfusionPlot *plot, int n, double width, double height,
             const TsPalette *palette)
{
  double line = ts_label_get_height (palette);
  double widest = measure_names (plot, n, palette);
  TsConfusionLayout layout = { n, .names_width = MIN (widest, width / 3.5) };
  double left = MARGIN + line + 2 * GAP + layout.names_width, top = 2 * (line + GAP);
  double bottom = MARGIN + (n < plot->score->n_classes ? line + GAP : 0);
  double cell_width, cell_height = CLAMP (floor ((height - top - bottom) / n), 1, LARGEST_CELL);

  memcpy (layout.classes, plot->ranked, n * sizeof (int));
  qsort (layout.classes, n, sizeof (int), compare_classes);

  layout.key_width = n * (widest + GAP) > width - left - MARGIN ? line + GAP / 2 : 0;
  left += layout.key_width;
  cell_width = CLAMP (floor ((width - left - MARGIN) / n), 1, MAX (2 * cell_height, widest + GAP));

  layout.grid.width = n * cell_width;
  layout.grid.height = n * cell_height;
  layout.grid.x = round ((width + left - MARGIN - layout.grid.width) / 2);
  layout.grid.y = round ((height + top - bottom - layout.grid.height) / 2);
  return layout;
}

TsConfusionLayout
ts_confusion_plot_lay_out (const TsConfusionPlot *plot, double width, double height,
                           const TsPalette *palette)
{
  double line = ts_label_get_height (palette);
  int n = plot->n_ranked;
  TsConfusionLayout layout;

  do
    layout = fit_classes (plot, n--, width, height, palette);
  while (n >= 2 && MIN (layout.grid.height, layout.grid.width / 1.5) < line * layout.n);
  return layout;
}

/* Shortened to thousands or millions where it would not fit. */
static char *
format_count (gsize count, double room, const TsPalette *palette, const TsLabelStyle *style)
{
  g_autofree char *text = ts_display_fixed ((double) count, 0);

  if (count < 1000 || ts_label_measure (palette, text, style).width <= room)
    return g_steal_pointer (&text);
  return ts_display_brief ((double) count, 2);
}

static void
draw_count (cairo_t *cr, const TsPalette *palette, const TsRect *cell, gsize count, double share,
            const TsColor *color)
{
  gboolean roomy = cell->height > 3.4 * ts_label_get_height (palette);
  TsLabelStyle style = { 0.5, roomy ? 0.85 : 0.5, 0, roomy ? 1.5 : 1, roomy, .color = color };
  g_autofree char *text = format_count (count, cell->width - 2, palette, &style);
  g_autofree char *percent = ts_display_percent (share);
  TsRect drawn = ts_label_draw (cr, palette, text, cell->x + cell->width / 2,
                                cell->y + cell->height / 2, &style);

  if (roomy && count > 0)
    ts_label_draw (cr, palette, percent, cell->x + cell->width / 2, drawn.y + drawn.height,
                   &(TsLabelStyle){ .align_x = 0.5, .color = color });
}

/* Shaded by the share of its actual class, so that a rare class shows as clearly as a common one.
 * Even one mistake must be visible. */
static void
draw_cell (cairo_t *cr, const TsPalette *palette, const TsScore *score, int actual, int predicted,
           const TsRect *cell)
{
  gsize count = count_cell (score, actual, predicted);
  double share = count > 0 ? (double) count / count_class (score, actual) : 0;
  TsColor full = actual == predicted ? palette->good : palette->warning;
  TsColor fill = count > 0 ? ts_color_mix (palette->background, full, 0.2 + 0.8 * share)
                           : ts_color_mix (palette->background, palette->grid, 0.45);
  gboolean light = 0.3 * fill.red + 0.59 * fill.green + 0.11 * fill.blue > 0.52;
  TsColor ink = light ? (TsColor){ 0.1, 0.1, 0.1 } : (TsColor){ 1, 1, 1 };

  ts_rect_add_rounded (cr, cell, MIN (cell->height / 7, 8));
  ts_color_fill (cr, fill, 1);
  if (count > 0 || score->n_classes <= 4)
    draw_count (cr, palette, cell, count, share, count > 0 ? &ink : &palette->dim_text);
}

static void
draw_names (cairo_t *cr, const TsPalette *palette, const TsConfusionPlot *plot,
            const TsConfusionLayout *layout)
{
  const TsRect *grid = &layout->grid;
  gboolean keyed = layout->key_width > 0;
  TsLabelStyle left = { 1, 0.5, layout->names_width, .color = &palette->text };
  TsLabelStyle top = { 0.5, 1, .bold = keyed, .color = &palette->text };
  TsLabelStyle beside = { 0.5, 0.5, .bold = TRUE, .color = &palette->text };

  for (int i = 0; i < layout->n; i++)
    {
      const char *name = plot->names[layout->classes[i]], key[] = { (char) ('A' + i), '\0' };
      double middle = (i + 0.5) / layout->n, y = grid->y + middle * grid->height;

      ts_label_draw (cr, palette, name, grid->x - layout->key_width - GAP, y, &left);
      ts_label_draw (cr, palette, keyed ? key : name, grid->x + middle * grid->width,
                     grid->y - GAP / 2, &top);
      if (keyed)
        ts_label_draw (cr, palette, key, grid->x - layout->key_width / 2, y, &beside);
    }
}

static void
draw_titles (cairo_t *cr, const TsPalette *palette, const char *target,
             const TsConfusionLayout *layout)
{
  const TsRect *grid = &layout->grid;
  double line = ts_label_get_height (palette);
  g_autofree char *actual = g_strdup_printf (_ ("%s (actual)"), target);
  g_autofree char *predicted = g_strdup_printf (_ ("%s (predicted)"), target);

  ts_label_draw (cr, palette, predicted, grid->x + grid->width / 2, grid->y - line - GAP,
                 &(TsLabelStyle){ 0.5, 1, grid->width });
  ts_label_draw (cr, palette, actual, grid->x - layout->key_width - layout->names_width - 2 * GAP,
                 grid->y + grid->height / 2,
                 &(TsLabelStyle){ 1, 0.5, grid->height, .upright = TRUE });
}

void
ts_confusion_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                        gpointer data)
{
  const TsConfusionPlot *plot = data;
  TsConfusionLayout layout = ts_confusion_plot_lay_out (plot, width, height, palette);
  double cell_width = layout.grid.width / layout.n, cell_height = layout.grid.height / layout.n;
  g_autofree char *note = g_strdup_printf (_ ("The %d most often mixed up of %d classes"), layout.n,
                                           plot->score->n_classes);

  for (int row = 0; row < layout.n; row++)
    for (int column = 0; column < layout.n; column++)
      draw_cell (cr, palette, plot->score, layout.classes[row], layout.classes[column],
                 &(TsRect){ layout.grid.x + column * cell_width + 1,
                            layout.grid.y + row * cell_height + 1, cell_width - 2,
                            cell_height - 2 });
  draw_names (cr, palette, plot, &layout);
  draw_titles (cr, palette, plot->target, &layout);

  if (layout.n < plot->score->n_classes)
    ts_label_draw (cr, palette, note, width / 2, height - MARGIN,
                   &(TsLabelStyle){ 0.5, 1, width - 2 * MARGIN });
}

char *
ts_confusion_plot_describe_cell (const TsConfusionPlot *plot, int actual, int predicted)
{
  gsize total = count_class (plot->score, actual);

  return g_strdup_printf (ngettext ("Actual “%s”, predicted “%s”\n%'zu of the class’s %'zu row",
                                    "Actual “%s”, predicted “%s”\n%'zu of the class’s %'zu rows",
                                    total),
                          plot->names[actual], plot->names[predicted],
                          count_cell (plot->score, actual, predicted), total);
}

char *
ts_confusion_plot_summarize (const TsConfusionPlot *plot)
{
  g_autoptr (GArray) mistakes = ts_report_find_mistakes (plot->score, 1);
  g_autofree char *accuracy = ts_display_percent (plot->score->accuracy);
  const TsMistake *worst = (const TsMistake *) mistakes->data;

  if (mistakes->len == 0)
    return g_strdup (_ ("Every row is classified correctly."));
  return g_strdup_printf (_ ("%s of the rows are right. The commonest mistake is to take “%s” for "
                             "“%s”."),
                          accuracy, plot->names[worst->actual], plot->names[worst->predicted]);
}
