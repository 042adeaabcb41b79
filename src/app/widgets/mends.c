#include "app/widgets/mends.h"

#include "app/widgets/widget.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* The label that shows under @widget, or NULL. */
static GtkWidget *
find_shown_label (GtkWidget *widget)
{
  GtkWidget *found = GTK_IS_LABEL (widget) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_child_visible (child))
      found = find_shown_label (child);
  return found;
}

/* By what it chooses and by what is chosen, as in "Recipe Automatic". Since GTK 4.12 the
 * button takes the drop-down's name, which would be only what is chosen. */
static void
name_drop_down_button (GtkDropDown *drop_down, GParamSpec *pspec, GtkWidget *button)
{
  g_autoptr (GList) titles = gtk_widget_list_mnemonic_labels (GTK_WIDGET (drop_down));
  gpointer named = gtk_check_version (4, 12, 0) == NULL ? GTK_WIDGET (drop_down) : button;

  gtk_accessible_update_relation (named, GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                  titles != NULL ? titles->data : drop_down,
                                  find_shown_label (button), NULL, -1);
}

static void
mend_drop_down_button (GtkWidget *button, GtkDropDown *drop_down)
{
  gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                  drop_down, NULL, -1);
  g_signal_handlers_disconnect_by_func (drop_down, name_drop_down_button, button);
  g_signal_connect_object (drop_down, "notify::selected-item", G_CALLBACK (name_drop_down_button),
                           button, G_CONNECT_DEFAULT);
  name_drop_down_button (drop_down, NULL, button);
}

static gboolean
has_mnemonic (GtkButton *button)
{
  return gtk_button_get_use_underline (button) && gtk_button_get_label (button) != NULL;
}

static void
name_by_shown_label (GtkWidget *button)
{
  GtkWidget *label = find_shown_label (button);

  if (label == NULL)
    return;

  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  ts_widget_set_spoken_name (button, gtk_label_get_text (GTK_LABEL (label)));
}

static void
keep_named (GtkWidget *button, const char *signal)
{
  g_signal_handlers_disconnect_by_func (button, name_by_shown_label, NULL);
  g_signal_connect (button, signal, G_CALLBACK (name_by_shown_label), NULL);
  name_by_shown_label (button);
}

static gboolean
closes_toast (GtkWidget *widget, GtkWidget *parent)
{
  return GTK_IS_BUTTON (widget) && gtk_button_get_icon_name (GTK_BUTTON (widget)) != NULL
         && g_str_equal (gtk_widget_get_css_name (parent), "toast");
}

/* A closed expander takes its child out of the window, yet still offers it the focus. */
static void
keep_focus_out_if_closed (GtkExpander *expander)
{
  gtk_widget_set_can_focus (gtk_expander_get_child (expander),
                            gtk_expander_get_expanded (expander));
}

static void
mend_expander (GtkExpander *expander)
{
  g_signal_handlers_disconnect_by_func (expander, keep_focus_out_if_closed, NULL);
  g_signal_connect (expander, "notify::expanded", G_CALLBACK (keep_focus_out_if_closed), NULL);
  keep_focus_out_if_closed (expander);
}

static gboolean
on_map (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (GTK_IS_BUTTON (widget) && GTK_IS_DROP_DOWN (parent))
    mend_drop_down_button (widget, GTK_DROP_DOWN (parent));
  else if (GTK_IS_BUTTON (widget) && has_mnemonic (GTK_BUTTON (widget)))
    keep_named (widget, "notify::label");
  else if (g_str_equal (gtk_widget_get_css_name (widget), "modelbutton"))
    keep_named (widget, "notify");
  else if (GTK_IS_MENU_BUTTON (widget) && ADW_IS_SPLIT_BUTTON (parent))
    ts_widget_set_spoken_name (widget, gtk_widget_get_tooltip_text (widget));
  else if (closes_toast (widget, parent))
    ts_widget_set_spoken_name (widget, _ ("Dismiss"));
  else if (GTK_IS_LIST_VIEW (widget) && GTK_IS_COLUMN_VIEW (parent))
    gtk_accessible_update_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                    parent, NULL, -1);
  else if (GTK_IS_EXPANDER (widget))
    mend_expander (GTK_EXPANDER (widget));
  return TRUE;
}

void
ts_mends_install (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_map, NULL, NULL);
}
