#include "cli/inquiry.h"

#include "analysis/explain/wording.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"
#include "dataset/bound-reader.h"
#include "dataset/surprises.h"
#include "model/scan.h"

#include <glib/gi18n.h>

static gboolean
read_table (TsInquiry *inquiry, TsSource *source, const TsDataOptions *options, TsEncoder *encoder,
            GError **error)
{
  g_auto (TsBoundReader) file = { 0 };

  if (ts_bound_reader_open (&file, source, options, encoder, TS_TARGETS_IGNORED, FALSE, NULL,
                            error))
    inquiry->table = ts_bound_reader_read (&file, 0, NULL, error);
  inquiry->binding = g_steal_pointer (&file.binding);
  return inquiry->table != NULL;
}

gboolean
ts_inquiry_read (TsInquiry *inquiry, const char *data, const TsDataOptions *options,
                 TsEncoder *encoder, GError **error)
{
  g_autoptr (TsSource) source = ts_source_new (data);
  g_autoptr (TsWarnings) warnings = ts_warnings_new ();
  g_autoptr (TsSurprises) surprises = NULL;
  TsRowSet rows = { 0 };

  if (!read_table (inquiry, source, options, encoder, error))
    return FALSE;
  rows.n = ts_table_count_rows (inquiry->table);
  if (rows.n == 0)
    {
      g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
                           _ ("The data has no rows to explain."));
      return FALSE;
    }

  surprises = ts_surprises_new (inquiry->binding);
  ts_warnings_extend (warnings, ts_table_get_warnings (inquiry->table));
  ts_surprises_count (surprises, inquiry->table);
  ts_surprises_describe (surprises, warnings);
  ts_print_warnings (warnings);
  inquiry->crowd = ts_crowd_new (inquiry->binding, inquiry->table, rows);
  return TRUE;
}

void
ts_inquiry_clear (TsInquiry *inquiry)
{
  g_clear_pointer (&inquiry->crowd, ts_crowd_unref);
  g_clear_pointer (&inquiry->table, ts_table_unref);
  g_clear_pointer (&inquiry->binding, ts_binding_free);
}

/* The same name, or else the first that differs only in case; or −1. */
static int
find_name (const char *const *names, const char *name)
{
  g_autofree char *folded = g_utf8_validate (name, -1, NULL) ? ts_text_fold (name) : NULL;
  int found = -1;

  for (int i = 0; names[i] != NULL; i++)
    {
      g_autofree char *other = ts_text_fold (names[i]);

      if (g_str_equal (names[i], name))
        return i;
      if (found < 0 && g_strcmp0 (other, folded) == 0)
        found = i;
    }
  return found;
}

static gboolean
refuse_name (const char *option, const char *name, const char *const *names, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *quoted = ts_text_quote (valid);
  g_autofree char *list = ts_text_quote_list (names);

  /* Translators: an option, a name that was given to it, and a list of names. */
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("For %s, the model has no %s. It has %s."), option, quoted, list);
  return FALSE;
}

gboolean
ts_inquiry_find_input (const TsEncoder *encoder, const char *name, int *input, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, encoder->n_inputs + 1);
  gint64 number = 0;

  if (name == NULL)
    return ts_command_refuse (error, _ ("Choose one of the model’s inputs with --column."));

  for (int i = 0; i < encoder->n_inputs; i++)
    names[i] = encoder->inputs[i].name;
  *input = find_name (names, name);
  if (*input < 0 && g_ascii_string_to_signed (name, 10, 1, G_MAXINT, &number, NULL))
    for (int i = 0; i < encoder->n_inputs; i++)
      if (encoder->inputs[i].position == number - 1)
        *input = i;
  return *input >= 0 || refuse_name ("--column", name, names, error);
}

gboolean
ts_inquiry_find_answer (const TsModel *model, const char *name, int *answer, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, ts_model_count_answers (model) + 1);

  for (int i = 0; i < ts_model_count_answers (model); i++)
    names[i] = ts_answer_get_name (model->encoder, i);
  *answer = name != NULL ? find_name (names, name) : TS_ANY_ANSWER;
  return name == NULL || *answer >= 0 || refuse_name ("--of", name, names, error);
}
