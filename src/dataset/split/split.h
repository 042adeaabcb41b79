/* A rule applied to the rows of a table, ready to share them among the parts of a dataset. */

#pragma once

#include "dataset/preparation.h"
#include "dataset/split/rule.h"
#include "table/infer/data.h"
#include "table/row-set.h"

/* The rows of a part in time order are cut into this many stretches, which are taken to be
 * independent of each other where single rows are not. */
#define TS_TIME_CLUSTERS 10

typedef struct _TsSplit
{
  TsSplitRule rule;
  TsRowSet rows;    /* those that have a target, which the arrays below go by */
  guint32 *leaders; /* the first row that each must stay with; NULL if all stand alone */
  gsize n_groups;   /* of rows that stay together */
  gsize n_copies;
  double *times; /* for a split in time */
  guint32 *order;
  gsize n_untimed; /* these come first in that order */
} TsSplit;

/* With a NULL @rule, chooses one. */
TsSplit *ts_split_new (const TsData *data, const TsSplitRule *rule, GError **error);

/* The same rule on only @rows, which are copied. */
TsSplit *ts_split_new_within (const TsSplit *whole, const TsData *data, TsRowSet rows,
                              GError **error);
void ts_split_free (TsSplit *split);

/* Gives each of its rows a TsPart, or TS_N_PARTS to leave it out. @labels may be NULL. */
guint8 *ts_split_deal (const TsSplit *split, const int *labels, int n_classes,
                       const TsPreparation *preparation);

/* Rows that @rule keeps together, or that are near in time, tell less than as many independent
 * ones. This gives each of @rows, which may be from another table with the same columns, the number
 * of its cluster, counting from 0. NULL if they all stand alone. */
guint32 *ts_split_rule_find_clusters (const TsSplitRule *rule, const TsTable *table, TsRowSet rows);

/* The same for some of the split's own rows: those whose entry in @parts is @part. */
guint32 *ts_split_find_clusters (const TsSplit *split, const guint8 *parts, TsPart part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsSplit, ts_split_free)
