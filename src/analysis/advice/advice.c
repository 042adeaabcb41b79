#include "analysis/advice/advice.h"

#include "analysis/advice/cures.h"
#include "analysis/training/gradients.h"

#include <glib/gi18n.h>
#include <math.h>

/* Epochs before a curve is taken to have a trend. */
#define FEWEST_EPOCHS 20

/* What the way back from the outputs to the first layer may multiply the error by. */
#define LEAST_GAIN 5e-3
#define GREATEST_GAIN 50

static gboolean
diagnose (TsDiagnosis *diagnosis, TsTrouble trouble, const char *sentence)
{
  diagnosis->advice.trouble = trouble;
  diagnosis->advice.sentence = sentence;
  return TRUE;
}

/* It takes depth for a gradient to vanish or explode. NAN without that. */
static double
measure_gain (const TsDiagnosis *diagnosis, const TsModel *model)
{
  if (model->network.n_layers < 3 || diagnosis->symptoms.unscaled
      || !ts_gradient_check_applies (&model->network))
    return NAN;
  return ts_gradients_measure_gain (model, diagnosis->snapshot->dataset);
}

/* Judged at the start, since the first step may already have wrecked the weights. */
static gboolean
find_explosion (TsDiagnosis *diagnosis)
{
  return measure_gain (diagnosis, diagnosis->snapshot->start) > GREATEST_GAIN
         && ts_cure_start_at_random (diagnosis)
         && diagnose (diagnosis, TS_TROUBLE_EXPLODING,
                      _ ("The gradients explode: large weights multiply them in every layer on the "
                         "way back."));
}

static gboolean
find_vanishing (TsDiagnosis *diagnosis)
{
  return measure_gain (diagnosis, diagnosis->snapshot->start) < LEAST_GAIN
         && measure_gain (diagnosis, diagnosis->snapshot->model) < 10 * LEAST_GAIN
         && ts_cure_pass_gradients (diagnosis)
         && diagnose (diagnosis, TS_TROUBLE_VANISHING,
                      _ ("The gradients vanish: every layer shrinks them on the way back, so the "
                         "first layers barely learn."));
}

static gboolean
find_divergence (TsDiagnosis *diagnosis)
{
  if (diagnosis->snapshot->stop != TS_STOP_DIVERGED && diagnosis->trend.blow_up < 3)
    return FALSE;

  diagnosis->symptoms =
      ts_symptoms_measure (diagnosis->snapshot->start, diagnosis->snapshot->dataset);
  if (ts_cure_scale_inputs (diagnosis))
    return diagnose (diagnosis, TS_TROUBLE_DIVERGING,
                     _ ("The cost is blowing up, because the inputs are too large for this rate."));
  if (find_explosion (diagnosis))
    return TRUE;

  if (!ts_cure_lower_rate (diagnosis))
    ts_cure_use_automatic (diagnosis);
  return diagnose (diagnosis, TS_TROUBLE_DIVERGING,
                   _ ("The cost is blowing up, because each step overshoots."));
}

/* A loss that has grown but is still small is only a stray row or two. */
static gboolean
has_validation_worsened (const TsDiagnosis *diagnosis)
{
  const TsHistoryPoint *last = ts_history_find (diagnosis->snapshot->history, G_MAXINT64);
  double share = last->validation / diagnosis->snapshot->initial_cost;

  return diagnosis->trend.overfitting >= 1.2 && last->validation >= 1.3 * last->cost
         && share >= 0.18 && share * (1 - 1 / diagnosis->trend.overfitting) >= 0.05;
}

/* With early stopping on, the run will go back to its best weights by itself. */
static gboolean
find_overfitting (TsDiagnosis *diagnosis)
{
  if (diagnosis->settings->patience > 0 || diagnosis->snapshot->best == NULL
      || diagnosis->trend.epochs < FEWEST_EPOCHS || !has_validation_worsened (diagnosis))
    return FALSE;

  ts_cure_raise_penalty (diagnosis);
  return diagnose (diagnosis, TS_TROUBLE_OVERFITTING,
                   _ ("The network is overfitting: it gets better on the training rows but worse "
                      "on the validation rows."));
}

static gboolean
find_idle_units (TsDiagnosis *diagnosis)
{
  if (diagnosis->symptoms.alike && diagnosis->settings->init == TS_INIT_ZEROS
      && ts_cure_start_at_random (diagnosis))
    return diagnose (diagnosis, TS_TROUBLE_SAME_UNITS,
                     _ ("The hidden units all started alike, so they can never come to differ."));

  if (diagnosis->symptoms.dead >= 0.5)
    {
      if (!ts_cure_scale_inputs (diagnosis) && !ts_cure_tame_rate (diagnosis)
          && !ts_cure_lower_penalty (diagnosis))
        ts_cure_let_units_leak (diagnosis);
      return diagnose (diagnosis, TS_TROUBLE_DEAD_UNITS,
                       _ ("Many ReLU units are dead: they give 0 for every row and cannot learn."));
    }

  if (diagnosis->symptoms.saturated >= 0.8
      && (ts_cure_scale_inputs (diagnosis) || ts_cure_tame_rate (diagnosis)
          || ts_cure_start_at_random (diagnosis)))
    return diagnose (diagnosis, TS_TROUBLE_SATURATED_UNITS,
                     _ ("The hidden units are saturated: they sit where their curve is flat, and "
                        "barely learn."));
  return FALSE;
}

static gboolean
is_linear (const TsNetwork *network)
{
  for (int layer = 0; layer < network->n_layers - 1; layer++)
    if (network->activations[layer] != TS_ACTIVATION_LINEAR)
      return FALSE;
  return TRUE;
}

static gboolean
find_linearity (TsDiagnosis *diagnosis)
{
  if (!is_linear (&diagnosis->snapshot->model->network) || diagnosis->symptoms.unscaled
      || (diagnosis->trend.progress >= TS_FLAT_PROGRESS && diagnosis->trend.jitter < 0.1))
    return FALSE;

  if (diagnosis->snapshot->model->network.n_layers == 1)
    {
      ts_cure_add_hidden_layer (diagnosis);
      return diagnose (diagnosis, TS_TROUBLE_LINEAR,
                       _ ("No straight line fits this data: the network needs a hidden layer."));
    }

  ts_cure_curve_activation (diagnosis);
  return diagnose (
      diagnosis, TS_TROUBLE_LINEAR,
      _ ("Linear layers only ever add up to a straight line, and none fits this data."));
}

static gboolean
is_guessing (const TsSymptoms *symptoms)
{
  return symptoms->guessing > 0 && symptoms->error >= 0.98 * symptoms->guessing;
}

/* Far behind what the rows' neighbours show to be possible. */
static gboolean
is_behind (const TsSymptoms *symptoms)
{
  return symptoms->error > 1.5 * symptoms->reachable
         && symptoms->error - symptoms->reachable > 0.14 * symptoms->guessing;
}

static gboolean
report_poor_fit (TsDiagnosis *diagnosis)
{
  if (is_guessing (&diagnosis->symptoms))
    return diagnose (
        diagnosis, TS_TROUBLE_GUESSING,
        diagnosis->snapshot->dataset->labels != NULL
            ? _ ("The network does no better than always guessing the commonest class.")
            : _ ("The network does no better than always guessing the average."));

  return diagnose (diagnosis, TS_TROUBLE_STALLED,
                   _ ("Learning has stalled, though the data has more to teach."));
}

/* A plateau in mid-run often ends by itself, so a running job gets much longer. */
static gboolean
has_settled (const TsDiagnosis *diagnosis)
{
  if (diagnosis->snapshot->stop != TS_STOP_NONE)
    return diagnosis->trend.epochs > 0 && diagnosis->snapshot->stop != TS_STOP_PRECISION;

  return diagnosis->trend.progress < TS_FLAT_PROGRESS / 4
         && diagnosis->trend.epochs >= (diagnosis->snapshot->running ? 10000 : 5 * FEWEST_EPOCHS);
}

static gboolean
find_poor_fit (TsDiagnosis *diagnosis)
{
  gboolean behind = is_behind (&diagnosis->symptoms);

  if (!behind && !is_guessing (&diagnosis->symptoms))
    return FALSE;

  if (find_explosion (diagnosis)
      || (diagnosis->settings->init != TS_INIT_ZEROS && find_vanishing (diagnosis))
      || find_idle_units (diagnosis))
    return TRUE;
  if (ts_cure_scale_inputs (diagnosis) || ts_cure_lower_penalty (diagnosis)
      || ts_cure_raise_rate (diagnosis))
    return report_poor_fit (diagnosis);
  if (ts_cure_tame_rate (diagnosis))
    return diagnose (diagnosis, TS_TROUBLE_STALLED,
                     _ ("The cost cannot settle, because each step overshoots."));
  if (behind && find_linearity (diagnosis))
    return TRUE;
  if (ts_cure_train_longer (diagnosis))
    return diagnose (diagnosis, TS_TROUBLE_STALLED,
                     _ ("Training ended too soon for the network to learn the data."));

  ts_cure_use_automatic (diagnosis);
  return (diagnosis->advice.cure != NULL || is_guessing (&diagnosis->symptoms))
         && report_poor_fit (diagnosis);
}

/* The validation loss may be absent, or may never have fallen, and so have shown nothing. */
static gboolean
find_memorising (TsDiagnosis *diagnosis)
{
  const TsSymptoms *symptoms = &diagnosis->symptoms;

  if (diagnosis->settings->patience > 0 || symptoms->test_error <= 3 * symptoms->error
      || symptoms->test_error - symptoms->error <= MAX (
             0.3 * symptoms->guessing, diagnosis->snapshot->dataset->labels != NULL ? 0.15 : 0))
    return FALSE;

  ts_cure_stop_early (diagnosis);
  return diagnose (diagnosis, TS_TROUBLE_OVERFITTING,
                   _ ("The network is overfitting: it does far better on the training rows than on "
                      "the test rows."));
}

static gboolean
find_trouble (TsDiagnosis *diagnosis)
{
  if (find_divergence (diagnosis) || find_overfitting (diagnosis))
    return TRUE;
  if (!has_settled (diagnosis))
    return FALSE;

  diagnosis->symptoms =
      ts_symptoms_measure (diagnosis->snapshot->model, diagnosis->snapshot->dataset);
  return find_poor_fit (diagnosis) || find_memorising (diagnosis);
}

TsAdvice *
ts_advice_new (const TsSnapshot *snapshot)
{
  TsDiagnosis diagnosis = {
    .snapshot = snapshot,
    .settings = &snapshot->model->settings,
    .trend = ts_trend_measure (snapshot->history),
    .advice.settings = snapshot->model->settings,
  };

  if (snapshot->dataset == NULL || !find_trouble (&diagnosis))
    return NULL;
  return g_memdup2 (&diagnosis.advice, sizeof diagnosis.advice);
}
