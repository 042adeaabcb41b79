#include "app/predict/picture-form.h"

#include "analysis/evaluate/answer.h"
#include "analysis/evaluate/evaluation.h"
#include "app/predict/pad.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/widget.h"
#include "plot/pictures/picture.h"

#include <glib/gi18n.h>

#define INSET 6

struct _TsPictureForm
{
  AdwBin parent_instance;

  GtkLabel *hint;
  GtkWidget *clear_button, *pad_frame, *seen_box, *notes;
  TsPad *pad;
  TsPlotView *seen;

  TsPictureLayout *layout;
  TsHand hand;
  double *record;
  char *example;
};

G_DEFINE_FINAL_TYPE (TsPictureForm, ts_picture_form, ADW_TYPE_BIN)

static void
draw_seen (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsPictureForm *self = data;
  g_autofree float *levels = NULL;

  if (self->layout == NULL)
    return;
  levels = ts_picture_layout_shade (self->layout, self->record);
  ts_picture_draw (cr, palette, self->layout, levels,
                   (TsRect){ INSET, INSET, width - 2 * INSET, height - 2 * INSET });
}

/* Takes @example, which may be NULL. */
static void
show_record (TsPictureForm *self, char *example)
{
  g_free (self->example);
  self->example = example;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "form.clear", !ts_picture_form_is_blank (self));
  ts_plot_view_set_summary (self->seen, example != NULL ? example
                                                        : _ ("The drawing, sized and centred like "
                                                             "the training pictures."));
  ts_plot_view_invalidate (self->seen);
}

static void
take_drawing (TsPictureForm *self)
{
  const GArray *points = ts_pad_get_points (self->pad);
  g_autofree float *levels = ts_hand_redraw (&self->hand, (gpointer) points->data, points->len);

  ts_picture_layout_write (self->layout, levels, self->record);
  show_record (self, NULL);
}

static void
take_example (TsPictureForm *self)
{
  const TsDataset *dataset = self->layout->dataset;
  TsSpan span = dataset->parts[ts_evaluation_choose_part (dataset)];
  gsize row = span.first + g_random_int_range (0, (gint32) span.n);

  ts_dataset_read_record (dataset, row, self->record);
  show_record (self, ts_answer_describe_truth (dataset, row));
}

static void
on_drawn (TsPictureForm *self)
{
  if (self->layout == NULL || !gtk_widget_get_visible (self->pad_frame))
    return;
  take_drawing (self);
  g_signal_emit_by_name (self, "changed");
}

static void
clear (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ts_pad_clear (TS_PICTURE_FORM (widget)->pad);
}

static void
fill_example (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsPictureForm *self = TS_PICTURE_FORM (widget);

  if (self->layout == NULL)
    return;
  ts_pad_clear (self->pad);
  take_example (self);
  g_signal_emit_by_name (self, "changed");
}

void
ts_picture_form_set_layout (TsPictureForm *self, TsPictureLayout *layout)
{
  gboolean draws;

  if (layout == self->layout)
    return;
  ts_set_counted (&self->layout, layout, ts_picture_layout);
  if (layout == NULL)
    return;

  draws = ts_hand_learn (&self->hand, layout);
  gtk_widget_set_visible (self->pad_frame, draws);
  gtk_widget_set_visible (self->clear_button, draws);
  gtk_widget_set_visible (self->notes, draws);
  gtk_widget_set_vexpand (self->seen_box, !draws);
  gtk_widget_set_hexpand (GTK_WIDGET (self->seen), !draws);
  gtk_label_set_text (self->hint, draws ? _ ("The answer follows as you draw")
                                        : _ ("Try the network on a row of the data"));
  self->record = g_renew (double, self->record, layout->encoder->n_inputs);
  if (draws)
    take_drawing (self);
  else
    take_example (self);
}

const double *
ts_picture_form_get_record (TsPictureForm *self)
{
  return self->record;
}

gboolean
ts_picture_form_is_blank (TsPictureForm *self)
{
  return self->example == NULL && ts_pad_get_points (self->pad)->len == 0;
}

const char *
ts_picture_form_get_example (TsPictureForm *self)
{
  return self->example;
}

static void
ts_picture_form_finalize (GObject *object)
{
  TsPictureForm *self = TS_PICTURE_FORM (object);

  g_clear_pointer (&self->layout, ts_picture_layout_unref);
  g_free (self->record);
  g_free (self->example);
  G_OBJECT_CLASS (ts_picture_form_parent_class)->finalize (object);
}

static void
ts_picture_form_class_init (TsPictureFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_picture_form_finalize;
  ts_signal_new ("changed", klass, 0);
  gtk_widget_class_install_action (widget_class, "form.clear", NULL, clear);
  gtk_widget_class_install_action (widget_class, "form.example", NULL, fill_example);

  g_type_ensure (TS_TYPE_PAD);
  g_type_ensure (TS_TYPE_PLOT_VIEW);
  ts_widget_class_set_template (widget_class, "picture-form.ui");
  gtk_widget_class_bind_template_child (widget_class, TsPictureForm, hint);
  gtk_widget_class_bind_template_child (widget_class, TsPictureForm, clear_button);
  gtk_widget_class_bind_template_child (widget_class, TsPictureForm, pad_frame);
  gtk_widget_class_bind_template_child (widget_class, TsPictureForm, seen_box);
  gtk_widget_class_bind_template_child (widget_class, TsPictureForm, notes);
  gtk_widget_class_bind_template_child (widget_class, TsPictureForm, pad);
  gtk_widget_class_bind_template_child (widget_class, TsPictureForm, seen);
  gtk_widget_class_bind_template_callback (widget_class, on_drawn);
}

static void
ts_picture_form_init (TsPictureForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ts_plot_view_set_plot (self->seen, draw_seen, self);
}
