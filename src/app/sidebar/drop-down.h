/* Drop-downs that keep their width whatever is chosen. */

#pragma once

#include "settings/settings.h"

#include <gtk/gtk.h>

/* Its model is an empty GtkStringList. */
GtkDropDown *ts_drop_down_new (void);

/* Replaces what it lists, and offers a search if that is long. */
void ts_drop_down_set_names (GtkDropDown *drop_down, const char *const *names);

/* Lists the choices that @setting offers. */
GtkDropDown *ts_drop_down_new_for_setting (TsSetting setting);
int ts_drop_down_get_choice (GtkDropDown *drop_down, TsSetting setting);
void ts_drop_down_set_choice (GtkDropDown *drop_down, TsSetting setting, int choice);
