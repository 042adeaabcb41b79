#include "app/boundary/boundary-feed.h"

#include "analysis/boundary/slice.h"
#include "analysis/boundary/update.h"
#include "base/counted.h"
#include "base/worker.h"

struct _TsBoundaryFeed
{
  TsBoundaryFunc func;
  gpointer owner;
  TsWorker *live_worker;
  TsWorker *fine_worker;

  TsBoundaryWish wish;
  TsPlane *plane;
  TsPlane *last_plane; /* of the last boundary, which a hidden layer's view carries on from */
  TsModel *model;
  TsSnapshot *update;
  gboolean training;
  gboolean coarse; /* the model has had its quick picture, and no more */
};

typedef struct
{
  TsBoundaryWish wish;
  TsDetail detail;
  TsPlane *plane;
  TsPlane *last_plane;
  TsModel *model;
  TsSnapshot *update;
  TsPlane *better; /* is filled in with the result */
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  g_clear_pointer (&request->plane, ts_plane_unref);
  g_clear_pointer (&request->last_plane, ts_plane_unref);
  g_clear_pointer (&request->model, ts_model_unref);
  g_clear_pointer (&request->update, ts_snapshot_unref);
  g_clear_pointer (&request->better, ts_plane_unref);
  g_free (request);
}

static void
request_boundary (TsBoundaryFeed *feed, TsDetail detail)
{
  Request *request;

  feed->coarse = FALSE;
  ts_worker_cancel (feed->fine_worker);
  if (feed->plane == NULL || feed->model == NULL)
    return;

  request = g_new0 (Request, 1);
  request->wish = feed->wish;
  request->detail = detail;
  request->plane = ts_plane_ref (feed->plane);
  request->last_plane = feed->last_plane != NULL ? ts_plane_ref (feed->last_plane) : NULL;
  request->model = ts_model_ref (feed->model);
  ts_set_counted (&request->update, feed->update, ts_snapshot);
  ts_worker_submit (detail == TS_DETAIL_FINE ? feed->fine_worker : feed->live_worker, request);
}

static void
refine_if_still (TsBoundaryFeed *feed)
{
  if (feed->coarse && !feed->training)
    request_boundary (feed, TS_DETAIL_FINE);
}

static gpointer
compute_boundary (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  int layer = MIN (request->wish.layer, request->model->network.n_layers - 1);
  g_autoptr (TsPlane) plane = layer > 0 ? ts_plane_new_for_layer (request->plane, request->model,
                                                                  layer, request->last_plane)
                                        : ts_plane_ref (request->plane);
  TsBoundary *boundary =
      ts_boundary_new (plane, request->model, request->wish.target, request->detail, job);

  if (boundary != NULL && request->update != NULL)
    ts_boundary_mark_update (boundary, request->update, job);
  if (boundary != NULL && request->detail == TS_DETAIL_FINE && layer == 0
      && request->wish.choice.kind == TS_PLANE_AUTOMATIC)
    request->better = ts_slice_find_better (boundary, request->model, job);
  return boundary;
}

static void
deliver_boundary (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  TsBoundaryFeed *feed = owner;
  const Request *request = data;
  g_autoptr (TsBoundary) boundary = result;

  ts_set_counted (&feed->last_plane, boundary->plane, ts_plane);
  feed->coarse = request->detail == TS_DETAIL_LIVE && request->model == feed->model;
  refine_if_still (feed);
  feed->func (feed->owner, boundary, request->better);
}

static const TsWorkerClass worker_class = {
  compute_boundary, deliver_boundary, free_request, (GDestroyNotify) ts_boundary_unref,
  .live = TRUE,
};

TsBoundaryFeed *
ts_boundary_feed_new (TsBoundaryFunc func, gpointer owner)
{
  TsBoundaryFeed *feed = g_new0 (TsBoundaryFeed, 1);

  feed->func = func;
  feed->owner = owner;
  feed->live_worker = ts_worker_new (&worker_class, feed);
  feed->fine_worker = ts_worker_new (&worker_class, feed);
  return feed;
}

void
ts_boundary_feed_free (TsBoundaryFeed *feed)
{
  ts_boundary_feed_restart (feed, NULL, &feed->wish);
  ts_worker_free (feed->live_worker);
  ts_worker_free (feed->fine_worker);
  g_free (feed);
}

void
ts_boundary_feed_restart (TsBoundaryFeed *feed, TsPlane *plane, const TsBoundaryWish *wish)
{
  ts_worker_cancel (feed->live_worker);
  ts_worker_cancel (feed->fine_worker);
  g_clear_pointer (&feed->plane, ts_plane_unref);
  g_clear_pointer (&feed->last_plane, ts_plane_unref);
  g_clear_pointer (&feed->model, ts_model_unref);
  g_clear_pointer (&feed->update, ts_snapshot_unref);
  feed->coarse = FALSE;
  feed->wish = *wish;
  feed->plane = plane != NULL ? ts_plane_ref (plane) : NULL;
}

void
ts_boundary_feed_show (TsBoundaryFeed *feed, TsModel *model, TsSnapshot *update, gboolean training)
{
  feed->training = training;
  if (model == feed->model)
    {
      refine_if_still (feed);
      return;
    }

  ts_set_counted (&feed->model, model, ts_model);
  ts_set_counted (&feed->update, update, ts_snapshot);
  request_boundary (feed, TS_DETAIL_LIVE);
}
