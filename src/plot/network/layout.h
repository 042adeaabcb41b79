/* Where each part of a network lies in its picture. A plain value, copied by assignment. */

#pragma once

#include "analysis/network/portrait.h"
#include "plot/label.h"

/* The height of a line of the picture's text, and the scale of its small print. */
#define TS_NETWORK_LINE 14.0
#define TS_NETWORK_SMALL_TEXT 0.88

typedef enum
{
  TS_STACK_LIST,  /* every unit, one below another */
  TS_STACK_GRID,  /* the first units of a wide layer */
  TS_STACK_IMAGE, /* inputs that form an image */
} TsStackStyle;

/* A tier of units. */
typedef struct
{
  TsStackStyle style;
  TsRect area;
  int n_shown;
  const int *units; /* which those are; NULL for the first ones */
  int n_across;
  double pitch; /* from one unit to the next */
  double tile;  /* a unit's side; 0 in a list too dense for tiles */
} TsStack;

typedef enum
{
  TS_LINK_EDGES,
  TS_LINK_MATRIX,
  TS_LINK_IMAGES, /* the weights are shown within the units */
} TsLinkStyle;

/* A layer's weights, between two stacks. */
typedef struct
{
  TsLinkStyle style;
  TsRect area;
  gboolean by_source; /* a matrix with a row for each source, not for each unit */
  double number_at;   /* how far along each edge its weight is written; 0 for nowhere */
} TsLink;

typedef struct
{
  double width, height;
  TsNetwork network;
  TsRect captions, body, legend;
  double input_names, output_names; /* their widths */
  TsStack stacks[TS_MAX_LAYERS + 1];
  TsLink links[TS_MAX_LAYERS];
} TsNetworkLayout;

typedef enum
{
  TS_HIT_NOTHING,
  TS_HIT_UNIT,
  TS_HIT_WEIGHT, /* or bias */
} TsHitKind;

typedef struct
{
  TsHitKind kind;
  TsUnit unit;
  int source;
} TsNetworkHit;

/* With @image, the inputs are drawn as one, and so is each unit of the first layer. */
void ts_network_layout_init (TsNetworkLayout *layout, const TsModel *model, gboolean image,
                             const TsPalette *palette, double width, double height);

/* Gives the grids' places to the units that @portrait uses. It must outlive @layout. */
void ts_network_layout_fill_grids (TsNetworkLayout *layout, const TsPortrait *portrait);

/* The unit at one of the n_shown places of a tier. */
TsUnit ts_network_layout_find_unit (const TsNetworkLayout *layout, int tier, int place);

/* The lines of an input's or output's name. Only a unit that stands alone has room for two. */
GStrv ts_network_layout_wrap_name (const TsModel *model, TsUnit unit);

/* For a unit that a grid leaves out, the line below the grid. */
TsRect ts_network_layout_get_unit (const TsNetworkLayout *layout, TsUnit unit);

/* Empty where a unit's bias is not shown. */
TsRect ts_network_layout_get_bias (const TsNetworkLayout *layout, TsUnit unit);

/* The height of an edge, @along the way from its source (0) to its unit (1). */
double ts_network_layout_follow_edge (const TsNetworkLayout *layout, TsUnit unit, int source,
                                      double along);

/* The row or column that holds the weights of @unit in the matrix of @layer, which is the one
 * before or the one after it. */
TsRect ts_network_layout_get_band (const TsNetworkLayout *layout, const TsPortrait *portrait,
                                   int layer, TsUnit unit);

/* The cell where a row and a column meet. */
TsRect ts_network_layout_cross_bands (const TsRect *a, const TsRect *b);

TsNetworkHit ts_network_layout_hit (const TsNetworkLayout *layout, const TsPortrait *portrait,
                                    double x, double y);

/* Whether @hit names a part that @network has. */
gboolean ts_network_hit_exists (const TsNetworkHit *hit, const TsNetwork *network);
