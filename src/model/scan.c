#include "model/scan.h"

#include "base/parallel.h"
#include "engine/forward.h"

#define BLOCK_VALUES (1 << 18)
#define BLOCK_PRODUCTS (1 << 30) /* keeps cancelling prompt */
#define MIN_BLOCK_ROWS 32
#define MAX_BLOCK_ROWS 4096

/* The least that is worth another thread. */
#define PIECE_PRODUCTS (1 << 23)
#define PIECE_ROWS 128
#define MAX_PIECES 8

gsize
ts_scan_choose_block (const TsModel *model)
{
  gsize by_memory = BLOCK_VALUES / ts_model_count_answers (model);
  gsize by_time = BLOCK_PRODUCTS / model->network.n_parameters;

  return CLAMP (MIN (by_memory, by_time), MIN_BLOCK_ROWS, MAX_BLOCK_ROWS);
}

TsScan *
ts_scan_new (const TsModel *model, const TsDataset *dataset, TsPart part, TsJob *job)
{
  TsScan *scan = g_new0 (TsScan, 1);
  TsSpan span = dataset->parts[part];

  scan->first = span.first;
  scan->end = span.first + span.n;
  scan->n_answers = ts_model_count_answers (model);
  scan->model = model;
  scan->dataset = dataset;
  scan->job = job;
  scan->capacity = MIN (span.n, ts_scan_choose_block (model));
  scan->answers = g_new (double, scan->capacity * scan->n_answers);
  scan->outputs = g_new (float, scan->capacity * model->encoder->n_outputs);
  return scan;
}

void
ts_scan_free (TsScan *scan)
{
  g_free (scan->answers);
  g_free (scan->outputs);
  g_free (scan);
}

typedef struct
{
  TsScan *scan;
  gsize n_pieces;
  double losses[MAX_PIECES];
} Block;

static void
answer_piece (gsize piece, gpointer data)
{
  Block *block = data;
  const TsScan *scan = block->scan;
  const TsModel *model = scan->model;
  gsize first = scan->n_rows * piece / block->n_pieces;
  float *outputs = scan->outputs + first * model->encoder->n_outputs;
  TsRows rows = { 0 };

  rows.n = scan->n_rows * (piece + 1) / block->n_pieces - first;
  rows.x = scan->dataset->x + (scan->first + first) * model->encoder->n_features;
  rows.y = scan->dataset->y + (scan->first + first) * model->encoder->n_outputs;
  block->losses[piece] =
      rows.n
      * ts_forward_loss (&model->network, model->weights, model->settings.loss, &rows, outputs);
  ts_model_decode (model, outputs, rows.n, scan->answers + first * scan->n_answers);
}

gboolean
ts_scan_next (TsScan *scan)
{
  Block block = { scan };

  scan->first += scan->n_rows;
  scan->n_rows = MIN (scan->capacity, scan->end - scan->first);
  if (scan->n_rows == 0 || ts_job_is_cancelled (scan->job))
    return FALSE;

  /* The pieces go by the work and not by the cores, so the sum is the same on any computer. */
  block.n_pieces = MIN (scan->n_rows * scan->model->network.n_parameters / PIECE_PRODUCTS,
                        scan->n_rows / PIECE_ROWS);
  block.n_pieces = CLAMP (block.n_pieces, 1, MAX_PIECES);
  ts_parallel_run (block.n_pieces, answer_piece, &block, NULL, 0, 1, NULL);
  for (gsize piece = 0; piece < block.n_pieces; piece++)
    scan->loss += block.losses[piece];
  return TRUE;
}

const char *
ts_answer_get_name (const TsEncoder *encoder, int answer)
{
  return encoder->task == TS_TASK_CLASSIFY ? encoder->classes[answer]
                                           : encoder->targets[answer].name;
}
