/* How explanations write a column's values and a model's answers. An answer is the number of a
 * class or a target. All of it is translated plain text. */

#pragma once

#include "dataset/encoder.h"

/* Asks an explanation to choose the answer that it is about. */
#define TS_ANY_ANSWER (-1)

/* A record's value, for people. */
char *ts_wording_format_value (const TsInput *input, double value);

/* A number as it is, the @text of a date or a category, or null if it is missing. */
json_t *ts_wording_value_to_json (const TsInput *input, double value, const char *text);

/* "Probability that “Churn” is “Yes”", or "Predicted “price”". */
char *ts_wording_name_answer (const TsEncoder *encoder, int answer);

/* 26.5%, or an amount in the target's unit. */
char *ts_wording_format_answer (const TsEncoder *encoder, int answer, double value);

/* The same for a difference, with its sign. An amount is rounded as one of size @largest is. */
char *ts_wording_format_change (const TsEncoder *encoder, double change, double largest);
