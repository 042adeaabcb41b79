#include "model/export/export.h"

#include "base/output.h"
#include "base/text.h"
#include "model/export/formats.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

/* The most that rounding may move a scaled input. */
#define TOLERANCE 1e-4

static gboolean
survives_rounding (double value)
{
  return (double) (float) value == value;
}

/* An input that is not centred is rounded in just the same way for training. */
static gboolean
needs_double_precision (const TsInput *input)
{
  if (input->type != TS_COLUMN_NUMERIC || input->scaling.center == 0
      || (survives_rounding (input->min) && survives_rounding (input->max)
          && survives_rounding (input->typical)))
    return FALSE;
  return fabs (input->scaling.center) * FLT_EPSILON / 2 > TOLERANCE * input->scaling.scale;
}

char *
ts_export_check_precision (const TsModel *model)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autofree char *list = NULL;

  for (int i = 0; i < model->encoder->n_inputs; i++)
    if (needs_double_precision (&model->encoder->inputs[i]))
      g_ptr_array_add (names, model->encoder->inputs[i].name);
  if (names->len == 0)
    return NULL;

  list = ts_text_quote_list ((const char *const *) names->pdata);
  /* Translators: %s is the quoted name of a column, or a list of them. */
  return g_strdup_printf (
      _ ("An export keeps about seven digits of each number, too few for %s, so its answers can "
         "differ from this model’s. To avoid that, subtract a typical value from those numbers and "
         "train again."),
      list);
}

gboolean
ts_export_model (const TsModel *model, TsExportFormat format, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes =
      format == TS_EXPORT_ONNX ? ts_export_onnx (model) : ts_export_c (model, path);

  return ts_output_save (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}
