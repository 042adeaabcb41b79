#include "analysis/stepper/stepper.h"

#include "analysis/stepper/walk.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

gboolean
ts_stepper_goes_back (const TsNetwork *network)
{
  return ts_gradient_check_applies (network) || network->n_layers == 1;
}

int
ts_stepper_count_steps (const TsNetwork *network)
{
  return 2 + network->n_layers * (ts_stepper_goes_back (network) ? 2 : 1);
}

TsPassage
ts_stepper_get_passage (const TsStepper *stepper, int position)
{
  int n_layers = stepper->model->network.n_layers;

  if (position <= n_layers + 1)
    return (TsPassage){ stepper->row, position - 1, FALSE };
  return (TsPassage){ stepper->row, 2 * n_layers + 1 - position, TRUE,
                      stepper->notation == TS_NOTATION_ZHOU };
}

static int
compare_rows (const void *a, const void *b)
{
  guint32 first = *(const guint32 *) a;
  guint32 second = *(const guint32 *) b;

  return (first > second) - (first < second);
}

gboolean
ts_stepper_choose_row (TsStepper *stepper, gint64 number, GError **error)
{
  const TsDataset *dataset = stepper->dataset;
  guint32 wanted = (guint32) (number - 1);

  if (!ts_table_check_row (dataset->table, number, error))
    return FALSE;

  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      const guint32 *found = bsearch (&wanted, dataset->table_rows + dataset->parts[part].first,
                                      dataset->parts[part].n, sizeof wanted, compare_rows);

      if (found != NULL && dataset->outside[part] == NULL)
        {
          stepper->row = found - dataset->table_rows;
          return TRUE;
        }
    }
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               dataset->data != NULL && ts_data_is_left_out (dataset->data, wanted)
                   ? _ ("Row %d is left out, so it has no loss to work out.")
                   : _ ("Row %d has no known target, so it has no loss to work out."),
               (int) number);
  return FALSE;
}

static TsRows
get_row (const TsStepper *stepper)
{
  const TsNetwork *network = &stepper->model->network;

  return (TsRows){ 1, stepper->dataset->x + stepper->row * network->sizes[0],
                   stepper->dataset->y + stepper->row * ts_network_count_outputs (network), NULL };
}

static TsStep *
work_out (const TsStepper *stepper, const TsTrace *trace, int position)
{
  TsPassage passage = ts_stepper_get_passage (stepper, position);
  TsWalk walk = {
    .stepper = stepper,
    .model = stepper->model,
    .network = &stepper->model->network,
    .zhou = stepper->notation == TS_NOTATION_ZHOU,
    .goes_back = ts_stepper_goes_back (&stepper->model->network),
    .row = get_row (stepper),
    .trace = trace,
    .step = ts_step_new (),
  };

  if (passage.backward)
    {
      ts_walk_write_deltas (&walk, passage.layer + 1);
      ts_walk_write_update (&walk, passage.layer + 1);
    }
  else if (passage.layer < 0)
    ts_walk_write_inputs (&walk);
  else if (passage.layer < walk.network->n_layers)
    ts_walk_write_forward (&walk, passage.layer + 1);
  else
    ts_walk_write_loss (&walk);
  return walk.step;
}

TsStep *
ts_stepper_work_out (const TsStepper *stepper, int position)
{
  g_autoptr (TsTrace) trace = ts_trace_row (stepper->model, stepper->dataset, stepper->row);

  return work_out (stepper, trace, position);
}

TsModel *
ts_stepper_apply (const TsStepper *stepper)
{
  const TsModel *model = stepper->model;
  TsObjective objective = ts_settings_get_objective (&model->settings);
  TsRows row = get_row (stepper);
  float *weights = g_new (float, model->network.n_parameters);
  g_autoptr (GBytes) bytes = g_bytes_new_take (weights, g_bytes_get_size (model->weight_bytes));

  ts_gradient (&model->network, model->weights, &objective, &row, stepper->n_training_rows,
               weights);
  for (gsize i = 0; i < model->network.n_parameters; i++)
    {
      double moved = model->weights[i] - model->settings.rate * weights[i];

      if (!(fabs (moved) <= G_MAXFLOAT))
        return NULL;
      weights[i] = (float) moved;
    }
  return ts_model_derive (model, NULL, bytes);
}

char *
ts_stepper_write (const TsStepper *stepper, int first, int n, TsFormulaFormat format)
{
  g_autoptr (TsTrace) trace = ts_trace_row (stepper->model, stepper->dataset, stepper->row);
  GString *out = g_string_new (NULL);

  for (int position = first; position < first + n; position++)
    {
      g_autoptr (TsStep) step = work_out (stepper, trace, position);

      g_string_append (out, position > first ? "\n" : "");
      ts_step_write (step, format, out);
    }
  return g_string_free (out, FALSE);
}
