#include "table/infer/survey.h"

#include "base/parallel.h"
#include "table/sums.h"

typedef struct
{
  const TsTable *table;
  gsize n_parts;
  TsCensus *censuses; /* of each part in turn */
} Survey;

static void
count_words (TsCensus *censuses, const TsBlock *block, const TsCell *cells, int width)
{
  for (int i = 0; i < width; i++)
    if (cells[i] & TS_CELL_WORD)
      {
        TsForm form = ts_block_get_form (block, cells[i]);

        censuses[i].words += form == TS_FORM_WORD;
        censuses[i].placeholders += form == TS_FORM_PLACEHOLDER;
        censuses[i].unusable += form == TS_FORM_UNUSABLE;
        censuses[i].missing += form == TS_FORM_MISSING;
      }
}

static void
survey_block (const TsTable *table, const TsBlock *block, TsSums *sums, TsCensus *censuses)
{
  for (gsize row = 0; row < block->n_rows; row++)
    {
      const TsCell *cells = ts_table_get_cells (table, block, row);

      if (ts_sums_add_row (sums, table, block, cells))
        count_words (censuses, block, cells, sums->width);
    }
}

static void
survey_part (gsize part, gpointer data)
{
  const Survey *survey = data;
  int width = survey->table->layout.width;
  TsCensus *censuses = survey->censuses + part * width;
  g_auto (TsSums) sums = { 0 };

  ts_sums_init (&sums, width);
  for (gsize i = part; i < survey->table->blocks->len; i += survey->n_parts)
    survey_block (survey->table, ts_table_get_block (survey->table, i), &sums, censuses);
  for (int i = 0; i < width; i++)
    {
      censuses[i].min = sums.mins[i];
      censuses[i].max = sums.maxes[i];
      censuses[i].sum = sums.sums[i];
      censuses[i].has_fractions = sums.fractions[i] > 0 && sums.fractions[i] < 1;
    }
}

static void
add_census (TsCensus *census, const TsCensus *other)
{
  census->min = MIN (census->min, other->min);
  census->max = MAX (census->max, other->max);
  census->sum += other->sum;
  census->words += other->words;
  census->placeholders += other->placeholders;
  census->unusable += other->unusable;
  census->missing += other->missing;
  census->has_fractions |= other->has_fractions;
}

TsCensus *
ts_survey_table (const TsTable *table, TsJob *job, GError **error)
{
  gsize width = table->layout.width;
  gsize n_parts = CLAMP (table->blocks->len, 1, TS_MAX_SUMMED_PARTS);
  g_autofree TsCensus *censuses = g_new0 (TsCensus, n_parts * width);
  Survey survey = { table, n_parts, censuses };

  if (!ts_parallel_run (n_parts, survey_part, &survey, job, 0.85, 0.95, error))
    return NULL;
  for (gsize i = width; i < n_parts * width; i++)
    add_census (&censuses[i % width], &censuses[i]);
  for (gsize i = 0; i < width; i++)
    censuses[i].numbers =
        table->n_rows - censuses[i].missing - ts_census_count_strays (&censuses[i]);
  return g_steal_pointer (&censuses);
}

char *
ts_survey_dup_first_stray (const TsTable *table, int column, gsize *row)
{
  const TsBlock *block = NULL;

  for (*row = 0; *row < table->n_rows; ++*row)
    {
      TsCell cell = ts_table_seek (table, *row, &block)[column];
      TsForm form = ts_block_get_form (block, cell);

      if (!ts_form_is_number (form) && form != TS_FORM_MISSING)
        return ts_table_dup_text (table, *row, column);
    }
  return NULL;
}
