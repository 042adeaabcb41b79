/* Chooses the hidden size among the rule of thumb's ten, by cross-validation on every core. The
 * current network competes too. */

#pragma once

#include "model/model.h"

#define TS_SEARCH_CANDIDATES 10
#define TS_SEARCH_DEFAULT_FOLDS 5

typedef struct
{
  int hidden;
  gboolean done;
  double mean; /* of the folds' error rate or RMSE; not finite if one diverged */
  double deviation;
} TsCandidate;

typedef struct
{
  TsCandidate candidates[TS_SEARCH_CANDIDATES];
  int best; /* the index of the lowest mean so far; −1 unless that is as low as the current one */
  TsCandidate current; /* the settings as they are, whatever their layers; its hidden is 0 */
} TsSearch;

/* Called from worker threads, one at a time: at the start, and as each of the ten finishes. */
typedef void (*TsSearchFunc) (const TsSearch *search, gpointer user_data);

/* Blocks. Each candidate is the resolved @settings with that one hidden layer, resolved anew. */
gboolean ts_search_run (TsSearch *search, TsData *data, const TsSettings *settings, int n_folds,
                        TsSearchFunc func, gpointer user_data, TsJob *job, GError **error);

/* Gives @settings a candidate's one hidden layer, and resolves them anew. */
gboolean ts_search_adopt (TsSettings *settings, int hidden, const TsData *data, GError **error);
