#include "app/evaluate/fit-card.h"

#include "app/sidebar/drop-down.h"
#include "app/widgets/widget.h"
#include "plot/evaluate/fit.h"

#include <glib/gi18n.h>

#define TARGETS_WIDTH 140

struct _TsFitCard
{
  TsPlotCard parent_instance;

  GtkDropDown *targets;
  TsEvaluation *evaluation;
  TsFitPlot plot;
};

G_DEFINE_FINAL_TYPE (TsFitCard, ts_fit_card, TS_TYPE_PLOT_CARD)

static void
show_plot (TsFitCard *self)
{
  guint selected = gtk_drop_down_get_selected (self->targets);

  if (self->evaluation == NULL || selected == GTK_INVALID_LIST_POSITION)
    {
      ts_plot_card_show (TS_PLOT_CARD (self), NULL, NULL, NULL);
      return;
    }

  self->plot = (TsFitPlot){ self->evaluation, (int) selected };
  ts_plot_card_show (TS_PLOT_CARD (self), ts_fit_plot_draw, &self->plot,
                     ts_fit_plot_summarize (&self->plot));
}

static void
list_targets (TsFitCard *self, const TsEncoder *encoder)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (int i = 0; i < encoder->n_targets; i++)
    gtk_string_list_append (names, encoder->targets[i].name);
  gtk_drop_down_set_model (self->targets, G_LIST_MODEL (names));
  gtk_widget_set_visible (GTK_WIDGET (self->targets), encoder->n_targets > 1);
}

void
ts_fit_card_set_evaluation (TsFitCard *self, TsEvaluation *evaluation)
{
  g_autoptr (TsEvaluation) old = g_steal_pointer (&self->evaluation);

  if (evaluation != NULL)
    {
      if (old == NULL || old->dataset != evaluation->dataset)
        list_targets (self, evaluation->model->encoder);
      self->evaluation = ts_evaluation_ref (evaluation);
    }
  show_plot (self);
}

static void
ts_fit_card_dispose (GObject *object)
{
  TsFitCard *self = TS_FIT_CARD (object);

  if (self->targets != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->targets), self);
  g_clear_pointer (&self->evaluation, ts_evaluation_unref);
  G_OBJECT_CLASS (ts_fit_card_parent_class)->dispose (object);
}

static void
ts_fit_card_class_init (TsFitCardClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ts_fit_card_dispose;
}

static void
ts_fit_card_init (TsFitCard *self)
{
  self->targets = ts_drop_down_new ();
  gtk_widget_set_size_request (GTK_WIDGET (self->targets), TARGETS_WIDTH, -1);
  ts_widget_set_spoken_name (self->targets, _ ("Target"));
  g_signal_connect_swapped (self->targets, "notify::selected", G_CALLBACK (show_plot), self);
  g_object_set (self, "controls", self->targets, NULL);
}
