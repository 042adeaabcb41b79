#include "app/data/encoding-offer.h"

#include "app/widgets/widget.h"
#include "table/formats/csv/preview.h"

#include <glib/gi18n.h>

#define SHOWN_LINES 3

struct _TsEncodingOffer
{
  GtkBox parent_instance;

  GtkLabel *preview;
};

G_DEFINE_FINAL_TYPE (TsEncodingOffer, ts_encoding_offer, GTK_TYPE_BOX)

static void
on_clicked (TsEncodingOffer *self)
{
  g_signal_emit_by_name (self, "chosen");
}

void
ts_encoding_offer_show (TsEncodingOffer *self, const GArray *lines, gsize faulty)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    {
      const TsPreviewLine *line = &g_array_index (lines, TsPreviewLine, i);

      if (line->number >= faulty && line->number < faulty + SHOWN_LINES)
        g_string_append_printf (text, "%s\u200e%s", text->len > 0 ? "\n" : "", line->text);
    }
  gtk_label_set_label (self->preview,
                       text->len > 0 ? text->str : _ ("The file does not fit this encoding."));
}

TsEncodingOffer *
ts_encoding_offer_new (const char *encoding, const char *label)
{
  TsEncodingOffer *self = g_object_new (TS_TYPE_ENCODING_OFFER, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  GtkWidget *button = gtk_button_new_with_mnemonic (label);
  GtkBox *card = g_object_new (GTK_TYPE_BOX, "vexpand", TRUE, "css-classes",
                               (const char *[]){ "card", "monospace", "raw-lines", NULL }, NULL);

  self->preview = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "yalign", 0.0F, "ellipsize",
                                PANGO_ELLIPSIZE_END, NULL);
  gtk_box_append (card, GTK_WIDGET (self->preview));
  gtk_widget_set_name (button, encoding);
  gtk_widget_set_vexpand (GTK_WIDGET (self), FALSE);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                  self->preview, NULL, -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (card));
  gtk_box_append (GTK_BOX (self), button);
  return self;
}

static void
ts_encoding_offer_class_init (TsEncodingOfferClass *klass)
{
  ts_signal_new ("chosen", klass, 0);
}

static void
ts_encoding_offer_init (TsEncodingOffer *self)
{
}
