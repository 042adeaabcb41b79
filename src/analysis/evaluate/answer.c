#include "analysis/evaluate/answer.h"

#include "base/display.h"
#include "base/text.h"
#include "model/predict.h"
#include "model/scan.h"

#include "dataset/binding.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_CLASSES 5
#define DIGITS 4

static void
clear_line (gpointer data)
{
  TsAnswerLine *line = data;

  g_free (line->name);
  g_free (line->value);
}

/* Whole digits are never traded for an exponent. */
static char *
format_value (const TsTarget *target, double value)
{
  int whole_digits =
      fabs (value) >= 1 && fabs (value) < 1e15 ? (int) log10 (fabs (value) + 1) + 1 : 1;

  return ts_reading_format (&target->reading, value,
                            MAX (whole_digits, ts_predict_count_digits (target, DIGITS)));
}

static void
add_line (TsAnswer *answer, const TsEncoder *encoder, int index, double value)
{
  gboolean regress = encoder->task == TS_TASK_REGRESS;
  TsAnswerLine line = {
    index,
    g_strdup (ts_answer_get_name (encoder, index)),
    regress ? format_value (&encoder->targets[index], value) : ts_display_percent (value),
    regress ? NAN : value,
  };

  g_array_append_val (answer->lines, line);
}

/* A few classes keep their places, so that their bars can be watched. Spoils @chances. */
static void
add_classes (TsAnswer *answer, const TsModel *model, double *chances)
{
  const TsEncoder *encoder = model->encoder;

  answer->headline = g_strdup (encoder->classes[ts_model_pick_class (model, chances)]);
  for (int i = 0; i < MIN (encoder->n_classes, MAX_CLASSES); i++)
    {
      int next = encoder->n_classes > MAX_CLASSES ? ts_model_pick_class (model, chances) : i;

      add_line (answer, encoder, next, chances[next]);
      chances[next] = -INFINITY;
    }
}

static char *
list_labels (const TsEncoder *encoder, const double *chances)
{
  GString *labels = g_string_new (NULL);

  for (int i = 0; i < encoder->n_targets; i++)
    if (chances[i] > TS_LABEL_THRESHOLD)
      g_string_append_printf (labels, "%s%s", labels->len > 0 ? ", " : "",
                              ts_column_get_title (&encoder->targets[i]));
  if (labels->len == 0)
    g_string_assign (labels, _ ("No Label"));
  return g_string_free (labels, FALSE);
}

double
ts_answer_get_share (const TsModel *model)
{
  double share = ts_decision_get_share (&model->decision);

  return ts_model_check_interval (model, share, NULL) ? share : 0;
}

char *
ts_answer_describe_threshold (const TsModel *model)
{
  g_autofree char *name = NULL, *threshold = NULL;

  if (model->encoder->n_classes != 2 || !ts_decision_moves_threshold (&model->decision))
    return NULL;
  name = ts_text_quote (model->encoder->classes[1]);
  threshold = ts_display_percent (model->threshold);
  /* Translators: a class, and a percentage. */
  return g_strdup_printf (_ ("%s is predicted from a probability of %s up."), name, threshold);
}

static char *
describe_intervals (const TsModel *model, const float *x, const double *values)
{
  const TsEncoder *encoder = model->encoder;
  double share = ts_answer_get_share (model);
  g_autofree char *percent = ts_display_number (100 * share, DIGITS);
  GString *text;

  if (share == 0)
    return NULL;
  text = g_string_new (NULL);
  for (int i = 0; i < encoder->n_targets; i++)
    {
      TsInterval interval = ts_model_bound (model, x, i, values[i], share);
      g_autofree char *low = format_value (&encoder->targets[i], interval.low);
      g_autofree char *high = format_value (&encoder->targets[i], interval.high);

      if (encoder->n_targets > 1)
        g_string_append_printf (text, "%s%s · ", i > 0 ? "\n" : "",
                                ts_column_get_title (&encoder->targets[i]));
      /* Translators: as in “90% interval: 12 to 17”. */
      g_string_append_printf (text, _ ("%s%% interval: %s to %s"), percent, low, high);
    }
  return g_string_free (text, FALSE);
}

TsAnswer *
ts_answer_new (const TsModel *model, const double *record)
{
  const TsEncoder *encoder = model->encoder;
  g_autofree float *features = g_new (float, encoder->n_features);
  g_autofree double *values = g_new (double, ts_model_count_answers (model));
  TsAnswer *answer = g_new0 (TsAnswer, 1);

  ts_encoder_encode (encoder, record, features);
  ts_model_predict (model, features, 1, values);
  answer->lines = g_array_new (FALSE, FALSE, sizeof (TsAnswerLine));
  g_array_set_clear_func (answer->lines, clear_line);
  answer->subject =
      encoder->n_targets > 1
          ? g_strdup (_ ("Predictions"))
          : g_strdup_printf (_ ("Prediction for %s"), ts_column_get_title (&encoder->targets[0]));

  answer->note = encoder->task == TS_TASK_REGRESS ? describe_intervals (model, features, values)
                                                  : ts_answer_describe_threshold (model);
  if (encoder->task == TS_TASK_CLASSIFY)
    add_classes (answer, model, values);
  else if (encoder->task == TS_TASK_MULTILABEL)
    answer->headline = list_labels (encoder, values);
  else if (encoder->n_targets == 1)
    answer->headline = format_value (&encoder->targets[0], values[0]);

  for (int i = 0; encoder->n_targets > 1 && i < encoder->n_targets; i++)
    add_line (answer, encoder, i, values[i]);
  return answer;
}

void
ts_answer_free (TsAnswer *answer)
{
  g_free (answer->subject);
  g_free (answer->headline);
  g_free (answer->note);
  g_array_unref (answer->lines);
  g_free (answer);
}

char *
ts_answer_describe_truth (const TsDataset *dataset, gsize row)
{
  const TsEncoder *encoder = dataset->encoder;
  const TsDataset *source = ts_dataset_get_source (dataset, row);
  g_autoptr (GString) truth = g_string_new (NULL);

  for (int i = 0; i < encoder->n_targets; i++)
    {
      g_autofree char *cell =
          ts_table_dup_text (source->table, dataset->table_rows[row], source->binding->targets[i]);

      g_string_append_printf (truth, "%s%s", i > 0 ? ", " : "", cell);
    }

  /* Translators: a row's number, its part ("Test"), and the value of its target. */
  return g_strdup_printf (_ ("For row %u (%s), the data says %s."), dataset->table_rows[row] + 1,
                          ts_part_get_label (ts_dataset_get_part (dataset, row)), truth->str);
}
