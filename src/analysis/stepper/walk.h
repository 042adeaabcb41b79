/* What the parts of the stepper share while they write one step. Text that they return belongs to
 * that step. */

#pragma once

#include "analysis/network/portrait.h"
#include "analysis/stepper/example.h"
#include "analysis/stepper/step.h"

typedef struct
{
  const TsStepper *stepper;
  const TsModel *model;
  const TsNetwork *network;
  gboolean zhou;
  gboolean goes_back; /* FALSE where step units bar the way */
  TsRows row;
  const TsTrace *trace;
  TsStep *step;
} TsWalk;

/* Consecutive units of a tier. */
typedef struct
{
  int first, end;
} TsUnitRange;

/* Returns one term of a sum, and sets how much it matters. Only the size is wanted, and the term
 * may be NULL, unless @write is set. */
typedef const char *(*TsTermFunc) (const TsWalk *walk, TsUnit unit, int index, gboolean write,
                                   double *size);

const char *ts_walk_print (const TsWalk *walk, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* In brackets if negative; a bare number never is. */
const char *ts_walk_factor (const TsWalk *walk, double value);
const char *ts_walk_number (const TsWalk *walk, double value);

const char *ts_walk_symbol (const TsWalk *walk, TsSymbol symbol, TsUnit unit);
const char *ts_walk_weight_symbol (const TsWalk *walk, TsUnit unit, int source);
const char *ts_walk_loss_symbol (const TsWalk *walk);
const char *ts_walk_tier_name (const TsWalk *walk, int tier);

/* An input's or a unit's value, and a weight or bias. */
double ts_walk_get_value (const TsWalk *walk, TsUnit unit);
double ts_walk_get_weight (const TsWalk *walk, TsUnit unit, int source);

/* The units to show: all if there are at most @most, else a few from the chosen one on. */
TsUnitRange ts_walk_choose_units (const TsWalk *walk, int tier, int most);

/* The indices of the @most largest of @n sizes, rising, as an array of int. */
GArray *ts_walk_pick_largest (const double *sizes, int n, int most);

/* A long sum shows only its largest terms. */
const char *ts_walk_sum (const TsWalk *walk, TsUnit unit, int n, TsTermFunc term);

/* Says what @section leaves out of the units of @tier and of sums of @n_terms. */
void ts_walk_note_omissions (const TsWalk *walk, TsSection *section, int tier, int n_terms);
void ts_walk_add_note (const TsWalk *walk, TsSection *section, const char *sentence);

void ts_walk_add (TsSection *section, TsEquation equation);

#define TS_WALK_MOST_UNITS 10

/* The error terms of a layer: Ng's δ, or Zhou's g and e, which have the other sign. */
void ts_walk_write_deltas (const TsWalk *walk, int tier);

/* The steps on the way forward: the row, each layer and the loss. */
void ts_walk_write_inputs (const TsWalk *walk);
void ts_walk_write_forward (const TsWalk *walk, int tier);
void ts_walk_write_loss (const TsWalk *walk);

/* A layer's gradients, its new weights, and the gradient check. */
void ts_walk_write_update (const TsWalk *walk, int tier);
