/* One run of a document: what it was really trained with, its curves, its scores and its weights.
 * Only the document changes it.
 *
 * Signals:
 *   changed   its snapshot, name or number */

#pragma once

#include "document/plan.h"

#define TS_TYPE_RUN_RECORD (ts_run_record_get_type ())
G_DECLARE_FINAL_TYPE (TsRunRecord, ts_run_record, TS, RUN_RECORD, GObject)

struct _TsRunRecord
{
  GObject parent_instance;

  TsSnapshot *snapshot; /* has its dataset only while the run is on show */
  char *name;           /* the one given, or else what sets it apart */
  char *given_name;     /* or NULL */
  guint number;         /* its place in the list, from 1; 0 while it is not listed */
  int color;            /* from 1, and fixed once it has been listed; else 0 */
  TsSetting swept;      /* what names it while it is alone: the recipe, unless a sweep made it */
  TsDecision decision;  /* a new run takes it over from the one before, if it can */

  /* Until there is a snapshot: how to make the run, and which other it branches from. */
  TsPlan *plan;
  TsRunRecord *trunk;

  TsTrainerState fork; /* only the counters: where it left its trunk, or else zero */
  guint64 listed_at;   /* when it was first listed, which keeps its place */
  guint64 trained_at;  /* when it last made progress */
  gboolean typed;      /* it has weights that were set by hand, and that no other run has */
  gboolean pinned;     /* it is listed although it has trained no further than its trunk */
  gboolean deleted;
  gboolean starts_trained; /* the points were edited in mid-run, so a reset has to draw anew */
  gboolean fleeting;       /* it began with such an edit, and has not been paused since */
};

/* Takes @plan. Either may be NULL. */
TsRunRecord *ts_run_record_new (TsPlan *plan, TsRunRecord *trunk);
void ts_run_record_set_snapshot (TsRunRecord *self, TsSnapshot *snapshot);

/* Whether it has trained since it began, or since it branched. */
gboolean ts_run_record_has_trained (TsRunRecord *self);

/* Whether hand-set weights are all that it holds. */
gboolean ts_run_record_is_only_typed (TsRunRecord *self);

/* Whether it holds anything that its settings would not give back at once. */
gboolean ts_run_record_is_work (TsRunRecord *self);
