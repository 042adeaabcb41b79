/* The base of every page and panel: a bin that is handed the window's document. */

#pragma once

#include "app/widgets/widget.h"
#include "base/counted.h"
#include "base/worker.h"
#include "document/document.h"

#include <adwaita.h>

#define TS_TYPE_PANEL (ts_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (TsPanel, ts_panel, TS, PANEL, AdwBin)

typedef struct
{
  const char *signal;
  void (*func) (TsPanel *self);
} TsFollowed;

struct _TsPanelClass
{
  AdwBinClass parent_class;

  /* Called once, when the "document" property is set: the place to connect to its signals.
   * May be NULL. */
  void (*attach) (TsPanel *self, TsDocument *document);

  TsFollowed *followed;
  int n_followed;
};

TsDocument *ts_panel_get_document (gpointer panel);

/* A worker that delivers to @panel, and ends when the panel is disposed of. */
TsWorker *ts_panel_add_worker (gpointer panel, const TsWorkerClass *worker_class);

/* Calls @func now and after each of the document's @signal, such as "notify::model", but only while
 * the panel is on screen; one that was hidden catches up when it is shown. */
void ts_panel_follow (TsPanel *self, const char *signal, void (*func) (TsPanel *self));

/* Has every panel of a class follow @signal so, once it has its document. */
void ts_panel_class_follow (gpointer klass, const char *signal, GCallback func);
