#include "table/formats/labels.h"

#include "base/error.h"
#include "base/text.h"
#include "table/formats/arrays/idx.h"

#include <glib/gi18n.h>

TsSource *
ts_labels_find_beside (const TsSource *pictures)
{
  g_auto (GStrv) paths =
      ts_idx_name_labels (pictures->kind == TS_SOURCE_FILE ? pictures->location : "");

  for (GStrv path = paths; *path != NULL; path++)
    if (g_file_test (*path, G_FILE_TEST_IS_REGULAR))
      return ts_source_new (*path);
  return NULL;
}

gboolean
ts_labels_hide_header (const TsTable *labels, const TsTable *table)
{
  return ts_table_get_declarations (labels)->format == NULL && !ts_table_has_header (labels)
         && ts_table_count_rows (labels) == ts_table_count_rows (table) + 1
         && ts_table_get_number (labels, 0, ts_table_count_columns (labels) - 1) == 0;
}

/* The column of @table that the first of @labels has the name of, or -1. */
static int
find_key (const TsTable *table, const TsTable *labels)
{
  for (int i = 0; i < ts_table_count_columns (table) && ts_table_has_header (labels); i++)
    if (g_str_equal (ts_table_get_column_name (table, i), ts_table_get_column_name (labels, 0)))
      return i;
  return -1;
}

static gboolean
check_keys (const TsTable *table, int key, const TsTable *labels, GError **error)
{
  for (gsize row = 0; row < ts_table_count_rows (table); row++)
    {
      g_autofree char *ours = ts_table_dup_text (table, row, key);
      g_autofree char *theirs = ts_table_dup_text (labels, row, 0);
      g_autofree char *name = NULL;

      if (g_str_equal (ours, theirs)
          || ts_table_get_number (table, row, key) == ts_table_get_number (labels, row, 0))
        continue;
      name = ts_text_quote (ts_table_get_column_name (labels, 0));
      g_set_error (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
                   _ ("The two files differ in %s at row %zu. Put their rows in the same order."),
                   name, row + 1);
      return FALSE;
    }
  return TRUE;
}

/* What a file declares to be targets, or else all that does not just name the rows. */
static GArray *
choose_columns (const TsTable *labels, gboolean has_key)
{
  const TsDeclaredColumn *declared = ts_table_get_declarations (labels)->columns;
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (int));
  gboolean declares = FALSE;

  for (int i = 0; i < ts_table_count_columns (labels); i++)
    declares |= declared[i].role == TS_DECLARED_TARGET;
  for (int i = 0; i < ts_table_count_columns (labels); i++)
    if (declares ? declared[i].role == TS_DECLARED_TARGET : i > 0 || !has_key)
      g_array_append_val (columns, i);
  return columns;
}

static void
declare (TsTableBuilder *builder, int first, const TsTable *labels, TsSource *source)
{
  TsDeclarations *declarations = ts_table_builder_declare (builder);
  int width = ts_table_count_columns (ts_table_builder_peek (builder));

  /* The file's own target would give the new one away, and its other parts lack the new one. */
  for (int i = 0; i < width; i++)
    if (i >= first || declarations->columns[i].role == TS_DECLARED_TARGET)
      declarations->columns[i].role = i >= first ? TS_DECLARED_TARGET : TS_DECLARED_IGNORED;
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    g_clear_pointer (&declarations->held_out[i], ts_table_unref);

  if (g_strcmp0 (ts_table_get_declarations (labels)->format, "idx") == 0 && width == first + 1
      && (ts_table_get_forms (labels, 0) & ~(1u << TS_FORM_WHOLE)) == 0)
    declarations->columns[first].type = TS_DECLARED_CATEGORICAL;
  if (source == NULL)
    return;
  declarations->labels = ts_source_ref (source);
  declarations->labels_fingerprint = g_strdup (ts_table_get_fingerprint (labels));
}

gboolean
ts_labels_join (TsTableBuilder *builder, const TsTable *labels, TsSource *source, GError **error)
{
  const TsTable *table = ts_table_builder_peek (builder);
  int width = ts_table_count_columns (table);
  gboolean has_several = ts_table_count_columns (labels) > 1;
  gboolean has_row_names = has_several && ts_table_first_is_unnamed (labels);
  int key = has_several && !has_row_names ? find_key (table, labels) : -1;
  g_autoptr (GArray) columns = choose_columns (labels, has_row_names || key >= 0);

  if (ts_table_count_rows (labels) != ts_table_count_rows (table))
    {
      g_set_error (
          error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
          _ ("There must be a label for each row, but the labels number %zu and the rows %zu."),
          ts_table_count_rows (labels), ts_table_count_rows (table));
      return FALSE;
    }
  if ((key >= 0 && !check_keys (table, key, labels, error))
      || !ts_table_builder_check_width (width + columns->len, error))
    return FALSE;
  ts_table_builder_join (builder, labels, columns);
  declare (builder, width, labels, source);
  return TRUE;
}

/* The line and the remedy are dropped, as they would be taken for the main file's. */
gboolean
ts_labels_blame (const TsSource *source, const GError *cause, GError **error)
{
  g_autofree char *name = ts_text_quote (source->title);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_propagate_error (error, g_error_copy (cause));
  else
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET, TS_REMEDY ("labels"),
                  /* Translators: a file's name, and a sentence that says why. */
                  _ ("The labels in %s cannot be used. %s"), name, cause->message);
  return FALSE;
}
