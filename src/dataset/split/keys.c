#include "dataset/split/keys.h"

#include "base/parallel.h"
#include "table/cursor.h"

#include <math.h>

#define CELLS_PER_TASK 500000
#define LARGEST_EXACT_WHOLE 1e15
#define LOOK_AHEAD 16

/* The finaliser of SplitMix64. */
guint64
ts_key_mix (guint64 number)
{
  number += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  number = (number ^ number >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  number = (number ^ number >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return number ^ number >> 31;
}

static guint64
make_key (const TsCursor *cursor, int column)
{
  double number = ts_cursor_get_number (cursor, column) + 0.0;
  char buffer[TS_CELL_TEXT_SIZE];
  guint64 key = 0;

  if (ts_cursor_get_form (cursor, column) == TS_FORM_MISSING)
    return TS_KEY_MISSING;
  if (fabs (number) < LARGEST_EXACT_WHOLE)
    memcpy (&key, &number, sizeof key);
  else
    for (const char *p = ts_cursor_get_text (cursor, column, buffer); *p != '\0'; p++)
      key = (key ^ (guchar) *p) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return ts_key_mix (key);
}

guint64 *
ts_keys_new_for_column (const TsTable *table, int column, TsRowSet rows)
{
  guint64 *keys = g_new (guint64, rows.n);
  TsCursor cursor = { table };

  for (gsize i = 0; i < rows.n; i++)
    keys[i] = make_key (ts_cursor_seek (&cursor, ts_row_set_get (rows, i)), column);
  return keys;
}

typedef struct
{
  const TsTable *table;
  TsRowSet rows;
  gsize rows_per_task;
  const guint64 *factors; /* of each column; 0 leaves it out */
  guint64 *keys;
} Hashing;

static void
hash_rows (gsize task, gpointer data)
{
  const Hashing *hashing = data;
  int width = ts_table_count_columns (hashing->table);
  gsize end = MIN (hashing->rows.n, (task + 1) * hashing->rows_per_task);
  TsCursor cursor = { hashing->table };

  for (gsize i = task * hashing->rows_per_task; i < end; i++)
    {
      const TsCell *cells = ts_cursor_seek (&cursor, ts_row_set_get (hashing->rows, i))->cells;
      guint64 key = 0;
      TsCell flags = 0;

      for (int column = 0; column < width; column++)
        {
          key += hashing->factors[column] * cells[column];
          flags |= cells[column];
        }
      /* A word's cell is only an index into its block, so its key takes the cell's place. */
      for (int column = 0; column < width && (flags & TS_CELL_WORD); column++)
        if ((cells[column] & TS_CELL_WORD) && hashing->factors[column] != 0)
          key += hashing->factors[column] * (make_key (&cursor, column) - 1 - cells[column]);
      hashing->keys[i] = ts_key_mix (key);
    }
}

guint64 *
ts_keys_new_for_rows (const TsTable *table, const gboolean *compared, TsRowSet rows)
{
  int width = ts_table_count_columns (table);
  g_autofree guint64 *factors = g_new (guint64, width);
  Hashing hashing = { table, rows, CELLS_PER_TASK / width, factors, g_new (guint64, rows.n) };

  for (int column = 0; column < width; column++)
    factors[column] = compared[column] ? ts_key_mix (column) | 1 : 0;
  ts_parallel_run (rows.n / hashing.rows_per_task + 1, hash_rows, &hashing, NULL, 0, 0, NULL);
  return hashing.keys;
}

guint32 *
ts_keys_find_leaders (const guint64 *keys, gsize n)
{
  gsize mask = ((gsize) 1 << g_bit_storage (n + n / 2)) - 1;
  g_autofree guint32 *slots = g_new0 (guint32, mask + 1); /* an index plus one */
  guint32 *leaders = g_new (guint32, n);

  for (gsize i = 0; i < n; i++)
    {
      gsize slot = keys[i] & mask;

      __builtin_prefetch (slots + (keys[MIN (i + LOOK_AHEAD, n - 1)] & mask));
      while (slots[slot] != 0 && keys[slots[slot] - 1] != keys[i])
        slot = (slot + 1) & mask;
      if (slots[slot] == 0)
        slots[slot] = i + 1;
      leaders[i] = slots[slot] - 1;
    }
  return leaders;
}

guint32 *
ts_keys_group_rows (const TsTable *table, int column, TsRowSet rows)
{
  g_autofree guint64 *keys = ts_keys_new_for_column (table, column, rows);
  guint32 *leaders = ts_keys_find_leaders (keys, rows.n);

  for (gsize i = 0; i < rows.n; i++)
    if (keys[i] == TS_KEY_MISSING)
      leaders[i] = i;
  return leaders;
}
