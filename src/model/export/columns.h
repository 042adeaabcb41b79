/* What both exports need to know of a model's columns. */

#pragma once

#include "dataset/encoder.h"

/* Every text that sets one of a categorical input's features, in the order of strcmp(). */
typedef struct
{
  GPtrArray *texts;
  GArray *features; /* of gint64, counted from the input's first */
} TsSpellings;

TsSpellings ts_spellings_list (const TsEncoder *encoder, int input);
void ts_spellings_clear (TsSpellings *spellings);

/* Whether single precision is too coarse for a number or a date, as it is for timestamps. */
gboolean ts_export_needs_double (const TsInput *input);

/* The numbers that stand for a gap in a number or a date, as doubles. Unless @as_double, each is
 * rounded as the caller's float will be. */
GArray *ts_export_list_missing_numbers (const TsEncoder *encoder, const TsInput *input,
                                        gboolean as_double);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsSpellings, ts_spellings_clear)
