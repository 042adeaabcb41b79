/* Rules of learning, against their plain statement in double precision. */

#include "run/saved-run.h"
#include "support/support.h"

#include <math.h>

/* The book's letters: d inputs, q hidden units and l outputs. */
#define D 4
#define Q 5
#define L 3
#define ETA 0.1

typedef struct
{
  double v[D][Q], gamma[Q];
  double w[Q][L], theta[L];
} Book;

static Book
read_book (const TsModel *model)
{
  const float *weight = model->weights;
  Book book;

  for (int h = 0; h < Q; h++)
    {
      book.gamma[h] = -*weight++;
      for (int i = 0; i < D; i++)
        book.v[i][h] = *weight++;
    }
  for (int j = 0; j < L; j++)
    {
      book.theta[j] = -*weight++;
      for (int h = 0; h < Q; h++)
        book.w[h][j] = *weight++;
    }
  return book;
}

/* Lines 4 to 7 of figure 5.8 in Zhou's "Machine Learning". */
static void
learn_row (Book *book, const float *x, const float *y)
{
  double b[Q], g[L], e[Q] = { 0 };

  for (int h = 0; h < Q; h++)
    {
      double alpha = 0;

      for (int i = 0; i < D; i++)
        alpha += book->v[i][h] * x[i];
      b[h] = 1 / (1 + exp (book->gamma[h] - alpha));
    }
  for (int j = 0; j < L; j++)
    {
      double beta = 0, output;

      for (int h = 0; h < Q; h++)
        beta += book->w[h][j] * b[h];
      output = 1 / (1 + exp (book->theta[j] - beta));
      g[j] = output * (1 - output) * (y[j] - output);
    }
  for (int h = 0; h < Q; h++)
    for (int j = 0; j < L; j++)
      e[h] += b[h] * (1 - b[h]) * book->w[h][j] * g[j];

  for (int j = 0; j < L; j++)
    book->theta[j] -= ETA * g[j];
  for (int h = 0; h < Q; h++)
    {
      book->gamma[h] -= ETA * e[h];
      for (int j = 0; j < L; j++)
        book->w[h][j] += ETA * g[j] * b[h];
      for (int i = 0; i < D; i++)
        book->v[i][h] += ETA * e[h] * x[i];
    }
}

static void
test_standard_bp (void)
{
  g_autoptr (TsSnapshot) run = ts_test_train ("sample:iris", "--recipe standard-bp --epochs 30");
  TsRows rows = ts_dataset_get_rows (run->dataset, TS_PART_TRAIN);
  union
  {
    Book book;
    double values[sizeof (Book) / sizeof (double)];
  } expected = { read_book (run->start) }, actual = { read_book (run->model) };

  g_assert_cmpuint (rows.n, ==, 150);
  g_assert_cmpuint (run->model->network.n_parameters, ==, G_N_ELEMENTS (actual.values));
  for (gsize i = 0; i < G_N_ELEMENTS (expected.values); i++)
    g_assert_true (expected.values[i] > 0 && expected.values[i] < 1);

  for (gsize k = 0; k < 30 * rows.n; k++)
    learn_row (&expected.book, rows.x + k % rows.n * D, rows.y + k % rows.n * L);
  for (gsize i = 0; i < G_N_ELEMENTS (expected.values); i++)
    g_assert_cmpfloat_with_epsilon (actual.values[i], expected.values[i], 2e-4);
}

#define ADAPTIVE "--recipe accumulated-bp --schedule adaptive"

static void
test_adaptive_rate (void)
{
  g_autoptr (TsSnapshot) run = ts_test_train ("sample:iris", ADAPTIVE " --epochs 300");
  const TsHistoryPoint *points = run->history->points;
  float lowest = points[1].cost;
  double rate = 1;
  int n_cuts = 0;

  for (int epoch = 2; epoch <= 300; epoch++)
    {
      float cost = points[epoch].cost;
      gboolean cuts = cost > 1.04F * lowest;

      rate *= cuts ? 0.7 : (cost < lowest ? 1.05 : 1);
      lowest = cuts ? cost : MIN (cost, lowest);
      n_cuts += cuts;
      g_assert_cmpfloat_with_epsilon (points[epoch].rate / rate, 1, 1e-4);
    }
  g_assert_cmpint (n_cuts, >, 0);
}

/* Exercise 5.6 of the same book. */
static void
test_adaptive_is_quicker (void)
{
  static const char options[] = "--recipe standard-bp --precision 0.005";
  g_autofree char *adapting = g_strconcat (options, " --schedule adaptive", NULL);
  g_autoptr (TsSnapshot) constant = ts_test_train ("sample:xor", options);
  g_autoptr (TsSnapshot) adaptive = ts_test_train ("sample:xor", adapting);

  g_assert_true (constant->success && adaptive->success);
  g_assert_cmpint (2 * adaptive->epoch, <, constant->epoch);
}

static void
test_adaptive_resumes (void)
{
  g_autofree char *path = ts_test_scratch_path ("adaptive.theta", NULL);
  g_autoptr (TsSnapshot) whole = ts_test_train ("sample:iris", ADAPTIVE " --epochs 200");
  g_autoptr (TsSnapshot) half = ts_test_train ("sample:iris", ADAPTIVE " --epochs 90");
  g_autoptr (TsStoredRun) stored = NULL;
  g_autoptr (TsSnapshot) read = NULL, taken = NULL, resumed = NULL, rewound = NULL;
  g_autoptr (TsTraining) training = NULL;

  g_assert_true (ts_test_save (half, path));
  stored = ts_stored_run_read (path, 0, NULL);
  read = ts_snapshot_new_from_stored (stored, NULL);
  taken = ts_snapshot_take_up (read, half->dataset);
  training = ts_training_new_resumed (taken, NULL);
  ts_training_keep_timeline (training);
  ts_training_apply_settings (training, &whole->model->settings);
  ts_training_finish (training, NULL);
  resumed = ts_training_take_snapshot (training, FALSE);
  ts_assert_same_weights (resumed, whole);
  ts_test_assert_same_history (resumed->history, whole->history);

  ts_training_rewind (training, ts_snapshot_find_checkpoint (resumed, 130));
  ts_training_finish (training, NULL);
  rewound = ts_training_take_snapshot (training, FALSE);
  ts_assert_same_weights (rewound, whole);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rules/standard-bp", test_standard_bp);
  g_test_add_func ("/rules/adaptive/rate", test_adaptive_rate);
  g_test_add_func ("/rules/adaptive/is-quicker", test_adaptive_is_quicker);
  g_test_add_func ("/rules/adaptive/resumes", test_adaptive_resumes);
  return g_test_run ();
}
