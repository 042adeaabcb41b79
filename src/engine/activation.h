/* What a unit does with its weighted sum. The activations themselves are in activation-table.h. */

#pragma once

#include "engine/choice.h"

typedef enum
{
#define ACTIVATION(id, ...) TS_ACTIVATION_##id,
#include "engine/activation-table.h"
} TsActivation;

typedef struct
{
  TsChoice choice;
  gboolean suits_output; /* kernels/outputs.h has a loss for it */
  gboolean has_kink;     /* its slope jumps at 0 */

  /* For the stepper, as functions of u in its markup. The derivative is NULL only where the stepper
   * writes the slope as the textbooks do, from the unit's value. */
  const char *formula, *derivative;

  const char *c_code; /* an expression of the float z, for the C export */
  struct
  {
    const char *operation; /* applied to z; NULL for none */
    float alpha;           /* its attribute of that name, unless 0 */
    gboolean times_z;      /* the result is then multiplied by z */
    gboolean compares;     /* it compares z with 0, and true counts as 1 */
  } onnx;
} TsActivationInfo;

const TsActivationInfo *ts_activation_get_info (TsActivation activation);
const TsChoice *ts_activation_describe (int activation);
gboolean ts_activation_suits_hidden (int activation);
gboolean ts_activation_suits_output (int activation);
