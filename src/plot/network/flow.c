#include "plot/network/network.h"

#include <math.h>

/* A dot's size on the weakest edge, as a share of that on the strongest. */
#define LEAST_SIZE 0.55

static void
draw_front (const TsNetworkScene *scene, int layer, double along, gboolean backward)
{
  const TsRect *area = &scene->layout->links[layer].area;
  const int *sizes = scene->layout->network.sizes;
  double scale = ts_network_art_get_edge_scale (scene);
  double largest = CLAMP (18 / sqrt (sizes[layer] * sizes[layer + 1]), 3, 6.5);

  /* The dots swell as they leave a unit and shrink into the next. */
  double swell = fmin (3 * sin (G_PI * along), 1);

  for (TsUnit unit = { layer + 1, 0 }; unit.index < sizes[layer + 1]; unit.index++)
    for (int source = 0; source < sizes[layer]; source++)
      {
        double weight = ts_portrait_get_weight (scene->portrait, unit, source);
        double size = fmin (fabs (weight) / scale, 1);

        cairo_arc (scene->cr, area->x + along * area->width,
                   ts_network_layout_follow_edge (scene->layout, unit, source, along),
                   swell * largest * (LEAST_SIZE + size * (1 - LEAST_SIZE)), 0, 2 * G_PI);
        ts_color_fill (scene->cr, backward ? scene->palette->warning : scene->palette->text,
                       0.45 + 0.45 * size);
      }
}

void
ts_network_flow_draw (const TsNetworkScene *scene, double time)
{
  int n_layers = scene->layout->network.n_layers;
  double place = time > n_layers ? 2 * n_layers - time : time;
  int layer = (int) floor (place);

  cairo_new_path (scene->cr);
  if (layer >= 0 && layer < n_layers && scene->layout->links[layer].style == TS_LINK_EDGES)
    draw_front (scene, layer, place - layer, time > n_layers);
}
