#include "app/widgets/widget.h"

void
ts_widget_set_spoken_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
ts_widget_set_css_class (gpointer widget, const char *css_class, gboolean present)
{
  if (present)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

void
ts_widget_show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

int
ts_widget_measure_minimum (GtkWidget *widget, GtkOrientation orientation, int for_size)
{
  int minimum;

  gtk_widget_measure (widget, orientation, for_size, &minimum, NULL, NULL, NULL);
  return minimum;
}

gboolean
ts_widget_release_focus (gpointer widget)
{
  gboolean holds_focus = gtk_widget_get_focus_child (widget) != NULL;

  if (holds_focus)
    gtk_root_set_focus (gtk_widget_get_root (widget), NULL);
  return holds_focus;
}

gpointer
ts_widget_search (GtkWidget *root, TsWidgetMatcher matches, gconstpointer wanted)
{
  GtkWidget *found = matches (root, wanted) ? root : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = ts_widget_search (child, matches, wanted);
  return found;
}
