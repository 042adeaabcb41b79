/* What a finished sweep says about bias and variance. */

#pragma once

#include "run/trials/sweep.h"

/* The point with the lowest validation loss; −1 if there is none, or they cannot be compared. */
int ts_sweep_find_best (const TsSweep *sweep);

/* A few translated sentences. */
char *ts_sweep_explain (const TsSweep *sweep);
