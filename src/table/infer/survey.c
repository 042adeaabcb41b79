#include "table/infer/survey.h"

#include "base/parallel.h"
#include "table/column-sums.h"

typedef struct
{
  const TsData *data;
  gsize n_parts;
  TsCensus *censuses; /* of each part in turn */
} Survey;

static void
count_words (TsCensus *censuses, const TsCursor *cursor, int width)
{
  for (int i = 0; i < width; i++)
    {
      TsForm form = ts_cursor_get_form (cursor, i);

      censuses[i].words += form == TS_FORM_WORD;
      censuses[i].placeholders += form == TS_FORM_PLACEHOLDER;
      censuses[i].unusable += form == TS_FORM_UNUSABLE;
      censuses[i].missing += form == TS_FORM_MISSING;
    }
}

static void
survey_block (const TsData *data, const TsBlock *block, TsColumnSums *sums, TsCensus *censuses)
{
  TsCursor cursor = { data->table };

  for (gsize row = block->first_row; row < block->first_row + block->n_rows; row++)
    if (!ts_data_is_left_out (data, row)
        && ts_column_sums_add_row (sums, ts_cursor_seek (&cursor, row)))
      count_words (censuses, &cursor, sums->width);
}

static void
survey_part (gsize part, gpointer data)
{
  const Survey *survey = data;
  const TsTable *table = survey->data->table;
  int width = ts_table_count_columns (table);
  TsCensus *censuses = survey->censuses + part * width;
  g_auto (TsColumnSums) sums = { 0 };

  ts_column_sums_init (&sums, width);
  for (gsize i = part; i < ts_table_count_blocks (table); i += survey->n_parts)
    survey_block (survey->data, ts_table_get_block (table, i), &sums, censuses);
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
ts_survey_table (const TsData *data, TsJob *job, double progress, GError **error)
{
  gsize width = data->n_columns;
  gsize n_parts = CLAMP (ts_table_count_blocks (data->table), 1, TS_MAX_SUMMED_PARTS);
  g_autofree TsCensus *censuses = g_new0 (TsCensus, n_parts * width);
  Survey survey = { data, n_parts, censuses };

  if (!ts_parallel_run (n_parts, survey_part, &survey, job, progress, 0.95, error))
    return NULL;
  for (gsize i = width; i < n_parts * width; i++)
    add_census (&censuses[i % width], &censuses[i]);
  for (gsize i = 0; i < width; i++)
    censuses[i].numbers =
        data->kept.n - censuses[i].missing - ts_census_count_strays (&censuses[i]);
  return g_steal_pointer (&censuses);
}

char *
ts_survey_dup_first_stray (const TsData *data, int column, gsize *row)
{
  TsCursor cursor = { data->table };

  for (gsize i = 0; i < data->kept.n; i++)
    {
      TsForm form;

      *row = ts_row_set_get (data->kept, i);
      form = ts_cursor_get_form (ts_cursor_seek (&cursor, *row), column);
      if (!ts_form_is_number (form) && form != TS_FORM_MISSING)
        return ts_table_dup_text (data->table, *row, column);
    }
  return NULL;
}
