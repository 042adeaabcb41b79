/* Which nodes stand for a network's inputs in its picture. A column is one node, however many
 * inputs it is encoded as, until it is opened. Immutable and reference-counted. */

#pragma once

#include "analysis/network/unit.h"

typedef struct
{
  TsModel *model;

  /* Only to be drawn: it has an input for each node, and from there to each unit the largest of
   * the node's weights. It is @model itself if every node is one input. */
  TsModel *shown;
  int *first_features; /* of each node, and then the number of features */
} TsFolding;

TS_DECLARE_COUNTED (TsFolding, ts_folding)

/* @opened holds the names of the columns to leave open, and may be NULL. */
TsFolding *ts_folding_new (TsModel *model, GHashTable *opened);

/* Leaves every column open. */
TsFolding *ts_folding_new_open (TsModel *model);

gboolean ts_folding_is_folded (const TsFolding *folding, int node);
int ts_folding_find_node (const TsFolding *folding, int feature);

/* The feature whose weight the edge from @node to @unit of the first layer shows. */
int ts_folding_find_feature (const TsFolding *folding, int node, int unit);

/* The name of the column that @node stands for or belongs to, if that has several inputs; else
 * NULL. */
const char *ts_folding_get_column (const TsFolding *folding, int node);
