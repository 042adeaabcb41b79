#include "dataset/split/subjects.h"

#include "dataset/split/keys.h"

#include <math.h>

#define FEWEST_SUBJECTS 20
#define MOST_ROWS 20000
#define MOST_TRAITS 32

/* Any column of whole numbers could be one, but an identifier is written near the start. */
#define LEADING_COLUMNS 3

/* Of the squared difference between any two rows, the share left between those of one subject. */
#define MOST_LEFT 0.5
#define MOST_LEFT_FOR_AMOUNTS 0.1

/* Rows are compared with the first of their group, their leader. */
typedef struct
{
  const TsData *data;
  int column;
  TsRowSet rows;
  const guint32 *leaders;
} Groups;

static double
get_number (const Groups *groups, gsize i, int column)
{
  return ts_table_get_number (groups->data->table, ts_row_set_get (groups->rows, i), column);
}

static gboolean
may_name_subjects (const TsColumn *column, int index)
{
  if (column->role == TS_ROLE_TARGET || column->type == TS_COLUMN_DATE)
    return FALSE;
  return column->type == TS_COLUMN_NUMERIC
             ? index < LEADING_COLUMNS && column->is_whole && column->reading.unit[0] == '\0'
             : column->n_levels >= FEWEST_SUBJECTS;
}

/* The squared differences in @column within groups, as a share of those between any rows. */
static double
measure_share_left (const Groups *groups, int column)
{
  double within = 0, total = 0;

  for (gsize i = 0; i < groups->rows.n; i++)
    {
      double value = get_number (groups, i, column);
      double step = value - get_number (groups, groups->leaders[i], column);

      if (groups->leaders[i] != i && !isnan (step))
        {
          within += step * step;
          total += 2 * pow (value - groups->data->columns[column].mean, 2);
        }
    }
  return total > 0 ? within / total : 1;
}

static gboolean
fixes_target (const Groups *groups, const guint64 *classes)
{
  if (classes == NULL)
    return measure_share_left (groups, groups->data->targets[0]) < MOST_LEFT_FOR_AMOUNTS;
  for (gsize i = 0; i < groups->rows.n; i++)
    if (classes[i] != classes[groups->leaders[i]])
      return FALSE;
  return TRUE;
}

typedef struct
{
  double value;
  gsize leader;
} Subject;

static int
compare_subjects (gconstpointer a, gconstpointer b)
{
  const Subject *x = a, *y = b;

  return (x->value > y->value) - (x->value < y->value);
}

/* An amount such as an age can fix the target too, but then its neighbours have much the same. */
static gboolean
has_arbitrary_order (const Groups *groups, GArray *subjects, const guint64 *classes)
{
  const TsData *data = groups->data;
  double steps = 0, squares = 0;

  g_array_sort (subjects, compare_subjects);
  for (guint i = 1; i < subjects->len; i++)
    {
      gsize a = g_array_index (subjects, Subject, i - 1).leader;
      gsize b = g_array_index (subjects, Subject, i).leader;
      double target = get_number (groups, b, data->targets[0]);

      steps += classes != NULL ? classes[a] != classes[b]
                               : pow (target - get_number (groups, a, data->targets[0]), 2);
      squares += pow (target - data->columns[data->targets[0]].mean, 2);
    }
  return classes != NULL ? steps >= 2 * data->n_classes && 8 * steps > subjects->len
                         : steps > squares;
}

static gboolean
fixes_target_arbitrarily (const Groups *groups)
{
  const TsData *data = groups->data;
  gboolean is_numeric = data->columns[groups->column].type == TS_COLUMN_NUMERIC;
  g_autoptr (GArray) subjects = g_array_new (FALSE, FALSE, sizeof (Subject));
  g_autofree guint64 *classes =
      data->task != TS_TASK_REGRESS
          ? ts_keys_new_for_column (data->table, data->targets[0], groups->rows)
          : NULL;

  if (!fixes_target (groups, classes))
    return FALSE;
  for (gsize i = 0; i < groups->rows.n; i++)
    if (groups->leaders[i] == i && !(is_numeric && isnan (get_number (groups, i, groups->column))))
      g_array_append_val (subjects, ((Subject){ get_number (groups, i, groups->column), i }));
  return subjects->len >= FEWEST_SUBJECTS && 2 * (gsize) subjects->len <= groups->rows.n
         && (!is_numeric || has_arbitrary_order (groups, subjects, classes));
}

/* A town also nearly fixes its rents, and new rows will be of the same towns. But its numbers are
 * facts that never change, where a subject's are measured afresh each time. */
static gboolean
is_trait (const Groups *groups, int column)
{
  gsize pairs = 0, changes = 0;

  if (groups->data->task != TS_TASK_REGRESS)
    return measure_share_left (groups, column) < MOST_LEFT;
  for (gsize i = 0; i < groups->rows.n; i++)
    {
      pairs += groups->leaders[i] != i;
      changes +=
          fabs (get_number (groups, i, column) - get_number (groups, groups->leaders[i], column))
          > 0;
    }
  return 2 * changes > pairs && measure_share_left (groups, column) < MOST_LEFT_FOR_AMOUNTS;
}

gboolean
ts_column_marks_subjects (const TsData *data, int column, TsRowSet rows)
{
  Groups groups = { data, column, { rows.rows, MIN (rows.n, MOST_ROWS) } };
  g_autofree guint32 *leaders = NULL;
  int n_numeric = 0, n_traits = 0;

  if (!may_name_subjects (&data->columns[column], column))
    return FALSE;
  leaders = ts_keys_group_rows (data->table, column, groups.rows);
  groups.leaders = leaders;
  if (!fixes_target_arbitrarily (&groups))
    return FALSE;

  for (int i = 0; i < data->n_columns && n_numeric < MOST_TRAITS; i++)
    if (i != column && data->columns[i].type == TS_COLUMN_NUMERIC
        && data->columns[i].role != TS_ROLE_TARGET && !data->columns[i].is_identifier)
      {
        n_numeric++;
        n_traits += is_trait (&groups, i);
      }
  return n_traits >= 2 && 2 * n_traits >= n_numeric;
}
