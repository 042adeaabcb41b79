/* A choice of a dataset's rows, to be shown as pictures in lanes side by side. Immutable and
 * reference-counted. */

#pragma once

#include "analysis/evaluate/evaluation.h"

typedef struct
{
  gsize row;         /* of the dataset */
  TsVerdict verdict; /* if the album has verdicts */
} TsAlbumItem;

typedef struct
{
  TsDataset *dataset;
  GPtrArray *lanes; /* of GArray of TsAlbumItem: one for each class, or a single one */
  gboolean has_verdicts;
  char *summary;
} TsAlbum;

/* Every row, by class if there are classes. */
TsAlbum *ts_album_new (TsDataset *dataset);

/* The rows of @part that a classifier gets wrong, its surest answers first. NULL if @job is
 * cancelled. */
TsAlbum *ts_album_new_mistakes (const TsModel *model, TsDataset *dataset, TsPart part, TsJob *job);

/* The rows in one cell of the confusion matrix, in the same order. */
TsAlbum *ts_album_new_cell (const TsEvaluation *evaluation, int actual, int predicted);
TS_DECLARE_COUNTED (TsAlbum, ts_album)

/* NULL if there is no such lane, or it is shorter. */
const TsAlbumItem *ts_album_get_item (const TsAlbum *album, int lane, gssize index);
gssize ts_album_count_items (const TsAlbum *album, int lane);

/* Which row it is, what the data says, and what the model does. */
char *ts_album_describe_item (const TsAlbum *album, const TsAlbumItem *item);
