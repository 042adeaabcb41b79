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

static inline void
set_option (TsDocument *document, const char *name, const char *value)
{
  g_autoptr (GError) error = NULL;

  ts_document_set_option (document, name, value, &error);
  g_assert_no_error (error);
  settle (document);
}

static inline guint
count_runs (TsDocument *document)
{
  return g_list_model_get_n_items (ts_document_get_runs (document));
}

static inline TsRunRecord *
get_run (TsDocument *document, guint index)
{
  g_autoptr (TsRunRecord) run = g_list_model_get_item (ts_document_get_runs (document), index);

  g_assert_nonnull (run);
  return run;
}

/* As the window does. */
static inline void
save (TsDocument *document, const char *path)
{
  g_autoptr (TsProject) project = NULL;
  g_autoptr (GError) error = NULL;

  ts_document_keep_moment (document);
  while (!ts_document_is_up_to_date (document))
    g_main_context_iteration (NULL, TRUE);
  project = ts_document_dup_project (document);
  ts_project_write (project, path, NULL, &error);
  g_assert_no_error (error);
  ts_document_mark_saved (document, path, project->version, ts_document_get_revision (document));
}

static inline TsDocument *
open_model (const char *path)
{
  TsDocument *document = ts_document_new ();

  ts_document_set_pace (document, TS_PACE_UNLIMITED);
  ts_document_open_model (document, path, 0);
  settle (document);
  return document;
}

static inline void
wait_for_plane (TsDocument *document)
{
  settle (document);
  while (ts_document_get_plane (document) == NULL)
    g_main_context_iteration (NULL, TRUE);
}

static inline TsBoundary *
begin_drawing (TsDocument *document)
{
  TsBoundary *boundary;

  wait_for_plane (document);
  boundary = ts_boundary_new (ts_document_get_plane (document), NULL, 0, TS_DETAIL_LIVE, NULL);
  ts_document_draw_on (document, boundary);
  return boundary;
}
