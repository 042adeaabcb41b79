/* Gives a dataset its parts: from the data's own rows, or from other tables. */

#include "dataset/parts.h"

#include "base/memory.h"
#include "dataset/dataset-private.h"
#include "table/infer/held-out.h"

#include <glib/gi18n.h>

static TsTable *
get_outside_table (const TsData *data, TsPart part)
{
  return part != TS_PART_TRAIN ? data->held_out[part - TS_PART_VALIDATION] : NULL;
}

/* Takes @clusters, which count from 0 within the part. NULL leaves each row alone. */
static void
set_clusters (TsDataset *dataset, TsPart part, guint32 *clusters)
{
  TsSpan span = dataset->parts[part];

  for (gsize i = 0; i < span.n; i++)
    {
      gsize cluster = clusters != NULL ? clusters[i] : i;

      dataset->clusters[span.first + i] = span.first + cluster;
      dataset->n_clusters[part] = MAX (dataset->n_clusters[part], cluster + 1);
    }
  g_free (clusters);
}

/* @labels receives the rows' classes, if they have any. */
static guint8 *
deal (const TsData *data, const TsSplit *split, const TsPreparation *preparation, int **labels)
{
  g_autoptr (TsLevels) classes =
      ts_levels_new_from_names ((const char *const *) data->classes, FALSE);
  TsPreparation shares = *preparation;

  if (get_outside_table (data, TS_PART_VALIDATION) != NULL)
    shares.validation = 0;
  if (get_outside_table (data, TS_PART_TEST) != NULL || preparation->pool != NULL)
    shares.test = 0;
  if (data->task == TS_TASK_CLASSIFY)
    *labels = ts_levels_find_rows (data->table, data->targets[0], classes, split->rows);
  return ts_split_deal (split, *labels, data->n_classes, &shares);
}

TsSplit *
ts_parts_draw_pool (const TsData *data, const TsPreparation *preparation, gsize most_rows,
                    GError **error)
{
  g_autoptr (TsSplit) whole = ts_split_new (data, NULL, error);
  g_autofree int *labels = NULL;
  g_autofree guint8 *parts = NULL;
  g_autofree guint32 *rows = NULL;
  g_autofree guint32 *sample = NULL;
  gsize n = 0;

  if (whole == NULL)
    return NULL;

  parts = deal (data, whole, preparation, &labels);
  rows = g_new0 (guint32, whole->rows.n);
  for (gsize i = 0; i < whole->rows.n; i++)
    if (parts[i] != TS_PART_TEST)
      rows[n++] = ts_row_set_get (whole->rows, i);
  return ts_split_new_within (whole, data,
                              ts_row_set_sample ((TsRowSet){ rows, n }, most_rows, &sample), error);
}

gboolean
ts_dataset_split (TsDataset *dataset, const TsPreparation *preparation, const TsSplitRule *rule,
                  GError **error)
{
  const TsData *data = dataset->data;
  const TsSplit *pool = preparation->pool;
  const TsSplit *split = dataset->split = pool != NULL
                                              ? ts_split_new_within (pool, data, pool->rows, error)
                                              : ts_split_new (data, rule, error);
  g_autofree int *labels = NULL;
  g_autofree guint8 *parts = NULL;

  if (split == NULL)
    return FALSE;

  parts = deal (data, split, preparation, &labels);
  ts_dataset_arrange (dataset, split->rows, labels, parts);

  if (split->leaders != NULL || split->times != NULL)
    dataset->clusters = g_new (guint32, dataset->n_rows);
  for (TsPart part = 0; dataset->clusters != NULL && part < TS_N_PARTS; part++)
    set_clusters (dataset, part, ts_split_find_clusters (split, parts, part));
  return TRUE;
}

/* Returns @array, of @n rows of @size bytes, with the rows of @span inserted from @more. */
static gpointer
insert_rows (gpointer array, gsize n, gsize size, TsSpan span, gconstpointer more)
{
  char *bytes;

  if (array == NULL)
    return NULL;

  bytes = g_realloc_n (array, n + span.n, size);
  memmove (bytes + (span.first + span.n) * size, bytes + span.first * size,
           (n - span.first) * size);
  memcpy (bytes + span.first * size, more, span.n * size);
  return bytes;
}

/* Takes @outside. */
static void
insert_part (TsDataset *dataset, TsPart part, TsDataset *outside)
{
  const TsEncoder *encoder = dataset->encoder;
  TsSpan span = { dataset->parts[part].first, outside->n_rows };
  gsize n = dataset->n_rows;

  dataset->x = insert_rows (dataset->x, n, encoder->n_features * sizeof (float), span, outside->x);
  dataset->y = insert_rows (dataset->y, n, encoder->n_outputs * sizeof (float), span, outside->y);
  dataset->labels = insert_rows (dataset->labels, n, sizeof (int), span, outside->labels);
  dataset->table_rows =
      insert_rows (dataset->table_rows, n, sizeof (guint32), span, outside->table_rows);
  dataset->clusters =
      insert_rows (dataset->clusters, n, sizeof (guint32), span, outside->table_rows);
  g_clear_pointer (&outside->x, g_free);
  g_clear_pointer (&outside->y, g_free);

  dataset->outside[part] = outside;
  dataset->n_rows += span.n;
  dataset->parts[part] = span;
  if (part == TS_PART_VALIDATION)
    dataset->parts[TS_PART_TEST].first += span.n;
  if (dataset->clusters == NULL)
    return;

  for (gsize row = span.first + span.n; row < dataset->n_rows; row++)
    dataset->clusters[row] += span.n;
  set_clusters (dataset, part,
                ts_split_rule_find_clusters (&dataset->split->rule, outside->table,
                                             (TsRowSet){ outside->table_rows, span.n }));
}

static void
pass_on_warnings (TsDataset *dataset, TsPart part, const TsWarnings *warnings)
{
  for (guint i = 0; i < ts_warnings_count (warnings); i++)
    ts_warnings_add_curable (dataset->warnings, warnings->items[i].remedy,
                             /* Translators: %s is a warning, in whole sentences. */
                             g_strdup_printf (part == TS_PART_TEST
                                                  ? _ ("In the test data: %s")
                                                  : _ ("In the validation data: %s"),
                                              warnings->items[i].text));
}

gboolean
ts_dataset_add_outside (TsDataset *dataset, const TsPreparation *preparation, TsJob *job,
                        GError **error)
{
  /* In cross-validation a fold takes the test rows' place. */
  TsPart last = preparation->n_folds > 1 ? TS_PART_VALIDATION : TS_PART_TEST;

  for (TsPart part = TS_PART_VALIDATION; part <= last; part++)
    {
      TsTable *table = get_outside_table (dataset->data, part);
      g_autoptr (TsDataset) outside = NULL;

      if (table == NULL)
        continue;
      outside = ts_dataset_new_for_table (table, dataset->encoder, job, error);
      if (outside == NULL
          || !ts_memory_check ((double) (dataset->n_rows + outside->n_rows)
                                   * dataset->encoder->n_features * sizeof (float),
                               error))
        {
          ts_held_out_blame (error, (int) part - TS_PART_VALIDATION);
          return FALSE;
        }
      pass_on_warnings (dataset, part, outside->warnings);
      insert_part (dataset, part, g_steal_pointer (&outside));
    }
  return TRUE;
}
