/* What is remembered between sessions. All access to GSettings is here. */

#pragma once

#include <gio/gio.h>

/* Sets @property from @key now, and stores its later changes. Other windows do not follow. */
void ts_preferences_bind (const char *key, gpointer object, const char *property);

/* A stateful action, named as @key, for a menu or a check button. The caller owns it. */
GAction *ts_preferences_create_action (const char *key);

/* Paths, the newest first. */
GStrv ts_preferences_dup_recent_files (void);
void ts_preferences_add_recent_file (const char *path);
void ts_preferences_forget_recent_files (void);

/* Calls @callback with @object after each change of the list, for as long as @object lives. */
void ts_preferences_follow_recent_files (GCallback callback, gpointer object);

/* Of the built-in lessons, by name. */
gboolean ts_preferences_has_finished_lesson (const char *name);
void ts_preferences_add_finished_lesson (const char *name);

/* The first lesson is offered until one is opened, or the offer is turned down. */
gboolean ts_preferences_offers_lesson (void);
void ts_preferences_stop_offering_lesson (void);
