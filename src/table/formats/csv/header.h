/* Judges what a row is by how it differs from the rows below it. @rows hold TsRow. */

#pragma once

#include "table/formats/csv/rows.h"
#include "table/vocabulary.h"

typedef enum
{
  TS_HEADER_NO,
  TS_HEADER_GUESSED, /* nothing but the habit of having one speaks for it */
  TS_HEADER_NUMBERS, /* such as years, or 0, 1, 2 */
  TS_HEADER_YES,
} TsHeaderVerdict;

TsHeaderVerdict ts_header_judge (GArray *rows, guint index, int width,
                                 const TsVocabulary *vocabulary);

/* Whether the row below a header gives units, or rules it off. It takes less to say so @again,
 * below such a row. */
gboolean ts_header_is_continued (GArray *rows, guint index, int width, gboolean again,
                                 const TsVocabulary *vocabulary);
