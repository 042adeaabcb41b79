/* What a report is about. */

#pragma once

#include "run/snapshot.h"

/* Everything is borrowed. */
typedef struct
{
  const TsSnapshot *snapshot;   /* has the dataset too, if that is split as it was in training */
  TsModel *model;               /* one of its moments, with the decision to report */
  TsDataset *dataset;           /* the rows to score */
  const TsSource *source;       /* where they are, */
  const TsDataOptions *options; /* and how they were read */
  gboolean trained_on;
} TsReportSubject;

/* Whether the model is what the run ended with. */
static inline gboolean
ts_report_subject_is_final (const TsReportSubject *subject)
{
  const TsSnapshot *snapshot = subject->snapshot;

  return snapshot->stop != TS_STOP_NONE && snapshot->stop != TS_STOP_INTERRUPTED
         && g_bytes_equal (subject->model->weight_bytes, snapshot->model->weight_bytes);
}
