/* What a network is measured against: always giving one answer, and a linear model of the same
 * inputs, fitted to the same training rows. Immutable and reference-counted. */

#pragma once

#include "model/score.h"

typedef struct
{
  TsPart part; /* the one that training sees least of, which the scores are on */
  TsScore *baseline;
  TsScore *linear; /* NULL if it would be too large */
} TsYardsticks;

/* NULL if @job is cancelled. */
TsYardsticks *ts_yardsticks_new (const TsDataset *dataset, TsJob *job);
TS_DECLARE_COUNTED (TsYardsticks, ts_yardsticks)
