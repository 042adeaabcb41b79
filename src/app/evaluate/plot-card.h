/* A card with a heading and a plot. Its properties are the "title", a dim "hint" beside that,
 * "controls" for the header, and a "placeholder" for while there is nothing to plot. */

#pragma once

#include "app/widgets/job-bar.h"
#include "app/widgets/plot-view.h"

#define TS_TYPE_PLOT_CARD (ts_plot_card_get_type ())
G_DECLARE_DERIVABLE_TYPE (TsPlotCard, ts_plot_card, TS, PLOT_CARD, AdwBin)

struct _TsPlotCardClass
{
  AdwBinClass parent_class;
};

TsPlotView *ts_plot_card_get_view (TsPlotCard *self);
TsJobBar *ts_plot_card_get_job_bar (TsPlotCard *self);

/* Makes the title a button that opens @menu; or, for NULL, plain again. */
void ts_plot_card_set_switch (TsPlotCard *self, GMenuModel *menu);

/* Draws @plot from now on, and takes @summary. With a NULL @plot, it shows the placeholder. */
void ts_plot_card_show (TsPlotCard *self, TsPlotFunc plot, gpointer data, char *summary);
