#include "run/trials/search.h"
#include "support/support.h"

typedef struct
{
  int calls;
  TsJob *cancel;
} Listener;

static void
count_call (const TsSearch *search, gpointer user_data)
{
  Listener *listener = user_data;
  int done = 0;

  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    done += search->candidates[i].done;
  g_assert_cmpint (done, ==, listener->calls++);
  if (done == 1 && listener->cancel != NULL)
    ts_job_cancel (listener->cancel);
}

static gboolean
search_iris (const char *threads, Listener *listener, TsSearch *search, GError **error)
{
  g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:iris", "--epochs 0");
  TsSettings settings = snapshot->model->settings;

  ts_settings_set (&settings, TS_SETTING_EPOCHS, "100", NULL);
  ts_settings_set (&settings, TS_SETTING_THREADS, threads, NULL);
  return ts_search_run (search, snapshot->dataset->data, &settings, 3, count_call, listener,
                        listener->cancel, error);
}

static void
test_same_on_any_threads (void)
{
  Listener listener = { 0 };
  TsSearch one;
  TsSearch many;

  g_assert_true (search_iris ("1", &listener, &one, NULL));
  g_assert_true (search_iris ("4", &(Listener){ 0 }, &many, NULL));
  g_assert_cmpint (listener.calls, ==, 11);
  g_assert_cmpint (one.best, ==, many.best);
  g_assert_cmpfloat (one.candidates[one.best].mean, <, 0.1);
  for (int i = 0; i < TS_SEARCH_CANDIDATES; i++)
    {
      /* √(4 + 3) rounds to 3. */
      g_assert_cmpint (one.candidates[i].hidden, ==, 4 + i);
      g_assert_cmpfloat (one.candidates[i].mean, ==, many.candidates[i].mean);
      g_assert_cmpfloat (one.candidates[i].deviation, ==, many.candidates[i].deviation);
      g_assert_cmpfloat (one.candidates[i].mean, >=, one.candidates[one.best].mean);
    }
}

static void
test_cancel (void)
{
  g_autoptr (TsJob) job = ts_job_new ();
  g_autoptr (GError) error = NULL;
  Listener listener = { .cancel = job };
  TsSearch search;

  g_assert_false (search_iris ("2", &listener, &search, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (listener.calls, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/search/same-on-any-threads", test_same_on_any_threads);
  g_test_add_func ("/search/cancel", test_cancel);
  return g_test_run ();
}
