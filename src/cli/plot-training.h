/* What `plot` needs for the views of how a run went. A model file holds only the ends of a run, so
 * these train it again, and Ctrl+C cancels them. */

#pragma once

#include "analysis/training/surface.h"
#include "model/file/model-file.h"
#include "plot/training/chart.h"

TsChart *ts_plot_chart_gradients (const TsStoredRun *run, TsDataset *dataset, GError **error);

/* With the other runs of the file at @path. @weights is the value of --weights, or NULL. */
TsSurface *ts_plot_survey_surface (const char *path, int run_number, TsDataset *dataset,
                                   const char *weights, GError **error);
