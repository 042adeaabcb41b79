#include "app/sidebar/setting-row.h"

#include "app/sidebar/drop-down.h"
#include "app/sidebar/row.h"
#include "app/sidebar/value-entry.h"
#include "settings/edits.h"

#include <glib/gi18n.h>

struct _TsSettingRow
{
  TsPanel parent_instance;

  TsSetting setting;
  TsSidebarRow *row;
  GtkWidget *control;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (TsSettingRow, ts_setting_row, TS_TYPE_PANEL)

static const TsSettings *
get_settings (TsSettingRow *self)
{
  return ts_document_get_settings (ts_panel_get_document (self));
}

static void
update (TsSettingRow *self)
{
  const TsSettings *settings = get_settings (self);
  g_autofree char *text = NULL;
  double number;

  if (settings == NULL)
    return;

  text = ts_settings_format (settings, self->setting);
  number = ts_settings_get_number (settings, self->setting);
  self->updating = TRUE;
  if (GTK_IS_SWITCH (self->control))
    gtk_switch_set_active (GTK_SWITCH (self->control), number != 0);
  else if (GTK_IS_DROP_DOWN (self->control))
    ts_drop_down_set_choice (GTK_DROP_DOWN (self->control), self->setting, (int) number);
  else
    ts_value_entry_show (TS_VALUE_ENTRY (self->control), text);
  self->updating = FALSE;

  ts_sidebar_row_set_given (self->row, self->setting != TS_SETTING_RECIPE
                                           && ts_settings_is_given (settings, self->setting));
}

static void
refuse (TsSettingRow *self, const GError *error)
{
  update (self);
  ts_sidebar_row_refuse (self->row, error);
}

static void
apply (TsSettingRow *self, const TsSettings *settings)
{
  g_autoptr (GError) error = NULL;

  if (!ts_document_set_settings (ts_panel_get_document (self), settings, &error))
    refuse (self, error);
}

static void
on_typed (TsSettingRow *self, const char *text)
{
  TsSettings settings = *get_settings (self);
  g_autoptr (GError) error = NULL;

  if (ts_settings_set (&settings, self->setting, text, &error))
    apply (self, &settings);
  else
    refuse (self, error);
}

static void
on_step (TsSettingRow *self, int direction)
{
  TsSettings settings = *get_settings (self);

  ts_settings_set_number (&settings, self->setting,
                          ts_settings_step (&settings, self->setting, direction));
  apply (self, &settings);
}

static void
on_switched (TsSettingRow *self)
{
  if (!self->updating)
    on_typed (self, gtk_switch_get_active (GTK_SWITCH (self->control)) ? "yes" : "no");
}

static void
on_selected (TsSettingRow *self)
{
  int choice = ts_drop_down_get_choice (GTK_DROP_DOWN (self->control), self->setting);

  if (self->updating || choice == (int) ts_settings_get_number (get_settings (self), self->setting))
    return;
  if (self->setting == TS_SETTING_RECIPE)
    {
      TsSettings settings = *get_settings (self);

      ts_settings_switch_recipe (&settings, choice);
      apply (self, &settings);
    }
  else
    on_typed (self, ts_setting_get_spec (self->setting)->choices (choice)->name);
}

static void
on_reset (TsSettingRow *self)
{
  TsSettings settings = *get_settings (self);

  ts_settings_unset (&settings, self->setting);
  apply (self, &settings);
}

static GtkWidget *
create_control (TsSettingRow *self, TsSettingKind kind)
{
  GtkWidget *control;

  if (kind == TS_KIND_SWITCH)
    {
      control = gtk_switch_new ();
      g_signal_connect_swapped (control, "notify::active", G_CALLBACK (on_switched), self);
    }
  else if (kind == TS_KIND_CHOICE)
    {
      control = GTK_WIDGET (ts_drop_down_new_for_setting (self->setting));
      g_signal_connect_swapped (control, "notify::selected", G_CALLBACK (on_selected), self);
    }
  else
    {
      control = ts_value_entry_new (kind == TS_KIND_WHOLE || kind == TS_KIND_NUMBER);
      g_signal_connect_swapped (control, "typed", G_CALLBACK (on_typed), self);
      g_signal_connect_swapped (control, "step", G_CALLBACK (on_step), self);
    }
  return control;
}

static void
ts_setting_row_attach (TsPanel *panel, TsDocument *document)
{
  TsSettingRow *self = TS_SETTING_ROW (panel);
  const TsSettingSpec *spec = ts_setting_get_spec (self->setting);

  self->control = create_control (self, spec->kind);
  self->row = ts_sidebar_row_new (_ (spec->label), _ (spec->help), self->control);
  g_signal_connect_swapped (self->row, "reset", G_CALLBACK (on_reset), self);
  gtk_widget_set_name (self->control, spec->name);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->row));
}

static void
ts_setting_row_class_init (TsSettingRowClass *klass)
{
  TS_PANEL_CLASS (klass)->attach = ts_setting_row_attach;
  ts_panel_class_follow (klass, "notify::settings", G_CALLBACK (update));
}

static void
ts_setting_row_init (TsSettingRow *self)
{
}

GtkWidget *
ts_setting_row_new (TsDocument *document, TsSetting setting)
{
  TsSettingRow *self = g_object_new (TS_TYPE_SETTING_ROW, NULL);

  self->setting = setting;
  g_object_set (self, "document", document, NULL);
  return GTK_WIDGET (self);
}
