/* Rows split into parts and encoded for a network. Immutable and reference-counted. The parts
 * lie one after another, each in the file's order. */

#pragma once

#include "base/counted.h"
#include "base/warnings.h"
#include "dataset/encoding/wild-values.h"
#include "dataset/fit.h"
#include "dataset/split/split.h"
#include "table/infer/load.h"

typedef struct
{
  gsize first;
  gsize n;
} TsSpan;

typedef struct _TsBinding TsBinding;

typedef struct _TsDataset
{
  TsData *data; /* NULL if made from a bare table */
  TsTable *table;
  TsEncoder *encoder;
  TsBinding *binding;
  gsize n_rows;
  gsize n_foreign_rows; /* left out of a scoring dataset, as the model lacks their class */
  TsSpan parts[TS_N_PARTS];
  float *x;             /* n_rows × n_features */
  float *y;             /* n_rows × n_outputs, scaled */
  float *weights;       /* of each row's class, or NULL */
  int *labels;          /* each row's class, or NULL */
  guint32 *table_rows;  /* where each row is in the table of ts_dataset_get_source() */
  GArray *wild_values;  /* of TsWildValue, in any part; NULL for a scoring dataset */
  TsWarnings *warnings; /* beyond the data's own */

  TsSplit *split;    /* NULL if made from a bare table */
  guint32 *clusters; /* as split.h says, numbered part after part; NULL if all rows stand alone */
  gsize n_clusters[TS_N_PARTS];

  /* For a part that is another table, that table as a scoring dataset without its x and y. */
  struct _TsDataset *outside[TS_N_PARTS];
} TsDataset;

/* Splits, then fits an encoder on the training part. */
TsDataset *ts_dataset_new (TsData *data, const TsPreparation *preparation, TsJob *job,
                           GError **error);

/* As it was made before: by @rule, and under the encoder that was then fitted. */
TsDataset *ts_dataset_new_with_encoder (TsData *data, const TsPreparation *preparation,
                                        const TsSplitRule *rule, TsEncoder *encoder, TsJob *job,
                                        GError **error);

/* Every row of another table that has a known target, as the test part. */
TsDataset *ts_dataset_new_for_scoring (TsSource *source, const TsDataOptions *options,
                                       TsEncoder *encoder, TsJob *job, GError **error);

/* The same, but the table may have no targets; the dataset is then only its table and binding. */
TsDataset *ts_dataset_new_for_predicting (TsSource *source, const TsDataOptions *options,
                                          TsEncoder *encoder, TsJob *job, GError **error);
TS_DECLARE_COUNTED (TsDataset, ts_dataset)

/* The dataset whose table and binding @row comes from: @dataset, unless its part is another
 * table. */
const TsDataset *ts_dataset_get_source (const TsDataset *dataset, gsize row);

/* The rows that belong in @part but were left out, as the model lacks their class. */
gsize ts_dataset_count_foreign_rows (const TsDataset *dataset, TsPart part);

/* @row counts the dataset's rows, not the table's. */
void ts_dataset_read_record (const TsDataset *dataset, gsize row, double *record);

/* A regression or multi-label target, in its own units. */
double ts_dataset_get_target (const TsDataset *dataset, gsize row, int target);

/* The same, but a wild value counts as the nearest of the rest. */
double ts_dataset_get_tamed_target (const TsDataset *dataset, gsize row, int target);
TsPart ts_dataset_get_part (const TsDataset *dataset, gsize row);

/* "train", "validation", "test"; and the translated labels. */
const char *ts_part_get_name (TsPart part);
const char *ts_part_get_label (TsPart part);
