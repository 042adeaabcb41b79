/* The built-in datasets. */

#pragma once

#include <glib.h>

#define TS_SAMPLE_PREFIX "sample:"

typedef enum
{
  TS_SAMPLE_TRUTH_TABLE,
  TS_SAMPLE_GENERATED,
  TS_SAMPLE_REAL,
} TsSampleKind;

/* The title and description are marked for translation. */
typedef struct
{
  const char *name;
  const char *title;
  const char *description;
  const char *credit; /* source and licence, for real data */
  TsSampleKind kind;
  int rows;     /* the default, if generated */
  double noise; /* the default, from 0 to 1, if generated */
} TsSample;

/* NULL past the last. */
const TsSample *ts_sample_get (int index);

/* @location is "sample:NAME"; NULL if it is not, or names no sample. */
const TsSample *ts_sample_find (const char *location);

/* The sample as CSV. @rows and @noise are those options' values, or NULL. Fails if @location names
 * none. */
GBytes *ts_sample_load (const char *location, const char *rows, const char *noise, GError **error);
