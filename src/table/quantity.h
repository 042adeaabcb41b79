/* A number with something written beside it: a unit (39.1 mm), a magnitude (135万, 1.2K) or a limit
 * (<0.4). */

#pragma once

#include "base/number.h"

#define TS_UNIT_SIZE 24

typedef struct
{
  double number;
  TsForm form;               /* of the number */
  char suffix[TS_UNIT_SIZE]; /* the magnitude and the unit, wherever the unit stood */
  gboolean is_spaced;        /* from the number */
  gboolean is_limit;
} TsQuantity;

/* @text is trimmed. @decimal_mark settles only a number such as 1,234, and may be 0. */
gboolean ts_quantity_parse (const char *text, char decimal_mark, TsQuantity *quantity);

/* The part of @suffix after its magnitude: 元 in 万元, and "" in K. */
const char *ts_unit_skip_magnitude (const char *suffix);

/* Whether it is a length, a mass or another measure that can be converted. */
gboolean ts_unit_is_known (const char *unit);

/* What a number with @suffix is multiplied by to be in @unit. NAN if it cannot be converted. A
 * number without a unit is taken to be in @unit. */
double ts_unit_get_factor (const char *suffix, const char *unit);
