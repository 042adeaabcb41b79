/* Packs plain decimals into cells, many at a time. */

#pragma once

#include "base/bytes.h"
#include "table/block.h"
#include "table/vocabulary.h"

#define TS_MAX_PACKED_DIGITS 8
#define TS_MAX_PACKED_DECIMALS 7
#define TS_MAX_PACKED_LENGTH (TS_MAX_PACKED_DIGITS + 2) /* with a sign and a mark */
#define TS_NOT_PACKED TS_CELL_WORD
#define TS_MAX_FIELDS 512

/* Consecutive fields of a text, each ended by one byte that is no digit. */
typedef struct
{
  guint32 starts[TS_MAX_FIELDS + 1];
  guint64 heads[TS_MAX_FIELDS + 1], tails[TS_MAX_FIELDS + 1]; /* bytes 0 to 7, and 2 to 9 */
  TsCell cells[TS_MAX_FIELDS];
} TsFields;

/* Reads TS_MAX_PACKED_LENGTH bytes from @start on, however short the field. */
static inline void
ts_fields_begin (TsFields *fields, gsize index, const char *text, gsize start)
{
  fields->starts[index] = start;
  fields->heads[index] = ts_bytes_load (text + start);
  fields->tails[index] = ts_bytes_load (text + start + 2);
}

/* Sets the first @n cells; field @n must have begun. A cell is TS_NOT_PACKED unless its field is a
 * plain decimal that it could give back letter for letter, and no gap. */
void ts_fields_pack (TsFields *fields, gsize n, const TsVocabulary *vocabulary);

/* The same for one text, which needs nothing after it. */
TsCell ts_cell_pack (const char *text, gsize length, const TsVocabulary *vocabulary);
