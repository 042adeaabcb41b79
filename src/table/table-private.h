/* The inside of a table, which only table.c, builder.c and values.c see. */

#pragma once

#include "base/warnings.h"
#include "table/table.h"

struct _TsTable
{
  TsTable *written; /* that this one gives the values of, or NULL */
  GPtrArray *names;
  gboolean has_header;
  gboolean first_is_unnamed;
  GPtrArray *blocks; /* of TsBlock */
  gsize n_rows;
  guint16 *forms;
  TsWarnings *warnings;
  TsDataOptions reading;
  char *fingerprint;
  TsDeclarations declarations; /* unless it has a written table */
};
