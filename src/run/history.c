#include "run/history.h"

#include "base/text.h"

#include <math.h>

static void
clear_mark (gpointer data)
{
  TsMark *mark = data;

  g_free (mark->label);
  json_decref (mark->change);
}

static void
clear_waypoint (gpointer waypoint)
{
  g_bytes_unref (((TsWaypoint *) waypoint)->weights);
}

GArray *
ts_waypoints_new (void)
{
  GArray *waypoints = g_array_new (FALSE, FALSE, sizeof (TsWaypoint));

  g_array_set_clear_func (waypoints, clear_waypoint);
  return waypoints;
}

void
ts_waypoints_insert (GArray *waypoints, gint64 epoch, GBytes *weights)
{
  TsWaypoint waypoint = { epoch, g_bytes_ref (weights) };
  guint index = waypoints->len;

  while (index > 0 && g_array_index (waypoints, TsWaypoint, index - 1).epoch >= epoch)
    index--;
  if (index < waypoints->len && g_array_index (waypoints, TsWaypoint, index).epoch == epoch)
    g_array_remove_index (waypoints, index);
  g_array_insert_val (waypoints, index, waypoint);
}

void
ts_waypoints_merge (GArray *waypoints, const GArray *others)
{
  for (guint i = 0; i < others->len; i++)
    ts_waypoints_insert (waypoints, g_array_index (others, TsWaypoint, i).epoch,
                         g_array_index (others, TsWaypoint, i).weights);
}

TsHistory *
ts_history_new (void)
{
  TsHistory *history = g_new0 (TsHistory, 1);

  history->points = g_new (TsHistoryPoint, TS_HISTORY_CAPACITY); /* paged in as it is used */
  history->stride = 1;
  history->marks = g_array_new (FALSE, FALSE, sizeof (TsMark));
  g_array_set_clear_func (history->marks, clear_mark);
  history->trail = ts_waypoints_new ();
  return history;
}

TsHistory *
ts_history_copy (const TsHistory *history)
{
  TsHistory *copy = ts_history_new ();

  memcpy (copy->points, history->points, history->n_points * sizeof (TsHistoryPoint));
  copy->n_points = history->n_points;
  copy->stride = history->stride;
  for (guint i = 0; i < history->marks->len; i++)
    {
      const TsMark *mark = &g_array_index (history->marks, TsMark, i);

      ts_history_mark (copy, mark->epoch, mark->label, mark->change);
    }
  ts_waypoints_merge (copy->trail, history->trail);
  copy->recalled = history->recalled;
  return copy;
}

void
ts_history_free (TsHistory *history)
{
  g_array_unref (history->marks);
  g_array_unref (history->trail);
  g_free (history->points);
  g_free (history);
}

/* A point stands for the epochs up to a multiple of the stride, a power of two. */
static void
add_point (TsHistory *history, TsHistoryPoint point)
{
  TsHistoryPoint *last = &history->points[MAX (history->n_points, 1) - 1];

  if (history->n_points == 0
      || point.epoch > ((last->epoch + history->stride - 1) & -history->stride))
    {
      history->points[history->n_points++] = point;
      return;
    }
  point.low = MIN (point.low, last->low);
  point.high = MAX (point.high, last->high);
  *last = point;
}

static void
thin (TsHistory *history)
{
  TsHistory thinned = { history->points, .stride = history->stride * 2 };

  for (gsize i = 0; i < history->n_points; i++)
    add_point (&thinned, history->points[i]);
  history->n_points = thinned.n_points;
  history->stride = thinned.stride;
}

TsHistoryPoint *
ts_history_append (TsHistory *history, gint64 epoch, double cost, double validation)
{
  float value = (float) cost;

  while (history->n_points == TS_HISTORY_CAPACITY)
    thin (history);
  add_point (history, (TsHistoryPoint){ epoch, epoch, value, value, value, (float) validation,
                                        value, NAN, NAN });
  return &history->points[history->n_points - 1];
}

void
ts_history_mark (TsHistory *history, gint64 epoch, const char *label, json_t *change)
{
  TsMark mark = { epoch, g_strdup (label), json_incref (change) };

  if (history->marks->len == TS_HISTORY_MAX_MARKS)
    g_array_remove_index (history->marks, 0);
  g_array_append_val (history->marks, mark);
}

gint64
ts_history_get_last_change (const TsHistory *history)
{
  const GArray *marks = history->marks;

  return marks->len > 0 ? g_array_index (marks, TsMark, marks->len - 1).epoch : 0;
}

/* A checkpoint comes before a change of settings at its place, but after a weight typed there. */
static gboolean
follows_checkpoint (const TsMark *mark, gint64 epoch, gsize row)
{
  gsize mark_row = (gsize) json_integer_value (json_object_get (mark->change, "row"));

  if (mark->epoch != epoch)
    return mark->epoch > epoch;
  return mark_row > row || (mark_row == row && json_object_get (mark->change, "settings") != NULL);
}

void
ts_history_truncate (TsHistory *history, gint64 epoch, gsize row)
{
  while (history->n_points > 0 && history->points[history->n_points - 1].epoch > epoch)
    history->n_points--;
  while (history->marks->len > 0
         && follows_checkpoint (&g_array_index (history->marks, TsMark, history->marks->len - 1),
                                epoch, row))
    g_array_set_size (history->marks, history->marks->len - 1);
  while (history->trail->len > 0
         && g_array_index (history->trail, TsWaypoint, history->trail->len - 1).epoch > epoch)
    g_array_set_size (history->trail, history->trail->len - 1);
  history->recalled = CLAMP (epoch, 0, history->recalled);

  /* Going far back leaves room for a finer curve again. */
  while (history->stride > 1 && epoch / history->stride < TS_HISTORY_CAPACITY / 4)
    history->stride /= 2;
}

const TsHistoryPoint *
ts_history_find (const TsHistory *history, gint64 epoch)
{
  gsize low = 0;
  gsize high = history->n_points;

  if (high == 0)
    return NULL;

  for (high--; low < high;)
    {
      gsize middle = (low + high) / 2;

      if (history->points[middle].epoch < epoch)
        low = middle + 1;
      else
        high = middle;
    }
  return &history->points[low];
}

char *
ts_history_format_csv (const TsHistory *history)
{
  gboolean validated = history->n_points > 0 && !isnan (history->points[0].validation);
  GString *csv = g_string_new (validated ? "epoch,cost,validation_loss\n" : "epoch,cost\n");

  for (gsize i = 0; i < history->n_points; i++)
    {
      g_string_append_printf (csv, "%" G_GINT64_FORMAT ",", history->points[i].epoch);
      ts_text_append_number (csv, history->points[i].cost, 7);
      if (validated)
        {
          g_string_append_c (csv, ',');
          ts_text_append_number (csv, history->points[i].validation, 7);
        }
      g_string_append_c (csv, '\n');
    }
  return g_string_free (csv, FALSE);
}
