#include "app/sidebar/value-entry.h"

#include "app/widgets/widget.h"

#include <glib/gi18n.h>

struct _TsValueEntry
{
  GtkEntry parent_instance;

  char *value;
};

G_DEFINE_FINAL_TYPE (TsValueEntry, ts_value_entry, GTK_TYPE_ENTRY)

void
ts_value_entry_show (TsValueEntry *self, const char *value)
{
  g_free (self->value);
  self->value = g_strdup (value);
  if (!g_str_equal (value, gtk_editable_get_text (GTK_EDITABLE (self))))
    {
      gtk_editable_set_text (GTK_EDITABLE (self), value);
      gtk_editable_set_position (GTK_EDITABLE (self), -1);
    }
}

static void
commit (TsValueEntry *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self))));

  if (self->value != NULL && !g_str_equal (text, self->value))
    g_signal_emit_by_name (self, "typed", text);
}

static void
on_focus_left (TsValueEntry *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && gtk_widget_is_sensitive (GTK_WIDGET (self)))
    commit (self);
}

static void
step (TsValueEntry *self, int direction)
{
  commit (self);
  g_signal_emit_by_name (self, "step", direction);
}

static void
on_icon_pressed (TsValueEntry *self, GtkEntryIconPosition position)
{
  step (self, position == GTK_ENTRY_ICON_PRIMARY ? -1 : 1);
}

static gboolean
on_key_pressed (TsValueEntry *self, guint key)
{
  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;

  step (self, key == GDK_KEY_Up ? 1 : -1);
  return GDK_EVENT_STOP;
}

static void
add_steps (TsValueEntry *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_object_set (self, "primary-icon-name", "list-remove-symbolic", "primary-icon-tooltip-text",
                _ ("Less"), "secondary-icon-name", "list-add-symbolic",
                "secondary-icon-tooltip-text", _ ("More"), "input-purpose",
                GTK_INPUT_PURPOSE_NUMBER, NULL);
  g_signal_connect (self, "icon-press", G_CALLBACK (on_icon_pressed), NULL);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

GtkWidget *
ts_value_entry_new (gboolean steps)
{
  TsValueEntry *self = g_object_new (TS_TYPE_VALUE_ENTRY, "xalign", 0.5F, "width-chars", 2,
                                     "max-width-chars", 2, NULL);

  if (steps)
    add_steps (self);
  return GTK_WIDGET (self);
}

static void
ts_value_entry_finalize (GObject *object)
{
  g_free (TS_VALUE_ENTRY (object)->value);
  G_OBJECT_CLASS (ts_value_entry_parent_class)->finalize (object);
}

static void
ts_value_entry_class_init (TsValueEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_value_entry_finalize;

  ts_signal_new ("typed", klass, 1, G_TYPE_STRING);
  ts_signal_new ("step", klass, 1, G_TYPE_INT);
}

static void
ts_value_entry_init (TsValueEntry *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect (self, "activate", G_CALLBACK (commit), NULL);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}
