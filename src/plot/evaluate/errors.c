#include "plot/evaluate/errors.h"

#include "analysis/evaluate/consequences.h"
#include "base/display.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_INTERVALS 60

/* Over a wider range, only a logarithmic axis shows the intervals of the low values. */
#define WIDE_RANGE 30

/* The row in the middle of the @index-th of @n equal stretches of the sample. */
static const TsPredictedRow *
choose_row (const TsErrorProfile *profile, guint index, guint n)
{
  return &g_array_index (profile->sample, TsPredictedRow,
                         (2 * index + 1) * profile->sample->len / (2 * n));
}

static void
draw_interval (cairo_t *cr, const TsPalette *palette, const TsAxes *axes, const TsPredictedRow *row,
               double x, double width)
{
  gboolean holds = row->actual >= row->interval.low && row->actual <= row->interval.high;
  double top = ts_axes_map_y (axes, fmin (row->interval.high, axes->y.max));
  double bottom = ts_axes_map_y (axes, fmax (row->interval.low, axes->y.min));

  ts_rect_fill (cr, (TsRect){ round (x - width / 2), top, width, bottom - top }, palette->accent,
                0.35);
  cairo_arc (cr, round (x - width / 2) + width / 2, ts_axes_map_y (axes, row->actual),
             holds ? 2 : 3, 0, 2 * G_PI);
  ts_color_fill (cr, holds ? palette->text : palette->warning, 1);
}

static void
label_third (cairo_t *cr, const TsPalette *palette, const TsRect *area, const TsCoverage *thirds,
             int index)
{
  const char *names[] = { _ ("Lowest third"), _ ("Middle third"), _ ("Highest third") };
  g_autofree char *coverage = ts_display_percent (thirds[index].coverage);
  g_autofree char *width = ts_display_number (thirds[index].width, 3);
  g_autofree char *held = g_strdup_printf (_ ("%s held"), coverage);
  g_autofree char *wide = g_strdup_printf (_ ("%s, width %s"), names[index], width);
  double room = area->width / TS_N_THIRDS, x = area->x + (index + 0.5) * room;
  TsRect first =
      ts_label_draw (cr, palette, held, x, area->y + area->height + 3,
                     &(TsLabelStyle){ 0.5, 0, room, .bold = TRUE, .color = &palette->text });
  gboolean fits = ts_label_measure (palette, wide, NULL).width < room - 6;

  ts_label_draw (cr, palette, fits ? wide : names[index], x, first.y + first.height,
                 &(TsLabelStyle){ 0.5, 0, room });
  ts_rect_fill (cr, (TsRect){ floor (area->x + (index + 1) * room), area->y, 1, area->height },
                palette->grid, 1);
}

void
ts_interval_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                       gpointer data)
{
  const TsErrorProfile *profile = ts_evaluation_plot_get_profile (data);
  const TsTarget *target = ts_evaluation_plot_get_target (data);
  guint n = MIN (profile->sample->len, MOST_INTERVALS);
  g_autofree char *share = ts_consequences_format_share (profile->share);
  g_autofree char *name = g_strdup_printf (_ ("%s intervals of %u rows, by prediction"), share, n);
  const TsLegendItem key[] = {
    { name, ts_color_mix (palette->background, palette->accent, 0.5), TS_SWATCH_LINE },
    { _ ("Actual"), palette->text, TS_SWATCH_DOT },
    { _ ("Outside"), palette->warning, TS_SWATCH_DOT },
  };
  TsRect bounds = ts_evaluation_plot_begin (cr, width, height, palette, key, G_N_ELEMENTS (key));
  TsAxes axes = { { 0, 1, .whole = TRUE, .names = (const char *[]){ "", "" }, .title = "" },
                  TS_EMPTY_AXIS };

  for (guint i = 0; i < n; i++)
    {
      ts_axis_take_in (&axes.y, choose_row (profile, i, n)->actual);
      ts_axis_take_in (&axes.y, choose_row (profile, i, n)->interval.low);
      ts_axis_take_in (&axes.y, choose_row (profile, i, n)->interval.high);
    }
  ts_axis_pad (&axes.y, target->logarithmic || axes.y.max > WIDE_RANGE * axes.y.min);
  axes.y.title = ts_column_get_title (target);
  ts_axes_lay_out (&axes, palette, &bounds);
  ts_axes_draw_grid (&axes, cr, palette);
  ts_axes_draw_labels (&axes, cr, palette);
  for (int i = 0; i < TS_N_THIRDS; i++)
    label_third (cr, palette, &axes.area, profile->thirds, i);
  for (guint i = 0; i < n; i++)
    draw_interval (cr, palette, &axes, choose_row (profile, i, n),
                   ts_axes_map_x (&axes, (i + 0.5) / n),
                   fmin (fmax (floor (0.7 * axes.area.width / n), 1), 12));
}

char *
ts_interval_plot_summarize (const TsEvaluationPlot *plot)
{
  return ts_consequences_describe_intervals (plot->evaluation, plot->target);
}

void
ts_percentage_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                         gpointer data)
{
  const TsErrorProfile *profile = ts_evaluation_plot_get_profile (data);
  double step = 100 * profile->bin_width, reach = step * TS_PERCENT_BINS / 2;
  g_autofree char *median = ts_display_percent (profile->median_relative);
  g_autofree char *mean = ts_display_percent (profile->mean_relative);
  g_autofree char *typical = g_strdup_printf (_ ("Median size %s, mean %s"), median, mean);
  const TsLegendItem key[] = {
    { typical, palette->neutral, TS_SWATCH_DOT },
    { _ ("That far or further"), palette->warning, TS_SWATCH_DOT },
  };
  gboolean overflows = profile->bins[0] + profile->bins[TS_PERCENT_BINS - 1] > 0;
  TsRect bounds = ts_evaluation_plot_begin (cr, width, height, palette, key, overflows ? 2 : 1);
  TsAxes axes = {
    { -reach, reach, .title = _ ("Actual − predicted, in percent of the actual") },
    { 0, 0, .whole = TRUE, .title = _ ("Rows") },
  };

  for (int i = 0; i < TS_PERCENT_BINS; i++)
    ts_axis_take_in (&axes.y, 1.05 * profile->bins[i]);
  ts_axes_lay_out (&axes, palette, &bounds);
  ts_axes_draw_grid (&axes, cr, palette);
  ts_axes_draw_labels (&axes, cr, palette);
  for (int i = 0; i < TS_PERCENT_BINS; i++)
    {
      double left = round (ts_axes_map_x (&axes, i * step - reach));
      double right = round (ts_axes_map_x (&axes, (i + 1) * step - reach));
      double top = ts_axes_map_y (&axes, profile->bins[i]);

      ts_rect_fill (
          cr, (TsRect){ left + 1, top, right - left - 1, axes.area.y + axes.area.height - top },
          i == 0 || i == TS_PERCENT_BINS - 1 ? palette->warning : palette->neutral, 0.85);
    }
}

char *
ts_percentage_plot_summarize (const TsEvaluationPlot *plot)
{
  return ts_consequences_describe_percentages (ts_evaluation_plot_get_profile (plot));
}

static void
draw_series (cairo_t *cr, const TsAxes *axes, const GArray *periods, glong offset, TsColor color,
             double width)
{
  for (guint i = 0; i < periods->len; i++)
    {
      const TsPeriod *period = &g_array_index (periods, TsPeriod, i);

      ts_axes_line_to (axes, cr, period->time, G_STRUCT_MEMBER (double, period, offset));
    }
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  ts_color_stroke (cr, color, 1, width);
}

static char *
name_time (const TsChronicle *chronicle)
{
  g_autofree char *name = chronicle->dated ? g_strdup (chronicle->name)
                                           : g_strdup_printf (_ ("Steps of %s"), chronicle->name);

  if (chronicle->periods->len == chronicle->n_times)
    return g_steal_pointer (&name);
  return g_strdup_printf (_ ("%s (the latest %u of %'zu times)"), name, chronicle->periods->len,
                          chronicle->n_times);
}

void
ts_chronicle_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                        gpointer data)
{
  const TsEvaluationPlot *plot = data;
  const TsChronicle *chronicle = plot->evaluation->chronicles[plot->target];
  const char *target = ts_column_get_title (ts_evaluation_plot_get_target (plot));
  g_autofree char *model_error = ts_display_number (chronicle->model_error, 3);
  g_autofree char *last_error = ts_display_number (chronicle->last_error, 3);
  g_autofree char *predicted = g_strdup_printf (_ ("Predicted, off by %s"), model_error);
  g_autofree char *last = g_strdup_printf (_ ("Same as last time, off by %s"), last_error);
  g_autofree char *time = name_time (chronicle);
  g_autofree char *mean = g_strdup_printf (_ ("%s (mean of each time)"), target);
  const TsLegendItem key[] = {
    { _ ("Actual"), palette->text, TS_SWATCH_LINE },
    { predicted, palette->accent, TS_SWATCH_LINE },
    { last, ts_color_mix (palette->background, palette->neutral, 0.6), TS_SWATCH_LINE },
  };
  TsRect bounds = ts_evaluation_plot_begin (cr, width, height, palette, key, G_N_ELEMENTS (key));
  TsAxes axes = { TS_EMPTY_AXIS, TS_EMPTY_AXIS };

  for (guint i = 0; i < chronicle->periods->len; i++)
    {
      const TsPeriod *period = &g_array_index (chronicle->periods, TsPeriod, i);

      ts_axis_take_in (&axes.x, period->time);
      ts_axis_take_in (&axes.y, period->actual);
      ts_axis_take_in (&axes.y, period->predicted);
      ts_axis_take_in (&axes.y, period->last);
    }
  ts_axis_pad (&axes.y, FALSE);
  axes.x.dates = chronicle->dated;
  axes.x.whole = !chronicle->dated;
  axes.x.title = time;
  axes.y.title = chronicle->averaged ? mean : target;
  ts_axes_lay_out (&axes, palette, &bounds);
  ts_axes_draw_grid (&axes, cr, palette);
  ts_axes_draw_labels (&axes, cr, palette);
  draw_series (cr, &axes, chronicle->periods, G_STRUCT_OFFSET (TsPeriod, last), key[2].color, 1);
  draw_series (cr, &axes, chronicle->periods, G_STRUCT_OFFSET (TsPeriod, actual), key[0].color,
               1.25);
  draw_series (cr, &axes, chronicle->periods, G_STRUCT_OFFSET (TsPeriod, predicted), key[1].color,
               2);
}

char *
ts_chronicle_plot_summarize (const TsEvaluationPlot *plot)
{
  return ts_consequences_describe_chronicle (plot->evaluation->chronicles[plot->target]);
}
