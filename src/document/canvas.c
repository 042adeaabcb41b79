#include "document/canvas.h"

#include "base/worker.h"

struct _TsCanvas
{
  void (*func) (gpointer owner);
  gpointer owner;
  TsWorker *worker;
  TsDataset *dataset; /* the last there was, which the wish is about */
  gboolean has_dataset;
  TsBoundaryWish wish;
  TsPlane *plane;
  TsSketch *sketch;
  gboolean pinned; /* the axes stay as they were drawn on, instead of fitting the points */
};

typedef struct
{
  TsDataset *dataset;
  TsPlaneChoice choice;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_dataset_unref (request->dataset);
  g_free (request);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  const Request *request = data;

  return ts_plane_new (request->dataset, &request->choice);
}

static void
deliver (gpointer owner, gpointer request, gpointer plane, const GError *error)
{
  TsCanvas *canvas = owner;

  g_clear_pointer (&canvas->plane, ts_plane_unref);
  canvas->plane = plane;
  canvas->func (canvas->owner);
}

static const TsWorkerClass worker_class = {
  compute,
  deliver,
  free_request,
  (GDestroyNotify) ts_plane_unref,
};

static void
request_plane (TsCanvas *canvas)
{
  Request request = { canvas->dataset, canvas->wish.choice };

  ts_worker_cancel (canvas->worker);
  if (!canvas->has_dataset)
    return;

  if (canvas->pinned)
    ts_sketch_pin_plane (canvas->sketch, &request.choice);
  ts_dataset_ref (request.dataset);
  ts_worker_submit (canvas->worker, g_memdup2 (&request, sizeof request));
}

TsCanvas *
ts_canvas_new (void (*func) (gpointer owner), gpointer owner)
{
  TsCanvas *canvas = g_new0 (TsCanvas, 1);

  canvas->func = func;
  canvas->owner = owner;
  canvas->worker = ts_worker_new (&worker_class, canvas);
  return canvas;
}

void
ts_canvas_free (TsCanvas *canvas)
{
  ts_canvas_clear (canvas, FALSE);
  ts_worker_free (canvas->worker);
  g_free (canvas);
}

static void
drop_sketch (TsCanvas *canvas)
{
  g_clear_pointer (&canvas->sketch, ts_sketch_unref);
  canvas->pinned = FALSE;
}

static gboolean
have_same_columns (const TsEncoder *a, const TsEncoder *b)
{
  if (a->n_inputs != b->n_inputs || a->n_targets != b->n_targets)
    return FALSE;
  for (int i = 0; i < a->n_inputs; i++)
    if (!g_str_equal (a->inputs[i].name, b->inputs[i].name))
      return FALSE;
  return TRUE;
}

void
ts_canvas_set_dataset (TsCanvas *canvas, TsDataset *dataset)
{
  if (canvas->has_dataset && dataset == canvas->dataset)
    return;

  canvas->has_dataset = dataset != NULL;
  if (dataset != NULL)
    {
      g_autoptr (TsDataset) previous = g_steal_pointer (&canvas->dataset);

      canvas->dataset = ts_dataset_ref (dataset);
      if (previous == NULL || !have_same_columns (previous->encoder, dataset->encoder))
        canvas->wish = (TsBoundaryWish){ 0 };
      else if (previous->table != dataset->table)
        canvas->wish.choice.held_row = 0;
      if (canvas->sketch != NULL && !ts_sketch_recognize (canvas->sketch, dataset->data))
        drop_sketch (canvas);
    }
  g_clear_pointer (&canvas->plane, ts_plane_unref);
  request_plane (canvas);
}

void
ts_canvas_clear (TsCanvas *canvas, gboolean blank)
{
  g_autoptr (TsBoundary) boundary = blank ? ts_boundary_new_blank () : NULL;

  ts_canvas_set_dataset (canvas, NULL);
  g_clear_pointer (&canvas->dataset, ts_dataset_unref);
  drop_sketch (canvas);
  if (blank)
    ts_canvas_draw_on (canvas, boundary);
}

TsPlane *
ts_canvas_get_plane (const TsCanvas *canvas)
{
  return canvas->plane;
}

const TsBoundaryWish *
ts_canvas_get_wish (const TsCanvas *canvas)
{
  return &canvas->wish;
}

void
ts_canvas_set_wish (TsCanvas *canvas, const TsBoundaryWish *wish)
{
  canvas->wish = *wish;
  canvas->pinned = FALSE;
  request_plane (canvas);
}

void
ts_canvas_draw_on (TsCanvas *canvas, TsBoundary *boundary)
{
  if (boundary->plane != canvas->plane
      || ts_sketch_find_obstacle (canvas->sketch, boundary) != NULL)
    return;

  if (canvas->sketch == NULL)
    canvas->sketch = ts_sketch_new (boundary);
  else
    ts_sketch_set_canvas (canvas->sketch, boundary);
  canvas->pinned = TRUE;
}

TsSketch *
ts_canvas_get_sketch (const TsCanvas *canvas)
{
  return canvas->sketch;
}

void
ts_canvas_restore_sketch (TsCanvas *canvas, TsSketch *sketch, guint stroke)
{
  if (sketch != canvas->sketch)
    {
      drop_sketch (canvas);
      canvas->sketch = ts_sketch_ref (sketch);
    }
  ts_sketch_go_to_stroke (sketch, stroke);
}
