#include "model/file/encoder-json.h"

#include "model/file/model-file-error.h"

static json_t *
extras_to_json (const TsInput *input)
{
  json_t *extras = json_array ();

  for (const TsFeature *extra = input->extras;
       extra != NULL && extra < input->extras + input->n_extras; extra++)
    json_array_append_new (
        extras, json_pack ("{ss sf sf sf sf}", "kind", ts_feature_kind_get_info (extra->kind)->name,
                           "origin", extra->origin, "unit", extra->unit, "center",
                           extra->scaling.center, "scale", extra->scaling.scale));
  return extras;
}

/* A key that would say no more than its absence is left out. */
static json_t *
number_to_json (const TsInput *input)
{
  /* clang-format off */
  return json_pack ("{sf sf sf sf so* so* so*}",
                    "center", input->scaling.center,
                    "scale", input->scaling.scale,
                    "min", input->min,
                    "max", input->max,
                    "held_above_min", input->held_above_min ? json_true () : NULL,
                    "held_below_max", input->held_below_max ? json_true () : NULL,
                    "features", input->n_extras > 0 ? extras_to_json (input) : NULL);
  /* clang-format on */
}

static json_t *
category_to_json (const TsInput *input)
{
  json_t *fallback = input->n_fallback > 0 ? json_array () : NULL;

  for (int i = 0; i < input->n_fallback; i++)
    json_array_append_new (fallback, json_real (input->fallback[i]));

  /* clang-format off */
  return json_pack ("{so si si sb sb so*}",
                    "levels", ts_json_strings ((const char *const *) input->levels),
                    "own_levels", input->n_own_levels,
                    "unnamed_levels", input->n_unnamed_levels,
                    "has_other", input->has_other,
                    "has_missing", input->has_missing,
                    "fallback", fallback);
  /* clang-format on */
}

static json_t *
input_to_json (const TsInput *input)
{
  json_t *json =
      json_pack ("{ss si ss sf}", "name", input->name, "position", input->position, "type",
                 ts_column_type_get_name (input->type), "typical", input->typical);

  json_object_set_new (json, "reading", ts_reading_to_json (&input->reading));
  json_object_update_new (json, input->type == TS_COLUMN_CATEGORICAL ? category_to_json (input)
                                                                     : number_to_json (input));
  return json;
}

static json_t *
derived_to_json (const TsDerived *derived)
{
  json_t *inputs = json_array ();

  for (int i = 0; i < derived->n_inputs; i++)
    json_array_append_new (inputs, json_integer (derived->inputs[i]));
  return json_pack ("{sb so sf sf}", "sine", derived->sine, "inputs", inputs, "center",
                    derived->scaling.center, "scale", derived->scaling.scale);
}

static json_t *
target_to_json (const TsTarget *target)
{
  return json_pack ("{ss si sf sf so so*}", "name", target->name, "position", target->position,
                    "center", target->scaling.center, "scale", target->scaling.scale, "reading",
                    ts_reading_to_json (&target->reading), "log_shift",
                    target->logarithmic ? json_real (target->shift) : NULL);
}

json_t *
ts_encoder_to_json (const TsEncoder *encoder)
{
  json_t *inputs = json_array ();
  json_t *derived = json_array ();
  json_t *targets = json_array ();

  for (int i = 0; i < encoder->n_inputs; i++)
    json_array_append_new (inputs, input_to_json (&encoder->inputs[i]));
  for (int i = 0; i < encoder->n_derived; i++)
    json_array_append_new (derived, derived_to_json (&encoder->derived[i]));
  for (int i = 0; i < encoder->n_targets; i++)
    json_array_append_new (targets, target_to_json (&encoder->targets[i]));

  /* clang-format off */
  return json_pack ("{ss si sb ss? sf so so so so si}",
                    "task", ts_task_get_name (encoder->task),
                    "count", encoder->n_file_columns,
                    "header", encoder->had_header,
                    "missing", encoder->missing,
                    "clip", encoder->clip,
                    "inputs", inputs,
                    "derived", derived,
                    "targets", targets,
                    "classes", ts_json_strings ((const char *const *) encoder->classes),
                    "outputs", encoder->n_outputs);
  /* clang-format on */
}

static gboolean
read_extra (TsFeature *extra, json_t *json, GError **error)
{
  const char *kind;

  if (!ts_model_file_unpack (json, error, "{ss sF sF sF sF}", "kind", &kind, "origin",
                             &extra->origin, "unit", &extra->unit, "center", &extra->scaling.center,
                             "scale", &extra->scaling.scale))
    return FALSE;

  for (extra->kind = 0; extra->kind < TS_N_FEATURE_KINDS; extra->kind++)
    if (g_str_equal (kind, ts_feature_kind_get_info (extra->kind)->name))
      return TRUE;
  return ts_model_file_reject ("kind", error);
}

static gboolean
read_number (TsInput *input, json_t *json, GError **error)
{
  json_t *extras = NULL;

  if (!ts_model_file_unpack (
          json, error, "{sF sF sF sF s?b s?b s?o}", "center", &input->scaling.center, "scale",
          &input->scaling.scale, "min", &input->min, "max", &input->max, "held_above_min",
          &input->held_above_min, "held_below_max", &input->held_below_max, "features", &extras))
    return FALSE;
  if (extras != NULL && !json_is_array (extras))
    return ts_model_file_reject ("features", error);

  input->n_extras = (int) json_array_size (extras);
  input->extras = g_new0 (TsFeature, input->n_extras);
  for (int i = 0; i < input->n_extras; i++)
    if (!read_extra (&input->extras[i], json_array_get (extras, (gsize) i), error))
      return FALSE;
  return TRUE;
}

static gboolean
read_category (TsInput *input, json_t *json, GError **error)
{
  json_t *levels, *fallback = NULL;

  if (!ts_model_file_unpack (json, error, "{so si sb s?i s?o}", "levels", &levels, "own_levels",
                             &input->n_own_levels, "has_missing", &input->has_missing,
                             "unnamed_levels", &input->n_unnamed_levels, "fallback", &fallback))
    return FALSE;
  if (fallback != NULL && !json_is_array (fallback))
    return ts_model_file_reject ("fallback", error);

  input->n_fallback = (int) json_array_size (fallback);
  input->fallback = g_new (double, input->n_fallback);
  for (int i = 0; i < input->n_fallback; i++)
    input->fallback[i] = ts_json_get_number (json_array_get (fallback, (gsize) i));

  input->levels = ts_json_dup_strings (levels);
  input->n_levels = (int) json_array_size (levels);
  input->has_other = input->n_levels > input->n_own_levels;
  if (input->levels == NULL)
    return ts_model_file_reject ("levels", error);
  return ts_model_file_unpack (json, error, "{s?b}", "has_other", &input->has_other);
}

static gboolean
read_input (TsInput *input, json_t *json, GError **error)
{
  static const TsColumnType types[] = { TS_COLUMN_NUMERIC, TS_COLUMN_DATE, TS_COLUMN_CATEGORICAL };
  const char *name;
  const char *type;

  if (!ts_model_file_unpack (json, error, "{ss si ss sF}", "name", &name, "position",
                             &input->position, "type", &type, "typical", &input->typical))
    return FALSE;

  input->name = g_strdup (name);
  if (!ts_reading_from_json (&input->reading, json_object_get (json, "reading")))
    return ts_model_file_reject ("reading", error);

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_equal (type, ts_column_type_get_name (types[i])))
      {
        input->type = types[i];
        return input->type == TS_COLUMN_CATEGORICAL ? read_category (input, json, error)
                                                    : read_number (input, json, error);
      }
  return ts_model_file_reject ("type", error);
}

static gboolean
read_derived (TsDerived *derived, json_t *json, GError **error)
{
  json_t *inputs;

  if (!ts_model_file_unpack (json, error, "{sb so sF sF}", "sine", &derived->sine, "inputs",
                             &inputs, "center", &derived->scaling.center, "scale",
                             &derived->scaling.scale))
    return FALSE;

  derived->n_inputs = (int) json_array_size (inputs);
  derived->inputs = g_new0 (int, derived->n_inputs);
  for (int i = 0; i < derived->n_inputs; i++)
    if (!ts_model_file_unpack (json_array_get (inputs, (gsize) i), error, "i", &derived->inputs[i]))
      return FALSE;
  return TRUE;
}

static gboolean
read_target (TsTarget *target, json_t *json, GError **error)
{
  const char *name;

  if (!ts_model_file_unpack (json, error, "{ss si sF sF s?F}", "name", &name, "position",
                             &target->position, "center", &target->scaling.center, "scale",
                             &target->scaling.scale, "log_shift", &target->shift))
    return FALSE;

  target->name = g_strdup (name);
  target->logarithmic = json_object_get (json, "log_shift") != NULL;
  return ts_reading_from_json (&target->reading, json_object_get (json, "reading"))
         || ts_model_file_reject ("reading", error);
}

static gboolean
read_lists (TsEncoder *encoder, json_t *inputs, json_t *derived, json_t *targets, GError **error)
{
  gboolean valid = TRUE;

  encoder->n_inputs = (int) json_array_size (inputs);
  encoder->inputs = g_new0 (TsInput, encoder->n_inputs);
  encoder->n_derived = (int) json_array_size (derived);
  encoder->derived = g_new0 (TsDerived, encoder->n_derived);
  encoder->n_targets = (int) json_array_size (targets);
  encoder->targets = g_new0 (TsTarget, encoder->n_targets);

  for (gsize i = 0; valid && i < json_array_size (inputs); i++)
    valid = read_input (&encoder->inputs[i], json_array_get (inputs, i), error);
  for (gsize i = 0; valid && i < json_array_size (derived); i++)
    valid = read_derived (&encoder->derived[i], json_array_get (derived, i), error);
  for (gsize i = 0; valid && i < json_array_size (targets); i++)
    valid = read_target (&encoder->targets[i], json_array_get (targets, i), error);
  return valid;
}

static gboolean
read_task (TsEncoder *encoder, const char *name, json_t *classes, GError **error)
{
  encoder->classes = ts_json_dup_strings (classes);
  encoder->n_classes = (int) json_array_size (classes);
  if (encoder->classes == NULL)
    return ts_model_file_reject ("classes", error);

  for (encoder->task = 0; encoder->task <= TS_TASK_REGRESS; encoder->task++)
    if (g_str_equal (name, ts_task_get_name (encoder->task)))
      return TRUE;
  return ts_model_file_reject ("task", error);
}

TsEncoder *
ts_encoder_from_json (json_t *json, GError **error)
{
  g_autoptr (TsEncoder) encoder = ts_encoder_new ();
  json_t *missing, *inputs, *derived, *targets, *classes;
  const char *task;

  /* clang-format off */
  if (!ts_model_file_unpack (json, error, "{ss si sb so sF so so so so si}",
                             "task", &task,
                             "count", &encoder->n_file_columns,
                             "header", &encoder->had_header,
                             "missing", &missing,
                             "clip", &encoder->clip,
                             "inputs", &inputs,
                             "derived", &derived,
                             "targets", &targets,
                             "classes", &classes,
                             "outputs", &encoder->n_outputs))
    return NULL;
  /* clang-format on */

  encoder->missing = g_strdup (json_string_value (missing));
  if (!read_task (encoder, task, classes, error)
      || !read_lists (encoder, inputs, derived, targets, error)
      || !ts_encoder_finish (encoder, error))
    return NULL;
  return g_steal_pointer (&encoder);
}
