#include "model/export/columns.h"

#include "table/vocabulary.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The most that rounding to single precision may move a feature. */
#define ROUNDING_TOLERANCE 1e-5
#define LARGEST_WHOLE_FLOAT 0x1p24

/* From printable ASCII to the full-width forms that a Chinese input method types. */
#define FULL_WIDTH_OFFSET 0xfee0

static char *
widen (const char *text)
{
  GString *wide = g_string_new (NULL);

  for (; *text != '\0'; text++)
    if (g_ascii_isgraph (*text))
      g_string_append_unichar (wide, *text + FULL_WIDTH_OFFSET);
    else
      g_string_append_c (wide, *text);
  return g_string_free (wide, FALSE);
}

/* An export only compares bytes, so it is told the usual other ways to write a text. The encoder
 * then says which of them mean anything. */
static void
add_variants (GPtrArray *texts, const char *text)
{
  char *capitalized = g_ascii_strdown (text, -1);

  capitalized[0] = g_ascii_toupper (capitalized[0]);
  g_ptr_array_add (texts, capitalized);
  g_ptr_array_add (texts, widen (text));
  g_ptr_array_add (texts, g_utf8_normalize (text, -1, G_NORMALIZE_NFKC));
  g_ptr_array_add (texts, g_strdup (text));
  g_ptr_array_add (texts, g_ascii_strdown (text, -1));
  g_ptr_array_add (texts, g_ascii_strup (text, -1));
  g_ptr_array_add (texts, g_utf8_normalize (text, -1, G_NORMALIZE_NFC));
  g_ptr_array_add (texts, g_utf8_normalize (text, -1, G_NORMALIZE_NFD));
  g_ptr_array_add (texts, g_str_has_suffix (text, ".0") ? g_strndup (text, strlen (text) - 2)
                                                        : g_strconcat (text, ".0", NULL));
}

static GPtrArray *
list_candidates (const TsEncoder *encoder, const TsInput *input)
{
  g_auto (GStrv) words = ts_encoder_dup_missing_words (encoder);
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < input->n_levels; i++)
    {
      const char *level = input->levels[i];
      g_autofree char *other = g_str_has_suffix (level, ".") ? g_strndup (level, strlen (level) - 1)
                                                             : g_strconcat (level, ".", NULL);
      g_autofree char *chinese = g_strconcat (level, "。", NULL);

      add_variants (texts, level);
      add_variants (texts, chinese);
      add_variants (texts, other);
    }
  for (int i = 0; words[i] != NULL && input->has_missing; i++)
    add_variants (texts, words[i]);
  return texts;
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* −1 if @text sets none. */
static gint64
find_feature (const TsEncoder *encoder, int index, const char *text)
{
  const TsInput *input = &encoder->inputs[index];
  double level;

  ts_encoder_parse_value (encoder, index, text, &level);
  if (isnan (level))
    return input->has_missing ? input->n_features - 1 : -1;
  return MIN ((int) level, input->n_own_levels);
}

TsSpellings
ts_spellings_list (const TsEncoder *encoder, int input)
{
  g_autoptr (GPtrArray) candidates = list_candidates (encoder, &encoder->inputs[input]);
  TsSpellings spellings = {
    g_ptr_array_new_with_free_func (g_free),
    g_array_new (FALSE, FALSE, sizeof (gint64)),
  };

  g_ptr_array_sort (candidates, compare_texts);
  for (guint i = 0; i < candidates->len; i++)
    {
      const char *text = candidates->pdata[i];
      gint64 feature = find_feature (encoder, input, text);

      if (feature < 0 || (i > 0 && g_str_equal (text, candidates->pdata[i - 1])))
        continue;
      g_ptr_array_add (spellings.texts, g_strdup (text));
      g_array_append_val (spellings.features, feature);
    }
  return spellings;
}

void
ts_spellings_clear (TsSpellings *spellings)
{
  g_ptr_array_unref (spellings->texts);
  g_array_unref (spellings->features);
}

static gboolean
is_whole (double value)
{
  return value == rint (value);
}

gboolean
ts_export_needs_double (const TsInput *input)
{
  double size = MAX (fabs (input->min), fabs (input->max));
  double error = fabs (input->scaling.center) * FLT_EPSILON / 2 / input->scaling.scale;

  if (input->type == TS_COLUMN_DATE)
    return TRUE;
  if (size <= LARGEST_WHOLE_FLOAT && is_whole (input->min) && is_whole (input->max)
      && is_whole (input->typical))
    return FALSE;

  for (const TsFeature *extra = input->extras;
       extra != NULL && extra < input->extras + input->n_extras; extra++)
    if (extra->kind == TS_FEATURE_RAMP)
      error = MAX (error, fabs (extra->origin) * FLT_EPSILON / 2 / extra->unit);

  /* An input that is not centred is rounded in just the same way for training. */
  return error > ROUNDING_TOLERANCE
         || (input->scaling.center != 0 && input->min > LARGEST_WHOLE_FLOAT);
}

GArray *
ts_export_list_missing_numbers (const TsEncoder *encoder, const TsInput *input, gboolean as_double)
{
  TsDataOptions options = { .values[TS_DATA_OPTION_MISSING] = encoder->missing };
  g_auto (TsVocabulary) vocabulary = { 0 };
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  ts_vocabulary_init (&vocabulary, &options);
  if (input->type == TS_COLUMN_NUMERIC)
    g_array_append_vals (numbers, vocabulary.missing_numbers->data,
                         vocabulary.missing_numbers->len);
  g_array_append_vals (numbers, input->reading.codes, input->reading.n_codes);
  for (guint i = 0; i < numbers->len && !as_double; i++)
    g_array_index (numbers, double, i) = (float) g_array_index (numbers, double, i);
  return numbers;
}
