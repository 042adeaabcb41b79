/* The input is a file in one of the formats that are read in this process: .npy, idx, Octave's
 * text, ARFF, Orange's .tab and LIBSVM. Whatever is accepted must be UTF-8 throughout. */

#include "fuzz/fuzz.h"
#include "table/formats/registry.h"

#define CHECKED_ROWS 20

int
LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size)
{
  g_autoptr (GBytes) file = g_bytes_new (bytes, size);
  g_autoptr (TsSource) source = ts_source_new_for_text ("table", file);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsTable) table = ts_table_read (source, &(TsDataOptions){ 0 }, NULL, &error);

  if (!ts_fuzz_check (table != NULL, &error))
    return 0;
  for (int column = 0; column < ts_table_count_columns (table); column++)
    {
      g_assert_true (g_utf8_validate (ts_table_get_column_name (table, column), -1, NULL));
      for (gsize row = 0; row < MIN (ts_table_count_rows (table), CHECKED_ROWS); row++)
        {
          g_autofree char *cell = ts_table_dup_text (table, row, column);

          g_assert_true (g_utf8_validate (cell, -1, NULL));
        }
    }
  return 0;
}
