/* The steps by which ts_data_load() decides about a table, in the order they are taken. */

#pragma once

#include "base/warnings.h"
#include "table/infer/data.h"
#include "table/infer/record.h"
#include "table/infer/survey.h"
#include "table/levels.h"

/* The most values that numbers may take and still pass for classes or categories. */
#define TS_FEW_VALUES 20

/* What one step finds out about a column for a later one. */
typedef struct
{
  const TsRecordedColumn *recorded; /* or NULL */
  gsize doubtful_row;               /* from 1, if the order of its dates is still open */
  gboolean shows_order;
  gboolean has_suffixes;
  gboolean is_converted; /* the table has its quantities as values */
  gboolean mixes_percentages;
  gboolean guessed_mark;
  gboolean is_passed_over; /* as the target, with a warning */
  char *rival_units;       /* quoted, if they keep it from being numbers */
  char *similar;           /* two of its values that are nearly the same and stay apart */
  char *details;           /* sentences to follow the reason for its type */
  char *warning;
} TsColumnNotes;

typedef struct
{
  TsData *data;
  const TsRecord *record; /* or NULL */
  TsCensus *censuses;     /* of the data's table, as far as it has been read */
  guint *named;           /* for each column, a bit for each TsDataOption that names it */
  TsColumnNotes *notes;
  GHashTable **spellings; /* for each column, as in spellings.h */
  char separator;
  char decimal_mark;     /* that the table's plain numbers show, or 0 */
  TsReading known_codes; /* those that some column has shown to be codes */
  GArray *targets;
  TsWarnings *warnings;
} TsDecisions;

/* These look at one column only, so threads may each take some. The readings are applied to the
 * table after the first, and again after the last. */
void ts_decide_reading (const TsDecisions *decisions, int index);
/* Also marks a column that is of no use as an input, with the reason. */
void ts_decide_type (const TsDecisions *decisions, int index);
void ts_decide_codes (const TsDecisions *decisions, int index);
void ts_decisions_count_codes (const TsDecisions *decisions, int index);

/* Lets one column of dates settle the order for the others. */
void ts_decide_date_orders (const TsDecisions *decisions);
gboolean ts_decide_roles (TsDecisions *decisions, GError **error);
/* Whether some target is ticked or left empty. Its reading then has to be applied. */
gboolean ts_decide_ticks (const TsDecisions *decisions);
gboolean ts_decide_left_out (TsDecisions *decisions, TsJob *job, GError **error);
gboolean ts_decide_task (TsDecisions *decisions, GError **error);
void ts_decide_counter (const TsDecisions *decisions);
gboolean ts_decisions_check_date_orders (const TsDecisions *decisions, GError **error);
void ts_decide_warnings (TsDecisions *decisions);

/* The target's column, with a static @reason; or −1. */
int ts_guess_target (TsDecisions *decisions, const char **reason, GError **error);

/* Why a target's few whole numbers, whose @levels are sorted, are an amount; NULL for classes. */
const char *ts_explain_amount (const TsDecisions *decisions, int index, const TsLevels *levels);

/* By its digits alone. */
gboolean ts_looks_like_code (double value);

/* Takes over @sentence. */
void ts_column_notes_add (TsColumnNotes *notes, char *sentence);

/* A sample of rows in which the column is mostly not missing. Free @storage afterwards. */
TsRowSet ts_decisions_sample_known_rows (const TsDecisions *decisions, int index,
                                         guint32 **storage);

/* Brings the column's counts up to date with its census. */
void ts_decisions_update_column (const TsDecisions *decisions, int index);

/* Lets the later steps change a column's type. Takes over @reason. */
void ts_decisions_set_type (const TsDecisions *decisions, int index, TsColumnType type,
                            char *reason);

/* The kept rows whose targets are all known, in order, as an array to free. */
guint32 *ts_data_find_usable_rows (const TsData *data, gsize *n_rows);

/* Warnings that also apply to a file that a model reads. */
char *ts_describe_strays (const char *column, const TsReading *reading, gsize n, const char *first,
                          gsize row);
char *ts_describe_unusable_rows (gsize n);

/* Whether the user named @column in @option. */
static inline gboolean
ts_decisions_is_listed (const TsDecisions *decisions, TsDataOption option, int column)
{
  return (decisions->named[column] & 1 << option) != 0;
}

static inline TsDeclaredColumn
ts_decisions_get_declared (const TsDecisions *decisions, int column)
{
  return ts_table_get_declarations (decisions->data->table)->columns[column];
}

static inline TsRowSet
ts_decisions_get_rows (const TsDecisions *decisions)
{
  return decisions->data->kept;
}

static inline gboolean
ts_decisions_is_empty (const TsDecisions *decisions, int index)
{
  return decisions->censuses[index].missing == decisions->data->kept.n;
}

/* Nine in ten, or all but one. */
static inline gboolean
ts_is_mostly (gsize good, gsize bad)
{
  return good > 0 && (bad <= (good > 1) || good >= 9 * bad);
}
