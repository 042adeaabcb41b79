/* How much a model leans on each source column: how far its loss rises when the column is shuffled
 * among the rows. All the features made from a column move together. Large parts are sampled, and
 * the model's seed makes the result repeatable. */

#pragma once

#include "model/model.h"

typedef struct
{
  int input;
  double rise;      /* in the loss: the mean over the shuffles */
  double deviation; /* among them */
  double score;     /* the accuracy or R² that is lost; NAN if that is undefined */
} TsReliance;

typedef struct
{
  TsEncoder *encoder;
  TsReliance *inputs; /* one for each of the encoder's, the greatest rise first */
  double loss;        /* with nothing shuffled */
  gsize n_rows;       /* that were shuffled */
  int n_shuffles;
  gboolean sampled;
} TsImportance;

/* @part must have rows. Fails only if @job is cancelled. */
TsImportance *ts_importance_new (const TsModel *model, const TsDataset *dataset, TsPart part,
                                 TsJob *job, GError **error);
void ts_importance_free (TsImportance *importance);

/* A rise or a deviation, with as many decimals as the greatest needs. */
char *ts_importance_format (const TsImportance *importance, double rise);

/* Rows of GStrv: the headings, and then each column. */
GPtrArray *ts_importance_tabulate (const TsImportance *importance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsImportance, ts_importance_free)
