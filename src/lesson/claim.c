#include "lesson/claim.h"

#include "analysis/training/bias-variance.h"
#include "base/text.h"
#include "lesson/outline.h"
#include "model/score.h"

#include <glib/gi18n.h>
#include <math.h>

enum
{
  LESS = 1,
  EQUAL = 2,
  GREATER = 4,
};

/* Those before EPOCH have words for values. */
typedef enum
{
  SHOWING,
  STOP,
  STOPPED,
  PASS,
  SWEPT,
  EPOCH,
  BEST_EPOCH,
  PAST_BEST,
  COST,
  RUNS,
  LAYER,
  GRADIENT_ERROR,
  LARGEST_WEIGHT,
  UNIT_SPREAD,
  FIRST_LAYER_CHANGE,
  SWEEP_BEST,
  SWEEP_LOSS,
  SWEEP_GAP,
  SCORE, /* this and the next are one for each TsPart */
  LOSS = SCORE + 3,
  N_QUANTITIES = LOSS + 3,
} Quantity;

static const char *const names[N_QUANTITIES + 1] = {
  "showing",    "stop",           "stopped",         "pass",           "swept",
  "epoch",      "best-epoch",     "past-best",       "cost",           "runs",
  "layer",      "gradient-error", "largest-weight",  "unit-spread",    "first-layer-change",
  "sweep-best", "sweep-loss",     "sweep-gap",       "training-score", "validation-score",
  "test-score", "training-loss",  "validation-loss", "test-loss",
};

static const char *const words[EPOCH] = {
  [STOP] = "epochs, precision, early, converged, diverged",
  [STOPPED] = "yes, no",
  [PASS] = "forward, backward",
};

static gboolean
read_value (TsClaim *claim, GError **error)
{
  g_auto (GStrv) choices = NULL;
  char *end;

  if (claim->quantity < 0)
    return ts_settings_set (&claim->settings, claim->setting, claim->word, error);
  if (claim->quantity == SWEPT && !ts_sweep_parse_setting (claim->word, &claim->setting, error))
    return FALSE;
  if (claim->quantity < EPOCH && words[claim->quantity] != NULL)
    {
      choices = g_strsplit (words[claim->quantity], ", ", -1);
      if (!g_strv_contains ((const char *const *) choices, claim->word))
        return ts_outline_refuse_word (claim->word, words[claim->quantity], error);
    }

  claim->number = g_ascii_strtod (claim->word, &end);
  if (claim->quantity < EPOCH ? claim->orders == EQUAL || claim->orders == (LESS | GREATER)
                              : *end == '\0' && isfinite (claim->number))
    return TRUE;

  g_set_error_literal (error, TS_LESSON_ERROR, 0,
                       _ ("Compare a number with a number, and a word only by = or !=."));
  return FALSE;
}

static gboolean
find_subject (TsClaim *claim, const char *name, GError **error)
{
  g_autofree char *known = g_strjoinv (", ", (GStrv) names);

  for (claim->quantity = N_QUANTITIES - 1; claim->quantity >= 0; claim->quantity--)
    if (g_str_equal (name, names[claim->quantity]))
      return TRUE;
  for (claim->setting = 0; claim->setting < TS_N_SETTINGS; claim->setting++)
    if (g_str_equal (name, ts_setting_get_spec (claim->setting)->name))
      return TRUE;
  return ts_outline_refuse_word (name, known, error);
}

TsClaim *
ts_claim_parse (const char *text, GError **error)
{
  g_auto (GStrv) parts = g_regex_split_simple ("\\s*([<>!]=|[<>=])\\s*", text, 0, 0);
  g_autoptr (TsClaim) claim = g_new0 (TsClaim, 1);

  if (g_strv_length (parts) != 3 || *parts[2] == '\0')
    {
      g_autofree char *quoted = ts_text_quote (text);

      g_set_error (error, TS_LESSON_ERROR, 0, _ ("%s is not a comparison such as “cost < 0.1”."),
                   quoted);
      return NULL;
    }

  claim->text = g_strdup (text);
  claim->word = g_strdup (parts[2]);
  claim->orders = parts[1][0] == '!' ? LESS | GREATER
                                     : (parts[1][0] == '<') * LESS | (parts[1][0] == '>') * GREATER
                                           | (strchr (parts[1], '=') != NULL) * EQUAL;
  ts_settings_init (&claim->settings);
  return find_subject (claim, parts[0], error) && read_value (claim, error)
             ? g_steal_pointer (&claim)
             : NULL;
}

void
ts_claim_free (TsClaim *claim)
{
  g_free (claim->text);
  g_free (claim->word);
  g_free (claim);
}

const char *
ts_claim_get_place (const TsClaim *claim)
{
  return claim->quantity == SHOWING ? claim->word : NULL;
}

TsScene *
ts_scene_new (TsDocument *document, TsSweep *sweep)
{
  TsScene scene = {
    ts_snapshot_ref (ts_document_get_snapshot (document)),
    ts_model_ref (ts_document_get_model (document)),
    ts_document_get_epoch (document),
    ts_document_get_cost (document),
    ts_document_get_stop (document),
    g_list_model_get_n_items (ts_document_get_runs (document)),
    *ts_document_get_focus (document),
    sweep != NULL ? ts_sweep_ref (sweep) : NULL,
    g_ptr_array_new_with_free_func (g_free),
  };

  return g_memdup2 (&scene, sizeof scene);
}

void
ts_scene_free (TsScene *scene)
{
  ts_snapshot_unref (scene->snapshot);
  ts_model_unref (scene->model);
  g_clear_pointer (&scene->sweep, ts_sweep_unref);
  g_ptr_array_unref (scene->showing);
  g_free (scene);
}

/* The largest difference between the first @n of @weights and @others, which repeat after @period.
 */
static double
find_largest_gap (const float *weights, gsize n, const float *others, gsize period)
{
  double largest = 0;

  for (gsize i = 0; i < n; i++)
    largest = fmax (largest, fabs ((double) weights[i] - others[i % period]));
  return largest;
}

static double
measure_score (const TsScene *scene, Quantity quantity, TsJob *job)
{
  TsPart part = (TsPart) (quantity - (quantity < LOSS ? SCORE : LOSS));
  g_autoptr (TsScore) score = ts_score_new (scene->model, scene->snapshot->dataset, part, job);

  if (score == NULL)
    return NAN;
  return quantity < LOSS ? ts_score_get_headline (score) : score->loss;
}

static double
measure_sweep (const TsSweep *sweep, Quantity quantity)
{
  const TsSweepPoint *last = &sweep->points[sweep->n_points - 1];
  int best = ts_sweep_find_best (sweep);

  if (quantity == SWEEP_LOSS)
    return last->train;
  if (quantity == SWEEP_GAP)
    return last->validation - last->train;
  return best >= 0 ? ts_settings_get_number (&sweep->points[best].settings, sweep->over) : NAN;
}

/* NAN where there is no such thing, which makes every claim about it false. */
static double
measure (const TsScene *scene, Quantity quantity, TsJob *job)
{
  const TsSnapshot *snapshot = scene->snapshot;
  const TsNetwork *network = &scene->model->network;
  const float *weights = scene->model->weights;
  gsize per_unit = (gsize) network->sizes[0] + 1;
  gsize n_first = per_unit * network->sizes[1];
  double best = snapshot->best != NULL ? (double) snapshot->best->state.epoch : NAN;

  switch (quantity)
    {
    case EPOCH:
      return (double) scene->epoch;
    case BEST_EPOCH:
      return best;
    case PAST_BEST:
      return fabs ((double) scene->epoch - best);
    case COST:
      return scene->cost;
    case RUNS:
      return scene->n_runs;
    case LAYER:
      return scene->focus.active ? (double) scene->focus.layer + 1 : NAN;
    case GRADIENT_ERROR:
      return snapshot->checked ? snapshot->check.relative_error : NAN;
    case LARGEST_WEIGHT:
      return find_largest_gap (weights, network->n_parameters, &(float){ 0 }, 1);
    case UNIT_SPREAD:
      return find_largest_gap (weights, n_first, weights, per_unit);
    case FIRST_LAYER_CHANGE:
      return find_largest_gap (weights, n_first, snapshot->start->weights, n_first);
    case SWEEP_BEST:
    case SWEEP_LOSS:
    case SWEEP_GAP:
      return scene->sweep != NULL ? measure_sweep (scene->sweep, quantity) : NAN;
    default:
      return measure_score (scene, quantity, job);
    }
}

static const char *
observe (const TsScene *scene, const TsClaim *claim)
{
  if (claim->quantity == SHOWING)
    return g_ptr_array_find_with_equal_func (scene->showing, claim->word, g_str_equal, NULL)
               ? claim->word
               : "";
  if (claim->quantity == STOP)
    return ts_stop_get_name (scene->stop);
  if (claim->quantity == STOPPED)
    return scene->stop != TS_STOP_NONE ? "yes" : "no";
  if (claim->quantity == SWEPT)
    return scene->sweep != NULL && scene->sweep->over == claim->setting ? claim->word : "";
  if (!scene->focus.active)
    return "";
  return scene->focus.backward ? "backward" : "forward";
}

static int
compare (double a, double b)
{
  return (a < b) * LESS | (a == b) * EQUAL | (a > b) * GREATER;
}

/* Settings are those that the run has used, and not those that wait for it to go on. */
static int
compare_setting (const TsSettings *used, const TsClaim *claim)
{
  if (claim->orders == EQUAL || claim->orders == (LESS | GREATER))
    return ts_settings_differ (used, &claim->settings, claim->setting) ? LESS : EQUAL;
  return compare (ts_settings_get_number (used, claim->setting),
                  ts_settings_get_number (&claim->settings, claim->setting));
}

char *
ts_scene_refute (const TsScene *scene, const GPtrArray *claims, TsJob *job)
{
  for (guint i = 0; i < claims->len; i++)
    {
      const TsClaim *claim = g_ptr_array_index (claims, i);
      g_autofree char *found = NULL;
      int order;

      if (claim->quantity < 0)
        {
          found = ts_settings_format (&scene->snapshot->model->settings, claim->setting);
          order = compare_setting (&scene->snapshot->model->settings, claim);
        }
      else if (claim->quantity < EPOCH)
        {
          found = g_strdup (observe (scene, claim));
          order = g_str_equal (found, claim->word) ? EQUAL : LESS;
        }
      else
        {
          double value = measure (scene, claim->quantity, job);

          found = ts_text_format_number (value, 4);
          order = compare (value, claim->number);
        }
      if ((order & claim->orders) == 0)
        return g_strdup_printf ("%s (%s)", claim->text, found);
    }
  return NULL;
}
