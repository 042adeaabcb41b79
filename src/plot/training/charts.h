/* The charts of a run's gradients, of its rate, and of a sweep. */

#pragma once

#include "analysis/training/gradients.h"
#include "plot/cost/cost.h"
#include "plot/training/chart.h"
#include "run/trials/sweep.h"

TsChart *ts_chart_new_gradients (const TsGradients *gradients);

/* Of the run of @plot, over those of its earlier runs. */
TsChart *ts_chart_new_rate (const TsCostPlot *plot);

/* Point i lies at x = i, and those that are not done are left out. */
TsChart *ts_chart_new_sweep (const TsSweep *sweep);

/* "Learning Curve" or "Validation Curve". */
const char *ts_sweep_get_title (TsSetting over);
