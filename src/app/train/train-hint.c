#include "app/train/train-hint.h"

#include <glib/gi18n.h>

struct _TsTrainHint
{
  TsPanel parent_instance;

  GtkRevealer *revealer;
  GtkLabel *label;
  GtkWidget *button;
};

G_DEFINE_FINAL_TYPE (TsTrainHint, ts_train_hint, TS_TYPE_PANEL)

/* Weights that were typed or loaded are meant as they are. */
gboolean
ts_train_hint_is_untrained (TsDocument *document)
{
  const TsSnapshot *snapshot = ts_document_get_snapshot (document);

  return snapshot != NULL && snapshot->dataset != NULL && snapshot->epoch == 0
         && snapshot->repeatable && snapshot->stop == TS_STOP_NONE;
}

static void
refresh (TsTrainHint *self)
{
  TsDocument *document = ts_panel_get_document (self);
  gboolean playing = ts_document_is_playing (document);
  gboolean shown = playing || ts_train_hint_is_untrained (document);
  const char *text = playing ? _ ("The network is learning, and this page follows along.")
                             : _ ("The network is untrained, so it is only guessing. Train it and "
                                  "watch this page change.");

  gtk_revealer_set_reveal_child (self->revealer, shown);
  if (!shown || g_str_equal (text, gtk_label_get_text (self->label)))
    return;

  gtk_label_set_text (self->label, text);
  gtk_button_set_label (GTK_BUTTON (self->button), playing ? _ ("Pa_use") : _ ("Start Trainin_g"));
  ts_widget_set_css_class (self->button, "suggested-action", !playing);
}

static void
on_clicked (TsTrainHint *self)
{
  TsDocument *document = ts_panel_get_document (self);

  ts_document_set_playing (document, !ts_document_is_playing (document));
}

static void
ts_train_hint_class_init (TsTrainHintClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_panel_class_follow (klass, "changed", G_CALLBACK (refresh));
  ts_widget_class_set_template (widget_class, "train-hint.ui");
  gtk_widget_class_bind_template_child (widget_class, TsTrainHint, revealer);
  gtk_widget_class_bind_template_child (widget_class, TsTrainHint, label);
  gtk_widget_class_bind_template_child (widget_class, TsTrainHint, button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
ts_train_hint_init (TsTrainHint *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
