#include "fuzz/fuzz.h"

#include "dataset/row-stream.h"

#define MAX_PARAMETERS 5000

gboolean
ts_fuzz_parse_options (TsOptions *options, const char *line)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char *command = g_strconcat ("thetascope ", line, NULL);
  g_auto (GStrv) arguments = NULL;
  g_autoptr (GError) error = NULL;

  g_option_context_set_help_enabled (context, FALSE);
  ts_options_add_groups (options, context, TS_OPTIONS_ALL);

  return g_utf8_validate (line, -1, NULL) && g_shell_parse_argv (command, NULL, &arguments, NULL)
         && ts_fuzz_check (g_option_context_parse_strv (context, &arguments, &error), &error);
}

gboolean
ts_fuzz_is_affordable (const TsNetwork *network)
{
  return network->n_parameters <= MAX_PARAMETERS;
}

void
ts_fuzz_train (TsTraining *training)
{
  gint64 last_epoch = ts_training_get_epoch (training) + 2;

  while (ts_training_get_epoch (training) < last_epoch)
    if (!ts_training_advance (training, last_epoch))
      break;
  ts_snapshot_unref (ts_training_take_snapshot (training, FALSE));
}

static void
predict_block (const TsModel *model, const TsRowBlock *block)
{
  int n_answers = ts_model_count_answers (model);
  g_autofree double *answers = g_malloc_n (block->n_rows, n_answers * sizeof (double));

  ts_model_predict (model, block->x, block->n_rows, answers);
  if (model->encoder->task == TS_TASK_CLASSIFY)
    g_assert_nonnull (model->encoder->classes[ts_model_pick_class (model, answers)]);
}

gssize
ts_fuzz_stream (TsSource *source, const TsDataOptions *options, TsEncoder *encoder,
                const TsModel *model)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TsRowStream) stream = ts_row_stream_new (source, options, encoder, NULL, &error);
  TsRowBlock block;
  gssize n_rows = 0;

  if (!ts_fuzz_check (stream != NULL, &error))
    return -1;

  do
    {
      if (!ts_fuzz_check (ts_row_stream_next (stream, &block, &error), &error))
        return -1;
      if (model != NULL && block.n_rows > 0)
        predict_block (model, &block);
      n_rows += block.n_rows;
    }
  while (block.n_rows > 0);

  ts_warnings_free (ts_row_stream_dup_warnings (stream));
  return n_rows;
}
