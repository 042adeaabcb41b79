#include "analysis/explain/reasons.h"
#include "cli/command.h"
#include "cli/inquiry.h"
#include "model/file/model-file.h"
#include "model/scan.h"

#include <glib/gi18n.h>

typedef struct
{
  gint64 row;
  char *of;
  char *against;
  gboolean json;

  TsStoredRun *stored;
  TsInquiry data;
  TsInquiry others; /* the rows to compare with, if they are not those of the data */
  TsReasons *reasons;
} Request;

static void
request_clear (Request *request)
{
  g_clear_pointer (&request->reasons, ts_reasons_free);
  ts_inquiry_clear (&request->others);
  ts_inquiry_clear (&request->data);
  g_clear_pointer (&request->stored, ts_stored_run_free);
  g_free (request->of);
  g_free (request->against);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

/* A category that the model does not know has no name in it, so it is taken from the cell. */
static char *
dup_value (const Request *request, const TsReason *reason)
{
  const TsInput *input = &request->reasons->encoder->inputs[reason->input];

  if (input->type == TS_COLUMN_CATEGORICAL && reason->value == TS_LEVEL_UNSEEN)
    return ts_table_dup_text (request->data.table, request->row - 1,
                              request->data.binding->inputs[reason->input]);
  return ts_wording_format_value (input, reason->value);
}

static void
print_json (const Request *request)
{
  const TsReasons *reasons = request->reasons;
  json_t *list = json_array ();
  g_autoptr (json_t) json = json_pack (
      "{ss so so sI sb so}", "of", ts_answer_get_name (reasons->encoder, reasons->answer), "base",
      ts_json_number (reasons->base), "prediction", ts_json_number (reasons->prediction), "rows",
      (json_int_t) reasons->n_rows, "exact", reasons->exact, "reasons", list);

  for (int i = 0; i < reasons->encoder->n_inputs; i++)
    {
      const TsReason *reason = &reasons->reasons[i];
      const TsInput *input = &reasons->encoder->inputs[reason->input];
      g_autofree char *text = dup_value (request, reason);

      json_array_append_new (list, json_pack ("{ss so so}", "column", input->name, "value",
                                              ts_wording_value_to_json (input, reason->value, text),
                                              "effect", ts_json_number (reason->effect)));
    }
  ts_print_json (json);
}

static void
print_text (const Request *request)
{
  const TsReasons *reasons = request->reasons;
  const TsEncoder *encoder = reasons->encoder;
  g_autoptr (GPtrArray) table = ts_text_rows_new ();
  g_autofree char *subject = ts_wording_name_answer (encoder, reasons->answer);

  ts_text_rows_take (
      table, g_strdup (_ ("Mean prediction")),
      g_strdup_printf (ngettext ("%'zu row", "%'zu rows", reasons->n_rows), reasons->n_rows),
      ts_wording_format_answer (encoder, reasons->answer, reasons->base), NULL);
  for (int i = 0; i < encoder->n_inputs; i++)
    ts_text_rows_take (table, g_strdup (encoder->inputs[reasons->reasons[i].input].name),
                       dup_value (request, &reasons->reasons[i]),
                       ts_reasons_format_effect (reasons, reasons->reasons[i].effect), NULL);
  ts_text_rows_take (table, g_strdup (_ ("This row")), g_strdup (""),
                     ts_wording_format_answer (encoder, reasons->answer, reasons->prediction),
                     NULL);
  ts_print_line (stdout, "%s", subject);
  ts_print_table (table, 2);
}

/* A lone row would be its own mean, and so is compared with the training data. */
static TsCrowd *
find_crowd (Request *request, const TsOptions *options, GError **error)
{
  const TsModel *model = request->stored->model;
  g_autoptr (TsDataset) trained_on = NULL;

  if (request->against != NULL)
    return ts_inquiry_read (&request->others, request->against, &options->data, model->encoder,
                            error)
               ? request->others.crowd
               : NULL;
  if (request->data.crowd->n_rows > 1)
    return request->data.crowd;

  trained_on = ts_origin_load_dataset (request->stored->origin, model, NULL, NULL, NULL);
  if (trained_on != NULL)
    request->others.crowd = ts_crowd_new_for_dataset (trained_on);
  else
    ts_command_refuse (error, _ ("The data has only one row, and the training data has moved or "
                                 "changed. Name the rows to compare it with by --against DATA."));
  return request->others.crowd;
}

static gboolean
find_reasons (Request *request, char **operands, const TsOptions *options, GError **error)
{
  g_autofree double *record = NULL;
  const TsModel *model;
  const TsCrowd *crowd;
  int answer;

  if (request->row < 1)
    return ts_command_refuse (error, _ ("Choose a row with --row. The first row of data is 1."));
  request->stored = ts_stored_run_read (operands[0], options->run, error);
  if (request->stored == NULL)
    return FALSE;

  model = request->stored->model;
  if (!ts_inquiry_find_answer (model, request->of, &answer, error)
      || !ts_inquiry_read (&request->data, operands[1], &options->data, model->encoder, error)
      || !ts_table_check_row (request->data.table, request->row, error))
    return FALSE;

  record = g_new (double, model->encoder->n_inputs);
  ts_binding_read (request->data.binding,
                   ts_cursor_seek (&(TsCursor){ request->data.table }, request->row - 1), NULL,
                   record);
  crowd = find_crowd (request, options, error);
  if (crowd != NULL)
    request->reasons = ts_reasons_new (model, crowd, record, answer, NULL, error);
  return request->reasons != NULL;
}

TsExit
ts_command_reasons (int argc, char **argv)
{
  g_auto (Request) request = { 0 };
  const GOptionEntry entries[] = {
    { "row", 0, 0, G_OPTION_ARG_INT64, &request.row, N_ ("The row of data, counted from 1"), "N" },
    { "of", 0, 0, G_OPTION_ARG_FILENAME, &request.of, N_ ("The class or target to explain"),
      "NAME" },
    { "against", 0, 0, G_OPTION_ARG_FILENAME, &request.against,
      N_ ("Take the mean prediction from these other rows"), "DATA" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &request.json, N_ ("Print the result as JSON") },
    G_OPTION_ENTRY_NULL,
  };
  const TsUsage usage = { "MODEL DATA", entries, TS_OPTIONS_READING };
  g_autoptr (GError) error = NULL;
  g_auto (TsOptions) options;

  if (!ts_command_parse (&usage, argc, argv, &options, &error)
      || !find_reasons (&request, argv + 1, &options, &error))
    return ts_command_fail (error);
  (request.json ? print_json : print_text) (&request);
  return TS_EXIT_DONE;
}
