#include "app/predict/field-row.h"

#include "app/sidebar/drop-down.h"
#include "app/widgets/widget.h"
#include "base/text.h"
#include "dataset/surprises.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIELD_WIDTH 170
#define DIGITS 12

struct _TsFieldRow
{
  AdwActionRow parent_instance;

  TsEncoder *encoder;
  int input;
  double value;
  GtkWidget *field;
  gulong handler;
};

G_DEFINE_FINAL_TYPE (TsFieldRow, ts_field_row, ADW_TYPE_ACTION_ROW)

static const TsInput *
get_column (TsFieldRow *self)
{
  return &self->encoder->inputs[self->input];
}

/* In a form that can be typed back. */
static char *
format_value (const TsInput *column, double value, gboolean with_unit)
{
  g_autofree char *number = NULL;

  if (isnan (value))
    return g_strdup ("");
  if (column->type == TS_COLUMN_DATE)
    return ts_reading_format (&column->reading, value, DIGITS);
  number = ts_text_format_number (value, DIGITS);
  if (column->reading.decimal_mark == ',')
    g_strdelimit (number, ".", ',');
  return g_strjoin (" ", number,
                    with_unit && column->reading.unit[0] != '\0' ? column->reading.unit : NULL,
                    NULL);
}

static const char *
describe_fault (const TsInput *column)
{
  if (column->type == TS_COLUMN_DATE)
    return column->reading.has_dates ? _ ("Not a date such as 2024-03-05, so it counts as missing")
                                     : _ ("Not a time such as 18:30, so it counts as missing");
  return column->reading.unit[0] != '\0' ? _ ("Not a number in this unit, so it counts as missing")
                                         : _ ("Not a number, so it counts as missing");
}

static char *
describe_range (const TsInput *column, double value)
{
  g_autofree char *min = format_value (column, column->min, column->min == column->max);
  g_autofree char *max = format_value (column, column->max, TRUE);

  if (column->min == column->max)
    return g_strdup_printf (_ ("Always %s in training"), min);
  if (ts_input_is_far (column, value))
    return g_strdup_printf (
        _ ("Far outside the %s to %s seen in training, so the answer is unreliable"), min, max);
  return g_strdup_printf (value < column->min || value > column->max
                              ? _ ("Beyond the %s to %s seen in training")
                              : _ ("From %s to %s"),
                          min, max);
}

static void
show_range (TsFieldRow *self, gboolean valid)
{
  const TsInput *column = get_column (self);
  gboolean outside = self->value < column->min || self->value > column->max;
  g_autofree char *range = describe_range (column, self->value);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), valid ? range : describe_fault (column));
  ts_widget_set_css_class (self->field, "error", !valid);
  ts_widget_set_css_class (self->field, "warning", valid && outside);
}

static void
on_typed (TsFieldRow *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->field));
  gboolean valid = ts_encoder_parse_value (self->encoder, self->input, text, &self->value);

  if (!valid)
    self->value = NAN;
  show_range (self, valid);
  g_signal_emit_by_name (self, "changed");
}

static void
on_chosen (TsFieldRow *self)
{
  guint level = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->field));

  self->value = level < (guint) get_column (self)->n_levels ? (double) level : NAN;
  g_signal_emit_by_name (self, "changed");
}

static void
create_entry (TsFieldRow *self)
{
  self->field = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Missing"), "width-chars", 8,
                              "max-width-chars", 8, "input-purpose",
                              get_column (self)->type == TS_COLUMN_DATE
                                      || get_column (self)->reading.unit[0] != '\0'
                                  ? GTK_INPUT_PURPOSE_FREE_FORM
                                  : GTK_INPUT_PURPOSE_NUMBER,
                              NULL);
  self->handler = g_signal_connect_swapped (self->field, "changed", G_CALLBACK (on_typed), self);
}

static void
create_drop_down (TsFieldRow *self)
{
  const TsInput *column = get_column (self);
  GtkDropDown *drop_down = ts_drop_down_new ();
  GtkStringList *levels = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));

  ts_drop_down_set_names (drop_down, (const char *const *) column->levels);
  gtk_string_list_append (levels, _ ("(Missing)"));
  self->field = GTK_WIDGET (drop_down);
  self->handler =
      g_signal_connect_swapped (self->field, "notify::selected", G_CALLBACK (on_chosen), self);
}

GtkWidget *
ts_field_row_new (TsEncoder *encoder, int input, double value)
{
  const char *name = ts_column_get_title (&encoder->inputs[input]);
  TsFieldRow *self =
      g_object_new (TS_TYPE_FIELD_ROW, "use-markup", FALSE, "focusable", FALSE, NULL);

  self->encoder = ts_encoder_ref (encoder);
  self->input = input;
  if (ts_column_type_has_values (get_column (self)->type))
    create_entry (self);
  else
    create_drop_down (self);

  g_object_set (self->field, "valign", GTK_ALIGN_CENTER, "width-request", FIELD_WIDTH, NULL);
  ts_widget_set_spoken_name (self->field, name);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self), name);
  adw_action_row_add_suffix (ADW_ACTION_ROW (self), self->field);
  ts_field_row_set_value (self, value);
  return GTK_WIDGET (self);
}

int
ts_field_row_get_input (TsFieldRow *self)
{
  return self->input;
}

double
ts_field_row_get_value (TsFieldRow *self)
{
  return self->value;
}

void
ts_field_row_set_value (TsFieldRow *self, double value)
{
  self->value = value;
  g_signal_handler_block (self->field, self->handler);
  if (GTK_IS_ENTRY (self->field))
    {
      g_autofree char *text = format_value (get_column (self), value, FALSE);

      gtk_editable_set_text (GTK_EDITABLE (self->field), text);
      show_range (self, TRUE);
    }
  else
    gtk_drop_down_set_selected (GTK_DROP_DOWN (self->field),
                                value >= 0 ? (guint) value : (guint) get_column (self)->n_levels);
  g_signal_handler_unblock (self->field, self->handler);
}

static void
ts_field_row_finalize (GObject *object)
{
  ts_encoder_unref (TS_FIELD_ROW (object)->encoder);
  G_OBJECT_CLASS (ts_field_row_parent_class)->finalize (object);
}

static void
ts_field_row_class_init (TsFieldRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_field_row_finalize;
  ts_signal_new ("changed", klass, 0);
}

static void
ts_field_row_init (TsFieldRow *self)
{
}
