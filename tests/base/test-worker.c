#include "base/worker.h"

/* Holds each computation until the test lets it go. */
static GAsyncQueue *gate;
static int n_freed;

static gpointer
compute (gpointer request, TsJob *job, GError **error)
{
  g_async_queue_pop (gate);
  return ts_job_report (job, 1, error) ? g_ascii_strup (request, -1) : NULL;
}

static void
deliver (gpointer delivered, gpointer request, gpointer result, const GError *error)
{
  g_autofree char *text = result;

  g_string_append (delivered, text);
}

static void
free_request (gpointer request)
{
  n_freed++;
  g_free (request);
}

static const TsWorkerClass worker_class = { compute, deliver, free_request, g_free, .live = TRUE };

static void
let_go (int n)
{
  for (int i = 0; i < n; i++)
    g_async_queue_push (gate, gate);
  ts_worker_join_all ();
}

static void
test_newest_request_wins (void)
{
  g_autoptr (GString) delivered = g_string_new (NULL);
  TsWorker *worker = ts_worker_new (&worker_class, delivered);

  n_freed = 0;
  ts_worker_submit (worker, g_strdup ("a"));
  ts_worker_submit (worker, g_strdup ("b"));
  ts_worker_submit (worker, g_strdup ("c"));
  let_go (2);
  g_assert_cmpstr (delivered->str, ==, "AC");
  g_assert_cmpint (n_freed, ==, 3);
  g_assert_null (ts_worker_get_job (worker));
  ts_worker_free (worker);
}

static void
test_freeing_drops_results (void)
{
  g_autoptr (GString) delivered = g_string_new (NULL);
  TsWorker *worker = ts_worker_new (&worker_class, delivered);

  n_freed = 0;
  ts_worker_submit (worker, g_strdup ("a"));
  ts_worker_submit (worker, g_strdup ("b"));
  ts_worker_free (worker);
  let_go (1);
  g_assert_cmpstr (delivered->str, ==, "");
  g_assert_cmpint (n_freed, ==, 2);
}

static void
test_rest_ends_with_training (void)
{
  g_autoptr (GString) delivered = g_string_new (NULL);
  TsWorker *worker = ts_worker_new (&worker_class, delivered);

  ts_worker_begin_yielding ();
  ts_worker_submit (worker, g_strdup ("a"));
  ts_worker_submit (worker, g_strdup ("b"));
  let_go (1);
  g_assert_null (ts_worker_get_job (worker));

  ts_worker_end_yielding ();
  g_assert_nonnull (ts_worker_get_job (worker));
  let_go (1);
  g_assert_cmpstr (delivered->str, ==, "AB");
  ts_worker_free (worker);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gate = g_async_queue_new ();
  g_test_add_func ("/worker/newest-request-wins", test_newest_request_wins);
  g_test_add_func ("/worker/freeing-drops-results", test_freeing_drops_results);
  g_test_add_func ("/worker/rest-ends-with-training", test_rest_ends_with_training);
  return g_test_run ();
}
