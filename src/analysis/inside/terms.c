#include "analysis/inside/terms.h"

#include "base/display.h"
#include "engine/forward.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_STEPS ((gsize) TS_CURVE_STEPS + 1)

typedef struct
{
  int unit;
  double span;
} Rank;

gboolean
ts_terms_apply (const TsModel *model)
{
  const TsEncoder *encoder = model->encoder;

  return encoder->n_inputs == 1 && encoder->inputs[0].type != TS_COLUMN_CATEGORICAL
         && encoder->n_outputs == 1 && model->network.n_layers > 1;
}

/* The last hidden layer's values, step after step along the input. */
static float *
activate (const TsPlane *plane, const TsModel *model)
{
  const TsNetwork *network = &model->network;
  g_autofree float *x = g_new (float, N_STEPS * network->sizes[0]);
  float *wanted[TS_MAX_LAYERS] = { NULL };
  float *values = g_new (float, N_STEPS * network->sizes[network->n_layers - 1]);
  TsSpot spots[N_STEPS];

  for (gsize i = 0; i < N_STEPS; i++)
    spots[i] = (TsSpot){ (float) i / TS_CURVE_STEPS, 0 };
  ts_plane_encode (plane, spots, N_STEPS, x);
  wanted[network->n_layers - 2] = values;
  ts_forward_layers (network, model->weights, x, N_STEPS, wanted);
  return values;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  const Rank *first = a, *second = b;

  return (first->span < second->span) - (first->span > second->span);
}

static GArray *
rank_units (const float *values, const float *weights, int n_units)
{
  GArray *ranks = g_array_new (FALSE, FALSE, sizeof (Rank));

  for (int unit = 0; unit < n_units; unit++)
    {
      float low = INFINITY, high = -INFINITY;

      for (gsize i = 0; i < N_STEPS; i++)
        {
          low = fminf (low, values[i * n_units + unit]);
          high = fmaxf (high, values[i * n_units + unit]);
        }
      g_array_append_vals (ranks, &(Rank){ unit, fmax (fabs (weights[unit]) * (high - low), 0) },
                           1);
    }
  g_array_sort (ranks, compare_ranks);
  return ranks;
}

/* Takes the output unit's weighted sums the rest of the way. */
static void
trace_fit (const TsBoundary *boundary, const TsModel *model, const float *sums, float *fit)
{
  const TsNetwork *whole = &model->network;
  int last = whole->n_layers - 1;
  gsize n_answers = ts_model_count_answers (model);
  float outputs[N_STEPS];
  double answers[2 * N_STEPS];
  TsNetwork layer;

  ts_network_init (&layer, 1, whole->sizes + last, whole->activations + last, NULL);
  ts_forward_from_sums (&layer, model->weights + whole->offsets[last], sums, N_STEPS, outputs);
  ts_model_decode (model, outputs, N_STEPS, answers);
  for (gsize i = 0; i < N_STEPS; i++)
    fit[i] = (float) fmax (
        ts_range_get_fraction (&boundary->axes[1].range, answers[(i + 1) * n_answers - 1]), -1e6);
}

static void
add_up (TsTerms *self, const TsModel *model, const double *curves, double bias)
{
  double means[TS_MAX_TERMS] = { 0 };
  float sums[N_STEPS];

  for (gsize i = 0; i < self->n_terms * N_STEPS; i++)
    {
      means[i / N_STEPS] += curves[i] / N_STEPS;
      bias += curves[i] / N_STEPS;
    }
  for (gsize i = 0; i < N_STEPS; i++)
    sums[i] = (float) bias;
  for (int term = 0; term < self->n_terms; term++)
    {
      for (gsize i = 0; i < N_STEPS; i++)
        sums[i] += (float) (curves[term * N_STEPS + i] - means[term]);
      trace_fit (self->boundary, model, sums, self->terms[term].fit);
    }
}

/* Overwrites @curves. */
static void
fit_axis (TsTerms *self, const TsModel *model, double *curves, double bias)
{
  const TsTarget *target = &model->encoder->targets[0];
  gsize n = self->n_terms * N_STEPS;

  self->is_direct = model->encoder->task == TS_TASK_REGRESS && !target->logarithmic
                    && model->network.activations[self->tier] == TS_ACTIVATION_LINEAR;
  self->bias = self->is_direct ? ts_target_decode (target, bias) : bias;
  for (gsize i = 0; self->is_direct && i < n; i++)
    curves[i] = ts_target_decode (target, curves[i]) - ts_target_decode (target, 0);

  ts_plane_axis_init (&self->axis,
                      self->is_direct
                          /* Translators: %s is the name of the target. */
                          ? g_strdup_printf (_ ("Part of %s"), ts_column_get_title (target))
                          : g_strdup (_ ("Part of the sum")),
                      curves, n);
  for (gsize i = 0; i < n; i++)
    self->terms[i / N_STEPS].heights[i % N_STEPS] =
        (float) fmin (fmax (ts_range_get_fraction (&self->axis.range, curves[i]), 0), 1);
}

TsTerms *
ts_terms_new (TsPlane *plane, const TsModel *model)
{
  int tier = model->network.n_layers - 1;
  int n_units = model->network.sizes[tier];
  const float *bias = model->weights + model->network.offsets[tier];
  const float *weights = bias + 1;
  g_autofree float *values = activate (plane, model);
  g_autoptr (GArray) ranks = rank_units (values, weights, n_units);
  g_autofree double *curves = g_new0 (double, TS_MAX_TERMS *N_STEPS);
  TsTerms *self = g_new0 (TsTerms, 1);

  self->boundary = ts_boundary_new (plane, model, 0, TS_DETAIL_LIVE, NULL);
  self->tier = tier;
  self->n_units = n_units;
  self->n_terms = MIN (n_units, TS_MAX_TERMS);
  for (int rank = 0; rank < n_units; rank++)
    {
      int unit = g_array_index (ranks, Rank, rank).unit;
      int term = MIN (rank, TS_MAX_TERMS - 1);

      self->terms[term].unit = rank == term ? unit : TS_TERM_REST;
      self->terms[term].weight = rank == term ? weights[unit] : 0;
      for (gsize i = 0; i < N_STEPS; i++)
        curves[term * N_STEPS + i] += (double) weights[unit] * values[i * n_units + unit];
    }
  add_up (self, model, curves, *bias);
  fit_axis (self, model, curves, *bias);
  return self;
}

void
ts_terms_free (TsTerms *terms)
{
  ts_boundary_unref (terms->boundary);
  ts_plane_axis_clear (&terms->axis);
  g_free (terms);
}

static float
get_height (const TsTerms *terms, int term, float across)
{
  return terms->terms[term].heights[lroundf (CLAMP (across, 0, 1) * TS_CURVE_STEPS)];
}

int
ts_terms_find (const TsTerms *terms, TsSpot spot)
{
  int nearest = 0;

  for (int term = 1; term < terms->n_terms; term++)
    if (fabsf (get_height (terms, term, spot.x) - spot.y)
        < fabsf (get_height (terms, nearest, spot.x) - spot.y))
      nearest = term;
  return nearest;
}

static char *
dup_name (const TsTerms *terms, int term)
{
  int n_others = terms->n_units - term;

  if (terms->terms[term].unit == TS_TERM_REST)
    return g_strdup_printf (ngettext ("%d other unit", "%d other units", n_others), n_others);
  return g_strdup_printf (_ ("Hidden unit %d"), terms->terms[term].unit + 1);
}

char *
ts_terms_describe (const TsTerms *terms, int term, float across)
{
  const TsPlaneAxis *input = &terms->boundary->axes[0];
  g_autofree char *name = dup_name (terms, term);
  g_autofree char *place = ts_plane_axis_format (input, across);
  g_autofree char *part = ts_plane_axis_format (&terms->axis, get_height (terms, term, across));
  g_autofree char *weight = ts_display_number (terms->terms[term].weight, 3);
  GString *text = g_string_new (name);

  if (terms->terms[term].unit != TS_TERM_REST)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Weight to the output: %s"), weight);
  /* Translators: a number, then an input's name and its value. */
  g_string_append_printf (g_string_append_c (text, '\n'), _ ("Adds %s where %s is %s"), part,
                          input->title, place);
  return g_string_free (text, FALSE);
}

char *
ts_terms_summarize (const TsTerms *terms)
{
  g_autofree char *bias = ts_display_number (terms->bias, 3);

  return g_strdup_printf (
      terms->is_direct ? _ ("The fit is %s plus the units’ weighted curves.")
                       : _ ("The output unit turns %s plus the weighted curves into the fit."),
      bias);
}
