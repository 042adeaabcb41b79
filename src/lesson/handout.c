#include "lesson/handout.h"

#include "base/text.h"
#include "lesson/lesson.h"
#include "lesson/outline.h"
#include "run/repeat.h"
#include "table/formats/registry.h"

#include <float.h>
#include <glib/gi18n.h>

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, TS_LESSON_ERROR, 0, message);
  return FALSE;
}

static gboolean
refuse_size (GError **error)
{
  return refuse (error, _ ("A handout holds at most 8 MB of data and weights. Save the model with "
                           "its data instead."));
}

/* Whether the lines of a lesson file can hold it unchanged. */
static gboolean
is_plain (const char *text, gsize size, const TsData *data)
{
  return g_utf8_validate_len (text, size, NULL) && !g_ascii_isspace (text[0])
         && data->options.values[TS_DATA_OPTION_ENCODING] == NULL
         && memchr (text, '\n', size - 1) != NULL;
}

static gboolean
append_table (GString *out, const TsData *data, TsJob *job, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) bytes =
      data->source->text != NULL
          ? g_bytes_ref (data->source->text)
          : ts_source_read (data->source, TS_LESSON_MAX_BYTES, job, &failure);
  g_autoptr (TsSource) copy =
      bytes != NULL ? ts_lesson_create_source ("", bytes, &data->options) : NULL;
  g_autoptr (TsTable) table = copy != NULL ? ts_table_read (copy, &data->options, job, NULL) : NULL;
  g_autofree char *value = NULL;
  const char *text;
  gsize size;

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_FAILED))
    return refuse_size (error);
  if (!ts_job_report (job, 0, error))
    return FALSE;
  if (table == NULL
      || !g_str_equal (ts_table_get_fingerprint (table), ts_table_get_fingerprint (data->table)))
    return refuse (error,
                   _ ("The file has changed since it was opened. Choose Reload Data first."));

  text = g_bytes_get_data (bytes, &size);
  value = is_plain (text, size, data) ? g_strndup (text, size)
                                      : g_base64_encode ((const guchar *) text, size);
  ts_outline_append (out, is_plain (text, size, data) ? "Data" : "Data-Base64", value);
  return TRUE;
}

static gboolean
append_data (GString *out, const TsDataset *dataset, TsJob *job, GError **error)
{
  g_autoptr (TsOrigin) origin = ts_origin_new_for_dataset (dataset);

  if (origin->labels != NULL || origin->held_out[0] != NULL || origin->held_out[1] != NULL)
    return refuse (error, _ ("A handout holds one table, but this data is in several files. Save "
                             "the model with its data instead."));
  if (dataset->data->source->kind != TS_SOURCE_SAMPLE)
    return append_table (out, dataset->data, job, error);

  ts_outline_append (out, "Data", dataset->data->source->location);
  return TRUE;
}

static void
append_options (GString *out, TsData *data, const TsSettings *settings)
{
  g_auto (TsOptions) options = { 0 };
  g_autoptr (GString) words = g_string_new (NULL);

  ts_repeat_get_options (data, settings, &options);
  ts_options_append_all (words, &options);
  ts_outline_append (out, "Set", g_strchug (words->str));
}

/* A unit to a line, exact to the bit. */
static void
append_weights (GString *out, const TsModel *model)
{
  const TsNetwork *network = &model->network;
  const float *weight = model->weights;

  g_string_append (out, "Weights =\n");
  for (int layer = 0; layer < network->n_layers; layer++)
    for (int unit = 0; unit < network->sizes[layer + 1] && out->len <= TS_LESSON_MAX_BYTES; unit++)
      {
        g_string_append_c (out, ' ');
        for (int i = 0; i <= network->sizes[layer]; i++)
          {
            g_string_append_c (out, ' ');
            ts_text_append_number (out, *weight++, FLT_DECIMAL_DIG);
          }
        g_string_append_c (out, '\n');
      }
}

char *
ts_handout_format (const TsHandout *handout, TsJob *job, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GString) paragraphs = g_string_new (handout->instructions);

  /* A line that was ended by hand must not be joined to the next. */
  g_string_replace (paragraphs, "\n", "\n\n", 0);
  ts_outline_append (out, "Title", handout->title);
  g_string_append (out, "\n[Step]\n");
  ts_outline_append (out, "Text", paragraphs->str);
  ts_outline_append (out, "Show", handout->show);
  if (!append_data (out, handout->dataset, job, error))
    return NULL;

  append_options (out, handout->dataset->data, &handout->settings);
  if (!ts_model_has_start_weights (handout->model))
    append_weights (out, handout->model);
  if (out->len > TS_LESSON_MAX_BYTES && !refuse_size (error))
    return NULL;
  return g_string_free (g_steal_pointer (&out), FALSE);
}
