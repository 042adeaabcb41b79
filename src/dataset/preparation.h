/* How a table is to be split into parts and encoded. */

#pragma once

#include <glib.h>

typedef enum
{
  TS_PART_TRAIN,
  TS_PART_VALIDATION,
  TS_PART_TEST,
  TS_N_PARTS,
} TsPart;

typedef struct
{
  double validation; /* fractions of the usable rows */
  double test;
  guint32 seed;

  /* Unless 0, only the first so many training rows are kept. The encoder is still fitted on all, so
   * that losses stay comparable. */
  gsize training_rows;

  /* With n_folds over 1, the rows of the test part are left out altogether, and fold number
   * @fold of the others takes their place. */
  int n_folds;
  int fold;

  /* Unless NULL, only these rows are shared out. They are from parts.h, and lack the test part. */
  const struct _TsSplit *pool;

  gboolean scale;
  double clip;
  int degree;
  gboolean sines;
  int bins;
  gboolean gap_inputs;
  gboolean tame_outliers;
  gboolean log_inputs; /* for those that span orders of magnitude */
  gboolean log_targets;
  gboolean average_rare_levels;
  gboolean output_per_class; /* two outputs for two classes */
  gboolean balance_classes;
} TsPreparation;
