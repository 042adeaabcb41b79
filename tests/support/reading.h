/* Tables from text, for the tests in this folder. Options are written "header=no skip=2". */

#pragma once

#include "base/error.h"
#include "support/support.h"
#include "table/formats/registry.h"

#define assert_contains(text, part)                                                                \
  g_assert_cmpstr (strstr (text, part) != NULL ? (part) : (text), ==, part)

static inline TsSource *
create_source (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return ts_source_new_for_text ("test", bytes);
}

static inline void
parse_options (const char *text, TsDataOptions *options)
{
  g_auto (GStrv) words = g_strsplit (text != NULL ? text : "", " ", -1);

  for (char **word = words; *word != NULL; word++)
    {
      g_auto (GStrv) pair = g_strsplit (*word, "=", 2);
      TsDataOption option = 0;

      while (!g_str_equal (ts_data_option_get_spec (option)->name, pair[0]))
        g_assert_cmpint (++option, <, TS_N_DATA_OPTIONS);
      g_assert_true (ts_data_options_set (options, option, pair[1], NULL));
    }
}

static inline TsTable *
try_reading (const char *text, const char *option_text, GError **error)
{
  g_autoptr (TsSource) source = create_source (text);
  g_auto (TsDataOptions) options = { 0 };

  parse_options (option_text, &options);
  return ts_table_read (source, &options, NULL, error);
}

static inline TsData *
try_loading (const char *text, const char *option_text, GError **error)
{
  g_autoptr (TsSource) source = create_source (text);
  g_auto (TsDataOptions) options = { 0 };

  parse_options (option_text, &options);
  return ts_data_load (source, &options, NULL, error);
}

static inline TsData *
load (const char *text, const char *option_text)
{
  g_autoptr (GError) error = NULL;
  TsData *data = try_loading (text, option_text, &error);

  g_assert_no_error (error);
  return data;
}

static inline TsDataset *
prepare (const char *text, const char *option_text, TsPreparation preparation)
{
  g_autoptr (TsData) data = load (text, option_text);
  g_autoptr (GError) error = NULL;
  TsDataset *dataset = ts_dataset_new (data, &preparation, NULL, &error);

  g_assert_no_error (error);
  return dataset;
}

/* @header, then @n rows of @format, whose %1$d counts from 1 and whose %2$d is 0 and 1 in turn. */
static inline char *
repeat_rows (const char *header, const char *format, int n)
{
  GString *text = g_string_new (header);

  for (int i = 0; i < n; i++)
    g_string_append_printf (text, format, i + 1, i % 2);
  return g_string_free (text, FALSE);
}
