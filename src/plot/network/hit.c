/* Finds the part of a network under a point. */

#include "plot/network/layout.h"

#include "plot/pictures/picture.h"

#include <math.h>

#define EDGE_REACH 6.0

static int
pick_index (double offset, double length, int n)
{
  return CLAMP ((int) (offset / length * n), 0, n - 1);
}

static TsNetworkHit
hit_image (TsRect room, const TsPortrait *portrait, double x, double y)
{
  const TsPictureLayout *image = portrait->image_layout;
  TsRect area = ts_picture_fit (image, room);
  int pixel = pick_index (y - area.y, area.height, image->height) * image->width
              + pick_index (x - area.x, area.width, image->width);
  int input = image->inputs[pixel * image->channels];

  if (input < 0 || !ts_rect_contains (&area, x, y))
    return (TsNetworkHit){ 0 };
  return (TsNetworkHit){
    TS_HIT_UNIT,
    { 0, ts_folding_find_node (portrait->folding, image->encoder->inputs[input].first_feature) },
  };
}

static TsUnit
find_first_left_out (const TsNetworkLayout *layout, int tier)
{
  TsUnit unit = { tier, 0 };

  while (unit.index < layout->stacks[tier].n_shown
         && ts_network_layout_find_unit (layout, tier, unit.index).index == unit.index)
    unit.index++;
  return unit;
}

static TsNetworkHit
hit_stack (const TsNetworkLayout *layout, const TsPortrait *portrait, int tier, double x, double y)
{
  const TsStack *stack = &layout->stacks[tier];
  int n_places = MIN (stack->n_shown + 1, layout->network.sizes[tier]);

  if (stack->style == TS_STACK_IMAGE && portrait->image_layout != NULL)
    return hit_image (stack->area, portrait, x, y);

  for (int place = 0; place < n_places; place++)
    {
      TsUnit unit = place < stack->n_shown ? ts_network_layout_find_unit (layout, tier, place)
                                           : find_first_left_out (layout, tier);
      TsRect bias = ts_network_layout_get_bias (layout, unit);
      TsRect tile = ts_network_layout_get_unit (layout, unit);

      if (portrait->model->settings.biases && bias.width > 0 && ts_rect_contains (&bias, x, y))
        return (TsNetworkHit){ TS_HIT_WEIGHT, unit, TS_SOURCE_BIAS };
      if (ts_rect_contains (&tile, x, y))
        return (TsNetworkHit){ TS_HIT_UNIT, unit, 0 };
    }
  return (TsNetworkHit){ 0 };
}

static double
measure_distance (const TsNetworkLayout *layout, TsUnit unit, int source, double x, double y)
{
  const TsRect *area = &layout->links[unit.tier - 1].area;
  double here = ts_network_layout_follow_edge (layout, unit, source, (x - area->x) / area->width);
  double next =
      ts_network_layout_follow_edge (layout, unit, source, (x + 1 - area->x) / area->width);

  return fabs (y - here) / hypot (1, next - here);
}

static TsNetworkHit
hit_edges (const TsNetworkLayout *layout, int layer, double x, double y)
{
  TsNetworkHit hit = { 0 };
  double nearest = EDGE_REACH;

  for (TsUnit unit = { layer + 1, 0 }; unit.index < layout->network.sizes[layer + 1]; unit.index++)
    for (int source = 0; source < layout->network.sizes[layer]; source++)
      {
        double distance = measure_distance (layout, unit, source, x, y);

        if (distance < nearest)
          {
            nearest = distance;
            hit = (TsNetworkHit){ TS_HIT_WEIGHT, unit, source };
          }
      }
  return hit;
}

static TsNetworkHit
hit_matrix (const TsLink *link, const TsPortrait *portrait, int layer, double x, double y)
{
  const TsTierOrder *down = &portrait->pictures->orders[link->by_source ? layer : layer + 1];
  const TsTierOrder *across = &portrait->pictures->orders[link->by_source ? layer + 1 : layer];
  int row = down->units[pick_index (y - link->area.y, link->area.height, down->n_units)];
  int column = across->units[pick_index (x - link->area.x, link->area.width, across->n_units)];

  return (TsNetworkHit){ TS_HIT_WEIGHT,
                         { layer + 1, link->by_source ? column : row },
                         link->by_source ? row : column };
}

TsNetworkHit
ts_network_layout_hit (const TsNetworkLayout *layout, const TsPortrait *portrait, double x,
                       double y)
{
  TsNetworkHit hit = { 0 };

  for (int tier = 0; tier <= layout->network.n_layers && hit.kind == TS_HIT_NOTHING; tier++)
    hit = hit_stack (layout, portrait, tier, x, y);

  for (int layer = 0; layer < layout->network.n_layers && hit.kind == TS_HIT_NOTHING; layer++)
    {
      const TsLink *link = &layout->links[layer];

      if (link->style == TS_LINK_EDGES && ts_rect_contains (&link->area, x, y))
        hit = hit_edges (layout, layer, x, y);
      else if (link->style == TS_LINK_MATRIX && ts_rect_contains (&link->area, x, y))
        hit = hit_matrix (link, portrait, layer, x, y);
    }
  return hit;
}

gboolean
ts_network_hit_exists (const TsNetworkHit *hit, const TsNetwork *network)
{
  if (hit->kind == TS_HIT_NOTHING || !ts_unit_exists (hit->unit, network))
    return FALSE;
  return hit->kind == TS_HIT_UNIT
         || (hit->unit.tier > 0 && hit->source < network->sizes[hit->unit.tier - 1]);
}
