#include "engine/step/tuner.h"

/* Alone, longer than the turn that the system gives another program, so that one shows. Together,
 * several turns, since a helper may have its core only for every other one. */
#define ALONE_MICROSECONDS 6000
#define TOGETHER_MICROSECONDS 18000

/* For less than this, the other cores are better left free. */
#define LEAST_GAIN 1.03

/* In windows. Each trial that fails doubles the wait for the next. */
#define FIRST_WAIT 4
#define MAX_DOUBLINGS 5

static void
end_trial (TsPace *pace, gboolean won)
{
  pace->on_trial = FALSE;
  pace->n_windows = 0;
  if (!won)
    {
      pace->alone = !pace->alone;
      pace->n_failed_trials = MIN (pace->n_failed_trials + 1, MAX_DOUBLINGS);
    }
}

static void
end_window (TsPace *pace)
{
  gboolean is_faster = pace->speeds[pace->alone] >= pace->speeds[!pace->alone];

  if (pace->on_trial)
    end_trial (pace, is_faster);
  else if (!is_faster || ++pace->n_windows >= FIRST_WAIT << pace->n_failed_trials)
    {
      /* A change of speed means that earlier trials no longer say anything. */
      if (!is_faster && pace->n_windows >= FIRST_WAIT)
        pace->n_failed_trials = 0;
      pace->alone = !pace->alone;
      pace->on_trial = TRUE;
    }
}

void
ts_pace_record (TsPace *pace, gsize work, gint64 microseconds)
{
  if (work == 0)
    return;
  pace->work += work;
  pace->microseconds += microseconds;
  if (pace->microseconds < (pace->alone ? ALONE_MICROSECONDS : TOGETHER_MICROSECONDS))
    return;

  pace->speeds[pace->alone] = pace->work / pace->microseconds / (pace->alone ? 1 : LEAST_GAIN);
  pace->work = pace->microseconds = 0;
  end_window (pace);
}
