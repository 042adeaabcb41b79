#include "engine/optimizer-state.h"

#include "engine/kernels/pass.h"

#include <stdlib.h>

static gsize
count_floats (TsOptimizer optimizer, int part, gsize n_parameters)
{
  switch (optimizer)
    {
    case TS_OPTIMIZER_DESCENT:
      return 0;
    case TS_OPTIMIZER_CORRECTION:
    case TS_OPTIMIZER_MOMENTUM:
      return part == 0 ? n_parameters : 0;
    case TS_OPTIMIZER_LBFGS:
      return part == 0 ? ts_lbfgs_count_memory (n_parameters) : 0;
    default:
      return n_parameters;
    }
}

gboolean
ts_memory_init (TsMemory *memory, TsOptimizer optimizer, float *weights, gsize n_parameters)
{
  *memory = (TsMemory){ 0 };
  for (int part = 0; part < 2; part++)
    {
      gsize n = count_floats (optimizer, part, n_parameters);

      memory->sizes[part] = n * sizeof (float);
      memory->parts[part] = ts_floats_try_new (n);
      if (memory->parts[part] == NULL)
        return FALSE;
    }
  ts_memory_forget (memory);
  if (optimizer != TS_OPTIMIZER_LBFGS)
    return TRUE;
  memory->lbfgs = ts_lbfgs_new (n_parameters, weights, memory->parts[0]);
  return memory->lbfgs != NULL;
}

void
ts_memory_clear (TsMemory *memory)
{
  g_clear_pointer (&memory->lbfgs, ts_lbfgs_free);
  g_clear_pointer (&memory->parts[0], free);
  g_clear_pointer (&memory->parts[1], free);
}

void
ts_memory_forget (TsMemory *memory)
{
  memset (memory->parts[0], 0, memory->sizes[0]);
  memset (memory->parts[1], 0, memory->sizes[1]);
}

GBytes *
ts_memory_save (const TsMemory *memory)
{
  gsize size = memory->sizes[0] + memory->sizes[1];
  char *data = g_malloc (size);

  if (size > 0)
    {
      memcpy (data, memory->parts[0], memory->sizes[0]);
      memcpy (data + memory->sizes[0], memory->parts[1], memory->sizes[1]);
    }
  return g_bytes_new_take (data, size);
}

gboolean
ts_memory_load (TsMemory *memory, GBytes *bytes)
{
  gsize size = 0;
  const char *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;

  if (size != memory->sizes[0] + memory->sizes[1])
    return FALSE;
  if (size > 0)
    {
      memcpy (memory->parts[0], data, memory->sizes[0]);
      memcpy (memory->parts[1], data + memory->sizes[0], memory->sizes[1]);
    }
  return TRUE;
}
