/* The reference cases, whose answers tests/data/reference/compute.py works out with PyTorch. */

#include "engine/check/gradient-check.h"
#include "engine/forward.h"
#include "engine/kernels/kernels.h"
#include "engine/trainer.h"

#include <jansson.h>
#include <math.h>

#define MAX_VALUES 256
#define SIGMOID TS_ACTIVATION_SIGMOID

typedef struct
{
  const char *name;
  TsActivation hidden, output;
  gboolean one_hot; /* of the labels 2, 5 and 10 */
  double tolerance; /* of the trained weights */
  TsTrainerOptions options;
} Case;

static const Case cases[] = {
  { "batch-descent",
    SIGMOID,
    SIGMOID,
    TRUE,
    1e-4,
    { { .lambda = 1, .biases = TRUE }, .rate = 1, .epochs = 50 } },
  { "blend",
    SIGMOID,
    SIGMOID,
    TRUE,
    1e-4,
    { { TS_LOSS_SQUARED, TS_PENALTY_BLEND, 0.999, TRUE }, .rate = 1, .epochs = 50 } },
  { "corrected-bp",
    SIGMOID,
    SIGMOID,
    FALSE,
    2e-3,
    { { TS_LOSS_SQUARED, .biases = TRUE },
      TS_OPTIMIZER_CORRECTION,
      0.05,
      0.1,
      .epochs = 10000,
      .batch = 1 } },
  { "perceptron",
    SIGMOID,
    TS_ACTIVATION_STEP,
    FALSE,
    1e-4,
    { { TS_LOSS_SQUARED, .biases = TRUE }, .rate = 0.1, .epochs = 100, .batch = 1 } },
  { "homework", SIGMOID, SIGMOID, FALSE, 1e-4, { { TS_LOSS_SQUARED }, .rate = 1, .epochs = 1 } },
  { "adam",
    TS_ACTIVATION_RELU,
    TS_ACTIVATION_SOFTMAX,
    TRUE,
    1e-4,
    { { .lambda = 0.5, .biases = TRUE }, TS_OPTIMIZER_ADAM, 0.01, .epochs = 30 } },
  { "momentum",
    TS_ACTIVATION_TANH,
    SIGMOID,
    TRUE,
    1e-4,
    { { TS_LOSS_CROSS_ENTROPY, TS_PENALTY_L1, 0.1, TRUE },
      TS_OPTIMIZER_MOMENTUM,
      0.05,
      0.9,
      .epochs = 10,
      .batch = 5 } },
};

static char *
read_case (const Case *c, const char *extension)
{
  g_autofree char *name = g_strconcat (c->name, extension, NULL);
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", "reference", name, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

/* Returns the end of what it wrote. */
static float *
flatten (const json_t *json, float *values)
{
  if (json_is_number (json))
    *values++ = (float) json_number_value (json);
  for (gsize i = 0; i < json_array_size (json); i++)
    values = flatten (json_array_get (json, i), values);
  return values;
}

static void
assert_close (const json_t *expected, const char *key, const float *actual, double tolerance)
{
  float values[MAX_VALUES];
  gssize n = flatten (json_object_get (expected, key), values) - values;

  g_assert_cmpint (n, >, 0);
  for (gssize i = 0; i < n; i++)
    g_assert_cmpfloat_with_epsilon (actual[i], values[i], tolerance);
}

static TsNetwork
read_network (const Case *c, const json_t *thetas)
{
  int n_layers = (int) json_array_size (thetas);
  int sizes[4] = { (int) json_array_size (json_array_get (json_array_get (thetas, 0), 0)) - 1 };
  TsActivation activations[3];
  TsNetwork network;

  for (int l = 0; l < n_layers; l++)
    {
      sizes[l + 1] = (int) json_array_size (json_array_get (thetas, l));
      activations[l] = l == n_layers - 1 ? c->output : c->hidden;
    }
  g_assert_true (ts_network_init (&network, n_layers, sizes, activations, NULL));
  return network;
}

static gsize
read_rows (const Case *c, const TsNetwork *network, float *x, float *y)
{
  static const int labels[] = { 2, 5, 10 };
  g_autofree char *text = read_case (c, ".csv");
  g_auto (GStrv) lines = g_strsplit (g_strstrip (text), "\n", 0);

  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) cells = g_strsplit (*line, ",", 0);
      char **targets = cells + network->sizes[0];

      for (int i = 0; i < network->sizes[0]; i++)
        *x++ = (float) g_ascii_strtod (cells[i], NULL);
      for (int i = 0; i < ts_network_count_outputs (network); i++)
        *y++ = c->one_hot ? g_ascii_strtod (*targets, NULL) == labels[i]
                          : (float) g_ascii_strtod (targets[i], NULL);
    }
  return g_strv_length (lines) - 1;
}

static void
train (const TsNetwork *network, float *weights, const TsRows *rows,
       const TsTrainerOptions *options)
{
  g_autoptr (TsTrainer) trainer = ts_trainer_new (network, weights, rows, options, NULL);

  while (ts_trainer_get_epoch (trainer) < options->epochs)
    g_assert_cmpint (ts_trainer_advance (trainer), <=, TS_ADVANCE_EPOCH);
  ts_trainer_read_weights (trainer, weights);
}

static void
check_case (const Case *c, const json_t *json)
{
  const json_t *expected = json_object_get (json, "expected");
  const TsObjective *objective = &c->options.objective;
  TsNetwork network = read_network (c, json_object_get (json, "thetas"));
  float weights[MAX_VALUES], x[MAX_VALUES], y[MAX_VALUES], result[MAX_VALUES];
  TsRows rows = { read_rows (c, &network, x, y), x, y };
  TsRows first = { c->options.batch > 0 ? c->options.batch : rows.n, x, y };
  float cost;

  flatten (json_object_get (json, "thetas"), weights);
  cost = (float) ts_objective_cost (
      objective, &network, weights,
      ts_forward_loss (&network, weights, objective->loss, &rows, NULL), rows.n);
  assert_close (expected, "initial_cost", &cost, 1e-6);
  ts_gradient (&network, weights, objective, &first, rows.n, result);
  assert_close (expected, "first_gradient", result, 1e-6);

  train (&network, weights, &rows, &c->options);
  assert_close (expected, "thetas", weights, c->tolerance);
  cost = (float) ts_objective_cost (
      objective, &network, weights,
      ts_forward_loss (&network, weights, objective->loss, &rows, result), rows.n);
  assert_close (expected, "cost", &cost, 1e-4);
  assert_close (expected, "outputs", result, 1e-4);
}

static void
test_case (gconstpointer data)
{
  g_autofree char *text = read_case (data, ".json");
  json_t *json = json_loads (text, 0, NULL);

  for (int i = 0; ts_kernels_list (i) != NULL; i++)
    {
      ts_kernels_use (ts_kernels_list (i));
      check_case (data, json);
    }
  json_decref (json);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/reference/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  return g_test_run ();
}
