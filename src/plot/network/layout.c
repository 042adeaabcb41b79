#include "plot/network/layout.h"

#include <math.h>

#define MARGIN 12.0
#define NAME_GAP 6.0
#define MAX_PITCH 136.0
#define MAX_TILE 52.0
#define MIN_TILE_PITCH 7.0
#define MAP_PITCH 38.0
#define IMAGE_PITCH 31.0
#define STRIP_HEIGHT 14.0
#define REMAINDER_WIDTH 60.0
#define MAX_GRID_MAPS 32
#define MAX_MEASURED_NAMES 48
#define MAX_LAYER_EDGES 520
#define MAX_EDGES 1100
#define MIN_EDGE_LENGTH 16.0
#define MAX_NUMBERED_EDGES 16
#define NUMBER_AT 0.3

GStrv
ts_network_layout_wrap_name (const TsModel *model, TsUnit unit)
{
  g_autofree char *plain = ts_unit_dup_name (unit, model);
  g_autoptr (GString) name =
      g_string_new (plain[0] != '\0' ? g_strdelimit (plain, "\n", ' ') : " ");

  if (model->network.sizes[unit.tier] == 1)
    g_string_replace (name, " = ", "\n= ", 1);
  return g_strsplit (name->str, "\n", -1);
}

static double
measure_names (const TsModel *model, int tier, const TsPalette *palette, double limit)
{
  int n = model->network.sizes[tier];
  double width = 0;

  for (int i = 0; i < n; i += 1 + n / MAX_MEASURED_NAMES)
    {
      g_auto (GStrv) lines = ts_network_layout_wrap_name (model, (TsUnit){ tier, i });

      for (int line = 0; lines[line] != NULL; line++)
        width = fmax (width, ts_label_measure (palette, lines[line], NULL).width);
    }
  return ceil (MIN (width + 1, limit));
}

static void
divide_height (TsNetworkLayout *layout)
{
  double width = MAX (layout->width - 2 * MARGIN, 1);
  gboolean roomy = layout->height >= 260;
  double top = (roomy ? 2 : 1) * TS_NETWORK_LINE + (roomy ? 10 : 4);
  double bottom = TS_NETWORK_LINE + (roomy ? 16 : 8);

  layout->captions = (TsRect){ MARGIN, 1, width, (roomy ? 2 : 1) * TS_NETWORK_LINE };
  layout->body = (TsRect){ MARGIN, top, width, MAX (layout->height - top - bottom, 1) };
  layout->legend = (TsRect){ MARGIN, layout->height - TS_NETWORK_LINE - (roomy ? 8 : 4), width,
                             TS_NETWORK_LINE };
}

static void
choose_stack_styles (TsNetworkLayout *layout, gboolean image)
{
  const TsNetwork *network = &layout->network;

  for (int tier = 1; tier < network->n_layers; tier++)
    if (network->sizes[tier] > TS_MAX_NARROW_UNITS || (image && tier == 1))
      layout->stacks[tier].style = TS_STACK_GRID;
  if (image)
    layout->stacks[0].style = TS_STACK_IMAGE;
}

static int
count_edges (const TsNetwork *network, int layer)
{
  return (int) MIN ((gint64) network->sizes[layer] * network->sizes[layer + 1], G_MAXINT16);
}

static void
choose_link_styles (TsNetworkLayout *layout, double span)
{
  const TsNetwork *network = &layout->network;
  gboolean roomy = span / network->n_layers >= MIN_EDGE_LENGTH * 1.6;
  int budget = MAX_EDGES;

  for (int layer = 0; layer < network->n_layers; layer++)
    {
      TsLink *link = &layout->links[layer];
      gboolean from_list = layout->stacks[layer].style == TS_STACK_LIST;
      gboolean to_list = layout->stacks[layer + 1].style == TS_STACK_LIST;
      int n_edges = count_edges (network, layer);
      int longest = MAX (network->sizes[layer], network->sizes[layer + 1]);

      if (layout->stacks[layer].style == TS_STACK_IMAGE)
        link->style = TS_LINK_IMAGES;
      else if (from_list && to_list && (roomy || n_edges <= 25)
               && n_edges <= MIN (budget, MAX_LAYER_EDGES) && longest <= TS_MAX_MAPS)
        budget -= n_edges;
      else
        link->style = TS_LINK_MATRIX;
      link->by_source = from_list && (layer == 0 || !to_list);
    }
}

static void
size_list (TsStack *stack, int n_units, const TsRect *body, double max_width, double min_pitch)
{
  stack->n_shown = n_units;
  stack->n_across = 1;
  stack->pitch = MIN (body->height / n_units, MAX_PITCH);
  if (stack->pitch >= min_pitch && n_units <= TS_MAX_MAPS)
    stack->tile = MAX (floor (MIN (stack->pitch * 0.86, max_width)), 2);
  stack->area.width = stack->tile > 0 ? stack->tile : MIN (4, max_width);
  stack->area.height = stack->pitch * n_units;
}

/* The largest tiles that show all the units; failing that, as many as stay readable. */
static void
size_grid (TsStack *stack, int n_units, const TsRect *body, double width, gboolean images)
{
  int wanted = MIN (n_units, images ? TS_MAX_MAPS : MAX_GRID_MAPS);
  int n_down = 0;

  for (int across = 1; across == 1 || width / across >= (images ? IMAGE_PITCH : MAP_PITCH);
       across++)
    {
      stack->n_across = across;
      stack->pitch = MAX (floor (MIN (width / across, MAX_TILE * (images ? 1.3 : 0.9))), 2);
      n_down = MAX ((int) ((body->height - TS_NETWORK_LINE) / stack->pitch), 1);
      if (across * n_down >= wanted)
        break;
    }
  stack->n_shown = MIN (wanted, stack->n_across * n_down);
  if (stack->n_shown < n_units)
    stack->n_shown -= stack->n_shown % stack->n_across;
  n_down = (stack->n_shown + stack->n_across - 1) / stack->n_across;
  stack->tile = floor (stack->pitch * (images ? 0.86 : 0.68));
  stack->area.width = stack->pitch * (stack->n_across - 1) + stack->tile;
  stack->area.height = stack->pitch * n_down;
}

/* Grids and links share the width that lists leave, in these proportions. */
static double
weigh_grid (const TsNetworkLayout *layout, int tier)
{
  if (layout->stacks[tier].style != TS_STACK_GRID)
    return 0;
  return layout->links[tier - 1].style == TS_LINK_IMAGES ? 2 : 0.66;
}

static double
weigh_link (const TsLink *link)
{
  return link->style == TS_LINK_IMAGES ? 0.35 : link->style == TS_LINK_EDGES ? 1.3 : 1;
}

static gboolean
has_matrices (const TsNetworkLayout *layout)
{
  for (int layer = 0; layer < layout->network.n_layers; layer++)
    if (layout->links[layer].style == TS_LINK_MATRIX)
      return TRUE;
  return FALSE;
}

/* Dozens of tiny tiles would only clutter the matrix beside them. */
static double
get_min_tile_pitch (const TsNetworkLayout *layout, int tier)
{
  gboolean many = layout->network.sizes[tier] > TS_MAX_NARROW_UNITS;

  return tier == 0 && many && layout->links[0].style == TS_LINK_MATRIX ? TS_NETWORK_LINE + 2
                                                                       : MIN_TILE_PITCH;
}

/* Returns the width of a link that weighs 1. */
static double
size_stacks (TsNetworkLayout *layout, double span)
{
  const TsNetwork *network = &layout->network;
  double max_width =
      MIN (MAX_TILE, (has_matrices (layout) ? 0.27 : 0.36) * span / (network->n_layers + 1));
  double links = 0;
  double grids = 0;
  double share;

  for (int tier = 0; tier <= network->n_layers; tier++)
    {
      TsStack *stack = &layout->stacks[tier];

      if (stack->style == TS_STACK_LIST)
        size_list (stack, network->sizes[tier], &layout->body, max_width,
                   get_min_tile_pitch (layout, tier));
      else if (stack->style == TS_STACK_IMAGE)
        stack->area.width = stack->area.height = stack->tile = ceil (max_width * 1.2);
      span -= stack->area.width;
      grids += weigh_grid (layout, tier);
      links += tier > 0 ? weigh_link (&layout->links[tier - 1]) : 0;
    }

  share = span / (links + grids);
  for (int tier = 1; tier < network->n_layers; tier++)
    if (layout->stacks[tier].style == TS_STACK_GRID)
      {
        gboolean images = layout->links[tier - 1].style == TS_LINK_IMAGES;

        size_grid (&layout->stacks[tier], network->sizes[tier], &layout->body,
                   share * weigh_grid (layout, tier), images);
        span -= layout->stacks[tier].area.width;
      }
  return MAX (span, 0) / links;
}

static void
place_stacks (TsNetworkLayout *layout, double x, double link_width)
{
  const TsRect *body = &layout->body;

  for (int tier = 0; tier <= layout->network.n_layers; tier++)
    {
      TsStack *stack = &layout->stacks[tier];
      gboolean cut = stack->style == TS_STACK_GRID && stack->n_shown < layout->network.sizes[tier];
      double spare = body->height - stack->area.height - (cut ? TS_NETWORK_LINE : 0);

      stack->area.x = round (x);
      stack->area.y = round (body->y + spare / 2);
      if (tier < layout->network.n_layers)
        x += stack->area.width + link_width * weigh_link (&layout->links[tier]);
    }
}

static void
place_link (TsNetworkLayout *layout, int layer)
{
  TsLink *link = &layout->links[layer];
  const TsRect *from = &layout->stacks[layer].area;
  const TsRect *to = &layout->stacks[layer + 1].area;
  const TsRect *rows = link->by_source ? from : to;
  gboolean beside_list = layout->stacks[link->by_source ? layer : layer + 1].style == TS_STACK_LIST;
  /* A matrix keeps close to the list whose units its rows belong to. */
  double lean = !beside_list ? 0 : link->by_source ? -0.6 : 0.6;
  double left = from->x + from->width;
  double width = MAX (to->x - left, 1);
  double inset = round (width * 0.24);
  double shift = round (inset * lean);

  double height = beside_list ? rows->height : round (MIN (rows->height, 1.2 * width));

  if (link->style == TS_LINK_MATRIX)
    link->area = (TsRect){ left + inset + shift, rows->y + round ((rows->height - height) / 2),
                           width - 2 * inset, height };
  else
    link->area = (TsRect){ left, layout->body.y, width, layout->body.height };
}

/* Numbers stand near the side with more units, where the edges have fanned out. */
static double
find_room_for_numbers (const TsNetworkLayout *layout, int layer)
{
  gboolean near_source = layout->network.sizes[layer] > layout->network.sizes[layer + 1];
  const TsStack *near = &layout->stacks[near_source ? layer : layer + 1];
  const TsStack *far = &layout->stacks[near_source ? layer + 1 : layer];
  double pull = NUMBER_AT * NUMBER_AT * (3 - 2 * NUMBER_AT);
  double fan = pull * far->pitch * (far->n_shown - 1);

  if (layout->links[layer].style != TS_LINK_EDGES || layout->links[layer].area.width < 84
      || (far->n_shown > 1 && pull * far->pitch < TS_NETWORK_LINE)
      || (1 - pull) * near->pitch < fan + TS_NETWORK_LINE)
    return 0;
  return near_source ? NUMBER_AT : 1 - NUMBER_AT;
}

static void
place_numbers (TsNetworkLayout *layout)
{
  int n_edges = 0;

  for (int layer = 0; layer < layout->network.n_layers; layer++)
    {
      n_edges += count_edges (&layout->network, layer);
      if (n_edges > MAX_NUMBERED_EDGES || find_room_for_numbers (layout, layer) == 0)
        return;
    }
  for (int layer = 0; layer < layout->network.n_layers; layer++)
    layout->links[layer].number_at = find_room_for_numbers (layout, layer);
}

void
ts_network_layout_init (TsNetworkLayout *layout, const TsModel *model, gboolean image,
                        const TsPalette *palette, double width, double height)
{
  double left, span;

  *layout = (TsNetworkLayout){ .width = width, .height = height, .network = model->network };
  divide_height (layout);
  layout->input_names = image ? 0 : measure_names (model, 0, palette, width * 0.28);
  layout->output_names = measure_names (model, model->network.n_layers, palette, width * 0.16);
  left = image ? 0 : layout->input_names + NAME_GAP;
  span = MAX (layout->body.width - left - NAME_GAP - layout->output_names, 1);

  choose_stack_styles (layout, image);
  choose_link_styles (layout, span);
  place_stacks (layout, layout->body.x + left, size_stacks (layout, span));
  for (int layer = 0; layer < model->network.n_layers; layer++)
    place_link (layout, layer);
  place_numbers (layout);
}

void
ts_network_layout_fill_grids (TsNetworkLayout *layout, const TsPortrait *portrait)
{
  for (int tier = 1; tier < layout->network.n_layers; tier++)
    {
      TsStack *stack = &layout->stacks[tier];
      const TsTierOrder *order = &portrait->pictures->orders[tier];
      int n_down;

      if (stack->style != TS_STACK_GRID)
        continue;

      stack->units = order->first;
      stack->n_shown = MIN (stack->n_shown, order->n_units);
      n_down = (stack->n_shown + stack->n_across - 1) / stack->n_across;
      stack->area.y += round ((stack->area.height - n_down * stack->pitch) / 2);
      stack->area.height = n_down * stack->pitch;
    }
}

TsUnit
ts_network_layout_find_unit (const TsNetworkLayout *layout, int tier, int place)
{
  const int *units = layout->stacks[tier].units;

  return (TsUnit){ tier, units != NULL ? units[place] : place };
}

static int
find_place (const TsStack *stack, int unit)
{
  int place = 0;

  if (stack->units == NULL)
    return unit;
  while (place < stack->n_shown && stack->units[place] != unit)
    place++;
  return place;
}

TsRect
ts_network_layout_get_unit (const TsNetworkLayout *layout, TsUnit unit)
{
  const TsStack *stack = &layout->stacks[unit.tier];
  const TsRect *area = &stack->area;
  int place = find_place (stack, unit.index);
  int row, column;

  if (stack->style == TS_STACK_IMAGE)
    return *area;
  if (place >= stack->n_shown)
    return (TsRect){ round (area->x + (area->width - REMAINDER_WIDTH) / 2), area->y + area->height,
                     REMAINDER_WIDTH, TS_NETWORK_LINE };
  if (stack->tile == 0)
    return (TsRect){ area->x, area->y + unit.index * stack->pitch, area->width, stack->pitch };

  row = place / stack->n_across;
  column = place % stack->n_across;
  return (TsRect){ area->x + column * stack->pitch,
                   round (area->y + (row + 0.5) * stack->pitch - stack->tile / 2), stack->tile,
                   stack->tile };
}

TsRect
ts_network_layout_get_bias (const TsNetworkLayout *layout, TsUnit unit)
{
  const TsStack *stack = &layout->stacks[unit.tier];
  TsRect tile = ts_network_layout_get_unit (layout, unit);
  double side = CLAMP (stack->tile * 0.32, 6, 13);

  if (unit.tier == 0 || stack->style != TS_STACK_LIST || stack->tile < 12)
    return (TsRect){ 0 };
  return (TsRect){ tile.x - side * 0.45, tile.y + tile.height - side * 0.7, side, side };
}

double
ts_network_layout_follow_edge (const TsNetworkLayout *layout, TsUnit unit, int source, double along)
{
  TsRect from = ts_network_layout_get_unit (layout, (TsUnit){ unit.tier - 1, source });
  TsRect to = ts_network_layout_get_unit (layout, unit);
  double eased = along * along * (3 - 2 * along);

  return (1 - eased) * (from.y + from.height / 2) + eased * (to.y + to.height / 2);
}

TsRect
ts_network_layout_get_band (const TsNetworkLayout *layout, const TsPortrait *portrait, int layer,
                            TsUnit unit)
{
  const TsLink *link = &layout->links[layer];
  const TsTierOrder *order = &portrait->pictures->orders[unit.tier];
  double start = (double) order->ranks[unit.index] / order->n_units;
  TsRect band = link->area;

  if (start >= 1)
    return (TsRect){ band.x, band.y };
  if (link->by_source != (unit.tier == layer))
    return (TsRect){ band.x + start * band.width, band.y, band.width / order->n_units,
                     band.height };
  if (layout->stacks[unit.tier].style == TS_STACK_LIST)
    {
      TsRect tile = ts_network_layout_get_unit (layout, unit);
      double height = MIN (tile.height, STRIP_HEIGHT);

      return (TsRect){ band.x, tile.y + floor ((tile.height - height) / 2), band.width, height };
    }
  return (TsRect){ band.x, band.y + start * band.height, band.width, band.height / order->n_units };
}

TsRect
ts_network_layout_cross_bands (const TsRect *a, const TsRect *b)
{
  return (TsRect){ MAX (a->x, b->x), MAX (a->y, b->y), MIN (a->width, b->width),
                   MIN (a->height, b->height) };
}
