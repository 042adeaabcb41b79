#include "run/trials/search.h"

#include "base/text.h"
#include "cli/session.h"
#include "cli/watch.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

static json_t *
search_to_json (const TsSearch *search)
{
  json_t *candidates = json_array ();

  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    {
      const TsCandidate *candidate = &search->candidates[i];

      json_array_append_new (candidates,
                             json_pack ("{si so so}", "hidden", candidate->hidden, "mean",
                                        ts_json_number (candidate->mean), "deviation",
                                        ts_json_number (candidate->deviation)));
    }
  return json_pack ("{so si}", "candidates", candidates, "best",
                    search->candidates[search->best].hidden);
}

static void
print_search (const TsSearch *search, TsTask task)
{
  g_autoptr (GPtrArray) rows = ts_text_rows_new ();

  ts_text_rows_add (rows, _ ("Hidden Units"),
                    task == TS_TASK_REGRESS ? _ ("RMSE") : _ ("Error Rate"), _ ("Deviation"), NULL);
  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    {
      const TsCandidate *candidate = &search->candidates[i];
      char *hidden = g_strdup_printf ("%d", candidate->hidden);

      if (isfinite (candidate->mean))
        ts_text_rows_take (rows, hidden, ts_text_format_number (candidate->mean, 4),
                           ts_text_format_number (candidate->deviation, 4),
                           i == search->best ? g_strdup (_ ("best")) : NULL, NULL);
      else
        ts_text_rows_take (rows, hidden, g_strdup (_ ("diverged")), NULL);
    }
  ts_print_table (rows, 1);
  putchar ('\n');
}

static gboolean
run_search (TsSession *session, int n_folds, TsSearch *search, GError **error)
{
  g_autoptr (TsWatch) watch = ts_watch_new (_ ("Searching…"));
  TsSettings *settings = &session->options.settings;

  if (session->options.thetas_path != NULL || ts_settings_is_given (settings, TS_SETTING_HIDDEN))
    return ts_command_refuse (error,
                              _ ("The search chooses the hidden size, so it takes neither --hidden "
                                 "nor --thetas."));
  return ts_recipe_resolve (settings, session->data, error)
         && ts_search_run (search, session->data, settings, n_folds, NULL, NULL,
                           ts_watch_get_job (watch), error)
         && ts_search_adopt (settings, search->candidates[search->best].hidden, session->data,
                             error);
}

TsExit
ts_command_search (int argc, char **argv)
{
  int n_folds = TS_SEARCH_DEFAULT_FOLDS;
  const GOptionEntry folds = {
    "folds", 0, 0, G_OPTION_ARG_INT, &n_folds, N_ ("The number of folds (5)"), "K",
  };
  g_auto (TsSession) session = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (json_t) json = NULL;
  TsSearch search = { 0 };

  if (!ts_session_open (&session, &folds, argc, argv, &error)
      || !run_search (&session, n_folds, &search, &error))
    return ts_command_fail (error);

  if (!session.json)
    print_search (&search, session.data->task);
  json = search_to_json (&search);
  return ts_session_train (&session, json);
}
