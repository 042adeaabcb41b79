#include "plot/cost/cost.h"
#include "plot/image.h"
#include "plot/pixel.h"
#include "support/support.h"

#include <math.h>

#define WIDTH 680
#define HEIGHT 130

static TsPalette palette;

/* Whether something much darker than the grid lies at this point of the plot. */
static gboolean
has_training_ink (TsCostPlot *plot, double epoch, double cost)
{
  g_autoptr (cairo_surface_t) image =
      ts_image_render (ts_cost_plot_draw, plot, WIDTH, HEIGHT, 1, &palette);
  TsAxes axes = ts_cost_plot_lay_out (plot, &palette, WIDTH, HEIGHT);
  guint32 pixel = get_pixel (image, ts_axes_map_x (&axes, epoch), ts_axes_map_y (&axes, cost));

  return ((pixel >> 16) & 0xff) < 170;
}

static void
test_spike_in_a_million (void)
{
  g_autoptr (TsSnapshot) trained = ts_test_train ("sample:xor", "--epochs 0");
  g_autoptr (TsHistory) history = ts_history_new ();
  TsSnapshot snapshot = *trained;
  TsCostPlot plot = { &snapshot };

  for (int epoch = 0; epoch <= 1000000; epoch++)
    ts_history_append (history, epoch, epoch == 600500 ? 0.9 : 0.2, NAN);
  snapshot.history = history;

  g_assert_true (has_training_ink (&plot, 600500, 0.8));
  g_assert_true (has_training_ink (&plot, 300000, 0.2));
  g_assert_false (has_training_ink (&plot, 300000, 0.8));
}

static void
test_axes_hold_still (void)
{
  g_autoptr (TsTraining) training = ts_test_prepare ("sample:xor", "--recipe accumulated-bp");
  TsAxes before = { 0 };
  int changes = 0;

  for (int epoch = 1; epoch <= 1000; epoch++)
    {
      g_autoptr (TsSnapshot) snapshot = NULL;
      TsAxes axes;

      ts_training_advance (training, epoch);
      snapshot = ts_training_take_snapshot (training, TRUE);
      axes = ts_cost_plot_lay_out (&(TsCostPlot){ snapshot }, &palette, WIDTH, HEIGHT);
      g_assert_cmpfloat (axes.x.max, >=, epoch);
      g_assert_cmpfloat (axes.y.max, >=, snapshot->initial_cost);
      changes += axes.x.max != before.x.max || axes.y.max != before.y.max;
      before = axes;
    }
  g_assert_cmpint (changes, ==, 7); /* 10, 20, 50, 100, 200, 500, 1000 */
}

static void
test_earlier_runs (void)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:and", "--recipe batch-descent");
  g_autoptr (TsHistory) diverged = ts_history_new ();
  TsCostPlot plot = { snapshot, &(TsCostRun){ "Rate 1000", diverged }, 1 };
  TsAxes axes;

  for (int epoch = 0; epoch <= 80; epoch++)
    ts_history_append (diverged, epoch, pow (2, epoch), NAN);

  axes = ts_cost_plot_lay_out (&plot, &palette, WIDTH, HEIGHT);
  g_assert_cmpfloat (axes.x.max, ==, 80);
  g_assert_cmpfloat (axes.y.max, <=, 3);
  g_assert_true (has_training_ink (&plot, 30, snapshot->history->points[30].cost));

  for (int epoch = 81; epoch <= 10000; epoch++)
    ts_history_append (diverged, epoch, 1, NAN);
  g_assert_cmpfloat (ts_cost_plot_lay_out (&plot, &palette, WIDTH, HEIGHT).x.max, ==, 5 * 50);
}

static void
draw_everything (cairo_t *cr, double width, double height, const TsPalette *colors, gpointer plot)
{
  TsAxes axes = ts_cost_plot_lay_out (plot, colors, width, height);

  ts_cost_plot_draw (cr, width, height, colors, plot);
  ts_cost_plot_draw_playhead (plot, cr, colors, &axes, 0);
  ts_cost_plot_draw_readout (plot, cr, colors, &axes, 3);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  g_assert_true (isfinite (axes.y.min) && isfinite (axes.y.max) && axes.y.min < axes.y.max);
}

static void
test_odd_runs (void)
{
  static const char *const runs[][2] = {
    { "sample:xor", "--epochs 0" },
    { "sample:and", "--recipe perceptron" },
    { "sample:auto-mpg", "--recipe batch-descent --validation 0.2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (TsSnapshot) snapshot = ts_test_train (runs[i][0], runs[i][1]);

      for (int variant = 0; variant < 4; variant++)
        cairo_surface_destroy (
            ts_image_render (draw_everything, &(TsCostPlot){ snapshot, .logarithmic = variant & 1 },
                             variant < 2 ? WIDTH : 9, variant < 2 ? HEIGHT : 9, 1, &palette));
    }
}

static void
test_summary (void)
{
  g_autoptr (TsSnapshot) snapshot =
      ts_test_train ("sample:xor", "--recipe batch-descent --init zeros");
  g_autofree char *summary = ts_cost_plot_summarize (&(TsCostPlot){ snapshot });

  g_assert_cmpstr (summary, ==, "The cost went from 0.693 to 0.693 by epoch 50.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  palette = ts_palette_get (FALSE, FALSE);
  g_test_add_func ("/cost/spike-in-a-million", test_spike_in_a_million);
  g_test_add_func ("/cost/axes-hold-still", test_axes_hold_still);
  g_test_add_func ("/cost/earlier-runs", test_earlier_runs);
  g_test_add_func ("/cost/odd-runs", test_odd_runs);
  g_test_add_func ("/cost/summary", test_summary);
  return g_test_run ();
}
