/* Which runs can be compared by their held-out scores, and which of those is best. */

#pragma once

#include "document/document.h"

/* The runs are borrowed, and may be NULL. */
typedef struct
{
  TsRunRecord *reference; /* the one that is saved, or else the newest with a score */
  TsRunRecord *best;      /* of two or more that were scored on the same rows as that */
  TsPart part;            /* that decides: validation, or test if there is none */
} TsStandings;

TsStandings ts_standings_get (TsDocument *document);

/* NULL if it has none. */
const json_t *ts_standings_get_score (const TsRunRecord *run, TsPart part);

/* Whether that score is of other rows than the reference's. */
gboolean ts_standings_is_foreign (const TsStandings *standings, const TsRunRecord *run,
                                  TsPart part);
