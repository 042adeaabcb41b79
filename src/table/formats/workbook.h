/* Excel's workbooks. The decoder turns a sheet into CSV, which is then read as any other. */

#pragma once

#include "table/formats/format.h"

extern const TsFormat ts_format_xls;

/* For a zip archive that is a workbook. */
gboolean ts_workbook_open_xlsx (TsReader *reader, GBytes *file, const TsDataOptions *options,
                                GError **error);
