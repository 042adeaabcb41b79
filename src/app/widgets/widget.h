/* What many widgets do alike. */

#pragma once

#include <gtk/gtk.h>

/* @name is that of a file in ui/. */
#define ts_widget_class_set_template(widget_class, name)                                           \
  gtk_widget_class_set_template_from_resource (widget_class, "/org/thetascope/Thetascope/" name)

/* A signal that returns nothing. The arguments are their number and then their types. */
#define ts_signal_new(name, klass, ...)                                                            \
  g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,           \
                G_TYPE_NONE, __VA_ARGS__)

/* What a screen reader calls @widget. */
void ts_widget_set_spoken_name (gpointer widget, const char *name);
void ts_widget_set_css_class (gpointer widget, const char *css_class, gboolean present);

/* Hides @label if @text is NULL. */
void ts_widget_show_text (GtkLabel *label, const char *text);

int ts_widget_measure_minimum (GtkWidget *widget, GtkOrientation orientation, int for_size);

/* Takes the focus out of @widget, and returns whether it was there. Call it before hiding: GTK 4.8
 * never frees a widget that is hidden with the focus in it if, in the same frame, a parent is too.
 */
gboolean ts_widget_release_focus (gpointer widget);

typedef gboolean (*TsWidgetMatcher) (GtkWidget *widget, gconstpointer wanted);

/* The first that matches of @root and all below it, or NULL. */
gpointer ts_widget_search (GtkWidget *root, TsWidgetMatcher matches, gconstpointer wanted);
