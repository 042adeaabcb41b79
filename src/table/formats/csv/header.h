/* Judges what a row is by how it differs from the rows below it. @rows hold TsRow. */

#pragma once

#include "table/formats/csv/rows.h"
#include "table/vocabulary.h"

typedef enum
{
  TS_HEADER_NO,
  TS_HEADER_GUESSED, /* no evidence either way, but most files have a header */
  TS_HEADER_NUMBERS, /* the names are numbers, such as years or 0, 1, 2 */
  TS_HEADER_YES,
} TsHeaderVerdict;

TsHeaderVerdict ts_header_judge (GArray *rows, guint index, int width,
                                 const TsVocabulary *vocabulary);

/* Whether a row below the header holds units or a line of dashes rather than data. @again says that
 * the row above was such a row, which makes another more likely. */
gboolean ts_header_is_continued (GArray *rows, guint index, int width, gboolean again,
                                 const TsVocabulary *vocabulary);
