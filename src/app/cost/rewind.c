#include "app/cost/rewind.h"

#include <math.h>

#define PAGE 10

gboolean
ts_rewind_is_possible (const TsSnapshot *snapshot)
{
  return snapshot != NULL && snapshot->epoch > 0 && snapshot->timeline != NULL
         && snapshot->timeline->len > 0;
}

static void
show (TsDocument *document, TsCheckpoint *checkpoint)
{
  gboolean earlier =
      checkpoint != NULL && checkpoint->state.epoch < ts_document_get_snapshot (document)->epoch;

  ts_document_show_checkpoint (document, earlier ? checkpoint : NULL);
}

void
ts_rewind_to (TsDocument *document, double epoch)
{
  const TsSnapshot *snapshot = ts_document_get_snapshot (document);

  if (ts_rewind_is_possible (snapshot))
    show (document,
          ts_snapshot_find_checkpoint (snapshot, llround (CLAMP (epoch, 0, snapshot->epoch))));
}

/* The newest weights count as one place past the checkpoints that are older than they. */
void
ts_rewind_by (TsDocument *document, int steps)
{
  const TsSnapshot *snapshot = ts_document_get_snapshot (document);
  TsCheckpoint **checkpoints;
  int place = 0;

  if (!ts_rewind_is_possible (snapshot))
    return;

  checkpoints = (TsCheckpoint **) snapshot->timeline->pdata;
  while (place < (int) snapshot->timeline->len
         && checkpoints[place]->state.epoch < ts_document_get_epoch (document))
    place++;
  place = MAX (place + steps, 0);
  show (document, place < (int) snapshot->timeline->len ? checkpoints[place] : NULL);
}

gboolean
ts_rewind_by_key (TsDocument *document, guint key, GdkModifierType state)
{
  int steps = (key == GDK_KEY_Right) - (key == GDK_KEY_Left)
              + PAGE * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));

  if ((state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return FALSE;
  if (key == GDK_KEY_Home || key == GDK_KEY_End)
    ts_rewind_to (document, key == GDK_KEY_Home ? 0 : INFINITY);
  else if (steps != 0)
    ts_rewind_by (document, steps);
  return steps != 0 || key == GDK_KEY_Home || key == GDK_KEY_End;
}
