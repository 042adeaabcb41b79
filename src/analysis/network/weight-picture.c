#include "analysis/network/weight-picture.h"

#include <math.h>

#include "engine/kernels/openblas.h"

#define MAX_TEAMS 32
#define MAX_SORTED_CELLS 32
#define UNITS_PER_CELL 8
#define MAX_NAMED_CELLS 128

/* A unit is idle if it passes on less than this share of what its layer's strongest does. */
#define IDLE_SHARE 0.01F
#define IDLE_TEAM MAX_TEAMS

/* The output, or run of outputs, that a unit pushes up most, and how much more than the others. */
typedef struct
{
  int team;
  float strength;
} Vote;

static Vote
pick_team (const float *pushes, int stride, int n_teams)
{
  int best = 0;
  float sum = 0;
  float lead;

  for (int team = 0; team < n_teams; team++)
    {
      sum += pushes[team * stride];
      if (pushes[team * stride] > pushes[best * stride])
        best = team;
    }
  lead = pushes[best * stride] - sum / (float) n_teams;
  return (Vote){ best, isfinite (lead) ? lead : 0 };
}

/* From the votes of a layer's units to those of its sources. */
static Vote *
pass_votes_back (const TsNetwork *network, const float *weights, int layer, const Vote *votes,
                 int n_teams)
{
  int n_sources = network->sizes[layer];
  g_autofree float *pushes = g_new0 (float, (IDLE_TEAM + 1) * n_sources);
  Vote *source_votes = g_new0 (Vote, n_sources);

  for (int unit = 0; unit < network->sizes[layer + 1]; unit++)
    {
      const float *row = weights + ts_network_index (network, layer, unit, 1);
      float *push = pushes + votes[unit].team * n_sources;
      float strength = votes[unit].strength;

      for (int source = 0; source < n_sources; source++)
        push[source] += row[source] * strength;
    }
  for (int source = 0; source < n_sources; source++)
    source_votes[source] = pick_team (pushes + source, n_sources, n_teams);
  return source_votes;
}

/* The first team falls in strength and the others rise, so that two make one gradient. */
static int
compare_votes (gconstpointer a, gconstpointer b, gpointer data)
{
  const Vote *votes = data;
  Vote first = votes[*(const int *) a];
  Vote second = votes[*(const int *) b];
  int rising = (first.strength > second.strength) - (first.strength < second.strength);

  if (first.team != second.team)
    return first.team - second.team;
  return first.team == 0 ? -rising : rising;
}

static int *
sort_units (int n_units, Vote *votes)
{
  g_autoptr (GArray) units = g_array_sized_new (FALSE, FALSE, sizeof (int), n_units);

  for (int unit = 0; unit < n_units; unit++)
    g_array_append_val (units, unit);
  if (votes != NULL)
    g_array_sort_with_data (units, compare_votes, votes);
  return g_array_steal (units, NULL);
}

static int *
rank_inputs (const TsNetwork *network, const float *weights)
{
  g_autofree Vote *votes = g_new0 (Vote, network->sizes[0]);

  for (int unit = 0; unit < network->sizes[1]; unit++)
    {
      const float *row = weights + ts_network_index (network, 0, unit, 1);

      for (int input = 0; input < network->sizes[0]; input++)
        votes[input].strength += row[input] * row[input];
    }
  return sort_units (network->sizes[0], votes);
}

/* It takes the mean of several units to see past the weights that they started with. */
static int
count_sorted_cells (int n_units)
{
  if (n_units <= MAX_SORTED_CELLS)
    return n_units;
  return CLAMP (n_units / UNITS_PER_CELL, MAX_SORTED_CELLS / 2, MAX_SORTED_CELLS);
}

/* Puts them in a team of their own, which comes last. */
static void
set_idle_units_apart (const TsNetwork *network, const float *weights, int tier, Vote *votes)
{
  int n_units = network->sizes[tier];
  g_autofree float *powers = g_new0 (float, n_units);
  float most = 0;

  for (int next = 0; next < network->sizes[tier + 1]; next++)
    {
      const float *row = weights + ts_network_index (network, tier, next, 1);

      for (int unit = 0; unit < n_units; unit++)
        powers[unit] += row[unit] * row[unit];
    }
  for (int unit = 0; unit < n_units; unit++)
    {
      powers[unit] = sqrtf (powers[unit])
                     * TS_BLAS (snrm2, network->sizes[tier - 1],
                                weights + ts_network_index (network, tier - 1, unit, 1), 1);
      most = fmaxf (most, powers[unit]);
    }
  for (int unit = 0; unit < n_units; unit++)
    if (powers[unit] < IDLE_SHARE * most)
      votes[unit].team = IDLE_TEAM;
}

/* Keeps the units' own order if @votes is NULL. */
static void
order_tier (TsTierOrder *order, int n_units, Vote *votes)
{
  for (int unit = 0; unit < n_units; unit++)
    if (votes == NULL || votes[unit].team != IDLE_TEAM)
      {
        if (order->n_units < TS_MAX_MAPS)
          order->first[order->n_units] = unit;
        order->n_units++;
      }

  order->n_cells =
      MIN (order->n_units, votes != NULL ? count_sorted_cells (order->n_units) : MAX_NAMED_CELLS);
  order->units = sort_units (n_units, n_units > TS_MAX_NARROW_UNITS ? votes : NULL);
  order->ranks = g_new (int, n_units);
  for (int rank = 0; rank < n_units; rank++)
    order->ranks[order->units[rank]] = rank;
}

static void
order_tiers (TsTierOrder *orders, const TsNetwork *network, const float *weights)
{
  int n_outputs = ts_network_count_outputs (network);
  int n_teams = CLAMP (n_outputs, 2, MAX_TEAMS);
  g_autofree Vote *votes = g_new0 (Vote, n_outputs);

  /* A lone output is the second team; the first is then made of the units that push it down. */
  for (int unit = 0; unit < n_outputs; unit++)
    votes[unit] = (Vote){ n_outputs == 1 ? 1 : unit * n_teams / n_outputs, 1 };

  order_tier (&orders[0], network->sizes[0], NULL);
  order_tier (&orders[network->n_layers], n_outputs, NULL);
  for (int tier = network->n_layers - 1; tier > 0; tier--)
    {
      g_autofree Vote *later = g_steal_pointer (&votes);

      votes = pass_votes_back (network, weights, tier, later, n_teams);
      if (network->sizes[tier] > TS_MAX_NARROW_UNITS)
        set_idle_units_apart (network, weights, tier, votes);
      order_tier (&orders[tier], network->sizes[tier], votes);
    }
}

static int
find_first_rank (const TsTierOrder *order, int cell)
{
  return (int) ((gint64) cell * order->n_units / order->n_cells);
}

static void
average_row (const float *sums, const TsTierOrder *sources, int n_summed, float *cells)
{
  for (int cell = 0; cell < sources->n_cells; cell++)
    {
      int first = find_first_rank (sources, cell);
      int end = find_first_rank (sources, cell + 1);
      float sum = 0;

      for (int rank = first; rank < end; rank++)
        sum += sums[sources->units[rank]];
      cells[cell] = sum / (float) (n_summed * (end - first));
    }
}

static TsWeightPicture
picture_layer (const TsNetwork *network, const float *weights, int layer, const TsTierOrder *orders)
{
  const TsTierOrder *sources = &orders[layer];
  const TsTierOrder *units = &orders[layer + 1];
  int n_cells = units->n_cells * sources->n_cells;
  float *cells = g_new0 (float, n_cells);

  for (int cell = 0; cell < units->n_cells; cell++)
    {
      g_autofree float *sums = g_new0 (float, network->sizes[layer]);
      int first = find_first_rank (units, cell);
      int end = find_first_rank (units, cell + 1);

      for (int rank = first; rank < end; rank++)
        {
          const float *row = weights + ts_network_index (network, layer, units->units[rank], 1);

          for (int source = 0; source < network->sizes[layer]; source++)
            sums[source] += row[source];
        }
      average_row (sums, sources, end - first, cells + cell * sources->n_cells);
    }
  return (TsWeightPicture){ cells, ts_weights_measure_scale (cells, n_cells) };
}

TsWeightPictures *
ts_weight_pictures_new (const TsNetwork *network, const float *weights)
{
  TsWeightPictures *pictures = g_new0 (TsWeightPictures, 1);

  order_tiers (pictures->orders, network, weights);
  pictures->heaviest_inputs = rank_inputs (network, weights);
  for (int layer = 0; layer < network->n_layers; layer++)
    pictures->layers[layer] = picture_layer (network, weights, layer, pictures->orders);
  return pictures;
}

void
ts_weight_pictures_free (TsWeightPictures *pictures)
{
  for (int tier = 0; tier <= TS_MAX_LAYERS; tier++)
    {
      g_free (pictures->orders[tier].units);
      g_free (pictures->orders[tier].ranks);
    }
  for (int layer = 0; layer < TS_MAX_LAYERS; layer++)
    g_free (pictures->layers[layer].cells);
  g_free (pictures->heaviest_inputs);
  g_free (pictures);
}

double
ts_weights_measure_scale (const float *values, gsize n)
{
  double largest = 0;
  double squares = 0;

  for (gsize i = 0; i < n; i++)
    {
      largest = MAX (largest, fabsf (values[i]));
      squares += (double) values[i] * values[i];
    }
  return largest > 0 ? MIN (largest, 3 * sqrt (squares / (double) n)) : 1;
}
