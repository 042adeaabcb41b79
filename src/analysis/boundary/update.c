#include "analysis/boundary/update.h"

#include <glib/gi18n.h>

void
ts_boundary_mark_update (TsBoundary *boundary, const TsSnapshot *snapshot, TsJob *job)
{
  const GArray *rows = snapshot->update_rows;
  g_autoptr (GHashTable) used = g_hash_table_new (g_int_hash, g_int_equal);
  g_autoptr (TsBoundary) earlier = NULL;

  for (guint i = 0; i < rows->len; i++)
    g_hash_table_add (used, &g_array_index (rows, guint32, i));
  for (guint i = 0; i < boundary->points->len; i++)
    g_array_index (boundary->points, TsPoint, i).used =
        g_hash_table_contains (used, &boundary->plane->rows[i]);

  /* A hidden layer's view has moved with the weights, so the old line has no place in it. */
  if (boundary->classes != NULL && boundary->plane->layer == 0 && ts_snapshot_has_moved (snapshot))
    earlier = ts_boundary_new (boundary->plane, snapshot->before_update, boundary->target,
                               TS_DETAIL_LIVE, job);
  if (earlier != NULL)
    boundary->earlier = ts_regions_ref (earlier->regions);
}

static char *
describe_rows (const TsSnapshot *snapshot)
{
  const TsSettings *settings = &snapshot->model->settings;
  guint n = snapshot->update_rows->len;
  guint row = snapshot->dataset->table_rows[g_array_index (snapshot->update_rows, guint32, 0)] + 1;
  gboolean moved = ts_snapshot_has_moved (snapshot);

  if (n > 1)
    return g_strdup_printf (
        ngettext ("A batch of %u row made this update.", "A batch of %u rows made this update.", n),
        n);

  /* Only the plain perceptron moves exactly when it is wrong. */
  if (settings->output_activation == TS_ACTIVATION_STEP && settings->lambda == 0
      && settings->decay == 0 && settings->optimizer == TS_OPTIMIZER_DESCENT)
    return g_strdup_printf (moved ? _ ("Row %u was a mistake, so the weights moved.")
                                  : _ ("Row %u was right, so nothing changed."),
                            row);
  return g_strdup_printf (
      moved ? _ ("Row %u moved the weights.") : _ ("Row %u left the weights as they were."), row);
}

char *
ts_update_describe (const TsSnapshot *snapshot)
{
  gsize n_rows = snapshot->dataset->parts[TS_PART_TRAIN].n;
  gsize n_done = snapshot->latest->state.row;
  g_autofree char *rows = describe_rows (snapshot);

  /* Translators: %s is a sentence on what the last update did. */
  return g_strdup_printf (_ ("%s This epoch has used %'zu of its %'zu rows."), rows,
                          n_done > 0 ? n_done : n_rows, n_rows);
}
