/* Compares the gradient that trains with central differences of J in double precision. */

#pragma once

#include "engine/objective.h"

typedef struct
{
  gboolean passed;
  double distance;
  double relative_error;
} TsGradientCheck;

/* Has the signature of ts_gradient(), so that a test can plant a wrong one. */
typedef void (*TsGradientFunc) (const TsNetwork *network, const float *weights,
                                const TsObjective *objective, const TsRows *batch,
                                gsize n_training_rows, float *gradient);

/* The mean gradient over @batch plus the penalty's, from the code that trains. */
void ts_gradient (const TsNetwork *network, const float *weights, const TsObjective *objective,
                  const TsRows *batch, gsize n_training_rows, float *gradient);

/* ∂J/∂weights[index] by central differences. */
double ts_gradient_numeric (const TsNetwork *network, const float *weights,
                            const TsObjective *objective, const TsRows *batch,
                            gsize n_training_rows, gsize index);

/* FALSE with step units. */
gboolean ts_gradient_check_applies (const TsNetwork *network);

/* Checks at seeded weights and on scaled rows, where rounding cannot make a right gradient fail. */
TsGradientCheck ts_gradient_check (const TsNetwork *network, const TsObjective *objective,
                                   const TsRows *rows, guint64 seed, TsGradientFunc gradient);
