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

typedef struct
{
  double value;
  guint64 target;
} Subject;

static int
compare_subjects (gconstpointer a, gconstpointer b)
{
  const Subject *x = a, *y = b;

  return (x->value > y->value) - (x->value < y->value);
}

/* An amount such as an age can fix a class too, but then its neighbours have the same one. */
static gboolean
fixes_target_arbitrarily (const Groups *groups)
{
  const TsData *data = groups->data;
  g_autofree guint64 *targets =
      ts_keys_new_for_column (data->table, data->targets[0], groups->rows);
  g_autoptr (GArray) subjects = g_array_new (FALSE, FALSE, sizeof (Subject));
  gboolean is_numeric = data->columns[groups->column].type == TS_COLUMN_NUMERIC;
  guint changes = 0;

  for (gsize i = 0; i < groups->rows.n; i++)
    if (targets[i] != targets[groups->leaders[i]])
      return FALSE;
  for (gsize i = 0; i < groups->rows.n; i++)
    if (groups->leaders[i] == i && !(is_numeric && isnan (get_number (groups, i, groups->column))))
      g_array_append_val (subjects,
                          ((Subject){ get_number (groups, i, groups->column), targets[i] }));
  if (subjects->len < FEWEST_SUBJECTS || 2 * (gsize) subjects->len > groups->rows.n)
    return FALSE;
  if (!is_numeric)
    return TRUE;

  g_array_sort (subjects, compare_subjects);
  for (guint i = 1; i < subjects->len; i++)
    changes += g_array_index (subjects, Subject, i).target
               != g_array_index (subjects, Subject, i - 1).target;
  return data->task == TS_TASK_CLASSIFY && changes >= 2 * (guint) data->n_classes
         && 8 * changes > subjects->len;
}

static gboolean
is_trait (const Groups *groups, int column)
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
  return within < MOST_LEFT * total;
}

gboolean
ts_column_marks_subjects (const TsData *data, int column, TsRowSet rows)
{
  Groups groups = { data, column, { rows.rows, MIN (rows.n, MOST_ROWS) } };
  g_autofree guint32 *leaders = NULL;
  int n_numeric = 0, n_traits = 0;

  if (!may_name_subjects (&data->columns[column], column))
    return FALSE;
  groups.leaders = leaders = ts_keys_group_rows (data->table, column, groups.rows);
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
