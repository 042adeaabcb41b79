#include "dataset/split/split.h"

#include "base/error.h"
#include "base/text.h"
#include "dataset/split/choose.h"
#include "dataset/split/copies.h"
#include "dataset/split/keys.h"
#include "dataset/split/latest.h"
#include "dataset/split/random.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>
#include <math.h>

/* Of int. It has fewer than the rule if @table lacks some. */
static GArray *
find_columns (const TsSplitRule *rule, const TsTable *table)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (int));

  for (GStrv name = rule->columns; name != NULL && *name != NULL; name++)
    for (int i = 0; i < ts_table_count_columns (table); i++)
      if (g_str_equal (*name, ts_table_get_column_name (table, i)))
        g_array_append_val (columns, i);
  return columns;
}

static guint32
find_root (guint32 *leaders, guint32 row)
{
  while (leaders[row] != row)
    row = leaders[row] = leaders[leaders[row]];
  return row;
}

/* Two groups that share a copied row become one. */
static void
join_groups (guint32 *leaders, const guint32 *others, gsize n)
{
  for (gsize i = 0; i < n; i++)
    {
      guint32 a = find_root (leaders, i);
      guint32 b = find_root (leaders, others[i]);

      leaders[MAX (a, b)] = MIN (a, b);
    }
  for (gsize i = 0; i < n; i++)
    leaders[i] = leaders[leaders[i]];
}

static void
keep_copies_together (TsSplit *split, const TsData *data)
{
  g_autofree guint32 *copies = ts_copies_find (
      data, split->rows, (const char *const *) split->rule.copies_ignore, &split->n_copies);

  if (copies == NULL)
    g_clear_pointer (&split->rule.copies_ignore, g_strfreev);
  else if (split->leaders == NULL)
    split->leaders = g_steal_pointer (&copies);
  else
    join_groups (split->leaders, copies, split->rows.n);
}

static gboolean
check_usable (const TsSplit *split, GError **error)
{
  gsize n = split->rows.n;
  g_autofree char *names = NULL;

  if (split->rule.columns == NULL || n < 2)
    return TRUE;
  if (split->times != NULL
          ? split->n_untimed < n
                && split->times[split->order[split->n_untimed]] < split->times[split->order[n - 1]]
          : split->n_groups > 1)
    return TRUE;

  names = ts_text_quote_list ((const char *const *) split->rule.columns);
  ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS, TS_REMEDY ("split-by"),
                split->times != NULL
                    ? _ ("%s does not tell earlier rows from later ones. Choose a column of dates "
                         "or numbers.")
                    : _ ("%s puts all the rows in one group, so none can be held out. Choose "
                         "another column."),
                names);
  return FALSE;
}

static gboolean
apply_rule (TsSplit *split, const TsData *data, GError **error)
{
  const TsSplitRule *rule = &split->rule;
  g_autoptr (GArray) columns = find_columns (rule, data->table);

  if (rule->columns != NULL && columns->len != g_strv_length (rule->columns))
    {
      g_set_error_literal (error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS,
                           _ ("The data no longer has the column that its rows were held out by."));
      return FALSE;
    }

  if (rule->kind == TS_SPLIT_TIME)
    {
      split->times =
          ts_times_read (data->table, (const int *) columns->data, (int) columns->len, split->rows);
      split->order = ts_times_sort (split->times, split->rows.n);
      for (gsize i = 0; i < split->rows.n; i++)
        split->n_untimed += isnan (split->times[i]) != 0;
    }
  if (rule->kind == TS_SPLIT_GROUP)
    split->leaders = ts_keys_group_rows (data->table, g_array_index (columns, int, 0), split->rows);
  if (rule->copies_ignore != NULL)
    keep_copies_together (split, data);

  for (gsize i = 0; i < split->rows.n; i++)
    split->n_groups += split->leaders == NULL || split->leaders[i] == i;
  return check_usable (split, error);
}

TsSplit *
ts_split_new (const TsData *data, const TsSplitRule *rule, GError **error)
{
  g_autoptr (TsSplit) split = g_new0 (TsSplit, 1);

  split->rows.rows = ts_data_find_usable_rows (data, &split->rows.n);
  if (rule != NULL)
    ts_split_rule_copy (&split->rule, rule);
  else if (!ts_split_rule_choose (&split->rule, data, split->rows, error))
    return NULL;
  return apply_rule (split, data, error) ? g_steal_pointer (&split) : NULL;
}

TsSplit *
ts_split_new_within (const TsSplit *whole, const TsData *data, TsRowSet rows, GError **error)
{
  g_autoptr (TsSplit) split = g_new0 (TsSplit, 1);
  guint32 *copy = g_new (guint32, rows.n);

  for (gsize i = 0; i < rows.n; i++)
    copy[i] = ts_row_set_get (rows, i);
  split->rows = (TsRowSet){ copy, rows.n };
  ts_split_rule_copy (&split->rule, &whole->rule);
  return apply_rule (split, data, error) ? g_steal_pointer (&split) : NULL;
}

void
ts_split_free (TsSplit *split)
{
  ts_split_rule_clear (&split->rule);
  g_free ((gpointer) split->rows.rows);
  g_free (split->leaders);
  g_free (split->times);
  g_free (split->order);
  g_free (split);
}

guint8 *
ts_split_deal (const TsSplit *split, const int *labels, int n_classes,
               const TsPreparation *preparation)
{
  if (split->times != NULL)
    return ts_deal_latest (split->times, split->order, split->rows.n, preparation);
  if (split->leaders != NULL)
    return ts_deal_groups (split->leaders, labels, split->rows.n, n_classes, preparation);
  return ts_deal_rows (labels, split->rows.n, n_classes, preparation);
}

guint32 *
ts_split_find_clusters (const TsSplit *split, const guint8 *parts, TsPart part)
{
  gsize n = split->rows.n, n_in_part = 0, count = 0;
  guint32 *clusters;

  if (split->order == NULL && split->leaders == NULL)
    return NULL;

  clusters = g_new0 (guint32, n);
  for (gsize i = 0; i < n; i++)
    n_in_part += parts[i] == part;
  for (gsize i = 0; i < n; i++)
    if (split->order != NULL && parts[split->order[i]] == part)
      clusters[split->order[i]] = count++ * MIN (TS_TIME_CLUSTERS, n_in_part) / n_in_part;
    else if (split->order == NULL && parts[i] == part)
      clusters[i] = split->leaders[i] == i ? count++ : clusters[split->leaders[i]];

  count = 0;
  for (gsize i = 0; i < n; i++)
    if (parts[i] == part)
      clusters[count++] = clusters[i];
  return clusters;
}

guint32 *
ts_split_rule_find_clusters (const TsSplitRule *rule, const TsTable *table, TsRowSet rows)
{
  g_autoptr (GArray) columns = find_columns (rule, table);
  g_autofree guint8 *parts = g_new0 (guint8, rows.n);
  g_autoptr (TsSplit) split = g_new0 (TsSplit, 1);

  split->rows.n = rows.n;
  if (rule->kind == TS_SPLIT_TIME)
    {
      split->times = ts_times_read (table, (const int *) columns->data, (int) columns->len, rows);
      split->order = ts_times_sort (split->times, rows.n);
    }
  else if (rule->kind == TS_SPLIT_GROUP && columns->len > 0)
    split->leaders = ts_keys_group_rows (table, g_array_index (columns, int, 0), rows);
  return ts_split_find_clusters (split, parts, TS_PART_TRAIN);
}
