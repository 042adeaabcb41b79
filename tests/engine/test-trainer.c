#include "problem.h"

#include <math.h>

#define WITH_BIASES                                                                                \
  {                                                                                                \
    .lambda = 0.5, .biases = TRUE                                                                  \
  }

static Problem *
make_problem (gsize n_rows)
{
  return problem_new ((int[]){ 30, 70, 40, 3, 0 }, TS_ACTIVATION_SILU, TS_ACTIVATION_SOFTMAX,
                      n_rows);
}

static TsTrainerOptions
use_everything (TsOptimizer optimizer, gsize batch, int threads)
{
  return (TsTrainerOptions){ WITH_BIASES,     optimizer,          .rate = 0.01, .momentum = 0.5,
                             .decay = 0.1,    TS_SCHEDULE_COSINE, .epochs = 4,  batch,
                             .shuffle = TRUE, .dropout = 0.2,     .seed = 7,    threads };
}

static float *
train (const Problem *problem, const TsTrainerOptions *options, gint64 epochs)
{
  g_autoptr (TsTrainer) trainer = problem_start (problem, options);

  g_assert_cmpint (train_until (trainer, epochs), ==, TS_ADVANCE_EPOCH);
  return problem_read_weights (problem, trainer);
}

static double
measure_gap (const Problem *problem, const float *a, const float *b)
{
  double gap = 0;

  for (gsize i = 0; i < problem->network.n_parameters; i++)
    gap += fabsf (a[i] - b[i]);
  return gap / problem->network.n_parameters;
}

static void
test_every_optimizer_learns (void)
{
  g_autoptr (Problem) problem = make_problem (100);

  for (TsOptimizer optimizer = 0; ts_optimizer_describe (optimizer) != NULL; optimizer++)
    {
      TsTrainerOptions options = {
        { .biases = TRUE }, optimizer, optimizer == TS_OPTIMIZER_ADAM ? 0.01 : 0.2, 0.1, .batch = 10
      };
      g_autoptr (TsTrainer) trainer = problem_start (problem, &options);

      train_until (trainer, 25);
      g_assert_cmpfloat (ts_trainer_measure_loss (trainer, &problem->rows), <, 0.05);
    }
}

static void
test_seed_decides_the_bits (void)
{
  g_autoptr (Problem) problem = make_problem (1000);
  TsTrainerOptions options = use_everything (TS_OPTIMIZER_ADAM, 96, 3);
  g_autofree float *first = train (problem, &options, 3);
  g_autofree float *second = train (problem, &options, 3);
  g_autofree float *other = NULL;

  options.seed++;
  other = train (problem, &options, 3);
  g_assert_cmpfloat (measure_gap (problem, first, second), ==, 0);
  g_assert_cmpfloat (measure_gap (problem, first, other), >, 1e-3);
}

/* Dropout and shuffling included, threads change only the order of a few sums. The wide networks
 * are shared by units in short batches, and the first one's two outputs by their inputs. */
static void
test_threads_agree (void)
{
  static const int batches[] = { 40, 150, 0 };
  g_autoptr (Problem) narrow = make_problem (721);
  g_autoptr (Problem) wide =
      problem_new ((int[]){ 9, 190, 170, 2, 0 }, TS_ACTIVATION_TANH, TS_ACTIVATION_SIGMOID, 201);
  g_autoptr (Problem) many_outputs =
      problem_new ((int[]){ 9, 190, 170, 20, 0 }, TS_ACTIVATION_TANH, TS_ACTIVATION_SOFTMAX, 201);
  Problem *problems[] = { narrow, wide, many_outputs };

  for (gsize i = 0; i < 3 * G_N_ELEMENTS (batches); i++)
    {
      Problem *problem = problems[i % 3];
      TsTrainerOptions options = use_everything (TS_OPTIMIZER_MOMENTUM, batches[i / 3], 1);
      g_autofree float *alone = NULL;

      problem->rows.weights = problem->row_weights;
      alone = train (problem, &options, 2);
      for (options.threads = 2; options.threads <= 5; options.threads += 3)
        {
          g_autofree float *together = train (problem, &options, 2);

          g_assert_cmpfloat (measure_gap (problem, alone, together), <, 1e-7);
        }
    }
}

/* Takes ownership of @trainer. */
static TsTrainer *
save_and_load (const Problem *problem, TsTrainer *trainer, const TsTrainerOptions *options)
{
  g_autofree float *weights = problem_read_weights (problem, trainer);
  TsTrainer *resumed = ts_trainer_new (&problem->network, weights, &problem->rows, options, NULL);
  TsTrainerState state;

  ts_trainer_save_state (trainer, &state);
  g_assert_true (ts_trainer_load_state (resumed, &state));
  g_bytes_unref (state.optimizer_state);
  ts_trainer_free (trainer);
  return resumed;
}

static void
test_resumes_exactly (gconstpointer optimizer)
{
  g_autoptr (Problem) problem = make_problem (20000);
  TsTrainerOptions options = use_everything (GPOINTER_TO_INT (optimizer), 100, 2);
  g_autoptr (TsTrainer) unbroken = problem_start (problem, &options);
  g_autoptr (TsTrainer) broken = problem_start (problem, &options);
  g_autofree float *expected = NULL;
  g_autofree float *actual = NULL;

  for (int epoch = 1; epoch <= 3; epoch++)
    {
      g_assert_cmpint (ts_trainer_advance (broken), ==, TS_ADVANCE_PARTIAL);
      broken = save_and_load (problem, broken, &options);
      g_assert_cmpint (ts_trainer_advance (broken), <=, TS_ADVANCE_EPOCH);
      ts_trainer_measure_loss (broken, &(TsRows){ 300, problem->x, problem->y });
      train_until (broken, epoch);
    }
  train_until (unbroken, 3);

  expected = problem_read_weights (problem, unbroken);
  actual = problem_read_weights (problem, broken);
  g_assert_cmpfloat (measure_gap (problem, expected, actual), ==, 0);
  g_assert_cmpfloat (ts_trainer_get_epoch_cost (broken), ==, ts_trainer_get_epoch_cost (unbroken));
}

/* A dropout too small to drop anything sends each row through the products of a batch instead. The
 * widths straddle those at which a small network is kept in columns. */
static void
test_row_by_row_agrees_with_batches (void)
{
  static const int widths[] = { 3, 8, 9, 16, 17 };

  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++)
    for (TsOptimizer optimizer = 0; optimizer <= TS_OPTIMIZER_ADAM; optimizer++)
      {
        g_autoptr (Problem) problem = problem_new ((int[]){ 5, widths[i], 4, 2, 0 },
                                                   TS_ACTIVATION_TANH, TS_ACTIVATION_SIGMOID, 30);
        TsTrainerOptions options = use_everything (optimizer, 1, 1);
        g_autoptr (TsTrainer) trainer = NULL;
        g_autofree float *expected = NULL;
        g_autofree float *actual = NULL;

        options.momentum = 0.05; /* the correction adds this to the rate, and more is chaotic */
        options.dropout = 1e-30;
        expected = train (problem, &options, 3);

        options.dropout = 0;
        trainer = problem_start (problem, &options);
        train_until (trainer, 1);
        trainer = save_and_load (problem, trainer, &options);
        train_until (trainer, 3);
        actual = problem_read_weights (problem, trainer);
        g_assert_cmpfloat (measure_gap (problem, expected, actual), <, 1e-6);
      }
}

static void
test_refuses_a_state_that_does_not_fit (void)
{
  g_autoptr (Problem) problem = make_problem (10);
  g_autoptr (TsTrainer) trainer = problem_start (problem, &(TsTrainerOptions){ .batch = 2 });
  g_autoptr (GBytes) floats = g_bytes_new ("four", 4);
  const TsTrainerState states[] = {
    { .epoch = -1 }, { .epoch = G_MAXINT64 }, { .step = -1 },
    { .row = 10 },   { .cost_sum = NAN },     { .optimizer_state = floats },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (states); i++)
    g_assert_false (ts_trainer_load_state (trainer, &states[i]));
  g_assert_true (ts_trainer_load_state (trainer, &(TsTrainerState){ .epoch = 3, .row = 9 }));
  g_assert_cmpint (ts_trainer_advance (trainer), ==, TS_ADVANCE_EPOCH);
  g_assert_cmpint (ts_trainer_get_epoch (trainer), ==, 4);
}

static void
test_new_optimizer_starts_afresh (void)
{
  g_autoptr (Problem) problem = make_problem (60);
  TsTrainerOptions options = { WITH_BIASES, TS_OPTIMIZER_MOMENTUM, 0.01, 0.9, .batch = 7 };
  g_autoptr (TsTrainer) trainer = problem_start (problem, &options);

  for (int epoch = 1; epoch <= 6; epoch++)
    {
      g_autofree float *expected = NULL;

      options.optimizer = (options.optimizer + 1) % (TS_OPTIMIZER_LBFGS + 1);
      options.batch += 9;
      expected = train (problem, &options, 1);
      g_assert_true (ts_trainer_set_options (trainer, &options));
      train_until (trainer, epoch);
      ts_trainer_read_weights (trainer, problem->weights);
      g_assert_cmpfloat (measure_gap (problem, expected, problem->weights), ==, 0);
    }
}

static void
test_divergence_keeps_the_last_finite_weights (void)
{
  g_autoptr (Problem) problem = problem_new ((int[]){ 4, 1, 0 }, 0, TS_ACTIVATION_LINEAR, 20);
  TsTrainerOptions options = { { TS_LOSS_SQUARED, .biases = TRUE }, .rate = 10, .batch = 5 };
  g_autoptr (TsTrainer) trainer = problem_start (problem, &options);
  g_autofree float *kept = NULL;
  g_autofree float *expected = NULL;

  g_assert_cmpint (train_until (trainer, 1000), ==, TS_ADVANCE_DIVERGED);
  g_assert_cmpint (ts_trainer_get_epoch (trainer), >, 0);
  kept = problem_read_weights (problem, trainer);
  expected = train (problem, &options, ts_trainer_get_epoch (trainer));
  g_assert_cmpfloat (measure_gap (problem, kept, expected), ==, 0);
}

/* A unit that sees only x = 0 has no gradient on its weight, and b − y on its bias. */
static void
step_lone_unit (TsTrainerOptions options, float y, int epochs, float weights[2])
{
  g_autoptr (Problem) problem = problem_new ((int[]){ 1, 1, 0 }, 0, TS_ACTIVATION_LINEAR, 1);
  g_autofree float *trained = NULL;

  options.objective = (TsObjective){ TS_LOSS_SQUARED, .biases = TRUE };
  problem->x[0] = 0;
  problem->y[0] = y;
  problem->weights[0] = problem->weights[1] = 1;
  trained = train (problem, &options, epochs);
  memcpy (weights, trained, 2 * sizeof (float));
}

static void
test_decay_follows_the_schedule (void)
{
  TsTrainerOptions options = { .rate = 0.5, .decay = 0.2, .epochs = 3 };
  const double expected[] = {
    [TS_SCHEDULE_CONSTANT] = 0.9 * 0.9 * 0.9,
    [TS_SCHEDULE_COSINE] = 0.9 * (1 - 0.075) * (1 - 0.025),
    [TS_SCHEDULE_INVERSE] = 0.9 * (1 - 0.1 / 4) * (1 - 0.1 / 7),
  };
  float weights[2];

  for (; options.schedule < G_N_ELEMENTS (expected); options.schedule++)
    {
      step_lone_unit (options, 1, 3, weights);
      g_assert_cmpfloat (weights[0], ==, 1);
      g_assert_cmpfloat_with_epsilon (weights[1], expected[options.schedule], 1e-6);
    }
}

static void
test_rprop_by_hand (void)
{
  /* Steps of 0.01 and 0.012 overshoot 1.02; then comes a rest, and half the step back. */
  static const double biases[] = { 1.01, 1.022, 1.022, 1.016 };
  float weights[2];

  for (int epochs = 1; epochs <= 4; epochs++)
    {
      step_lone_unit ((TsTrainerOptions){ .optimizer = TS_OPTIMIZER_RPROP }, 1.02F, epochs,
                      weights);
      g_assert_cmpfloat_with_epsilon (weights[0], biases[epochs - 1], 1e-6);
      g_assert_cmpfloat (weights[1], ==, 1);
    }
}

/* The mean of n units that are 1 keeps its expectation, and gains a variance of p / (1 − p) / n. */
static void
test_dropout_is_inverted_and_independent (void)
{
  g_autoptr (Problem) p =
      problem_new ((int[]){ 1, 10, 1, 0 }, TS_ACTIVATION_LINEAR, TS_ACTIVATION_LINEAR, 50000);
  TsTrainerOptions options = { { TS_LOSS_SQUARED }, .batch = 100, .dropout = 0.2 };
  g_autoptr (TsTrainer) trainer = NULL;

  for (int unit = 0; unit < 10; unit++)
    {
      p->weights[ts_network_index (&p->network, 0, unit, 1)] = 1;
      p->weights[ts_network_index (&p->network, 1, 0, unit + 1)] = 0.1F;
    }
  for (gsize row = 0; row < p->rows.n; row++)
    p->x[row] = p->y[row] = 1;

  trainer = problem_start (p, &options);
  train_until (trainer, 1);
  g_assert_cmpfloat_with_epsilon (2 * ts_trainer_get_epoch_cost (trainer), 0.025, 5e-4);
  g_assert_cmpfloat (ts_trainer_measure_loss (trainer, &p->rows), <, 1e-12);
}

static void
test_epoch_cost_counts_each_row_once (void)
{
  g_autoptr (Problem) p = make_problem (333);
  TsTrainerOptions options = { WITH_BIASES, .rate = 0, .batch = 50, .shuffle = TRUE };
  g_autoptr (TsTrainer) trainer = NULL;

  p->rows.weights = p->row_weights;
  trainer = problem_start (p, &options);
  train_until (trainer, 2);
  g_assert_cmpfloat_with_epsilon (
      ts_trainer_get_epoch_cost (trainer),
      ts_objective_cost (
          &options.objective, &p->network, p->weights,
          ts_forward_loss (&p->network, p->weights, TS_LOSS_CROSS_ENTROPY, &p->rows, NULL),
          p->rows.n),
      1e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_instruction_set ("/trainer/learns", test_every_optimizer_learns);
  add_for_each_instruction_set ("/trainer/seed", test_seed_decides_the_bits);
  add_for_each_instruction_set ("/trainer/threads", test_threads_agree);
  add_for_each_instruction_set ("/trainer/row-by-row", test_row_by_row_agrees_with_batches);
  add_for_each_instruction_set ("/trainer/divergence",
                                test_divergence_keeps_the_last_finite_weights);
  add_for_each_instruction_set ("/trainer/decay", test_decay_follows_the_schedule);
  add_for_each_instruction_set ("/trainer/rprop", test_rprop_by_hand);
  add_for_each_instruction_set ("/trainer/dropout", test_dropout_is_inverted_and_independent);
  add_for_each_instruction_set ("/trainer/epoch-cost", test_epoch_cost_counts_each_row_once);
  g_test_add_func ("/trainer/unfit-state", test_refuses_a_state_that_does_not_fit);
  g_test_add_func ("/trainer/new-optimizer", test_new_optimizer_starts_afresh);
  for (int optimizer = 0; ts_optimizer_describe (optimizer) != NULL; optimizer++)
    {
      g_autofree char *path =
          g_strconcat ("/trainer/resumes/", ts_optimizer_describe (optimizer)->name, NULL);

      g_test_add_data_func (path, GINT_TO_POINTER (optimizer), test_resumes_exactly);
    }
  return g_test_run ();
}
