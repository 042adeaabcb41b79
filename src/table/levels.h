/* The distinct values of a column. Values are one level if they differ only in Unicode form, or in
 * how a number or a truth value is written: 1 and 1.0, TRUE and true. */

#pragma once

#include "table/cursor.h"
#include "table/row-set.h"

#define TS_LEVEL_MISSING (-2)
#define TS_LEVEL_MEMO_BITS 6

typedef struct
{
  char *name; /* as first written */
  char *key;
  gsize count;
  double number; /* or NAN */
} TsLevel;

typedef struct _TsLevels
{
  GArray *levels;    /* of TsLevel */
  GHashTable *index; /* from a key to its level's index plus one */
  GHashTable *loose; /* the same, ignoring letter case and a final full stop; or NULL */
  gboolean numbers_only;
  gsize missing;
} TsLevels;

/* A small cache from cells to levels, so that a repeated value is not hashed again. Zero it before
 * use. */
typedef struct
{
  const TsBlock *block;
  TsCell cells[1 << TS_LEVEL_MEMO_BITS];
  int levels[1 << TS_LEVEL_MEMO_BITS];
} TsLevelMemo;

TsLevels *ts_levels_new_from_names (const char *const *names, gboolean numbers_only);

/* In order of appearance. Stops once there are more than @limit. With @numbers_only, any other
 * cell counts as missing. */
TsLevels *ts_levels_collect (const TsTable *table, int column, TsRowSet rows, guint limit,
                             gboolean numbers_only);
void ts_levels_free (TsLevels *levels);

/* By value if all are numbers, else by code point; but the commonest first if there are more than
 * @most. */
void ts_levels_sort (TsLevels *levels, guint most);

/* From now on, a value with no exact match may match despite its letter case and a final full
 * stop. */
void ts_levels_loosen (TsLevels *levels);

/* What such values have in common. */
char *ts_levels_make_loose_key (const char *text);

/* Two levels that differ only in letter case or a final full stop, quoted for a message; or
 * NULL. */
char *ts_levels_quote_similar (const TsLevels *levels);

/* A level's index, TS_LEVEL_MISSING, or -1 if it is not there. @memo may be NULL. */
int ts_levels_find_cell (const TsLevels *levels, const TsCursor *cursor, int column,
                         TsLevelMemo *memo);
int ts_levels_find_text (const TsLevels *levels, const char *text);

/* ts_levels_find_cell() for each of @rows, as an array to free. */
int *ts_levels_find_rows (const TsTable *table, int column, const TsLevels *levels, TsRowSet rows);

static inline TsLevel *
ts_levels_get (const TsLevels *levels, guint index)
{
  return &g_array_index (levels->levels, TsLevel, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsLevels, ts_levels_free)
