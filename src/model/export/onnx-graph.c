#include "model/export/onnx-graph.h"

#include "config.h"

#include <onnx.pb-c.h>
#include <string.h>

/* Old enough for any runtime in use. */
#define IR_VERSION 7
#define OPERATOR_SET 13
#define ML_DOMAIN "ai.onnx.ml"
#define ML_OPERATOR_SET 2

#define MOST_ATTRIBUTES 3

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN); /* as a tensor's raw data is */

struct _TsOnnx
{
  GPtrArray *memory;
  GHashTable *names;
  GPtrArray *inputs;
  GPtrArray *constants;
  GPtrArray *nodes;
  char *output_name;
  gboolean uses_ml;
  Onnx__StringStringEntryProto *metadata;
};

static gpointer
keep (TsOnnx *graph, gpointer memory)
{
  g_ptr_array_add (graph->memory, memory);
  return memory;
}

static gpointer
copy (TsOnnx *graph, const void *bytes, gsize size)
{
  return keep (graph, g_memdup2 (bytes, size));
}

static char *
copy_text (TsOnnx *graph, const char *text)
{
  return keep (graph, g_strdup (text));
}

static char *
claim_name (TsOnnx *graph, const char *wish)
{
  char *name = copy_text (graph, wish);

  while (name[0] == '\0' || g_hash_table_contains (graph->names, name))
    name = keep (graph, g_strconcat (name, "_", NULL));
  g_hash_table_add (graph->names, name);
  return name;
}

static char *
make_name (TsOnnx *graph, const char *kind)
{
  g_autofree char *wish = g_strdup_printf ("%s/%u", kind, g_hash_table_size (graph->names));

  return claim_name (graph, wish);
}

TsOnnx *
ts_onnx_new (const char *output_name)
{
  TsOnnx *graph = g_new0 (TsOnnx, 1);

  graph->memory = g_ptr_array_new_with_free_func (g_free);
  graph->names = g_hash_table_new (g_str_hash, g_str_equal);
  graph->inputs = g_ptr_array_new ();
  graph->constants = g_ptr_array_new ();
  graph->nodes = g_ptr_array_new ();
  graph->output_name = claim_name (graph, output_name);
  return graph;
}

void
ts_onnx_free (TsOnnx *graph)
{
  g_ptr_array_unref (graph->nodes);
  g_ptr_array_unref (graph->constants);
  g_ptr_array_unref (graph->inputs);
  g_hash_table_unref (graph->names);
  g_ptr_array_unref (graph->memory);
  g_free (graph);
}

static Onnx__ValueInfoProto *
describe_value (TsOnnx *graph, char *name, TsOnnxType type, int width)
{
  struct
  {
    Onnx__ValueInfoProto info;
    Onnx__TypeProto type;
    Onnx__TypeProto__Tensor tensor;
    Onnx__TensorShapeProto shape;
    Onnx__TensorShapeProto__Dimension rows, columns, *dimensions[2];
  } *value = keep (graph, g_malloc (sizeof *value));

  onnx__tensor_shape_proto__dimension__init (&value->rows);
  value->rows.value_case = ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_PARAM;
  value->rows.dim_param = (char *) "N";
  value->dimensions[0] = &value->rows;

  onnx__tensor_shape_proto__dimension__init (&value->columns);
  value->columns.value_case = ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE;
  value->columns.dim_value = width;
  value->dimensions[1] = &value->columns;

  onnx__tensor_shape_proto__init (&value->shape);
  value->shape.n_dim = 2;
  value->shape.dim = value->dimensions;

  onnx__type_proto__tensor__init (&value->tensor);
  value->tensor.has_elem_type = TRUE;
  value->tensor.elem_type = type;
  value->tensor.shape = &value->shape;

  onnx__type_proto__init (&value->type);
  value->type.value_case = ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE;
  value->type.tensor_type = &value->tensor;

  onnx__value_info_proto__init (&value->info);
  value->info.name = name;
  value->info.type = &value->type;
  return &value->info;
}

const char *
ts_onnx_add_input (TsOnnx *graph, const char *name, TsOnnxType type)
{
  char *claimed = claim_name (graph, name);

  g_ptr_array_add (graph->inputs, describe_value (graph, claimed, type, 1));
  return claimed;
}

const char *
ts_onnx_add_constant (TsOnnx *graph, TsOnnxType type, gsize n_rows, gsize n_columns,
                      const void *values)
{
  Onnx__TensorProto tensor = ONNX__TENSOR_PROTO__INIT;
  gint64 shape[] = { (gint64) n_rows, (gint64) n_columns };
  gsize size = type == TS_ONNX_BOOL ? 1 : type == TS_ONNX_FLOAT ? 4 : 8;

  tensor.name = make_name (graph, "Constant");
  tensor.has_data_type = TRUE;
  tensor.data_type = type;
  tensor.n_dims = n_rows > 0 ? 2 : 1;
  tensor.dims = copy (graph, n_rows > 0 ? shape : shape + 1, tensor.n_dims * sizeof *shape);
  tensor.has_raw_data = TRUE;
  tensor.raw_data.len = MAX (n_rows, 1) * n_columns * size;
  tensor.raw_data.data = copy (graph, values, tensor.raw_data.len);
  g_ptr_array_add (graph->constants, copy (graph, &tensor, sizeof tensor));
  return tensor.name;
}

const char *
ts_onnx_add_node (TsOnnx *graph, const char *operation, const char *const *inputs)
{
  Onnx__NodeProto node = ONNX__NODE_PROTO__INIT;
  char *name = make_name (graph, operation);

  node.op_type = (char *) operation;
  node.n_input = g_strv_length ((char **) inputs);
  node.input = copy (graph, inputs, node.n_input * sizeof *inputs);
  node.n_output = 1;
  node.output = copy (graph, &name, sizeof name);
  node.attribute = keep (graph, g_new (Onnx__AttributeProto *, MOST_ATTRIBUTES));
  g_ptr_array_add (graph->nodes, copy (graph, &node, sizeof node));
  return name;
}

static Onnx__NodeProto *
get_last_node (TsOnnx *graph)
{
  return g_ptr_array_index (graph->nodes, graph->nodes->len - 1);
}

static Onnx__AttributeProto *
add_attribute (TsOnnx *graph, const char *name, Onnx__AttributeProto__AttributeType type)
{
  Onnx__NodeProto *node = get_last_node (graph);
  Onnx__AttributeProto *attribute = keep (graph, g_new (Onnx__AttributeProto, 1));

  g_assert (node->n_attribute < MOST_ATTRIBUTES);
  onnx__attribute_proto__init (attribute);
  attribute->name = (char *) name;
  attribute->has_type = TRUE;
  attribute->type = type;
  node->attribute[node->n_attribute++] = attribute;
  return attribute;
}

void
ts_onnx_set_int (TsOnnx *graph, const char *name, gint64 value)
{
  Onnx__AttributeProto *attribute =
      add_attribute (graph, name, ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__INT);

  attribute->has_i = TRUE;
  attribute->i = value;
}

void
ts_onnx_set_float (TsOnnx *graph, const char *name, float value)
{
  Onnx__AttributeProto *attribute =
      add_attribute (graph, name, ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__FLOAT);

  attribute->has_f = TRUE;
  attribute->f = value;
}

const char *
ts_onnx_add_lookup (TsOnnx *graph, const char *input, const char *const *keys, const gint64 *values,
                    gsize n)
{
  const char *name = TS_ONNX_APPLY (graph, "LabelEncoder", input);
  Onnx__AttributeProto *attribute;

  get_last_node (graph)->domain = (char *) ML_DOMAIN;
  graph->uses_ml = TRUE;

  attribute = add_attribute (graph, "keys_strings", ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__STRINGS);
  attribute->n_strings = n;
  attribute->strings = keep (graph, g_new (ProtobufCBinaryData, n));
  for (gsize i = 0; i < n; i++)
    attribute->strings[i] =
        (ProtobufCBinaryData){ strlen (keys[i]), (guint8 *) copy_text (graph, keys[i]) };

  attribute = add_attribute (graph, "values_int64s", ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__INTS);
  attribute->n_ints = n;
  attribute->ints = copy (graph, values, n * sizeof *values);

  ts_onnx_set_int (graph, "default_int64", -1);
  return name;
}

void
ts_onnx_set_metadata (TsOnnx *graph, const char *key, const char *value)
{
  Onnx__StringStringEntryProto entry = ONNX__STRING_STRING_ENTRY_PROTO__INIT;

  entry.key = copy_text (graph, key);
  entry.value = copy_text (graph, value);
  graph->metadata = copy (graph, &entry, sizeof entry);
}

static Onnx__OperatorSetIdProto *
name_operator_set (TsOnnx *graph, const char *domain, int version)
{
  Onnx__OperatorSetIdProto set = ONNX__OPERATOR_SET_ID_PROTO__INIT;

  set.domain = (char *) domain;
  set.has_version = TRUE;
  set.version = version;
  return copy (graph, &set, sizeof set);
}

static GBytes *
pack (TsOnnx *graph, Onnx__GraphProto *body, const char *description)
{
  Onnx__ModelProto model = ONNX__MODEL_PROTO__INIT;
  Onnx__OperatorSetIdProto *sets[] = {
    name_operator_set (graph, "", OPERATOR_SET),
    name_operator_set (graph, ML_DOMAIN, ML_OPERATOR_SET),
  };
  guint8 *bytes;

  model.has_ir_version = TRUE;
  model.ir_version = IR_VERSION;
  model.n_opset_import = graph->uses_ml ? 2 : 1;
  model.opset_import = sets;
  model.producer_name = (char *) "Thetascope";
  model.producer_version = (char *) TS_VERSION;
  model.doc_string = (char *) description;
  model.n_metadata_props = graph->metadata != NULL;
  model.metadata_props = &graph->metadata;
  model.graph = body;

  bytes = g_malloc (onnx__model_proto__get_packed_size (&model));
  return g_bytes_new_take (bytes, onnx__model_proto__pack (&model, bytes));
}

GBytes *
ts_onnx_finish (TsOnnx *graph, const char *value, int width, const char *description)
{
  Onnx__GraphProto body = ONNX__GRAPH_PROTO__INIT;
  Onnx__ValueInfoProto *output = describe_value (graph, graph->output_name, TS_ONNX_FLOAT, width);

  TS_ONNX_APPLY (graph, "Identity", value);
  get_last_node (graph)->output[0] = graph->output_name;

  body.name = (char *) "perceptron";
  body.n_input = graph->inputs->len;
  body.input = (Onnx__ValueInfoProto **) graph->inputs->pdata;
  body.n_initializer = graph->constants->len;
  body.initializer = (Onnx__TensorProto **) graph->constants->pdata;
  body.n_node = graph->nodes->len;
  body.node = (Onnx__NodeProto **) graph->nodes->pdata;
  body.n_output = 1;
  body.output = &output;
  return pack (graph, &body, description);
}
