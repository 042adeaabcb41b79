/* The part of app/document.h that tells what the views should show. */

#include "document/parts.h"

TsSnapshot *
ts_document_get_snapshot (TsDocument *self)
{
  return ts_player_get_snapshot (ts_document_get_player (self));
}

TsDataset *
ts_document_get_dataset (TsDocument *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self);

  return snapshot != NULL ? snapshot->dataset : NULL;
}

TsData *
ts_document_get_data (TsDocument *self)
{
  TsDataset *dataset = ts_document_get_dataset (self);

  return dataset != NULL ? dataset->data : NULL;
}

TsCheckpoint *
ts_document_get_shown_checkpoint (TsDocument *self)
{
  return ts_player_get_shown (ts_document_get_player (self));
}

TsModel *
ts_document_get_model (TsDocument *self)
{
  return ts_player_get_model (ts_document_get_player (self));
}

gint64
ts_document_get_epoch (TsDocument *self)
{
  return ts_player_get_epoch (ts_document_get_player (self));
}

double
ts_document_get_cost (TsDocument *self)
{
  return ts_player_get_cost (ts_document_get_player (self));
}

const TsSettings *
ts_document_get_settings (TsDocument *self)
{
  return ts_document_get_snapshot (self) != NULL ? ts_document_get_wanted_settings (self) : NULL;
}
