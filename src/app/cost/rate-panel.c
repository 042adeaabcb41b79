#include "app/cost/rate-panel.h"

#include "app/cost/runs-menu.h"
#include "plot/training/charts.h"

#include <glib/gi18n.h>

struct _TsRatePanel
{
  TsChartPanel parent_instance;
};

G_DEFINE_FINAL_TYPE (TsRatePanel, ts_rate_panel, TS_TYPE_CHART_PANEL)

gboolean
ts_rate_panel_applies (TsDocument *document)
{
  return ts_document_get_snapshot (document) != NULL;
}

static const char *
describe_schedule (TsSchedule schedule)
{
  if (schedule == TS_SCHEDULE_CONSTANT)
    return _ ("Constant; the schedule is under Updates");
  if (schedule == TS_SCHEDULE_ADAPTIVE)
    return _ ("Grows while the cost falls, and is cut when it rises");
  return _ ("Falls as the epochs run out");
}

static void
update (TsRatePanel *self)
{
  g_autoptr (GArray) earlier = g_array_new (FALSE, FALSE, sizeof (TsCostRun));
  TsCostPlot plot = ts_runs_menu_describe (ts_panel_get_document (self), earlier);
  TsChart *chart = plot.snapshot != NULL ? ts_chart_new_rate (&plot) : NULL;

  ts_plot_panel_set_caption (self, chart != NULL && chart->placeholder == NULL
                                       ? describe_schedule (plot.snapshot->model->settings.schedule)
                                       : NULL);
  ts_chart_panel_show (self, chart);
}

static void
ts_rate_panel_class_init (TsRatePanelClass *klass)
{
  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));
}

static void
ts_rate_panel_init (TsRatePanel *self)
{
}
