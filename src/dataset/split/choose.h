/* Chooses the rule for a table: the one that its options ask for, or else the one that it shows a
 * need for. Saved runs do not rely on this. */

#pragma once

#include "dataset/split/rule.h"
#include "table/infer/data.h"
#include "table/row-set.h"

/* Fills the zeroed @rule, for the @rows that have a target. */
gboolean ts_split_rule_choose (TsSplitRule *rule, const TsData *data, TsRowSet rows,
                               GError **error);
