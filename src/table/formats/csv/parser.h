/* Turns a chunk of CSV text into a block of cells. */

#pragma once

#include "table/formats/csv/chunker.h"

/* Any number of threads may call it at once. Rows that repeat the header are left out, and
 * @repeated_header is then set to the line of the first. */
TsBlock *ts_csv_parse (const TsCsvChunker *chunker, TsCsvChunk *chunk, gsize *repeated_header,
                       GError **error);
