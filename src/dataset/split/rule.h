/* Which rows must stay together when some are held out. A rule is chosen from the data and the
 * options, and a saved run records it, so that it gets the same rows whatever is chosen later. */

#pragma once

#include "base/json.h"

typedef enum
{
  TS_SPLIT_RANDOM,
  TS_SPLIT_TIME,
  TS_SPLIT_GROUP,
} TsSplitKind;

/* Owns its fields. Zeroed, it is the plain random split. */
typedef struct
{
  TsSplitKind kind;

  /* The identifier; or the time, from the year down. With none, time is the order of the rows. */
  GStrv columns;

  /* Unless NULL, copies stay together, and these are the columns in which they may differ. */
  GStrv copies_ignore;
} TsSplitRule;

/* "random", "time" or "group". */
const char *ts_split_kind_get_name (TsSplitKind kind);

/* FALSE, leaving @kind alone, for any other name or NULL. */
gboolean ts_split_kind_parse (const char *name, TsSplitKind *kind);

/* Replaces what @destination held. */
void ts_split_rule_copy (TsSplitRule *destination, const TsSplitRule *source);
void ts_split_rule_clear (TsSplitRule *rule);

json_t *ts_split_rule_to_json (const TsSplitRule *rule);

/* NULL gives the plain random split. FALSE if @json is not valid. */
gboolean ts_split_rule_from_json (TsSplitRule *rule, const json_t *json);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsSplitRule, ts_split_rule_clear)
