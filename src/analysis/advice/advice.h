/* Tells what is wrong with a run, if anything, and how to cure it. */

#pragma once

#include "analysis/advice/trouble.h"

/* NULL if all is well, or it is too soon to tell. Runs the network on a few hundred rows: call it
 * off the main thread, and free the result with g_free(). */
TsAdvice *ts_advice_new (const TsSnapshot *snapshot);
