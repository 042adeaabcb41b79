#include "app/evaluate/verdict-card.h"

#include "document/assessor.h"

#include <glib/gi18n.h>

#define N_ROWS 4
#define N_COLUMNS 3

struct _TsVerdictCard
{
  TsPanel parent_instance;

  GtkLabel *sentence;
  GtkWidget *grid;
  GtkLabel *cells[N_ROWS][N_COLUMNS];
};

G_DEFINE_FINAL_TYPE (TsVerdictCard, ts_verdict_card, TS_TYPE_PANEL)

/* The table keeps its room while it is empty, so that the page does not jump. */
static void
update (TsVerdictCard *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsAssessment *assessment = ts_assessor_get_assessment (ts_assessor_get (document));
  g_autoptr (GPtrArray) rows = assessment != NULL ? ts_assessment_tabulate (assessment) : NULL;
  const char *sentence = assessment != NULL ? assessment->verdict
                         : ts_document_is_at_rest (document)
                             ? _ ("Comparing the network with the baseline and a linear model…")
                             : _ ("The verdict comes when training stops.");

  gtk_widget_set_visible (adw_bin_get_child (ADW_BIN (self)), ts_document_get_epoch (document) > 0);
  gtk_label_set_text (self->sentence, sentence);
  ts_widget_set_css_class (self->sentence, "dim-label", assessment == NULL);
  for (int row = 0; row < N_ROWS; row++)
    for (int column = 0; column < N_COLUMNS; column++)
      gtk_label_set_text (self->cells[row][column],
                          rows != NULL ? ((GStrv) rows->pdata[row])[column] : "");
}

static void
ts_verdict_card_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (ts_assessor_get (document), "changed", G_CALLBACK (update), panel,
                           G_CONNECT_SWAPPED);
}

static void
ts_verdict_card_class_init (TsVerdictCardClass *klass)
{
  TS_PANEL_CLASS (klass)->attach = ts_verdict_card_attach;
  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));
}

static void
ts_verdict_card_init (TsVerdictCard *self)
{
  GtkBox *card = g_object_new (GTK_TYPE_BOX, "spacing", 24, "css-classes",
                               (const char *[]){ "card", "verdict", NULL }, NULL);

  self->sentence = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "wrap", TRUE,
                                 "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 20,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_STATUS, "css-classes",
                                 (const char *[]){ "title-4", NULL }, NULL);
  self->grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 2, "valign",
                             GTK_ALIGN_CENTER, NULL);
  for (int row = 0; row < N_ROWS; row++)
    for (int column = 0; column < N_COLUMNS; column++)
      {
        GtkWidget *cell = gtk_label_new (NULL);

        self->cells[row][column] = GTK_LABEL (cell);
        gtk_label_set_xalign (GTK_LABEL (cell), column > 0 ? 1 : 0);
        gtk_widget_add_css_class (cell, row == 0 ? "caption" : "numeric");
        ts_widget_set_css_class (cell, "dim-label", row == 0);
        ts_widget_set_css_class (cell, "heading", row == 1 && column < 2);
        gtk_grid_attach (GTK_GRID (self->grid), cell, column, row, 1, 1);
      }
  gtk_box_append (card, GTK_WIDGET (self->sentence));
  gtk_box_append (card, self->grid);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (card));
}
