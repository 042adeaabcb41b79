#include "app/lesson/lesson-offer.h"

#include "app/lesson/controls.h"
#include "app/preferences.h"
#include "app/widgets/dialogs.h"

#include <glib/gi18n.h>

struct _TsLessonOffer
{
  TsPanel parent_instance;

  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (TsLessonOffer, ts_lesson_offer, TS_TYPE_PANEL)

static AdwBin *
find_holder (GtkWidget *window)
{
  return ts_controls_find_id (window, "lesson_offer");
}

void
ts_lesson_offer_make (GtkWidget *window)
{
  if (ts_preferences_offers_lesson ())
    adw_bin_set_child (find_holder (window), g_object_new (TS_TYPE_LESSON_OFFER, "document",
                                                           ts_dialogs_get_document (window), NULL));
}

void
ts_lesson_offer_withdraw (GtkWidget *window)
{
  ts_preferences_stop_offering_lesson ();
  adw_bin_set_child (find_holder (window), NULL);
}

static void
on_dismiss (GtkWidget *self)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (self));

  ts_dialogs_toast (window, _ ("Press F1 whenever you want the lessons"));
  ts_lesson_offer_withdraw (window);
}

static void
update (TsLessonOffer *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const char *text =
      _ ("What next? Drag along the cost curve to replay it, or open Evaluate for the verdict.");

  if (ts_document_get_epoch (document) > 0 && !ts_document_is_playing (document)
      && !g_str_equal (text, gtk_label_get_text (self->label)))
    gtk_label_set_text (self->label, text);
}

static void
ts_lesson_offer_class_init (TsLessonOfferClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));
  ts_widget_class_set_template (widget_class, "lesson-offer.ui");
  gtk_widget_class_bind_template_child (widget_class, TsLessonOffer, label);
  gtk_widget_class_bind_template_callback (widget_class, on_dismiss);
}

static void
ts_lesson_offer_init (TsLessonOffer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
