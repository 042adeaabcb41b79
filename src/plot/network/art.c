#include "plot/network/art.h"

#include "plot/image.h"
#include "plot/pictures/picture.h"

#include <math.h>

#define N_SHADES 128
/* A unit that hardly stirs stays pale, instead of having its noise blown up to full colour. */
#define FAINTEST_MAP 0.1
#define MIN_STRIP 7
#define MAX_WIRED_ROWS 16

/* Colours for the values from @low to @high. */
typedef struct
{
  float low, high;
  guint32 pixels[N_SHADES + 1];
} Shades;

typedef struct
{
  const float *values;
  int width, height;
  int step_x, step_y; /* from one value to the next */
} Cells;

static void
shade_signed (Shades *shades, const TsPalette *palette, double center, double reach)
{
  shades->low = (float) (center - reach);
  shades->high = (float) (center + reach);
  for (int i = 0; i <= N_SHADES; i++)
    shades->pixels[i] = ts_color_pack (ts_palette_diverging (palette, 2.0 * i / N_SHADES - 1));
}

static void
shade_plain (Shades *shades, TsColor from, TsColor to)
{
  shades->low = 0;
  shades->high = 1;
  for (int i = 0; i <= N_SHADES; i++)
    shades->pixels[i] = ts_color_pack (ts_color_mix (from, to, (double) i / N_SHADES));
}

static void
shade_two_classes (Shades *shades, const TsPalette *palette)
{
  shades->low = 0;
  shades->high = 1;
  for (int i = 0; i <= N_SHADES; i++)
    shades->pixels[i] = ts_color_pack (ts_color_mix (palette->background,
                                                     ts_palette_class (palette, 2 * i > N_SHADES),
                                                     fabs (2.0 * i / N_SHADES - 1)));
}

static cairo_surface_t *
color_cells (const Cells *cells, const Shades *shades)
{
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, cells->width, cells->height);
  float factor = N_SHADES / (shades->high - shades->low);

  for (int y = 0; y < cells->height; y++)
    {
      guint32 *row = (gpointer) (cairo_image_surface_get_data (image)
                                 + y * cairo_image_surface_get_stride (image));

      for (int x = 0; x < cells->width; x++)
        {
          float value = cells->values[y * cells->step_y + x * cells->step_x];
          float shade = (value - shades->low) * factor + 0.5F;

          row[x] = shades->pixels[shade > 0 ? (int) MIN (shade, N_SHADES) : 0];
        }
    }
  cairo_surface_mark_dirty (image);
  return image;
}

static void
set_source_cells (cairo_t *cr, const Cells *cells, const Shades *shades, const TsRect *rect,
                  cairo_filter_t filter)
{
  g_autoptr (cairo_surface_t) image = color_cells (cells, shades);
  cairo_matrix_t matrix;

  cairo_set_source_surface (cr, image, 0, 0);
  cairo_matrix_init_scale (&matrix, cells->width / rect->width, cells->height / rect->height);
  cairo_matrix_translate (&matrix, -rect->x, -rect->y);
  cairo_pattern_set_matrix (cairo_get_source (cr), &matrix);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr), filter);
}

/* With the current source. */
static void
fill_framed (const TsNetworkScene *scene, const TsRect *rect, double radius, double frame)
{
  TsRect inner = { rect->x + 0.5, rect->y + 0.5, rect->width - 1, rect->height - 1 };

  ts_rect_add_rounded (scene->cr, &inner, radius);
  cairo_fill_preserve (scene->cr);
  ts_color_stroke (scene->cr, scene->palette->text,
                   scene->palette->high_contrast ? 2 * frame : frame, 1);
}

static double
find_largest (const float *values, int n)
{
  float largest = 0;

  for (int i = 0; i < n; i++)
    largest = MAX (largest, fabsf (values[i]));
  return largest;
}

static gboolean
is_flat (const float *values, int n)
{
  for (int i = 1; i < n; i++)
    if (values[i] != values[0])
      return FALSE;
  return TRUE;
}

/* Outputs take the colours that the decision boundary gives their classes. An input that the plane
 * holds still is grey. */
static void
shade_map (Shades *shades, const TsNetworkScene *scene, TsUnit unit, const float *map)
{
  const TsModel *model = scene->portrait->model;
  int side = scene->portrait->maps->side;
  TsActivation activation =
      unit.tier > 0 ? model->network.activations[unit.tier - 1] : TS_ACTIVATION_LINEAR;
  gboolean is_class =
      unit.tier == model->network.n_layers && model->encoder->task == TS_TASK_CLASSIFY;

  if (is_class && model->encoder->n_outputs == 1)
    shade_two_classes (shades, scene->palette);
  else if (is_class)
    shade_plain (shades, scene->palette->background, ts_palette_class (scene->palette, unit.index));
  else if (activation == TS_ACTIVATION_SIGMOID || activation == TS_ACTIVATION_STEP)
    shade_signed (shades, scene->palette, 0.5, 0.5);
  else if (unit.tier == 0 && is_flat (map, side * side))
    shade_plain (shades, scene->palette->grid, scene->palette->grid);
  else
    shade_signed (shades, scene->palette, 0,
                  fmax (find_largest (map, side * side) * (unit.tier > 0 ? 0.7 : 1), FAINTEST_MAP));
}

static void
set_source_weights (const TsNetworkScene *scene, TsUnit unit, const TsRect *rect)
{
  const TsPictureLayout *layout = scene->portrait->image_layout;
  int width = layout->width;
  g_autofree float *weights = ts_portrait_dup_pattern (scene->portrait, unit.index);
  double scale = ts_weights_measure_scale (weights, layout->n_levels);
  Shades shades;

  /* Weights on red, green and blue are shown as the colour that excites the unit most. */
  if (layout->channels > 1)
    {
      for (int i = 0; i < layout->n_levels; i++)
        weights[i] = (float) fmin (fmax (0.5 + 0.5 * weights[i] / scale, 0), 1);
      ts_picture_set_source (scene->cr, scene->palette, layout, weights, rect);
      return;
    }
  shade_signed (&shades, scene->palette, 0, scale);
  set_source_cells (scene->cr, &(Cells){ weights, width, layout->height, 1, width }, &shades, rect,
                    rect->width > 12 * width ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
}

gboolean
ts_network_art_shows_image (const TsNetworkScene *scene, TsUnit unit)
{
  return unit.tier == 1 && scene->portrait->image_layout != NULL;
}

static void
set_source_unit (const TsNetworkScene *scene, TsUnit unit, const TsRect *rect)
{
  const TsPortrait *portrait = scene->portrait;
  const float *map = ts_unit_maps_get (portrait->maps, unit);
  Shades shades;

  if (ts_network_art_shows_image (scene, unit))
    set_source_weights (scene, unit, rect);
  else if (unit.tier == 0 && portrait->image != NULL)
    ts_picture_set_source (scene->cr, scene->palette, portrait->image_layout, portrait->image,
                           rect);
  else if (map != NULL)
    {
      int side = portrait->maps->side;

      shade_map (&shades, scene, unit, map);
      set_source_cells (scene->cr, &(Cells){ map, side, side, 1, side }, &shades, rect,
                        CAIRO_FILTER_BILINEAR);
    }
  else
    ts_color_set_source (scene->cr, scene->palette->grid, 1);
}

void
ts_network_art_draw_unit (const TsNetworkScene *scene, TsUnit unit, const TsRect *rect)
{
  const TsPictureLayout *image = scene->portrait->image_layout;
  TsRect tile = image != NULL && unit.tier <= 1 ? ts_picture_fit (image, *rect) : *rect;

  set_source_unit (scene, unit, &tile);
  fill_framed (scene, &tile, MIN (MIN (tile.width, tile.height) * 0.16, 7), 0.42);
}

static void
draw_bias (const TsNetworkScene *scene, TsUnit unit, double scale)
{
  TsRect rect = ts_network_layout_get_bias (scene->layout, unit);
  double bias = ts_portrait_get_weight (scene->portrait, unit, TS_SOURCE_BIAS);

  if (rect.width == 0)
    return;

  ts_color_set_source (
      scene->cr, ts_palette_diverging (scene->palette, copysign (sqrt (fabs (bias) / scale), bias)),
      1);
  fill_framed (scene, &rect, rect.width, 0.5);
}

void
ts_network_art_draw_biases (const TsNetworkScene *scene, int tier)
{
  double scale = fmax (ts_network_art_get_edge_scale (scene), 1);

  if (tier == 0 || !scene->portrait->model->settings.biases)
    return;

  for (TsUnit unit = { tier, 0 }; unit.index < scene->layout->stacks[tier].n_shown; unit.index++)
    draw_bias (scene, unit, scale);
}

static void
draw_stack (const TsNetworkScene *scene, int tier)
{
  const TsStack *stack = &scene->layout->stacks[tier];
  int n_tiles = stack->style == TS_STACK_IMAGE ? 1 : stack->n_shown;

  if (stack->tile == 0)
    {
      ts_rect_add_rounded (scene->cr, &stack->area, 2);
      ts_color_fill (scene->cr, scene->palette->dim_text, 0.4);
      return;
    }

  for (int place = 0; place < n_tiles; place++)
    {
      TsUnit unit = ts_network_layout_find_unit (scene->layout, tier, place);
      TsRect rect = ts_network_layout_get_unit (scene->layout, unit);

      ts_network_art_draw_unit (scene, unit, &rect);
    }
  ts_network_art_draw_biases (scene, tier);
}

/* Never under 1, so that small start weights look small and can be seen to grow. */
double
ts_network_art_get_edge_scale (const TsNetworkScene *scene)
{
  double scale = 0;

  for (int layer = 0; layer < scene->layout->network.n_layers; layer++)
    if (scene->layout->links[layer].style == TS_LINK_EDGES)
      scale = fmax (fmax (scale, 1), scene->portrait->pictures->layers[layer].scale);
  return scale;
}

/* Control points at the thirds keep the curve's parameter in step with x, for hit-testing. */
static void
stroke_edge (cairo_t *cr, const TsRect *area, double from, double to, double width)
{
  cairo_set_line_width (cr, width);
  cairo_move_to (cr, area->x, from);
  cairo_curve_to (cr, area->x + area->width / 3, from, area->x + area->width * 2 / 3, to,
                  area->x + area->width, to);
  cairo_stroke (cr);
}

void
ts_network_art_draw_edge (const TsNetworkScene *scene, TsUnit unit, int source, double scale,
                          double emphasis)
{
  const TsNetworkLayout *layout = scene->layout;
  const TsRect *area = &layout->links[unit.tier - 1].area;
  double weight = ts_portrait_get_weight (scene->portrait, unit, source);
  double size = fmin (fabs (weight) / scale, 1);
  double n_edges = layout->network.sizes[unit.tier - 1] * layout->network.sizes[unit.tier];
  double thickest = CLAMP (0.13 * sqrt (area->width * area->height / n_edges), 2.4, 7);
  double faintest = scene->palette->high_contrast || n_edges <= 40 ? 0.45 : 0.16;
  double alpha = faintest + (0.92 - faintest) * size;
  double from = ts_network_layout_follow_edge (layout, unit, source, 0);
  double to = ts_network_layout_follow_edge (layout, unit, source, 1);

  ts_color_set_source (scene->cr,
                       weight == 0 ? scene->palette->dim_text
                                   : ts_palette_diverging (scene->palette, copysign (1, weight)),
                       alpha + (1 - alpha) * emphasis);
  stroke_edge (scene->cr, area, from, to, 0.6 + size * (thickest - 0.6) + 0.8 * emphasis);
}

static void
draw_edges (const TsNetworkScene *scene, int layer, double scale)
{
  const int *sizes = scene->layout->network.sizes;

  for (TsUnit unit = { layer + 1, 0 }; unit.index < sizes[layer + 1]; unit.index++)
    for (int source = 0; source < sizes[layer]; source++)
      ts_network_art_draw_edge (scene, unit, source, scale, 0);
}

/* The heights at which wires meet a stack: those of its rows, or of a few of them. */
static int
list_terminals (const TsNetworkLayout *layout, int tier, double heights[MAX_WIRED_ROWS])
{
  const TsStack *stack = &layout->stacks[tier];
  int n_rows = stack->style == TS_STACK_IMAGE ? 1 : (stack->n_shown - 1) / stack->n_across + 1;
  int n = MIN (n_rows, MAX_WIRED_ROWS);

  for (int i = 0; i < n; i++)
    {
      int row = n > 1 ? i * (n_rows - 1) / (n - 1) : 0;
      TsRect tile = ts_network_layout_get_unit (
          layout, ts_network_layout_find_unit (layout, tier, row * stack->n_across));

      heights[i] = tile.y + tile.height / 2;
    }
  return n;
}

/* Where the weights are shown as pictures, faint wires say that each unit still feeds every next.
 */
static void
draw_wires (const TsNetworkScene *scene, int layer)
{
  const TsRect *sources = &scene->layout->stacks[layer].area;
  TsRect gap = { .x = sources->x + sources->width };
  double from[MAX_WIRED_ROWS], to[MAX_WIRED_ROWS];
  int n_from = list_terminals (scene->layout, layer, from);
  int n_to = list_terminals (scene->layout, layer + 1, to);
  double alpha = CLAMP (0.75 / sqrt (n_from * n_to), 0.07, 0.25);

  gap.width = scene->layout->stacks[layer + 1].area.x - gap.x;
  ts_color_set_source (scene->cr, scene->palette->text,
                       scene->palette->high_contrast ? 2 * alpha : alpha);
  for (int i = 0; i < n_from; i++)
    for (int k = 0; k < n_to; k++)
      stroke_edge (scene->cr, &gap, from[i], to[k], 0.8);
}

static Cells
orient_matrix (const TsNetworkScene *scene, int layer)
{
  const TsWeightPictures *pictures = scene->portrait->pictures;
  const float *values = pictures->layers[layer].cells;
  int n_sources = pictures->orders[layer].n_cells;
  int n_units = pictures->orders[layer + 1].n_cells;

  if (scene->layout->links[layer].by_source)
    return (Cells){ values, n_units, n_sources, n_sources, 1 };
  return (Cells){ values, n_sources, n_units, 1, n_sources };
}

static void
fill_matrix (const TsNetworkScene *scene, const Cells *cells, const Shades *shades,
             const TsRect *rect)
{
  set_source_cells (scene->cr, cells, shades, rect, CAIRO_FILTER_NEAREST);
  fill_framed (scene, rect, 2, 0.2);
}

/* Beside a list, each unit gets a strip of its own weights. */
static void
draw_matrix (const TsNetworkScene *scene, int layer)
{
  const TsLink *link = &scene->layout->links[layer];
  int tier = link->by_source ? layer : layer + 1;
  const TsStack *stack = &scene->layout->stacks[tier];
  Cells cells = orient_matrix (scene, layer);
  Shades shades;

  shade_signed (&shades, scene->palette, 0, scene->portrait->pictures->layers[layer].scale);
  if (stack->style != TS_STACK_LIST || stack->tile < MIN_STRIP)
    {
      fill_matrix (scene, &cells, &shades, &link->area);
      return;
    }

  for (TsUnit unit = { tier, 0 }; unit.index < stack->n_shown; unit.index++)
    {
      Cells strip = { cells.values + unit.index * cells.step_y, cells.width, 1, cells.step_x, 0 };
      TsRect band = ts_network_layout_get_band (scene->layout, scene->portrait, layer, unit);

      fill_matrix (scene, &strip, &shades, &band);
    }
}

void
ts_network_art_draw (const TsNetworkScene *scene)
{
  const TsNetworkLayout *layout = scene->layout;
  double scale = ts_network_art_get_edge_scale (scene);

  for (int layer = 0; layer < layout->network.n_layers; layer++)
    {
      if (layout->links[layer].style == TS_LINK_EDGES)
        draw_edges (scene, layer, scale);
      else
        draw_wires (scene, layer);
      if (layout->links[layer].style == TS_LINK_MATRIX)
        draw_matrix (scene, layer);
    }

  for (int tier = 0; tier <= layout->network.n_layers; tier++)
    draw_stack (scene, tier);
}
