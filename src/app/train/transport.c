#include "app/train/transport.h"

#include "analysis/boundary/update.h"
#include "app/train/pace-control.h"
#include "app/train/score-figure.h"
#include "base/display.h"
#include "document/assessor.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

struct _TsTransport
{
  TsPanel parent_instance;

  GtkButton *play;
  GtkLabel *epoch;
  GtkLabel *cost;
  GtkWidget *score;
  GtkWidget *pace;
  GtkImage *state_icon;
  GtkLabel *state;
  GtkButton *pointer;
  GtkLabel *check;
};

G_DEFINE_FINAL_TYPE (TsTransport, ts_transport, TS_TYPE_PANEL)

static void
update_play_button (TsTransport *self, gboolean playing)
{
  const char *icon = playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";
  const char *name = playing ? _ ("Pause") : _ ("Train");

  if (g_strcmp0 (icon, gtk_button_get_icon_name (self->play)) == 0)
    return;

  gtk_button_set_icon_name (self->play, icon);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play), name);
  ts_widget_set_spoken_name (self->play, name);
}

/* A steady number of decimals keeps the figure from jumping about. */
static char *
format_cost (double cost)
{
  if (cost != 0 && (cost < 1e-3 || cost >= 1e4))
    return ts_display_number (isfinite (cost) ? cost : NAN, 2);
  return ts_display_fixed (cost, cost < 10 ? 4 : 1);
}

static char *
describe_state (TsDocument *document)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (document);

  if (ts_document_is_blank (document))
    return g_strdup (_ ("Draw some points to train on."));
  if (ts_document_get_dataset (document) == NULL)
    return g_strdup (snapshot != NULL ? _ ("Training needs the model’s data.") : "");
  if (ts_document_get_update (document) != NULL && ts_document_get_stop (document) == TS_STOP_NONE)
    return ts_update_describe (snapshot);
  if (ts_document_is_playing (document))
    return g_strdup (_ ("Training…"));
  if (ts_document_get_shown_checkpoint (document) != NULL)
    return g_strdup (_ ("This is an earlier moment. Press Space to carry on from here."));
  if (ts_document_get_stop (document) != TS_STOP_NONE)
    return ts_snapshot_describe_stop (snapshot);
  if (!ts_settings_check_trainable (ts_document_get_settings (document), NULL))
    return g_strdup (_ ("This network cannot be trained, but its weights can be typed by hand."));
  return g_strdup (ts_snapshot_is_past (snapshot, NULL) ? _ ("Paused. Press Space to carry on.")
                                                        : _ ("Ready. Press Space to train."));
}

static void
update_state (TsTransport *self, TsDocument *document)
{
  g_autofree char *text = describe_state (document);
  gboolean stopped =
      ts_document_get_stop (document) != TS_STOP_NONE && ts_document_get_data (document) != NULL;

  if (g_str_equal (text, gtk_label_get_label (self->state)))
    return;

  gtk_label_set_label (self->state, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->state), stopped ? text : NULL);
  gtk_widget_set_css_classes (GTK_WIDGET (self->state),
                              (const char *[]){ stopped ? NULL : "dim-label", NULL });
}

/* A tick says that the result is good, and not only that the run ended. */
static void
update_icon (TsTransport *self, TsDocument *document, const TsAssessment *assessment)
{
  static const char *const looks[][2] = {
    [TS_GRADE_POOR] = { "dialog-warning-symbolic", "warning" },
    [TS_GRADE_UNSURE] = { "dialog-information-symbolic", "dim-label" },
    [TS_GRADE_GOOD] = { "object-select-symbolic", "success" },
  };
  gboolean stopped =
      ts_document_get_stop (document) != TS_STOP_NONE && ts_document_get_data (document) != NULL;
  TsGrade grade = assessment != NULL ? assessment->grade : TS_GRADE_UNSURE;

  gtk_widget_set_visible (GTK_WIDGET (self->state_icon), stopped);
  if (!stopped)
    return;

  if (!ts_document_get_snapshot (document)->success)
    grade = TS_GRADE_POOR;
  gtk_image_set_from_icon_name (self->state_icon, looks[grade][0]);
  gtk_widget_set_css_classes (GTK_WIDGET (self->state_icon),
                              (const char *[]){ looks[grade][1], NULL });
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->state_icon),
                               assessment != NULL ? assessment->verdict : NULL);
}

static void
point_to (TsTransport *self, const char *label, const char *page, const char *detail)
{
  if (g_strcmp0 (label, gtk_button_get_label (self->pointer)) != 0)
    {
      gtk_button_set_label (self->pointer, label);
      ts_widget_set_spoken_name (self->pointer, label);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (self->pointer), "s", page);
    }
  if (g_strcmp0 (detail, gtk_widget_get_tooltip_text (GTK_WIDGET (self->pointer))) != 0)
    gtk_widget_set_tooltip_text (GTK_WIDGET (self->pointer), detail);
}

/* What the advice bar is saying about the model is not said again. */
static void
update_verdict (TsTransport *self, TsAssessor *assessor)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsAssessment *assessment = ts_assessor_get_assessment (assessor);
  const GPtrArray *findings = ts_assessor_get_findings (assessor);
  const TsFinding *open = findings != NULL ? ts_findings_find_open (findings) : NULL;
  gboolean of_data = open != NULL && open->kind < TS_FINDING_RARE_CLASS;
  gboolean of_model = assessment != NULL && !assessment->has_advice
                      && ts_document_get_stop (document) != TS_STOP_NONE
                      && (open != NULL || assessment->grade == TS_GRADE_POOR);

  update_icon (self, document, assessment);
  if (of_data)
    point_to (self,
              open->kind == TS_FINDING_LEAK ? _ ("A Column Gives the Answer Away")
                                            : _ ("Check the Data"),
              "data", open->text);
  else if (of_model)
    point_to (self, _ ("See the Verdict"), "evaluate",
              open != NULL ? open->text : assessment->verdict);
  gtk_widget_set_visible (GTK_WIDGET (self->pointer), of_data || of_model);
}

static void
update_check (TsTransport *self, const TsSnapshot *snapshot)
{
  gboolean passed = snapshot != NULL && snapshot->checked && snapshot->check.passed;
  g_autofree char *distance = passed ? ts_display_number (snapshot->check.distance, 2) : NULL;
  g_autofree char *error = passed ? ts_display_number (snapshot->check.relative_error, 2) : NULL;
  g_autofree char *detail = NULL;

  if (passed)
    detail = g_strdup_printf (
        _ ("Backpropagation agrees with the numeric gradient: distance %s, relative error %s."),
        distance, error);
  if (g_strcmp0 (detail, gtk_widget_get_tooltip_text (GTK_WIDGET (self->check))) != 0)
    gtk_widget_set_tooltip_text (GTK_WIDGET (self->check), detail);
  gtk_widget_set_visible (GTK_WIDGET (self->check), passed);
}

static void
update (TsTransport *self)
{
  TsDocument *document = ts_panel_get_document (self);
  g_autofree char *epoch = ts_display_fixed ((double) ts_document_get_epoch (document), 0);
  g_autofree char *cost = format_cost (ts_document_get_cost (document));

  update_play_button (self, ts_document_is_playing (document));
  gtk_label_set_label (self->epoch, epoch);
  gtk_label_set_label (self->cost, cost);
  update_state (self, document);
  update_verdict (self, ts_assessor_get (document));
  update_check (self, ts_document_get_snapshot (document));
}

void
ts_transport_focus_play (TsTransport *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->play));
}

static void
ts_transport_attach (TsPanel *panel, TsDocument *document)
{
  g_object_set (TS_TRANSPORT (panel)->score, "document", document, NULL);
  g_object_set (TS_TRANSPORT (panel)->pace, "document", document, NULL);
  g_signal_connect_object (ts_assessor_get (document), "changed", G_CALLBACK (update_verdict),
                           panel, G_CONNECT_SWAPPED);
}

static void
ts_transport_class_init (TsTransportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TS_PANEL_CLASS (klass)->attach = ts_transport_attach;
  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));

  g_type_ensure (TS_TYPE_PACE_CONTROL);
  g_type_ensure (TS_TYPE_SCORE_FIGURE);
  ts_widget_class_set_template (widget_class, "transport.ui");
  gtk_widget_class_bind_template_child (widget_class, TsTransport, play);
  gtk_widget_class_bind_template_child (widget_class, TsTransport, epoch);
  gtk_widget_class_bind_template_child (widget_class, TsTransport, cost);
  gtk_widget_class_bind_template_child (widget_class, TsTransport, score);
  gtk_widget_class_bind_template_child (widget_class, TsTransport, pace);
  gtk_widget_class_bind_template_child (widget_class, TsTransport, state_icon);
  gtk_widget_class_bind_template_child (widget_class, TsTransport, state);
  gtk_widget_class_bind_template_child (widget_class, TsTransport, check);
  gtk_widget_class_bind_template_child (widget_class, TsTransport, pointer);
}

static void
ts_transport_init (TsTransport *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
