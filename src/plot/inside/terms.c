#include "plot/inside/terms.h"

#include "plot/boundary/boundary.h"
#include "plot/boundary/marks.h"
#include "plot/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 10.0
#define MAX_NUMBERED 10

typedef struct
{
  TsAxes fit, parts;
  TsRect key;
  double sentence_y;
} Layout;

static double
draw_key (cairo_t *cr, const TsPalette *palette, const TsRect *bounds, const TsTerms *terms)
{
  const TsLegendItem items[] = {
    { _ ("Predicted"), palette->text, TS_SWATCH_LINE },
    { _ ("Positive weight"), palette->positive, TS_SWATCH_LINE },
    { _ ("Negative weight"), palette->negative, TS_SWATCH_LINE },
    { _ ("Other units"), palette->neutral, TS_SWATCH_LINE },
  };

  return ts_legend_draw (cr, palette, bounds, items, terms->n_units > terms->n_terms ? 4 : 3);
}

static Layout
lay_out (const TsTerms *terms, double width, double height, const TsPalette *palette)
{
  double line = ts_label_get_height (palette);
  TsRect room = { MARGIN, 0, width - 2 * MARGIN, height - MARGIN + 2 - line };
  TsAxis across = ts_boundary_convert_axis (&terms->boundary->axes[0]);
  Layout layout = {
    .fit = { across, ts_boundary_convert_axis (&terms->boundary->axes[1]) },
    .parts = { across, ts_boundary_convert_axis (&terms->axis) },
    .key = room,
    .sentence_y = room.height,
  };
  double upper;

  room.height -= draw_key (NULL, palette, &room, terms);
  layout.key.y = room.height;
  upper = (room.height - line) / 2;
  layout.fit.x.title = NULL;
  ts_axes_lay_out (&layout.fit, palette, &(TsRect){ room.x, 0, room.width, upper });
  ts_axes_lay_out (&layout.parts, palette,
                   &(TsRect){ room.x, upper, room.width, room.height - upper });

  /* The same input stands at the same place in both. */
  layout.fit.area.x = layout.parts.area.x = MAX (layout.fit.area.x, layout.parts.area.x);
  layout.fit.area.width = layout.parts.area.width =
      MIN (layout.fit.area.width, layout.parts.area.width);
  return layout;
}

static TsColor
color_term (const TsPalette *palette, const TsTerm *term)
{
  if (term->weight == 0)
    return palette->neutral;
  return term->weight > 0 ? palette->positive : palette->negative;
}

static void
draw_term (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsTerm *term,
           double alpha, double width)
{
  ts_boundary_add_curve (cr, area, term->heights);
  ts_color_stroke (cr, color_term (palette, term), alpha, width);
}

/* The numbers stand at even steps across, so that none covers another. */
static void
number_terms (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsTerms *terms,
              int n)
{
  double radius = 0.55 * ts_label_get_height (palette);

  for (const TsTerm *term = terms->terms; term < terms->terms + n; term++)
    {
      double across = (term->unit + 0.5) / terms->n_units;
      double x = ts_area_map_x (area, across);
      double y = ts_area_map_y (area, term->heights[lround (across * TS_CURVE_STEPS)]);
      TsColor color = color_term (palette, term);
      g_autofree char *number = g_strdup_printf ("%d", term->unit + 1);

      cairo_new_path (cr);
      cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
      ts_color_set_source (cr, palette->background, 1);
      cairo_fill_preserve (cr);
      ts_color_stroke (cr, color, 1, 1);
      ts_label_draw (cr, palette, number, x, y,
                     &(TsLabelStyle){ 0.5, 0.5, .scale = 0.85, .color = &palette->text });
    }
}

static void
draw_fit (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsTerms *terms, int n)
{
  cairo_save (cr);
  cairo_rectangle (cr, area->x, area->y, area->width, area->height);
  cairo_clip (cr);
  ts_boundary_draw_points (cr, palette, area, terms->boundary);
  if (n < terms->n_terms)
    {
      ts_boundary_add_curve (cr, area, terms->boundary->curves);
      ts_color_stroke (cr, palette->text, 0.3, 1.2);
    }
  ts_boundary_add_curve (cr, area, terms->terms[n - 1].fit);
  ts_color_stroke (cr, palette->text, 1, 2.2);
  cairo_restore (cr);
}

void
ts_terms_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                    gpointer data)
{
  const TsTermsPlot *plot = data;
  const TsTerms *terms = plot->terms;
  Layout layout = lay_out (terms, width, height, palette);
  int n = plot->n_added > 0 ? MIN (plot->n_added, terms->n_terms) : terms->n_terms;
  g_autofree char *sentence =
      n == terms->n_terms
          ? ts_terms_summarize (terms)
          : g_strdup_printf (_ ("The fit from %d of %d units, with the others at their means."), n,
                             terms->n_units);

  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  ts_axes_draw_grid (&layout.fit, cr, palette);
  ts_axes_draw_grid (&layout.parts, cr, palette);
  draw_fit (cr, palette, &layout.fit.area, terms, n);
  for (int term = terms->n_terms - 1; term >= 0; term--)
    draw_term (cr, palette, &layout.parts.area, &terms->terms[term], term < n ? 0.85 : 0.15,
               term == n - 1 && n < terms->n_terms ? 3.2 : 1.6);
  if (terms->n_units <= MAX_NUMBERED)
    number_terms (cr, palette, &layout.parts.area, terms, n);

  ts_axes_draw_labels (&layout.fit, cr, palette);
  ts_axes_draw_labels (&layout.parts, cr, palette);
  draw_key (cr, palette, &layout.key, terms);
  ts_label_draw (cr, palette, sentence, MARGIN, layout.sentence_y,
                 &(TsLabelStyle){ .max_width = layout.key.width });
}

void
ts_terms_plot_draw_readout (cairo_t *cr, const TsRect *bounds, const TsPalette *palette,
                            const TsTerms *terms, double x, double y)
{
  TsRect area = lay_out (terms, bounds->width, bounds->height, palette).parts.area;
  TsSpot spot = { (float) ((x - area.x) / area.width), (float) (1 - (y - area.y) / area.height) };
  int term = ts_terms_find (terms, spot);
  g_autofree char *text = NULL;

  if (!ts_rect_contains (&area, x, y))
    return;

  text = ts_terms_describe (terms, term, spot.x);
  draw_term (cr, palette, &area, &terms->terms[term], 1, 3.2);
  ts_label_draw_bubble (cr, palette, text, x, y, bounds);
}
