#include "analysis/boundary/regions.h"

#include <math.h>

#define MAX_HALVINGS 6

/* A side of a cell whose ends differ in class. */
typedef struct
{
  int node;
  int upwards;
} Gap;

/* Corners and sides run anticlockwise from the bottom left; side i follows corner i. Spokes from
 * the hub to the sides cut the cell into one piece for each corner. */
typedef struct
{
  TsJudgement corners[4];
  int n_crossed;
  TsSpot spokes[4];
  TsSpot hub;
} Cell;

static TsSpot
locate (const TsRegions *regions, int node, float right, float up)
{
  int column = node % regions->columns, row = node / regions->columns;

  return (TsSpot){ (column + right) / (regions->columns - 1), (row + up) / (regions->rows - 1) };
}

static gboolean
judge_nodes (TsRegions *regions, TsJudgeFunc judge, gpointer data)
{
  int n = regions->columns * regions->rows;
  g_autofree TsSpot *spots = g_new (TsSpot, n);

  for (int node = 0; node < n; node++)
    {
      spots[node] = locate (regions, node, 0, 0);
      regions->crossings[0][node] = regions->crossings[1][node] = 0.5F;
    }
  return judge (spots, n, regions->nodes, data);
}

static GArray *
find_gaps (const TsRegions *regions)
{
  GArray *gaps = g_array_new (FALSE, FALSE, sizeof (Gap));
  const TsJudgement *nodes = regions->nodes;
  int columns = regions->columns, n = columns * regions->rows;

  for (int node = 0; node < n; node++)
    {
      if ((node + 1) % columns != 0 && nodes[node].label != nodes[node + 1].label)
        g_array_append_vals (gaps, &(Gap){ node, FALSE }, 1);
      if (node + columns < n && nodes[node].label != nodes[node + columns].label)
        g_array_append_vals (gaps, &(Gap){ node, TRUE }, 1);
    }
  return gaps;
}

/* Asking the network, not interpolating, is right even where its output jumps, as a step unit's
 * does. A border that fills the plane gets fewer halvings, to keep the cost near the grid's. */
static gboolean
find_crossings (TsRegions *regions, TsJudgeFunc judge, gpointer data)
{
  g_autoptr (GArray) array = find_gaps (regions);
  const Gap *gaps = (const Gap *) array->data;
  int n = array->len;
  int halvings = n == 0 ? 0 : CLAMP (2 * regions->columns * regions->rows / n, 2, MAX_HALVINGS);
  g_autofree TsSpot *spots = g_new (TsSpot, n);
  g_autofree TsJudgement *judgements = g_new (TsJudgement, n);

  for (int halving = 0; halving < halvings; halving++)
    {
      float step = ldexpf (0.25F, -halving);

      for (int i = 0; i < n; i++)
        {
          float at = regions->crossings[gaps[i].upwards][gaps[i].node];

          spots[i] =
              locate (regions, gaps[i].node, gaps[i].upwards ? 0 : at, gaps[i].upwards ? at : 0);
        }
      if (!judge (spots, n, judgements, data))
        return FALSE;
      for (int i = 0; i < n; i++)
        regions->crossings[gaps[i].upwards][gaps[i].node] +=
            judgements[i].label == regions->nodes[gaps[i].node].label ? step : -step;
    }
  return TRUE;
}

static inline gboolean
is_crossed (const Cell *cell, int side)
{
  return cell->corners[side].label != cell->corners[(side + 1) % 4].label;
}

static void
cut_cell (const TsRegions *regions, int node, Cell *cell)
{
  cell->spokes[0] = (TsSpot){ regions->crossings[0][node], 0 };
  cell->spokes[1] = (TsSpot){ 1, regions->crossings[1][node + 1] };
  cell->spokes[2] = (TsSpot){ regions->crossings[0][node + regions->columns], 1 };
  cell->spokes[3] = (TsSpot){ 0, regions->crossings[1][node] };
  cell->hub = (TsSpot){ 0, 0 };
  for (int side = 0; side < 4; side++)
    if (is_crossed (cell, side))
      {
        cell->hub.x += cell->spokes[side].x / cell->n_crossed;
        cell->hub.y += cell->spokes[side].y / cell->n_crossed;
      }
}

static inline void
read_cell (const TsRegions *regions, int node, Cell *cell)
{
  cell->corners[0] = regions->nodes[node];
  cell->corners[1] = regions->nodes[node + 1];
  cell->corners[2] = regions->nodes[node + regions->columns + 1];
  cell->corners[3] = regions->nodes[node + regions->columns];
  cell->n_crossed =
      is_crossed (cell, 0) + is_crossed (cell, 1) + is_crossed (cell, 2) + is_crossed (cell, 3);
  if (cell->n_crossed > 0)
    cut_cell (regions, node, cell);
}

static void
trace_cell (TsRegions *regions, int node)
{
  TsSpot ends[4];
  int n = 0;
  Cell cell;

  read_cell (regions, node, &cell);
  for (int side = 0; side < 4 && cell.n_crossed > 0; side++)
    if (is_crossed (&cell, side))
      ends[n++] = locate (regions, node, cell.spokes[side].x, cell.spokes[side].y);

  if (n == 2)
    g_array_append_vals (regions->borders, &(TsSegment){ ends[0], ends[1] }, 1);
  else
    for (int i = 0; i < n; i++)
      g_array_append_vals (regions->borders,
                           &(TsSegment){ ends[i], locate (regions, node, cell.hub.x, cell.hub.y) },
                           1);
}

TsRegions *
ts_regions_new (int columns, int rows, TsJudgeFunc judge, gpointer data)
{
  g_autoptr (TsRegions) regions = g_atomic_rc_box_new0 (TsRegions);
  gsize n = (gsize) columns * rows;

  regions->columns = columns;
  regions->rows = rows;
  regions->nodes = g_new (TsJudgement, n);
  regions->crossings[0] = g_new (float, n);
  regions->crossings[1] = g_new (float, n);
  regions->borders = g_array_new (FALSE, FALSE, sizeof (TsSegment));
  if (!judge_nodes (regions, judge, data) || !find_crossings (regions, judge, data))
    return NULL;

  for (int row = 0; row < rows - 1; row++)
    for (int column = 0; column < columns - 1; column++)
      trace_cell (regions, row * columns + column);
  return g_steal_pointer (&regions);
}

static void
clear_regions (TsRegions *regions)
{
  g_free (regions->nodes);
  g_free (regions->crossings[0]);
  g_free (regions->crossings[1]);
  g_array_unref (regions->borders);
}

TS_DEFINE_COUNTED (TsRegions, ts_regions, clear_regions)

static int
find_piece (const Cell *cell, float x, float y)
{
  float turns[4];

  for (int side = 0; side < 4; side++)
    turns[side] = (cell->spokes[side].x - cell->hub.x) * (y - cell->hub.y)
                  - (cell->spokes[side].y - cell->hub.y) * (x - cell->hub.x);
  for (int corner = 1; corner < 4; corner++)
    if (turns[corner - 1] >= 0 && turns[corner] <= 0)
      return corner;
  return 0;
}

static inline TsJudgement
interpolate (const Cell *cell, float x, float y)
{
  const TsJudgement *corners = cell->corners;
  float left = corners[0].level + y * (corners[3].level - corners[0].level);
  float right = corners[1].level + y * (corners[2].level - corners[1].level);

  return (TsJudgement){ corners[cell->n_crossed > 0 ? find_piece (cell, x, y) : 0].label,
                        left + x * (right - left) };
}

/* Returns the cell that @fraction of a side with @n_nodes falls in, and how far into it. */
static int
split (float fraction, int n_nodes, float *within)
{
  float place = CLAMP (fraction, 0, 1) * (n_nodes - 1);
  int index = MIN ((int) place, n_nodes - 2);

  *within = place - index;
  return index;
}

TsJudgement
ts_regions_look_up (const TsRegions *regions, TsSpot spot)
{
  float x, y;
  int column = split (spot.x, regions->columns, &x);
  int row = split (spot.y, regions->rows, &y);
  Cell cell;

  read_cell (regions, row * regions->columns + column, &cell);
  return interpolate (&cell, x, y);
}

void
ts_regions_scan (const TsRegions *regions, float y, int width, TsJudgement *judgements)
{
  int n_cells = regions->columns - 1;
  float step = (float) n_cells / width;
  int row = split (y, regions->rows, &y);
  int pixel = 0;

  for (int column = 0; column < n_cells; column++)
    {
      int end = ((column + 1) * width + n_cells / 2) / n_cells;
      Cell cell;

      read_cell (regions, row * regions->columns + column, &cell);
      for (; pixel < end; pixel++)
        judgements[pixel] = interpolate (&cell, (pixel + 0.5F) * step - column, y);
    }
}
