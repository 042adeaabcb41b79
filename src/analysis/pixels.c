#include "analysis/pixels.h"

#include <math.h>

#define MIN_SIDE 5
/* Tables often have 36 or 49 columns by chance, so a square below this side must be a clear case.
 */
#define TELLING_SIDE 8

/* Whether most inputs come within @slack, a share of the range of all, of both its ends. */
static gboolean
span_one_range (const TsEncoder *encoder, double slack)
{
  double min = INFINITY, max = -INFINITY;
  int n_spanning = 0;

  for (int i = 0; i < encoder->n_inputs; i++)
    {
      if (encoder->inputs[i].type != TS_COLUMN_NUMERIC)
        return FALSE;
      min = MIN (min, encoder->inputs[i].min);
      max = MAX (max, encoder->inputs[i].max);
    }

  slack *= max - min;
  for (int i = 0; i < encoder->n_inputs; i++)
    n_spanning += encoder->inputs[i].min <= min + slack && encoder->inputs[i].max >= max - slack;
  return max > min && 2 * n_spanning > encoder->n_inputs;
}

gboolean
ts_inputs_share_a_range (const TsEncoder *encoder)
{
  return span_one_range (encoder, 0);
}

int
ts_inputs_get_image_side (const TsEncoder *encoder)
{
  int side = (int) lround (sqrt (encoder->n_features));

  if (side < MIN_SIDE || side * side != encoder->n_features || encoder->n_derived > 0)
    return 0;
  return span_one_range (encoder, side < TELLING_SIDE ? 0.05 : 0.5) ? side : 0;
}
