/* What an optimizer remembers from step to step. Private to the engine. */

#pragma once

#include "engine/lbfgs.h"
#include "engine/optimizer.h"

typedef struct
{
  float *parts[2]; /* apart, so that each is aligned like the weights */
  gsize sizes[2];  /* in bytes */
  TsLbfgs *lbfgs;  /* for that optimizer only */
} TsMemory;

/* Starts with nothing remembered. Borrows @weights. FALSE if memory is short. */
gboolean ts_memory_init (TsMemory *memory, TsOptimizer optimizer, float *weights,
                         gsize n_parameters);
void ts_memory_clear (TsMemory *memory);
void ts_memory_forget (TsMemory *memory);

/* The parts, one after the other. */
GBytes *ts_memory_save (const TsMemory *memory);

/* FALSE if @bytes has the wrong size. NULL counts as empty. */
gboolean ts_memory_load (TsMemory *memory, GBytes *bytes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsMemory, ts_memory_clear)
