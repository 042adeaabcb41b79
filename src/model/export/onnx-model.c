/* Numbers are prepared side by side and in double precision. The graph therefore has the features
 * in an order of its own, which the first layer's weights follow. */

#include "base/json.h"
#include "base/text.h"
#include "model/export/columns.h"
#include "model/export/formats.h"
#include "model/export/onnx-graph.h"
#include "model/scan.h"

#include <string.h>

typedef struct
{
  const TsModel *model;
  const TsEncoder *encoder;
  TsOnnx *graph;
  const char **columns; /* the graph's input for each of the encoder's */
  GPtrArray *blocks;    /* of features, each float [N, some] */
  GArray *order;        /* of int: the encoder's feature at each place among the blocks */
} Export;

/* The inputs that are numbers or dates. */
typedef struct
{
  const TsInput *inputs; /* shallow copies */
  const char **columns;
  int n;
} Numbers;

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
apply_number (Export *export, const char *operation, const char *value, double number)
{
  return TS_ONNX_APPLY (export->graph, operation, value, add_doubles (export, &number, 1));
}

static const char *
gather (Export *export, const char *value, const gint64 *columns, gsize n)
{
  value = TS_ONNX_APPLY (export->graph, "Gather", value,
                         ts_onnx_add_constant (export->graph, TS_ONNX_INT64, 0, n, columns));
  ts_onnx_set_int (export->graph, "axis", 1);
  return value;
}

/* The numbers and dates side by side, as doubles. */
static const char *
join_numbers (Export *export, const Numbers *numbers)
{
  g_autofree const char **columns = g_new0 (const char *, numbers->n + 1);
  gboolean mixed = FALSE;

  for (int i = 0; i < numbers->n; i++)
    mixed |= ts_export_needs_double (&numbers->inputs[i]);
  for (int i = 0; i < numbers->n; i++)
    columns[i] = mixed ? cast (export, numbers->columns[i], TS_ONNX_DOUBLE) : numbers->columns[i];
  return cast (export, join (export, columns), TS_ONNX_DOUBLE);
}

/* Compares with every column's first code at once, then with every second code, and so on. A
 * column that has no more is compared with infinity, which is a gap already. */
static const char *
find_gaps (Export *export, const Numbers *numbers, const char *raw)
{
  TsOnnx *graph = export->graph;
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autofree double *codes = g_new (double, numbers->n);
  const char *gaps = TS_ONNX_APPLY (
      graph, "Not", apply_number (export, "Less", TS_ONNX_APPLY (graph, "Abs", raw), INFINITY));
  guint most = 0;

  for (int i = 0; i < numbers->n; i++)
    {
      const TsInput *input = &numbers->inputs[i];
      GArray *list =
          ts_export_list_missing_numbers (export->encoder, input, ts_export_needs_double (input));

      most = MAX (most, list->len);
      g_ptr_array_add (lists, list);
    }
  for (guint k = 0; k < most; k++)
    {
      for (int i = 0; i < numbers->n; i++)
        {
          const GArray *list = lists->pdata[i];

          codes[i] = k < list->len ? g_array_index (list, double, k) : INFINITY;
        }
      gaps = TS_ONNX_APPLY (
          graph, "Or", gaps,
          TS_ONNX_APPLY (graph, "Equal", raw, add_doubles (export, codes, numbers->n)));
    }
  return gaps;
}

static const char *
hold (Export *export, const Numbers *numbers, const char *value)
{
  g_autofree double *lows = g_new (double, numbers->n);
  g_autofree double *highs = g_new (double, numbers->n);
  gboolean any = FALSE;

  for (int i = 0; i < numbers->n; i++)
    {
      lows[i] = ts_input_get_low (&numbers->inputs[i]);
      highs[i] = ts_input_get_high (&numbers->inputs[i]);
      any |= isfinite (lows[i]) || isfinite (highs[i]);
    }
  if (!any)
    return value;
  value = TS_ONNX_APPLY (export->graph, "Max", value, add_doubles (export, lows, numbers->n));
  return TS_ONNX_APPLY (export->graph, "Min", value, add_doubles (export, highs, numbers->n));
}

static const char *
take_remainder (Export *export, const char *value, double divisor)
{
  value = apply_number (export, "Mod", value, divisor);
  ts_onnx_set_int (export->graph, "fmod", 1);
  return value;
}

/* As ts_feature_trace() does. For a gap, @t already says whether there is one. */
static const char *
trace (Export *export, TsFeatureKind kind, const char *t)
{
  TsOnnx *graph = export->graph;

  switch (kind)
    {
    case TS_FEATURE_GAP:
      return cast (export, t, TS_ONNX_DOUBLE);
    case TS_FEATURE_LOG:
      {
        const char *size = apply_number (export, "Add", TS_ONNX_APPLY (graph, "Abs", t), 1);

        size = TS_ONNX_APPLY (graph, "Log", size);
        return TS_ONNX_APPLY (graph, "Mul", size, TS_ONNX_APPLY (graph, "Sign", t));
      }
    case TS_FEATURE_WAVE:
      return TS_ONNX_APPLY (graph, "Sin",
                            apply_number (export, "Mul", take_remainder (export, t, 1), 2 * G_PI));
    case TS_FEATURE_WEEKDAY:
      /* Before the origin, the first remainder is negative. */
      t = take_remainder (export, apply_number (export, "Add", take_remainder (export, t, 7), 7),
                          7);
      return cast (export, apply_number (export, "Less", t, 1), TS_ONNX_DOUBLE);
    default:
      return apply_number (export, "Min", apply_number (export, "Max", t, 0), 1);
    }
}

/* One block for all the features that have @kind. */
static void
add_extras (Export *export, const Numbers *numbers, TsFeatureKind kind, const char *filled,
            const char *gaps)
{
  g_autoptr (GArray) extras = g_array_new (FALSE, FALSE, sizeof (TsFeature));
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (gint64));
  const TsFeature *first;
  const char *value;

  for (gint64 place = 0; place < numbers->n; place++)
    for (int i = 0; i < numbers->inputs[place].n_extras; i++)
      if (numbers->inputs[place].extras[i].kind == kind)
        {
          int feature = numbers->inputs[place].first_feature + 1 + i;

          g_array_append_val (extras, numbers->inputs[place].extras[i]);
          g_array_append_val (places, place);
          g_array_append_val (export->order, feature);
        }
  if (extras->len == 0)
    return;

  first = (const TsFeature *) extras->data;
  value =
      gather (export, kind == TS_FEATURE_GAP ? gaps : filled, (gint64 *) places->data, places->len);
  if (kind != TS_FEATURE_GAP)
    {
      value = apply_field (export, "Sub", value, &first->origin, sizeof *first, extras->len);
      value = apply_field (export, "Div", value, &first->unit, sizeof *first, extras->len);
    }
  value = scale (export, trace (export, kind, value), &first->scaling, sizeof *first, extras->len);
  g_ptr_array_add (export->blocks, (char *) cast (export, value, TS_ONNX_FLOAT));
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

  factors = gather (export, numbers, indices, encoder->n_derived);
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
  g_autofree const char **columns = g_new (const char *, encoder->n_inputs);
  g_autofree TsInput *inputs = g_new (TsInput, encoder->n_inputs);
  g_autofree double *fills = g_new (double, encoder->n_inputs);
  g_autofree int *places = g_new0 (int, encoder->n_inputs);
  Numbers numbers = { inputs, columns };
  const char *value, *gaps, *filled;

  for (int i = 0; i < encoder->n_inputs; i++)
    if (ts_column_type_has_values (encoder->inputs[i].type))
      {
        columns[numbers.n] = export->columns[i];
        inputs[numbers.n] = encoder->inputs[i];
        fills[numbers.n] = encoder->inputs[i].typical;
        places[i] = numbers.n++;
        g_array_append_val (export->order, encoder->inputs[i].first_feature);
      }
  if (numbers.n == 0)
    return;

  value = join_numbers (export, &numbers);
  gaps = find_gaps (export, &numbers, value);
  filled =
      TS_ONNX_APPLY (export->graph, "Where", gaps, add_doubles (export, fills, numbers.n), value);
  value =
      scale (export, hold (export, &numbers, filled), &inputs->scaling, sizeof *inputs, numbers.n);
  value = clip (export, value);
  g_ptr_array_add (export->blocks, (char *) cast (export, value, TS_ONNX_FLOAT));
  if (encoder->n_derived > 0)
    add_derived (export, value, places);
  for (TsFeatureKind kind = 0; kind < TS_N_FEATURE_KINDS; kind++)
    add_extras (export, &numbers, kind, filled, gaps);
}

static void
add_category (Export *export, int index)
{
  const TsInput *input = &export->encoder->inputs[index];
  TsOnnx *graph = export->graph;
  g_auto (TsSpellings) spellings = ts_spellings_list (export->encoder, index);
  g_autofree gint64 *range = g_new (gint64, input->n_features);
  const char *found, *value;

  for (int i = 0; i < input->n_features; i++)
    {
      int feature = input->first_feature + i;

      range[i] = i;
      g_array_append_val (export->order, feature);
    }

  found = ts_onnx_add_lookup (graph, export->columns[index],
                              (const char *const *) spellings.texts->pdata,
                              (gint64 *) spellings.features->data, spellings.texts->len);
  value = TS_ONNX_APPLY (graph, "Equal", found,
                         ts_onnx_add_constant (graph, TS_ONNX_INT64, 0, input->n_features, range));
  value = cast (export, value, TS_ONNX_FLOAT);
  if (input->n_fallback > 0)
    {
      const char *fallback =
          cast (export, add_doubles (export, input->fallback, input->n_fallback), TS_ONNX_FLOAT);
      const char *none = ts_onnx_add_constant (graph, TS_ONNX_INT64, 0, 1, &(gint64){ -1 });

      value = TS_ONNX_APPLY (graph, "Where", TS_ONNX_APPLY (graph, "Equal", found, none), fallback,
                             value);
    }
  g_ptr_array_add (export->blocks, (char *) value);
}

static const char *
add_features (Export *export)
{
  const TsEncoder *encoder = export->encoder;

  for (int i = 0; i < encoder->n_inputs; i++)
    export->columns[i] =
        ts_onnx_add_input (export->graph, encoder->inputs[i].name,
                           encoder->inputs[i].type == TS_COLUMN_CATEGORICAL ? TS_ONNX_STRING
                           : ts_export_needs_double (&encoder->inputs[i])   ? TS_ONNX_DOUBLE
                                                                            : TS_ONNX_FLOAT);

  add_numbers (export);
  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_CATEGORICAL && encoder->inputs[i].n_features > 0)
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
undo_logarithms (Export *export, const char *value)
{
  const TsEncoder *encoder = export->encoder;
  TsOnnx *graph = export->graph;
  g_autofree guint8 *mask = g_new (guint8, encoder->n_targets);
  const char *power;

  for (int i = 0; i < encoder->n_targets; i++)
    mask[i] = encoder->targets[i].logarithmic;
  if (memchr (mask, TRUE, encoder->n_targets) == NULL)
    return value;

  power = TS_ONNX_APPLY (graph, "Exp", apply_number (export, "Min", value, TS_MAX_LOGARITHM));
  power = apply_field (export, "Sub", power, &encoder->targets->shift, sizeof (TsTarget),
                       encoder->n_targets);
  power = apply_number (export, "Max", power, 0);
  return TS_ONNX_APPLY (graph, "Where",
                        ts_onnx_add_constant (graph, TS_ONNX_BOOL, 0, encoder->n_targets, mask),
                        power, value);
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
      return cast (export, undo_logarithms (export, value), TS_ONNX_FLOAT);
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
  g_autofree char *threshold = ts_text_format_number (model->threshold, TS_SETTING_DIGITS);
  Export export = { model, encoder, graph, columns, blocks, order };
  const char *value = add_features (&export);

  for (int layer = 0; layer < model->network.n_layers; layer++)
    value = add_layer (&export, value, layer);
  if (encoder->n_classes == 2)
    ts_onnx_set_metadata (graph, "threshold", threshold);
  return ts_onnx_finish (graph, decode (&export, value), ts_model_count_answers (model), answers);
}
