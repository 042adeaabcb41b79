/* The parts of a window that a lesson can name. It reaches nothing else, so it can neither save nor
 * open a file. */

#pragma once

#include "lesson/lesson.h"

#include <adwaita.h>

GStrv ts_controls_list_names (TsNames which);

void ts_controls_show (GtkWidget *window, const char *place);
gboolean ts_controls_is_showing (GtkWidget *window, const char *place);
void ts_controls_press (GtkWidget *window, const char *button);
void ts_controls_rewind (GtkWidget *window);
void ts_controls_sweep (GtkWidget *window, const char *setting);

/* The setting of that name, or TS_N_SETTINGS. */
TsSetting ts_controls_find_setting (const char *name);

/* What to point at; NULL if it has not been built yet. A setting's group is unfolded. */
GtkWidget *ts_controls_find (GtkWidget *window, const char *name);

/* The names of the page and the views on screen, separated by semicolons. */
char *ts_controls_list_showing (GtkWidget *window);

/* The first widget under @root of this type, or with this id in its template. */
gpointer ts_controls_find_type (GtkWidget *root, GType type);
gpointer ts_controls_find_id (GtkWidget *root, const char *id);
