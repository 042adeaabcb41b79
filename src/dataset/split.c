#include "dataset/split.h"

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
ts_split_rows (const int *labels, gsize n, int n_classes, const TsPreparation *preparation)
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
