/* Numbers are prepared side by side and in double precision. The graph therefore has the features
 * in an order of its own, which the first layer's weights follow. */

#include "base/json.h"
#include "model/export/columns.h"
#include "model/export/formats.h"
#include "model/export/onnx-graph.h"
#include "model/scan.h"

typedef struct
{
  const TsModel *model;
  const TsEncoder *encoder;
  TsOnnx *graph;
  const char **columns; /* the graph's input for each of the encoder's */
  GPtrArray *blocks;    /* of features, each float [N, some] */
  GArray *order;        /* of int: the encoder's feature at each place among the blocks */
} Export;

static const char *
add_doubles (Export *export, const double *values, gsize n)
{
  return ts_onnx_add_constant (export->graph, TS_ONNX_DOUBLE, 0, n, values);
}

static const char *
add_float (Export *export, float value)
{
  return ts_onnx_add_constant (export->graph, TS_ONNX_FLOAT, 0, 1, &value);
}

static const char *
cast (Export *export, const char *value, TsOnnxType type)
{
  value = TS_ONNX_APPLY (export->graph, "Cast", value);
  ts_onnx_set_int (export->graph, "to", type);
  return value;
}

static const char *
join (Export *export, const char *const *values)
{
  const char *joined = ts_onnx_add_node (export->graph, "Concat", values);

  ts_onnx_set_int (export->graph, "axis", 1);
  return joined;
}

/* Applies @operation to @value and one double field of each of @n structs, the first at @field. */
static const char *
apply_field (Export *export, const char *operation, const char *value, const double *field,
             gsize stride, gsize n)
{
  g_autofree double *values = g_new (double, n);

  for (gsize i = 0; i < n; i++)
    values[i] = G_STRUCT_MEMBER (double, field, i *stride);
  return TS_ONNX_APPLY (export->graph, operation, value, add_doubles (export, values, n));
}

static const char *
scale (Export *export, const char *value, const TsScaling *first, gsize stride, gsize n)
{
  value = apply_field (export, "Sub", value, &first->center, stride, n);
  return apply_field (export, "Div", value, &first->scale, stride, n);
}

static const char *
fill_gaps (Export *export, const char *raw, const double *fills, gsize n)
{
  TsOnnx *graph = export->graph;
  g_autoptr (GArray) missing = ts_export_list_missing_numbers (export->encoder);
  const char *gaps = TS_ONNX_APPLY (graph, "IsNaN", raw);

  gaps = TS_ONNX_APPLY (graph, "Or", gaps, TS_ONNX_APPLY (graph, "IsInf", raw));
  for (guint i = 0; i < missing->len; i++)
    {
      const char *number = add_float (export, (float) g_array_index (missing, double, i));

      gaps = TS_ONNX_APPLY (graph, "Or", gaps, TS_ONNX_APPLY (graph, "Equal", raw, number));
    }

  raw = cast (export, raw, TS_ONNX_DOUBLE);
  return TS_ONNX_APPLY (graph, "Where", gaps, add_doubles (export, fills, n), raw);
}

static const char *
clip (Export *export, const char *value)
{
  TsOnnx *graph = export->graph;
  const char *ratio;

  if (export->encoder->clip == 0)
    return value;

  ratio = TS_ONNX_APPLY (graph, "Div", value, add_doubles (export, &export->encoder->clip, 1));
  ratio = TS_ONNX_APPLY (graph, "Mul", ratio, ratio);
  ratio = TS_ONNX_APPLY (graph, "Add", ratio, add_doubles (export, &(double){ 1 }, 1));
  return TS_ONNX_APPLY (graph, "Div", value, TS_ONNX_APPLY (graph, "Sqrt", ratio));
}

/* The @factor-th factor of every derived input, or 1 for those that have fewer. */
static const char *
gather_factors (Export *export, const char *numbers, const int *places, int factor)
{
  const TsEncoder *encoder = export->encoder;
  TsOnnx *graph = export->graph;
  g_autofree gint64 *indices = g_new (gint64, encoder->n_derived);
  g_autofree guint8 *present = g_new (guint8, encoder->n_derived);
  const char *factors, *mask;

  for (int i = 0; i < encoder->n_derived; i++)
    {
      present[i] = factor < encoder->derived[i].n_inputs;
      indices[i] = present[i] ? places[encoder->derived[i].inputs[factor]] : 0;
    }

  factors = ts_onnx_add_constant (graph, TS_ONNX_INT64, 0, encoder->n_derived, indices);
  factors = TS_ONNX_APPLY (graph, "Gather", numbers, factors);
  ts_onnx_set_int (graph, "axis", 1);
  mask = ts_onnx_add_constant (graph, TS_ONNX_BOOL, 0, encoder->n_derived, present);
  return TS_ONNX_APPLY (graph, "Where", mask, factors, add_doubles (export, &(double){ 1 }, 1));
}

/* @places gives each numeric input's column in @numbers. */
static void
add_derived (Export *export, const char *numbers, const int *places)
{
  const TsEncoder *encoder = export->encoder;
  TsOnnx *graph = export->graph;
  g_autofree guint8 *sines = g_new (guint8, encoder->n_derived);
  const char *value = gather_factors (export, numbers, places, 0);
  const char *mask;
  int degree = 1;

  for (int i = 0; i < encoder->n_derived; i++)
    {
      int feature = encoder->n_features - encoder->n_derived + i;

      sines[i] = encoder->derived[i].sine;
      degree = MAX (degree, encoder->derived[i].n_inputs);
      g_array_append_val (export->order, feature);
    }

  for (int factor = 1; factor < degree; factor++)
    value = TS_ONNX_APPLY (graph, "Mul", value, gather_factors (export, numbers, places, factor));
  mask = ts_onnx_add_constant (graph, TS_ONNX_BOOL, 0, encoder->n_derived, sines);
  value = TS_ONNX_APPLY (graph, "Where", mask, TS_ONNX_APPLY (graph, "Sin", value), value);
  value = scale (export, value, &encoder->derived->scaling, sizeof (TsDerived), encoder->n_derived);
  g_ptr_array_add (export->blocks, (char *) cast (export, value, TS_ONNX_FLOAT));
}

static void
add_numbers (Export *export)
{
  const TsEncoder *encoder = export->encoder;
  g_autofree const char **columns = g_new0 (const char *, encoder->n_inputs + 1);
  g_autofree TsScaling *scalings = g_new (TsScaling, encoder->n_inputs);
  g_autofree double *fills = g_new (double, encoder->n_inputs);
  g_autofree int *places = g_new0 (int, encoder->n_inputs);
  const char *value;
  int n = 0;

  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_NUMERIC)
      {
        columns[n] = export->columns[i];
        scalings[n] = encoder->inputs[i].scaling;
        fills[n] = encoder->inputs[i].typical;
        places[i] = n++;
        g_array_append_val (export->order, encoder->inputs[i].first_feature);
      }
  if (n == 0)
    return;

  value = fill_gaps (export, join (export, columns), fills, n);
  value = clip (export, scale (export, value, scalings, sizeof (TsScaling), n));
  g_ptr_array_add (export->blocks, (char *) cast (export, value, TS_ONNX_FLOAT));
  if (encoder->n_derived > 0)
    add_derived (export, value, places);
}

static void
add_category (Export *export, int index)
{
  const TsInput *input = &export->encoder->inputs[index];
  TsOnnx *graph = export->graph;
  g_auto (TsSpellings) spellings = ts_spellings_list (export->encoder, index);
  g_autofree gint64 *range = g_new (gint64, input->n_features);
  const char *value;

  for (int i = 0; i < input->n_features; i++)
    {
      int feature = input->first_feature + i;

      range[i] = i;
      g_array_append_val (export->order, feature);
    }

  value = ts_onnx_add_lookup (graph, export->columns[index],
                              (const char *const *) spellings.texts->pdata,
                              (gint64 *) spellings.features->data, spellings.texts->len);
  value = TS_ONNX_APPLY (graph, "Equal", value,
                         ts_onnx_add_constant (graph, TS_ONNX_INT64, 0, input->n_features, range));
  g_ptr_array_add (export->blocks, (char *) cast (export, value, TS_ONNX_FLOAT));
}

static const char *
add_features (Export *export)
{
  const TsEncoder *encoder = export->encoder;

  for (int i = 0; i < encoder->n_inputs; i++)
    export->columns[i] = ts_onnx_add_input (
        export->graph, encoder->inputs[i].name,
        encoder->inputs[i].type == TS_COLUMN_NUMERIC ? TS_ONNX_FLOAT : TS_ONNX_STRING);

  add_numbers (export);
  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type != TS_COLUMN_NUMERIC && encoder->inputs[i].n_features > 0)
      add_category (export, i);

  g_ptr_array_add (export->blocks, NULL);
  return join (export, (const char *const *) export->blocks->pdata);
}

static const char *
activate (Export *export, const char *z, TsActivation activation)
{
  TsOnnx *graph = export->graph;
  const TsActivationInfo *info = ts_activation_get_info (activation);
  const char *a;

  if (info->onnx.operation == NULL)
    return z;
  if (info->onnx.compares)
    return cast (export, TS_ONNX_APPLY (graph, info->onnx.operation, z, add_float (export, 0)),
                 TS_ONNX_FLOAT);
  a = TS_ONNX_APPLY (graph, info->onnx.operation, z);
  if (info->onnx.alpha != 0)
    ts_onnx_set_float (graph, "alpha", info->onnx.alpha);
  return info->onnx.times_z ? TS_ONNX_APPLY (graph, "Mul", z, a) : a;
}

static const char *
add_layer (Export *export, const char *value, int layer)
{
  const TsNetwork *network = &export->model->network;
  gsize n_inputs = network->sizes[layer], n_units = network->sizes[layer + 1];
  g_autofree float *weights = g_new (float, n_units *n_inputs);
  g_autofree float *biases = g_new (float, n_units);
  const char *matrix;

  for (gsize unit = 0; unit < n_units; unit++)
    {
      const float *row = export->model->weights + ts_network_index (network, layer, unit, 0);

      biases[unit] = row[0];
      for (gsize i = 0; i < n_inputs; i++)
        weights[unit * n_inputs + i] =
            row[1 + (layer == 0 ? (gsize) g_array_index (export->order, int, i) : i)];
    }

  matrix = ts_onnx_add_constant (export->graph, TS_ONNX_FLOAT, n_units, n_inputs, weights);
  value = TS_ONNX_APPLY (export->graph, "Gemm", value, matrix,
                         ts_onnx_add_constant (export->graph, TS_ONNX_FLOAT, 0, n_units, biases));
  ts_onnx_set_int (export->graph, "transB", 1);
  return activate (export, value, network->activations[layer]);
}

static const char *
decode (Export *export, const char *value)
{
  const TsEncoder *encoder = export->encoder;
  const TsScaling *first = &encoder->targets->scaling;

  if (encoder->task == TS_TASK_REGRESS)
    {
      value = cast (export, value, TS_ONNX_DOUBLE);
      value =
          apply_field (export, "Mul", value, &first->scale, sizeof (TsTarget), encoder->n_targets);
      value =
          apply_field (export, "Add", value, &first->center, sizeof (TsTarget), encoder->n_targets);
      return cast (export, value, TS_ONNX_FLOAT);
    }

  if (ts_model_count_answers (export->model) > encoder->n_outputs)
    return join (export, (const char *[]){
                             TS_ONNX_APPLY (export->graph, "Sub", add_float (export, 1), value),
                             value, NULL });
  return value;
}

/* The names of the output's columns, as JSON. */
static char *
describe_answers (const TsModel *model)
{
  g_autoptr (json_t) names = json_array ();

  for (int i = 0; i < ts_model_count_answers (model); i++)
    json_array_append_new (names, json_string (ts_answer_get_name (model->encoder, i)));
  return json_dumps (names, 0);
}

GBytes *
ts_export_onnx (const TsModel *model)
{
  const TsEncoder *encoder = model->encoder;
  g_autoptr (TsOnnx) graph =
      ts_onnx_new (encoder->task == TS_TASK_REGRESS ? "values" : "probabilities");
  g_autofree const char **columns = g_new (const char *, encoder->n_inputs);
  g_autoptr (GPtrArray) blocks = g_ptr_array_new ();
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree char *answers = describe_answers (model);
  Export export = { model, encoder, graph, columns, blocks, order };
  const char *value = add_features (&export);

  for (int layer = 0; layer < model->network.n_layers; layer++)
    value = add_layer (&export, value, layer);
  return ts_onnx_finish (graph, decode (&export, value), ts_model_count_answers (model), answers);
}
