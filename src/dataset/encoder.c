#include "dataset/encoder.h"

#include "base/error.h"
#include "table/levels.h"
#include "table/vocabulary.h"

#include <glib/gi18n.h>
#include <math.h>

/* Inputs are limited to this many times the clip. Further out the clipped result no longer changes,
 * and the square could overflow. */
#define CLIP_REACH 1e6
#define MAX_FEATURES 50000000

/* The inputs as flat arrays, so that a run of numeric ones is encoded by one vector loop. */
struct _TsEncoderPlan
{
  int *runs; /* how many numeric inputs follow each other from here on */
  double *typicals;
  double *centers;
  double *factors;

  GPtrArray *levels; /* of TsLevels, for each input */
  TsVocabulary vocabulary;
};

TsEncoder *
ts_encoder_new (void)
{
  return g_atomic_rc_box_new0 (TsEncoder);
}

static gboolean
is_scaling (TsScaling scaling)
{
  return isfinite (scaling.center) && isnormal (scaling.scale);
}

static gboolean
is_column (const TsEncoder *encoder, const char *name, int position)
{
  return name != NULL && position >= 0 && position < encoder->n_file_columns;
}

static int
count_strings (GStrv strings)
{
  return strings != NULL ? g_strv_length (strings) : 0;
}

static gboolean
is_input (const TsEncoder *encoder, const TsInput *input)
{
  if (!is_column (encoder, input->name, input->position))
    return FALSE;
  if (input->type == TS_COLUMN_NUMERIC)
    return is_scaling (input->scaling) && isfinite (input->typical);
  return input->type == TS_COLUMN_CATEGORICAL && input->n_levels == count_strings (input->levels)
         && input->n_own_levels >= 0 && input->n_own_levels <= input->n_levels
         && (input->n_levels > 0 || input->has_missing)
         && (input->n_levels == 0 || (input->typical >= 0 && input->typical < input->n_levels));
}

static gboolean
is_derived (const TsEncoder *encoder, const TsDerived *derived)
{
  for (int i = 0; i < derived->n_inputs; i++)
    if (derived->inputs[i] < 0 || derived->inputs[i] >= encoder->n_inputs
        || encoder->inputs[derived->inputs[i]].type != TS_COLUMN_NUMERIC)
      return FALSE;
  return is_scaling (derived->scaling)
         && (derived->sine ? derived->n_inputs == 1 : derived->n_inputs > 0);
}

static gboolean
has_outputs (const TsEncoder *encoder)
{
  for (int i = 0; i < encoder->n_targets; i++)
    if (!is_column (encoder, encoder->targets[i].name, encoder->targets[i].position)
        || (encoder->task == TS_TASK_REGRESS && !is_scaling (encoder->targets[i].scaling)))
      return FALSE;
  if (encoder->n_classes != count_strings (encoder->classes))
    return FALSE;
  if (encoder->task != TS_TASK_CLASSIFY)
    return encoder->n_targets > 0 && encoder->n_outputs == encoder->n_targets
           && encoder->n_classes == 0;
  return encoder->n_targets == 1 && encoder->n_classes >= 2 && encoder->n_classes <= TS_MAX_CLASSES
         && (encoder->n_outputs == encoder->n_classes
             || (encoder->n_classes == 2 && encoder->n_outputs == 1));
}

static gboolean
is_consistent (const TsEncoder *encoder)
{
  for (int i = 0; i < encoder->n_inputs; i++)
    if (!is_input (encoder, &encoder->inputs[i]))
      return FALSE;
  for (int i = 0; i < encoder->n_derived; i++)
    if (!is_derived (encoder, &encoder->derived[i]))
      return FALSE;
  return encoder->n_inputs > 0 && encoder->n_file_columns <= TS_MAX_COLUMNS && has_outputs (encoder)
         && (encoder->clip == 0 || (encoder->clip >= TS_LEAST_CLIP && encoder->clip <= 1e6));
}

static gboolean
place_features (TsEncoder *encoder)
{
  gint64 next = 0;

  for (int i = 0; i < encoder->n_inputs && next <= MAX_FEATURES; i++)
    {
      TsInput *input = &encoder->inputs[i];

      input->first_feature = next;
      input->n_features = input->type == TS_COLUMN_NUMERIC
                              ? 1
                              : input->n_own_levels + (input->n_levels > input->n_own_levels)
                                    + (input->has_missing != FALSE);
      next += input->n_features;
    }
  next += encoder->n_derived;
  encoder->n_features = MIN (next, MAX_FEATURES);
  return next <= MAX_FEATURES;
}

static void
free_plan (struct _TsEncoderPlan *plan)
{
  g_free (plan->runs);
  g_free (plan->typicals);
  g_free (plan->centers);
  g_free (plan->factors);
  g_ptr_array_unref (plan->levels);
  ts_vocabulary_clear (&plan->vocabulary);
  g_free (plan);
}

static struct _TsEncoderPlan *
make_plan (const TsEncoder *encoder)
{
  struct _TsEncoderPlan *plan = g_new (struct _TsEncoderPlan, 1);

  plan->runs = g_new0 (int, encoder->n_inputs + 1);
  plan->typicals = g_new0 (double, encoder->n_inputs);
  plan->centers = g_new0 (double, encoder->n_inputs);
  plan->factors = g_new0 (double, encoder->n_inputs);
  for (int i = encoder->n_inputs - 1; i >= 0; i--)
    if (encoder->inputs[i].type == TS_COLUMN_NUMERIC)
      {
        plan->runs[i] = plan->runs[i + 1] + 1;
        plan->typicals[i] = encoder->inputs[i].typical;
        plan->centers[i] = encoder->inputs[i].scaling.center;
        plan->factors[i] = 1 / encoder->inputs[i].scaling.scale;
      }
  plan->levels = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_levels_free);
  for (int i = 0; i < encoder->n_inputs; i++)
    g_ptr_array_add (plan->levels, ts_levels_new_from_names (
                                       (const char *const *) encoder->inputs[i].levels, FALSE));
  ts_vocabulary_init (&plan->vocabulary,
                      &(TsDataOptions){ .values[TS_DATA_OPTION_MISSING] = encoder->missing });
  return plan;
}

gboolean
ts_encoder_finish (TsEncoder *encoder, GError **error)
{
  if (!is_consistent (encoder) || !place_features (encoder))
    {
      g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
                           _ ("The description of the columns contradicts itself."));
      return FALSE;
    }
  g_clear_pointer (&encoder->plan, free_plan);
  encoder->plan = make_plan (encoder);
  return TRUE;
}

static void
clear_encoder (TsEncoder *encoder)
{
  for (int i = 0; i < encoder->n_inputs; i++)
    {
      g_free (encoder->inputs[i].name);
      g_strfreev (encoder->inputs[i].levels);
    }
  for (int i = 0; i < encoder->n_derived; i++)
    g_free (encoder->derived[i].inputs);
  for (int i = 0; i < encoder->n_targets; i++)
    g_free (encoder->targets[i].name);
  g_free (encoder->inputs);
  g_free (encoder->derived);
  g_free (encoder->targets);
  g_free (encoder->missing);
  g_strfreev (encoder->classes);
  g_clear_pointer (&encoder->plan, free_plan);
}

TS_DEFINE_COUNTED (TsEncoder, ts_encoder, clear_encoder)

static inline float
limit (float value, float bound)
{
  value = value < bound ? value : bound;
  return value > -bound ? value : -bound;
}

static void
encode_numbers (const TsEncoder *encoder, int first, const double *restrict record,
                float *restrict features)
{
  const struct _TsEncoderPlan *plan = encoder->plan;
  const double *typicals = plan->typicals + first;
  const double *centers = plan->centers + first;
  const double *factors = plan->factors + first;
  float bound = encoder->clip > 0 ? encoder->clip * CLIP_REACH : TS_MAX_FEATURE;
  float softness = encoder->clip > 0 ? 1 / encoder->clip : 0;
  int n = plan->runs[first];

  for (int i = 0; i < n; i++)
    {
      double typical = typicals[i];
      double value = isnan (record[i]) ? typical : record[i];

      features[i] = (value - centers[i]) * factors[i];
    }
  for (int i = 0; i < n; i++)
    features[i] = limit (features[i], bound);
  if (softness > 0)
    for (int i = 0; i < n; i++)
      features[i] /= sqrtf (1 + (features[i] * softness) * (features[i] * softness));
}

static void
encode_level (const TsInput *input, double level, float *features)
{
  memset (features, 0, input->n_features * sizeof (float));
  if (isnan (level) && input->has_missing)
    features[input->n_features - 1] = 1;
  else if (level >= 0 && level < input->n_levels)
    features[MIN ((int) level, input->n_own_levels)] = 1;
}

static float
derive (const TsEncoder *encoder, const TsDerived *derived, const float *features)
{
  double value = 1;

  for (int i = 0; i < derived->n_inputs; i++)
    {
      value *= features[encoder->inputs[derived->inputs[i]].first_feature];
      value = CLAMP (value, -TS_MAX_FEATURE, TS_MAX_FEATURE);
    }
  if (derived->sine)
    value = sin (value);
  return limit ((value - derived->scaling.center) / derived->scaling.scale, TS_MAX_FEATURE);
}

void
ts_encoder_encode (const TsEncoder *encoder, const double *record, float *features)
{
  float *derived = features + encoder->n_features - encoder->n_derived;

  for (int i = 0; i < encoder->n_inputs; i += MAX (encoder->plan->runs[i], 1))
    {
      const TsInput *input = &encoder->inputs[i];

      if (input->type == TS_COLUMN_NUMERIC)
        encode_numbers (encoder, i, record + i, features + input->first_feature);
      else
        encode_level (input, record[i], features + input->first_feature);
    }
  for (int i = 0; i < encoder->n_derived; i++)
    derived[i] = derive (encoder, &encoder->derived[i], features);
}

const TsLevels *
ts_encoder_get_levels (const TsEncoder *encoder, int input)
{
  return g_ptr_array_index (encoder->plan->levels, input);
}

GStrv
ts_encoder_dup_missing_words (const TsEncoder *encoder)
{
  return ts_vocabulary_dup_missing_words (&encoder->plan->vocabulary);
}

gboolean
ts_encoder_parse_value (const TsEncoder *encoder, int input, const char *text, double *value)
{
  g_autofree char *trimmed = NULL;
  gsize length = strlen (text);
  TsForm form;

  ts_vocabulary_trim (&text, &length);
  trimmed = g_strndup (text, length);
  form = ts_vocabulary_read (&encoder->plan->vocabulary, trimmed, value);
  if (form == TS_FORM_MISSING)
    return TRUE;
  /* A typed 1,234 could be either, and is refused rather than guessed. */
  if (encoder->inputs[input].type == TS_COLUMN_NUMERIC)
    return ts_form_is_number (form) && form != TS_FORM_UNSURE_COMMA;
  *value = ts_levels_find_text (ts_encoder_get_levels (encoder, input), trimmed);
  return TRUE;
}
