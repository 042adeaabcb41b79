/* All that can be seen of a run at one moment. Immutable and reference-counted. */

#pragma once

#include "engine/check/gradient-check.h"
#include "model/file/origin.h"
#include "run/checkpoint.h"
#include "run/history.h"

typedef enum
{
  TS_STOP_NONE,
  TS_STOP_PRECISION,
  TS_STOP_EPOCHS,
  TS_STOP_EARLY,
  TS_STOP_CONVERGED,
  TS_STOP_DIVERGED,
  TS_STOP_GRADIENT_CHECK,
  TS_STOP_INTERRUPTED,
} TsStop;

typedef struct
{
  TsDataset *dataset; /* NULL for a run that is put aside, or whose data is gone */
  TsOrigin *origin;
  TsModel *model; /* the latest weights; once stopped, those the run returns */
  TsModel *start;
  gint64 epoch;
  double initial_cost;
  double cost; /* the last epoch's mean while running; else J of the model */
  TsStop stop;
  gboolean success;
  gboolean running;
  gboolean repeatable; /* its settings alone would repeat it */
  gboolean checked;    /* the gradient check has run */
  TsGradientCheck check;
  json_t *scores; /* as from ts_scores_new(); NULL if not measured, as while it runs */
  json_t *trials; /* those that chose its candidate, as from ts_trials_to_json(); or NULL */
  TsHistory *history;
  GPtrArray *timeline;  /* of TsCheckpoint, by rising epoch, the best among them */
  TsCheckpoint *best;   /* at the lowest validation loss, or NULL */
  TsCheckpoint *latest; /* where the run carries on from */

  /* If a single update led here, its rows (of guint32) and the model before it; else NULL. */
  GArray *update_rows;
  TsModel *before_update;
} TsSnapshot;

/* Zeroed, for its maker to fill in. */
TsSnapshot *ts_snapshot_new (void);
TS_DECLARE_COUNTED (TsSnapshot, ts_snapshot)

/* The same without its dataset, and with the timeline thinned to about @timeline_bytes. */
TsSnapshot *ts_snapshot_put_aside (const TsSnapshot *snapshot, gsize timeline_bytes);

/* The same on @dataset, which was made again from its origin. */
TsSnapshot *ts_snapshot_take_up (const TsSnapshot *snapshot, TsDataset *dataset);

/* Whether it has gone further than @state, or than its start if that is NULL. */
gboolean ts_snapshot_is_past (const TsSnapshot *snapshot, const TsTrainerState *state);

/* Whether the single update that led here changed any weight. */
gboolean ts_snapshot_has_moved (const TsSnapshot *snapshot);

/* The checkpoint nearest to @epoch, or NULL if there is none. */
TsCheckpoint *ts_snapshot_find_checkpoint (const TsSnapshot *snapshot, gint64 epoch);

/* Whether a run that stopped this way reached what it was asked to. */
gboolean ts_stop_is_success (TsStop stop, double cost, double precision);

/* A translated sentence on how the run ended; NULL if it has not. */
char *ts_snapshot_describe_stop (const TsSnapshot *snapshot);

/* "" for TS_STOP_NONE. */
const char *ts_stop_get_name (TsStop stop);
