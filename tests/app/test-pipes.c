/* Loading from a pipe that does not end. */

#include "harness.h"

#include "base/worker.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/ioctl.h>

static TsSource *
open_fifo (TsWindow *window, const char *path)
{
  TsSource *source = ts_source_new (path);

  g_assert_no_errno (mkfifo (path, 0600));
  ts_document_open (ts_window_get_document (window), source, &(TsDataOptions){ 0 });
  ts_test_wait_until (ts_document_get_loading (ts_window_get_document (window)) != NULL);
  return source;
}

static gboolean
is_drained (int descriptor)
{
  int waiting = 0;

  g_assert_no_errno (ioctl (descriptor, FIONREAD, &waiting));
  return waiting == 0;
}

static void
put (int descriptor, const char *text)
{
  g_assert_cmpint (write (descriptor, text, strlen (text)), ==, strlen (text));
}

/* Quitting waits for the workers in just this way. */
static void
test_quit_with_no_writer (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  g_autofree char *path = ts_test_scratch_path ("silent", NULL);
  g_autoptr (TsSource) source = open_fifo (window, path);

  ts_test_close_window (window);
  ts_worker_join_all ();
  g_assert_cmpuint (source->piped->len, ==, 0);
}

static void
test_cancel_loses_no_rows (void)
{
  TsWindow *window = ts_test_open_window ("sample:xor");
  TsDocument *document = ts_window_get_document (window);
  g_autofree char *path = ts_test_scratch_path ("slow", NULL);
  g_autoptr (TsSource) source = open_fifo (window, path);
  int writer = open (path, O_WRONLY | O_CLOEXEC);

  put (writer, "x,y\n1,a\n2,b\n3,a\n");
  ts_test_wait_until (is_drained (writer));
  ts_document_cancel_loading (document);
  ts_worker_join_all ();
  ts_test_settle (window);
  g_assert_cmpuint (ts_document_get_data (document)->n_usable_rows, ==, 4);

  put (writer, "4,b\n5,a\n6,b\n");
  g_assert_no_errno (close (writer));
  ts_document_open (document, source, &(TsDataOptions){ 0 });
  ts_test_settle (window);
  g_assert_cmpuint (ts_document_get_data (document)->n_usable_rows, ==, 6);
  ts_test_close_window (window);
}

int
main (int argc, char **argv)
{
  ts_test_app_init (&argc, &argv);
  g_test_add_func ("/pipes/quit-with-no-writer", test_quit_with_no_writer);
  g_test_add_func ("/pipes/cancel-loses-no-rows", test_cancel_loses_no_rows);
  return g_test_run ();
}
