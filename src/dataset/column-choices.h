/* Turns a choice about one column into data options. Each function fills @options with those of
 * @data plus the change. A choice that equals the default sets no option. */

#pragma once

#include "table/infer/data.h"

/* A new target takes the place of the old ones. */
void ts_column_choose_role (const TsData *data, int column, TsColumnRole role,
                            TsDataOptions *options);
void ts_column_add_target (const TsData *data, int column, TsDataOptions *options);

/* TS_COLUMN_TEXT leaves the type to be decided. */
void ts_column_choose_type (const TsData *data, int column, TsColumnType type,
                            TsDataOptions *options);

/* Whether to read the column as it is written, with no dates, units, codes or joined spellings. */
void ts_column_choose_literal (const TsData *data, int column, gboolean literal,
                               TsDataOptions *options);
gboolean ts_column_is_literal (const TsData *data, int column);

/* Whether the user has set its type. */
gboolean ts_column_has_chosen_type (const TsData *data, int column);

/* Unsets all that is said about columns, and tells whether there was anything. */
gboolean ts_column_forget_choices (TsDataOptions *options);
