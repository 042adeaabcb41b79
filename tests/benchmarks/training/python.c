#include "peers.h"
#include "support/support.h"

#include <math.h>

static char *
write_floats (const char *name, const float *values, gsize n)
{
  char *path = ts_test_scratch_path (name, NULL);

  g_assert_true (g_file_set_contents_full (path, (const char *) values,
                                           (gssize) (n * sizeof (float)),
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
  return path;
}

/* As JSON, with the rows in files. */
static char *
describe_work (const TsSnapshot *run)
{
  const TsNetwork *network = &run->model->network;
  const TsSettings *settings = &run->model->settings;
  TsRows rows = ts_dataset_get_rows (run->dataset, TS_PART_TRAIN);
  g_autofree char *x = write_floats ("x", rows.x, rows.n * network->sizes[0]);
  g_autofree char *y = write_floats ("y", rows.y, rows.n * ts_network_count_outputs (network));
  g_autoptr (json_t) work = NULL;
  json_t *sizes = json_array ();

  for (int l = 0; l <= network->n_layers; l++)
    json_array_append_new (sizes, json_integer (network->sizes[l]));
  work = json_pack ("{ss ss so ss ss ss ss sf si sf}", "x_path", x, "y_path", y, "sizes", sizes,
                    "activation", ts_activation_describe (network->activations[0])->name, "output",
                    ts_activation_describe (settings->output_activation)->name, "loss",
                    ts_loss_describe (settings->loss)->name, "optimizer",
                    ts_optimizer_describe (settings->optimizer)->name, "rate", settings->rate,
                    "batch", settings->batch > 0 ? settings->batch : (int) rows.n, "seconds",
                    TS_TIMING_SECONDS);
  return json_dumps (work, 0);
}

double
ts_peer_time_python (const TsSnapshot *run, const char *script, const char *peer)
{
  const char *python = g_getenv ("THETASCOPE_PEERS_PYTHON");
  g_autofree char *work = python != NULL ? describe_work (run) : NULL;
  const char *argv[] = { python, script, peer, work, NULL };
  g_auto (GStrv) environment = ts_test_dup_peer_environment ();
  g_autofree char *out = NULL;
  int status;

  if (python == NULL)
    return NAN;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &out, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return g_ascii_strtod (out, NULL);
}
