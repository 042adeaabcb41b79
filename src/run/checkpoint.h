/* A moment of a run from which it resumes exactly. Immutable and reference-counted. */

#pragma once

#include "model/model.h"

typedef struct
{
  TsModel *model; /* the weights and settings of that moment */
  TsTrainerState state;
  float validation; /* its validation loss; NAN if not measured */
} TsCheckpoint;

/* Takes references to @model and to the optimizer state. */
TsCheckpoint *ts_checkpoint_new (TsModel *model, const TsTrainerState *state, float validation);
TS_DECLARE_COUNTED (TsCheckpoint, ts_checkpoint)

gsize ts_checkpoint_measure (const TsCheckpoint *checkpoint);

/* The memory that it takes to save a run of @model, whose optimizer keeps @state_bytes. */
double ts_checkpoint_measure_saving (const TsModel *model, gsize state_bytes);
