/* What a cell's text means: a number, a gap or a word. */

#pragma once

#include "base/number.h"
#include "table/data-options.h"

typedef struct
{
  char decimal_mark; /* 0 unless the user chose one */
  GStrv missing;     /* the user's tokens */
  GArray *missing_numbers;
  gboolean has_first_layout; /* as in TsDataOptions */
} TsVocabulary;

void ts_vocabulary_init (TsVocabulary *vocabulary, const TsDataOptions *options);
void ts_vocabulary_clear (TsVocabulary *vocabulary);

/* Narrows the text to what lies within the spaces around it, of any script. */
void ts_vocabulary_trim (const char **text, gsize *length);

/* @text is trimmed and ends in NUL. @value is NAN unless it is a number. */
TsForm ts_vocabulary_read (const TsVocabulary *vocabulary, const char *text, double *value);
/* The same, for a caller that knows the length. */
TsForm ts_vocabulary_read_span (const TsVocabulary *vocabulary, const char *text, gsize length,
                                double *value);
GStrv ts_vocabulary_dup_missing_words (const TsVocabulary *vocabulary);
gboolean ts_vocabulary_is_missing_number (const TsVocabulary *vocabulary, double value);

/* Whether @text looks like a date or a time of day, for finding the header and the footer.
 * Those must stay where they were for every saved model, so this does not follow date.h. */
gboolean ts_vocabulary_is_date (const char *text);

/* Whether @text is what labels a row of sums below a table. */
gboolean ts_vocabulary_is_total (const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsVocabulary, ts_vocabulary_clear)
