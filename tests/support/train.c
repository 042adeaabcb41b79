#include "run/prepare.h"
#include "run/saved-run.h"
#include "support/support.h"

void
ts_test_parse_options (TsOptions *options, const char *arguments)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char *line = g_strconcat ("train ", arguments, NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;

  ts_options_init (options);
  ts_options_add_groups (options, context, TS_OPTIONS_ALL);
  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  g_option_context_parse_strv (context, &words, &error);
  g_assert_no_error (error);
}

TsTraining *
ts_test_prepare (const char *data, const char *options)
{
  g_autoptr (TsSource) source = ts_source_new (data);
  g_autoptr (TsData) loaded = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (TsOptions) parsed;
  TsTraining *training;

  ts_test_parse_options (&parsed, options);
  loaded = ts_data_load (source, &parsed.data, NULL, &error);
  g_assert_no_error (error);
  training = ts_training_prepare (loaded, &parsed, NULL, &error);
  g_assert_no_error (error);
  return training;
}

TsSnapshot *
ts_test_train (const char *data, const char *options)
{
  g_autoptr (TsTraining) training = ts_test_prepare (data, options);

  ts_training_keep_timeline (training);
  ts_training_finish (training, NULL);
  return ts_training_take_snapshot (training, FALSE);
}

void
ts_test_assert_same_history (const TsHistory *a, const TsHistory *b)
{
  g_assert_cmpuint (a->n_points, ==, b->n_points);
  for (gsize i = 0; i < a->n_points; i++)
    g_assert_cmpmem (&a->points[i], offsetof (TsHistoryPoint, seconds), &b->points[i],
                     offsetof (TsHistoryPoint, seconds));
}

TsSnapshot *
ts_test_build_network (const char *data, const char *options, const char *thetas)
{
  g_autofree char *json = g_strdup_printf ("{\"thetas\": %s}", thetas);
  g_autofree char *path = ts_test_scratch_path ("thetas.json", json);
  g_autofree char *all =
      g_strdup_printf ("--recipe batch-descent --epochs 0 --thetas '%s' %s", path, options);

  return ts_test_train (data, all);
}

gboolean
ts_test_save (const TsSnapshot *snapshot, const char *path)
{
  g_autoptr (TsModelFile) file = ts_model_file_new ();

  file->includes_data = FALSE;
  g_ptr_array_add (file->runs, ts_snapshot_store (snapshot, NULL, NULL));
  return ts_model_file_write (file, path, NULL, NULL);
}
