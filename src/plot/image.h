/* Any plot as a picture or a file. */

#pragma once

#include "plot/palette.h"

typedef void (*TsPlotFunc) (cairo_t *cr, double width, double height, const TsPalette *palette,
                            gpointer data);

/* A figure that leaves the program has a slide's proportions. */
#define TS_FIGURE_WIDTH 960
#define TS_FIGURE_HEIGHT 540

typedef struct
{
  TsPlotFunc plot;
  gpointer data;
  const char *title;
  const char *caption; /* beside the title; may be NULL */
} TsFigure;

/* A TsPlotFunc for a TsFigure: its plot, under its title. */
void ts_figure_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                     gpointer data);

/* On the palette's background, with @scale pixels to a unit. */
cairo_surface_t *ts_image_render (TsPlotFunc plot, gpointer data, int width, int height,
                                  double scale, const TsPalette *palette);

/* Fails with G_OPTION_ERROR unless @path ends in .png, .svg or .pdf. */
gboolean ts_image_check_path (const char *path, GError **error);

/* Saving has two steps, for the format that the ending of @path names. Only the first needs the
 * plot's data. The second is the slow one; it is atomic, and may run on any thread. */
cairo_surface_t *ts_image_draw_for_path (TsPlotFunc plot, gpointer data, int width, int height,
                                         const TsPalette *palette, const char *path);
gboolean ts_image_write (cairo_surface_t *image, const char *path, GError **error);

/* The text of an SVG file, in which all letters are outlines. */
GByteArray *ts_image_draw_svg (TsPlotFunc plot, gpointer data, int width, int height,
                               const TsPalette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
