/* Mends the names that GTK's own controls give a screen reader. In GTK 4.8 the button inside a
 * drop-down or a split button, which is what takes the focus, is called "GtkToggleButton", a
 * toast's is called "GtkButton", and one with a mnemonic is called "_Open Open". */

#pragma once

#include <gtk/gtk.h>

/* Call once, after GTK has started. It then applies to every window. */
void ts_accessible_names_install (void);
