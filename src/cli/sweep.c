#include "run/trials/sweep.h"

#include "analysis/training/bias-variance.h"
#include "base/text.h"
#include "cli/session.h"
#include "cli/watch.h"
#include "plot/image.h"
#include "plot/training/charts.h"
#include "settings/json.h"

#include <glib/gi18n.h>
#include <math.h>

/* As in a model's settings, but a list of one is just its item, and no hidden layer is 0. */
static json_t *
value_to_json (const TsSettings *settings, TsSetting over)
{
  g_autoptr (json_t) all = ts_settings_to_json (settings);
  json_t *value = json_object_get (all, ts_setting_get_spec (over)->name);

  if (!json_is_array (value) || json_array_size (value) > 1)
    return json_incref (value);
  return json_array_size (value) == 1 ? json_incref (json_array_get (value, 0)) : json_integer (0);
}

static void
print_json (const TsSweep *sweep, const char *over, const char *verdict)
{
  json_t *points = json_array ();
  g_autoptr (json_t) json =
      json_pack ("{ss so ss}", "over", over, "points", points, "text", verdict);

  for (const TsSweepPoint *point = sweep->points; point < sweep->points + sweep->n_points; point++)
    json_array_append_new (points, json_pack ("{so so so}", "value",
                                              value_to_json (&point->settings, sweep->over),
                                              "train", ts_json_number (point->train), "validation",
                                              ts_json_number (point->validation)));
  ts_print_json (json);
}

static void
print_table (const TsSweep *sweep, const TsChart *chart, const char *verdict)
{
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();

  ts_text_rows_add (rows, chart->x.title, _ ("Training Loss"), _ ("Validation Loss"), NULL);
  for (const TsSweepPoint *point = sweep->points; point < sweep->points + sweep->n_points; point++)
    {
      char *value = ts_settings_format (&point->settings, sweep->over);

      if (isnan (point->train))
        ts_text_rows_take (rows, value, g_strdup (_ ("diverged")), NULL);
      else
        ts_text_rows_take (rows, value, ts_text_format_number (point->train, 6),
                           ts_text_format_number (point->validation, 6), NULL);
    }
  ts_print_table (rows, 1);
  putchar ('\n');
  ts_print_line (stdout, "%s", verdict);
}

static gboolean
report (const TsSession *session, const TsSweep *sweep, const char *over, GError **error)
{
  g_autofree char *verdict = ts_sweep_explain (sweep);
  g_autoptr (TsChart) chart = ts_chart_new_sweep (sweep);
  g_autoptr (cairo_surface_t) image = NULL;
  TsPalette palette = ts_palette_get (FALSE, FALSE);

  if (session->json)
    print_json (sweep, over, verdict);
  else
    print_table (sweep, chart, verdict);
  if (session->output == NULL)
    return TRUE;

  image = ts_image_draw_for_path (
      ts_figure_draw, &(TsFigure){ ts_chart_draw, chart, ts_sweep_get_title (sweep->over) },
      TS_FIGURE_WIDTH, TS_FIGURE_HEIGHT, &palette, session->output);
  return ts_image_write (image, session->output, error);
}

static TsSweep *
run_sweep (TsSession *session, TsSetting over, const char *values, GError **error)
{
  g_autoptr (TsWatch) watch = NULL;
  g_autoptr (TsSweep) sweep = NULL;

  if (!ts_session_try (session, error))
    return NULL;

  watch = ts_watch_new (_ ("Training…"));
  sweep = ts_sweep_new (session->data, &session->options.settings, over, values,
                        ts_watch_get_job (watch), error);
  return sweep != NULL && ts_sweep_run (sweep, ts_watch_get_job (watch), error)
             ? g_steal_pointer (&sweep)
             : NULL;
}

static gboolean
check_usage (const TsSession *session, GError **error)
{
  if (session->options.thetas_path != NULL)
    return ts_command_refuse (error, _ ("A sweep draws its own start weights, so it does not take "
                                        "--thetas."));
  return session->output == NULL || ts_image_check_path (session->output, error);
}

TsExit
ts_command_sweep (int argc, char **argv)
{
  g_auto (TsSession) session = { 0 };
  g_autofree char *over = NULL, *values = NULL;
  const GOptionEntry entries[] = {
    { "over", 0, 0, G_OPTION_ARG_STRING, &over,
      N_ ("What to vary: the number of training rows, or any setting"), "rows|SETTING" },
    { "values", 0, 0, G_OPTION_ARG_STRING, &values, N_ ("The values to train with"), "A,B,…" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &session.output,
      N_ ("The picture to write: .png, .svg or .pdf"), "FILE" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &session.json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (TsSweep) sweep = NULL;
  TsSetting setting;

  if (!ts_command_parse (&(TsUsage){ "DATA", entries, TS_OPTIONS_ALL }, argc, argv,
                         &session.options, &error)
      || !ts_sweep_parse_setting (over, &setting, &error) || !check_usage (&session, &error)
      || !ts_session_load (&session, argv[1], &error)
      || (sweep = run_sweep (&session, setting, values, &error)) == NULL
      || !report (&session, sweep, over, &error))
    return ts_command_fail (error);
  return TS_EXIT_DONE;
}
