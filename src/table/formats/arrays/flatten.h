/* Makes a table of a pair of arrays: each row's items become columns, and the targets come last. */

#pragma once

#include "table/formats/arrays/pairing.h"
#include "table/formats/format.h"

/* @like is the training pair if @pair is another part, which is then laid out the same way. */
TsTableBuilder *ts_flatten_pair (const TsPair *pair, const TsPair *like, gboolean is_matlab,
                                 const TsReader *reader, const TsDataOptions *options,
                                 GError **error);
