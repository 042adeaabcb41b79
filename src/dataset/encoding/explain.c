#include "dataset/encoding/explain.h"

#include "base/text.h"
#include "dataset/binding.h"

#include <glib/gi18n.h>

typedef enum
{
  RULE_TREND,
  RULE_SEASON,
  RULE_WEEKDAY,
  RULE_CLOCK,
  RULE_GAP,
  RULE_WILD,
  RULE_LOG,
  RULE_BINS,
  RULE_RARE,
  RULE_ALL_RARE,
  RULE_LOG_TARGET,
  N_RULES,
} Rule;

/* In each, %s is the quoted name of a column, or a list of them. */
static const struct
{
  TsRemedy remedy;
  const char *sentence;
} rules[N_RULES] = {
  [RULE_TREND] = { { NULL },
                   N_ ("The date in %s gives a trend, which stays level beyond the dates "
                       "trained on.") },
  [RULE_SEASON] = { { NULL },
                    N_ ("The dates in %s go round the year, so the season is an input.") },
  [RULE_WEEKDAY] = { { NULL },
                     N_ ("The dates in %s go round the week, so the weekday is an input.") },
  [RULE_CLOCK] = { { NULL },
                   N_ ("The time of day in %s is an input that goes round, so that 23:59 "
                       "lies next to 00:00.") },
  [RULE_GAP] = { { "gap-inputs", "no" },
                 N_ ("A gap in %s may itself say something, so it has an input of "
                     "its own.") },
  [RULE_WILD] = { { "tame-outliers", "no" },
                  N_ ("A wild value in %s would spoil the fit, so it counts as "
                      "the nearest of the others.") },
  [RULE_LOG] = { { "input-transform", "none" },
                 N_ ("The values of %s span orders of magnitude, so their "
                     "logarithm is an input too.") },
  [RULE_BINS] = { { "bins", "0" },
                  N_ ("Each range of the values of %s has an input that rises across it, "
                      "so that the network can bend there.") },
  [RULE_RARE] = { { "rare-categories", "apart" },
                  N_ ("Some categories of %s have too few rows to learn from, "
                      "so they count as the average.") },
  [RULE_ALL_RARE] = { { "rare-categories", "apart" },
                      N_ ("Every category of %s has too few rows to learn from, "
                          "so it gives no input.") },
  [RULE_LOG_TARGET] = { { "target-transform", "none" },
                        N_ ("The network learns the logarithm of %s, so that small and large "
                            "values count alike. Answers and scores are in its own units.") },
};

static Rule
find_rule (const TsFeature *feature)
{
  switch (feature->kind)
    {
    case TS_FEATURE_GAP:
      return RULE_GAP;
    case TS_FEATURE_LOG:
      return RULE_LOG;
    case TS_FEATURE_WAVE:
      return feature->unit > TS_SECONDS_PER_DAY ? RULE_SEASON : RULE_CLOCK;
    case TS_FEATURE_WEEKDAY:
      return RULE_WEEKDAY;
    default:
      return RULE_BINS;
    }
}

static guint
mark_input (const TsInput *input)
{
  guint marks = 0;

  if (input->reading.has_dates && input->type == TS_COLUMN_DATE)
    marks |= 1 << RULE_TREND;
  if (input->n_unnamed_levels > 0 && !input->has_other)
    marks |= 1 << RULE_RARE;
  for (int i = 0; i < input->n_extras; i++)
    marks |= 1 << find_rule (&input->extras[i]);
  return marks;
}

/* For each column of the table, a bit for each rule. */
static guint *
mark_columns (const TsDataset *dataset)
{
  const TsEncoder *encoder = dataset->encoder;
  guint *marks = g_new0 (guint, ts_table_count_columns (dataset->table));

  for (int i = 0; dataset->data != NULL && i < dataset->data->n_columns; i++)
    if (dataset->data->columns[i].role == TS_ROLE_INPUT)
      marks[i] = 1 << RULE_ALL_RARE;
  for (int i = 0; i < encoder->n_inputs; i++)
    marks[dataset->binding->inputs[i]] = mark_input (&encoder->inputs[i]);
  for (int i = 0; i < encoder->n_targets; i++)
    if (encoder->targets[i].logarithmic)
      marks[dataset->binding->targets[i]] = 1 << RULE_LOG_TARGET;
  for (guint i = 0; dataset->wild_values != NULL && i < dataset->wild_values->len; i++)
    {
      const TsWildValue *wild = &g_array_index (dataset->wild_values, TsWildValue, i);

      if (!wild->is_held_out)
        marks[wild->column] |= 1 << RULE_WILD;
    }
  return marks;
}

TsWarnings *
ts_dataset_explain_encoding (const TsDataset *dataset, int column)
{
  g_autofree guint *marks = mark_columns (dataset);
  TsWarnings *notes = ts_warnings_new ();

  for (Rule rule = 0; rule < N_RULES; rule++)
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);
      g_autofree char *list = NULL;

      for (int i = 0; i < ts_table_count_columns (dataset->table); i++)
        if ((marks[i] & 1 << rule) != 0 && (column == TS_ALL_COLUMNS || column == i))
          g_ptr_array_add (names, (char *) ts_table_get_column_name (dataset->table, i));
      if (names->len == 0)
        continue;
      list = ts_text_quote_list ((const char *const *) names->pdata);
      ts_warnings_add_curable (notes, rules[rule].remedy,
                               g_strdup_printf (_ (rules[rule].sentence), list));
    }
  return notes;
}
