#include "app/data/option-row.h"

#include "app/sidebar/drop-down.h"
#include "app/sidebar/row.h"
#include "app/sidebar/value-entry.h"
#include "app/widgets/widget.h"

#include <glib/gi18n.h>

struct _TsOptionRow
{
  AdwBin parent_instance;

  TsDataOption option;
  const TsChoice *choices;
  guint n_choices;
  TsSidebarRow *row;
  GtkWidget *control;
  TsDataOptions given;
  char *unlisted; /* a value from the command line that follows the choices */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (TsOptionRow, ts_option_row, ADW_TYPE_BIN)

static void
give (TsOptionRow *self, const char *value)
{
  g_autoptr (GError) error = NULL;

  if (!ts_data_options_set (&self->given, self->option, value, &error))
    {
      ts_sidebar_row_refuse (self->row, error);
      return;
    }
  ts_sidebar_row_set_given (self->row, self->given.values[self->option] != NULL);
  g_signal_emit_by_name (self, "changed");
}

static void
on_selected (TsOptionRow *self)
{
  guint position = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control));

  if (!self->updating)
    give (self, position < self->n_choices ? self->choices[position].name : self->unlisted);
}

static void
on_typed (TsOptionRow *self, const char *text)
{
  give (self, *text != '\0' ? text : NULL);
}

static void
on_step (TsOptionRow *self, int direction)
{
  gint64 value = g_ascii_strtoll (gtk_editable_get_text (GTK_EDITABLE (self->control)), NULL, 10);
  g_autofree char *text = g_strdup_printf ("%d", (int) CLAMP (value + direction, 0, G_MAXINT));

  ts_value_entry_show (TS_VALUE_ENTRY (self->control), text);
  give (self, text);
}

static void
on_reset (TsOptionRow *self)
{
  ts_option_row_show (self, NULL, NULL);
  give (self, NULL);
}

static void
select_value (TsOptionRow *self, const char *value)
{
  GtkStringList *labels = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (self->control)));
  guint position = value != NULL;

  while (value != NULL && position < self->n_choices
         && g_ascii_strcasecmp (self->choices[position].name, value) != 0)
    position++;
  if (position == self->n_choices && g_strcmp0 (self->unlisted, value) != 0)
    {
      gtk_string_list_splice (labels, position, self->unlisted != NULL,
                              (const char *[]){ value, NULL });
      g_free (self->unlisted);
      self->unlisted = g_strdup (value);
    }
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->control), position);
}

void
ts_option_row_show (TsOptionRow *self, const char *given, const char *decided)
{
  const char *value = given != NULL ? given : decided;

  self->updating = TRUE;
  ts_data_options_set (&self->given, self->option, given, NULL);
  if (self->choices != NULL)
    select_value (self, value);
  else
    ts_value_entry_show (TS_VALUE_ENTRY (self->control), value != NULL ? value : "");
  ts_sidebar_row_set_given (self->row, given != NULL);
  self->updating = FALSE;
}

void
ts_option_row_apply (TsOptionRow *self, TsDataOptions *options)
{
  ts_data_options_set (options, self->option, self->given.values[self->option], NULL);
}

static GtkWidget *
create_drop_down (TsOptionRow *self)
{
  GtkDropDown *drop_down = ts_drop_down_new ();

  for (; self->choices[self->n_choices].label != NULL; self->n_choices++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (drop_down)),
                            _ (self->choices[self->n_choices].label));
  g_signal_connect_swapped (drop_down, "notify::selected", G_CALLBACK (on_selected), self);
  return GTK_WIDGET (drop_down);
}

static GtkWidget *
create_entry (TsOptionRow *self)
{
  GtkWidget *entry = ts_value_entry_new (self->option == TS_DATA_OPTION_SKIP);

  g_signal_connect_swapped (entry, "typed", G_CALLBACK (on_typed), self);
  if (self->option == TS_DATA_OPTION_SKIP)
    g_signal_connect_swapped (entry, "step", G_CALLBACK (on_step), self);
  return entry;
}

TsOptionRow *
ts_option_row_new (TsDataOption option, const char *title, const char *help,
                   const TsChoice *choices)
{
  TsOptionRow *self = g_object_new (TS_TYPE_OPTION_ROW, NULL);

  self->option = option;
  self->choices = choices;
  self->control = choices != NULL ? create_drop_down (self) : create_entry (self);
  gtk_widget_set_name (self->control, ts_data_option_get_spec (option)->name);
  gtk_widget_set_size_request (self->control, 140, -1);
  self->row = ts_sidebar_row_new (title, help, self->control);
  g_signal_connect_swapped (self->row, "reset", G_CALLBACK (on_reset), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->row));
  return self;
}

static void
ts_option_row_finalize (GObject *object)
{
  TsOptionRow *self = TS_OPTION_ROW (object);

  ts_data_options_clear (&self->given);
  g_free (self->unlisted);
  G_OBJECT_CLASS (ts_option_row_parent_class)->finalize (object);
}

static void
ts_option_row_class_init (TsOptionRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_option_row_finalize;
  ts_signal_new ("changed", klass, 0);
}

static void
ts_option_row_init (TsOptionRow *self)
{
}
