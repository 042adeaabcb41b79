#include "dataset/surprises.h"

#include "base/text.h"
#include "table/infer/decisions.h"

#include <glib/gi18n.h>

typedef struct
{
  gsize n;
  char *first;
  gsize row;
} Count;

struct _TsSurprises
{
  const TsBinding *binding;
  Count *counts; /* for each input */
  gsize n_rows;
};

TsSurprises *
ts_surprises_new (const TsBinding *binding)
{
  TsSurprises *surprises = g_new0 (TsSurprises, 1);

  surprises->binding = binding;
  surprises->counts = g_new0 (Count, binding->encoder->n_inputs);
  return surprises;
}

void
ts_surprises_free (TsSurprises *surprises)
{
  for (int i = 0; i < surprises->binding->encoder->n_inputs; i++)
    g_free (surprises->counts[i].first);
  g_free (surprises->counts);
  g_free (surprises);
}

static void
count_input (TsSurprises *surprises, const TsTable *table, int input)
{
  const guint strays = 1 << TS_FORM_WORD | 1 << TS_FORM_PLACEHOLDER | 1 << TS_FORM_UNUSABLE;
  const TsLevels *levels = surprises->binding->levels[input];
  int column = surprises->binding->inputs[input];
  Count *count = &surprises->counts[input];
  char buffer[TS_CELL_TEXT_SIZE];
  TsLevelMemo memo = { NULL };
  TsCursor cursor = { table };

  if (levels == NULL && (ts_table_get_forms (table, column) & strays) == 0)
    return;
  for (gsize row = 0, n = ts_table_count_rows (table); row < n; row++)
    {
      ts_cursor_seek (&cursor, row);
      if (levels != NULL ? ts_levels_find_cell (levels, &cursor, column, &memo) != TS_LEVEL_UNSEEN
                         : (1 << ts_cursor_get_form (&cursor, column) & strays) == 0)
        continue;
      if (count->n++ > 0)
        continue;
      count->first = g_strdup (ts_cursor_get_text (&cursor, column, buffer));
      count->row = surprises->n_rows + row;
    }
}

void
ts_surprises_count (TsSurprises *surprises, const TsTable *table)
{
  for (int i = 0; i < surprises->binding->encoder->n_inputs; i++)
    count_input (surprises, table, i);
  surprises->n_rows += ts_table_count_rows (table);
}

static char *
describe_unseen (const char *column, const Count *count)
{
  g_autofree char *name = ts_text_quote (column);
  g_autofree char *first = ts_text_quote (count->first);

  return g_strdup_printf (
      ngettext ("In column %s, %zu value is a category unseen in training: %s, in row %zu.",
                "In column %s, %zu values are categories unseen in training. The first is %s, in "
                "row %zu.",
                count->n),
      name, count->n, first, count->row + 1);
}

void
ts_surprises_describe (const TsSurprises *surprises, TsWarnings *warnings)
{
  const TsEncoder *encoder = surprises->binding->encoder;

  for (int i = 0; i < encoder->n_inputs; i++)
    {
      const Count *count = &surprises->counts[i];
      const char *name = encoder->inputs[i].name;

      if (count->n > 0)
        ts_warnings_add (warnings,
                         encoder->inputs[i].type == TS_COLUMN_NUMERIC
                             ? ts_describe_strays (name, count->n, count->first, count->row)
                             : describe_unseen (name, count));
    }
}
