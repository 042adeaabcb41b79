/* The input is a model file. One that is accepted must predict, and carry on training. */

#include "fuzz/fuzz.h"

#include "base/text.h"
#include "run/saved-run.h"

/* A table with the model's columns: a row of numbers, one of unseen words and one of gaps. */
static TsSource *
make_rows (const TsEncoder *encoder)
{
  static const char *const cells[] = { "1.5", "unseen", "?" };
  GString *text = g_string_new ("extra");
  g_autoptr (GBytes) bytes = NULL;

  for (int input = 0; input < encoder->n_inputs; input++)
    ts_text_append_csv_cell (g_string_append_c (text, ','), encoder->inputs[input].name, TRUE);
  for (gsize row = 0; row < G_N_ELEMENTS (cells); row++)
    {
      g_string_append (text, "\n0");
      for (int input = 0; input < encoder->n_inputs; input++)
        g_string_append_printf (text, ",%s", cells[row]);
    }
  bytes = g_string_free_to_bytes (text);
  return ts_source_new_for_text ("rows", bytes);
}

static void
predict (const TsModel *model)
{
  g_autoptr (TsSource) rows = make_rows (model->encoder);
  TsDataOptions options = { 0 };

  ts_fuzz_stream (rows, &options, model->encoder, model);
  for (int feature = 0; feature < model->encoder->n_features; feature++)
    g_free (ts_encoder_dup_feature_name (model->encoder, feature));
}

/* Only data that the file holds or we ship: a made-up path could name anything on this computer. */
static TsDataset *
load_dataset (const TsStoredRun *run)
{
  const TsSource *source = run->origin->source;
  g_autoptr (GError) error = NULL;
  TsDataset *dataset;

  if (source == NULL || run->origin->options.values[TS_DATA_OPTION_ROWS] != NULL
      || (source->kind != TS_SOURCE_TEXT && source->kind != TS_SOURCE_SAMPLE))
    return NULL;

  dataset = ts_origin_load_dataset (run->origin, run->model, NULL, NULL, &error);
  ts_fuzz_check (dataset != NULL, &error);
  return dataset;
}

static void
resume (const TsStoredRun *run)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TsDataset) dataset = load_dataset (run);
  g_autoptr (TsSnapshot) snapshot = ts_snapshot_new_from_stored (run, &error);
  g_autoptr (TsSnapshot) whole = NULL;
  g_autoptr (TsTraining) training = NULL;

  if (!ts_fuzz_check (snapshot != NULL, &error))
    return;
  g_free (ts_snapshot_describe_stop (snapshot));
  if (dataset == NULL)
    return;

  whole = ts_snapshot_take_up (snapshot, dataset);
  training = ts_training_new_resumed (whole, &error);
  if (ts_fuzz_check (training != NULL, &error))
    ts_fuzz_train (training);
}

int
LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size)
{
  g_autoptr (GBytes) text = g_bytes_new (bytes, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsModelFile) file = ts_model_file_parse (text, NULL, &error);

  for (guint i = 0; ts_fuzz_check (file != NULL, &error) && i < file->runs->len; i++)
    {
      const TsStoredRun *run = g_ptr_array_index (file->runs, i);

      if (ts_fuzz_is_affordable (&run->model->network))
        {
          predict (run->model);
          resume (run);
        }
    }
  return 0;
}
