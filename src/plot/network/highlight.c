#include "plot/network/network.h"

#include "analysis/stepper/formula.h"
#include "base/display.h"

#include <glib/gi18n.h>
#include <math.h>

#define CARD_PADDING 8.0
#define CARD_PICTURE 148.0
#define CARD_LINE 15.0
#define SHORT_DIGITS 3

static void
outline (const TsNetworkScene *scene, TsRect rect, double radius)
{
  TsRect around = { rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2 };

  ts_rect_add_rounded (scene->cr, &around, radius);
  ts_color_stroke (scene->cr, scene->palette->text, 1, MIN (rect.width, rect.height) < 6 ? 1 : 2);
}

static void
outline_unit (const TsNetworkScene *scene, TsUnit unit)
{
  TsRect rect = ts_network_layout_get_unit (scene->layout, unit);

  outline (scene, rect, MIN (rect.width * 0.16, 7) + 1);
}

static void
fade_edges (const TsNetworkScene *scene, int layer)
{
  const TsRect *area = &scene->layout->links[layer].area;

  ts_rect_fill (scene->cr, (TsRect){ area->x, area->y, area->width, area->height },
                scene->palette->background, 0.74);
  ts_network_art_draw_biases (scene, layer + 1);
}

/* The weights of @layer that lead into or out of @unit. */
static void
highlight_weights (const TsNetworkScene *scene, int layer, TsUnit unit)
{
  gboolean outgoing = layer == unit.tier;
  int n_others = scene->layout->network.sizes[outgoing ? layer + 1 : layer];
  double scale = ts_network_art_get_edge_scale (scene);

  if (scene->layout->links[layer].style == TS_LINK_MATRIX)
    outline (scene, ts_network_layout_get_band (scene->layout, scene->portrait, layer, unit), 2);

  /* Edges so few that they carry numbers need no picking out. */
  if (scene->layout->links[layer].style != TS_LINK_EDGES
      || scene->layout->links[layer].number_at > 0)
    return;

  fade_edges (scene, layer);
  for (int other = 0; other < n_others; other++)
    ts_network_art_draw_edge (scene, outgoing ? (TsUnit){ layer + 1, other } : unit,
                              outgoing ? unit.index : other, scale, 1);
}

static void
highlight_weight (const TsNetworkScene *scene, TsUnit unit, int source)
{
  int layer = unit.tier - 1;
  TsUnit from = { layer, source };

  if (scene->layout->links[layer].style == TS_LINK_EDGES)
    {
      fade_edges (scene, layer);
      ts_network_art_draw_edge (scene, unit, source, ts_network_art_get_edge_scale (scene), 1);
    }
  else if (scene->layout->links[layer].style == TS_LINK_MATRIX)
    {
      TsRect a = ts_network_layout_get_band (scene->layout, scene->portrait, layer, from);
      TsRect b = ts_network_layout_get_band (scene->layout, scene->portrait, layer, unit);

      outline (scene, ts_network_layout_cross_bands (&a, &b), 1);
    }
  outline_unit (scene, from);
}

void
ts_network_highlight_draw (const TsNetworkScene *scene, const TsNetworkHit *hit)
{
  TsUnit unit = hit->unit;

  if (hit->kind == TS_HIT_WEIGHT && hit->source != TS_SOURCE_BIAS)
    highlight_weight (scene, unit, hit->source);
  if (hit->kind == TS_HIT_UNIT && unit.tier > 0)
    highlight_weights (scene, unit.tier - 1, unit);
  if (hit->kind == TS_HIT_UNIT && unit.tier < scene->layout->network.n_layers)
    highlight_weights (scene, unit.tier, unit);
  outline_unit (scene, unit);
}

static void
append_value (GString *text, const char *format, double value)
{
  g_autofree char *number = ts_display_number (value, TS_FORMULA_DIGITS);
  g_autofree char *line = g_strdup_printf (format, number);

  g_string_append_printf (text, "\n%s", line);
}

static void
append_range (GString *text, const TsUnitMaps *maps, const float *map)
{
  float low = map[0];
  float high = map[0];
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;

  for (int i = 1; i < maps->side * maps->side; i++)
    {
      low = MIN (low, map[i]);
      high = MAX (high, map[i]);
    }
  from = ts_display_number (low, SHORT_DIGITS);
  to = ts_display_number (high, SHORT_DIGITS);
  g_string_append_c (text, '\n');

  /* Translators: the lowest and the highest output of a unit across its heat map. */
  g_string_append_printf (text, _ ("From %s to %s"), from, to);
}

static void
describe_unit (GString *text, const TsPortrait *portrait, TsUnit unit)
{
  const float *map = ts_unit_maps_get (portrait->maps, unit);
  const char *letter;
  double value = ts_portrait_get_row_value (portrait, unit, &letter);

  if (map != NULL && (portrait->image_layout == NULL || unit.tier > 1))
    append_range (text, portrait->maps, map);
  if (unit.tier > 0 && portrait->model->settings.biases)
    append_value (text, _ ("Bias %s"), ts_portrait_get_weight (portrait, unit, TS_SOURCE_BIAS));
  if (letter != NULL)
    {
      g_autofree char *format = g_strconcat (letter, " %s", NULL);

      append_value (text, format, value);
    }
  else if (!isnan (value))
    append_value (text, _ ("This row %s"), value);
  if (unit.tier == 0 && ts_folding_is_folded (portrait->folding, unit.index))
    g_string_append_printf (text, "\n%s", _ ("Open to see its inputs"));
}

char *
ts_network_highlight_describe (const TsPortrait *portrait, const TsNetworkHit *hit)
{
  g_autofree char *name = ts_unit_dup_name (hit->unit, portrait->model);
  g_autofree char *from = NULL;
  GString *text = g_string_new (NULL);
  gboolean is_bias = hit->source == TS_SOURCE_BIAS;

  if (hit->kind == TS_HIT_WEIGHT && !is_bias)
    {
      int source = hit->unit.tier > 1
                       ? hit->source
                       : ts_folding_find_feature (portrait->folding, hit->source, hit->unit.index);

      from = ts_unit_dup_name ((TsUnit){ hit->unit.tier - 1, source }, portrait->folding->model);
      g_string_printf (text, "%s → ", from);
    }
  g_string_append (text, name);
  g_strdelimit (text->str, "\n", ' ');

  if (hit->kind == TS_HIT_UNIT)
    describe_unit (text, portrait, hit->unit);
  else
    append_value (text, is_bias ? _ ("Bias %s") : _ ("Weight %s"),
                  ts_portrait_get_weight (portrait, hit->unit, hit->source));
  return g_string_free (text, FALSE);
}

/* At the far side of the picture, where it hides few of the unit's own edges. */
static TsRect
place_card (const TsNetworkLayout *layout, TsUnit unit, double width, double height)
{
  TsRect tile = ts_network_layout_get_unit (layout, unit);
  gboolean high = tile.y + tile.height / 2 < layout->body.y + layout->body.height / 2;
  gboolean right = tile.x + tile.width + 16 + width <= layout->width;
  double y = high ? tile.y + tile.height + 24 : tile.y - 24 - height;
  double x = right ? layout->width : 0;

  return (TsRect){ round (MAX (MIN (x, layout->width - width - 4), 4)),
                   round (MAX (MIN (y, layout->height - height - 4), 4)), width, height };
}

static void
draw_card (const TsNetworkScene *scene, const TsRect *card)
{
  for (int spread = 1; spread <= 4; spread++)
    {
      TsRect shadow = { card->x - spread, card->y - spread + 1, card->width + 2 * spread,
                        card->height + 2 * spread };

      ts_rect_add_rounded (scene->cr, &shadow, 10 + spread);
      cairo_set_source_rgba (scene->cr, 0, 0, 0, scene->palette->dark ? 0.1 : 0.04);
      cairo_fill (scene->cr);
    }
  ts_rect_add_rounded (scene->cr, card, 10);
  ts_color_set_source (scene->cr, scene->palette->background, 1);
  cairo_fill_preserve (scene->cr);
  ts_color_stroke (scene->cr, scene->palette->grid, 1, 1);
}

static void
draw_enlarged (const TsNetworkScene *scene, TsUnit unit, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  double rest = g_strv_length (lines) * CARD_LINE + 2.5 * CARD_PADDING;
  double side = floor (CLAMP (scene->layout->height - rest - 8, 40, CARD_PICTURE));
  TsRect card = place_card (scene->layout, unit, CARD_PICTURE + 2 * CARD_PADDING, side + rest);
  TsRect picture = { round (card.x + (card.width - side) / 2), card.y + CARD_PADDING, side, side };

  draw_card (scene, &card);
  ts_network_art_draw_unit (scene, unit, &picture);
  for (int i = 0; lines[i] != NULL; i++)
    ts_label_draw (scene->cr, scene->palette, lines[i], card.x + CARD_PADDING,
                   picture.y + side + CARD_PADDING / 2 + i * CARD_LINE,
                   &(TsLabelStyle){ .max_width = CARD_PICTURE,
                                    .bold = i == 0,
                                    .color = i == 0 ? &scene->palette->text : NULL });
}

void
ts_network_highlight_draw_readout (const TsNetworkScene *scene, const TsNetworkHit *hit, double x,
                                   double y)
{
  g_autofree char *text = ts_network_highlight_describe (scene->portrait, hit);

  if (hit->kind == TS_HIT_UNIT
      && (ts_unit_maps_get (scene->portrait->maps, hit->unit) != NULL
          || ts_network_art_shows_image (scene, hit->unit)
          || (hit->unit.tier == 0 && scene->portrait->image != NULL)))
    draw_enlarged (scene, hit->unit, text);
  else
    ts_label_draw_bubble (scene->cr, scene->palette, text, x, y,
                          &(TsRect){ 4, 0, scene->layout->width - 8, scene->layout->height });
}
