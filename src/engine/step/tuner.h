/* Finds out by trying whether threads pay at the moment. Private to the engine. */

#pragma once

#include <glib.h>

/* All zeros is a fresh start, with the threads working together. */
typedef struct
{
  gboolean alone;
  gboolean on_trial;
  int n_failed_trials;
  int n_windows;             /* since the last trial */
  double speeds[2];          /* together and alone, as last judged */
  double work, microseconds; /* in the current window */
} TsPace;

/* Takes note of some work done in the current way, and may change pace->alone. */
void ts_pace_record (TsPace *pace, gsize work, gint64 microseconds);
