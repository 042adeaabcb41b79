#include "plot/pictures/picture.h"

#include "plot/image.h"

#include <math.h>

#define PAPER_TINT 0.06
/* Smaller pixels would come out visibly uneven as squares. */
#define LEAST_SQUARE 2.5

static guint32
mix (const float from[3], const float to[3], const float *levels, int step)
{
  guint32 pixel = 0;

  for (int i = 0; i < 3; i++)
    pixel = pixel << 8 | (guint32) (255 * (from[i] + (to[i] - from[i]) * levels[i * step]) + 0.5F);
  return pixel;
}

void
ts_picture_set_source (cairo_t *cr, const TsPalette *palette, const TsPictureLayout *layout,
                       const float *levels, const TsRect *rect)
{
  g_autoptr (cairo_surface_t) image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, layout->width, layout->height);
  TsColor zero = layout->is_drawing ? ts_color_mix (palette->background, palette->text, PAPER_TINT)
                                    : (TsColor){ 0, 0, 0 };
  TsColor one = layout->is_drawing ? palette->text : (TsColor){ 1, 1, 1 };
  const float from[] = { (float) zero.red, (float) zero.green, (float) zero.blue };
  const float to[] = { (float) one.red, (float) one.green, (float) one.blue };
  guint32 *pixels = (gpointer) cairo_image_surface_get_data (image);
  cairo_matrix_t matrix;

  for (int i = 0; pixels != NULL && i < layout->width * layout->height; i++)
    pixels[i] = mix (from, to, levels + i * layout->channels, layout->channels > 1);
  cairo_surface_mark_dirty (image);

  cairo_set_source_surface (cr, image, 0, 0);
  cairo_matrix_init_scale (&matrix, layout->width / rect->width, layout->height / rect->height);
  cairo_matrix_translate (&matrix, -rect->x, -rect->y);
  cairo_pattern_set_matrix (cairo_get_source (cr), &matrix);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr), rect->width >= LEAST_SQUARE * layout->width
                                                       ? CAIRO_FILTER_NEAREST
                                                       : CAIRO_FILTER_GOOD);
}

TsRect
ts_picture_fit (const TsPictureLayout *layout, TsRect room)
{
  double scale = MIN (room.width / layout->width, room.height / layout->height);
  double width = MAX (round (scale * layout->width), 1);
  double height = MAX (round (scale * layout->height), 1);

  return (TsRect){ round (room.x + (room.width - width) / 2),
                   round (room.y + (room.height - height) / 2), width, height };
}

void
ts_picture_draw (cairo_t *cr, const TsPalette *palette, const TsPictureLayout *layout,
                 const float *levels, TsRect room)
{
  TsRect rect = ts_picture_fit (layout, room);

  ts_picture_set_source (cr, palette, layout, levels, &rect);
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill (cr);
}
