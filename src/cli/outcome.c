#include "cli/session.h"

#include "analysis/evaluate/facts.h"
#include "analysis/evaluate/report.h"
#include "base/text.h"
#include "cli/print.h"
#include "dataset/encoding/explain.h"
#include "dataset/held-out-text.h"
#include "model/score.h"
#include "run/saved-run.h"
#include "settings/json.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>

/* Takes @value. */
static void
add_fact (GPtrArray *facts, const char *name, char *value)
{
  ts_text_rows_take (facts, g_strdup (name), value, NULL);
}

static GStrv
name_targets (const TsData *data)
{
  GStrv names = g_new0 (char *, data->n_targets + 1);

  for (int i = 0; i < data->n_targets; i++)
    names[i] = g_strdup (data->columns[data->targets[i]].name);
  return names;
}

static char *
describe_targets (const TsDataset *dataset)
{
  g_autofree char *list = ts_facts_name_targets (dataset->encoder);
  g_autofree char *task = ts_data_describe_task (dataset->data);

  return g_strjoin (" · ", list, task, NULL);
}

static void
add_ignored_columns (GPtrArray *facts, const TsData *data)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (int i = 0; i < data->n_columns; i++)
    if (data->columns[i].role == TS_ROLE_IGNORED)
      g_ptr_array_add (names, (char *) data->columns[i].name);
  if (names->len > 0)
    add_fact (facts, ts_column_role_get_label (TS_ROLE_IGNORED),
              ts_text_quote_list ((const char *const *) names->pdata));
}

static void
add_encoding (GPtrArray *facts, const TsDataset *dataset)
{
  g_autoptr (TsWarnings) notes = ts_dataset_explain_encoding (dataset, TS_ALL_COLUMNS);
  g_auto (GStrv) lines = ts_warnings_spell_out (notes);

  for (int i = 0; lines[i] != NULL; i++)
    add_fact (facts, i == 0 ? _ ("Encoding") : "", g_strdup (lines[i]));
}

static char *
describe_check (const TsGradientCheck *check)
{
  g_autofree char *error = ts_text_format_number (check->relative_error, 2);
  g_autofree char *distance = ts_text_format_number (check->distance, 2);

  return g_strdup_printf (_ ("relative error %s, distance %s"), error, distance);
}

static void
print_facts (const TsSnapshot *snapshot, const TsTrials *trials, double seconds)
{
  g_autoptr (GPtrArray) facts = ts_text_rows_new ();
  g_autofree char *initial = ts_text_format_number (snapshot->initial_cost, 6);
  g_autofree char *cost = ts_text_format_number (snapshot->cost, 6);
  g_autofree char *time = ts_text_format_number (seconds, 3);

  add_fact (facts, _ ("Target"), describe_targets (snapshot->dataset));
  add_ignored_columns (facts, snapshot->dataset->data);
  add_encoding (facts, snapshot->dataset);
  add_fact (facts, _ ("Split"), ts_held_out_describe (snapshot->dataset));
  ts_facts_add_model (facts, snapshot->model);
  if (trials != NULL)
    add_fact (facts, _ ("Trials"), ts_trials_explain (trials));
  if (snapshot->dataset->parts[TS_PART_VALIDATION].n == 0)
    add_fact (facts, ts_part_get_label (TS_PART_VALIDATION),
              g_strdup (ts_recipe_explain_no_validation (&snapshot->model->settings,
                                                         snapshot->dataset->data)));
  if (snapshot->checked)
    add_fact (facts, _ ("Gradient Check"), describe_check (&snapshot->check));
  add_fact (facts, C_ ("count", "Epochs"),
            /* Translators: a number of epochs and the seconds they took */
            g_strdup_printf (_ ("%lld in %s s"), (long long) snapshot->epoch, time));
  add_fact (facts, _ ("Cost"), g_strdup_printf ("%s → %s", initial, cost));
  add_fact (facts, _ ("Outcome"), ts_snapshot_describe_stop (snapshot));
  ts_print_table (facts, 2);
}

static void
print_scores (const TsModel *model, const TsDataset *dataset)
{
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();

  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      g_autoptr (TsScore) score = ts_score_new (model, dataset, part, NULL);

      if (score == NULL)
        continue;
      if (rows->len == 0)
        {
          ts_text_rows_add (rows, "", NULL);
          ts_text_rows_extend (rows, ts_report_name_figures (score, FALSE));
        }
      ts_text_rows_take (rows,
                         g_strdup_printf (ngettext ("%s (%zu row)", "%s (%zu rows)", score->rows),
                                          ts_part_get_label (part), score->rows),
                         NULL);
      ts_text_rows_extend (rows,
                           ts_report_format_figures (score, NULL, FALSE, ts_print_format_amount));
    }
  ts_print_table (rows, 1);
}

void
ts_outcome_print_findings (const GPtrArray *findings)
{
  if (findings->len > 0)
    printf ("\n%s\n", _ ("Findings"));
  for (guint i = 0; i < findings->len; i++)
    {
      g_autofree char *text = ts_finding_spell_out (findings->pdata[i]);

      ts_print_line (stdout, "- %s", text);
    }
}

static void
print_verdict (const TsAssessment *assessment)
{
  g_autoptr (GPtrArray) rows = ts_assessment_tabulate (assessment);

  if (assessment->yardsticks->part != TS_PART_TRAIN)
    {
      putchar ('\n');
      ts_print_table (rows, 1);
      ts_print_line (stdout, "%s", assessment->verdict);
    }
  ts_outcome_print_findings (assessment->findings);
}

void
ts_outcome_print (const TsSnapshot *snapshot, const TsTrials *trials,
                  const TsAssessment *assessment, double seconds)
{
  print_facts (snapshot, trials, seconds);
  putchar ('\n');
  print_scores (snapshot->model, snapshot->dataset);
  if (assessment != NULL)
    print_verdict (assessment);
}

json_t *
ts_outcome_to_json (const TsSnapshot *snapshot, double load_seconds, double train_seconds)
{
  const TsModel *model = snapshot->model;
  const TsData *data = snapshot->dataset->data;
  g_auto (GStrv) targets = name_targets (data);
  json_t *layers = json_array ();
  json_t *json;

  for (int layer = 0; layer <= model->network.n_layers; layer++)
    json_array_append_new (layers, json_integer (model->network.sizes[layer]));

  /* clang-format off */
  json = json_pack ("{so ss so so sI sb ss so sI so so}",
                    "targets", ts_json_strings ((const char *const *) targets),
                    "task", ts_task_get_name (data->task),
                    "initial_cost", ts_json_number (snapshot->initial_cost),
                    "cost", ts_json_number (snapshot->cost),
                    "epochs", (json_int_t) snapshot->epoch,
                    "success", snapshot->success,
                    "stop", ts_stop_get_name (snapshot->stop),
                    "layers", layers,
                    "parameters", (json_int_t) model->network.n_parameters,
                    "settings", ts_settings_to_json (&model->settings),
                    "gradient_check", ts_snapshot_check_to_json (snapshot));
  /* clang-format on */

  json_object_set_new (json, "split", ts_held_out_to_json (data, snapshot->dataset->split));
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      g_autoptr (TsScore) score = ts_score_new (model, snapshot->dataset, part, NULL);

      json_object_set_new (json, ts_part_get_name (part), ts_score_to_json (score));
    }
  json_object_set_new (json, "seconds",
                       json_pack ("{sf sf}", "load", load_seconds, "train", train_seconds));
  return json;
}
