/* Tells whether a table's inputs are the pixels of a picture. */

#pragma once

#include "dataset/encoder.h"

/* All are numbers, and most run from the same least to the same greatest value. */
gboolean ts_inputs_share_a_range (const TsEncoder *encoder);

/* The side of the square image that the inputs form, or 0 if they form none. This is a guess for
 * a model without its data; views ask pictures/layout.h. */
int ts_inputs_get_image_side (const TsEncoder *encoder);
