#include "document/loader.h"

#include "base/worker.h"

struct _TsLoader
{
  TsLoaderFunc func;
  gpointer owner;
  TsWorker *worker;
  TsLoadFailure *failure;
};

static void
clear_failure (TsLoadFailure *failure)
{
  ts_source_unref (failure->source);
  ts_data_options_clear (&failure->options);
  g_error_free (failure->error);
}

TS_DEFINE_COUNTED (TsLoadFailure, ts_load_failure, clear_failure)

static gpointer
carry_out (gpointer plan, TsJob *job, GError **error)
{
  return ts_plan_carry_out (plan, job, error);
}

static void
remember_failure (TsLoader *loader, const TsPlan *plan, const GError *error)
{
  ts_loader_dismiss_failure (loader);
  loader->failure = g_atomic_rc_box_new0 (TsLoadFailure);
  loader->failure->source = ts_source_ref (plan->source);
  ts_data_options_copy (&loader->failure->options, &plan->options.data);
  loader->failure->error = g_error_copy (error);
}

static void
deliver (gpointer owner, gpointer plan, gpointer result, const GError *error)
{
  g_autoptr (TsOutcome) outcome = result;
  TsLoader *loader = owner;
  gboolean failed = error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  if (outcome != NULL)
    ts_loader_dismiss_failure (loader);
  else if (failed && ts_plan_reads_data (plan))
    remember_failure (loader, plan, error);

  loader->func (loader->owner, plan, outcome, failed ? error : NULL);
}

static const TsWorkerClass worker_class = {
  .compute = carry_out,
  .deliver = deliver,
  .free_request = (GDestroyNotify) ts_plan_free,
  .free_result = (GDestroyNotify) ts_outcome_free,
};

TsLoader *
ts_loader_new (TsLoaderFunc func, gpointer owner)
{
  TsLoader *loader = g_new0 (TsLoader, 1);

  loader->func = func;
  loader->owner = owner;
  loader->worker = ts_worker_new (&worker_class, loader);
  return loader;
}

void
ts_loader_free (TsLoader *loader)
{
  ts_loader_dismiss_failure (loader);
  ts_worker_free (loader->worker);
  g_free (loader);
}

void
ts_loader_start (TsLoader *loader, TsPlan *plan)
{
  ts_worker_cancel (loader->worker);
  if (plan != NULL)
    ts_worker_submit (loader->worker, plan);
}

TsJob *
ts_loader_get_job (const TsLoader *loader)
{
  return ts_worker_get_job (loader->worker);
}

const TsLoadFailure *
ts_loader_get_failure (const TsLoader *loader)
{
  return loader->failure;
}

void
ts_loader_dismiss_failure (TsLoader *loader)
{
  g_clear_pointer (&loader->failure, ts_load_failure_unref);
}
