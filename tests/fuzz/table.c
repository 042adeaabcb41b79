/* The input is a file, after a line of options if it starts with "--". It goes all the way to a
 * dataset, and the row stream must then find the same rows in it. */

#include "fuzz/fuzz.h"

#include <math.h>

/* Returns the file, or NULL if the options are refused. */
static GBytes *
take_options (const char *text, gsize size, TsOptions *options)
{
  const char *line_end = memchr (text, '\n', size);
  g_autofree char *line = NULL;

  if (line_end == NULL || line_end - text < 2 || strncmp (text, "--", 2) != 0)
    return g_bytes_new (text, size);

  line = g_strndup (text, line_end - text);
  if (!ts_fuzz_parse_options (options, line))
    return NULL;
  return g_bytes_new (line_end + 1, text + size - line_end - 1);
}

static void
check_texts (const TsData *data)
{
  for (int column = 0; column < data->n_columns; column++)
    {
      g_assert_true (g_utf8_validate (data->columns[column].name, -1, NULL));
      for (gsize row = 0; row < ts_table_count_rows (data->table); row++)
        {
          g_autofree char *cell = ts_table_dup_text (data->table, row, column);

          g_assert_true (g_utf8_validate (cell, -1, NULL));
        }
    }
  for (guint i = 0; i < data->warnings->n; i++)
    g_assert_true (g_utf8_validate (data->warnings->items[i].text, -1, NULL));
}

static void
check_dataset (const TsDataset *dataset)
{
  g_assert_cmpuint (dataset->parts[TS_PART_TRAIN].n, >, 0);
  g_assert_cmpuint (dataset->n_rows, ==, dataset->data->n_usable_rows);
  for (gsize i = 0; i < dataset->n_rows * dataset->encoder->n_features; i++)
    g_assert_true (isfinite (dataset->x[i]));
  for (gsize i = 0; i < dataset->n_rows * dataset->encoder->n_outputs; i++)
    g_assert_true (isfinite (dataset->y[i]));
}

static void
prepare (TsData *data)
{
  const TsPreparation preparation = { .test = 0.25, .scale = TRUE, .clip = 3, .degree = 1 };
  g_autoptr (GError) error = NULL;
  g_autoptr (TsDataset) dataset = ts_dataset_new (data, &preparation, NULL, &error);

  ts_fuzz_check (dataset != NULL, &error);
  if (dataset == NULL)
    return;
  check_dataset (dataset);
  g_assert_cmpint (ts_fuzz_stream (data->source, &data->options, dataset->encoder, NULL), ==,
                   ts_table_count_rows (data->table));
}

int
LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size)
{
  g_auto (TsOptions) options = { 0 };
  g_autoptr (GBytes) text = NULL;
  g_autoptr (TsSource) source = NULL;
  g_autoptr (TsData) data = NULL;
  g_autoptr (GError) error = NULL;

  ts_options_init (&options);
  text = take_options ((const char *) bytes, size, &options);
  if (text == NULL)
    return 0;

  source = ts_source_new_for_text ("table", text);
  data = ts_data_load (source, &options.data, NULL, &error);
  if (ts_fuzz_check (data != NULL, &error))
    {
      check_texts (data);
      prepare (data);
    }
  return 0;
}
