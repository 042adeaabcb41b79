#include "plot/runs/curves.h"

#include <math.h>

static void
test_readout (void)
{
  TsPalette palette = ts_palette_get (FALSE, FALSE);
  g_autoptr (TsHistory) history = ts_history_new ();
  TsCurvesRun runs[] = { { "A", history, 1 }, { "Faint", history, 2, TRUE } };
  TsCurvesPlot plot = { runs, 2, TS_MEASURE_UPDATES };
  g_autofree char *text = NULL;
  TsAxes axes;

  for (gint64 epoch = 0; epoch <= 4; epoch++)
    {
      TsHistoryPoint *point = ts_history_append (history, epoch, 9, 0.75);

      point->loss = 1 / (float) (epoch + 1);
      point->updates = 10 * epoch;
      point->seconds = NAN;
    }
  ts_history_mark (history, 3, "Rate 1", NULL);

  axes = ts_curves_plot_lay_out (&plot, &palette, 600, 300);
  text = ts_curves_plot_read (&plot, &axes, ts_axes_map_x (&axes, 30));
  g_assert_cmpstr (text, ==,
                   "Updates: 30\nA: training loss 0.25, validation loss 0.75\n    ◆ Rate 1");
  g_assert_cmpfloat (axes.x.max, ==, 40);
  g_assert_cmpfloat (axes.y.max, <, 2);
  g_assert_false (ts_curves_can_place (history, TS_MEASURE_SECONDS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/curves/readout", test_readout);
  return g_test_run ();
}
