/* The base of a panel that explains the model on show. It asks its subclass what to explain, works
 * that out off the main thread, and offers a choice of class or target where there is one. */

#pragma once

#include "analysis/explain/crowd.h"
#include "app/widgets/plot-panel.h"

typedef struct
{
  TsModel *model;
  int answer;

  /* The subclass fills in what it needs. */
  int input;
  double *record;
  char *caption;
  TsTable *table; /* of the record; its rows stand in if the training data is gone */
} TsQuestion;

#define TS_TYPE_EXPLAIN_PANEL (ts_explain_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (TsExplainPanel, ts_explain_panel, TS, EXPLAIN_PANEL, TsPlotPanel)

struct _TsExplainPanelClass
{
  TsPlotPanelClass parent_class;

  /* Returns NULL, or else a few words on why there is nothing to ask. */
  const char *(*ask) (TsExplainPanel *self, TsQuestion *question);

  /* On another thread. The other three are given what it returns. */
  gpointer (*answer) (const TsQuestion *question, const TsCrowd *crowd, TsJob *job, GError **error);
  TsPlotFunc draw;
  char *(*summarize) (gconstpointer result);
  GDestroyNotify free_result;
};

/* The question has changed. */
void ts_explain_panel_refresh (gpointer panel);
