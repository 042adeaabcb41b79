#include "analysis/explain/effect.h"
#include "base/display.h"
#include "cli/command.h"
#include "cli/inquiry.h"
#include "model/file/model-file.h"
#include "model/scan.h"

#include <glib/gi18n.h>

static void
print_json (const TsColumnEffect *effect)
{
  const TsInput *input = &effect->encoder->inputs[effect->input];
  json_t *points = json_array ();
  g_autoptr (json_t) json = json_pack ("{ss ss sI so}", "column", input->name, "of",
                                       ts_answer_get_name (effect->encoder, effect->answer), "rows",
                                       (json_int_t) effect->n_rows, "points", points);

  for (int i = 0; i < effect->n_points; i++)
    {
      g_autofree char *text = ts_wording_format_value (input, effect->values[i]);

      json_array_append_new (
          points, json_pack ("{so so so}", "value",
                             ts_wording_value_to_json (input, effect->values[i], text), "mean",
                             ts_json_number (ts_column_effect_get_mean (effect, i, effect->answer)),
                             "share", ts_json_number (effect->shares[i])));
    }
  ts_print_json (json);
}

static void
print_text (const TsColumnEffect *effect)
{
  const TsInput *input = &effect->encoder->inputs[effect->input];
  g_autoptr (GPtrArray) table = ts_text_rows_new ();
  g_autofree char *summary = ts_column_effect_summarize (effect);

  ts_text_rows_add (table, input->name, _ ("Mean prediction"), _ ("Share of rows"), NULL);
  for (int i = 0; i < effect->n_points; i++)
    ts_text_rows_take (
        table, ts_wording_format_value (input, effect->values[i]),
        ts_wording_format_answer (effect->encoder, effect->answer,
                                  ts_column_effect_get_mean (effect, i, effect->answer)),
        ts_display_percent (effect->shares[i]), NULL);
  ts_print_table (table, 1);
  ts_print_line (stdout, "%s", summary);
}

static TsColumnEffect *
find_effect (char **operands, const TsOptions *options, const char *column, const char *of,
             GError **error)
{
  g_autoptr (TsStoredRun) stored = ts_stored_run_read (operands[0], options->run, error);
  g_auto (TsInquiry) data = { 0 };
  int input, answer;

  if (stored == NULL || !ts_inquiry_find_input (stored->model->encoder, column, &input, error)
      || !ts_inquiry_find_answer (stored->model, of, &answer, error)
      || !ts_inquiry_read (&data, operands[1], &options->data, stored->model->encoder, error))
    return NULL;
  return ts_column_effect_new (stored->model, data.crowd, input, answer, NULL, error);
}

TsExit
ts_command_effect (int argc, char **argv)
{
  g_autofree char *column = NULL, *of = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "column", 0, 0, G_OPTION_ARG_FILENAME, &column, N_ ("The column whose effect to show"),
      "NAME" },
    { "of", 0, 0, G_OPTION_ARG_FILENAME, &of, N_ ("The class or target to explain"), "NAME" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  const TsUsage usage = { "MODEL DATA", entries, TS_OPTIONS_READING };
  g_autoptr (TsColumnEffect) effect = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (TsOptions) options;

  if (ts_command_parse (&usage, argc, argv, &options, &error))
    effect = find_effect (argv + 1, &options, column, of, &error);
  if (effect == NULL)
    return ts_command_fail (error);
  (json ? print_json : print_text) (effect);
  return TS_EXIT_DONE;
}
