#include "app/evaluate/threshold-bar.h"

#include "analysis/evaluate/consequences.h"
#include "app/sidebar/value-entry.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/widget.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define SLIDER_DIGITS 3

struct _TsThresholdBar
{
  TsPanel parent_instance;

  GtkLabel *rule;
  GtkRange *slider;
  TsValueEntry *threshold, *miss, *false_alarm;
  GtkWidget *reset;
  GtkLabel *counts, *cost;

  TsEvaluation *evaluation;
  gboolean showing;
};

G_DEFINE_FINAL_TYPE (TsThresholdBar, ts_threshold_bar, TS_TYPE_PANEL)

static void
show_cost (TsValueEntry *entry, double cost)
{
  g_autofree char *text = ts_text_format_number (cost, TS_SETTING_DIGITS);

  ts_value_entry_show (entry, cost > 0 ? text : "");
}

/* While training brings new scores, what is being typed must stay. */
static void
show_values (TsThresholdBar *self, const TsModel *before)
{
  const TsModel *model = self->evaluation->model;
  g_autofree char *threshold = ts_consequences_format_threshold (model->threshold);

  self->showing = TRUE;
  gtk_range_set_value (self->slider, model->threshold);
  self->showing = FALSE;
  if (before == NULL || before->threshold != model->threshold)
    ts_value_entry_show (self->threshold, threshold);
  if (before == NULL || !ts_decision_equal (&before->decision, &model->decision))
    {
      show_cost (self->miss, model->decision.miss_cost);
      show_cost (self->false_alarm, model->decision.false_alarm_cost);
    }
}

static void
explain_costs (TsThresholdBar *self, GStrv classes)
{
  g_autofree char *miss = g_strdup_printf (_ ("The cost of predicting “%s” for a row that is “%s”"),
                                           classes[0], classes[1]);
  g_autofree char *false_alarm = g_strdup_printf (
      _ ("The cost of predicting “%s” for a row that is “%s”"), classes[1], classes[0]);

  gtk_widget_set_tooltip_text (GTK_WIDGET (self->miss), miss);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->false_alarm), false_alarm);
}

void
ts_threshold_bar_show (TsThresholdBar *self, TsEvaluation *evaluation)
{
  g_autoptr (TsEvaluation) old = g_steal_pointer (&self->evaluation);
  gboolean applies = evaluation != NULL && evaluation->rankings[evaluation->part] != NULL;
  g_autofree char *rule = NULL, *counts = NULL, *cost = NULL;
  TsPart part;
  const TsModel *model;

  if (!applies)
    ts_widget_release_focus (self);
  gtk_widget_set_visible (GTK_WIDGET (self), applies);
  if (!applies)
    return;

  self->evaluation = ts_evaluation_ref (evaluation);
  model = evaluation->model;
  rule = g_strdup_printf (_ ("Predict “%s” from"), model->encoder->classes[1]);
  part = ts_evaluation_choose_tuning_part (evaluation->dataset);
  counts = ts_consequences_describe_counts (evaluation, part);
  cost = model->decision.miss_cost > 0 ? ts_consequences_describe_cost (evaluation, part) : NULL;
  gtk_label_set_text (self->rule, rule);
  gtk_label_set_text (self->counts, counts);
  ts_widget_show_text (self->cost, cost);
  gtk_widget_set_sensitive (self->reset, ts_decision_moves_threshold (&model->decision));
  explain_costs (self, model->encoder->classes);
  show_values (self, old != NULL ? old->model : NULL);
}

void
ts_threshold_bar_slide (TsThresholdBar *self, double threshold)
{
  TsDecision decision;

  if (self->showing || self->evaluation == NULL)
    return;

  decision = self->evaluation->model->decision;
  decision.has_threshold = TRUE;
  decision.threshold = ts_round_to_digits (threshold, SLIDER_DIGITS);
  ts_document_set_decision (ts_panel_get_document (self), &decision, TRUE);
}

static void
on_slid (TsThresholdBar *self)
{
  ts_threshold_bar_slide (self, round (100 * gtk_range_get_value (self->slider)) / 100);
}

static void
set_option (TsThresholdBar *self, const char *name, const char *value)
{
  g_autoptr (GError) error = NULL;

  if (self->evaluation == NULL)
    return;
  if (!ts_document_set_option (ts_panel_get_document (self), name, value, &error))
    ts_dialogs_toast (GTK_WIDGET (self), error->message);
  if (self->evaluation != NULL)
    show_values (self, NULL);
}

static void
on_threshold_typed (TsThresholdBar *self, const char *text)
{
  set_option (self, "threshold", text);
}

/* An empty cost counts 1, and taking away the only cost that is not 1 ends the costs. */
static void
on_cost_typed (TsThresholdBar *self)
{
  g_autofree char *miss = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->miss))));
  g_autofree char *alarm =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->false_alarm))));
  g_autofree char *costs =
      g_strjoin (":", *miss != '\0' ? miss : "1", *alarm != '\0' ? alarm : "1", NULL);
  gboolean ends = (*miss == '\0' || *alarm == '\0') && g_str_equal (costs, "1:1")
                  && self->evaluation != NULL && self->evaluation->model->decision.miss_cost > 0;

  set_option (self, "costs", ends ? "" : costs);
}

static void
on_reset (TsThresholdBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->slider));
  ts_document_set_decision (ts_panel_get_document (self), &(TsDecision){ 0 }, FALSE);
}

static void
ts_threshold_bar_dispose (GObject *object)
{
  g_clear_pointer (&TS_THRESHOLD_BAR (object)->evaluation, ts_evaluation_unref);
  G_OBJECT_CLASS (ts_threshold_bar_parent_class)->dispose (object);
}

static void
ts_threshold_bar_class_init (TsThresholdBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_threshold_bar_dispose;
  g_type_ensure (TS_TYPE_VALUE_ENTRY);
  ts_widget_class_set_template (widget_class, "threshold-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TsThresholdBar, rule);
  gtk_widget_class_bind_template_child (widget_class, TsThresholdBar, slider);
  gtk_widget_class_bind_template_child (widget_class, TsThresholdBar, threshold);
  gtk_widget_class_bind_template_child (widget_class, TsThresholdBar, miss);
  gtk_widget_class_bind_template_child (widget_class, TsThresholdBar, false_alarm);
  gtk_widget_class_bind_template_child (widget_class, TsThresholdBar, reset);
  gtk_widget_class_bind_template_child (widget_class, TsThresholdBar, counts);
  gtk_widget_class_bind_template_child (widget_class, TsThresholdBar, cost);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_threshold_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_cost_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

/* The page scrolls, and a wheel that passes over the slider must not change the decision. */
static void
ignore_scrolling (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller),
                                                    GTK_PHASE_NONE);
    }
}

static void
ts_threshold_bar_init (TsThresholdBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ignore_scrolling (GTK_WIDGET (self->slider));
}
