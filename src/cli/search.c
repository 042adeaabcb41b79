#include "run/trials/search.h"

#include "base/text.h"
#include "cli/session.h"
#include "cli/watch.h"
#include "run/trials/choose.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_SECONDS 1e6
#define TRIALS_SHOWN 10
#define UNSET G_MININT

static json_t *
candidate_to_json (const TsCandidate *candidate)
{
  return json_pack ("{so so}", "mean", ts_json_number (candidate->mean), "deviation",
                    ts_json_number (candidate->deviation));
}

static json_t *
search_to_json (const TsSearch *search)
{
  json_t *candidates = json_array ();

  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    {
      json_t *json = json_pack ("{si}", "hidden", search->candidates[i].hidden);

      json_object_update_new (json, candidate_to_json (&search->candidates[i]));
      json_array_append_new (candidates, json);
    }
  return json_pack ("{so so so}", "candidates", candidates, "current",
                    candidate_to_json (&search->current), "best",
                    search->best >= 0 ? json_integer (search->candidates[search->best].hidden)
                                      : json_null ());
}

/* Takes @name. */
static void
add_result (GPtrArray *rows, char *name, double mean, double spread, const char *note)
{
  if (isfinite (mean))
    ts_text_rows_take (rows, name, ts_text_format_number (mean, 4),
                       ts_text_format_number (spread, 4), g_strdup (note), NULL);
  else
    ts_text_rows_take (rows, name, g_strdup (_ ("diverged")), NULL);
}

static void
print_search (const TsSearch *search, const TsSettings *current, TsTask task)
{
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();
  g_autofree char *sizes = ts_settings_format (current, TS_SETTING_HIDDEN);

  ts_text_rows_add (rows, _ ("Hidden Units"),
                    task == TS_TASK_REGRESS ? _ ("RMSE") : _ ("Error Rate"), _ ("Deviation"), NULL);
  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    {
      const TsCandidate *candidate = &search->candidates[i];

      add_result (rows, g_strdup_printf ("%d", candidate->hidden), candidate->mean,
                  candidate->deviation, i == search->best ? _ ("best") : NULL);
    }
  add_result (rows, g_strdup_printf (_ ("%s (current)"), sizes), search->current.mean,
              search->current.deviation, search->best < 0 ? _ ("best") : NULL);
  ts_print_table (rows, 1);
  putchar ('\n');
}

/* The current network may have too few layers for the activations, of which the search needs only
 * the first. */
static gboolean
resolve_current (TsSettings *settings, const TsData *data, GError **error)
{
  if (ts_recipe_resolve (settings, data, NULL))
    return TRUE;
  settings->activation.n = 1;
  return ts_recipe_resolve (settings, data, error);
}

static json_t *
search_hidden (TsSession *session, int n_folds, GError **error)
{
  TsSettings *settings = &session->options.settings;
  g_autoptr (TsWatch) watch = NULL;
  TsSearch search;

  if (session->options.thetas_path != NULL || ts_settings_is_given (settings, TS_SETTING_HIDDEN))
    {
      ts_command_refuse (error, _ ("The search chooses the hidden size, so it takes neither "
                                   "--hidden nor --thetas."));
      return NULL;
    }
  if (!ts_session_try (session, error) || !resolve_current (settings, session->data, error))
    return NULL;

  watch = ts_watch_new (_ ("Searching…"));
  if (!ts_search_run (&search, session->data, settings, n_folds, NULL, NULL,
                      ts_watch_get_job (watch), error))
    return NULL;

  g_clear_pointer (&watch, ts_watch_free);
  if (!session->json)
    print_search (&search, settings, session->data->task);
  if (search.best < 0)
    return search_to_json (&search);

  /* The trials' winner is not what is trained now. */
  g_clear_pointer (&session->trials, ts_trials_unref);
  return ts_search_adopt (settings, search.candidates[search.best].hidden, session->data, error)
             ? search_to_json (&search)
             : NULL;
}

static void
print_leader (TsTrials *trials, gpointer user_data)
{
  const TsTrial *leader = &trials->trials[trials->winner];
  int *printed = user_data;
  g_autofree char *label = ts_trials_dup_label (trials, trials->winner);
  g_autofree char *loss = ts_text_format_number (leader->loss, 4);

  if (*printed == leader->settings.candidate)
    return;

  *printed = leader->settings.candidate;
  ts_watch_clear_line ();
  ts_print_line (stderr, _ ("Best so far: %s, with a loss of %s"), label, loss);
}

static void
print_trials (const TsTrials *trials)
{
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();

  ts_text_rows_add (rows, _ ("Candidate"), _ ("Loss"), _ ("Uncertainty"), NULL);
  for (int i = 0; i < trials->n_trials; i++)
    if (i < TRIALS_SHOWN || i == trials->winner || i == trials->incumbent)
      add_result (rows, ts_trials_dup_label (trials, i), trials->trials[i].loss,
                  trials->trials[i].uncertainty,
                  i == trials->winner         ? _ ("chosen")
                  : i == trials->incumbent    ? _ ("current")
                  : trials->trials[i].dropped ? _ ("dropped early")
                                              : NULL);
  ts_print_table (rows, 1);
  putchar ('\n');
}

static json_t *
search_all (TsSession *session, double seconds, GError **error)
{
  TsSettings *settings = &session->options.settings;
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (TsTrials) earlier = NULL;
  g_autoptr (TsWatch) watch = NULL;
  int printed = -1;

  if (session->options.thetas_path != NULL)
    {
      ts_command_refuse (error, _ ("The search chooses the layers, so it does not take --thetas."));
      return NULL;
    }
  if (!ts_session_try (session, error))
    return NULL;

  earlier = g_steal_pointer (&session->trials);
  watch = ts_watch_new (_ ("Searching…"));
  session->trials = ts_trials_improve (session->data, settings, earlier, seconds, print_leader,
                                       &printed, ts_watch_get_job (watch), error);
  if (session->trials == NULL)
    return NULL;

  g_clear_pointer (&watch, ts_watch_free);
  session->trial_seconds = g_timer_elapsed (timer, NULL);
  ts_trials_adopt (session->trials, session->trials->winner, settings);
  if (!session->json)
    print_trials (session->trials);
  return json_object ();
}

static json_t *
search (TsSession *session, const char *over, int n_folds, double seconds, GError **error)
{
  gboolean all = g_strcmp0 (over, "all") == 0;

  if (!all && over != NULL && !g_str_equal (over, "hidden"))
    ts_command_refuse (error, _ ("--over takes hidden or all."));
  else if (all ? n_folds != UNSET : seconds != UNSET)
    ts_command_refuse (error,
                       _ ("--folds goes with --over hidden, and --seconds with --over all."));
  else if (!all)
    return search_hidden (session, n_folds != UNSET ? n_folds : TS_SEARCH_DEFAULT_FOLDS, error);
  else if (seconds != UNSET && !(seconds > 0 && seconds <= MOST_SECONDS))
    ts_command_refuse (error, _ ("--seconds takes a number above 0, up to a million."));
  else
    return search_all (session, seconds != UNSET ? seconds : TS_IMPROVE_DEFAULT_SECONDS, error);
  return NULL;
}

TsExit
ts_command_search (int argc, char **argv)
{
  g_autofree char *over = NULL;
  int n_folds = UNSET;
  double seconds = UNSET;
  const GOptionEntry entries[] = {
    { "over", 0, 0, G_OPTION_ARG_STRING, &over,
      N_ ("Search the size of one hidden layer, as it does unless told, or all settings"),
      "hidden|all" },
    { "folds", 0, 0, G_OPTION_ARG_INT, &n_folds, N_ ("The number of folds (5)"), "K" },
    { "seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, N_ ("How long to search all settings (10)"),
      "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (TsSession) session = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (json_t) json = NULL;

  if (!ts_session_open (&session, entries, argc, argv, &error)
      || (json = search (&session, over, n_folds, seconds, &error)) == NULL)
    return ts_command_fail (error);
  return ts_session_train (&session, json);
}
