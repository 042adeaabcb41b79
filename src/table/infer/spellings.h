/* Finds the rare spellings in a column of categories: those that differ from a common value only in
 * letter case, character width or a final full stop.
 *
 * A model's own data is joined again each time that it is opened, so a change to what counts as
 * rare needs a new edition of TsRules. */

#pragma once

#include "table/levels.h"

/* Maps each rare spelling to the common one; NULL if there is none. @levels are the column's. */
GHashTable *ts_spellings_find (const TsTable *table, int column, const TsLevels *levels);

/* A translated sentence about what was joined. */
char *ts_spellings_describe (GHashTable *spellings);
