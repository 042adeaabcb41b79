/* The slow part of putting a run on show, apart from any window: reading the data, preparing a
 * dataset and setting up the training. Carrying a plan out changes nothing else. */

#pragma once

#include "run/prepare.h"
#include "run/project.h"

typedef enum
{
  TS_PLAN_OPEN,       /* a first run on other data, in place of all there is */
  TS_PLAN_OPEN_MODEL, /* the runs of a model file, likewise */
  TS_PLAN_CLEAR,      /* a blank canvas, likewise */
  TS_PLAN_BEGIN,      /* a run from its start, beside the others */
  TS_PLAN_RESUME,     /* an existing run, or a branch of it */
  TS_PLAN_BLANK,      /* no run, since too few points are left to train on */
} TsPlanKind;

typedef struct
{
  gsize index;
  float value;
} TsTypedWeight;

/* Owns its fields. */
typedef struct
{
  TsPlanKind kind;
  TsSource *source; /* for resuming, where to find the run's data */
  TsOptions options;
  gboolean
      inherits;     /* the settings were chosen for the open data, and hold only for data like it */
  gboolean rereads; /* the source, even if it is the open one */
  TsModel *weights; /* to start from, if they fit and are more than a fresh draw */

  /* New data is shown first, and the trials follow as a plan of their own. */
  gboolean leads_to_trials;
  gboolean tries;
  json_t *trials; /* that chose the candidate of the settings, for the run to keep */

  TsCheckpoint *checkpoint; /* to branch from; NULL for the run's end */
  GArray *typed;            /* of TsTypedWeight, to set there */

  char *model_path;
  int run_number; /* from 1; 0 leaves it to the file */
  gboolean is_draft;
  char *saved_path; /* of the file that a draft holds changes to; with its version */
  char *saved_version;

  /* Filled in only to carry it out. */
  TsSnapshot *shown;   /* whose data and dataset may serve again */
  TsSnapshot *resumed; /* the run to resume */
} TsPlan;

typedef struct
{
  TsSnapshot *snapshot;
  TsTraining *training; /* NULL for a run whose data is gone */
  TsProject *project;   /* of a model file */
  GError *data_error;   /* why the data is gone */
  GError *setback;      /* why settings or weights that were asked for could not be used */
} TsOutcome;

/* @source and @options may be NULL. */
TsPlan *ts_plan_new (TsPlanKind kind, TsSource *source, const TsDataOptions *options);
TsPlan *ts_plan_copy (const TsPlan *plan);
void ts_plan_free (TsPlan *plan);

/* Whether it ends all the runs that there are. */
gboolean ts_plan_replaces_all (const TsPlan *plan);

/* Whether its failure is one that other data options may cure. */
gboolean ts_plan_reads_data (const TsPlan *plan);

/* Blocks. There is nothing to carry out for a blank canvas. */
TsOutcome *ts_plan_carry_out (const TsPlan *plan, TsJob *job, GError **error);
void ts_outcome_free (TsOutcome *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsPlan, ts_plan_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsOutcome, ts_outcome_free)
