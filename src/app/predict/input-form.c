#include "app/predict/input-form.h"

#include "analysis/evaluate/answer.h"
#include "analysis/evaluate/evaluation.h"
#include "app/predict/field-row.h"
#include "app/widgets/widget.h"
#include "base/counted.h"

#define ROWS_AT_ONCE 20

struct _TsInputForm
{
  AdwBin parent_instance;

  GtkWidget *search_entry;
  GtkListBox *list;
  GtkWidget *no_match;
  GtkWidget *more_button;

  TsEncoder *encoder;
  TsDataset *dataset;
  double *record;
  char *example;
  int next_input; /* the first that matches the search and has no row yet */
};

G_DEFINE_FINAL_TYPE (TsInputForm, ts_input_form, ADW_TYPE_BIN)

/* Takes @example, which may be NULL. */
static void
announce (TsInputForm *self, char *example)
{
  g_free (self->example);
  self->example = example;
  g_signal_emit_by_name (self, "changed");
}

static void
on_field_changed (TsInputForm *self, TsFieldRow *row)
{
  self->record[ts_field_row_get_input (row)] = ts_field_row_get_value (row);
  announce (self, NULL);
}

static int
find_match (TsInputForm *self, int input)
{
  g_autofree char *query =
      g_utf8_casefold (gtk_editable_get_text (GTK_EDITABLE (self->search_entry)), -1);

  for (; input < self->encoder->n_inputs; input++)
    {
      g_autofree char *name =
          g_utf8_casefold (ts_column_get_title (&self->encoder->inputs[input]), -1);

      if (strstr (name, query) != NULL)
        break;
    }
  return input;
}

static void
add_rows (TsInputForm *self)
{
  for (int i = 0; i < ROWS_AT_ONCE && self->next_input < self->encoder->n_inputs; i++)
    {
      GtkWidget *row =
          ts_field_row_new (self->encoder, self->next_input, self->record[self->next_input]);

      g_signal_connect_swapped (row, "changed", G_CALLBACK (on_field_changed), self);
      gtk_list_box_append (self->list, row);
      self->next_input = find_match (self, self->next_input + 1);
    }
  gtk_widget_set_visible (self->more_button, self->next_input < self->encoder->n_inputs);
}

static void
rebuild_rows (TsInputForm *self)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  self->next_input = find_match (self, 0);
  gtk_widget_set_visible (self->no_match, self->next_input == self->encoder->n_inputs);
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->next_input < self->encoder->n_inputs);
  add_rows (self);
}

static void
on_edge_reached (TsInputForm *self, GtkPositionType edge)
{
  if (edge == GTK_POS_BOTTOM)
    add_rows (self);
}

static void
show_record (TsInputForm *self)
{
  TsFieldRow *row;

  for (int i = 0; (row = (TsFieldRow *) gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    ts_field_row_set_value (row, self->record[ts_field_row_get_input (row)]);
}

static void
take_typical_values (TsInputForm *self)
{
  for (int i = 0; i < self->encoder->n_inputs; i++)
    self->record[i] = self->encoder->inputs[i].typical;
}

static void
fill_typical (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsInputForm *self = TS_INPUT_FORM (widget);

  take_typical_values (self);
  show_record (self);
  announce (self, NULL);
}

static void
fill_example (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsInputForm *self = TS_INPUT_FORM (widget);
  TsSpan span = self->dataset->parts[ts_evaluation_choose_part (self->dataset)];
  gsize row = span.first + g_random_int_range (0, (gint32) span.n);

  ts_dataset_read_record (self->dataset, row, self->record);
  show_record (self);
  announce (self, ts_answer_describe_truth (self->dataset, row));
}

void
ts_input_form_set_inputs (TsInputForm *self, TsEncoder *encoder, TsDataset *dataset)
{
  g_autoptr (TsDataset) old_dataset = self->dataset;

  self->dataset = dataset != NULL && dataset->encoder == encoder ? ts_dataset_ref (dataset) : NULL;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "form.example", self->dataset != NULL);
  if (encoder == self->encoder)
    return;

  ts_set_counted (&self->encoder, encoder, ts_encoder);
  self->record = g_renew (double, self->record, encoder->n_inputs);
  g_clear_pointer (&self->example, g_free);
  take_typical_values (self);

  gtk_widget_set_visible (self->search_entry, encoder->n_inputs > ROWS_AT_ONCE);
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
  rebuild_rows (self);
}

const double *
ts_input_form_get_record (TsInputForm *self)
{
  return self->record;
}

const char *
ts_input_form_get_example (TsInputForm *self)
{
  return self->example;
}

static void
ts_input_form_finalize (GObject *object)
{
  TsInputForm *self = TS_INPUT_FORM (object);

  g_clear_pointer (&self->encoder, ts_encoder_unref);
  g_clear_pointer (&self->dataset, ts_dataset_unref);
  g_free (self->record);
  g_free (self->example);
  G_OBJECT_CLASS (ts_input_form_parent_class)->finalize (object);
}

static void
ts_input_form_class_init (TsInputFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_input_form_finalize;
  ts_signal_new ("changed", klass, 0);
  gtk_widget_class_install_action (widget_class, "form.typical", NULL, fill_typical);
  gtk_widget_class_install_action (widget_class, "form.example", NULL, fill_example);

  ts_widget_class_set_template (widget_class, "input-form.ui");
  gtk_widget_class_bind_template_child (widget_class, TsInputForm, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TsInputForm, list);
  gtk_widget_class_bind_template_child (widget_class, TsInputForm, no_match);
  gtk_widget_class_bind_template_child (widget_class, TsInputForm, more_button);
  gtk_widget_class_bind_template_callback (widget_class, add_rows);
  gtk_widget_class_bind_template_callback (widget_class, on_edge_reached);
  gtk_widget_class_bind_template_callback (widget_class, rebuild_rows);
}

static void
ts_input_form_init (TsInputForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
