/* Mends GTK's own controls for a screen reader and for the keyboard. In GTK 4.8 the button inside a
 * drop-down or a split button, which is what takes the focus, is called "GtkToggleButton", a
 * toast's is called "GtkButton", and one with a mnemonic is called "_Open Open". In GTK 4.18 a
 * menu's items and a table's list of rows have no name at all. */

#pragma once

#include <gtk/gtk.h>

/* Call once, after GTK has started. It then applies to every window. */
void ts_mends_install (void);
