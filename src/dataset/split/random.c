#include "dataset/split/random.h"

#include <math.h>

/* One part's share of the rows. Rounding errors carry over from class to class, so that the total
 * comes out right. */
typedef struct
{
  double fraction;
  gsize seen;
  gsize taken;
} Quota;

/* Always leaves one of the @available rows for training. */
static gsize
take (Quota *quota, gsize class_size, gsize available)
{
  gsize due, n;

  quota->seen += class_size;
  due = llround (quota->fraction * quota->seen);
  n = MIN (due - MIN (due, quota->taken), available - 1);
  quota->taken += n;
  return n;
}

/* The rows by class, shuffled within each. Class c ends before @ends[c]. */
static guint32 *
shuffle_by_class (const int *labels, gsize n, int n_classes, guint32 seed, gsize *ends)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (seed);
  g_autofree gsize *starts = g_new0 (gsize, n_classes + 1);
  guint32 *order = g_new0 (guint32, n);

  for (gsize i = 0; i < n; i++)
    starts[(labels != NULL ? labels[i] : 0) + 1]++;
  for (int c = 0; c < n_classes; c++)
    {
      starts[c + 1] += starts[c];
      ends[c] = starts[c];
    }
  for (gsize i = 0; i < n; i++)
    {
      int c = labels != NULL ? labels[i] : 0;
      gsize last = ends[c]++;
      gsize other = starts[c] + ((guint64) g_rand_int (generator) * (last - starts[c] + 1) >> 32);

      order[last] = order[other];
      order[other] = i;
    }
  return order;
}

typedef struct
{
  const TsPreparation *preparation;
  Quota test, validation;
  gsize dealt;
  guint8 *parts;
} Dealer;

static void
deal_class (Dealer *dealer, const guint32 *rows, gsize n)
{
  const TsPreparation *preparation = dealer->preparation;
  gboolean folds = preparation->n_folds > 1;
  gsize n_test = take (&dealer->test, n, n);
  gsize n_training = n - n_test;
  gsize n_validation;

  for (gsize i = 0; i < n_test; i++)
    dealer->parts[rows[i]] = folds ? TS_N_PARTS : TS_PART_TEST;
  for (gsize i = n_test; i < n && folds && n - n_test > 1; i++)
    if (dealer->dealt++ % preparation->n_folds == (gsize) preparation->fold)
      {
        dealer->parts[rows[i]] = TS_PART_TEST;
        n_training--;
      }
  n_validation = take (&dealer->validation, folds ? n_training : n, n_training);
  for (gsize i = n_test; n_validation > 0; i++)
    if (dealer->parts[rows[i]] == TS_PART_TRAIN)
      {
        dealer->parts[rows[i]] = TS_PART_VALIDATION;
        n_validation--;
      }
}

guint8 *
ts_deal_rows (const int *labels, gsize n, int n_classes, const TsPreparation *preparation)
{
  Dealer dealer = {
    preparation, { preparation->test }, { preparation->validation }, 0, g_new0 (guint8, n)
  };
  g_autofree gsize *ends = g_new0 (gsize, MAX (n_classes, 1));
  g_autofree guint32 *order = NULL;

  if (preparation->test == 0 && preparation->validation == 0 && preparation->n_folds <= 1)
    return dealer.parts;
  order = shuffle_by_class (labels, n, MAX (n_classes, 1), preparation->seed, ends);
  for (gsize c = 0, start = 0; c < (gsize) MAX (n_classes, 1); start = ends[c++])
    if (ends[c] > start)
      deal_class (&dealer, order + start, ends[c] - start);
  return dealer.parts;
}

typedef struct
{
  gsize n;
  guint32 *sizes;
  guint32 *order; /* as from shuffle_by_class() */
  gsize *ends;
  int n_classes;
  guint8 *parts;
} Groups;

/* Moves groups from training to @part, until it has about @fraction of each class's rows. Rows that
 * are already held out count towards a class only if @counts_held_out. A class keeps a group for
 * training. */
static void
take_groups (Groups *groups, guint8 part, double fraction, gboolean counts_held_out)
{
  gsize seen = 0, taken = 0, left = 0, smallest = G_MAXSIZE;

  for (gsize c = 0, start = 0; c < (gsize) groups->n_classes; start = groups->ends[c++])
    {
      gsize available = 0, due;

      for (gsize i = start; i < groups->ends[c]; i++)
        {
          gboolean trains = groups->parts[groups->order[i]] == TS_PART_TRAIN;

          available += trains;
          seen += trains || counts_held_out ? groups->sizes[groups->order[i]] : 0;
        }
      left += available;
      due = llround (fraction * seen);
      for (gsize i = start; i < groups->ends[c]; i++)
        {
          guint32 group = groups->order[i];

          if (groups->parts[group] != TS_PART_TRAIN)
            continue;
          if (smallest == G_MAXSIZE || groups->sizes[group] < groups->sizes[smallest])
            smallest = group;
          if (available > 1 && 2 * taken + groups->sizes[group] < 2 * due)
            {
              groups->parts[group] = part;
              taken += groups->sizes[group];
              available--;
            }
        }
    }
  /* A few large groups may all be too large, and yet one of them is better than none. */
  if (taken == 0 && left > 1 && llround (fraction * seen) > 0)
    groups->parts[smallest] = part;
}

/* Each group joins the fold that has the fewest rows so far. */
static void
take_fold (Groups *groups, int n_folds, int fold)
{
  g_autofree gsize *rows = g_new0 (gsize, n_folds);

  for (gsize i = 0; i < groups->n; i++)
    {
      guint32 group = groups->order[i];
      int lightest = 0;

      if (groups->parts[group] != TS_PART_TRAIN)
        continue;
      for (int k = 1; k < n_folds; k++)
        lightest = rows[k] < rows[lightest] ? k : lightest;
      rows[lightest] += groups->sizes[group];
      if (lightest == fold)
        groups->parts[group] = TS_PART_TEST;
    }
  /* A lone group cannot be both learned from and tested. */
  for (gsize i = 0; i < groups->n && rows[1] == 0; i++)
    if (groups->parts[i] == TS_PART_TEST)
      groups->parts[i] = TS_PART_TRAIN;
}

guint8 *
ts_deal_groups (const guint32 *leaders, const int *labels, gsize n, int n_classes,
                const TsPreparation *preparation)
{
  gboolean folds = preparation->n_folds > 1;
  g_autofree guint32 *numbers = g_new0 (guint32, n);
  g_autofree guint32 *sizes = g_new0 (guint32, n);
  g_autofree int *classes = g_new0 (int, n);
  g_autofree gsize *ends = g_new0 (gsize, n_classes + 1);
  g_autofree guint8 *group_parts = g_new0 (guint8, n);
  g_autofree guint32 *order = NULL;
  Groups groups = { 0, sizes, NULL, ends, n_classes + 1, group_parts };
  guint8 *parts = g_new (guint8, n);

  /* The groups that hold several classes make a class of their own. */
  for (gsize i = 0; i < n; i++)
    {
      guint32 group = numbers[i] = leaders[i] == i ? groups.n++ : numbers[leaders[i]];

      if (labels != NULL)
        classes[group] = sizes[group] == 0 || classes[group] == labels[i] ? labels[i] : n_classes;
      sizes[group]++;
    }
  order = shuffle_by_class (classes, groups.n, n_classes + 1, preparation->seed, ends);
  groups.order = order;

  take_groups (&groups, folds ? TS_N_PARTS : TS_PART_TEST, preparation->test, TRUE);
  if (folds)
    take_fold (&groups, preparation->n_folds, preparation->fold);
  take_groups (&groups, TS_PART_VALIDATION, preparation->validation, !folds);
  for (gsize i = 0; i < n; i++)
    parts[i] = group_parts[numbers[i]];
  return parts;
}
