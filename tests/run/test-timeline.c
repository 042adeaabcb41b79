#include "run/timeline.h"
#include "support/support.h"

#include <math.h>

/* The checkpoints share one block of memory, so that huge ones cost the test nothing. */
static void
test_bounded (gconstpointer megabytes)
{
  gsize size = GPOINTER_TO_SIZE (megabytes) * 1000 * 1000;
  g_autoptr (TsSnapshot) snapshot = ts_test_train ("sample:xor", "--epochs 0");
  g_autoptr (GBytes) memory = g_bytes_new_take (g_malloc (size), size);
  const gint64 last = 1000000;
  const TsCheckpoint *newest;
  TsTimeline timeline;

  ts_timeline_init (&timeline);
  for (gint64 epoch = 0; epoch <= last; epoch++)
    if (ts_timeline_wants (&timeline, epoch))
      {
        TsTrainerState state = { .epoch = epoch, .optimizer_state = memory };
        g_autoptr (TsCheckpoint) checkpoint = ts_checkpoint_new (snapshot->model, &state, NAN);
        gsize with_best_and_latest;

        ts_timeline_add (&timeline, checkpoint);
        with_best_and_latest = timeline.checkpoints->len + 2;
        g_assert_cmpuint (with_best_and_latest * size, <=, MAX (256000000, 3 * size));
        g_assert_cmpuint (timeline.checkpoints->len, <=, TS_TIMELINE_MAX_CHECKPOINTS);
      }

  newest = g_ptr_array_index (timeline.checkpoints, timeline.checkpoints->len - 1);
  g_assert_cmpint (newest->state.epoch, ==, (timeline.checkpoints->len - 1) * timeline.stride);
  g_assert_cmpint (newest->state.epoch + timeline.stride, >, last);
  ts_timeline_clear (&timeline);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/timeline/bounded/tiny", GSIZE_TO_POINTER (0), test_bounded);
  g_test_add_data_func ("/timeline/bounded/large", GSIZE_TO_POINTER (8), test_bounded);
  g_test_add_data_func ("/timeline/bounded/huge", GSIZE_TO_POINTER (120), test_bounded);
  return g_test_run ();
}
