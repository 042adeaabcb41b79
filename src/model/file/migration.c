#include "model/file/migration.h"

#include "settings/settings.h"

/* Version 1 kept only costs. Where there was no penalty, those are the losses too. */
static void
add_losses (json_t *root)
{
  const json_t *settings = json_object_get (root, "settings");
  const json_t *run = json_object_get (root, "run");
  const json_t *history = json_object_get (run, "history");
  const json_t *points = json_object_get (history, "points");
  gboolean blends =
      g_strcmp0 (json_string_value (json_object_get (settings, "penalty")), "blend") == 0;
  gboolean plain = json_number_value (json_object_get (settings, "lambda")) == (blends ? 1 : 0);

  for (gsize i = 0; plain && i < json_array_size (points); i++)
    json_array_append (json_array_get (points, i), json_array_get (json_array_get (points, i), 1));
}

/* Sets one of the settings in every place that holds them. Takes @value. */
static void
set_everywhere (json_t *root, const char *name, json_t *value)
{
  const json_t *run = json_object_get (root, "run");
  const json_t *marks = json_object_get (json_object_get (run, "history"), "marks");
  const json_t *holders[] = { root, json_object_get (run, "start"),
                              json_object_get (run, "checkpoint"), json_object_get (run, "best") };

  for (gsize i = 0; i < G_N_ELEMENTS (holders); i++)
    json_object_set (json_object_get (holders[i], "settings"), name, value);
  for (gsize i = 0; i < json_array_size (marks); i++)
    json_object_set (json_object_get (json_array_get (json_array_get (marks, i), 2), "settings"),
                     name, value);
  json_decref (value);
}

/* So that each recipe goes on giving the values that the run was trained with. */
static void
keep_recipe (json_t *root)
{
  const char *recipe =
      json_string_value (json_object_get (json_object_get (root, "settings"), "recipe"));

  if (g_strcmp0 (recipe, "auto") == 0)
    set_everywhere (root, "candidate", json_integer (TS_CANDIDATE_RELEASE_1));
  else if (g_strcmp0 (recipe, "standard-bp") == 0)
    set_everywhere (root, "recipe", json_string ("corrected-bp"));
}

/* Version 1 held one run, always split its rows at random, and gave a file's absolute path where it
 * gave a sample's name. */
static void
migrate_from_1 (json_t *root)
{
  json_t *data = json_object_get (root, "data");
  json_t *location = json_object_get (data, "location");

  add_losses (root);
  json_object_set_new (json_object_get (data, "options"), "split", json_string ("random"));
  keep_recipe (root);
  json_object_set_new (root, "runs", json_pack ("[n]"));
  if (json_is_string (location) && g_path_is_absolute (json_string_value (location)))
    json_object_set (data, "path", location);
}

void
ts_model_file_migrate (json_t *root, int version)
{
  if (version < 2)
    migrate_from_1 (root);
}
