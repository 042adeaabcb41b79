#include "engine/activation.h"

#include <glib/gi18n.h>

static const TsActivationInfo activations[] = {
#define ACTIVATION(id, value, slope, exact, ...) { __VA_ARGS__ },
#include "engine/activation-table.h"
};

const TsActivationInfo *
ts_activation_get_info (TsActivation activation)
{
  return &activations[activation];
}

const TsChoice *
ts_activation_describe (int activation)
{
  return (gsize) activation < G_N_ELEMENTS (activations) ? &activations[activation].choice : NULL;
}

gboolean
ts_activation_suits_hidden (int activation)
{
  return activation != TS_ACTIVATION_SOFTMAX;
}

gboolean
ts_activation_suits_output (int activation)
{
  return activations[activation].suits_output;
}
