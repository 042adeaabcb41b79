#include "model/file/thetas.h"

#include "base/text.h"
#include "settings/combination.h"
#include "table/formats/arrays/arrays.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

/* Past this, nobody reads the weights, and digits take three times the room of base64. */
#define MOST_READABLE 100000

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

gboolean
ts_thetas_are_packed (const TsModel *model)
{
  return model->network.n_parameters > MOST_READABLE;
}

json_t *
ts_floats_to_json (GBytes *floats)
{
  gsize size;
  const guchar *bytes = g_bytes_get_data (floats, &size);
  g_autofree char *text = g_base64_encode (bytes, size);

  return json_string_nocheck (text);
}

GBytes *
ts_floats_from_json (const json_t *json)
{
  gsize size = 0;
  float *floats =
      (float *) g_base64_decode (json_is_string (json) ? json_string_value (json) : "", &size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (floats, size);

  for (gsize i = 0; i < size / sizeof (float); i++)
    if (!isfinite (floats[i]))
      return NULL;
  return json_is_string (json) && size % sizeof (float) == 0 ? g_steal_pointer (&bytes) : NULL;
}

static gboolean
read_row (const json_t *row, float *weights, gsize n)
{
  g_autoptr (GBytes) packed = json_is_string (row) ? ts_floats_from_json (row) : NULL;

  if (packed != NULL && g_bytes_get_size (packed) == n * sizeof (float))
    {
      memcpy (weights, g_bytes_get_data (packed, NULL), n * sizeof (float));
      return TRUE;
    }

  for (gsize i = 0; i < n; i++)
    if (!isfinite (weights[i] = (float) ts_json_get_number (json_array_get (row, i))))
      return FALSE;
  return json_array_size (row) == n;
}

static gboolean
read_matrix (const TsNetwork *network, int layer, const json_t *matrix, float *weights)
{
  gsize n_columns = (gsize) network->sizes[layer] + 1;

  for (gsize unit = 0; unit < (gsize) network->sizes[layer + 1]; unit++)
    if (!read_row (json_array_get (matrix, unit), weights + unit * n_columns, n_columns))
      return FALSE;
  return json_array_size (matrix) == (gsize) network->sizes[layer + 1];
}

TsModel *
ts_thetas_read (const TsModel *shape, const json_t *thetas, GError **error)
{
  const TsNetwork *network = &shape->network;
  float *weights = g_new (float, network->n_parameters);
  g_autoptr (GBytes) bytes = g_bytes_new_take (weights, network->n_parameters * sizeof (float));

  if (json_array_size (thetas) != (gsize) network->n_layers)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("“thetas” must be a list of one matrix per layer, here %d, but it has %d."),
                   network->n_layers, (int) json_array_size (thetas));
      return NULL;
    }
  for (int layer = 0; layer < network->n_layers; layer++)
    if (!read_matrix (network, layer, json_array_get (thetas, (gsize) layer),
                      weights + network->offsets[layer]))
      {
        g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                     _ ("Matrix %d of “thetas” must be %d × %d finite numbers: a row per unit, "
                        "with the bias first and then a weight per input."),
                     layer + 1, network->sizes[layer + 1], network->sizes[layer] + 1);
        return NULL;
      }
  return ts_model_derive (shape, NULL, bytes);
}

static gboolean
take_hidden_sizes (TsSettings *settings, const json_t *thetas, GError **error)
{
  TsLayerList sizes = { 0 };

  /* One layer too many is enough to be refused. */
  for (; sizes.n + 1U < json_array_size (thetas) && sizes.n < TS_MAX_LAYERS; sizes.n++)
    sizes.values[sizes.n] = (double) json_array_size (json_array_get (thetas, sizes.n));
  return ts_settings_set_values (settings, TS_SETTING_HIDDEN, &sizes, error);
}

static gboolean
check_biases (const TsModel *model, GError **error)
{
  const TsNetwork *network = &model->network;

  for (int layer = 0; layer < network->n_layers && !model->settings.biases; layer++)
    for (int unit = 0; unit < network->sizes[layer + 1]; unit++)
      if (model->weights[ts_network_index (network, layer, unit, 0)] != 0)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("Biases are off, but matrix %d of “thetas” has a bias that is not 0."),
                       layer + 1);
          return FALSE;
        }
  return TRUE;
}

static json_t *
matrix_to_json (const TsArray *array)
{
  json_t *matrix = json_array ();

  for (gsize unit = 0; unit < array->shape[0]; unit++)
    {
      json_t *row = json_array ();

      for (gsize i = 0; i < array->shape[1]; i++)
        {
          gsize item = unit * ts_array_get_stride (array, 0) + i * ts_array_get_stride (array, 1);

          json_array_append_new (row, ts_json_number (ts_array_get_number (
                                          array, item, ts_array_get_field (array, 0))));
        }
      json_array_append_new (matrix, row);
    }
  return matrix;
}

static const TsArray *
find_theta (GPtrArray *arrays, gsize number)
{
  g_autofree char *name = g_strdup_printf ("Theta%zu", number);

  for (guint i = 0; i < arrays->len; i++)
    {
      const TsArray *array = arrays->pdata[i];

      if (g_ascii_strcasecmp (array->name, name) == 0 && array->n_dimensions == 2
          && array->n_items > 0 && ts_array_is_numeric (array))
        return array;
    }
  return NULL;
}

static json_t *
load_arrays (GBytes *file, const char *name, GError **error)
{
  g_autoptr (GPtrArray) arrays = ts_arrays_parse (file, NULL, error);
  g_autoptr (json_t) thetas = json_array ();

  if (arrays == NULL)
    return NULL;
  for (const TsArray *array; (array = find_theta (arrays, json_array_size (thetas) + 1)) != NULL;)
    json_array_append_new (thetas, matrix_to_json (array));
  if (json_array_size (thetas) > 0)
    return json_pack ("{sO}", "thetas", thetas);

  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
      _ ("“%s” has no matrix called Theta1. Save the weights as Theta1, Theta2 and so on."), name);
  return NULL;
}

static json_t *
load_json (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) file = NULL;
  json_error_t problem;
  json_t *root;
  char *text;
  gsize size;

  if (!g_file_get_contents (path, &text, &size, error))
    return NULL;

  file = g_bytes_new_take (text, size);
  if (ts_arrays_recognise (file))
    return load_arrays (file, name, error);
  root = ts_json_parse (text, size, &problem);
  if (root == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("“%s” is not JSON: line %d: %s."),
                 name, problem.line, problem.text);
  return root;
}

TsModel *
ts_model_new_from_thetas (TsEncoder *encoder, const TsSettings *settings, const char *path,
                          GError **error)
{
  g_autoptr (json_t) root = load_json (path, error);
  const json_t *thetas = json_object_get (root, "thetas");
  g_autoptr (TsModel) shape = NULL;
  g_autoptr (TsModel) model = NULL;
  TsSettings sized = *settings;

  if (root == NULL
      || (!ts_settings_is_given (settings, TS_SETTING_HIDDEN)
          && !take_hidden_sizes (&sized, thetas, error))
      || !ts_settings_check (&sized, encoder->task, error))
    return NULL;

  shape = ts_model_new (encoder, &sized, NULL, error);
  model = shape != NULL ? ts_thetas_read (shape, thetas, error) : NULL;
  return model != NULL && check_biases (model, error) ? g_steal_pointer (&model) : NULL;
}

static void
append_row (GString *out, const float *weights, int n)
{
  g_string_append_c (out, '[');
  for (int i = 0; i < n; i++)
    {
      if (i > 0)
        g_string_append (out, ", ");
      ts_text_append_number (out, weights[i], FLT_DECIMAL_DIG);

      /* Read as an integer, −0 would lose its sign. */
      if (weights[i] == 0)
        g_string_append (out, ".0");
    }
  g_string_append_c (out, ']');
}

static void
append_packed_row (GString *out, const float *weights, int n)
{
  g_autofree char *text = g_base64_encode ((const guchar *) weights, n * sizeof (float));

  g_string_append_printf (out, "\"%s\"", text);
}

void
ts_thetas_append (GString *out, const TsModel *model)
{
  const TsNetwork *network = &model->network;
  void (*append) (GString *, const float *, int) =
      ts_thetas_are_packed (model) ? append_packed_row : append_row;

  for (int layer = 0; layer < network->n_layers; layer++)
    {
      g_string_append (out, layer == 0 ? "[\n    [" : ",\n    [");
      for (int unit = 0; unit < network->sizes[layer + 1]
                         && !g_cancellable_is_cancelled (g_cancellable_get_current ());
           unit++)
        {
          g_string_append (out, unit == 0 ? "" : ",\n     ");
          append (out, model->weights + ts_network_index (network, layer, unit, 0),
                  network->sizes[layer] + 1);
        }
      g_string_append_c (out, ']');
    }
  g_string_append (out, "\n  ]");
}

json_t *
ts_thetas_layer_to_json (const TsNetwork *network, const float *weights, int layer)
{
  json_t *matrix = json_array ();

  for (int unit = 0; unit < network->sizes[layer + 1]; unit++)
    json_array_append_new (matrix,
                           ts_json_floats (weights + ts_network_index (network, layer, unit, 0),
                                           (gsize) network->sizes[layer] + 1));
  return matrix;
}
