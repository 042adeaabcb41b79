#include "app/sidebar/row.h"

#include "app/widgets/widget.h"

#include <glib/gi18n.h>

struct _TsSidebarRow
{
  GtkBox parent_instance;

  GtkWidget *control;
  GtkBox *line;
  GtkLabel *title;
  GtkWidget *reset;
  GtkLabel *help;
  GtkLabel *refusal;
};

G_DEFINE_FINAL_TYPE (TsSidebarRow, ts_sidebar_row, GTK_TYPE_BOX)

TsSidebarRow *
ts_sidebar_row_new (const char *title, const char *help, GtkWidget *control)
{
  TsSidebarRow *self = g_object_new (TS_TYPE_SIDEBAR_ROW, NULL);
  /* Translators: %s is the name of a setting. */
  g_autofree char *reset_name = g_strdup_printf (_ ("Reset %s"), title);

  self->control = control;
  gtk_label_set_label (self->title, title);
  gtk_label_set_label (self->help, help);
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_box_append (self->line, control);
  ts_widget_set_spoken_name (self->reset, reset_name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, help, -1);
  return self;
}

void
ts_sidebar_row_set_given (TsSidebarRow *self, gboolean given)
{
  if (!given && gtk_widget_is_focus (self->reset))
    gtk_widget_grab_focus (self->control);

  gtk_widget_set_visible (self->reset, given);
  gtk_widget_set_visible (GTK_WIDGET (self->refusal), FALSE);
  ts_widget_set_css_class (self->title, "accent", given);
}

void
ts_sidebar_row_refuse (TsSidebarRow *self, const GError *error)
{
  gtk_label_set_label (self->refusal, error->message);
  gtk_widget_set_visible (GTK_WIDGET (self->refusal), TRUE);
}

static void
on_reset_clicked (TsSidebarRow *self)
{
  g_signal_emit_by_name (self, "reset");
}

static void
ts_sidebar_row_class_init (TsSidebarRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_signal_new ("reset", klass, 0);

  ts_widget_class_set_template (widget_class, "sidebar-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TsSidebarRow, line);
  gtk_widget_class_bind_template_child (widget_class, TsSidebarRow, title);
  gtk_widget_class_bind_template_child (widget_class, TsSidebarRow, reset);
  gtk_widget_class_bind_template_child (widget_class, TsSidebarRow, help);
  gtk_widget_class_bind_template_child (widget_class, TsSidebarRow, refusal);
  gtk_widget_class_bind_template_callback (widget_class, on_reset_clicked);
}

static void
ts_sidebar_row_init (TsSidebarRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
