#include "model/file/origin-json.h"

#include "model/file/model-file-error.h"
#include "table/formats/registry.h"
#include "table/samples.h"

#include <glib/gi18n.h>
#include <stdlib.h>

static const char *const held_out_keys[TS_N_HELD_OUT] = { "validation", "test" };

/* Links are followed, since “..” from a linked folder leads to the parent of the real one. */
static char *
find_real_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real = realpath (folder, NULL);

  return g_canonicalize_filename (real != NULL ? real : folder, NULL);
}

void
ts_origin_context_init (TsOriginContext *context, const char *model_path)
{
  g_autofree char *real = model_path != NULL ? realpath (model_path, NULL) : NULL;
  gboolean is_device = model_path != NULL && g_file_test (model_path, G_FILE_TEST_EXISTS)
                       && !g_file_test (model_path, G_FILE_TEST_IS_REGULAR);

  context->folder = find_real_folder (model_path == NULL || is_device ? "."
                                      : real != NULL                  ? real
                                                                      : model_path);
  context->sources =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) ts_source_unref);
}

void
ts_origin_context_clear (TsOriginContext *context)
{
  g_clear_pointer (&context->folder, g_free);
  g_clear_pointer (&context->sources, g_hash_table_unref);
}

static char *
make_relative (const char *path, const char *folder)
{
  g_autofree char *real_folder = find_real_folder (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GFile) file = g_file_new_build_filename (real_folder, name, NULL);
  g_autoptr (GFile) base = g_file_new_for_path (folder);
  GString *relative = g_string_new (NULL);
  g_autofree char *rest = NULL;

  while ((rest = g_file_get_relative_path (base, file)) == NULL && g_file_has_parent (base, NULL))
    {
      g_autoptr (GFile) child = base;

      base = g_file_get_parent (child);
      g_string_append (relative, "../");
    }
  return g_string_free (g_string_append (relative, rest != NULL ? rest : name), FALSE);
}

/* A path is bytes, and JSON holds only Unicode, so one that is not UTF-8 is escaped as in a URI. */
static void
set_path (json_t *json, const char *path, const char *folder)
{
  g_autofree char *relative = make_relative (path, folder);
  gboolean plain = g_utf8_validate (relative, -1, NULL);
  g_autofree char *escaped = plain ? NULL : g_uri_escape_string (relative, "/", FALSE);

  json_object_set_new (json, plain ? "path" : "escaped_path",
                       json_string (plain ? relative : escaped));
}

static void
set_contents (json_t *json, const char *title, GBytes *contents)
{
  gsize size;
  const char *bytes = g_bytes_get_data (contents, &size);
  gboolean plain = g_utf8_validate_len (bytes, size, NULL);
  g_autofree char *encoded = plain ? NULL : g_base64_encode ((const guchar *) bytes, size);

  json_object_set_new (json, "title", json_string (title));
  json_object_set_new (json, plain ? "text" : "base64",
                       plain ? json_stringn_nocheck (size > 0 ? bytes : "", size)
                             : json_string_nocheck (encoded));
}

/* The bytes are read again, so they are checked against those that were trained on. */
static GBytes *
read_contents (const TsOrigin *origin, TsJob *job, GError **error)
{
  g_autoptr (GBytes) bytes = ts_source_read (origin->source, TS_MAX_INCLUDED_BYTES, job, error);
  g_autoptr (TsSource) copy = bytes != NULL ? ts_source_new_for_text ("", bytes) : NULL;
  g_auto (TsDataOptions) options = { 0 };
  g_autoptr (TsTable) table = NULL;

  if (copy == NULL)
    return NULL;

  copy->copies_file = TRUE;
  ts_data_options_copy (&options, &origin->options);
  ts_data_options_set_labels (&options, origin->labels != NULL ? origin->labels->source : NULL);
  table = origin->is_labels ? ts_table_read_labels (copy, &options, NULL, job, NULL)
                            : ts_table_read (copy, &options, job, NULL);
  if (!ts_job_report (job, 0, error))
    return NULL;
  if (table != NULL && g_str_equal (ts_table_get_fingerprint (table), origin->fingerprint))
    return g_steal_pointer (&bytes);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
               _ ("“%s” has changed since the model was trained on it, so it cannot be included."),
               origin->source->title);
  return NULL;
}

static gboolean
set_source (json_t *json, const TsOrigin *origin, const TsOriginContext *context, gboolean needed,
            TsJob *job, GError **error)
{
  const TsSource *source = origin->source;
  gboolean includes = context->is_private ? source->kind != TS_SOURCE_FILE : context->includes_data;
  g_autoptr (GBytes) contents = NULL;

  needed &= !context->is_private;
  if (source->kind == TS_SOURCE_SAMPLE)
    json_object_set_new (json, "location", json_string (source->location));
  else if (source->kind == TS_SOURCE_TEXT && (includes || !source->copies_file))
    contents = g_bytes_ref (source->text);
  else if (includes)
    {
      contents = read_contents (origin, job, needed ? error : NULL);
      if (contents == NULL && needed)
        return FALSE;
    }

  if (contents != NULL)
    set_contents (json, source->title, contents);
  else if (source->kind == TS_SOURCE_FILE)
    set_path (json, source->location, context->folder);
  if (contents != NULL && (source->kind != TS_SOURCE_TEXT || source->copies_file))
    json_object_set_new (json, "copy", json_true ());
  return TRUE;
}

/* A file that an earlier run has too is known by its fingerprint alone. */
static json_t *
file_to_json (const TsOrigin *origin, TsOriginContext *context, gboolean needed, TsJob *job,
              GError **error)
{
  g_autoptr (json_t) json = json_pack ("{ss}", "fingerprint", origin->fingerprint);

  if (origin->labels != NULL
      && json_object_set_new (json, "labels",
                              file_to_json (origin->labels, context, needed, job, error))
             != 0)
    return NULL;
  if (origin->source == NULL || g_hash_table_contains (context->sources, origin->fingerprint))
    return g_steal_pointer (&json);

  g_hash_table_insert (context->sources, g_strdup (origin->fingerprint),
                       ts_source_ref (origin->source));
  return set_source (json, origin, context, needed, job, error) ? g_steal_pointer (&json) : NULL;
}

json_t *
ts_origin_to_json (const TsOrigin *origin, TsOriginContext *context, gboolean needed, TsJob *job,
                   GError **error)
{
  g_autoptr (json_t) json = file_to_json (origin, context, needed, job, error);
  json_t *options;

  if (json == NULL)
    return NULL;

  options = json_object ();
  json_object_set_new (json, "options", options);
  json_object_set_new (json, "split", ts_split_rule_to_json (&origin->split));
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (origin->options.values[option] != NULL && !ts_data_option_names_file (option))
      json_object_set_new (options, ts_data_option_get_spec (option)->name,
                           json_string (origin->options.values[option]));

  for (int i = 0; i < TS_N_HELD_OUT; i++)
    if (origin->held_out[i] != NULL
        && json_object_set_new (json, held_out_keys[i],
                                file_to_json (origin->held_out[i], context, needed, job, error))
               != 0)
      return NULL;
  return g_steal_pointer (&json);
}

static const char *
get_string (const json_t *json, const char *key)
{
  return json_string_value (json_object_get (json, key));
}

/* A model and its data are often moved, or sent to someone, together. */
static TsSource *
find_file (const char *path, const char *folder)
{
  g_autofree char *whole = g_canonicalize_filename (path, folder);
  g_autofree char *name = g_path_get_basename (whole);
  g_autofree char *beside = g_build_filename (folder, name, NULL);

  return ts_source_new (!g_file_test (whole, G_FILE_TEST_EXISTS)
                                && g_file_test (beside, G_FILE_TEST_IS_REGULAR)
                            ? beside
                            : whole);
}

static TsSource *
read_source (const json_t *json, const char *folder)
{
  const char *title = get_string (json, "title");
  const char *text = get_string (json, "text");
  const char *base64 = get_string (json, "base64");
  const char *location = get_string (json, "location");
  g_autofree char *unescaped = g_uri_unescape_string (get_string (json, "escaped_path"), NULL);
  const char *path = unescaped != NULL ? unescaped : get_string (json, "path");

  if (text != NULL || base64 != NULL)
    {
      gsize size = text != NULL ? strlen (text) : 0;
      gpointer bytes = text != NULL ? g_strdup (text) : (gpointer) g_base64_decode (base64, &size);
      g_autoptr (GBytes) contents = g_bytes_new_take (bytes, size);
      TsSource *source = ts_source_new_for_text (title != NULL ? title : "", contents);

      source->copies_file = json_is_true (json_object_get (json, "copy"));
      return source;
    }
  if (location != NULL && g_str_has_prefix (location, TS_SAMPLE_PREFIX))
    return ts_source_new (location);
  return path != NULL ? find_file (path, folder) : NULL;
}

static TsOrigin *
file_from_json (json_t *json, const TsDataOptions *options, TsOriginContext *context,
                GError **error)
{
  const char *fingerprint;
  TsSource *source;

  if (!ts_model_file_unpack (json, error, "{ss}", "fingerprint", &fingerprint))
    return NULL;

  source = read_source (json, context->folder);
  if (source != NULL)
    g_hash_table_insert (context->sources, g_strdup (fingerprint), source);
  return ts_origin_new (g_hash_table_lookup (context->sources, fingerprint), options, fingerprint);
}

static TsOrigin *
file_with_labels_from_json (json_t *json, const TsDataOptions *options, TsOriginContext *context,
                            GError **error)
{
  g_autoptr (TsOrigin) origin = file_from_json (json, options, context, error);
  json_t *file = json_object_get (json, "labels");
  TsOrigin *labels;

  if (origin == NULL || file == NULL)
    return g_steal_pointer (&origin);
  if ((labels = file_from_json (file, options, context, error)) == NULL)
    return NULL;
  ts_origin_take_labels (origin, labels);
  ts_data_options_set_labels (&origin->options, labels->source);
  return g_steal_pointer (&origin);
}

TsOrigin *
ts_origin_from_json (json_t *json, TsOriginContext *context, GError **error)
{
  g_auto (TsDataOptions) options = { 0 };
  g_autoptr (TsOrigin) origin = NULL;
  json_t *values;

  if (!ts_model_file_unpack (json, error, "{so}", "options", &values))
    return NULL;
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (!ts_data_option_names_file (option)
        && !ts_data_options_set (
            &options, option, get_string (values, ts_data_option_get_spec (option)->name), error))
      return NULL;

  if ((origin = file_with_labels_from_json (json, &options, context, error)) == NULL)
    return NULL;
  if (!ts_split_rule_from_json (&origin->split, json_object_get (json, "split")))
    {
      ts_model_file_reject ("split", error);
      return NULL;
    }

  ts_data_options_leave_file (&options);
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    {
      json_t *file = json_object_get (json, held_out_keys[i]);

      if (file == NULL)
        continue;
      if ((origin->held_out[i] = file_with_labels_from_json (file, &options, context, error))
          == NULL)
        return NULL;
      ts_data_options_set_held_out (&origin->options, i, origin->held_out[i]->source);
      if (origin->held_out[i]->options.labels != NULL)
        origin->options.held_out_labels[i] = ts_source_ref (origin->held_out[i]->options.labels);
    }
  return g_steal_pointer (&origin);
}
