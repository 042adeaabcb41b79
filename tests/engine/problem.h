/* Seeded networks and rows for the engine's tests. */

#pragma once

#include "engine/forward.h"
#include "engine/kernels/kernels.h"
#include "engine/start.h"
#include "engine/trainer.h"

typedef struct
{
  TsNetwork network;
  float *weights, *x, *y, *row_weights;
  TsRows rows;
} Problem;

/* @sizes ends with 0. Each row's class is that of its largest input among the first few. */
static inline Problem *
problem_new (const int *sizes, TsActivation hidden, TsActivation output, gsize n_rows)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_rows);
  Problem *problem = g_new0 (Problem, 1);
  TsActivation activations[TS_MAX_LAYERS];
  int n_layers = 0, n_inputs = sizes[0], n_outputs;

  for (; sizes[n_layers + 1] != 0; n_layers++)
    activations[n_layers] = sizes[n_layers + 2] != 0 ? hidden : output;
  g_assert_true (ts_network_init (&problem->network, n_layers, sizes, activations, NULL));
  n_outputs = sizes[n_layers];

  problem->weights = g_new (float, problem->network.n_parameters);
  ts_start_draw (&(TsStart){ TS_INIT_XAVIER, .seed = n_rows }, &problem->network, problem->weights);
  problem->x = g_new (float, n_rows *n_inputs);
  problem->y = g_new0 (float, n_rows *n_outputs);
  problem->row_weights = g_new (float, n_rows);
  for (gsize row = 0; row < n_rows; row++)
    {
      float *x = problem->x + row * n_inputs;
      int class = 0;

      for (int i = 0; i < n_inputs; i++)
        {
          x[i] = (float) g_rand_double_range (rand, -1, 1);
          class = i < n_outputs && x[i] > x[class] ? i : class;
        }
      problem->y[row * n_outputs + class] = n_outputs > 1 || x[0] > 0;
      problem->row_weights[row] = (float) g_rand_double_range (rand, 0.2, 3);
    }
  problem->rows = (TsRows){ n_rows, problem->x, problem->y };
  return problem;
}

static inline void
problem_free (Problem *problem)
{
  g_free (problem->weights);
  g_free (problem->x);
  g_free (problem->y);
  g_free (problem->row_weights);
  g_free (problem);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Problem, problem_free)

static inline TsTrainer *
problem_start (const Problem *problem, const TsTrainerOptions *options)
{
  return ts_trainer_new (&problem->network, problem->weights, &problem->rows, options, NULL);
}

static inline float *
problem_read_weights (const Problem *problem, const TsTrainer *trainer)
{
  float *weights = g_new (float, problem->network.n_parameters);

  ts_trainer_read_weights (trainer, weights);
  return weights;
}

/* Returns the last result, which is TS_ADVANCE_EPOCH unless the trainer stopped sooner. */
static inline TsAdvance
train_until (TsTrainer *trainer, gint64 epoch)
{
  TsAdvance advance = TS_ADVANCE_EPOCH;

  while (advance <= TS_ADVANCE_EPOCH && ts_trainer_get_epoch (trainer) < epoch)
    advance = ts_trainer_advance (trainer);
  return advance;
}

static inline void
run_on_each_instruction_set (gconstpointer test)
{
  for (int i = 0; ts_kernels_list (i) != NULL; i++)
    {
      g_test_message ("%s", ts_kernels_list (i)->name);
      ts_kernels_use (ts_kernels_list (i));
      ((GTestFunc) test) ();
    }
  ts_kernels_use (NULL);
}

static inline void
add_for_each_instruction_set (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_on_each_instruction_set);
}
