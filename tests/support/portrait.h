#pragma once

#include "analysis/network/portrait.h"

/* All but @model may be NULL. Each column is one node, unless there is a @passage. */
static inline TsPortrait *
ts_test_portray (TsModel *model, TsDataset *dataset, const TsPlane *plane, const TsPassage *passage)
{
  g_autoptr (TsFolding) folding =
      passage != NULL ? ts_folding_new_open (model) : ts_folding_new (model, NULL);
  g_autoptr (TsPictureLayout) layout = ts_picture_layout_new (model->encoder, dataset, FALSE);

  return ts_portrait_new (folding, layout, dataset, plane, passage);
}
