#include "plot/label.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

#define DEFAULT_FONT "Cantarell, Sans 11"
#define CAPTION_SCALE 0.82
#define MOST_CACHED 1024
#define LONGEST_TEXT 600
#define BUBBLE_PADDING 7.0
#define BUBBLE_DISTANCE 12.0

typedef struct
{
  PangoContext *context;
  GHashTable *layouts;
} Cache;

static void
free_cache (gpointer data)
{
  Cache *cache = data;

  g_hash_table_unref (cache->layouts);
  g_object_unref (cache->context);
  g_free (cache);
}

static GPrivate thread_cache = G_PRIVATE_INIT (free_cache);
static const TsLabelStyle plain_style;

/* Unhinted metrics make text measure the same on screen, at any scale, and in a file. */
static PangoContext *
create_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  return context;
}

static Cache *
get_cache (void)
{
  Cache *cache = g_private_get (&thread_cache);

  if (cache == NULL)
    {
      cache = g_new (Cache, 1);
      cache->context = create_context ();
      cache->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
      g_private_set (&thread_cache, cache);
    }
  return cache;
}

static PangoFontDescription *
create_font (const TsPalette *palette, const TsLabelStyle *style)
{
  PangoFontDescription *font = palette->font != NULL
                                   ? pango_font_description_copy (palette->font)
                                   : pango_font_description_from_string (DEFAULT_FONT);
  double size = pango_font_description_get_size (font) * CAPTION_SCALE;

  if (!pango_font_description_get_size_is_absolute (font))
    size *= 96.0 / 72;
  pango_font_description_set_absolute_size (font, size * (style->scale > 0 ? style->scale : 1));
  pango_font_description_set_weight (font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  return font;
}

static PangoLayout *
create_layout (const TsPalette *palette, const char *text, const TsLabelStyle *style, int width)
{
  PangoLayout *layout = pango_layout_new (get_cache ()->context);
  PangoFontDescription *font = create_font (palette, style);
  g_autofree char *line = g_utf8_make_valid (text, (gssize) strnlen (text, LONGEST_TEXT));

  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, g_strdelimit (line, "\t\n\r", ' '), -1);
  if (width > 0)
    {
      pango_layout_set_width (layout, width * PANGO_SCALE);
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
    }
  pango_font_description_free (font);
  return layout;
}

/* Valid until the next call. */
static PangoLayout *
find_layout (const TsPalette *palette, const char *text, const TsLabelStyle *style, int width)
{
  GHashTable *layouts = get_cache ()->layouts;
  char key[LONGEST_TEXT + 64];
  PangoLayout *layout;

  g_snprintf (key, sizeof key, "%x %d %d %d %.*s",
              palette->font != NULL ? pango_font_description_hash (palette->font) : 0,
              (int) (style->scale * 100), style->bold, width, LONGEST_TEXT, text);
  layout = g_hash_table_lookup (layouts, key);
  if (layout != NULL)
    return layout;

  if (g_hash_table_size (layouts) >= MOST_CACHED)
    g_hash_table_remove_all (layouts);
  layout = create_layout (palette, text, style, width);
  g_hash_table_insert (layouts, g_strdup (key), layout);
  return layout;
}

/* Text that fits shares one layout among all widths. */
static PangoLayout *
place (const TsPalette *palette, const char *text, const TsLabelStyle *style, TsRect *rect)
{
  PangoLayout *layout = find_layout (palette, text, style, 0);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  if (style->max_width != 0 && width > style->max_width)
    {
      layout = find_layout (palette, text, style, (int) MAX (style->max_width, 1));
      pango_layout_get_pixel_size (layout, &width, &height);
    }

  rect->width = style->upright ? height : width;
  rect->height = style->upright ? width : height;
  rect->x = round (rect->x - style->align_x * rect->width);
  rect->y = round (rect->y - style->align_y * rect->height);
  return layout;
}

TsRect
ts_label_measure (const TsPalette *palette, const char *text, const TsLabelStyle *style)
{
  TsRect rect = { 0 };

  place (palette, text, style != NULL ? style : &plain_style, &rect);
  return rect;
}

double
ts_label_get_height (const TsPalette *palette)
{
  return ts_label_measure (palette, "0", NULL).height;
}

TsRect
ts_label_draw (cairo_t *cr, const TsPalette *palette, const char *text, double x, double y,
               const TsLabelStyle *style)
{
  TsRect rect = { x, y };
  PangoLayout *layout;

  style = style != NULL ? style : &plain_style;
  layout = place (palette, text, style, &rect);
  if (!isfinite (x) || !isfinite (y))
    return rect;

  cairo_save (cr);
  cairo_translate (cr, rect.x, style->upright ? rect.y + rect.height : rect.y);
  if (style->upright)
    cairo_rotate (cr, -G_PI / 2);
  ts_color_set_source (cr, style->color != NULL ? *style->color : palette->dim_text, 1);
  cairo_move_to (cr, 0, 0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  cairo_restore (cr);
  return rect;
}

static TsRect
place_bubble (const TsPalette *palette, GStrv lines, const TsLabelStyle *style, double x, double y,
              const TsRect *bounds)
{
  TsRect box = { .height = BUBBLE_PADDING };

  for (int i = 0; lines[i] != NULL; i++)
    {
      TsRect line = ts_label_measure (palette, lines[i], style);

      box.width = MAX (box.width, line.width + 2 * BUBBLE_PADDING);
      box.height += line.height;
    }

  box.x = x + BUBBLE_DISTANCE;
  if (box.x + box.width > bounds->x + bounds->width)
    box.x = x - BUBBLE_DISTANCE - box.width;
  box.x = round (MAX (box.x, bounds->x));
  box.y =
      round (MAX (MIN (y - box.height / 2, bounds->y + bounds->height - box.height), bounds->y));
  return box;
}

void
ts_label_draw_bubble (cairo_t *cr, const TsPalette *palette, const char *text, double x, double y,
                      const TsRect *bounds)
{
  static const TsColor white = { 1, 1, 1 };
  TsLabelStyle style = { .max_width = bounds->width - 2 * BUBBLE_PADDING, .color = &white };
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  TsRect box = place_bubble (palette, lines, &style, x, y, bounds);

  cairo_new_path (cr);
  ts_rect_add_rounded (cr, &box, 6);
  cairo_set_source_rgba (cr, 0.08, 0.08, 0.08, palette->high_contrast ? 1 : 0.88);
  cairo_fill (cr);

  y = box.y + BUBBLE_PADDING / 2;
  for (int i = 0; lines[i] != NULL; i++)
    y += ts_label_draw (cr, palette, lines[i], box.x + BUBBLE_PADDING, y, &style).height;
}

gboolean
ts_rect_contains (const TsRect *rect, double x, double y)
{
  return x >= rect->x && x < rect->x + rect->width && y >= rect->y && y < rect->y + rect->height;
}

void
ts_rect_add_rounded (cairo_t *cr, const TsRect *rect, double radius)
{
  double r = MAX (MIN (radius, MIN (rect->width, rect->height) / 2), 0);
  double right = rect->x + rect->width - r;
  double bottom = rect->y + rect->height - r;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right, rect->y + r, r, -G_PI / 2, 0);
  cairo_arc (cr, right, bottom, r, 0, G_PI / 2);
  cairo_arc (cr, rect->x + r, bottom, r, G_PI / 2, G_PI);
  cairo_arc (cr, rect->x + r, rect->y + r, r, G_PI, 3 * G_PI / 2);
  cairo_close_path (cr);
}

void
ts_rect_fill (cairo_t *cr, TsRect rect, TsColor color, double alpha)
{
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  ts_color_fill (cr, color, alpha);
}
