#include "model/file/model-file.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/path.h"
#include "model/file/encoder-json.h"
#include "model/file/migration.h"
#include "model/file/origin-json.h"
#include "model/file/thetas.h"
#include "settings/combination.h"
#include "settings/json.h"

#include <glib/gi18n.h>

#define FORMAT "thetascope-model"
#define HEAD_BYTES 256

void
ts_stored_run_free (TsStoredRun *run)
{
  g_clear_pointer (&run->model, ts_model_unref);
  g_clear_pointer (&run->origin, ts_origin_unref);
  json_decref (run->state);
  g_free (run);
}

void
ts_stored_run_decide (TsStoredRun *run, const TsDecision *decision)
{
  g_autoptr (TsModel) before = run->model;

  run->model = ts_model_decide (before, decision);
}

gboolean
ts_stored_run_overlay (TsStoredRun *run, const TsDecision *given, GError **error)
{
  const TsEncoder *encoder = run->model->encoder;
  TsDecision decision = run->model->decision;

  if (!ts_decision_check (given, encoder->task, encoder->n_classes, error)
      || (given->share > 0 && !ts_model_check_interval (run->model, given->share, error)))
    return FALSE;

  ts_decision_overlay (&decision, given);
  ts_stored_run_decide (run, &decision);
  return TRUE;
}

TsModelFile *
ts_model_file_new (void)
{
  TsModelFile *file = g_new0 (TsModelFile, 1);

  file->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_stored_run_free);
  return file;
}

void
ts_model_file_free (TsModelFile *file)
{
  g_ptr_array_unref (file->runs);
  g_clear_pointer (&file->next, ts_stored_run_free);
  g_free (file->pending);
  g_free (file);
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
  g_string_append_printf (text, "%s\n  \"%s\": ", text->str[text->len - 1] == '{' ? "" : ",", key);
  json_dump_callback (value, append_chunk, text, JSON_ENCODE_ANY | JSON_REAL_PRECISION (digits));
  json_decref (value);
}

static void
append_settings (GString *text, const TsSettings *settings)
{
  append_member (text, "settings", ts_settings_to_json (settings), DBL_DIG);
  append_member (text, "given", ts_settings_given_to_json (settings), DBL_DIG);
}

typedef struct
{
  GString *text;
  const char *path;
  TsOriginContext origins;
  const TsStoredRun *chosen;
  json_t *chosen_columns;
  TsJob *job;
} Writer;

/* Only the chosen run has weights that people can read. The others leave out columns like its. */
static gboolean
append_run (Writer *writer, const TsStoredRun *run, GError **error)
{
  gboolean chosen = run == writer->chosen;
  g_autoptr (json_t) columns = ts_encoder_to_json (run->model->encoder);
  json_t *data;

  if (!ts_origin_check_distinct (run->origin, writer->path, error)
      || (data = ts_origin_to_json (run->origin, &writer->origins, chosen, writer->job, error))
             == NULL)
    return FALSE;

  append_settings (writer->text, &run->model->settings);
  if (chosen || !json_equal (columns, writer->chosen_columns))
    append_member (writer->text, "columns", json_incref (columns), DBL_DECIMAL_DIG);
  if (chosen)
    ts_thetas_append (g_string_append (writer->text, ",\n  \"thetas\": "), run->model);
  else
    append_member (writer->text, "weights", ts_floats_to_json (run->model->weight_bytes), 0);
  if (!ts_decision_equal (&run->model->decision, &(TsDecision){ 0 }))
    append_member (writer->text, "decision", ts_decision_to_json (&run->model->decision), DBL_DIG);
  if (run->model->calibration != NULL)
    append_member (writer->text, "calibration", ts_calibration_to_json (run->model->calibration),
                   FLT_DECIMAL_DIG);
  append_member (writer->text, "data", data, DBL_DIG);
  append_member (writer->text, "run", json_incref (run->state), DBL_DECIMAL_DIG);
  return TRUE;
}

static gboolean
append_other_run (Writer *writer, const TsStoredRun *run, GError **error)
{
  if (run == NULL || run == writer->chosen)
    {
      g_string_append (writer->text, "null");
      return TRUE;
    }

  g_string_append_c (writer->text, '{');
  if (!append_run (writer, run, error))
    return FALSE;
  g_string_append (writer->text, "\n  }");
  return TRUE;
}

static gboolean
append_file (Writer *writer, const TsModelFile *file, GError **error)
{
  GString *text = writer->text;

  append_member (text, "format", json_string (FORMAT), 0);
  append_member (text, "version", json_integer (TS_MODEL_FILE_VERSION), 0);
  if (!append_run (writer, writer->chosen, error))
    return FALSE;

  append_member (text, "includes_data", json_boolean (file->includes_data), 0);
  if (file->pending != NULL)
    {
      append_settings (g_string_append (text, ",\n  \"pending\": {"), file->pending);
      g_string_append (text, "\n  }");
    }

  for (guint i = 0; i < file->runs->len; i++)
    {
      g_string_append (text, i == 0 ? ",\n  \"runs\": [" : ", ");
      if (!ts_job_report (writer->job, (double) i / file->runs->len, error)
          || !append_other_run (writer, g_ptr_array_index (file->runs, i), error))
        return FALSE;
    }
  g_string_append (text, "],\n  \"next\": ");
  return append_other_run (writer, file->next, error) && ts_job_report (writer->job, 1, error);
}

gboolean
ts_model_file_write (const TsModelFile *file, const char *path, TsJob *job, GError **error)
{
  const TsStoredRun *chosen = g_ptr_array_index (file->runs, file->chosen);
  g_autoptr (json_t) columns = ts_encoder_to_json (chosen->model->encoder);
  g_autoptr (GString) text = g_string_new ("{");
  Writer writer = { text, path, .chosen = chosen, .chosen_columns = columns, .job = job };
  gboolean whole;

  ts_origin_context_init (&writer.origins, path);
  writer.origins.includes_data = file->includes_data;
  writer.origins.is_private = file->is_private;
  whole = append_file (&writer, file, error);
  ts_origin_context_clear (&writer.origins);
  g_string_append (text, "\n}\n");
  return whole && ts_output_save (path, text->str, text->len, error);
}

static gboolean
read_settings (TsSettings *settings, json_t *json, GError **error)
{
  json_t *values, *given;

  return ts_model_file_unpack (json, error, "{so so}", "settings", &values, "given", &given)
         && ts_settings_from_json (settings, values, given, error);
}

static TsModel *
read_model (json_t *json, const TsStoredRun *chosen, GError **error)
{
  json_t *columns = json_object_get (json, "columns");
  g_autoptr (TsEncoder) encoder = NULL;
  g_autoptr (TsModel) shape = NULL;
  g_autoptr (GBytes) weights = NULL;
  TsSettings settings;

  if (!read_settings (&settings, json, error)
      || (chosen == NULL
          && !ts_model_file_unpack (json, error, "{so so}", "columns", &columns, "thetas",
                                    &(json_t *){ NULL })))
    return NULL;

  encoder = columns == NULL && chosen != NULL ? ts_encoder_ref (chosen->model->encoder)
                                              : ts_encoder_from_json (columns, error);
  if (encoder == NULL || !ts_settings_check (&settings, encoder->task, error))
    return NULL;
  if (settings.output_activation == TS_ACTIVATION_SOFTMAX
      && encoder->n_outputs != encoder->n_classes)
    {
      ts_model_file_reject ("outputs", error);
      return NULL;
    }

  if (chosen == NULL)
    {
      shape = ts_model_new (encoder, &settings, NULL, error);
      return shape != NULL ? ts_thetas_read (shape, json_object_get (json, "thetas"), error) : NULL;
    }

  weights = ts_floats_from_json (json_object_get (json, "weights"));
  if (weights == NULL)
    ts_model_file_reject ("weights", error);
  return weights != NULL ? ts_model_new (encoder, &settings, weights, error) : NULL;
}

static gboolean
read_decision (TsStoredRun *run, json_t *json, GError **error)
{
  const TsEncoder *encoder = run->model->encoder;
  json_t *measured = json_object_get (json, "calibration");
  g_autoptr (TsCalibration) calibration =
      measured != NULL ? ts_calibration_from_json (measured, encoder) : NULL;
  g_autoptr (TsModel) calibrated = ts_model_calibrate (run->model, calibration);
  TsDecision decision;

  if (measured != NULL && calibration == NULL)
    return ts_model_file_reject ("calibration", error);
  if (!ts_decision_from_json (&decision, json_object_get (json, "decision"))
      || !ts_decision_check (&decision, encoder->task, encoder->n_classes, NULL))
    return ts_model_file_reject ("decision", error);

  ts_set_counted (&run->model, calibrated, ts_model);
  ts_stored_run_decide (run, &decision);
  return TRUE;
}

/* @chosen is NULL while reading the chosen run itself. */
static TsStoredRun *
read_run (json_t *json, const TsStoredRun *chosen, TsOriginContext *origins, GError **error)
{
  g_autoptr (TsStoredRun) run = g_new0 (TsStoredRun, 1);
  json_t *data, *state;

  if ((run->model = read_model (json, chosen, error)) == NULL || !read_decision (run, json, error)
      || !ts_model_file_unpack (json, error, "{so so}", "data", &data, "run", &state)
      || (run->origin = ts_origin_from_json (data, origins, error)) == NULL)
    return NULL;

  ts_encoder_translate (run->model->encoder, run->origin->source);
  run->state = json_incref (state);
  return g_steal_pointer (&run);
}

static gboolean
read_pending (TsModelFile *file, json_t *json, GError **error)
{
  const TsStoredRun *shown =
      file->next != NULL ? file->next : g_ptr_array_index (file->runs, file->chosen);

  if (json == NULL)
    return TRUE;

  file->pending = g_new (TsSettings, 1);
  return read_settings (file->pending, json, error)
         && ts_settings_check (file->pending, shown->model->encoder->task, error)
         && (ts_settings_compare (file->pending, &shown->model->settings) <= TS_EFFECT_LIVE
             || ts_model_file_reject ("pending", error));
}

static gboolean
read_contents (TsModelFile *file, json_t *root, const char *path, GError **error)
{
  json_int_t version = json_integer_value (json_object_get (root, "version"));
  g_auto (TsOriginContext) origins = { 0 };
  g_autoptr (TsStoredRun) unplaced = NULL;
  const TsStoredRun *chosen;
  json_t *runs, *next;

  if (version < 1)
    return ts_model_file_reject ("version", error);

  ts_model_file_migrate (root, (int) version);
  runs = json_object_get (root, "runs");
  next = json_object_get (root, "next");
  file->includes_data = json_is_true (json_object_get (root, "includes_data"));
  ts_origin_context_init (&origins, path);
  chosen = unplaced = read_run (root, NULL, &origins, error);
  if (chosen == NULL)
    return FALSE;

  for (guint i = 0; i < json_array_size (runs); i++)
    {
      gboolean is_chosen = json_is_null (json_array_get (runs, i)) && unplaced != NULL;
      TsStoredRun *run = is_chosen ? g_steal_pointer (&unplaced)
                                   : read_run (json_array_get (runs, i), chosen, &origins, error);

      if (run == NULL)
        return FALSE;
      g_ptr_array_add (file->runs, run);
      file->chosen = is_chosen ? i : file->chosen;
    }

  if (unplaced != NULL)
    return ts_model_file_reject ("runs", error);
  if (json_is_object (next) && (file->next = read_run (next, chosen, &origins, error)) == NULL)
    return FALSE;
  return read_pending (file, json_object_get (root, "pending"), error);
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

/* Jansson makes an object of each value, and holds a long string three times while it reads it. */
static double
estimate_memory (const char *bytes, gsize size)
{
  gsize n_values = 0;

  for (gsize i = 0; i < size; i++)
    n_values += bytes[i] == ',';
  return 2.5 * (double) size + 24.0 * (double) n_values;
}

TsModelFile *
ts_model_file_parse (GBytes *text, const char *path, GError **error)
{
  g_autoptr (TsModelFile) file = ts_model_file_new ();
  gsize size;
  const char *bytes = g_bytes_get_data (text, &size);
  json_error_t problem;
  g_autoptr (json_t) root = NULL;
  double version;

  if (begins_like_model (bytes, size)
      && !ts_memory_check_free (estimate_memory (bytes, size), error))
    return NULL;

  root = ts_json_parse (bytes, size, &problem);
  version = json_number_value (json_object_get (root, "version"));
  if (root == NULL && begins_like_model (bytes, size))
    g_set_error (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_DAMAGED,
                 _ ("The model file is damaged or cut short at line %d."), problem.line);
  else if (g_strcmp0 (json_string_value (json_object_get (root, "format")), FORMAT) != 0)
    g_set_error_literal (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_NOT_A_MODEL,
                         _ ("This is not a Thetascope model file."));
  else if (version > TS_MODEL_FILE_VERSION)
    g_set_error (error, TS_MODEL_FILE_ERROR, TS_MODEL_FILE_ERROR_NEWER,
                 _ ("This model was saved by a newer Thetascope, in format version %.0f. Update "
                    "Thetascope to open it."),
                 version);
  else if (!read_contents (file, root, path, error))
    ts_model_file_blame (error);
  else
    return g_steal_pointer (&file);
  return NULL;
}

TsModelFile *
ts_model_file_read (const char *path, TsJob *job, GError **error)
{
  g_autofree char *whole = ts_path_resolve (path, NULL);
  g_autoptr (GFile) location = g_file_new_for_path (whole);
  g_autoptr (GBytes) text = g_file_load_bytes (location, ts_job_get_cancellable (job), NULL, error);
  g_autofree char *name = g_filename_display_basename (path);
  TsModelFile *file = text != NULL ? ts_model_file_parse (text, path, error) : NULL;

  if (text != NULL && file == NULL)
    g_prefix_error (error, "%s: ", name);
  return file;
}

gboolean
ts_model_file_choose (TsModelFile *file, int number, GError **error)
{
  if (number < 0 || (guint) number > file->runs->len)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   ngettext ("There is no run %d: the file holds %u run.",
                             "There is no run %d: the file holds %u runs.", file->runs->len),
                   number, file->runs->len);
      return FALSE;
    }
  if (number > 0)
    {
      file->chosen = (guint) number - 1;
      g_clear_pointer (&file->next, ts_stored_run_free);
      g_clear_pointer (&file->pending, g_free);
    }
  return TRUE;
}

TsStoredRun *
ts_stored_run_read (const char *path, int number, GError **error)
{
  g_autoptr (TsModelFile) file = ts_model_file_read (path, NULL, error);

  return file != NULL && ts_model_file_choose (file, number, error)
             ? g_ptr_array_steal_index (file->runs, file->chosen)
             : NULL;
}
