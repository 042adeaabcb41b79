#include "dataset/split/latest.h"

#include "table/cursor.h"

#include <math.h>

static double
read_month (const char *text)
{
  static const char *const months[] = { "jan", "feb", "mar", "apr", "may", "jun",
                                        "jul", "aug", "sep", "oct", "nov", "dec" };

  for (gsize i = 0; i < G_N_ELEMENTS (months); i++)
    if (g_ascii_strncasecmp (text, months[i], strlen (months[i])) == 0)
      return (double) i + 1;
  return NAN;
}

/* Makes room in each time for the value of @column, as the next digit of a number does. */
static void
refine_times (double *times, const TsTable *table, int column, TsRowSet rows)
{
  g_autofree double *values = g_new (double, rows.n);
  double least = INFINITY, most = -INFINITY;
  TsCursor cursor = { table };
  char buffer[TS_CELL_TEXT_SIZE];

  for (gsize i = 0; i < rows.n; i++)
    {
      values[i] = ts_cursor_get_number (ts_cursor_seek (&cursor, ts_row_set_get (rows, i)), column);
      if (isnan (values[i]))
        values[i] = read_month (ts_cursor_get_text (&cursor, column, buffer));
      least = values[i] < least ? values[i] : least;
      most = values[i] > most ? values[i] : most;
    }
  for (gsize i = 0; i < rows.n; i++)
    times[i] = times[i] * (most - least + 1) + (values[i] - least);
}

double *
ts_times_read (const TsTable *table, const int *columns, int n_columns, TsRowSet rows)
{
  double *times = g_new0 (double, rows.n);

  for (gsize i = 0; i < rows.n && n_columns == 0; i++)
    times[i] = (double) i;
  for (int i = 0; i < n_columns; i++)
    refine_times (times, table, columns[i], rows);
  return times;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *times = data;
  double x = times[*(const guint32 *) a];
  double y = times[*(const guint32 *) b];

  return isnan (x) || isnan (y) ? !isnan (x) - !isnan (y) : (x > y) - (x < y);
}

guint32 *
ts_times_sort (const double *times, gsize n)
{
  guint32 *order = g_new (guint32, n);
  gboolean falls = n > 0 && times[0] > times[n - 1];
  gboolean sorted = TRUE;

  for (gsize i = 0; i < n; i++)
    {
      order[i] = falls ? n - 1 - i : i;
      sorted &= i == 0 || times[order[i - 1]] <= times[order[i]];
    }
  if (!sorted)
    g_qsort_with_data (order, (int) n, sizeof *order, compare_times, (gpointer) times);
  return order;
}

typedef struct
{
  const double *times;
  const guint32 *order;
  guint8 *parts;
  gsize end; /* of the rows that are still for training */
} Timeline;

static gboolean
can_cut_before (const Timeline *line, gsize i)
{
  return i > 0 && i < line->end
         && compare_times (line->order + i - 1, line->order + i, (gpointer) line->times) != 0;
}

/* Gives @part the training rows from about number @first on. The cut moves to the nearest place
 * where the time changes, and so leaves rows on both sides. */
static void
take_from (Timeline *line, gint64 first, guint8 part)
{
  gsize wanted = MAX (first, 0);
  gsize cut = line->end;

  for (gsize step = 0; wanted < line->end && step < line->end && cut == line->end; step++)
    if (can_cut_before (line, wanted + step))
      cut = wanted + step;
    else if (can_cut_before (line, wanted - MIN (step, wanted)))
      cut = wanted - step;
  while (line->end > cut)
    line->parts[line->order[--line->end]] = part;
}

static void
take_share (Timeline *line, double fraction, gsize of, guint8 part)
{
  take_from (line, (gint64) line->end - llround (fraction * (double) of), part);
}

guint8 *
ts_deal_latest (const double *times, const guint32 *order, gsize n,
                const TsPreparation *preparation)
{
  Timeline line = { times, order, g_new0 (guint8, n), n };
  gboolean folds = preparation->n_folds > 1;
  gsize n_shared;

  take_share (&line, preparation->test, n, folds ? TS_N_PARTS : TS_PART_TEST);
  n_shared = line.end;
  for (int fold = preparation->n_folds - 1; folds && fold >= preparation->fold; fold--)
    take_from (&line, (gint64) (n_shared * (fold + 1) / (preparation->n_folds + 1)),
               fold == preparation->fold ? TS_PART_TEST : TS_N_PARTS);
  take_share (&line, preparation->validation, folds ? line.end : n, TS_PART_VALIDATION);
  return line.parts;
}
