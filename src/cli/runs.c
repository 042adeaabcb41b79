#include "base/text.h"
#include "cli/command.h"
#include "run/names.h"
#include "run/project.h"
#include "run/scores.h"
#include "settings/json.h"

#include <glib/gi18n.h>

/* A file of the first release kept no scores, so they are measured if its data is at hand. */
static json_t *
dup_scores (const TsSnapshot *run)
{
  g_autoptr (TsDataset) dataset = NULL;

  if (run->scores != NULL)
    return json_incref (run->scores);

  dataset = ts_origin_load_dataset (run->origin, run->model, NULL, NULL, NULL);
  return dataset != NULL ? ts_scores_new (run->model, dataset, NULL) : NULL;
}

static json_t *
runs_to_json (const TsProject *project)
{
  g_auto (GStrv) names = ts_run_names_new (project->snapshots);
  json_t *runs = json_array ();

  for (guint i = 0; i < project->snapshots->len; i++)
    {
      const TsSnapshot *run = g_ptr_array_index (project->snapshots, i);
      const char *given = g_ptr_array_index (project->names, i);
      g_autoptr (json_t) scores = dup_scores (run);

      /* clang-format off */
      json_array_append_new (runs, json_pack (
          "{ss sb so sI so sI so sO? sO?}",
          "name", given != NULL ? given : names[i],
          "current", i == project->chosen,
          "settings", ts_settings_to_json (&run->model->settings),
          "epochs", (json_int_t) run->epoch,
          "cost", ts_json_number (run->cost),
          "parameters", (json_int_t) run->model->network.n_parameters,
          "seconds", ts_json_number (run->history->points[run->history->n_points - 1].seconds),
          "validation", json_object_get (scores, "validation"),
          "test", json_object_get (scores, "test")));
      /* clang-format on */
    }
  return runs;
}

/* Sets @foreign if the score is of other rows than that of the @chosen run. */
static char *
format_score (const json_t *run, const json_t *chosen, TsPart part, gboolean *foreign)
{
  const json_t *score = json_object_get (run, ts_part_get_name (part));
  g_autofree char *text = ts_scores_format (score);
  gboolean differs =
      ts_scores_differ_in_rows (score, json_object_get (chosen, ts_part_get_name (part)));

  *foreign |= differs;
  return g_strconcat (text, differs ? " †" : "", NULL);
}

static void
print_runs (const json_t *runs, guint chosen)
{
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();
  gboolean foreign = FALSE;

  ts_text_rows_add (rows, _ ("Run"), _ ("Name"), C_ ("count", "Epochs"), _ ("Cost"),
                    ts_part_get_label (TS_PART_VALIDATION), ts_part_get_label (TS_PART_TEST), NULL);
  for (guint i = 0; i < json_array_size (runs); i++)
    {
      const json_t *run = json_array_get (runs, i);

      ts_text_rows_take (
          rows, g_strdup_printf ("%u%s", i + 1, i == chosen ? " *" : ""),
          g_strdup (json_string_value (json_object_get (run, "name"))),
          g_strdup_printf ("%.0f", ts_json_get_number (json_object_get (run, "epochs"))),
          ts_text_format_number (ts_json_get_number (json_object_get (run, "cost")), 4),
          format_score (run, json_array_get (runs, chosen), TS_PART_VALIDATION, &foreign),
          format_score (run, json_array_get (runs, chosen), TS_PART_TEST, &foreign), NULL);
    }
  ts_print_table (rows, 2);
  putchar ('\n');
  ts_print_line (stdout, "* %s", _ ("The file predicts with this run. --run picks another."));
  if (foreign)
    ts_print_line (stdout, "† %s", _ ("Scored on other rows, so it cannot be compared with that."));
}

TsExit
ts_command_runs (int argc, char **argv)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (TsOptions) options = { 0 };
  g_autoptr (TsProject) project = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (json_t) report = NULL;

  if (ts_command_parse (&(TsUsage){ "MODEL", entries }, argc, argv, &options, &error))
    project = ts_project_read (argv[1], options.run, NULL, &error);
  if (project == NULL)
    return ts_command_fail (error);

  report = json_pack ("{so}", "runs", runs_to_json (project));
  if (json)
    ts_print_json (report);
  else
    print_runs (json_object_get (report, "runs"), project->chosen);
  return TS_EXIT_DONE;
}
