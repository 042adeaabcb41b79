/* The header is tables, and short functions that loop over them. In the text here, @ stands for
 * the prefix of its names, and $ for the type of the numbers that it takes. */

#include "base/text.h"
#include "model/export/c-text.h"
#include "model/export/columns.h"
#include "model/export/formats.h"
#include "model/scan.h"

#define WEIGHTS_PER_LINE 6

typedef struct
{
  const TsModel *model;
  const TsEncoder *encoder;
  const char *prefix;
  GString *out;
  int n_numbers;
  int n_categories;
  int n_extras, n_fallbacks; /* rows of those tables */
  gboolean takes_doubles;
} Export;

static const char lookup_code[] =
    "/* The feature that a text sets, or -1. */\n"
    "static inline int\n"
    "@_find (const char *text, int low, int high)\n"
    "{\n"
    "  while (low < high)\n"
    "    {\n"
    "      int middle = low + (high - low) / 2;\n"
    "      const unsigned char *a = (const unsigned char *) (text ? text : \"\");\n"
    "      const unsigned char *b = (const unsigned char *) @_levels[middle].text;\n"
    "\n"
    "      while (*a != 0 && *a == *b)\n"
    "        a++, b++;\n"
    "      if (*a == *b)\n"
    "        return @_levels[middle].feature;\n"
    "      if (*a < *b)\n"
    "        high = middle;\n"
    "      else\n"
    "        low = middle + 1;\n"
    "    }\n"
    "  return -1;\n"
    "}\n\n";

static const char sum_code[] = "/* A unit's weights are its bias, then one for each input. */\n"
                               "static inline float\n"
                               "@_sum (const float *weights, const float *inputs, int n_inputs)\n"
                               "{\n"
                               "  double sum = (double) weights[0];\n"
                               "\n"
                               "  for (int i = 0; i < n_inputs; i++)\n"
                               "    sum += (double) (weights[i + 1] * inputs[i]);\n"
                               "  return (float) sum;\n"
                               "}\n\n";

static const char softmax_code[] = "static inline void\n"
                                   "@_softmax (float *values, int n)\n"
                                   "{\n"
                                   "  float most = values[0], sum = 0.0f;\n"
                                   "\n"
                                   "  for (int i = 1; i < n; i++)\n"
                                   "    most = fmaxf (most, values[i]);\n"
                                   "  for (int i = 0; i < n; i++)\n"
                                   "    sum += values[i] = expf (values[i] - most);\n"
                                   "  for (int i = 0; i < n; i++)\n"
                                   "    values[i] /= sum;\n"
                                   "}\n\n";

/* Never for users' text. */
G_GNUC_PRINTF (2, 3)
static void
emit (Export *export, const char *format, ...)
{
  g_autoptr (GString) code = g_string_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (code, format, arguments);
  va_end (arguments);
  g_string_replace (code, "$", export->takes_doubles ? "double" : "float", 0);
  g_string_replace (code, "@", export->prefix, 0);
  g_string_append_len (export->out, code->str, (gssize) code->len);
}

static void
emit_double (Export *export, double value, const char *after)
{
  ts_c_append_double (export->out, value);
  emit (export, "%s", after);
}

/* Ends a row of a table. */
static void
emit_scaling (Export *export, TsScaling scaling)
{
  emit_double (export, scaling.center, ", ");
  emit_double (export, scaling.scale, " },\n");
}

static void
list_name (Export *export, const char *array, int index, const char *name, const TsReading *reading)
{
  emit (export, " *   %s[%d]  ", array, index);
  ts_c_append_comment (export->out, name);
  if (reading != NULL && ts_reading_is_date (reading))
    emit (export, ", in seconds since %s", reading->has_dates ? "1970-01-01 00:00" : "midnight");
  else if (reading != NULL && reading->unit[0] != '\0')
    {
      emit (export, ", in ");
      ts_c_append_comment (export->out, reading->unit);
    }
  emit (export, "\n");
}

static void
emit_preamble (Export *export)
{
  const TsEncoder *encoder = export->encoder;
  int n_answers = ts_model_count_answers (export->model);
  gboolean has_threshold = encoder->n_classes == 2;

  emit (export, "/* A network trained with Thetascope. It needs C99 and libm.\n *\n"
                " * @_predict (numbers, categories, out) answers for one row. A missing number is\n"
                " * NAN. Categories are UTF-8; a missing one is \"\" or NULL.\n *\n");
  for (int i = 0; i < encoder->n_inputs; i++)
    if (ts_column_type_has_values (encoder->inputs[i].type))
      {
        list_name (export, "numbers", export->n_numbers++, encoder->inputs[i].name,
                   &encoder->inputs[i].reading);
        export->takes_doubles |= ts_export_needs_double (&encoder->inputs[i]);
      }
  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_CATEGORICAL)
      list_name (export, "categories", export->n_categories++, encoder->inputs[i].name, NULL);

  emit (export, " *\n * It writes the %s of:\n *\n",
        encoder->task == TS_TASK_REGRESS ? "value" : "probability");
  for (int i = 0; i < n_answers; i++)
    list_name (export, "out", i, ts_answer_get_name (encoder, i),
               encoder->task == TS_TASK_REGRESS ? &encoder->targets[i].reading : NULL);

  if (has_threshold)
    emit (export, " *\n * The answer is the second class if out[1] >= @_threshold.\n");
  emit (export, " */\n\n#ifndef THETASCOPE_@_H\n#define THETASCOPE_@_H\n\n#include <math.h>\n\n");
  emit (export, "enum { @_n_numbers = %d, @_n_categories = %d, @_n_out = %d };\n\n",
        export->n_numbers, export->n_categories, n_answers);
  if (has_threshold)
    {
      emit (export, "#define @_threshold ");
      ts_text_append_number (export->out, export->model->threshold, TS_SETTING_DIGITS);
      emit (export, "\n\n");
    }
  emit (export, "typedef $ @_number;\n\n");
}

static void
emit_gap_test (Export *export)
{
  const TsEncoder *encoder = export->encoder;
  int number = 0;

  emit (export, "static inline int\n@_is_gap (const $ *numbers, int i)\n{\n"
                "  double u = (double) numbers[i];\n\n  switch (i)\n    {\n");
  for (const TsInput *input = encoder->inputs; input < encoder->inputs + encoder->n_inputs; input++)
    if (ts_column_type_has_values (input->type))
      {
        g_autoptr (GArray) codes =
            ts_export_list_missing_numbers (encoder, input, export->takes_doubles);

        if (codes->len > 0)
          emit (export, "    case %d: return !isfinite (u)", number);
        for (guint i = 0; i < codes->len; i++)
          {
            emit (export, " || u == ");
            emit_double (export, g_array_index (codes, double, i), i + 1 < codes->len ? "" : ";\n");
          }
        number++;
      }
  emit (export, "    default: return !isfinite (u);\n    }\n}\n\n");
}

static void
emit_number_encoder (Export *export)
{
  const TsEncoder *encoder = export->encoder;

  emit (export, "static const struct { int feature; double fill, low, high, center, scale; } "
                "@_numbers[] = {\n");
  for (const TsInput *input = encoder->inputs; input < encoder->inputs + encoder->n_inputs; input++)
    if (ts_column_type_has_values (input->type))
      {
        emit (export, "  { %d, ", input->first_feature);
        emit_double (export, input->typical, ", ");
        emit_double (export, ts_input_get_low (input), ", ");
        emit_double (export, ts_input_get_high (input), ", ");
        emit_scaling (export, input->scaling);
      }

  emit (export,
        "};\n\nstatic inline double\n@_fill (const $ *numbers, int i)\n{\n"
        "  return @_is_gap (numbers, i) ? @_numbers[i].fill : (double) numbers[i];\n}\n\n"
        "static inline double\n@_scale (const $ *numbers, int i)\n{\n"
        "  double u = fmin (fmax (@_fill (numbers, i), @_numbers[i].low), @_numbers[i].high);\n\n"
        "  u = (u - @_numbers[i].center) / @_numbers[i].scale;\n  return u");
  if (encoder->clip != 0)
    {
      emit (export, " / sqrt (1.0 + u * u / ");
      emit_double (export, encoder->clip * encoder->clip, ")");
    }
  emit (export, ";\n}\n\n");
}

static void
emit_trace (Export *export)
{
  emit (export, "static inline double\n@_trace (const $ *numbers, int i)\n{\n"
                "  int gap = @_is_gap (numbers, @_extras[i].number);\n"
                "  double t = (@_fill (numbers, @_extras[i].number) - @_extras[i].origin) "
                "/ @_extras[i].unit;\n\n  switch (@_extras[i].kind)\n    {\n");
  for (int kind = 0; kind < TS_N_FEATURE_KINDS; kind++)
    emit (export, "    case %d: t = %s; break; /* %s */\n", kind,
          ts_feature_kind_get_info (kind)->c_code, ts_feature_kind_get_info (kind)->name);
  emit (export, "    }\n  return (t - @_extras[i].center) / @_extras[i].scale;\n}\n\n");
}

static void
emit_extras (Export *export)
{
  const TsEncoder *encoder = export->encoder;
  int number = 0;

  for (const TsInput *input = encoder->inputs; input < encoder->inputs + encoder->n_inputs; input++)
    {
      for (int i = 0; i < input->n_extras; i++)
        {
          if (export->n_extras++ == 0)
            emit (export, "/* The further features of the numbers. */\n"
                          "static const struct { int feature, number, kind; "
                          "double origin, unit, center, scale; } @_extras[] = {\n");
          emit (export, "  { %d, %d, %d, ", input->first_feature + 1 + i, number,
                input->extras[i].kind);
          emit_double (export, input->extras[i].origin, ", ");
          emit_double (export, input->extras[i].unit, ", ");
          emit_scaling (export, input->extras[i].scaling);
        }
      number += ts_column_type_has_values (input->type);
    }
  if (export->n_extras == 0)
    return;
  emit (export, "};\n\n");
  emit_trace (export);
}

static void
emit_derived_table (Export *export)
{
  const TsEncoder *encoder = export->encoder;
  g_autofree int *places = g_new (int, encoder->n_inputs);
  int degree = 1;

  for (int i = 0, n = 0; i < encoder->n_inputs; i++)
    places[i] = ts_column_type_has_values (encoder->inputs[i].type) ? n++ : -1;
  for (int i = 0; i < encoder->n_derived; i++)
    degree = MAX (degree, encoder->derived[i].n_inputs);

  emit (export,
        "static const struct { int sine, n, factors[%d]; double center, scale; } @_derived[] = {\n",
        degree);
  for (int i = 0; i < encoder->n_derived; i++)
    {
      const TsDerived *derived = &encoder->derived[i];

      emit (export, "  { %d, %d, {", derived->sine, derived->n_inputs);
      for (int k = 0; k < derived->n_inputs; k++)
        emit (export, " %d,", places[derived->inputs[k]]);
      emit (export, " }, ");
      emit_scaling (export, derived->scaling);
    }
  emit (export, "};\n\n");
}

static void
emit_category_encoder (Export *export)
{
  const TsEncoder *encoder = export->encoder;
  g_autoptr (GString) starts = g_string_new ("0");
  guint n_levels = 0;

  emit (export, "static const struct { const char *text; int feature; } @_levels[] = {\n");
  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_CATEGORICAL)
      {
        g_auto (TsSpellings) spellings = ts_spellings_list (encoder, i);

        for (guint k = 0; k < spellings.texts->len; k++, n_levels++)
          {
            emit (export, "  { ");
            ts_c_append_string (export->out, spellings.texts->pdata[k]);
            emit (export, ", %d },\n",
                  encoder->inputs[i].first_feature
                      + (int) g_array_index (spellings.features, gint64, k));
          }
        g_string_append_printf (starts, ", %u", n_levels);
      }
  emit (export, "};\n\nstatic const int @_first_level[] = { %s };\n\n%s", starts->str, lookup_code);
}

static void
emit_fallbacks (Export *export)
{
  const TsEncoder *encoder = export->encoder;
  int category = 0;

  for (const TsInput *input = encoder->inputs; input < encoder->inputs + encoder->n_inputs; input++)
    {
      for (int i = 0; i < input->n_fallback; i++)
        {
          if (export->n_fallbacks++ == 0)
            emit (export, "/* The features of a rare or unseen category. */\n"
                          "static const struct { int category, feature; float value; } "
                          "@_fallbacks[] = {\n");
          emit (export, "  { %d, %d, ", category, input->first_feature + i);
          ts_c_append_float (export->out, (float) input->fallback[i]);
          emit (export, " },\n");
        }
      category += input->type == TS_COLUMN_CATEGORICAL;
    }
  if (export->n_fallbacks > 0)
    emit (export, "};\n\n");
}

static void
emit_encoder (Export *export)
{
  const TsEncoder *encoder = export->encoder;

  emit (export, "static inline void\n"
                "@_encode (const $ *numbers, const char *const *categories, float *x)\n{\n");
  emit (export, "  for (int i = 0; i < %d; i++)\n    x[i] = 0.0f;\n", encoder->n_features);
  emit (export, export->n_numbers == 0
                    ? "  (void) numbers;\n"
                    : "  for (int i = 0; i < @_n_numbers; i++)\n"
                      "    x[@_numbers[i].feature] = (float) @_scale (numbers, i);\n");
  if (export->n_extras > 0)
    emit (export,
          "  for (int i = 0; i < %d; i++)\n"
          "    x[@_extras[i].feature] = (float) @_trace (numbers, i);\n",
          export->n_extras);
  emit (export, export->n_categories == 0
                    ? "  (void) categories;\n"
                    : "  int found[@_n_categories];\n\n"
                      "  for (int i = 0; i < @_n_categories; i++)\n    {\n"
                      "      found[i] = @_find (categories[i], @_first_level[i], "
                      "@_first_level[i + 1]);\n"
                      "      if (found[i] >= 0)\n        x[found[i]] = 1.0f;\n    }\n");
  if (export->n_fallbacks > 0)
    emit (export,
          "  for (int i = 0; i < %d; i++)\n    if (found[@_fallbacks[i].category] < 0)\n"
          "      x[@_fallbacks[i].feature] = @_fallbacks[i].value;\n",
          export->n_fallbacks);
  if (encoder->n_derived > 0)
    emit (export,
          "  for (int i = 0; i < %d; i++)\n    {\n      double u = 1.0;\n\n"
          "      for (int k = 0; k < @_derived[i].n; k++)\n"
          "        u *= @_scale (numbers, @_derived[i].factors[k]);\n"
          "      u = @_derived[i].sine ? sin (u) : u;\n"
          "      x[%d + i] = (float) ((u - @_derived[i].center) / @_derived[i].scale);\n    }\n",
          encoder->n_derived, encoder->n_features - encoder->n_derived);
  emit (export, "}\n\n");
}

static void
emit_weights (Export *export, int layer)
{
  const TsNetwork *network = &export->model->network;
  const float *weight = export->model->weights + network->offsets[layer];
  int width = network->sizes[layer] + 1;

  emit (export, "static const float @_theta%d[%d][%d] = {\n", layer + 1, network->sizes[layer + 1],
        width);
  for (int unit = 0; unit < network->sizes[layer + 1]
                     && !g_cancellable_is_cancelled (g_cancellable_get_current ());
       unit++)
    {
      for (int i = 0; i < width; i++)
        {
          g_string_append (export->out, i == 0 ? "  { " : i % WEIGHTS_PER_LINE ? ", " : ",\n    ");
          ts_c_append_float (export->out, *weight++);
        }
      g_string_append (export->out, " },\n");
    }
  emit (export, "};\n\n");
}

static void
emit_layer (Export *export, int layer)
{
  const TsNetwork *network = &export->model->network;

  emit (export,
        "  for (int i = 0; i < %d; i++)\n    {\n"
        "      float z = @_sum (@_theta%d[i], a%d, %d);\n\n"
        "      a%d[i] = %s;\n    }\n",
        network->sizes[layer + 1], layer + 1, layer, network->sizes[layer], layer + 1,
        ts_activation_get_info (network->activations[layer])->c_code);
  if (network->activations[layer] == TS_ACTIVATION_SOFTMAX)
    emit (export, "  @_softmax (a%d, %d);\n", layer + 1, network->sizes[layer + 1]);
}

static void
emit_value (Export *export, int index)
{
  const TsTarget *target = &export->encoder->targets[index];

  emit (export, "  out[%d] = (float) %s((double) a%d[%d] * ", index,
        target->logarithmic ? "fmax (exp (fmin " : "", export->model->network.n_layers, index);
  emit_double (export, target->scaling.scale, " + ");
  emit_double (export, target->scaling.center, target->logarithmic ? ", " : ");\n");
  if (!target->logarithmic)
    return;
  emit_double (export, TS_MAX_LOGARITHM, ")) - ");
  emit_double (export, target->shift, ", 0.0);\n");
}

static void
emit_answers (Export *export)
{
  const TsEncoder *encoder = export->encoder;
  int last = export->model->network.n_layers;

  if (encoder->task == TS_TASK_REGRESS)
    for (int i = 0; i < encoder->n_targets; i++)
      emit_value (export, i);
  else if (ts_model_count_answers (export->model) > encoder->n_outputs)
    emit (export, "  out[0] = 1.0f - a%d[0];\n  out[1] = a%d[0];\n", last, last);
  else
    emit (export, "  for (int i = 0; i < @_n_out; i++)\n    out[i] = a%d[i];\n", last);
}

static void
emit_network (Export *export)
{
  const TsNetwork *network = &export->model->network;

  for (int layer = 0; layer < network->n_layers; layer++)
    emit_weights (export, layer);
  emit (export, "%s", sum_code);
  if (network->activations[network->n_layers - 1] == TS_ACTIVATION_SOFTMAX)
    emit (export, "%s", softmax_code);

  emit (export, "static inline void\n"
                "@_predict (const $ *numbers, const char *const *categories, float *out)\n{\n");
  for (int layer = 0; layer <= network->n_layers; layer++)
    emit (export, "  float a%d[%d];\n", layer, network->sizes[layer]);
  emit (export, "\n  @_encode (numbers, categories, a0);\n");
  for (int layer = 0; layer < network->n_layers; layer++)
    emit_layer (export, layer);
  emit_answers (export);
  emit (export, "}\n\n");
}

GBytes *
ts_export_c (const TsModel *model, const char *path)
{
  g_autofree char *prefix = ts_c_name_after_file (path);
  Export export = { model, model->encoder, prefix, g_string_new (NULL) };

  emit_preamble (&export);
  if (export.n_numbers > 0)
    {
      emit_gap_test (&export);
      emit_number_encoder (&export);
      emit_extras (&export);
    }
  if (model->encoder->n_derived > 0)
    emit_derived_table (&export);
  if (export.n_categories > 0)
    emit_category_encoder (&export);
  emit_fallbacks (&export);
  emit_encoder (&export);
  emit_network (&export);
  emit (&export, "#endif\n");
  return g_string_free_to_bytes (export.out);
}
