#include "plot/palette.h"

#include <math.h>

#define N_CHOSEN 10

/* Any two stay apart for eyes that lack the red or the green cones. */
static const guint32 light_classes[N_CHOSEN] = {
  0xf28e1c, 0x1c71d8, 0x1a9e77, 0xbc2453, 0x6cc5f0,
  0x55309a, 0xe3cb2e, 0x7a4918, 0xf19bbd, 0x736e88,
};
static const guint32 dark_classes[N_CHOSEN] = {
  0xffa23e, 0x4d9df5, 0x30c892, 0xe74f79, 0xafe9ff,
  0x8e5fdd, 0xf5ea61, 0xac6936, 0xf2aad0, 0x9a98b3,
};

static const guint32 light_runs[] = { 0x3d4654, 0xd6338a, 0x8a9a1b, 0x8b5a2b,
                                      0x8d97b3, 0xa51d2d, 0xd9a7c7, 0x4f6b1c };
static const guint32 dark_runs[] = { 0xdde1e8, 0xf56fb4, 0xc3d44a, 0xc08d5a,
                                     0x8d97b3, 0xf06a6a, 0xf3cfe4, 0x7fa23e };

static const guint32 sequential_stops[] = { 0x3b2f80, 0x2f6ca8, 0x21a08f, 0x7ccb5e, 0xf8e04a };

static TsColor
unpack (guint32 rgb)
{
  return (TsColor){ (rgb >> 16) / 255.0, ((rgb >> 8) & 0xff) / 255.0, (rgb & 0xff) / 255.0 };
}

/* NAN counts as @low. */
static double
limit (double value, double low, double high)
{
  return value > low ? MIN (value, high) : low;
}

TsPalette
ts_palette_get (gboolean dark, gboolean high_contrast)
{
  TsPalette palette = {
    .dark = dark,
    .high_contrast = high_contrast,
    .background = unpack (dark ? 0x363636 : 0xffffff),
    .text = unpack (dark ? 0xffffff : (high_contrast ? 0x000000 : 0x333333)),
    .accent = unpack (dark ? 0x78aeed : 0x1c71d8),
    .neutral = unpack (dark ? 0x9fb0c3 : 0x64748b),
    .negative = unpack (dark ? 0xa968f0 : 0x7d35b5),
    .positive = unpack (dark ? 0x45dfae : 0x1cb592),
    .good = unpack (dark ? 0x57c785 : 0x26a269),
    .warning = unpack (dark ? 0xff7b63 : 0xc01c28),
  };

  palette.dim_text = ts_color_mix (palette.background, palette.text, high_contrast ? 0.9 : 0.7);
  palette.grid = ts_color_mix (palette.background, palette.text, high_contrast ? 0.35 : 0.1);
  return palette;
}

/* Steps of the golden angle keep any run of hues far apart. */
static TsColor
generate_class (gboolean dark, int index)
{
  double hue = index * G_PI * (3 - sqrt (5));
  double level = (dark ? 0.56 : 0.42) + 0.1 * (index % 3);

  return (TsColor){
    limit (level + 0.33 * cos (hue), 0, 1),
    limit (level + 0.24 * cos (hue - 2 * G_PI / 3), 0, 1),
    limit (level + 0.35 * cos (hue + 2 * G_PI / 3), 0, 1),
  };
}

TsColor
ts_palette_class (const TsPalette *palette, int index)
{
  TsColor color;

  if (index < 0)
    return palette->dim_text;

  if (index < N_CHOSEN)
    color = unpack (palette->dark ? dark_classes[index] : light_classes[index]);
  else
    color = generate_class (palette->dark, index);

  return palette->high_contrast ? ts_color_mix (color, palette->text, 0.18) : color;
}

TsColor
ts_palette_run (const TsPalette *palette, int index)
{
  if (index >= (int) G_N_ELEMENTS (light_runs))
    return generate_class (palette->dark, index);
  return unpack (palette->dark ? dark_runs[index] : light_runs[index]);
}

TsColor
ts_palette_diverging (const TsPalette *palette, double value)
{
  return ts_color_mix (palette->background, value < 0 ? palette->negative : palette->positive,
                       limit (fabs (value), 0, 1));
}

TsColor
ts_color_sequential (double value)
{
  int last = G_N_ELEMENTS (sequential_stops) - 1;
  double place = limit (value, 0, 1) * last;
  int stop = MIN ((int) place, last - 1);

  return ts_color_mix (unpack (sequential_stops[stop]), unpack (sequential_stops[stop + 1]),
                       place - stop);
}

TsColor
ts_color_mix (TsColor from, TsColor to, double amount)
{
  return (TsColor){
    from.red + (to.red - from.red) * amount,
    from.green + (to.green - from.green) * amount,
    from.blue + (to.blue - from.blue) * amount,
  };
}

void
ts_color_set_source (cairo_t *cr, TsColor color, double alpha)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, alpha);
}

void
ts_color_fill (cairo_t *cr, TsColor color, double alpha)
{
  ts_color_set_source (cr, color, alpha);
  cairo_fill (cr);
}

void
ts_color_stroke (cairo_t *cr, TsColor color, double alpha, double width)
{
  ts_color_set_source (cr, color, alpha);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

static guint32
to_byte (double channel)
{
  return (guint32) (limit (channel, 0, 1) * 255 + 0.5);
}

guint32
ts_color_pack (TsColor color)
{
  return 0xff000000U | to_byte (color.red) << 16 | to_byte (color.green) << 8
         | to_byte (color.blue);
}
