#include "app/predict/answer-card.h"

#include "app/widgets/plot-view.h"
#include "app/widgets/widget.h"
#include "plot/label.h"

#include <math.h>

#define BAR_HEIGHT 12

enum
{
  COLUMN_NAME,
  COLUMN_BAR,
  COLUMN_VALUE,
};

struct _TsAnswerCard
{
  AdwBin parent_instance;

  GtkLabel *subject;
  GtkLabel *headline;
  GtkGrid *grid;
  GtkLabel *note, *remark;
  int n_lines;
};

G_DEFINE_FINAL_TYPE (TsAnswerCard, ts_answer_card, ADW_TYPE_BIN)

typedef struct
{
  int color;
  double share;
} Bar;

static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  TsPalette palette = ts_plot_view_choose_palette ();
  const Bar *bar = data;

  if (isnan (bar->share))
    return;

  ts_rect_add_rounded (cr, &(TsRect){ 0, 0, width, height }, height);
  cairo_clip (cr);
  ts_color_set_source (cr, palette.grid, 1);
  cairo_paint (cr);
  ts_rect_fill (cr, (TsRect){ 0, 0, bar->share * width, height },
                ts_palette_class (&palette, bar->color), 1);
}

static void
add_line (TsAnswerCard *self)
{
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 18, NULL);
  GtkWidget *bar = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", BAR_HEIGHT,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "hexpand",
                                 TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *value = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0F, "width-chars", 6, NULL);

  gtk_widget_add_css_class (value, "numeric");
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), bar, G_CONNECT_SWAPPED);
  gtk_grid_attach (self->grid, name, COLUMN_NAME, self->n_lines, 1, 1);
  gtk_grid_attach (self->grid, bar, COLUMN_BAR, self->n_lines, 1, 1);
  gtk_grid_attach (self->grid, value, COLUMN_VALUE, self->n_lines++, 1, 1);
}

static void
show_line (TsAnswerCard *self, int row, const TsAnswerLine *line)
{
  GtkWidget *area = gtk_grid_get_child_at (self->grid, COLUMN_BAR, row);
  Bar bar = { line->index, line->share };

  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (self->grid, COLUMN_NAME, row)), line->name);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (self->grid, COLUMN_VALUE, row)),
                      line->value);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_bar, g_memdup2 (&bar, sizeof bar),
                                  g_free);
}

void
ts_answer_card_show (TsAnswerCard *self, const TsAnswer *answer, const char *remark)
{
  int n_lines = (int) answer->lines->len;

  ts_widget_show_text (self->subject, answer->subject);
  ts_widget_show_text (self->headline, answer->headline);
  ts_widget_show_text (self->note, answer->note);
  ts_widget_show_text (self->remark, remark);

  while (self->n_lines > n_lines)
    gtk_grid_remove_row (self->grid, --self->n_lines);
  while (self->n_lines < n_lines)
    add_line (self);
  for (int row = 0; row < n_lines; row++)
    show_line (self, row, &g_array_index (answer->lines, TsAnswerLine, row));
  gtk_widget_set_visible (GTK_WIDGET (self->grid), n_lines > 0);
}

static void
ts_answer_card_class_init (TsAnswerCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
  ts_widget_class_set_template (widget_class, "answer-card.ui");
  gtk_widget_class_bind_template_child (widget_class, TsAnswerCard, subject);
  gtk_widget_class_bind_template_child (widget_class, TsAnswerCard, headline);
  gtk_widget_class_bind_template_child (widget_class, TsAnswerCard, grid);
  gtk_widget_class_bind_template_child (widget_class, TsAnswerCard, note);
  gtk_widget_class_bind_template_child (widget_class, TsAnswerCard, remark);
}

static void
ts_answer_card_init (TsAnswerCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
