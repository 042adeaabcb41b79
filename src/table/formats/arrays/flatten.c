#include "table/formats/arrays/flatten.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define MIN_PICTURE_SIDE 4

/* Where a column's values lie: row r has item first + r × stride. */
typedef struct
{
  const TsArray *array;
  const TsField *field;
  gsize first, stride;
} Column;

typedef struct
{
  gsize n_rows;
  int input_axis, target_axis;
  GArray *columns;
  GStrvBuilder *names;
  guint n_inputs;
  gboolean is_one_hot;
} Layout;

static void
clear_layout (Layout *layout)
{
  g_array_unref (layout->columns);
  g_strv_builder_unref (layout->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Layout, clear_layout)

/* Rows run along the first axis, unless only the last matches the targets, as when a course keeps
 * each example in a column. */
static gboolean
find_rows (Layout *layout, const TsPair *pair, gboolean for_labels, GError **error)
{
  const TsArray *x = pair->inputs->pdata[0];
  const TsArray *y = pair->target;
  g_autofree char *x_name = ts_text_quote (x->name);
  g_autofree char *y_name = y != NULL ? ts_text_quote (y->name) : NULL;

  if (y == NULL)
    {
      gboolean is_column = (for_labels || pair->inputs->len > 1) && ts_array_is_vector (x);

      layout->n_rows = is_column ? x->n_items : x->shape[0];
      layout->input_axis = MAX (0, ts_array_find_axis (x, layout->n_rows));
      layout->n_rows = x->shape[layout->input_axis];
      return TRUE;
    }
  for (int i = 0; i < 2; i++)
    {
      layout->n_rows =
          ts_array_is_vector (y) && i == 0 ? y->n_items : y->shape[i * (y->n_dimensions - 1)];
      layout->input_axis = ts_array_find_axis (x, layout->n_rows);
      layout->target_axis = ts_array_find_axis (y, layout->n_rows);
      if (layout->input_axis >= 0 && layout->target_axis >= 0
          && (i == 0 || !ts_array_is_vector (y)))
        return TRUE;
    }
  g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
               _ ("%s has %zu rows, but %s has %zu. Save one target for each row."), x_name,
               x->shape[0], y_name, ts_array_is_vector (y) ? y->n_items : y->shape[0]);
  return FALSE;
}

/* The item that is @index-th in a row, the last axis running fastest however the array is stored.
 */
static gsize
find_item (const TsArray *array, int row_axis, gsize index)
{
  gsize item = 0;

  for (int axis = array->n_dimensions - 1; axis >= 0; axis--)
    if (axis != row_axis)
      {
        item += index % array->shape[axis] * ts_array_get_stride (array, axis);
        index /= array->shape[axis];
      }
  return item;
}

static gboolean
add_columns (Layout *layout, const TsArray *array, int axis, const char *stem, GError **error)
{
  gsize n = array->n_items / layout->n_rows;
  g_autofree char *quoted = ts_text_quote (*array->name != '\0' ? array->name : stem);

  if (array->fields->len == 0 || axis < 0)
    {
      ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_SYNTAX, TS_NO_REMEDY,
                    _ ("The array %s holds objects, complex numbers or another kind of value that "
                       "cannot be read. Save it as plain numbers or strings."),
                    quoted);
      return FALSE;
    }
  if (!ts_table_builder_check_width (layout->columns->len + n * array->fields->len, error))
    return FALSE;

  for (gsize i = 0; i < n; i++)
    for (guint f = 0; f < array->fields->len; f++)
      {
        Column column = { array, ts_array_get_field (array, f), find_item (array, axis, i),
                          ts_array_get_stride (array, axis) };
        const char *base = column.field->name != NULL ? column.field->name : stem;
        g_autofree char *name = n > 1 ? g_strdup_printf ("%s%zu", base, i + 1) : g_strdup (base);

        g_array_append_val (layout->columns, column);
        g_strv_builder_add (layout->names, name);
      }
  return TRUE;
}

static const Column *
get_column (const Layout *layout, guint index)
{
  return &g_array_index (layout->columns, Column, index);
}

static double
get_number (const Column *column, gsize row)
{
  return ts_array_get_number (column->array, column->first + row * column->stride, column->field);
}

/* Which target is 1 while the others are 0, or -1. */
static int
find_hot (const Layout *layout, gsize row)
{
  int hot = -1;

  for (guint i = layout->n_inputs; i < layout->columns->len; i++)
    {
      double value = get_number (get_column (layout, i), row);

      if (value != 0 && (value != 1 || hot >= 0))
        return -1;
      if (value == 1)
        hot = (int) (i - layout->n_inputs);
    }
  return hot;
}

static gboolean
is_one_hot (const Layout *layout, const TsArray *target)
{
  if (layout->columns->len < layout->n_inputs + 2 || !ts_array_is_numeric (target))
    return FALSE;
  for (gsize row = 0; row < layout->n_rows; row++)
    if (find_hot (layout, row) < 0)
      return FALSE;
  return TRUE;
}

static gboolean
counts_channels (gsize size)
{
  return size == 1 || size == 3 || size == 4;
}

static TsPictureShape
find_picture (const TsArray *array, int row_axis, gboolean is_matlab)
{
  const gsize *shape = array->shape + (row_axis == 0);
  int n = array->n_dimensions - 1;
  gboolean by_channel = n == 3 && !counts_channels (shape[2]);
  gsize channels = n != 3 ? 1 : shape[by_channel ? 0 : 2];
  TsPictureShape picture = { 0, (int) (array->n_items / array->shape[row_axis]), .channels = 1 };

  if ((n == 2 || n == 3) && counts_channels (channels)
      && MIN (shape[by_channel], shape[by_channel + 1]) >= MIN_PICTURE_SIDE)
    return (TsPictureShape){ 0,
                             picture.n_columns,
                             (int) shape[by_channel + 1],
                             (int) shape[by_channel],
                             (int) channels,
                             FALSE,
                             by_channel };
  picture.by_column = is_matlab && n == 1;
  return picture;
}

static gboolean
lay_out (Layout *layout, const TsPair *pair, gboolean for_labels, TsPictureShape *picture,
         gboolean is_matlab, GError **error)
{
  const TsArray *first = pair->inputs->pdata[0];
  gboolean alone = pair->inputs->len == 1;

  layout->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  layout->names = g_strv_builder_new ();
  if (!find_rows (layout, pair, for_labels, error))
    return FALSE;
  if (alone && ts_array_is_numeric (first))
    *picture = find_picture (first, layout->input_axis, is_matlab);

  for (guint i = 0; i < pair->inputs->len; i++)
    {
      const TsArray *array = pair->inputs->pdata[i];
      const char *stem = !alone ? array->name : picture->width > 0 ? "pixel" : "x";

      if (!add_columns (layout, array, ts_array_find_axis (array, layout->n_rows), stem, error))
        return FALSE;
    }
  layout->n_inputs = for_labels ? 0 : layout->columns->len;
  if (pair->target != NULL
      && !add_columns (layout, pair->target, layout->target_axis, alone ? "y" : pair->target->name,
                       error))
    return FALSE;
  layout->is_one_hot = is_one_hot (layout, pair->target != NULL ? pair->target : first);
  return TRUE;
}

/* A part takes after the training rows, or the two could not be compared. */
static gboolean
follow (Layout *layout, const TsPair *like, GError **error)
{
  g_auto (Layout) model = { 0 };
  TsPictureShape picture = { 0 };

  if (!lay_out (&model, like, FALSE, &picture, FALSE, error))
    return FALSE;
  layout->is_one_hot = model.is_one_hot && layout->columns->len == model.columns->len
                       && layout->n_inputs == model.n_inputs
                       && ts_array_is_numeric (get_column (layout, layout->n_inputs)->array);
  return TRUE;
}

static gboolean
add_rows (const Layout *layout, TsTableBuilder *builder, int first_class, TsJob *job,
          GError **error)
{
  guint n_plain = layout->is_one_hot ? layout->n_inputs : layout->columns->len;

  for (gsize row = 0; row < layout->n_rows; row++)
    {
      int hot = layout->is_one_hot ? find_hot (layout, row) : -1;

      for (guint i = 0; i < n_plain; i++)
        {
          const Column *column = get_column (layout, i);
          g_autofree char *text = NULL;

          if (ts_field_is_number (column->field))
            {
              ts_table_builder_set_number (builder, (int) i, get_number (column, row));
              continue;
            }
          text = ts_array_dup_text (column->array, column->first + row * column->stride,
                                    column->field);
          ts_table_builder_set_text (builder, (int) i, text);
        }
      if (hot >= 0)
        ts_table_builder_set_number (builder, (int) n_plain, first_class + hot);
      if (!ts_table_builder_end_row (builder, error)
          || (row % 256 == 0
              && !ts_job_report (job, TS_READING_SHARE * (double) row / (double) layout->n_rows,
                                 error)))
        return FALSE;
    }
  return TRUE;
}

static void
declare (const Layout *layout, int width, TsDeclarations *declarations)
{
  for (int i = (int) layout->n_inputs; i < width; i++)
    {
      char kind = get_column (layout, i)->field->kind;

      declarations->columns[i].role = TS_DECLARED_TARGET;
      /* Whole numbers beside pictures are classes, however many there are. */
      if (layout->is_one_hot
          || (declarations->picture.width > 0 && width == (int) layout->n_inputs + 1
              && (kind == 'u' || kind == 'i')))
        declarations->columns[i].type = TS_DECLARED_CATEGORICAL;
    }
}

TsTableBuilder *
ts_flatten_pair (const TsPair *pair, const TsPair *like, gboolean is_matlab, const TsReader *reader,
                 const TsDataOptions *options, GError **error)
{
  g_auto (Layout) layout = { 0 };
  g_autoptr (TsTableBuilder) builder = NULL;
  g_auto (GStrv) names = NULL;
  TsPictureShape picture = { 0 };
  int width;

  if (!lay_out (&layout, pair, reader->for_labels, &picture, is_matlab, error)
      || (like != NULL && !follow (&layout, like, error))
      || !ts_memory_check ((double) layout.n_rows * layout.columns->len * sizeof (TsCell), error))
    return NULL;

  names = g_strv_builder_end (layout.names);
  width = (int) (layout.is_one_hot ? layout.n_inputs + 1 : layout.columns->len);
  if (layout.is_one_hot)
    g_strlcpy (names[width - 1], "y", strlen (names[width - 1]) + 1);
  if ((builder = ts_table_builder_new (width, (const char *const *) names, options, error)) == NULL)
    return NULL;

  if (pair->inputs->len == 1 && get_column (&layout, 0)->field->name == NULL)
    ts_table_builder_disown_names (builder);
  ts_table_builder_declare (builder)->picture = picture;
  declare (&layout, width, ts_table_builder_declare (builder));
  return add_rows (&layout, builder, is_matlab, reader->job, error) ? g_steal_pointer (&builder)
                                                                    : NULL;
}
