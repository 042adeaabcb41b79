/* Each fuzz target defines the entry point below. libFuzzer calls it with inputs of its own making,
 * and replay.c with the seeds. Bad input may be refused, with a message, but must do no harm. */

#pragma once

#include "run/training.h"
#include "settings/options.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size);

/* Asserts that a call has either succeeded or left a readable @error, clears that, and returns
 * @succeeded. */
static inline gboolean
ts_fuzz_check (gboolean succeeded, GError **error)
{
  if (succeeded)
    {
      g_assert_no_error (*error);
      return TRUE;
    }

  g_assert_nonnull (*error);
  g_assert_cmpstr ((*error)->message, !=, "");
  g_assert_true (g_utf8_validate ((*error)->message, -1, NULL));
  g_clear_error (error);
  return FALSE;
}

/* Parses a command line's options. FALSE if they are refused. */
gboolean ts_fuzz_parse_options (TsOptions *options, const char *line);

/* Whether a network is small enough to run thousands of times a minute. */
gboolean ts_fuzz_is_affordable (const TsNetwork *network);

/* Trains for two more epochs. */
void ts_fuzz_train (TsTraining *training);

/* Reads all of @source for @encoder. Returns the number of rows, or -1 if it is refused. With
 * @model, predicts them too. */
gssize ts_fuzz_stream (TsSource *source, const TsDataOptions *options, TsEncoder *encoder,
                       const TsModel *model);
