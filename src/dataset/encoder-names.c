/* What an encoder's features and outputs are called. */

#include "dataset/encoder.h"

#include <glib/gi18n.h>

static void
append_power (GString *name, int power)
{
  static const char *const digits[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };

  if (power >= 10)
    append_power (name, power / 10);
  g_string_append (name, digits[power % 10]);
}

static char *
name_derived (const TsEncoder *encoder, const TsDerived *derived)
{
  GString *name;

  if (derived->sine)
    return g_strdup_printf ("sin(%s)", ts_column_get_title (&encoder->inputs[derived->inputs[0]]));
  name = g_string_new (NULL);
  for (int i = 0, power; i < derived->n_inputs; i += power)
    {
      for (power = 1; i + power < derived->n_inputs; power++)
        if (derived->inputs[i + power] != derived->inputs[i])
          break;
      g_string_append_printf (name, "%s%s", i > 0 ? "·" : "",
                              ts_column_get_title (&encoder->inputs[derived->inputs[i]]));
      if (power > 1)
        append_power (name, power);
    }
  return g_string_free (name, FALSE);
}

char *
ts_encoder_dup_feature_name (const TsEncoder *encoder, int feature)
{
  int index = ts_encoder_find_input (encoder, feature);
  const TsInput *input = &encoder->inputs[MAX (index, 0)];
  int place = feature - input->first_feature;

  if (index < 0)
    return name_derived (encoder,
                         &encoder->derived[feature - (encoder->n_features - encoder->n_derived)]);
  if (input->type != TS_COLUMN_CATEGORICAL)
    return place == 0
               ? g_strdup (ts_column_get_title (input))
               : ts_feature_dup_name (&input->extras[place - 1], ts_column_get_title (input));
  if (place < input->n_own_levels)
    return g_strdup_printf ("%s = %s", ts_column_get_title (input), input->levels[place]);
  return g_strdup_printf ("%s = %s", ts_column_get_title (input),
                          input->has_missing && place == input->n_features - 1 ? _ ("(missing)")
                                                                               : _ ("(other)"));
}

const char *
ts_encoder_get_output_name (const TsEncoder *encoder, int output)
{
  if (encoder->task != TS_TASK_CLASSIFY)
    return ts_column_get_title (&encoder->targets[output]);
  return encoder->classes[encoder->n_outputs == 1 ? 1 : output];
}

void
ts_encoder_translate (TsEncoder *encoder, const TsSource *source)
{
  for (int i = 0; i < encoder->n_inputs; i++)
    encoder->inputs[i].translation = ts_sample_translate_column (source, encoder->inputs[i].name);
  for (int i = 0; i < encoder->n_targets; i++)
    encoder->targets[i].translation = ts_sample_translate_column (source, encoder->targets[i].name);
}
