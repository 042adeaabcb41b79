#include "model/file/model-file.h"

#include "base/output.h"
#include "model/file/encoder-json.h"
#include "model/file/thetas.h"
#include "settings/combination.h"
#include "settings/json.h"

#include <glib/gi18n.h>

#define FORMAT "thetascope-model"
#define VERSION 1
#define HEAD_BYTES 256

void
ts_model_file_free (TsModelFile *file)
{
  g_clear_pointer (&file->model, ts_model_unref);
  g_clear_pointer (&file->source, ts_source_unref);
  ts_data_options_clear (&file->data_options);
  g_free (file->fingerprint);
  json_decref (file->run);
  g_free (file);
}

static json_t *
data_to_json (const TsModelFile *file)
{
  const TsSource *source = file->source;
  json_t *options = json_object ();
  json_t *json = json_pack ("{ss so}", "fingerprint", file->fingerprint, "options", options);

  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    if (file->data_options.values[option] != NULL)
      json_object_set_new (options, ts_data_option_get_spec (option)->name,
                           json_string (file->data_options.values[option]));

  if (source != NULL && source->kind == TS_SOURCE_TEXT)
    {
      gsize size;
      const char *text = g_bytes_get_data (source->text, &size);

      json_object_set_new (json, "title", json_string (source->title));
      json_object_set_new (json, "text", json_stringn (text, size));
    }
  else if (source != NULL && source->kind != TS_SOURCE_STDIN)
    json_object_set_new (json, "location", json_string (source->location));
  return json;
}

static int
append_chunk (const char *chunk, size_t size, void *text)
{
  g_string_append_len (text, chunk, (gssize) size);
  return 0;
}

/* Takes @value. Members are written one by one because Jansson has one precision for a dump. */
static void
append_member (GString *text, const char *key, json_t *value, int digits)
{
  g_string_append_printf (text, ",\n  \"%s\": ", key);
  json_dump_callback (value, append_chunk, text, JSON_REAL_PRECISION (digits));
  json_decref (value);
}

gboolean
ts_model_file_write (const TsModelFile *file, const char *path, GError **error)
{
  const TsModel *model = file->model;
  g_autoptr (GString) text = NULL;

  if (file->source != NULL && !ts_output_check_distinct (path, file->source->location, error))
    return FALSE;

  text = g_string_new ("{\n  \"format\": \"" FORMAT "\",\n  \"version\": " G_STRINGIFY (VERSION));
  append_member (text, "settings", ts_settings_to_json (&model->settings), DBL_DIG);
  append_member (text, "given", ts_settings_given_to_json (&model->settings), DBL_DIG);
  append_member (text, "columns", ts_encoder_to_json (model->encoder), DBL_DECIMAL_DIG);
  g_string_append (text, ",\n  \"thetas\": ");
  ts_thetas_append (text, model);
  append_member (text, "data", data_to_json (file), DBL_DIG);
  append_member (text, "run", json_incref (file->run), DBL_DECIMAL_DIG);
  g_string_append (text, "\n}\n");
  return ts_output_save (path, text->str, text->len, error);
}

static gboolean
read_data_options (TsDataOptions *options, const json_t *json, GError **error)
{
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    {
      const json_t *value = json_object_get (json, ts_data_option_get_spec (option)->name);

      if (!ts_data_options_set (options, option, json_string_value (value), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_data (TsModelFile *file, json_t *json, GError **error)
{
  const char *location = NULL;
  const char *title = "";
  const char *text = NULL;
  const char *fingerprint;
  json_t *options;

  if (!ts_model_file_unpack (json, error, "{ss so s?s s?s s?s}", "fingerprint", &fingerprint,
                             "options", &options, "location", &location, "title", &title, "text",
                             &text))
    return FALSE;

  file->fingerprint = g_strdup (fingerprint);
  if (text != NULL)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

      file->source = ts_source_new_for_text (title, bytes);
    }
  else if (location != NULL && !g_str_equal (location, "-"))
    file->source = ts_source_new (location);
  return read_data_options (&file->data_options, options, error);
}

static TsModel *
read_model (json_t *root, GError **error)
{
  json_t *values, *given, *columns, *thetas;
  g_autoptr (TsEncoder) encoder = NULL;
  g_autoptr (TsModel) shape = NULL;
  TsSettings settings;

  if (!ts_model_file_unpack (root, error, "{so so so so}", "settings", &values, "given", &given,
                             "columns", &columns, "thetas", &thetas)
      || !ts_settings_from_json (&settings, values, given, error))
    return NULL;

  encoder = ts_encoder_from_json (columns, error);
  if (encoder == NULL || !ts_settings_check (&settings, encoder->task, error))
    return NULL;
  if (settings.output_activation == TS_ACTIVATION_SOFTMAX
      && encoder->n_outputs != encoder->n_classes)
    {
      ts_model_file_reject ("outputs", error);
      return NULL;
    }

  shape = ts_model_new (encoder, &settings, NULL, error);
  return shape != NULL ? ts_thetas_read (shape, thetas, error) : NULL;
}

static gboolean
read_contents (TsModelFile *file, json_t *root, GError **error)
{
  json_t *data;
  json_t *run;

  if (json_number_value (json_object_get (root, "version")) != VERSION)
    return ts_model_file_reject ("version", error);

  file->model = read_model (root, error);
  if (file->model == NULL
      || !ts_model_file_unpack (root, error, "{so so}", "data", &data, "run", &run))
    return FALSE;

  file->run = json_incref (run);
  return read_data (file, data, error);
}

static gboolean
begins_like_model (const char *bytes, gsize size)
{
  return size > 0
         && g_strstr_len (bytes, (gssize) MIN (size, HEAD_BYTES), "\"" FORMAT "\"") != NULL;
}

/* Looking into a pipe would use up its table. */
gboolean
ts_model_file_is_model (const char *path)
{
  g_autoptr (GMappedFile) file = NULL;

  if (g_str_has_suffix (path, TS_MODEL_FILE_SUFFIX))
    return TRUE;
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    file = g_mapped_file_new (path, FALSE, NULL);
  return file != NULL && g_mapped_file_get_length (file) > 0
         && *g_mapped_file_get_contents (file) == '{'
         && begins_like_model (g_mapped_file_get_contents (file), g_mapped_file_get_length (file));
}

TsModelFile *
ts_model_file_parse (GBytes *text, GError **error)
{
  g_autoptr (TsModelFile) file = g_new0 (TsModelFile, 1);
  gsize size;
  const char *bytes = g_bytes_get_data (text, &size);
  json_error_t problem;
  g_autoptr (json_t) root = ts_json_parse (bytes, size, &problem);
  double version = json_number_value (json_object_get (root, "version"));

  if (root == NULL && begins_like_model (bytes, size))
    g_set_error (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_DAMAGED,
                 _ ("The model file is damaged or cut short at line %d."), problem.line);
  else if (g_strcmp0 (json_string_value (json_object_get (root, "format")), FORMAT) != 0)
    g_set_error_literal (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_NOT_A_MODEL,
                         _ ("This is not a Thetascope model file."));
  else if (version > VERSION)
    g_set_error (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_NEWER,
                 _ ("This model was saved by a newer Thetascope, in format version %.0f. Update "
                    "Thetascope to open it."),
                 version);
  else if (!read_contents (file, root, error))
    ts_model_file_blame (error);
  else
    return g_steal_pointer (&file);
  return NULL;
}

/* A model and its data are often moved, or sent to someone, together. */
static void
look_beside_model (TsModelFile *file, const char *model_path)
{
  g_autofree char *folder = g_path_get_dirname (model_path);
  g_autofree char *name = g_path_get_basename (file->source->location);
  g_autofree char *beside = g_build_filename (folder, name, NULL);

  if (g_file_test (file->source->location, G_FILE_TEST_EXISTS)
      || !g_file_test (beside, G_FILE_TEST_IS_REGULAR))
    return;

  ts_source_unref (file->source);
  file->source = ts_source_new (beside);
}

TsModelFile *
ts_model_file_read (const char *path, GError **error)
{
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (GBytes) text = g_file_load_bytes (location, NULL, NULL, error);
  g_autofree char *name = g_filename_display_basename (path);
  TsModelFile *file;

  if (text == NULL)
    return NULL;

  file = ts_model_file_parse (text, error);
  if (file == NULL)
    g_prefix_error (error, "%s: ", name);
  else if (file->source != NULL && file->source->kind == TS_SOURCE_FILE)
    look_beside_model (file, path);
  return file;
}

static gboolean
check_present (const TsSource *source, GError **error)
{
  if (source == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("The model does not record where its data came from."));
  else if (source->kind == TS_SOURCE_FILE
           && !g_file_test (source->location, G_FILE_TEST_IS_REGULAR))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The model’s data, “%s”, has been moved or deleted."), source->title);
  else
    return TRUE;
  return FALSE;
}

TsDataset *
ts_model_file_load_dataset (const TsModelFile *file, TsSource *source, TsJob *job, GError **error)
{
  TsPreparation preparation = ts_settings_get_preparation (&file->model->settings);
  g_autoptr (GError) cause = NULL;
  g_autoptr (TsData) data = NULL;

  if (source == NULL && !check_present (file->source, error))
    return NULL;
  if (source == NULL)
    source = file->source;

  data = ts_data_load (source, &file->data_options, job, &cause);
  if (data != NULL && g_str_equal (ts_table_get_fingerprint (data->table), file->fingerprint))
    return ts_dataset_new_with_encoder (data, &preparation, file->model->encoder, job, error);

  if (cause != NULL && cause->domain == G_IO_ERROR)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                 _ ("“%s” has changed since the model was trained on it."), source->title);
  return NULL;
}
