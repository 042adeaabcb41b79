/* How a column's values are spread, class by class. Past a few thousand rows it counts a sample, so
 * that it is quick on any table. */

#pragma once

#include "table/infer/data.h"

#define TS_HISTOGRAM_BARS 20
#define TS_HISTOGRAM_GROUPS 10

typedef struct
{
  int n_bars;                /* 0 for text */
  int n_groups;              /* the classes, if there are few enough; else 1 */
  const char *const *groups; /* their names, if they are classes */
  guint counts[TS_HISTOGRAM_BARS][TS_HISTOGRAM_GROUPS];
  guint highest;
  gboolean categorical;
  char *labels[TS_HISTOGRAM_BARS]; /* categories have one each, and numbers one at either end */
} TsHistogram;

/* The histograms of a table. Each is computed when it is first asked for. */
typedef struct _TsHistograms TsHistograms;

TsHistograms *ts_histograms_new (TsData *data);
void ts_histograms_free (TsHistograms *histograms);
const TsHistogram *ts_histograms_get (TsHistograms *histograms, int column);

/* The class of a row of the table; negative if it has none, or there are too many to colour. */
int ts_histograms_get_class (const TsHistograms *histograms, gsize row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsHistograms, ts_histograms_free)
