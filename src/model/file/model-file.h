/* The .theta file: runs, each with its model, where its data came from, and its state. */

#pragma once

#include "model/file/model-file-error.h"
#include "model/file/origin.h"

#define TS_MODEL_FILE_SUFFIX ".theta"

typedef struct
{
  TsModel *model;
  TsOrigin *origin;
  json_t *state; /* read and written by run/saved-run.h */
} TsStoredRun;

typedef struct
{
  GPtrArray *runs;     /* of TsStoredRun, the oldest first; never empty once read */
  guint chosen;        /* the run that the file predicts with */
  TsStoredRun *next;   /* the untrained network that was on show, or NULL */
  TsSettings *pending; /* settings that the run on show had yet to train with, or NULL */
  gboolean includes_data;
  gboolean is_private; /* a draft, which includes just the data that no file holds */
} TsModelFile;

/* By its suffix or, since -o takes any name, by its first bytes. */
gboolean ts_model_file_is_model (const char *path);

TsModelFile *ts_model_file_new (void);
void ts_model_file_free (TsModelFile *file);
TsModelFile *ts_model_file_read (const char *path, TsJob *job, GError **error);

/* @path, which may be NULL, is only where to look for the data from. */
TsModelFile *ts_model_file_parse (GBytes *text, const char *path, GError **error);

/* Atomic, and refuses to replace the data's own file. */
gboolean ts_model_file_write (const TsModelFile *file, const char *path, TsJob *job,
                              GError **error);

/* Makes run @number, counted from 1, the chosen one; 0 leaves the choice as it is. */
gboolean ts_model_file_choose (TsModelFile *file, int number, GError **error);

/* One run of a file, by its @number as above. */
TsStoredRun *ts_stored_run_read (const char *path, int number, GError **error);
void ts_stored_run_free (TsStoredRun *run);

/* Gives its model another decision, or none for NULL. */
void ts_stored_run_decide (TsStoredRun *run, const TsDecision *decision);

/* Lays what a command line has @given over its decision. Fails if the model cannot follow that. */
gboolean ts_stored_run_overlay (TsStoredRun *run, const TsDecision *given, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsModelFile, ts_model_file_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsStoredRun, ts_stored_run_free)
