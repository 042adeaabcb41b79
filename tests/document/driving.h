/* Drives a document with no window. Everything here aborts the test on failure. */

#pragma once

#include "base/worker.h"
#include "document/document.h"
#include "run/run.h"
#include "support/support.h"

static inline void
settle (TsDocument *document)
{
  while (!ts_document_is_at_rest (document))
    g_main_context_iteration (NULL, TRUE);
}

static inline TsDocument *
open_document (const char *location, const char *arguments)
{
  TsDocument *document = ts_document_new ();
  g_autoptr (TsSource) source = ts_source_new (location);
  g_auto (TsOptions) options;

  ts_test_parse_options (&options, arguments);
  ts_document_set_pace (document, TS_PACE_UNLIMITED);
  ts_document_open_with (document, source, &options);
  settle (document);
  return document;
}

static inline void
open_location (TsDocument *document, const char *location)
{
  g_autoptr (TsSource) source = ts_source_new (location);

  ts_document_open (document, source, NULL);
}

static inline void
close_document (TsDocument *document)
{
  g_assert_finalize_object (document);
  ts_worker_join_all ();
  ts_run_join_all ();
}

static inline void
train (TsDocument *document)
{
  ts_document_set_playing (document, TRUE);
  settle (document);
}

static inline void
set_setting (TsDocument *document, TsSetting setting, const char *value)
{
  TsSettings settings = *ts_document_get_settings (document);
  g_autoptr (GError) error = NULL;

  if (ts_settings_set (&settings, setting, value, &error))
    ts_document_set_settings (document, &settings, &error);
  g_assert_no_error (error);
  settle (document);
}
