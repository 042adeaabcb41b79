#include "analysis/evaluate/ranking.h"

#include <math.h>

#define UNRANKED (-1.0F)

/* A cut is kept once it has moved this far from the last: in the share of either class that it
 * takes in, or in probability. */
#define RESOLUTION 0.004

static int
compare_falling (const void *a, const void *b)
{
  float first = *(const float *) a, second = *(const float *) b;

  return (first < second) - (first > second);
}

static gboolean
is_far_from_last (const TsRanking *ranking, const TsCut *cut)
{
  const TsCut *last;

  if (ranking->cuts->len == 0)
    return TRUE;

  last = &g_array_index (ranking->cuts, TsCut, ranking->cuts->len - 1);
  return cut->tally.hits - last->tally.hits > RESOLUTION * ranking->counts[1]
         || cut->tally.false_alarms - last->tally.false_alarms > RESOLUTION * ranking->counts[0]
         || last->threshold - cut->threshold > RESOLUTION;
}

static float
peek (const TsRanking *ranking, int label, gsize index)
{
  return index < ranking->counts[label] ? ranking->sorted[label][index] : -INFINITY;
}

/* Lowers the threshold through every probability. Rows that tie cross it together. */
static void
trace_cuts (TsRanking *ranking)
{
  gsize taken[2] = { 0, 0 };
  double area = 0;

  while (taken[0] + taken[1] < ranking->n_rows)
    {
      float chance = fmaxf (peek (ranking, 0, taken[0]), peek (ranking, 1, taken[1]));
      gsize hits_before = taken[1];
      TsCut cut;

      for (int label = 0; label < 2; label++)
        while (peek (ranking, label, taken[label]) == chance)
          taken[label]++;

      cut = (TsCut){ (double) chance, { taken[1], taken[0], ranking->counts[1] - taken[1] } };
      area += (taken[1] - hits_before) * ts_tally_get_precision (&cut.tally);
      if (is_far_from_last (ranking, &cut) || taken[0] + taken[1] == ranking->n_rows)
        g_array_append_val (ranking->cuts, cut);
    }
  ranking->average_precision = ranking->counts[1] > 0 ? area / ranking->counts[1] : NAN;
}

/* As in scikit-learn, a probability on an edge belongs to the lower bin. */
static void
add_to_bin (TsRanking *ranking, double chance, int label)
{
  int index = (int) ceil (chance * TS_RELIABILITY_BINS) - 1;
  TsReliabilityBin *bin = &ranking->bins[CLAMP (index, 0, TS_RELIABILITY_BINS - 1)];

  bin->rows++;
  bin->predicted += (chance - bin->predicted) / bin->rows;
  bin->observed += (label - bin->observed) / bin->rows;
}

TsRanking *
ts_ranking_new (const float *chances, const int *labels, gsize n_rows)
{
  TsRanking *ranking = g_new0 (TsRanking, 1);
  gsize n_second = 0;

  for (gsize i = 0; i < n_rows; i++)
    n_second += labels[i];
  ranking->n_rows = n_rows;
  ranking->sorted[0] = g_new0 (float, n_rows + 1);
  ranking->sorted[1] = ranking->sorted[0] + n_rows - n_second;
  ranking->cuts = g_array_new (FALSE, FALSE, sizeof (TsCut));

  for (gsize i = 0; i < n_rows; i++)
    {
      gboolean known = isfinite (chances[i]);

      ranking->sorted[labels[i]][ranking->counts[labels[i]]++] = known ? chances[i] : UNRANKED;
      if (known)
        add_to_bin (ranking, CLAMP ((double) chances[i], 0, 1), labels[i]);
    }
  for (int label = 0; label < 2; label++)
    qsort (ranking->sorted[label], ranking->counts[label], sizeof (float), compare_falling);
  trace_cuts (ranking);
  return ranking;
}

void
ts_ranking_free (TsRanking *ranking)
{
  g_array_unref (ranking->cuts);
  g_free (ranking->sorted[0]);
  g_free (ranking);
}

static gsize
count_from (const TsRanking *ranking, int label, double threshold)
{
  gsize low = 0, high = ranking->counts[label];

  while (low < high)
    {
      gsize middle = (low + high) / 2;

      if ((double) ranking->sorted[label][middle] >= threshold)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

TsTally
ts_ranking_tally (const TsRanking *ranking, double threshold)
{
  gsize hits = count_from (ranking, 1, threshold);

  return (TsTally){ hits, count_from (ranking, 0, threshold), ranking->counts[1] - hits };
}

double
ts_ranking_get_cost (const TsRanking *ranking, const TsTally *tally, const TsDecision *decision)
{
  if (decision->miss_cost == 0)
    return (double) (tally->misses + tally->false_alarms) / ranking->n_rows;
  return (decision->miss_cost * tally->misses + decision->false_alarm_cost * tally->false_alarms)
         / ranking->n_rows;
}

double
ts_ranking_get_miscalibration (const TsRanking *ranking)
{
  double sum = 0, rows = 0;

  for (const TsReliabilityBin *bin = ranking->bins; bin < ranking->bins + TS_RELIABILITY_BINS;
       bin++)
    {
      sum += bin->rows * fabs (bin->observed - bin->predicted);
      rows += bin->rows;
    }
  return rows > 0 ? sum / rows : NAN;
}
