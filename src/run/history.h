/* The cost curve, in bounded memory: every epoch at first, later one point for several. */

#pragma once

#include "base/json.h"

#define TS_HISTORY_CAPACITY 16384
#define TS_HISTORY_MAX_MARKS 1000

typedef struct
{
  gint64 epoch;
  gint64 updates;   /* of the weights, since the start */
  float cost;       /* that epoch's mean; at epoch 0, J of the start weights */
  float low, high;  /* of the costs since the previous point */
  float validation; /* NAN without a validation part */
  float loss;       /* the cost without the penalty, and so comparable with that */
  float seconds;    /* spent training since the start; NAN if unknown */
  float rate;       /* with which the next epoch began; NAN if unknown, or there is none */
} TsHistoryPoint;

/* The weights at the end of an epoch. */
typedef struct
{
  gint64 epoch;
  GBytes *weights;
} TsWaypoint;

/* Something the user changed in mid-run. */
typedef struct
{
  gint64 epoch;
  char *label;
  json_t *change; /* "row" in the epoch, and "settings" or "weight" and "value"; may be NULL */
} TsMark;

typedef struct
{
  TsHistoryPoint *points; /* by rising epoch */
  gsize n_points;
  gint64 stride; /* epochs to a point */
  GArray *marks; /* of TsMark */

  /* Of TsWaypoint. A small network's first steps, which the timeline's even spacing soon skips. */
  GArray *trail;
  gint64 recalled; /* the epochs that were read from a file, and so left no trail */
} TsHistory;

TsHistory *ts_history_new (void);
TsHistory *ts_history_copy (const TsHistory *history);
void ts_history_free (TsHistory *history);

/* Returns the point, whose loss is the cost until the caller knows better. */
TsHistoryPoint *ts_history_append (TsHistory *history, gint64 epoch, double cost,
                                   double validation);
void ts_history_mark (TsHistory *history, gint64 epoch, const char *label, json_t *change);

/* An empty array that owns the weights of the waypoints in it. */
GArray *ts_waypoints_new (void);

/* Puts a waypoint in its place by epoch, replacing one of the same epoch. */
void ts_waypoints_insert (GArray *waypoints, gint64 epoch, GBytes *weights);
void ts_waypoints_merge (GArray *waypoints, const GArray *others);

/* The trail has every epoch at first, and then as many for each doubling. It stays within about a
 * megabyte, so a large network has none. */
static inline gboolean
ts_trail_wants (gint64 epoch, gsize n_parameters)
{
  gint64 dense = (gint64) MIN (16384 / n_parameters, 256);

  return dense >= 4 && (epoch < dense || epoch / (epoch & -epoch) < dense);
}

/* The epoch of the last mark; 0 if there is none. */
gint64 ts_history_get_last_change (const TsHistory *history);

/* Forgets what came after the checkpoint at @row of @epoch. */
void ts_history_truncate (TsHistory *history, gint64 epoch, gsize row);

/* The first point at or after @epoch, or the last; NULL if there is none. */
const TsHistoryPoint *ts_history_find (const TsHistory *history, gint64 epoch);

char *ts_history_format_csv (const TsHistory *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsHistory, ts_history_free)
