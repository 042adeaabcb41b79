/* Turns raw rows into a network's inputs, and its outputs back into the targets' units.
 * Immutable once finished, and reference-counted.
 *
 * A record is a row that has been read but not yet scaled: for each input column, one double that
 * is the number in the data's own units, or the index of a level. NAN is missing, and
 * TS_LEVEL_UNSEEN a level never trained on. */

#pragma once

#include "base/counted.h"
#include "dataset/encoding/feature.h"
#include "table/infer/data.h"

#define TS_LEVEL_UNSEEN (-1)
#define TS_LEAST_CLIP 1e-6

/* Features are held within this, so that no row can overflow a network's sums. */
#define TS_MAX_FEATURE 1e30

/* A logarithm is held below this, so that its value fits in single precision. */
#define TS_MAX_LOGARITHM 88.0

typedef struct
{
  char *name;
  int position; /* in the file trained on */
  TsColumnType type;
  double typical; /* the median, which also fills gaps; or the commonest level */
  TsReading reading;

  /* A number or a date: a feature for the value, held within its limits and scaled; then one for
   * each of the extras. */
  TsScaling scaling;
  double min, max; /* of the training rows, wild values aside */
  gboolean held_above_min, held_below_max;
  TsFeature *extras;
  int n_extras;

  /* Categorical: a feature for each of the first n_own_levels; then one that rare levels share, if
   * has_other; then one for a missing value, if has_missing. Any other value gives the features
   * @fallback, or zeros without it. Only files of format 1 name the rare levels. */
  GStrv levels;
  int n_levels;
  int n_own_levels;
  int n_unnamed_levels;
  gboolean has_other;
  gboolean has_missing;
  double *fallback;
  int n_fallback;

  const char *translation; /* see sample-columns.h */

  /* Set by ts_encoder_finish(). */
  int first_feature;
  int n_features;
} TsInput;

/* The product of numeric inputs' features, or the sine of one, scaled in its turn but not
 * clipped again. */
typedef struct
{
  gboolean sine;
  int *inputs;
  int n_inputs;
  TsScaling scaling;
} TsDerived;

typedef struct
{
  char *name;
  int position;
  gboolean logarithmic; /* then it is ln(value + shift) that is scaled */
  double shift;
  TsScaling scaling;
  TsReading reading;
  const char *translation;
} TsTarget;

typedef struct
{
  TsTask task;
  int n_file_columns;
  gboolean had_header;
  char *missing; /* the --missing option trained with, or NULL */
  double clip;   /* if not 0, a scaled input u becomes u / √(1 + (u / clip)²) */
  TsInput *inputs;
  int n_inputs;
  TsDerived *derived; /* their features follow those of all the inputs */
  int n_derived;
  TsTarget *targets;
  int n_targets;
  GStrv classes;
  int n_classes;
  int n_outputs; /* two classes have one or two */

  /* Set by ts_encoder_finish(). */
  int n_features;
  struct _TsEncoderPlan *plan; /* private */
} TsEncoder;

void ts_input_clear (TsInput *input);

/* An empty encoder, to fill with memory from g_malloc() and then finish. */
TsEncoder *ts_encoder_new (void);

/* Fails if the fields, which may come from a file, contradict each other. */
gboolean ts_encoder_finish (TsEncoder *encoder, GError **error);
TS_DECLARE_COUNTED (TsEncoder, ts_encoder)

void ts_encoder_encode (const TsEncoder *encoder, const double *record, float *features);

/* Works out the derived features anew from the others. */
void ts_encoder_derive (const TsEncoder *encoder, float *features);

/* Between a regression target's own units and the network's output. */
double ts_target_encode (const TsTarget *target, double value);
double ts_target_decode (const TsTarget *target, double output);

/* What a number or a date is held within; infinite where it is not. */
static inline double
ts_input_get_low (const TsInput *input)
{
  return input->held_above_min ? input->min : -INFINITY;
}

static inline double
ts_input_get_high (const TsInput *input)
{
  return input->held_below_max ? input->max : INFINITY;
}

/* Reads typed text as a record's value. FALSE if a numeric input is given no number. */
gboolean ts_encoder_parse_value (const TsEncoder *encoder, int input, const char *text,
                                 double *value);

/* Every word that is read as missing, as it is usually written. */
GStrv ts_encoder_dup_missing_words (const TsEncoder *encoder);

/* A categorical input's levels, indexed as in levels.h. */
const struct _TsLevels *ts_encoder_get_levels (const TsEncoder *encoder, int input);

/* Sets the columns' translations, before the encoder is shared. */
void ts_encoder_translate (TsEncoder *encoder, const TsSource *source);

/* The input that @feature comes from, or −1 for a derived one. */
int ts_encoder_find_input (const TsEncoder *encoder, int feature);

/* "age", "sex = male", "x1·x2". */
char *ts_encoder_dup_feature_name (const TsEncoder *encoder, int feature);
const char *ts_encoder_get_output_name (const TsEncoder *encoder, int output);
