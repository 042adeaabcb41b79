/* All the runs of one model file, as snapshots. */

#pragma once

#include "run/snapshot.h"

/* Owns its fields. Those that it shares with TsModelFile mean the same. */
typedef struct
{
  GPtrArray *snapshots; /* the oldest first; none has its dataset once read */
  GPtrArray *names;     /* those that the user gave, or NULL, in the same order */
  GArray *decisions;    /* of TsDecision: those of the snapshots, and last that of the next */
  guint chosen;
  TsSnapshot *next;
  TsSettings *pending;
  gboolean includes_data;
  gboolean is_private;
  char *version; /* identifies the file's contents when it was last read or written; or NULL */
} TsProject;

TsProject *ts_project_new (void);
void ts_project_free (TsProject *project);
void ts_project_add (TsProject *project, TsSnapshot *snapshot, const char *name);

/* That of snapshot @index, to read or to set; after the last one comes that of the next. */
TsDecision *ts_project_get_decision (const TsProject *project, guint index);

/* Whether a run's data is a copy of a file's rows, and so is saved only if data is included. */
gboolean ts_project_has_copied_rows (const TsProject *project);

/* @number picks the chosen run, from 1; 0 leaves that to the file. */
TsProject *ts_project_read (const char *path, int number, TsJob *job, GError **error);

/* Brings the version up to date. Fails with G_IO_ERROR_WRONG_ETAG, and writes nothing, if there is
 * a version and the file no longer has it. */
gboolean ts_project_write (TsProject *project, const char *path, TsJob *job, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsProject, ts_project_free)
