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

/* In deviations below the mean. */
#define LOWEST_LOGARITHM 4

/* The inputs as flat arrays, so that a run of numeric ones is encoded by one vector loop. */
struct _TsEncoderPlan
{
  int *runs; /* how many numbers and dates follow each other from here on */
  double *typicals;
  double *centers;
  double *factors;
  double *lows, *highs;

  /* For each feature that is a ramp, so that those of an input are one vector loop too. */
  int *ramps; /* how many follow each other from here on */
  double *ramp_origins;
  double *ramp_slopes;
  float *ramp_centers;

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
is_number (const TsInput *input)
{
  for (const TsFeature *extra = input->extras;
       extra != NULL && extra < input->extras + input->n_extras; extra++)
    if (!isfinite (extra->origin) || !isnormal (extra->unit) || extra->unit < 0
        || !is_scaling (extra->scaling) || fabs (extra->scaling.center) > TS_MAX_FEATURE)
      return FALSE;
  return is_scaling (input->scaling) && isfinite (input->typical)
         && ts_input_get_low (input) <= ts_input_get_high (input);
}

static int
count_features (const TsInput *input)
{
  if (input->type != TS_COLUMN_CATEGORICAL)
    return 1 + input->n_extras;
  return input->n_own_levels + !!input->has_other + !!input->has_missing;
}

static gboolean
has_sound_fallback (const TsInput *input)
{
  for (int i = 0; i < input->n_fallback; i++)
    if (!(input->fallback[i] >= 0 && input->fallback[i] <= 1))
      return FALSE;
  return input->n_fallback == 0 || input->n_fallback == count_features (input);
}

static gboolean
is_input (const TsEncoder *encoder, const TsInput *input)
{
  if (!is_column (encoder, input->name, input->position))
    return FALSE;
  if (ts_column_type_has_values (input->type))
    return is_number (input);
  return input->type == TS_COLUMN_CATEGORICAL && input->n_levels == count_strings (input->levels)
         && input->n_own_levels >= 0 && input->n_own_levels <= input->n_levels
         && (input->has_other || input->n_own_levels == input->n_levels)
         && input->n_unnamed_levels >= 0 && has_sound_fallback (input)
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
is_target (const TsEncoder *encoder, const TsTarget *target)
{
  if (!is_column (encoder, target->name, target->position))
    return FALSE;
  if (encoder->task != TS_TASK_REGRESS)
    return !target->logarithmic;
  return is_scaling (target->scaling) && isfinite (target->shift) && target->shift >= 0;
}

static gboolean
has_outputs (const TsEncoder *encoder)
{
  for (int i = 0; i < encoder->n_targets; i++)
    if (!is_target (encoder, &encoder->targets[i]))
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
      input->n_features = count_features (input);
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
  g_free (plan->lows);
  g_free (plan->highs);
  g_free (plan->ramps);
  g_free (plan->ramp_origins);
  g_free (plan->ramp_slopes);
  g_free (plan->ramp_centers);
  g_ptr_array_unref (plan->levels);
  ts_vocabulary_clear (&plan->vocabulary);
  g_free (plan);
}

static void
plan_ramps (struct _TsEncoderPlan *plan, const TsInput *input)
{
  for (int i = input->n_extras - 1, feature = input->first_feature + 1 + i; i >= 0; i--, feature--)
    if (input->extras[i].kind == TS_FEATURE_RAMP && input->extras[i].scaling.scale == 1)
      {
        plan->ramps[feature] = plan->ramps[feature + 1] + 1;
        plan->ramp_origins[feature] = input->extras[i].origin;
        plan->ramp_slopes[feature] = 1 / input->extras[i].unit;
        plan->ramp_centers[feature] = (float) input->extras[i].scaling.center;
      }
}

static struct _TsEncoderPlan *
make_plan (const TsEncoder *encoder)
{
  struct _TsEncoderPlan *plan = g_new (struct _TsEncoderPlan, 1);

  plan->runs = g_new0 (int, encoder->n_inputs + 1);
  plan->typicals = g_new0 (double, encoder->n_inputs);
  plan->centers = g_new0 (double, encoder->n_inputs);
  plan->factors = g_new0 (double, encoder->n_inputs);
  plan->lows = g_new0 (double, encoder->n_inputs);
  plan->highs = g_new0 (double, encoder->n_inputs);
  plan->ramps = g_new0 (int, encoder->n_features + 1);
  plan->ramp_origins = g_new0 (double, encoder->n_features);
  plan->ramp_slopes = g_new0 (double, encoder->n_features);
  plan->ramp_centers = g_new0 (float, encoder->n_features);
  for (int i = encoder->n_inputs - 1; i >= 0; i--)
    if (encoder->inputs[i].type != TS_COLUMN_CATEGORICAL)
      {
        plan_ramps (plan, &encoder->inputs[i]);
        plan->runs[i] = plan->runs[i + 1] + 1;
        plan->lows[i] = ts_input_get_low (&encoder->inputs[i]);
        plan->highs[i] = ts_input_get_high (&encoder->inputs[i]);
        plan->typicals[i] = encoder->inputs[i].typical;
        plan->centers[i] = encoder->inputs[i].scaling.center;
        plan->factors[i] = 1 / encoder->inputs[i].scaling.scale;
      }
  plan->levels = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_levels_free);
  for (int i = 0; i < encoder->n_inputs; i++)
    g_ptr_array_add (plan->levels, ts_levels_new_from_names (
                                       (const char *const *) encoder->inputs[i].levels, FALSE));
  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].reading.joins_spellings)
      ts_levels_loosen (g_ptr_array_index (plan->levels, i));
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

void
ts_input_clear (TsInput *input)
{
  g_free (input->name);
  g_free (input->extras);
  g_strfreev (input->levels);
  g_free (input->fallback);
}

static void
clear_encoder (TsEncoder *encoder)
{
  for (int i = 0; i < encoder->n_inputs; i++)
    ts_input_clear (&encoder->inputs[i]);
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
  const double *lows = plan->lows + first;
  const double *highs = plan->highs + first;
  float bound = encoder->clip > 0 ? encoder->clip * CLIP_REACH : TS_MAX_FEATURE;
  float softness = encoder->clip > 0 ? 1 / encoder->clip : 0;
  int n = plan->runs[first];

  for (int i = 0; i < n; i++)
    {
      double typical = typicals[i];
      double value = isnan (record[i]) ? typical : record[i];

      value = value > lows[i] ? value : lows[i];
      value = value < highs[i] ? value : highs[i];
      features[i] = (value - centers[i]) * factors[i];
    }
  for (int i = 0; i < n; i++)
    features[i] = limit (features[i], bound);
  if (softness > 0)
    for (int i = 0; i < n; i++)
      features[i] /= sqrtf (1 + (features[i] * softness) * (features[i] * softness));
}

static void
encode_ramps (const struct _TsEncoderPlan *plan, int first, double value, float *restrict features)
{
  const double *origins = plan->ramp_origins + first;
  const double *slopes = plan->ramp_slopes + first;
  const float *centers = plan->ramp_centers + first;
  int n = plan->ramps[first];

  for (int i = 0; i < n; i++)
    features[i] = (value - origins[i]) * slopes[i];
  for (int i = 0; i < n; i++)
    features[i] = features[i] > 0 ? features[i] : 0;
  for (int i = 0; i < n; i++)
    features[i] = features[i] < 1 ? features[i] : 1;
  for (int i = 0; i < n; i++)
    features[i] -= centers[i];
}

static void
encode_extras (const TsEncoder *encoder, const TsInput *input, double value, float *features)
{
  const struct _TsEncoderPlan *plan = encoder->plan;
  gboolean gap = isnan (value) != 0;
  int first = input->first_feature + 1;

  value = gap ? input->typical : value;
  for (int i = 0; i < input->n_extras; i += MAX (plan->ramps[first + i], 1))
    {
      const TsFeature *extra = &input->extras[i];

      if (plan->ramps[first + i] > 0)
        encode_ramps (plan, first + i, value, features + first + i);
      else if (extra->kind == TS_FEATURE_GAP && extra->scaling.center == 0
               && extra->scaling.scale == 1)
        features[first + i] = (float) gap;
      else
        features[first + i] = limit ((ts_feature_trace (extra, value, gap) - extra->scaling.center)
                                         / extra->scaling.scale,
                                     TS_MAX_FEATURE);
    }
}

/* The run's values lie side by side. Each moves to its own place, last first, to make room for the
 * extras. */
static void
spread_run (const TsEncoder *encoder, int first, const double *record, float *features)
{
  const float *values = features + encoder->inputs[first].first_feature;

  for (int i = encoder->plan->runs[first] - 1; i >= 0; i--)
    {
      const TsInput *input = &encoder->inputs[first + i];

      features[input->first_feature] = values[i];
      encode_extras (encoder, input, record[first + i], features);
    }
}

static void
encode_level (const TsInput *input, double level, float *features)
{
  memset (features, 0, input->n_features * sizeof (float));
  if (isnan (level) && input->has_missing)
    features[input->n_features - 1] = 1;
  else if (level >= 0 && level < input->n_levels)
    features[MIN ((int) level, input->n_own_levels)] = 1;
  else
    for (int i = 0; i < input->n_fallback; i++)
      features[i] = (float) input->fallback[i];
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
ts_encoder_derive (const TsEncoder *encoder, float *features)
{
  float *derived = features + encoder->n_features - encoder->n_derived;

  for (int i = 0; i < encoder->n_derived; i++)
    derived[i] = derive (encoder, &encoder->derived[i], features);
}

void
ts_encoder_encode (const TsEncoder *encoder, const double *record, float *features)
{
  for (int i = 0; i < encoder->n_inputs; i += MAX (encoder->plan->runs[i], 1))
    {
      const TsInput *input = &encoder->inputs[i];
      const TsInput *last = input + MAX (encoder->plan->runs[i] - 1, 0);

      if (input->type == TS_COLUMN_CATEGORICAL)
        {
          encode_level (input, record[i], features + input->first_feature);
          continue;
        }
      encode_numbers (encoder, i, record + i, features + input->first_feature);
      if (last->first_feature + last->n_features > input->first_feature + encoder->plan->runs[i])
        spread_run (encoder, i, record, features);
    }
  ts_encoder_derive (encoder, features);
}

double
ts_target_encode (const TsTarget *target, double value)
{
  /* Only a row that was not trained on can be too low to have a logarithm. */
  if (target->logarithmic)
    value = value + target->shift > 0
                ? log (value + target->shift)
                : target->scaling.center - LOWEST_LOGARITHM * target->scaling.scale;
  return (value - target->scaling.center) / target->scaling.scale;
}

double
ts_target_decode (const TsTarget *target, double output)
{
  double value = output * target->scaling.scale + target->scaling.center;

  if (!target->logarithmic || isnan (value))
    return value;
  return fmax (exp (fmin (value, TS_MAX_LOGARITHM)) - target->shift, 0);
}

int
ts_encoder_find_input (const TsEncoder *encoder, int feature)
{
  int input = MIN (feature, encoder->n_inputs - 1);

  if (feature >= encoder->n_features - encoder->n_derived)
    return -1;
  while (encoder->inputs[input].first_feature > feature)
    input--;
  return input;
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
  if (ts_column_type_has_values (encoder->inputs[input].type))
    return ts_reading_parse_typed (&encoder->inputs[input].reading, trimmed, value);
  *value = ts_levels_find_text (ts_encoder_get_levels (encoder, input), trimmed);
  return TRUE;
}
