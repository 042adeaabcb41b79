#include "app/evaluate/score-tile.h"

#include "analysis/evaluate/report.h"
#include "app/widgets/widget.h"

#include <glib/gi18n.h>

struct _TsScoreTile
{
  GtkToggleButton parent_instance;

  GtkLabel *heading;
  GtkLabel *rows;
  GtkGrid *grid;
  GtkWidget *names[TS_REPORT_FIGURES];
  GtkWidget *figures[TS_REPORT_FIGURES];
};

G_DEFINE_FINAL_TYPE (TsScoreTile, ts_score_tile, GTK_TYPE_TOGGLE_BUTTON)

static void
show_texts (GtkWidget **labels, GStrv texts)
{
  for (guint i = 0; i < TS_REPORT_FIGURES; i++)
    {
      gtk_widget_set_visible (labels[i], i < g_strv_length (texts));
      if (i < g_strv_length (texts))
        gtk_label_set_text (GTK_LABEL (labels[i]), texts[i]);
    }
}

static void
describe (TsScoreTile *self, const char *rows, GStrv names, GStrv figures)
{
  g_autoptr (GString) text = g_string_new (rows);

  for (int i = 0; names[i] != NULL; i++)
    g_string_append_printf (text, ", %s %s", names[i], figures[i]);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_label_get_text (self->heading),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str, -1);
}

void
ts_score_tile_show (TsScoreTile *self, TsPart part, const TsScore *score, const TsScore *baseline,
                    gboolean at_threshold)
{
  g_auto (GStrv) names = NULL;
  g_auto (GStrv) figures = NULL;
  g_autofree char *rows = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), score != NULL);
  if (score == NULL)
    return;

  names = ts_report_name_figures (score, TRUE);
  if (at_threshold)
    {
      g_free (names[0]);
      names[0] = g_strdup (_ ("Accuracy at threshold"));
    }
  figures = ts_report_format_figures (score, baseline, TRUE, ts_display_amount);
  rows = g_strdup_printf (ngettext ("%'zu row", "%'zu rows", score->rows), score->rows);
  gtk_label_set_text (self->heading, ts_part_get_label (part));
  gtk_label_set_text (self->rows, rows);
  show_texts (self->names, names);
  show_texts (self->figures, figures);
  describe (self, rows, names, figures);
}

static void
ts_score_tile_class_init (TsScoreTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_widget_class_set_template (widget_class, "score-tile.ui");
  gtk_widget_class_bind_template_child (widget_class, TsScoreTile, heading);
  gtk_widget_class_bind_template_child (widget_class, TsScoreTile, rows);
  gtk_widget_class_bind_template_child (widget_class, TsScoreTile, grid);
}

static GtkWidget *
add_label (TsScoreTile *self, int column, int row, const char *const *styles)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "valign",
                                   GTK_ALIGN_BASELINE, "css-classes", styles, NULL);

  gtk_grid_attach (self->grid, label, column, row, 1, 1);
  return label;
}

static void
ts_score_tile_init (TsScoreTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < TS_REPORT_FIGURES; i++)
    {
      self->figures[i] =
          add_label (self, i, 0, (const char *[]){ i == 0 ? "title-1" : "body", "numeric", NULL });
      self->names[i] = add_label (self, i, 1, (const char *[]){ "caption", "dim-label", NULL });
    }
}
