/* The one colour-blind-safe palette of every view. A colour means one thing, so each is named for
 * its meaning. Training and validation have none: they are a solid and a dashed line. */

#pragma once

#include <cairo.h>
#include <pango/pango.h>

typedef struct
{
  double red, green, blue;
} TsColor;

typedef struct
{
  gboolean dark;
  gboolean high_contrast;
  const PangoFontDescription *font; /* borrowed; NULL for the default */
  TsColor background;
  TsColor text;
  TsColor dim_text;
  TsColor grid;
  TsColor accent;   /* what is picked, and the model's own curve where there are no classes */
  TsColor neutral;  /* bars and points that stand for no class, sign or run */
  TsColor negative; /* a weight, an output or an effect below zero */
  TsColor positive; /* and above */
  TsColor good;     /* a right answer */
  TsColor warning;  /* a mistake */
} TsPalette;

TsPalette ts_palette_get (gboolean dark, gboolean high_contrast);

/* For any number of classes. */
TsColor ts_palette_class (const TsPalette *palette, int index);

/* For runs, from 1; none has the colour of a sign or of the first two classes. 0 is for a run on
 * its own. */
TsColor ts_palette_run (const TsPalette *palette, int index);

/* From −1, negative, through the background to 1, positive. */
TsColor ts_palette_diverging (const TsPalette *palette, double value);

/* From 0, indigo, through teal to 1, yellow. */
TsColor ts_color_sequential (double value);

TsColor ts_color_mix (TsColor from, TsColor to, double amount);
void ts_color_set_source (cairo_t *cr, TsColor color, double alpha);

/* Both use up the current path. */
void ts_color_fill (cairo_t *cr, TsColor color, double alpha);
void ts_color_stroke (cairo_t *cr, TsColor color, double alpha, double width);

/* A pixel of CAIRO_FORMAT_RGB24. */
guint32 ts_color_pack (TsColor color);
