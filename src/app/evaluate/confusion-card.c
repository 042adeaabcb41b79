#include "app/evaluate/confusion-card.h"

#include "app/evaluate/cell-cursor.h"
#include "app/evaluate/rows-window.h"
#include "base/counted.h"
#include "plot/evaluate/confusion.h"

struct _TsConfusionCard
{
  TsPlotCard parent_instance;

  TsEvaluation *evaluation;
  TsConfusionPlot plot;
};

G_DEFINE_FINAL_TYPE (TsConfusionCard, ts_confusion_card, TS_TYPE_PLOT_CARD)

void
ts_confusion_card_set_evaluation (TsConfusionCard *self, TsEvaluation *evaluation)
{
  ts_set_counted (&self->evaluation, evaluation, ts_evaluation);
  if (evaluation == NULL)
    {
      ts_plot_card_show (TS_PLOT_CARD (self), NULL, NULL, NULL);
      return;
    }

  ts_confusion_plot_init (&self->plot, evaluation->scores[evaluation->part],
                          evaluation->model->encoder);
  ts_plot_card_show (TS_PLOT_CARD (self), ts_confusion_plot_draw, &self->plot,
                     ts_confusion_plot_summarize (&self->plot));
}

static TsConfusionLayout
get_layout (TsConfusionCard *self)
{
  TsPlotView *view = ts_plot_card_get_view (TS_PLOT_CARD (self));

  if (self->evaluation == NULL)
    return (TsConfusionLayout){ 0 };
  return ts_confusion_plot_lay_out (&self->plot, gtk_widget_get_width (GTK_WIDGET (view)),
                                    gtk_widget_get_height (GTK_WIDGET (view)),
                                    ts_plot_view_get_palette (view));
}

static TsCellGrid
lay_out_cells (gpointer owner)
{
  TsConfusionLayout layout = get_layout (owner);

  return (TsCellGrid){ layout.grid, layout.n, layout.n };
}

static char *
describe_cell (gpointer owner, int column, int row)
{
  TsConfusionCard *self = owner;
  TsConfusionLayout layout = get_layout (self);

  return ts_confusion_plot_describe_cell (&self->plot, layout.classes[row], layout.classes[column]);
}

static void
show_rows (gpointer owner, int column, int row)
{
  TsConfusionCard *self = owner;
  TsConfusionLayout layout = get_layout (self);
  int actual = layout.classes[row], predicted = layout.classes[column];

  if (self->plot.score->confusion[actual * self->plot.score->n_classes + predicted] > 0)
    ts_rows_window_present (owner, self->evaluation, actual, predicted);
  else
    gtk_widget_error_bell (owner);
}

static void
ts_confusion_card_finalize (GObject *object)
{
  g_clear_pointer (&TS_CONFUSION_CARD (object)->evaluation, ts_evaluation_unref);
  G_OBJECT_CLASS (ts_confusion_card_parent_class)->finalize (object);
}

static void
ts_confusion_card_class_init (TsConfusionCardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_confusion_card_finalize;
}

static void
ts_confusion_card_init (TsConfusionCard *self)
{
  static const TsCellCursorClass cursor = { lay_out_cells, describe_cell, show_rows };

  ts_cell_cursor_attach (ts_plot_card_get_view (TS_PLOT_CARD (self)), &cursor, self);
}
