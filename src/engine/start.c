#include "engine/start.h"

#include "engine/random.h"

#include <glib/gi18n.h>
#include <math.h>

static const TsChoice inits[] = {
  [TS_INIT_UNIFORM] = { "uniform", N_ ("Uniform") },
  [TS_INIT_XAVIER] = { "xavier", N_ ("Xavier") },
  /* Translators: start weights named after Kaiming He */
  [TS_INIT_HE] = { "he", N_ ("He") },
  [TS_INIT_ZEROS] = { "zeros", N_ ("Zeros") },
  [TS_INIT_POSITIVE] = { "positive", N_ ("From 0 to 1") },
};

const TsChoice *
ts_init_describe (int init)
{
  return TS_CHOICE_AT (inits, init);
}

static double
get_range (const TsStart *start, const TsNetwork *network, int layer)
{
  switch (start->init)
    {
    case TS_INIT_UNIFORM:
      return start->epsilons[MIN (layer, start->n_epsilons - 1)];
    case TS_INIT_XAVIER:
      return sqrt (6.0 / (network->sizes[layer] + network->sizes[layer + 1]));
    case TS_INIT_HE:
      return sqrt (6.0 / MAX (network->sizes[layer], 1));
    default:
      return 0;
    }
}

static void
draw_positive (const TsNetwork *network, guint64 key, gboolean biases, float *weights)
{
  for (gsize i = 0; i < network->n_parameters; i++)
    weights[i] = (float) fabs (ts_random_signed (key, i));
  for (int l = 0; l < network->n_layers; l++)
    for (int unit = 0; unit < network->sizes[l + 1]; unit++)
      {
        float *bias = &weights[ts_network_index (network, l, unit, 0)];

        *bias = biases ? -*bias : 0;
      }
}

void
ts_start_draw (const TsStart *start, const TsNetwork *network, float *weights)
{
  guint64 key = ts_random_bits (start->seed, TS_STREAM_START);
  gboolean draws_biases = start->biases && start->init == TS_INIT_UNIFORM;

  if (start->init == TS_INIT_POSITIVE)
    {
      draw_positive (network, key, start->biases, weights);
      return;
    }
  for (int l = 0; l < network->n_layers; l++)
    {
      double range = get_range (start, network, l);

      for (gsize i = network->offsets[l]; i < network->offsets[l + 1]; i++)
        weights[i] = range == 0 ? 0 : (float) (range * ts_random_signed (key, i));
      for (int unit = 0; unit < network->sizes[l + 1] && !draws_biases; unit++)
        weights[ts_network_index (network, l, unit, 0)] = 0;
    }
}
