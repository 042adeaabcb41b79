/* Over a single input, the output is a bias plus one term for each unit of the last hidden layer:
 * the unit's curve times its outgoing weight. Immutable; make it off the main thread. */

#pragma once

#include "analysis/boundary/boundary.h"

/* The smaller terms of a wider layer are added up as one. */
#define TS_MAX_TERMS 24

#define TS_TERM_REST (-1)

typedef struct
{
  int unit; /* or TS_TERM_REST */
  float weight;
  float heights[TS_CURVE_STEPS + 1]; /* as fractions of the terms' axis */

  /* The fit from this term and those before it, with the later ones held at their means. As in the
   * boundary's curves. */
  float fit[TS_CURVE_STEPS + 1];
} TsTerm;

typedef struct
{
  TsBoundary *boundary;
  TsPlaneAxis axis;
  gboolean is_direct; /* the sum is the answer itself, and is in its units */
  double bias;        /* in the units of the axis */
  int tier, n_units;
  int n_terms;
  TsTerm terms[TS_MAX_TERMS]; /* the one that varies most comes first */
} TsTerms;

/* It takes one input that is no category, a hidden layer and one output. */
gboolean ts_terms_apply (const TsModel *model);

TsTerms *ts_terms_new (TsPlane *plane, const TsModel *model);
void ts_terms_free (TsTerms *terms);

/* The term that passes closest to @spot. */
int ts_terms_find (const TsTerms *terms, TsSpot spot);

/* Translated text: a term's read-out at @across, and the whole picture in words. */
char *ts_terms_describe (const TsTerms *terms, int term, float across);
char *ts_terms_summarize (const TsTerms *terms);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTerms, ts_terms_free)
