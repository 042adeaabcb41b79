/* The edits of a document that can be undone and redone. Each is kept as how things stood on its
 * other side, so undoing and redoing are the same exchange. */

#pragma once

#include "document/stage.h"

typedef enum
{
  TS_EDIT_SETTINGS,
  TS_EDIT_COLUMNS,
  TS_EDIT_POINTS,
  TS_EDIT_SAMPLE, /* its noise or size */
  TS_EDIT_WEIGHT,
  TS_EDIT_DELETE,
  TS_EDIT_RENAME,
  TS_EDIT_DECIDE,
} TsEditKind;

/* Owns its fields. */
typedef struct
{
  TsEditKind kind;
  TsRunRecord *run;   /* on show on the other side; or a run with only a plan for a blank canvas */
  TsRunRecord *after; /* on show on this side */
  TsSettings settings;
  TsSketch *sketch; /* may be NULL */
  guint stroke;
  GPtrArray *subjects; /* the runs that were deleted, renamed or given a decision */
  char *name;
  TsDecision decision;
  gboolean slides; /* it is one move of a slider */
  gint64 made_at;
} TsEdit;

/* Zeroed at first. The newest edit is at the head of each queue. */
typedef struct
{
  GQueue done;
  GQueue undone;
  guint n_moves; /* edits made, undone and redone so far */
} TsUndo;

void ts_undo_clear (TsUndo *undo);

/* Every edit of @stage stands between these two. Ending takes @edit, deletes or renames its
 * subjects, and forgets what was undone. The moves of one slider make one edit. */
TsEdit *ts_edit_begin (const TsStage *stage, TsEditKind kind);
void ts_edit_end (TsEdit *edit, TsStage *stage, TsUndo *undo);
void ts_edit_free (TsEdit *edit);

/* Undoes an edit if @back, or else redoes one. */
gboolean ts_undo_can_move (const TsUndo *undo, const TsStage *stage, gboolean back);
void ts_undo_move (TsUndo *undo, TsStage *stage, gboolean back);

/* The wanted run could not be made, so the edits that asked for it are taken back. */
void ts_undo_abandon (TsUndo *undo, TsStage *stage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsEdit, ts_edit_free)
