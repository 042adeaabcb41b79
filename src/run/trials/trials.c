#include "run/trials/trials.h"

#include "base/display.h"
#include "settings/json.h"

#include <glib/gi18n.h>
#include <math.h>

TsTrials *
ts_trials_new (TsTrial *trials, int n_trials, int winner, int incumbent)
{
  TsTrials *self = g_atomic_rc_box_new0 (TsTrials);

  *self = (TsTrials){ trials, n_trials, winner, incumbent };
  return self;
}

static void
clear_trials (TsTrials *self)
{
  g_free (self->trials);
}

TS_DEFINE_COUNTED (TsTrials, ts_trials, clear_trials)

gboolean
ts_trials_match (const TsTrials *trials, int index, const TsSettings *settings)
{
  TsSettings tried = trials->trials[index].settings;

  tried.epochs = settings->epochs;
  return ts_settings_compare (&tried, settings) == TS_EFFECT_NONE;
}

void
ts_trials_adopt (const TsTrials *trials, int index, TsSettings *settings)
{
  ts_settings_unset (settings, TS_SETTING_CANDIDATE);
  settings->candidate = trials->trials[index].settings.candidate;
}

/* Takes @part. */
static void
add_part (GString *label, char *part)
{
  g_string_append_printf (label, "%s%s", label->len > 0 ? C_ ("list", ", ") : "", part);
  g_free (part);
}

static GString *
describe_network (const TsSettings *settings)
{
  g_autofree char *sizes = ts_settings_format_label (settings, TS_SETTING_HIDDEN);
  g_autofree char *activation = ts_settings_format_label (settings, TS_SETTING_ACTIVATION);
  g_autofree char *penalty = ts_settings_format_label (settings, TS_SETTING_PENALTY);
  g_autofree char *lambda = ts_settings_format_label (settings, TS_SETTING_LAMBDA);
  GString *label = g_string_new (NULL);

  add_part (label, settings->hidden.n > 0 ? g_strjoin (" ", sizes, activation, NULL)
                                          : g_strdup (_ ("No hidden layer")));
  if (settings->bins > 0)
    add_part (label,
              g_strdup_printf (ngettext ("%d bin", "%d bins", settings->bins), settings->bins));
  if (settings->lambda > 0)
    add_part (label, g_strjoin (" λ=", penalty, lambda, NULL));
  return label;
}

/* The setting in which most of @others differ from @settings. */
static TsSetting
find_telling_detail (const TsSettings *settings, const GPtrArray *others)
{
  static const TsSetting details[] = { TS_SETTING_DECAY, TS_SETTING_DROPOUT, TS_SETTING_EPOCHS,
                                       TS_SETTING_RATE, TS_SETTING_CLIP };
  TsSetting best = TS_N_SETTINGS;
  int most = 0;

  for (gsize k = 0; k < G_N_ELEMENTS (details); k++)
    {
      int n = 0;

      for (guint i = 0; i < others->len; i++)
        n += ts_settings_differ (settings, g_ptr_array_index (others, i), details[k]);
      best = n > most ? details[k] : best;
      most = MAX (most, n);
    }
  return best;
}

char *
ts_trials_dup_label (const TsTrials *trials, int index)
{
  const TsSettings *settings = &trials->trials[index].settings;
  GString *label = describe_network (settings);
  g_autoptr (GPtrArray) namesakes = g_ptr_array_new ();
  TsSetting detail;

  for (int i = 0; i < trials->n_trials; i++)
    {
      TsSettings *other = &trials->trials[i].settings;
      g_autoptr (GString) name = NULL;

      if (other->bins != settings->bins || other->lambda != settings->lambda)
        continue;
      name = describe_network (other);
      if (g_string_equal (label, name))
        g_ptr_array_add (namesakes, other);
    }
  while ((detail = find_telling_detail (settings, namesakes)) != TS_N_SETTINGS)
    {
      add_part (label, ts_settings_describe (settings, detail));
      for (guint i = namesakes->len; i-- > 0;)
        if (ts_settings_differ (settings, g_ptr_array_index (namesakes, i), detail))
          g_ptr_array_remove_index_fast (namesakes, i);
    }
  return g_string_free (label, FALSE);
}

static char *
describe_gain (const TsTrials *trials, int rival)
{
  return ts_display_percent (1 - trials->trials[trials->winner].loss / trials->trials[rival].loss);
}

char *
ts_trials_explain (const TsTrials *trials)
{
  int n = trials->n_trials;
  int rival = trials->incumbent >= 0 ? trials->incumbent : n > 1 && trials->winner == 0;
  g_autofree char *label = ts_trials_dup_label (trials, trials->winner);
  g_autofree char *gain = describe_gain (trials, rival);

  if (trials->winner == trials->incumbent)
    return g_strdup_printf (
        ngettext ("The current settings stay: %d other candidate was tried, and was not clearly "
                  "better in cross-validation.",
                  "The current settings stay: %d other candidates were tried, and none was clearly "
                  "better in cross-validation.",
                  n - 1),
        n - 1);
  if (!(trials->trials[rival].loss > trials->trials[trials->winner].loss))
    return g_strdup_printf (_ ("Of %d candidates, “%s” did best in cross-validation."), n, label);
  return g_strdup_printf (
      trials->incumbent >= 0
          ? _ ("Of %d candidates, “%s” did best in cross-validation, with a loss %s below that of "
               "the settings before.")
          : _ ("Of %d candidates, “%s” did best in cross-validation, with a loss %s below the "
               "next."),
      n, label, gain);
}

json_t *
ts_trials_to_json (const TsTrials *trials)
{
  json_t *array = json_array ();

  for (int i = 0; i < trials->n_trials; i++)
    {
      const TsTrial *trial = &trials->trials[i];
      json_t *json = json_pack (
          "{so so so si sb sb}", "settings", ts_settings_to_json (&trial->settings), "loss",
          ts_json_number (trial->loss), "uncertainty", ts_json_number (trial->uncertainty), "folds",
          trial->n_folds, "dropped", trial->dropped, "winner", i == trials->winner);

      if (i == trials->incumbent)
        json_object_set_new (json, "incumbent", json_true ());
      json_array_append_new (array, json);
    }
  return array;
}

TsTrials *
ts_trials_from_json (const json_t *json)
{
  int n = (int) MIN (json_array_size (json), TS_MAX_TRIALS);
  g_autofree TsTrial *trials = g_new0 (TsTrial, n);
  int winner = -1, incumbent = -1;

  for (int i = 0; i < n; i++)
    {
      json_t *item = json_array_get (json, i);
      json_t *settings;
      TsTrial *trial = &trials[i];

      if (json_unpack (item, "{so si sb}", "settings", &settings, "folds", &trial->n_folds,
                       "dropped", &trial->dropped)
              != 0
          || !ts_settings_from_json (&trial->settings, settings, NULL, NULL))
        return NULL;
      trial->loss = ts_json_get_number (json_object_get (item, "loss"));
      trial->uncertainty = ts_json_get_number (json_object_get (item, "uncertainty"));
      winner = json_is_true (json_object_get (item, "winner")) ? i : winner;
      incumbent = json_is_true (json_object_get (item, "incumbent")) ? i : incumbent;
    }
  return winner >= 0 ? ts_trials_new (g_steal_pointer (&trials), n, winner, incumbent) : NULL;
}
