#include "plot/network/legend.h"

#include "base/display.h"

#include <glib/gi18n.h>

#define GAP 6.0
#define WEDGE_WIDTH 30.0

/* These return where the legend goes on. */
static double
add_text (const TsNetworkScene *scene, const char *text, double x)
{
  const TsRect *band = &scene->layout->legend;
  TsLabelStyle style = { .align_y = 0.5, .scale = TS_NETWORK_SMALL_TEXT };
  double end = x + ts_label_measure (scene->palette, text, &style).width;

  if (end <= band->x + band->width)
    ts_label_draw (scene->cr, scene->palette, text, x, band->y + band->height / 2, &style);
  return end + GAP;
}

static double
add_wedges (const TsNetworkScene *scene, double x)
{
  double y = scene->layout->legend.y + scene->layout->legend.height / 2;

  for (int sign = -1; sign <= 1; sign += 2)
    {
      cairo_move_to (scene->cr, x + WEDGE_WIDTH, y);
      cairo_rel_line_to (scene->cr, sign * WEDGE_WIDTH, -3.5);
      cairo_rel_line_to (scene->cr, 0, 7);
      ts_color_fill (scene->cr, ts_palette_diverging (scene->palette, sign), 1);
    }
  return x + 2 * WEDGE_WIDTH + GAP;
}

static double
add_bias (const TsNetworkScene *scene, double x)
{
  const TsRect *band = &scene->layout->legend;
  double text_width = ts_label_measure (scene->palette, _ ("Bias"), NULL).width;

  if (x + 12 + text_width > band->x + band->width)
    return x;

  cairo_new_sub_path (scene->cr);
  cairo_arc (scene->cr, x + 4, band->y + band->height / 2, 3.5, 0, 2 * G_PI);
  ts_color_stroke (scene->cr, scene->palette->dim_text, 1, 1);
  return add_text (scene, _ ("Bias"), x + 12) + 2 * GAP;
}

static const char *
explain_tiles (const TsNetworkScene *scene)
{
  if (scene->portrait->image_side > 0)
    return _ ("First layer: the pattern that each unit has learned");
  for (int tier = 1; tier < scene->layout->network.n_layers; tier++)
    if (scene->layout->stacks[tier].style == TS_STACK_GRID)
      return _ ("Squares are units, stripes their averaged weights");
  return scene->portrait->maps != NULL ? _ ("Squares map each unit’s output") : "";
}

void
ts_network_legend_draw (const TsNetworkScene *scene)
{
  const TsNetworkLayout *layout = scene->layout;
  double scale = ts_network_art_get_edge_scale (scene);
  g_autofree char *size =
      scale > 0 ? ts_display_number (scale, scale < 100 ? 2 : 3) : g_strdup ("");
  g_autofree char *low = g_strconcat ("−", size, NULL);
  g_autofree char *high = g_strconcat ("+", size, NULL);
  TsRect bias = ts_network_layout_get_bias (layout, (TsUnit){ layout->network.n_layers, 0 });
  double x = add_text (scene, _ ("Weight"), layout->legend.x);

  x = add_wedges (scene, add_text (scene, low, x));
  x = add_text (scene, high, x) + 2 * GAP;
  if (scene->portrait->model->settings.biases && bias.width > 0)
    x = add_bias (scene, x);
  add_text (scene, explain_tiles (scene), x);
}
