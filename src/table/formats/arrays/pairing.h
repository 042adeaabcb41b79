/* Which of a file's arrays make a table: inputs and targets are paired by their usual names. */

#pragma once

#include "table/formats/arrays/array.h"

typedef enum
{
  TS_PAIR_TRAIN,
  TS_PAIR_VALIDATION,
  TS_PAIR_TEST,
} TsPairPart;

typedef struct
{
  char *name;
  GPtrArray *inputs;     /* one array, or vectors of one length that are a column each */
  const TsArray *target; /* or NULL */
  TsPairPart part;
  char *family; /* what the names of the parts of one data set share; NULL if the name is unusual */
} TsPair;

/* Of TsPair, the likeliest first. They borrow from @arrays. With @for_labels, each array stands
 * alone as inputs, and one with a target's name is the likeliest. */
GPtrArray *ts_pair_arrays (GPtrArray *arrays, gboolean for_labels);

/* The axis of @array along which @n rows lie, or -1. */
int ts_array_find_axis (const TsArray *array, gsize n);

/* Whether at most one axis is longer than 1. */
gboolean ts_array_is_vector (const TsArray *array);
