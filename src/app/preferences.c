#include "config.h"

#include "app/preferences.h"

#include "base/startup.h"

#define RECENT_FILES "recent-files"
#define MAX_RECENT_FILES 8
#define FINISHED_LESSONS "finished-lessons"
#define OFFER_LESSON "offer-lesson"

static GSettings *
create_settings (void)
{
  g_autofree char *folder = ts_startup_find_uninstalled ("data");
  g_autoptr (GSettingsSchemaSource) source = NULL;
  g_autoptr (GSettingsSchema) schema = NULL;

  if (folder != NULL)
    source = g_settings_schema_source_new_from_directory (folder, NULL, TRUE, NULL);
  if (source != NULL)
    schema = g_settings_schema_source_lookup (source, TS_APP_ID, FALSE);

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (TS_APP_ID);
}

static GSettings *
get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = create_settings ();
  return settings;
}

void
ts_preferences_bind (const char *key, gpointer object, const char *property)
{
  g_settings_bind (get_settings (), key, object, property,
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES | G_SETTINGS_BIND_SET
                       | G_SETTINGS_BIND_NO_SENSITIVITY);
}

GAction *
ts_preferences_create_action (const char *key)
{
  return g_settings_create_action (get_settings (), key);
}

GStrv
ts_preferences_dup_recent_files (void)
{
  g_autoptr (GVariant) paths = g_settings_get_value (get_settings (), RECENT_FILES);

  return g_variant_dup_bytestring_array (paths, NULL);
}

void
ts_preferences_add_recent_file (const char *path)
{
  g_auto (GStrv) before = ts_preferences_dup_recent_files ();
  const char *paths[MAX_RECENT_FILES] = { path };
  int n = 1;

  for (int i = 0; before[i] != NULL && n < MAX_RECENT_FILES; i++)
    if (!g_str_equal (before[i], path))
      paths[n++] = before[i];

  g_settings_set_value (get_settings (), RECENT_FILES, g_variant_new_bytestring_array (paths, n));
}

void
ts_preferences_forget_recent_files (void)
{
  g_settings_reset (get_settings (), RECENT_FILES);
}

void
ts_preferences_follow_recent_files (GCallback callback, gpointer object)
{
  g_signal_connect_object (get_settings (), "changed::" RECENT_FILES, callback, object,
                           G_CONNECT_SWAPPED);
}

gboolean
ts_preferences_has_finished_lesson (const char *name)
{
  g_auto (GStrv) names = g_settings_get_strv (get_settings (), FINISHED_LESSONS);

  return g_strv_contains ((const char *const *) names, name);
}

void
ts_preferences_add_finished_lesson (const char *name)
{
  g_auto (GStrv) before = g_settings_get_strv (get_settings (), FINISHED_LESSONS);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;

  g_strv_builder_addv (builder, (const char **) before);
  g_strv_builder_add (builder, name);
  names = g_strv_builder_end (builder);
  if (!ts_preferences_has_finished_lesson (name))
    g_settings_set_strv (get_settings (), FINISHED_LESSONS, (const char *const *) names);
}

gboolean
ts_preferences_offers_lesson (void)
{
  return g_settings_get_boolean (get_settings (), OFFER_LESSON);
}

void
ts_preferences_stop_offering_lesson (void)
{
  g_settings_set_boolean (get_settings (), OFFER_LESSON, FALSE);
}
