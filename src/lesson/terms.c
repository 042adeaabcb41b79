#include "lesson/terms.h"

#include <glib/gi18n.h>

#define LONGEST_CAPTION 24

const TsTerm ts_terms[] = {
  { NC_ ("term", "Unit"),
    N_ ("One neuron. It multiplies each input by a weight, adds them up with its bias, and passes "
        "the sum through its activation.") },
  { NC_ ("term", "Weight"),
    N_ ("The number on a connection, which says how much that input counts. Training changes "
        "nothing but the weights and biases.") },
  { NC_ ("term", "Bias"), N_ ("A number that a unit adds to its sum, whatever the inputs. “High "
                              "bias” is something else: a "
                              "model that is too simple for its data.") },
  { NC_ ("term", "Activation"),
    N_ ("The curve that turns a unit’s sum into its output. Without one, any number of layers "
        "could only draw a straight line.") },
  { NC_ ("term", "Hidden layer"),
    N_ ("The units between the inputs and the output. Nobody tells them what to compute: they find "
        "features that help the next layer.") },
  { NC_ ("term", "Decision boundary"),
    N_ ("The line along which the network changes its answer from one class to another.") },
  { NC_ ("term", "Cost"),
    N_ ("One number for how wrong the network is, which training lowers: the mean loss on the "
        "training rows, plus any penalty. Ng calls it J, and Zhou the error E.") },
  { NC_ ("term", "Loss"),
    N_ ("How wrong the answers are, without any penalty. Unlike accuracy, it also counts how sure "
        "each answer was."),
    .is_score = TRUE },
  { NC_ ("term", "Epoch"), N_ ("One pass over all the training rows.") },
  { NC_ ("term", "Gradient"),
    N_ ("For each weight, how fast the cost rises as that weight grows. Training steps the other "
        "way.") },
  { NC_ ("term", "Learning rate"),
    N_ ("What the gradient is multiplied by to give a step: α for Ng, and η for Zhou.") },
  { NC_ ("term", "Backpropagation"),
    N_ ("The way to get every gradient at once, by passing the output’s error back through "
        "the layers.") },
  { NC_ ("term", "Optimizer"),
    N_ ("The rule that turns gradients into steps, such as plain descent, momentum or Adam.") },
  { NC_ ("term", "Training rows"),
    N_ ("The rows that the network learns from. A score on them flatters it, since it has seen "
        "their answers.") },
  { NC_ ("term", "Validation"),
    N_ ("Rows that are kept out of training, and used to choose settings and when to stop. They "
        "are the mock exam, and their curve is the dashed one."),
    TRUE },
  { NC_ ("term", "Test"),
    N_ ("Rows that are used neither to train nor to choose. They are the final exam: their score "
        "is the one to expect on new data."),
    TRUE },
  { NC_ ("term", "Overfitting"),
    N_ ("Learning the accidents of the training rows, so that the network gets better on them and "
        "worse on new ones. Also called high variance.") },
  { NC_ ("term", "Underfitting"),
    N_ ("Doing badly even on the training rows, because the network is too simple or has not "
        "trained enough. Also called high bias.") },
  { NC_ ("term", "Regularization"),
    N_ ("A penalty on large weights, added to the cost. It smooths the network’s answers, the more "
        "so the larger λ is.") },
  { NC_ ("term", "Accuracy"), N_ ("The share of rows whose class is predicted rightly."),
    .is_score = TRUE },
  { NC_ ("term", "R²"),
    N_ ("The share of the target’s variation that is explained: 1 is perfect, and 0 is no better "
        "than always answering the mean."),
    .is_score = TRUE },
  { NC_ ("term", "Baseline"),
    N_ ("The score for ignoring the inputs, and always answering the commonest class or the "
        "mean.") },
  { NC_ ("term", "Confusion matrix"),
    N_ ("A count of the rows by true class and predicted class. Whatever lies off the diagonal is "
        "a mistake.") },
  { NULL },
};

const char *
ts_term_get_word (const TsTerm *term)
{
  return g_dpgettext2 (NULL, "term", term->word);
}

const char *
ts_term_find_in (const TsTerm *term, const char *text, gsize *length)
{
  const char *word = ts_term_get_word (term);

  for (const char *start = text; *start != '\0'; start++)
    if (g_ascii_strncasecmp (start, word, strlen (word)) == 0)
      {
        *length = strlen (word) + (start[strlen (word)] == 's');
        if ((start == text || !g_ascii_isalpha (start[-1])) && !g_ascii_isalpha (start[*length]))
          return start;
      }
  return NULL;
}

/* “Test accuracy” is about the test rows, and “Training accuracy” about accuracy. */
const TsTerm *
ts_term_for_caption (const char *caption)
{
  const TsTerm *ending = NULL;

  if (g_utf8_strlen (caption, -1) > LONGEST_CAPTION)
    return NULL;

  for (const TsTerm *term = ts_terms; term->word != NULL; term++)
    {
      gsize length;
      const char *start = ts_term_find_in (term, caption, &length);

      if (start == caption && (term->names_rows || caption[length] == '\0'))
        return term;
      if (start != NULL && term->is_score && start[length] == '\0')
        ending = term;
    }
  return ending;
}
