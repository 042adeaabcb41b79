/* The slow part of beginning a run, apart from any window: reading the data, preparing a dataset
 * and setting up the training. A plan says what to begin; carrying it out changes nothing else. */

#pragma once

#include "run/training.h"

typedef enum
{
  TS_PLAN_OPEN,        /* other data, from source */
  TS_PLAN_REINTERPRET, /* data, under other options */
  TS_PLAN_EDIT,        /* data changed by hand, from source */
  TS_PLAN_RESTART,     /* data, with other settings or from the start */
  TS_PLAN_RESTORE,     /* the run of snapshot */
  TS_PLAN_OPEN_MODEL,  /* the run in model_path, with its data in source if that is not NULL */
  TS_PLAN_CLEAR,       /* nothing at all; there is no work to carry out */
} TsPlanKind;

/* Reference-counted, and not to be changed once it is being carried out. Owns its fields. */
typedef struct
{
  TsPlanKind kind;
  TsSource *source;
  TsDataOptions options;
  TsSettings settings;
  gboolean inherits;  /* the settings were chosen for data, and hold only for data like it */
  TsData *data;       /* what is open now, if anything */
  TsDataset *dataset; /* to use again */
  TsModel *weights;   /* to start from, if they fit and are more than a fresh draw */
  char *thetas_path;
  TsSnapshot *snapshot;
  char *model_path;
} TsPlan;

typedef struct
{
  TsSnapshot *snapshot;
  TsTraining *training; /* NULL for a saved run whose data is gone */
  GError *data_error;   /* why the data is gone */
  GError *setback;      /* why settings or weights that were asked for could not be used */
} TsOutcome;

TsPlan *ts_plan_new (TsPlanKind kind);

/* Begins @run again with @settings, keeping what they leave as it was. */
TsPlan *ts_plan_new_restart (const TsSnapshot *run, const TsSettings *settings);

/* A copy that may be changed. */
TsPlan *ts_plan_copy (const TsPlan *plan);
TsPlan *ts_plan_ref (TsPlan *plan);
void ts_plan_unref (TsPlan *plan);

gboolean ts_plan_keeps_data (const TsPlan *plan);

/* Whether its failure is one that other data options may cure. */
gboolean ts_plan_reads_data (const TsPlan *plan);

/* Blocks. */
TsOutcome *ts_plan_carry_out (const TsPlan *plan, TsJob *job, GError **error);
void ts_outcome_free (TsOutcome *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsPlan, ts_plan_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsOutcome, ts_outcome_free)
