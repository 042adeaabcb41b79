#include "analysis/explain/wording.h"

#include "base/display.h"
#include "base/text.h"
#include "model/predictor.h"
#include "model/scan.h"

#include <glib/gi18n.h>

#define VALUE_DIGITS 6
#define ANSWER_DIGITS 4
#define CHANGE_DIGITS 3

char *
ts_wording_format_value (const TsInput *input, double value)
{
  if (isnan (value))
    return g_strdup (_ ("(missing)"));
  if (input->type != TS_COLUMN_CATEGORICAL)
    return ts_reading_format (&input->reading, value, VALUE_DIGITS);
  return g_strdup (value >= 0 && value < input->n_levels ? input->levels[(int) value]
                                                         : _ ("(other)"));
}

json_t *
ts_wording_value_to_json (const TsInput *input, double value, const char *text)
{
  return isnan (value) || input->type == TS_COLUMN_NUMERIC ? ts_json_number (value)
                                                           : json_string (text);
}

char *
ts_wording_name_answer (const TsEncoder *encoder, int answer)
{
  g_autofree char *name = ts_text_quote (ts_answer_get_name (encoder, answer));
  g_autofree char *target = ts_text_quote (ts_column_get_title (&encoder->targets[0]));

  if (encoder->task == TS_TASK_REGRESS)
    return g_strdup_printf (_ ("Predicted %s"), name);
  if (encoder->task == TS_TASK_MULTILABEL)
    return g_strdup_printf (_ ("Probability of %s"), name);
  /* Translators: the target column and one of its classes. */
  return g_strdup_printf (_ ("Probability that %s is %s"), target, name);
}

char *
ts_wording_format_answer (const TsEncoder *encoder, int answer, double value)
{
  if (encoder->task != TS_TASK_REGRESS)
    return ts_display_percent (value);
  return ts_reading_format (&encoder->targets[answer].reading, value,
                            ts_predict_count_digits (&encoder->targets[answer], ANSWER_DIGITS));
}

char *
ts_wording_format_change (const TsEncoder *encoder, double change, double largest)
{
  g_autofree char *size = NULL;

  if (encoder->task != TS_TASK_REGRESS)
    size = ts_display_percent (fabs (change));
  else if (largest > 0 && isfinite (largest) && isfinite (change))
    size = ts_display_in_series (
        fabs (change), pow (10, ts_display_get_exponent (largest) - CHANGE_DIGITS + 1), largest);
  else
    size = ts_display_amount (fabs (change));

  /* What rounds to zero, or to “<0.1%”, has no sign. */
  return g_strconcat (*size == '<' || strpbrk (size, "123456789") == NULL ? ""
                      : change > 0                                        ? "+"
                                                                          : "−",
                      size, NULL);
}
