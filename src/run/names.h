/* Names runs by what sets each apart from the others: "Learning Rate 0.1 · Without age". */

#pragma once

#include "run/snapshot.h"

/* A different, translated name for each of @snapshots, which are the oldest first. */
GStrv ts_run_names_new (const GPtrArray *snapshots);
