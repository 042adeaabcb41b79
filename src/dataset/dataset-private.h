/* The steps that datasets for training and for scoring share. */

#pragma once

#include "dataset/dataset.h"
#include "table/levels.h"

/* Lists the rows part by part, leaving out those whose entry in @parts is TS_N_PARTS. @labels may
 * be NULL. */
void ts_dataset_arrange (TsDataset *dataset, TsRowSet rows, const int *labels, const guint8 *parts);

/* As ts_dataset_new_for_scoring(), for a table that has been read. */
TsDataset *ts_dataset_new_for_table (TsTable *table, TsEncoder *encoder, TsJob *job,
                                     GError **error);

/* Shares the data's rows among the parts that are no other table. @rule may be NULL. */
gboolean ts_dataset_split (TsDataset *dataset, const TsPreparation *preparation,
                           const TsSplitRule *rule, GError **error);

/* Once those are encoded, adds the parts that are other tables. */
gboolean ts_dataset_add_outside (TsDataset *dataset, const TsPreparation *preparation, TsJob *job,
                                 GError **error);
gboolean ts_dataset_encode (TsDataset *dataset, TsJob *job, GError **error);
