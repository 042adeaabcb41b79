/* A copy of a document's unsaved runs in the user's state folder, kept up to date in the
 * background, so that they outlast a kill, a crash or logging out. */

#pragma once

#include "document/document.h"

typedef struct _TsDraft TsDraft;

/* A draft whose window is gone. While it is held, no other window is offered it. */
typedef struct
{
  char *title;
  guint n_runs;
  GDateTime *written;

  /* Private. */
  char *stem;
  int lock;
  char *path;
  char *version;
} TsOrphan;

/* The file is removed whenever @document has nothing unsaved. Does not hold @document. */
TsDraft *ts_draft_new (TsDocument *document);
void ts_draft_free (TsDraft *draft);

/* Frees @draft, but first writes it and leaves it for the next start. Blocks. */
void ts_draft_leave (TsDraft *draft);

/* Opens @orphan, which it takes, in the draft's document. It stays on disk if that fails. */
void ts_draft_recover (TsDraft *draft, TsOrphan *orphan);

/* Of TsOrphan. */
GPtrArray *ts_orphans_find (void);
void ts_orphan_free (TsOrphan *orphan);
void ts_orphan_discard (TsOrphan *orphan);
