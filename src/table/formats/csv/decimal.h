/* Settles, column by column, whether 1,234 and 1.234 are thousands or fractions. */

#pragma once

#include "table/builder.h"

/* What is known so far, since a stream is settled one part at a time. */
typedef struct
{
  int width;
  char separator;
  char chosen_mark; /* by the user, or 0 */
  guint16 *forms;   /* for each column, as ts_table_get_forms() */
  char *marks;      /* for each column, its decimal mark if the other mark groups thousands there */
  gsize rows_before;
  char *guess; /* a warning, if a mark had to be guessed */
} TsDecimals;

void ts_decimals_init (TsDecimals *decimals, int width, char separator, char chosen_mark);
void ts_decimals_clear (TsDecimals *decimals);

/* Corrects the values in @builder's blocks, which begin on @line, and notes the commonest mark
 * there.
 * @known is the marks of a TsReader. */
gboolean ts_decimals_settle (TsDecimals *decimals, TsTableBuilder *builder, const char *known,
                             gsize line, GError **error);
