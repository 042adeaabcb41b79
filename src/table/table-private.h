/* The inside of a table, which only table.c and builder.c see. */

#pragma once

#include "base/warnings.h"
#include "table/table.h"

struct _TsTable
{
  GPtrArray *names;
  gboolean has_header;
  gboolean first_is_unnamed;
  GPtrArray *blocks; /* of TsBlock */
  gsize n_rows;
  guint16 *forms;
  TsWarnings *warnings;
  TsDataOptions reading;
  char *fingerprint;
};
