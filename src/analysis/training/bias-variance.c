#include "analysis/training/bias-variance.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* As shares of the loss of guessing: a training loss that is high, and a gap that matters. */
#define HIGH_LOSS 0.15
#define WIDE_GAP 0.05
#define CLEARLY_WORSE 0.02

static gboolean
have_same_unit (const TsSweep *sweep)
{
  const TsSettings *first = &sweep->points[0].settings;

  for (int i = 1; i < sweep->n_points; i++)
    {
      const TsSettings *other = &sweep->points[i].settings;

      if (first->loss != other->loss || first->output_activation != other->output_activation
          || first->class_weights != other->class_weights
          || first->target_transform != other->target_transform
          || (sweep->data->task == TS_TASK_REGRESS && first->scale != other->scale))
        return FALSE;
    }
  return TRUE;
}

int
ts_sweep_find_best (const TsSweep *sweep)
{
  double lowest = INFINITY;
  int best = -1;

  for (int i = 0; i < sweep->n_points; i++)
    {
      double loss = ts_sweep_get_loss (sweep, i, TS_PART_VALIDATION);

      best = loss < lowest ? i : best;
      lowest = fmin (lowest, loss);
    }
  return have_same_unit (sweep) ? best : -1;
}

static void
add_about_point (char **text, const char *format, const TsSweep *sweep, const TsSweepPoint *point)
{
  g_autofree char *name = ts_settings_describe (&point->settings, sweep->over);
  g_autoptr (GString) sentence = g_string_new (format);

  g_string_replace (sentence, "%s", name, 1);
  ts_text_add_sentence (text, sentence->str);
}

static gboolean
has_gap (const TsSweep *sweep, const TsSweepPoint *point)
{
  return point->validation > 1.5 * point->train
         && point->validation - point->train > WIDE_GAP * sweep->guessing;
}

static const char *
judge_learning_curve (const TsSweep *sweep)
{
  const TsSweepPoint *last = sweep->points;

  for (const TsSweepPoint *point = last; point < sweep->points + sweep->n_points; point++)
    if (last->settings.training_rows > 0
        && (point->settings.training_rows == 0
            || point->settings.training_rows > last->settings.training_rows))
      last = point;

  if (!isfinite (last->validation))
    return _ ("With the most rows, training diverged. Try a lower learning rate.");
  if (has_gap (sweep, last) && last->train > HIGH_LOSS * sweep->guessing)
    return _ ("High bias and high variance: the training loss ends high, and the validation loss "
              "well above it.");
  if (has_gap (sweep, last))
    return _ ("High variance: the validation loss stays well above the training loss. More rows or "
              "a larger λ should help.");
  if (last->train > HIGH_LOSS * sweep->guessing)
    return _ ("High bias: both losses end high and close together, so more rows will not help. "
              "Unless the rest is noise, more units, more inputs or a smaller λ should.");
  return _ ("Low bias and low variance: both losses end low and close together.");
}

/* A point that validates worse than the best has high variance if it trains better, and high bias
 * if it trains worse. The worst of each kind is named. */
static void
judge_validation_curve (char **text, const TsSweep *sweep, const TsSweepPoint *best)
{
  const TsSweepPoint *overfit = best, *underfit = best;

  for (const TsSweepPoint *point = sweep->points; point < sweep->points + sweep->n_points; point++)
    {
      if (!(point->validation > 1.1 * best->validation)
          || point->validation - best->validation < CLEARLY_WORSE * sweep->guessing)
        continue;
      if (point->train <= best->train + (point->validation - best->validation) / 10
          && has_gap (sweep, point) && point->validation > overfit->validation)
        overfit = point;
      else if (point->train > best->train + (point->validation - best->validation) / 10
               && point->train <= 1.5 * sweep->guessing && point->validation > underfit->validation)
        underfit = point;
    }

  add_about_point (text, _ ("The validation loss is lowest with %s."), sweep, best);
  if (overfit != best)
    add_about_point (text, _ ("With %s only the training loss is low: high variance."), sweep,
                     overfit);
  if (underfit != best)
    add_about_point (text, _ ("With %s both losses are high: high bias."), sweep, underfit);
  if (overfit == best && underfit == best)
    ts_text_add_sentence (text,
                          has_gap (sweep, best)
                              ? _ ("Even there it is well above the training loss: high variance.")
                          : best->train > HIGH_LOSS * sweep->guessing
                              ? _ ("Even there both losses are high: high bias, or noisy data.")
                              : _ ("There, both bias and variance are low."));
}

char *
ts_sweep_explain (const TsSweep *sweep)
{
  char *text = NULL;
  int best = ts_sweep_find_best (sweep);

  if (!have_same_unit (sweep))
    ts_text_add_sentence (
        &text, _ ("These values change how the loss is measured, so the points cannot be "
                  "compared with each other."));
  else if (sweep->over == TS_SETTING_TRAINING_ROWS)
    ts_text_add_sentence (&text, judge_learning_curve (sweep));
  else if (best < 0)
    ts_text_add_sentence (&text, _ ("Every candidate diverged. Try a lower learning rate."));
  else
    judge_validation_curve (&text, sweep, &sweep->points[best]);

  if (sweep->sorted)
    ts_text_add_sentence (
        &text, _ ("The rows are sorted by class, so the first points lack some classes."));
  if (sweep->holds_out && sweep->over != TS_SETTING_VALIDATION)
    ts_text_add_sentence (&text, _ ("A fifth of the rows were held out for validation."));
  return text;
}
