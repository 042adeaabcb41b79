#include "plot/training/charts.h"

#include "analysis/network/unit.h"
#include "analysis/training/bias-variance.h"
#include "base/display.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_RATE_POINTS 600

/* The range grows in round steps, so that the picture holds still while a run goes on. */
static TsAxis
make_epoch_axis (gint64 length, gint64 limit)
{
  double end = ts_ticks_round_up ((double) MAX (length, 5));

  return (TsAxis){ 0, limit >= MAX (length, 1) ? MIN (end, limit) : end, .whole = TRUE,
                   .title = C_ ("count", "Epochs") };
}

static const char *
name_idle_units (gboolean dead, gboolean saturated)
{
  if (dead && saturated)
    return _ ("Dead or Saturated (%)");
  return dead ? _ ("Dead (%)") : _ ("Saturated (%)");
}

TsChart *
ts_chart_new_gradients (const TsGradients *gradients)
{
  const TsNetwork *network = &gradients->start->network;
  const TsGradientMoment *moments = (const TsGradientMoment *) gradients->moments->data;
  g_autoptr (TsChart) shares = ts_chart_new ();
  TsChart *chart = ts_chart_new ();
  gboolean dead = FALSE, saturated = FALSE;

  for (int layer = 0; layer < network->n_layers; layer++)
    {
      gboolean dies = network->activations[layer] == TS_ACTIVATION_RELU;
      TsChartLine *size = ts_chart_add_line (chart, ts_tier_dup_name (layer + 1, network), -1);
      TsChartLine *idle =
          /* Translators: of units, after a percentage */
          ts_chart_add_line (shares, g_strdup (dies ? _ ("dead") : _ ("saturated")), -1);

      size->depth = (layer + 0.5 * (network->n_layers < 3)) / MAX (network->n_layers - 1, 1.5);
      size->depth = layer == network->n_layers - 1 ? 1 : size->depth;
      dead |= dies;
      saturated |= !dies && !isnan (moments[0].layers[layer].idle);
      for (guint i = 0; i < gradients->moments->len; i++)
        {
          ts_chart_line_add (size, (double) moments[i].waypoint.epoch,
                             moments[i].layers[layer].size);
          ts_chart_line_add (idle, (double) moments[i].waypoint.epoch,
                             100.0 * moments[i].layers[layer].idle);
        }
    }

  chart->x = make_epoch_axis (moments[gradients->moments->len - 1].waypoint.epoch,
                              gradients->start->settings.epochs);
  chart->y.title = _ ("Gradient Size");
  ts_chart_fit_logarithmic (chart, 40);
  shares->y = (TsAxis){ 0, 100, .title = name_idle_units (dead, saturated) };
  if (dead || saturated)
    chart->shares = g_steal_pointer (&shares);
  return chart;
}

static gboolean
add_rates (TsChart *chart, const char *name, const TsHistory *history, int color)
{
  const TsHistoryPoint *last = &history->points[history->n_points - 1];
  TsChartLine *line;

  if (isnan (history->points[0].rate) && isnan (last->rate))
    return FALSE;

  line = ts_chart_add_line (chart, g_strdup (name), color);
  for (gsize i = 0; i < history->n_points - 1; i += 1 + history->n_points / MOST_RATE_POINTS)
    ts_chart_line_add (line, (double) history->points[i].epoch, history->points[i].rate);
  ts_chart_line_add (line, (double) last->epoch, last->rate);
  return TRUE;
}

/* Only a schedule that falls to 0, or stays put, is better seen on a plain scale. */
static void
fit_rates (TsChart *chart)
{
  double least = INFINITY, most = 0;

  for (guint i = 0; i < chart->lines->len; i++)
    {
      const GArray *points = g_array_index (chart->lines, TsChartLine, i).points;

      least = fmin (least, g_array_index (points, TsChartPoint, 0).y);
      for (guint k = 0; k < points->len; k++)
        most = fmax (most, g_array_index (points, TsChartPoint, k).y);
    }
  chart->y.max = 1.15 * most;
  if (most > 10 * least)
    ts_chart_fit_logarithmic (chart, 5);
}

TsChart *
ts_chart_new_rate (const TsCostPlot *plot)
{
  const TsSettings *settings = &plot->snapshot->model->settings;
  gint64 length = plot->snapshot->epoch;
  TsChart *chart = ts_chart_new ();

  if (!add_rates (chart, _ ("This run"), plot->snapshot->history, plot->color))
    chart->placeholder = ts_optimizer_uses_rate (settings->optimizer)
                             ? _ ("Older files did not record the rate")
                             : _ ("This optimizer picks its own step sizes, so it has no rate");
  for (int i = plot->n_earlier - 1; i >= 0; i--)
    if (add_rates (chart, plot->earlier[i].name, plot->earlier[i].history, plot->earlier[i].color))
      length = MAX (length, ts_history_find (plot->earlier[i].history, G_MAXINT64)->epoch);

  chart->x = make_epoch_axis (length, settings->epochs);
  chart->x.title = NULL;
  fit_rates (chart);
  if (settings->schedule == TS_SCHEDULE_ADAPTIVE)
    ts_chart_fit_logarithmic (chart, 9);
  return chart;
}

static char *
name_value (const TsSettings *settings, TsSetting over)
{
  if (over == TS_SETTING_HIDDEN)
    return ts_settings_format (settings, over);
  if (ts_setting_get_spec (over)->kind == TS_KIND_WHOLE
      && ts_settings_get_number (settings, over) > 0)
    return ts_display_number (ts_settings_get_number (settings, over), 10);
  return ts_settings_format_label (settings, over);
}

TsChart *
ts_chart_new_sweep (const TsSweep *sweep)
{
  int best = ts_sweep_find_best (sweep);
  TsChart *chart = ts_chart_new ();
  double highest = 0;

  chart->names = g_new0 (char *, sweep->n_points + 1);
  for (int i = 0; i < sweep->n_points; i++)
    chart->names[i] = name_value (&sweep->points[i].settings, sweep->over);

  for (TsPart part = TS_PART_TRAIN; part <= TS_PART_VALIDATION; part++)
    {
      TsChartLine *line = ts_chart_add_line (chart, g_strdup (ts_part_get_label (part)), 0);

      line->dashed = part == TS_PART_VALIDATION;
      for (int i = 0; i < sweep->n_points; i++)
        {
          double loss = ts_sweep_get_loss (sweep, i, part);

          ts_chart_line_add (line, i, loss);
          highest = isfinite (loss) ? MAX (highest, loss) : highest;
        }
    }

  /* One wild point must not flatten the others. */
  if (best >= 0)
    highest = MIN (highest, 3 * MAX (sweep->guessing, sweep->points[best].validation));
  chart->x = (TsAxis){ -0.5, sweep->n_points - 0.5, .whole = TRUE,
                       .names = (const char *const *) chart->names,
                       .title = sweep->over == TS_SETTING_HIDDEN
                                    ? _ ("Hidden Units")
                                    : _ (ts_setting_get_spec (sweep->over)->label) };
  chart->y = (TsAxis){ 0, highest > 0 ? 1.06 * highest : 1, .title = _ ("Loss") };
  chart->dots = TRUE;
  chart->marker = best >= 0 && sweep->over != TS_SETTING_TRAINING_ROWS ? (double) best : NAN;
  return chart;
}

const char *
ts_sweep_get_title (TsSetting over)
{
  return over == TS_SETTING_TRAINING_ROWS ? _ ("Learning Curve") : _ ("Validation Curve");
}
