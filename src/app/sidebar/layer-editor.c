#include "app/sidebar/layer-editor.h"

#include "app/sidebar/drop-down.h"
#include "app/sidebar/row.h"
#include "app/sidebar/value-entry.h"
#include "settings/edits.h"

#include <glib/gi18n.h>

typedef struct
{
  TsLayerEditor *editor;
  int index;
  GtkWidget *box;
  GtkWidget *units;
  GtkDropDown *activation;
} Layer;

struct _TsLayerEditor
{
  TsPanel parent_instance;

  TsSidebarRow *row;
  Layer layers[TS_MAX_HIDDEN_LAYERS]; /* made when first needed, and hidden when not */
  gboolean updating;

  GtkBox *box;
  GtkWidget *add;
  GtkBox *list;
  GtkWidget *offer;
};

G_DEFINE_FINAL_TYPE (TsLayerEditor, ts_layer_editor, TS_TYPE_PANEL)

static void update (TsLayerEditor *self);

static TsSettings
copy_settings (TsLayerEditor *self)
{
  return *ts_document_get_settings (ts_panel_get_document (self));
}

static void
refuse (TsLayerEditor *self, const GError *error)
{
  update (self);
  ts_sidebar_row_refuse (self->row, error);
}

static void
apply (TsLayerEditor *self, const TsSettings *settings)
{
  g_autoptr (GError) error = NULL;

  if (!ts_document_set_settings (ts_panel_get_document (self), settings, &error))
    refuse (self, error);
}

static void
on_units_typed (Layer *layer, const char *text)
{
  TsSettings settings = copy_settings (layer->editor);
  g_autoptr (GError) error = NULL;
  gint64 units;

  if (!g_ascii_string_to_signed (text, 10, 1, TS_MAX_UNITS, &units, NULL))
    {
      g_set_error (&error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE,
                   _ ("A layer has from 1 to %d units"), TS_MAX_UNITS);
      refuse (layer->editor, error);
      return;
    }

  ts_settings_resize_layer (&settings, layer->index, (int) units);
  apply (layer->editor, &settings);
}

static void
on_units_step (Layer *layer, int direction)
{
  TsSettings settings = copy_settings (layer->editor);

  ts_settings_step_layer (&settings, layer->index, direction);
  apply (layer->editor, &settings);
}

static void
on_activation_selected (Layer *layer)
{
  TsSettings settings = copy_settings (layer->editor);
  int choice = ts_drop_down_get_choice (layer->activation, TS_SETTING_ACTIVATION);

  if (layer->editor->updating
      || choice == (int) ts_layer_list_get (&settings.activation, layer->index))
    return;

  ts_settings_set_layer_activation (&settings, layer->index, choice);
  apply (layer->editor, &settings);
}

static void
on_remove (Layer *layer)
{
  TsSettings settings = copy_settings (layer->editor);

  if (layer->index == settings.hidden.n - 1)
    gtk_widget_grab_focus (layer->editor->add);
  ts_settings_remove_layer (&settings, layer->index);
  apply (layer->editor, &settings);
}

static void
on_add (TsLayerEditor *self)
{
  TsSettings settings = copy_settings (self);

  ts_settings_add_layer (&settings);
  apply (self, &settings);
}

static void
on_reset (TsLayerEditor *self)
{
  TsSettings settings = copy_settings (self);

  ts_settings_unset (&settings, TS_SETTING_HIDDEN);
  ts_settings_unset (&settings, TS_SETTING_ACTIVATION);
  apply (self, &settings);
}

static void
on_offer_taken (TsLayerEditor *self)
{
  TsSettings settings = copy_settings (self);

  gtk_widget_grab_focus (self->add);
  ts_settings_switch_recipe (&settings, TS_RECIPE_STANDARD_BP);
  apply (self, &settings);
}

static void
append_control (Layer *layer, GtkWidget *control, const char *name_format)
{
  g_autofree char *name = g_strdup_printf (name_format, layer->index + 1);

  gtk_widget_set_tooltip_text (control, name);
  ts_widget_set_spoken_name (control, name);
  gtk_box_append (GTK_BOX (layer->box), control);
}

static void
create_layer (TsLayerEditor *self, int index)
{
  Layer *layer = &self->layers[index];
  GtkWidget *remove = gtk_button_new_from_icon_name ("window-close-symbolic");

  *layer =
      (Layer){ self, index, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4), ts_value_entry_new (TRUE),
               ts_drop_down_new_for_setting (TS_SETTING_ACTIVATION) };
  gtk_widget_add_css_class (remove, "flat");
  gtk_widget_set_hexpand (GTK_WIDGET (layer->activation), TRUE);
  append_control (layer, layer->units, _ ("Units in Layer %d"));
  append_control (layer, GTK_WIDGET (layer->activation), _ ("Activation of Layer %d"));
  append_control (layer, remove, _ ("Remove Layer %d"));
  gtk_box_append (self->list, layer->box);

  g_signal_connect_swapped (layer->units, "typed", G_CALLBACK (on_units_typed), layer);
  g_signal_connect_swapped (layer->units, "step", G_CALLBACK (on_units_step), layer);
  g_signal_connect_swapped (layer->activation, "notify::selected",
                            G_CALLBACK (on_activation_selected), layer);
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (on_remove), layer);
}

static void
show_layer (TsLayerEditor *self, int index, const TsSettings *settings)
{
  Layer *layer = &self->layers[index];
  g_autofree char *units = g_strdup_printf ("%d", (int) settings->hidden.values[index]);

  if (layer->box == NULL)
    create_layer (self, index);
  ts_value_entry_show (TS_VALUE_ENTRY (layer->units), units);
  ts_drop_down_set_choice (layer->activation, TS_SETTING_ACTIVATION,
                           (int) ts_layer_list_get (&settings->activation, index));
  gtk_widget_set_visible (layer->box, TRUE);
}

static void
update (TsLayerEditor *self)
{
  const TsSettings *settings = ts_document_get_settings (ts_panel_get_document (self));

  if (settings == NULL)
    return;

  /* First, since GTK 4.8 does not measure again what was filled while hidden. */
  gtk_widget_set_visible (GTK_WIDGET (self->list), settings->hidden.n > 0);
  self->updating = TRUE;
  for (int i = 0; i < TS_MAX_HIDDEN_LAYERS; i++)
    if (i < settings->hidden.n)
      show_layer (self, i, settings);
    else if (self->layers[i].box != NULL)
      gtk_widget_set_visible (self->layers[i].box, FALSE);
  self->updating = FALSE;

  gtk_widget_set_sensitive (self->add, settings->hidden.n < TS_MAX_HIDDEN_LAYERS);
  gtk_widget_set_visible (self->offer,
                          settings->recipe == TS_RECIPE_PERCEPTRON && settings->hidden.n > 0);
  ts_sidebar_row_set_given (self->row,
                            ts_settings_is_given (settings, TS_SETTING_HIDDEN)
                                || ts_settings_is_given (settings, TS_SETTING_ACTIVATION));
}

static void
ts_layer_editor_class_init (TsLayerEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_panel_class_follow (klass, "notify::settings", G_CALLBACK (update));

  ts_widget_class_set_template (widget_class, "layer-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, TsLayerEditor, box);
  gtk_widget_class_bind_template_child (widget_class, TsLayerEditor, add);
  gtk_widget_class_bind_template_child (widget_class, TsLayerEditor, list);
  gtk_widget_class_bind_template_child (widget_class, TsLayerEditor, offer);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_offer_taken);
}

static void
ts_layer_editor_init (TsLayerEditor *self)
{
  const TsSettingSpec *spec = ts_setting_get_spec (TS_SETTING_HIDDEN);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->row = ts_sidebar_row_new (_ (spec->label), _ ("The units and the activation of each layer"),
                                  self->add);
  ts_widget_set_spoken_name (self->add, _ ("Add Layer"));
  g_signal_connect_swapped (self->row, "reset", G_CALLBACK (on_reset), self);
  gtk_box_prepend (self->box, GTK_WIDGET (self->row));
}
