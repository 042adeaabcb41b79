#include "app/network/weight-editor.h"

#include "analysis/stepper/formula.h"
#include "app/widgets/widget.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* A unit may have 20,000 weights, so a few rows are reused as the list scrolls. */
#define N_ROWS 7

typedef struct
{
  GtkLabel *label;
  GtkEditable *entry;
  gboolean changed; /* by the user, and not yet handed on */
} Row;

struct _TsWeightEditor
{
  GtkPopover parent_instance;

  GtkLabel *title;
  GtkLabel *hint;
  GtkGrid *grid;
  GtkWidget *scrollbar;
  GtkAdjustment *scroll;
  Row rows[N_ROWS];

  TsModel *model;
  TsUnit unit;
  int source;       /* of the weight that has the keyboard */
  int top_source;   /* of the first row */
  gboolean filling; /* changes to the widgets are our own */
};

G_DEFINE_FINAL_TYPE (TsWeightEditor, ts_weight_editor, GTK_TYPE_POPOVER)

static int
get_first_source (TsWeightEditor *self)
{
  return self->model->settings.biases ? TS_SOURCE_BIAS : 0;
}

static int
count_sources (TsWeightEditor *self, TsUnit unit)
{
  return self->model->network.sizes[unit.tier - 1];
}

static int
count_rows (TsWeightEditor *self)
{
  return MIN (N_ROWS, count_sources (self, self->unit) - get_first_source (self));
}

static gsize
find_weight (TsWeightEditor *self, int row)
{
  return ts_unit_find_weight (self->unit, &self->model->network, self->top_source + row);
}

static void
fill_entry (TsWeightEditor *self, int row)
{
  GtkEditable *entry = self->rows[row].entry;
  g_autofree char *text =
      ts_text_format_number (self->model->weights[find_weight (self, row)], TS_FORMULA_DIGITS);

  if (!g_str_equal (text, gtk_editable_get_text (entry)))
    {
      gtk_editable_set_text (entry, text);
      if (self->top_source + row == self->source)
        gtk_editable_select_region (entry, 0, -1);
    }
  self->rows[row].changed = FALSE;
}

static char *
dup_source_name (TsWeightEditor *self, int source)
{
  if (source == TS_SOURCE_BIAS)
    return g_strdup (_ ("Bias"));
  if (self->unit.tier == 1)
    return ts_unit_dup_name ((TsUnit){ 0, source }, self->model);

  /* Translators: names a weight by the unit of the layer before that it comes from. */
  return g_strdup_printf (_ ("From unit %d"), source + 1);
}

static void
fill (TsWeightEditor *self)
{
  g_autofree char *name = ts_unit_dup_name (self->unit, self->model);
  int end = count_sources (self, self->unit);
  int n_rows = count_rows (self);

  self->filling = TRUE;
  gtk_label_set_text (self->title, name);
  gtk_widget_set_visible (GTK_WIDGET (self->hint), self->model->settings.biases);
  gtk_widget_set_visible (self->scrollbar, end - get_first_source (self) > N_ROWS);
  gtk_adjustment_configure (self->scroll, self->top_source, get_first_source (self), end, 1, n_rows,
                            n_rows);
  for (int row = 0; row < N_ROWS; row++)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->rows[row].label), row < n_rows);
      gtk_widget_set_visible (GTK_WIDGET (self->rows[row].entry), row < n_rows);
      if (row < n_rows)
        {
          g_autofree char *source = dup_source_name (self, self->top_source + row);

          gtk_label_set_text (self->rows[row].label, source);
          ts_widget_set_spoken_name (self->rows[row].entry, source);
          fill_entry (self, row);
        }
    }
  self->filling = FALSE;
}

/* FALSE if something that is no number was typed; it stays there, marked. */
static gboolean
commit (TsWeightEditor *self)
{
  gboolean all_read = TRUE;

  for (int i = 0; i < N_ROWS; i++)
    {
      Row *row = &self->rows[i];
      float value;

      if (row->changed && ts_formula_parse_number (gtk_editable_get_text (row->entry), &value))
        {
          row->changed = FALSE;
          g_signal_emit_by_name (self, "typed", (guint) find_weight (self, i), value);
        }
      if (row->changed)
        gtk_widget_add_css_class (GTK_WIDGET (row->entry), "error");
      all_read = all_read && !row->changed;
    }
  return all_read;
}

static void
discard (TsWeightEditor *self)
{
  for (int row = 0; row < N_ROWS; row++)
    self->rows[row].changed = FALSE;
}

static void
dismiss (TsWeightEditor *self)
{
  ts_widget_release_focus (self);
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
go_to (TsWeightEditor *self, TsUnit unit, int source)
{
  gboolean same_unit = unit.tier == self->unit.tier && unit.index == self->unit.index;
  int top = same_unit ? self->top_source : get_first_source (self);
  gboolean in_view = same_unit && source >= top && source < top + count_rows (self);
  GtkWidget *entry;

  self->unit = unit;
  self->source = MAX (source, get_first_source (self));
  self->top_source = CLAMP (top, self->source - count_rows (self) + 1, self->source);
  if (!in_view)
    fill (self);

  g_signal_emit_by_name (self, "moved");
  gtk_popover_popup (GTK_POPOVER (self));
  entry = GTK_WIDGET (self->rows[self->source - self->top_source].entry);
  gtk_widget_grab_focus (entry);
  gtk_editable_select_region (GTK_EDITABLE (entry), 0, -1);
}

/* FALSE at either end of the network. */
static gboolean
step_unit (TsWeightEditor *self, gboolean forward, gboolean to_last_source)
{
  TsUnit unit = ts_unit_get_neighbor (self->unit, &self->model->network, forward);

  if (!ts_unit_exists (unit, &self->model->network))
    return FALSE;

  go_to (self, unit, to_last_source ? count_sources (self, unit) - 1 : TS_SOURCE_BIAS);
  return TRUE;
}

static gboolean
step_weight (TsWeightEditor *self, gboolean forward)
{
  int source = self->source + (forward ? 1 : -1);

  if (source < get_first_source (self) || source >= count_sources (self, self->unit))
    return step_unit (self, forward, !forward);

  go_to (self, self->unit, source);
  return TRUE;
}

static void
on_unit_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsWeightEditor *self = TS_WEIGHT_EDITOR (widget);

  if (!commit (self) || !step_unit (self, g_str_equal (action, "weights.next"), FALSE))
    gtk_widget_error_bell (widget);
}

static gboolean
on_key_pressed (TsWeightEditor *self, guint key)
{
  gboolean forward = key == GDK_KEY_Tab || key == GDK_KEY_Down;

  if (key == GDK_KEY_Escape)
    discard (self);
  if (!forward && key != GDK_KEY_ISO_Left_Tab && key != GDK_KEY_Up)
    return GDK_EVENT_PROPAGATE;

  if (!commit (self))
    gtk_widget_error_bell (GTK_WIDGET (self));
  else if (!step_weight (self, forward) && key == GDK_KEY_Tab)
    dismiss (self);
  return GDK_EVENT_STOP;
}

static void
on_activate (TsWeightEditor *self)
{
  if (commit (self))
    dismiss (self);
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static int
find_row (TsWeightEditor *self, gpointer entry)
{
  int row = 0;

  while (self->rows[row].entry != entry)
    row++;
  return row;
}

static void
on_changed (TsWeightEditor *self, GtkEditable *entry)
{
  self->rows[find_row (self, entry)].changed = !self->filling;
  gtk_widget_remove_css_class (GTK_WIDGET (entry), "error");
}

static void
on_entry_focused (TsWeightEditor *self, GtkEventController *controller)
{
  commit (self);
  self->source = self->top_source + find_row (self, gtk_event_controller_get_widget (controller));
  g_signal_emit_by_name (self, "moved");
}

static void
on_scrolled (TsWeightEditor *self)
{
  int top = (int) floor (gtk_adjustment_get_value (self->scroll));

  if (self->filling || top == self->top_source)
    return;

  commit (self);
  self->source += top - self->top_source;
  self->top_source = top;
  fill (self);
  g_signal_emit_by_name (self, "moved");
}

static gboolean
on_wheel (TsWeightEditor *self, double dx, double dy)
{
  gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_value (self->scroll) + dy);
  return GDK_EVENT_STOP;
}

static gboolean
have_same_weights (const TsModel *a, const TsModel *b)
{
  return a != NULL && b != NULL && a->settings.biases == b->settings.biases
         && a->network.n_layers == b->network.n_layers
         && memcmp (a->network.sizes, b->network.sizes, (a->network.n_layers + 1) * sizeof (int))
                == 0;
}

void
ts_weight_editor_set_model (TsWeightEditor *self, TsModel *model)
{
  g_autoptr (TsModel) before = self->model;

  self->model = model != NULL ? ts_model_ref (model) : NULL;
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  if (!have_same_weights (before, model))
    {
      discard (self);
      dismiss (self);
      return;
    }

  self->filling = TRUE;
  for (int row = 0; row < count_rows (self); row++)
    if (!self->rows[row].changed)
      fill_entry (self, row);
  self->filling = FALSE;
}

void
ts_weight_editor_open (TsWeightEditor *self, TsUnit unit, int source)
{
  if (self->model == NULL
      || !ts_network_hit_exists (&(TsNetworkHit){ TS_HIT_WEIGHT, unit, source },
                                 &self->model->network))
    return;

  self->unit = (TsUnit){ 0 };
  go_to (self, unit, source);
}

TsNetworkHit
ts_weight_editor_get_place (TsWeightEditor *self)
{
  return (TsNetworkHit){ TS_HIT_WEIGHT, self->unit, self->source };
}

static void
on_closed (TsWeightEditor *self)
{
  commit (self);
  discard (self);
}

static void
ts_weight_editor_finalize (GObject *object)
{
  g_clear_pointer (&TS_WEIGHT_EDITOR (object)->model, ts_model_unref);
  G_OBJECT_CLASS (ts_weight_editor_parent_class)->finalize (object);
}

static void
ts_weight_editor_class_init (TsWeightEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_weight_editor_finalize;

  ts_signal_new ("typed", klass, 2, G_TYPE_UINT, G_TYPE_FLOAT);
  ts_signal_new ("moved", klass, 0);

  ts_widget_class_set_template (widget_class, "weight-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, TsWeightEditor, title);
  gtk_widget_class_bind_template_child (widget_class, TsWeightEditor, hint);
  gtk_widget_class_bind_template_child (widget_class, TsWeightEditor, grid);
  gtk_widget_class_bind_template_child (widget_class, TsWeightEditor, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, TsWeightEditor, scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
  gtk_widget_class_bind_template_callback (widget_class, on_wheel);
  gtk_widget_class_bind_template_callback (widget_class, on_closed);

  gtk_widget_class_install_action (widget_class, "weights.next", NULL, on_unit_action);
  gtk_widget_class_install_action (widget_class, "weights.previous", NULL, on_unit_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Down, 0, "weights.next", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Up, 0, "weights.previous", NULL);
}

static void
add_row (TsWeightEditor *self, int index)
{
  Row *row = &self->rows[index];
  GtkEventController *focus = gtk_event_controller_focus_new ();

  row->label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                    PANGO_ELLIPSIZE_MIDDLE, "width-chars", 13, "max-width-chars", 13, NULL);
  row->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 11, "max-width-chars", 11, "xalign",
                             1.0, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
  g_signal_connect_swapped (row->entry, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (row->entry, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_entry_focused), self);
  gtk_widget_add_controller (GTK_WIDGET (row->entry), focus);
  gtk_grid_attach (self->grid, GTK_WIDGET (row->label), 0, index, 1, 1);
  gtk_grid_attach (self->grid, GTK_WIDGET (row->entry), 1, index, 1, 1);
}

static void
ts_weight_editor_init (TsWeightEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (int row = 0; row < N_ROWS; row++)
    add_row (self, row);
}
