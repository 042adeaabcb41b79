#include "app/widgets/findings-list.h"

#include "app/widgets/dialogs.h"
#include "document/assessor.h"

struct _TsFindingsList
{
  TsPanel parent_instance;

  gboolean data_only;
  GPtrArray *shown;
};

G_DEFINE_FINAL_TYPE (TsFindingsList, ts_findings_list, TS_TYPE_PANEL)

/* A cure for the model shows its worth only once the network has been trained with it. */
static void
cure (GtkWidget *widget, const char *name, GVariant *parameter)
{
  TsDocument *document = ts_panel_get_document (widget);
  const TsFinding *finding =
      TS_FINDINGS_LIST (widget)->shown->pdata[g_variant_get_uint32 (parameter)];
  gboolean retrains = finding->kind >= TS_FINDING_RARE_CLASS;
  g_autoptr (GError) error = NULL;

  if (!ts_assessor_cure (ts_assessor_get (document), finding, &error))
    ts_dialogs_toast (widget, error->message);
  else if (retrains)
    {
      ts_document_reset (document);
      ts_document_set_playing (document, TRUE);
    }
}

static GtkWidget *
create_row (const TsFinding *finding, guint index)
{
  GtkBox *row =
      g_object_new (GTK_TYPE_BOX, "spacing", 10, "css-classes",
                    (const char *[]){ "finding", finding->is_handled ? NULL : "open", NULL }, NULL);
  g_autoptr (GString) text = g_string_new (finding->text);
  GtkWidget *button;

  /* Pango takes a Chinese list of quoted names for one word. A wider label may then need more
   * lines than a narrower one, which GTK does not expect, and the text spills over its card. */
  g_string_replace (text, "”、“", "”、\u200b“", 0);
  gtk_box_append (row, g_object_new (GTK_TYPE_IMAGE, "icon-name",
                                     finding->is_handled ? "dialog-information-symbolic"
                                                         : "dialog-warning-symbolic",
                                     "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", text->str, "xalign", 0.0F, "hexpand",
                                     TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                     "width-chars", 16, NULL));
  if (finding->cure == NULL)
    return GTK_WIDGET (row);

  button = gtk_button_new_with_label (finding->cure);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  ts_widget_set_spoken_name (button, finding->cure);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "findings.cure");
  gtk_box_append (row, button);
  return GTK_WIDGET (row);
}

static void
update (TsFindingsList *self, TsAssessor *assessor)
{
  GPtrArray *findings = self->data_only ? ts_assessor_get_data_findings (assessor)
                                        : ts_assessor_get_findings (assessor);
  GtkWidget *box;

  if (findings == self->shown)
    return;

  ts_set_counted (&self->shown, findings, g_ptr_array);
  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  for (guint i = 0; findings != NULL && i < findings->len; i++)
    gtk_box_append (GTK_BOX (box), create_row (findings->pdata[i], i));
  adw_bin_set_child (ADW_BIN (self), box);
  gtk_widget_set_visible (GTK_WIDGET (self), findings != NULL && findings->len > 0);
}

GtkWidget *
ts_findings_list_new (TsDocument *document, gboolean data_only)
{
  TsFindingsList *self =
      g_object_new (TS_TYPE_FINDINGS_LIST, "document", document, "visible", FALSE, NULL);

  self->data_only = data_only;
  g_signal_connect_object (ts_assessor_get (document), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self, ts_assessor_get (document));
  return GTK_WIDGET (self);
}

static void
ts_findings_list_finalize (GObject *object)
{
  g_clear_pointer (&TS_FINDINGS_LIST (object)->shown, g_ptr_array_unref);
  G_OBJECT_CLASS (ts_findings_list_parent_class)->finalize (object);
}

static void
ts_findings_list_class_init (TsFindingsListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_findings_list_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "findings.cure", "u", cure);
}

static void
ts_findings_list_init (TsFindingsList *self)
{
}
