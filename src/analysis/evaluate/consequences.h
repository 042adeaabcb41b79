/* What a threshold or an interval comes to, in translated sentences that both programs show. */

#pragma once

#include "analysis/evaluate/evaluation.h"

/* "Test rows". */
const char *ts_consequences_name_rows (TsPart part);

/* A threshold with all its digits, and a share as a percentage without needless ones. */
char *ts_consequences_format_threshold (double threshold);
char *ts_consequences_format_share (double share);

/* "Threshold 0.5". */
char *ts_consequences_name_threshold (const TsModel *model);

/* For two classes: from which probability the second is predicted, and why from there. */
char *ts_consequences_describe_rule (const TsModel *model);

/* What that does to the rows of @part; what they then cost; and both, if there are costs. */
char *ts_consequences_describe_counts (const TsEvaluation *evaluation, TsPart part);
char *ts_consequences_describe_cost (const TsEvaluation *evaluation, TsPart part);
char *ts_consequences_describe_threshold (const TsEvaluation *evaluation, TsPart part);

/* For regression: how many of the part's rows lie in their intervals, or why there are none. */
char *ts_consequences_describe_intervals (const TsEvaluation *evaluation, int target);

/* NULL where percentages mean nothing. */
char *ts_consequences_describe_percentages (const TsErrorProfile *profile);
char *ts_consequences_describe_chronicle (const TsChronicle *chronicle);
