/* Numbers as people write them, the same in any locale. Files, JSON and fields to type in take the
 * exact form of text.h instead. A dash stands for NAN. */

#pragma once

#include <glib.h>

typedef char *(*TsDisplayFunc) (double value);

/* To @digits significant digits: −0.0312, 327,608, 1.23 M, 4.5e-7. Below a million no whole digit
 * is rounded away, and from a million on none is if @digits covers them all. */
char *ts_display_number (double value, int digits);

/* With this many decimals, and no sign on what rounds to zero. Commas start at 10,000, which
 * leaves years alone. */
char *ts_display_fixed (double value, int decimals);

/* For a tight spot: 328 k. */
char *ts_display_brief (double value, int digits);

/* One of a series of numbers that are @step apart and no larger than @size. All of a series get
 * the same unit and decimals: 0.5 M and 1.0 M. */
char *ts_display_in_series (double value, double step, double size);

/* Scores: 97.5%, 0.975, and an amount in the target's own unit. */
char *ts_display_percent (double fraction);
char *ts_display_ratio (double ratio);
char *ts_display_amount (double amount);

/* The power of ten of the first digit. */
int ts_display_get_exponent (double value);
