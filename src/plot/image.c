#include "plot/image.h"

#include "base/output.h"
#include "plot/label.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

/* Sharp on a slide or in print. */
#define PNG_SCALE 2
#define MARGIN 12

static const cairo_user_data_key_t bytes_key;

void
ts_figure_draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  const TsFigure *figure = data;
  g_autofree char *title = g_strjoin (" · ", figure->title, figure->caption, NULL);
  TsLabelStyle style = {
    .align_x = 0.5, .max_width = width, .scale = 1.4, .bold = TRUE, .color = &palette->text
  };
  double top = ts_label_draw (cr, palette, title, width / 2, MARGIN, &style).height + 2 * MARGIN;

  cairo_translate (cr, 0, top);
  figure->plot (cr, width, height - top, palette, figure->data);
}

static void
paint (cairo_surface_t *surface, TsPlotFunc plot, gpointer data, int width, int height,
       const TsPalette *palette)
{
  g_autoptr (cairo_t) cr = cairo_create (surface);

  ts_color_set_source (cr, palette->background, 1);
  cairo_paint (cr);
  plot (cr, width, height, palette, data);
}

cairo_surface_t *
ts_image_render (TsPlotFunc plot, gpointer data, int width, int height, double scale,
                 const TsPalette *palette)
{
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, (int) ceil (width * scale), (int) ceil (height * scale));

  cairo_surface_set_device_scale (surface, scale, scale);
  paint (surface, plot, data, width, height, palette);
  cairo_surface_flush (surface);
  return surface;
}

static gboolean
has_ending (const char *path, const char *ending)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot + 1, ending) == 0;
}

gboolean
ts_image_check_path (const char *path, GError **error)
{
  if (has_ending (path, "png") || has_ending (path, "svg") || has_ending (path, "pdf"))
    return TRUE;

  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("The name of a picture must end in .png, .svg or .pdf."));
  return FALSE;
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* A vector surface only records until it is finished, and then encodes into its bytes. */
cairo_surface_t *
ts_image_draw_for_path (TsPlotFunc plot, gpointer data, int width, int height,
                        const TsPalette *palette, const char *path)
{
  GByteArray *bytes = g_byte_array_new ();
  cairo_surface_t *image;

  if (has_ending (path, "png"))
    image = ts_image_render (plot, data, width, height, PNG_SCALE, palette);
  else
    {
      image = has_ending (path, "svg")
                  ? cairo_svg_surface_create_for_stream (append_bytes, bytes, width, height)
                  : cairo_pdf_surface_create_for_stream (append_bytes, bytes, width, height);
      paint (image, plot, data, width, height, palette);
    }
  cairo_surface_set_user_data (image, &bytes_key, bytes, (cairo_destroy_func_t) g_byte_array_unref);
  return image;
}

GByteArray *
ts_image_draw_svg (TsPlotFunc plot, gpointer data, int width, int height, const TsPalette *palette)
{
  g_autoptr (cairo_surface_t) image =
      ts_image_draw_for_path (plot, data, width, height, palette, ".svg");

  cairo_surface_finish (image);
  return g_byte_array_ref (cairo_surface_get_user_data (image, &bytes_key));
}

static cairo_status_t
encode (cairo_surface_t *image, GByteArray *bytes)
{
  if (cairo_surface_get_type (image) == CAIRO_SURFACE_TYPE_IMAGE)
    return cairo_surface_write_to_png_stream (image, append_bytes, bytes);

  cairo_surface_finish (image);
  return cairo_surface_status (image);
}

gboolean
ts_image_write (cairo_surface_t *image, const char *path, GError **error)
{
  GByteArray *bytes = cairo_surface_get_user_data (image, &bytes_key);
  cairo_status_t status;

  if (!ts_image_check_path (path, error))
    return FALSE;

  status = encode (image, bytes);
  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The picture could not be drawn: %s"),
                   cairo_status_to_string (status));
      return FALSE;
    }
  return ts_output_save (path, bytes->data, bytes->len, error);
}
