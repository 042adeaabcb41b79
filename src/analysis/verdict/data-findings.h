/* The findings that need no training. */

#pragma once

#include "analysis/verdict/finding.h"
#include "dataset/dataset.h"

/* @dataset is one of @data under @split, or NULL. The result is not whole if @job is cancelled. */
GPtrArray *ts_findings_examine_data (const TsData *data, const TsSplit *split,
                                     const TsDataset *dataset, TsJob *job);
