#include "app/runs/standings.h"

#include "run/scores.h"

#include <math.h>

const json_t *
ts_standings_get_score (const TsRunRecord *run, TsPart part)
{
  const json_t *score =
      run != NULL ? json_object_get (run->snapshot->scores, ts_part_get_name (part)) : NULL;

  return json_is_object (score) ? score : NULL;
}

gboolean
ts_standings_is_foreign (const TsStandings *standings, const TsRunRecord *run, TsPart part)
{
  return ts_scores_differ_in_rows (ts_standings_get_score (run, part),
                                   ts_standings_get_score (standings->reference, part));
}

static gboolean
is_scored (const TsRunRecord *run)
{
  return ts_standings_get_score (run, TS_PART_VALIDATION) != NULL
         || ts_standings_get_score (run, TS_PART_TEST) != NULL;
}

/* Few rows make many ties, which the loss breaks. */
static gboolean
beats (const json_t *a, const json_t *b)
{
  if (ts_scores_get_headline (a) != ts_scores_get_headline (b))
    return ts_scores_get_headline (a) > ts_scores_get_headline (b);
  return ts_json_get_number (json_object_get (a, "loss"))
         < ts_json_get_number (json_object_get (b, "loss"));
}

TsStandings
ts_standings_get (TsDocument *document)
{
  GListModel *runs = ts_document_get_runs (document);
  TsStandings standings = { ts_document_get_chosen_run (document), NULL, TS_PART_VALIDATION };
  guint rivals = 0;

  for (guint i = g_list_model_get_n_items (runs); i-- > 0 && !is_scored (standings.reference);)
    {
      g_autoptr (TsRunRecord) run = g_list_model_get_item (runs, i);

      standings.reference = run;
    }
  if (ts_standings_get_score (standings.reference, standings.part) == NULL)
    standings.part = TS_PART_TEST;

  for (guint i = 0; i < g_list_model_get_n_items (runs); i++)
    {
      g_autoptr (TsRunRecord) run = g_list_model_get_item (runs, i);
      const json_t *score = ts_standings_get_score (run, standings.part);

      if (!isfinite (ts_scores_get_headline (score))
          || ts_standings_is_foreign (&standings, run, standings.part))
        continue;
      if (rivals++ == 0 || beats (score, ts_standings_get_score (standings.best, standings.part)))
        standings.best = run;
    }
  standings.best = rivals > 1 ? standings.best : NULL;
  return standings;
}
