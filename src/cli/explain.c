#include "analysis/stepper/stepper.h"
#include "cli/command.h"
#include "model/file/scored-data.h"
#include "model/file/thetas.h"
#include "run/saved-run.h"

#include <glib/gi18n.h>

typedef struct
{
  gint64 row;
  int unit;
  char *notation;
  gboolean latex;
  gboolean json;
} Request;

static void
request_clear (Request *request)
{
  g_free (request->notation);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
read_request (const Request *request, TsStepper *stepper, GError **error)
{
  if (request->row < 1)
    return ts_command_refuse (error, _ ("Choose a row with --row. The first row of data is 1."));
  if (request->unit < 1)
    return ts_command_refuse (error, _ ("--unit counts from 1."));
  if (request->json && request->latex)
    return ts_command_refuse (error, _ ("Choose either --json or --latex."));
  if (request->notation != NULL && !ts_notation_parse (request->notation, &stepper->notation))
    return ts_command_refuse (error, _ ("--notation is either ng or zhou."));

  stepper->unit = request->unit - 1;
  return TRUE;
}

static void
print_json (const TsStepper *stepper)
{
  const TsNetwork *network = &stepper->model->network;
  g_autoptr (TsTrace) trace = ts_trace_row (stepper->model, stepper->dataset, stepper->row);
  json_t *layers = json_array ();
  g_autoptr (json_t) json =
      json_pack ("{so so}", "loss", ts_json_number (trace->loss), "layers", layers);

  for (int l = 0; l < network->n_layers; l++)
    {
      gsize n = (gsize) network->sizes[l + 1];

      json_array_append_new (layers,
                             json_pack ("{so so so so}", "z", ts_json_floats (trace->z[l], n), "a",
                                        ts_json_floats (trace->a[l], n), "delta",
                                        ts_json_floats (trace->delta[l], n), "gradient",
                                        ts_thetas_layer_to_json (network, trace->gradient, l)));
    }
  ts_print_json (json);
}

/* The penalty is divided by the size of the training set, which other data does not tell. */
static gsize
count_training_rows (const TsStoredRun *stored, const TsDataset *dataset)
{
  const TsSettings *settings = &stored->model->settings;
  g_autoptr (TsDataset) original = NULL;

  if (dataset->parts[TS_PART_TRAIN].n > 0)
    return dataset->parts[TS_PART_TRAIN].n;
  if (settings->lambda == 0 || settings->penalty == TS_PENALTY_BLEND)
    return dataset->n_rows;

  original = ts_origin_load_dataset (stored->origin, stored->model, NULL, NULL, NULL);
  if (original != NULL)
    return original->parts[TS_PART_TRAIN].n;

  ts_print_warning (
      _ ("The training data has moved or changed, so the penalty takes this data’s rows as m."));
  return dataset->n_rows;
}

static gboolean
print_steps (TsStepper *stepper, const TsStoredRun *stored, TsFormulaFormat format, GError **error)
{
  g_autoptr (TsSnapshot) run = ts_snapshot_new_from_stored (stored, error);
  g_autofree char *text = NULL;

  if (run == NULL)
    return FALSE;

  stepper->checked = run->checked;
  stepper->check = run->check;
  stepper->n_training_rows = count_training_rows (stored, stepper->dataset);
  text = ts_stepper_write (stepper, 0, ts_stepper_count_steps (&stored->model->network), format);
  fputs (text, stdout);
  return TRUE;
}

static gboolean
explain (const Request *request, char **operands, const TsOptions *options, GError **error)
{
  TsStepper stepper = { 0 };
  g_autoptr (TsSource) source = ts_source_new (operands[1]);
  g_autoptr (TsStoredRun) stored = NULL;
  g_autoptr (TsDataset) dataset = NULL;
  gboolean trained_on;

  if (read_request (request, &stepper, error))
    stored = ts_stored_run_read (operands[0], options->run, error);
  if (stored != NULL)
    dataset = ts_scored_data_load (stored, source, &options->data, &trained_on, error);
  if (dataset == NULL)
    return FALSE;

  stepper.model = stored->model;
  stepper.dataset = dataset;
  ts_print_warnings (dataset->warnings);
  if (!ts_stepper_choose_row (&stepper, request->row, error))
    return FALSE;
  if (!request->json)
    return print_steps (&stepper, stored, request->latex ? TS_FORMULA_LATEX : TS_FORMULA_TEXT,
                        error);

  print_json (&stepper);
  return TRUE;
}

TsExit
ts_command_explain (int argc, char **argv)
{
  g_auto (Request) request = { .unit = 1 };
  const GOptionEntry entries[] = {
    { "row", 0, 0, G_OPTION_ARG_INT64, &request.row, N_ ("The row of data, counted from 1"), "N" },
    { "unit", 0, 0, G_OPTION_ARG_INT, &request.unit,
      N_ ("The unit to show of a layer too wide to show whole"), "N" },
    { "notation", 0, 0, G_OPTION_ARG_STRING, &request.notation,
      N_ ("Whose symbols to use: Andrew Ng’s, the default, or Zhou Zhihua’s"), "ng|zhou" },
    { "latex", 0, 0, G_OPTION_ARG_NONE, &request.latex, N_ ("Print the steps as LaTeX") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &request.json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  const TsUsage usage = { "MODEL DATA", entries, TS_OPTIONS_READING };
  g_autoptr (GError) error = NULL;
  g_auto (TsOptions) options;

  if (!ts_command_parse (&usage, argc, argv, &options, &error)
      || !explain (&request, argv + 1, &options, &error))
    return ts_command_fail (error);
  return TS_EXIT_DONE;
}
