#include "base/text-rows.h"

GPtrArray *
ts_text_rows_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
}

static void
add_row (GPtrArray *rows, va_list cells, gboolean copy)
{
  GPtrArray *row = g_ptr_array_new ();

  for (char *cell; (cell = va_arg (cells, char *)) != NULL;)
    g_ptr_array_add (row, copy ? g_strdup (cell) : cell);
  g_ptr_array_add (row, NULL);
  g_ptr_array_add (rows, g_ptr_array_free (row, FALSE));
}

void
ts_text_rows_add (GPtrArray *rows, ...)
{
  va_list cells;

  va_start (cells, rows);
  add_row (rows, cells, TRUE);
  va_end (cells);
}

void
ts_text_rows_take (GPtrArray *rows, ...)
{
  va_list cells;

  va_start (cells, rows);
  add_row (rows, cells, FALSE);
  va_end (cells);
}

void
ts_text_rows_extend (GPtrArray *rows, GStrv cells)
{
  GStrv row = g_ptr_array_index (rows, rows->len - 1);
  guint n_old = g_strv_length (row);
  guint n_new = g_strv_length (cells) + 1;

  row = g_renew (char *, row, n_old + n_new);
  memcpy (row + n_old, cells, n_new * sizeof *cells);
  g_ptr_array_index (rows, rows->len - 1) = row;
  g_free (cells);
}
