/* Puts numbers in rising order. None of them may be NAN. */

#pragma once

#include <glib.h>

void ts_sort_doubles (double *values, gsize n);
