#include "plot/network/network.h"

#include "base/display.h"
#include "plot/network/art.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define GAP 6.0
#define WEDGE_WIDTH 30.0

static double
get_middle (const TsRect *rect)
{
  return rect->x + rect->width / 2;
}

static gboolean
fits (const TsPalette *palette, const char *text, TsLabelStyle style)
{
  double room = style.max_width;

  style.max_width = 0;
  return ts_label_measure (palette, text, &style).width <= room;
}

/* Of "Embarked = C", it is the end that tells one input from the next. */
static char *
shorten_name (const TsPalette *palette, const char *name, const TsLabelStyle *style)
{
  const char *level = strstr (name, " = ");

  if (level == NULL || fits (palette, name, *style))
    return g_strdup (name);

  for (glong n = MIN (g_utf8_pointer_to_offset (name, level) - 1, 12); n >= 2; n--)
    {
      g_autofree char *start = g_utf8_substring (name, 0, n);
      g_autofree char *brief = g_strconcat (start, "…", level, NULL);

      if (fits (palette, brief, *style))
        return g_steal_pointer (&brief);
    }
  return g_strdup (level + strlen (" = "));
}

static void
draw_name (const TsNetworkScene *scene, TsUnit unit, gboolean with_tick)
{
  g_auto (GStrv) lines = ts_network_layout_wrap_name (scene->portrait->model, unit);
  int n_lines = (int) g_strv_length (lines);
  TsRect rect = ts_network_layout_get_unit (scene->layout, unit);
  double x = unit.tier == 0 ? rect.x - GAP : rect.x + rect.width + GAP;
  double y = rect.y + rect.height / 2;
  TsLabelStyle style = {
    .align_x = unit.tier == 0,
    .align_y = 0.5,
    .max_width = unit.tier == 0 ? scene->layout->input_names : scene->layout->output_names,
    .scale = scene->layout->stacks[unit.tier].pitch < TS_NETWORK_LINE ? TS_NETWORK_SMALL_TEXT : 1,
    .color = &scene->palette->text,
  };
  g_autofree char *first = shorten_name (scene->palette, lines[0], &style);

  for (int i = 0; i < n_lines; i++)
    ts_label_draw (scene->cr, scene->palette, i == 0 ? first : lines[i], x,
                   y + (i - (n_lines - 1) / 2.0) * TS_NETWORK_LINE, &style);
  if (with_tick)
    {
      ts_rect_fill (scene->cr, (TsRect){ unit.tier == 0 ? x + 2 : x - GAP, floor (y), GAP - 2, 1 },
                    scene->palette->dim_text, 1);
    }
}

/* Where not all names fit, those of the inputs with the largest weights go first. */
static void
draw_names (const TsNetworkScene *scene, int tier)
{
  const TsStack *stack = &scene->layout->stacks[tier];
  gboolean crowded = stack->tile == 0 || stack->pitch < TS_NETWORK_LINE - 3.5;
  int reach = crowded ? (int) ceil ((TS_NETWORK_LINE + 2) / stack->pitch) - 1 : 0;
  g_autofree gboolean *covered = g_new0 (gboolean, stack->n_shown);

  for (int i = 0; i < stack->n_shown; i++)
    {
      int index = tier == 0 ? scene->portrait->pictures->heaviest_inputs[i] : i;

      if (covered[index])
        continue;

      draw_name (scene, (TsUnit){ tier, index }, crowded);
      for (int near = MAX (index - reach, 0); near <= MIN (index + reach, stack->n_shown - 1);
           near++)
        covered[near] = TRUE;
    }
}

static char *
describe_tier (const TsNetworkScene *scene, int tier)
{
  const TsNetwork *network = &scene->layout->network;
  const TsPictureLayout *image = scene->portrait->image_layout;

  if (tier > 0)
    return g_strdup_printf ("%d · %s", network->sizes[tier],
                            ts_tier_get_activation_label (tier, network));
  if (image != NULL)
    return g_strdup_printf (image->channels > 1 ? "%d × %d × 3" : "%d × %d", image->width,
                            image->height);
  return g_strdup_printf ("%d", scene->portrait->folding->model->network.sizes[0]);
}

static double
measure_caption_room (const TsNetworkLayout *layout, int tier)
{
  double middle = get_middle (&layout->stacks[tier].area);
  double room = 2 * MIN (middle, layout->width - middle);

  if (tier > 0)
    room = MIN (room, middle - get_middle (&layout->stacks[tier - 1].area));
  if (tier < layout->network.n_layers)
    room = MIN (room, get_middle (&layout->stacks[tier + 1].area) - middle);
  return room - GAP;
}

static gboolean
draw_if_fits (const TsNetworkScene *scene, const char *text, int tier, double y,
              const TsLabelStyle *style)
{
  if (ts_label_measure (scene->palette, text, style).width
      > measure_caption_room (scene->layout, tier))
    return FALSE;

  ts_label_draw (scene->cr, scene->palette, text, get_middle (&scene->layout->stacks[tier].area), y,
                 style);
  return TRUE;
}

static const TsLabelStyle tier_name_style = { .align_x = 0.5, .bold = TRUE };

/* Naming only some of the hidden layers would look like a mistake. */
static gboolean
hidden_names_fit (const TsNetworkScene *scene)
{
  for (int tier = 1; tier < scene->layout->network.n_layers; tier++)
    {
      g_autofree char *name = ts_tier_dup_name (tier, &scene->layout->network);

      if (ts_label_measure (scene->palette, name, &tier_name_style).width
          > measure_caption_room (scene->layout, tier))
        return FALSE;
    }
  return TRUE;
}

static void
draw_caption (const TsNetworkScene *scene, int tier)
{
  const TsNetwork *network = &scene->layout->network;
  const TsRect *band = &scene->layout->captions;
  gboolean two_lines = band->height > TS_NETWORK_LINE;
  double last_line = band->y + band->height - TS_NETWORK_LINE;
  g_autofree char *name = ts_tier_dup_name (tier, network);
  g_autofree char *detail = describe_tier (scene, tier);
  g_autofree char *size = g_strdup_printf ("%d", network->sizes[tier]);
  TsLabelStyle small = { .align_x = 0.5, .scale = TS_NETWORK_SMALL_TEXT };

  if (two_lines && (tier == 0 || tier == network->n_layers || hidden_names_fit (scene)))
    draw_if_fits (scene, name, tier, band->y, &tier_name_style);
  if (!draw_if_fits (scene, two_lines || tier > 0 ? detail : name, tier, last_line + 1, &small))
    draw_if_fits (scene, size, tier, last_line + 1, &small);
}

static void
draw_remainder (const TsNetworkScene *scene, int tier)
{
  const TsStack *stack = &scene->layout->stacks[tier];
  int n_left = scene->layout->network.sizes[tier] - stack->n_shown;
  gboolean all_idle = stack->n_shown == scene->portrait->pictures->orders[tier].n_units;
  g_autofree char *text = g_strdup_printf (
      /* Translators: below a layer of the network, the number of its units that do nothing. */
      all_idle ? ngettext ("%d unused", "%d unused", n_left)
               /* Translators: below a layer of the network, the number of its units that are not
                  drawn. */
               : ngettext ("%d more", "%d more", n_left),
      n_left);
  g_autofree char *brief = g_strdup_printf ("+%d", n_left);
  TsLabelStyle style = { .align_x = 0.5, .scale = TS_NETWORK_SMALL_TEXT };
  double y = stack->area.y + stack->area.height;

  if (stack->style == TS_STACK_GRID && n_left > 0 && !draw_if_fits (scene, text, tier, y, &style))
    draw_if_fits (scene, brief, tier, y, &style);
}

static void
draw_chip (const TsNetworkScene *scene, const char *text, double x, double y, gboolean strong)
{
  const TsPalette *palette = scene->palette;
  TsLabelStyle style = { .align_x = 0.5,
                         .align_y = 0.5,
                         .scale = TS_NETWORK_SMALL_TEXT,
                         .color = strong ? &palette->background : &palette->text };
  double width = ts_label_measure (palette, text, &style).width + 7;

  ts_rect_add_rounded (
      scene->cr,
      &(TsRect){ round (x - width / 2), round (y - TS_NETWORK_LINE / 2), width, TS_NETWORK_LINE },
      5);
  ts_color_fill (scene->cr, strong ? palette->text : palette->background, 0.88);
  ts_label_draw (scene->cr, palette, text, x, y, &style);
}

static char *
format_weight (const TsNetworkScene *scene, TsUnit unit, int source)
{
  double weight = ts_portrait_get_weight (scene->portrait, unit, source);

  return ts_display_number (round (weight * 1000) / 1000, 3);
}

static void
draw_bias_numbers (const TsNetworkScene *scene, int tier)
{
  const TsStack *stack = &scene->layout->stacks[tier];

  if (!scene->portrait->model->settings.biases
      || stack->pitch - stack->tile < 2.5 * TS_NETWORK_LINE)
    return;

  for (TsUnit unit = { tier, 0 }; unit.index < stack->n_shown; unit.index++)
    {
      TsRect dot = ts_network_layout_get_bias (scene->layout, unit);
      g_autofree char *text = format_weight (scene, unit, TS_SOURCE_BIAS);

      draw_chip (scene, text, get_middle (&dot), dot.y + dot.height + TS_NETWORK_LINE / 2 + 1,
                 FALSE);
    }
}

static void
draw_weight_numbers (const TsNetworkScene *scene, int layer)
{
  const TsLink *link = &scene->layout->links[layer];
  const int *sizes = scene->layout->network.sizes;

  for (TsUnit unit = { layer + 1, 0 }; unit.index < sizes[layer + 1]; unit.index++)
    for (int source = 0; source < sizes[layer]; source++)
      {
        g_autofree char *text = format_weight (scene, unit, source);

        if (layer == 0 && ts_folding_is_folded (scene->portrait->folding, source))
          continue;
        draw_chip (scene, text, link->area.x + link->number_at * link->area.width,
                   ts_network_layout_follow_edge (scene->layout, unit, source, link->number_at),
                   FALSE);
      }
  draw_bias_numbers (scene, layer + 1);
}

/* Fades all but the layer that the stepper is at, with the tiers on either side of it. */
static void
draw_spotlight (const TsNetworkScene *scene)
{
  const TsNetworkLayout *layout = scene->layout;
  int layer = scene->portrait->passage.layer;
  int last_tier = MIN (layer + 1, layout->network.n_layers);
  const TsRect *first = &layout->stacks[MAX (layer, 0)].area;
  const TsRect *last = &layout->stacks[last_tier].area;
  TsRect lit = { first->x - 8, layout->body.y - 3, last->x + last->width - first->x + 16,
                 layout->body.height + 6 };

  cairo_save (scene->cr);
  ts_rect_add_rounded (scene->cr, &lit, 10);
  ts_color_set_source (scene->cr, scene->palette->accent, 0.07);
  cairo_fill_preserve (scene->cr);
  cairo_rectangle (scene->cr, 0, 0, layout->width, layout->height);
  cairo_set_fill_rule (scene->cr, CAIRO_FILL_RULE_EVEN_ODD);
  ts_color_fill (scene->cr, scene->palette->background, 0.62);
  cairo_restore (scene->cr);
}

static void
draw_row_values (const TsNetworkScene *scene, int tier)
{
  const TsStack *stack = &scene->layout->stacks[tier];
  double room = measure_caption_room (scene->layout, tier);
  int layer = scene->portrait->passage.layer;

  if (stack->n_across != 1 || stack->pitch < TS_NETWORK_LINE
      || (room < 50 && tier != MIN (layer + 1, scene->layout->network.n_layers)))
    return;

  for (int place = 0; place < stack->n_shown; place++)
    {
      TsUnit unit = ts_network_layout_find_unit (scene->layout, tier, place);
      const char *letter;
      double value = ts_portrait_get_row_value (scene->portrait, unit, &letter);
      TsRect rect = ts_network_layout_get_unit (scene->layout, unit);
      g_autofree char *number = ts_display_number (value, letter != NULL ? 2 : 3);
      g_autofree char *text =
          letter != NULL ? g_strjoin (" ", letter, number, NULL) : g_strdup (number);
      gboolean above = stack->pitch - stack->tile >= TS_NETWORK_LINE + 8;
      double inset = tier == 0 ? 1 : tier == scene->layout->network.n_layers ? -1 : 0;
      double overhang = MAX (ts_label_measure (scene->palette, text, NULL).width - rect.width, 0);

      if (!isnan (value))
        draw_chip (scene, text, get_middle (&rect) + (above ? 0 : inset * overhang / 2),
                   above ? rect.y - TS_NETWORK_LINE / 2 - 2 : rect.y + rect.height / 2, TRUE);
    }
}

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
  if (scene->portrait->image_layout != NULL)
    return _ ("First layer: the pattern that each unit has learned");
  for (int tier = 1; tier < scene->layout->network.n_layers; tier++)
    if (scene->layout->stacks[tier].style == TS_STACK_GRID)
      return _ ("Squares are units, stripes their averaged weights");
  return scene->portrait->maps != NULL ? _ ("Squares map each unit’s output") : "";
}

/* The line below a network's picture that says how to read it. What does not fit is left out. */
static void
draw_legend (const TsNetworkScene *scene)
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

void
ts_network_plot_annotate (const TsNetworkScene *scene)
{
  const TsNetworkLayout *layout = scene->layout;
  int n_layers = layout->network.n_layers;

  for (int layer = 0; layer < n_layers; layer++)
    if (layout->links[layer].number_at > 0)
      draw_weight_numbers (scene, layer);
  if (scene->portrait->trace != NULL)
    draw_spotlight (scene);

  for (int tier = 0; tier <= n_layers; tier++)
    {
      draw_caption (scene, tier);
      draw_remainder (scene, tier);
      if (scene->portrait->trace != NULL)
        draw_row_values (scene, tier);
    }
  if (layout->stacks[0].style == TS_STACK_LIST)
    draw_names (scene, 0);
  draw_names (scene, n_layers);
  draw_legend (scene);
}

void
ts_network_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                      gpointer portrait)
{
  TsNetworkLayout layout;
  TsNetworkScene scene = { cr, palette, portrait, &layout };

  ts_network_layout_init (&layout, scene.portrait->model, scene.portrait->image_layout != NULL,
                          palette, width, height);
  ts_network_layout_fill_grids (&layout, scene.portrait);
  ts_network_art_draw (&scene);
  ts_network_plot_annotate (&scene);
}
