#include "app/evaluate/errors-bar.h"

#include "analysis/evaluate/cell-rows.h"
#include "analysis/evaluate/consequences.h"
#include "app/evaluate/rows-window.h"
#include "app/sidebar/drop-down.h"

#include <glib/gi18n.h>

#define TARGETS_WIDTH 140

static const double usual_shares[] = { 0.5, 0.8, TS_USUAL_SHARE, 0.95, 0.99 };

struct _TsErrorsBar
{
  TsPanel parent_instance;

  GtkDropDown *targets, *shares;
  GtkLabel *outcome;

  TsEvaluation *evaluation;
  gboolean showing;
};

G_DEFINE_FINAL_TYPE (TsErrorsBar, ts_errors_bar, TS_TYPE_PANEL)

int
ts_errors_bar_get_target (TsErrorsBar *self)
{
  return self->evaluation != NULL ? (int) gtk_drop_down_get_selected (self->targets) : 0;
}

static void
show_outcome (TsErrorsBar *self)
{
  int target = ts_errors_bar_get_target (self);
  g_autofree char *text =
      self->evaluation->model->calibration != NULL
          ? ts_consequences_describe_intervals (self->evaluation, target)
          : g_strdup (
              _ ("Intervals are measured on held-out rows. Give the run a test part to get them."));

  gtk_label_set_text (self->outcome, text);
  gtk_widget_set_sensitive (GTK_WIDGET (self->shares),
                            self->evaluation->model->calibration != NULL);
}

/* A share that came from elsewhere is listed after the usual ones, while it is in use. */
static void
show_share (TsErrorsBar *self)
{
  TsRunRecord *run = ts_document_get_run (ts_panel_get_document (self));
  double share = run != NULL ? ts_decision_get_share (&run->decision) : TS_USUAL_SHARE;
  GtkStringList *names = GTK_STRING_LIST (gtk_drop_down_get_model (self->shares));
  g_autofree char *name = ts_consequences_format_share (share);
  guint index = 0;

  while (index < G_N_ELEMENTS (usual_shares) && usual_shares[index] != share)
    index++;

  self->showing = TRUE;
  if (g_strcmp0 (gtk_string_list_get_string (names, index), name) != 0)
    gtk_string_list_splice (names, index, g_list_model_get_n_items (G_LIST_MODEL (names)) - index,
                            (const char *[]){ name, NULL });
  gtk_drop_down_set_selected (self->shares, index);
  self->showing = FALSE;
}

static void
list_targets (TsErrorsBar *self, const TsEncoder *encoder)
{
  g_autofree const char **names = g_new0 (const char *, encoder->n_targets + 1);

  for (int i = 0; i < encoder->n_targets; i++)
    names[i] = ts_column_get_title (&encoder->targets[i]);
  self->showing = TRUE;
  ts_drop_down_set_names (self->targets, names);
  gtk_drop_down_set_selected (self->targets, 0);
  self->showing = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->targets), encoder->n_targets > 1);
}

void
ts_errors_bar_show (TsErrorsBar *self, TsEvaluation *evaluation)
{
  g_autoptr (TsEvaluation) old = g_steal_pointer (&self->evaluation);
  gboolean applies = evaluation != NULL && evaluation->profiles != NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), applies);
  if (!applies)
    return;

  if (old == NULL || old->dataset != evaluation->dataset)
    list_targets (self, evaluation->model->encoder);
  self->evaluation = ts_evaluation_ref (evaluation);
  show_outcome (self);
}

static void
on_target_selected (TsErrorsBar *self)
{
  if (self->showing || self->evaluation == NULL)
    return;

  show_outcome (self);
  g_signal_emit_by_name (self, "target-chosen");
}

static void
on_share_selected (TsErrorsBar *self)
{
  guint index = gtk_drop_down_get_selected (self->shares);

  if (!self->showing && self->evaluation != NULL && index < G_N_ELEMENTS (usual_shares))
    ts_document_set_decision (ts_panel_get_document (self),
                              &(TsDecision){ .share = usual_shares[index] }, FALSE);
}

static void
show_worst_rows (TsErrorsBar *self)
{
  int target = ts_errors_bar_get_target (self);
  const GArray *worst = self->evaluation->profiles[target]->worst;
  g_autoptr (TsRowList) list = ts_predicted_rows_list (
      self->evaluation, target, (const TsPredictedRow *) worst->data, worst->len);

  ts_rows_window_present_list (GTK_WIDGET (self), _ ("Worst Rows"), self->evaluation->part, list);
}

static void
ts_errors_bar_dispose (GObject *object)
{
  g_clear_pointer (&TS_ERRORS_BAR (object)->evaluation, ts_evaluation_unref);
  G_OBJECT_CLASS (ts_errors_bar_parent_class)->dispose (object);
}

static void
ts_errors_bar_class_init (TsErrorsBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ts_errors_bar_dispose;
  ts_panel_class_follow (klass, "notify::predictor", G_CALLBACK (show_share));
  ts_signal_new ("target-chosen", klass, 0);
}

static GtkDropDown *
create_shares (void)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (usual_shares); i++)
    g_ptr_array_add (names, ts_consequences_format_share (usual_shares[i]));
  g_ptr_array_add (names, NULL);
  return GTK_DROP_DOWN (gtk_drop_down_new_from_strings ((const char *const *) names->pdata));
}

static void
append (GtkBox *box, gpointer widget)
{
  gtk_widget_set_valign (widget, GTK_ALIGN_CENTER);
  gtk_box_append (box, widget);
}

static void
ts_errors_bar_init (TsErrorsBar *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "css-classes",
                              (const char *[]){ "card", "decision", NULL }, NULL);
  GtkWidget *worst = gtk_button_new_with_label (_ ("Worst Rows"));

  self->targets = ts_drop_down_new ();
  self->shares = create_shares ();
  self->outcome = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->targets), TARGETS_WIDTH, -1);
  ts_widget_set_spoken_name (self->targets, _ ("Target"));
  ts_widget_set_spoken_name (self->shares, _ ("The share of rows that an interval is to hold"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->shares),
                               _ ("The share of rows that an interval is to hold"));
  g_signal_connect_swapped (self->targets, "notify::selected", G_CALLBACK (on_target_selected),
                            self);
  g_signal_connect_swapped (self->shares, "notify::selected", G_CALLBACK (on_share_selected), self);
  g_signal_connect_swapped (worst, "clicked", G_CALLBACK (show_worst_rows), self);

  append (box, self->targets);
  append (box, g_object_new (GTK_TYPE_LABEL, "label", _ ("Intervals"), "css-classes",
                             (const char *[]){ "heading", NULL }, NULL));
  append (box, self->shares);
  append (box, self->outcome);
  append (box, worst);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
