/* Settles, column by column, whether 1,234 and 1.234 are thousands or fractions. */

#pragma once

#include "table/table-private.h"

/* Sets the table's decimal marks from its forms. If it has to guess, it sets @guess to a warning,
 * unless that is set already. */
gboolean ts_decimal_settle (TsTable *table, char chosen_mark, char **guess, GError **error);
