/* The steps by which ts_data_load() decides about a table, in the order they are taken. */

#pragma once

#include "base/warnings.h"
#include "table/infer/data.h"
#include "table/infer/survey.h"
#include "table/levels.h"

/* The most values that numbers may take and still pass for classes or categories. */
#define TS_FEW_VALUES 20

typedef struct
{
  TsData *data;
  TsCensus *censuses;
  guint *named;       /* for each column, a bit for each TsDataOption that names it */
  GPtrArray *similar; /* for each column, two of its values that are nearly the same, or NULL */
  GArray *targets;
  TsWarnings *warnings;
} TsDecisions;

/* Looks at one column only, so threads may each take some. Also marks a column that is of no use as
 * an input, with the reason. */
void ts_decide_type (const TsDecisions *decisions, int index);
gboolean ts_decide_roles (TsDecisions *decisions, GError **error);
gboolean ts_decide_task (TsDecisions *decisions, GError **error);
void ts_decide_warnings (TsDecisions *decisions);

/* Lets the later steps change a column's type. Takes over @reason. */
void ts_decisions_set_type (const TsDecisions *decisions, int index, TsColumnType type,
                            char *reason);

/* The rows whose targets are all known, in order, as an array to free. */
guint32 *ts_data_find_usable_rows (const TsData *data, gsize *n_rows);

/* Warnings that also apply to a file that a model reads. */
char *ts_describe_strays (const char *column, gsize n, const char *first, gsize row);
char *ts_describe_unusable_rows (gsize n);

/* Whether the user named @column in @option. */
static inline gboolean
ts_decisions_is_listed (const TsDecisions *decisions, TsDataOption option, int column)
{
  return (decisions->named[column] & 1 << option) != 0;
}

static inline TsRowSet
ts_decisions_get_rows (const TsDecisions *decisions)
{
  return (TsRowSet){ NULL, ts_table_count_rows (decisions->data->table) };
}
