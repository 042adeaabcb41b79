#include "dataset/held-out-text.h"

#include "base/text.h"

#include <glib/gi18n.h>

/* Takes @sentence. */
static void
add_sentence (char **text, char *sentence)
{
  ts_text_add_sentence (text, sentence);
  g_free (sentence);
}

static const char *
get_title (const TsData *data, int index)
{
  return (data->options.held_out[index] != NULL ? data->options.held_out[index] : data->source)
      ->title;
}

static char *
describe_dealing (const TsData *data, const TsSplit *split)
{
  const TsSplitRule *rule = &split->rule;
  gboolean chosen = data->options.values[TS_DATA_OPTION_SPLIT] != NULL
                    || data->options.values[TS_DATA_OPTION_SPLIT_BY] != NULL;
  g_autofree char *names =
      rule->columns != NULL ? ts_text_quote_list ((const char *const *) rule->columns) : NULL;

  if (rule->kind == TS_SPLIT_RANDOM)
    return g_strdup (split->n_copies > 0
                         ? _ ("Rows are held out at random, and copies of a row stay together.")
                         : _ ("Rows are held out at random."));
  if (rule->kind == TS_SPLIT_GROUP)
    return g_strdup_printf (
        chosen ? _ ("Rows with the same %s are held out together.")
               : _ ("Rows with the same %s are held out together, so that the test is on ones "
                    "never seen."),
        names);
  if (names == NULL)
    return g_strdup (_ ("The last rows of the file are held out."));
  return g_strdup_printf (chosen ? _ ("The latest rows by %s are held out.")
                                 : _ ("The file is in order of %s, so the latest rows are held "
                                      "out, as the future would be."),
                          names);
}

static char *
describe (const TsData *data, const TsSplit *split, gboolean deals)
{
  char *text = NULL;

  for (int i = TS_N_HELD_OUT - 1; i >= 0; i--)
    if (data->held_out[i] != NULL)
      add_sentence (&text, g_strdup_printf (i == 0 ? _ ("The validation rows come from “%s”.")
                                                   : _ ("The test rows come from “%s”."),
                                            get_title (data, i)));
  if (deals)
    add_sentence (&text, describe_dealing (data, split));
  return text != NULL ? text : g_strdup (_ ("No rows are held out."));
}

char *
ts_held_out_describe_rule (const TsData *data, const TsSplit *split)
{
  return describe (data, split, data->held_out[0] == NULL || data->held_out[1] == NULL);
}

char *
ts_held_out_describe (const TsDataset *dataset)
{
  gboolean deals = FALSE;

  for (TsPart part = TS_PART_VALIDATION; part <= TS_PART_TEST; part++)
    deals |= dataset->parts[part].n > 0 && dataset->outside[part] == NULL;
  return describe (dataset->data, dataset->split, deals);
}

/* As the file writes it, or the row's number. */
static char *
describe_time (const TsDataset *dataset, guint32 table_row)
{
  const TsData *data = dataset->data;
  GStrv names = dataset->split->rule.columns;
  GString *text = g_string_new (NULL);

  if (names == NULL)
    g_string_printf (text, "%u", table_row + 1);
  for (; names != NULL && *names != NULL; names++)
    for (int i = 0; i < data->n_columns; i++)
      if (g_str_equal (*names, data->columns[i].name))
        {
          g_autofree char *cell = ts_table_dup_text (data->table, table_row, i);

          g_string_append_printf (text, "%s%s", text->len > 0 ? "-" : "", cell);
        }
  return g_string_free (text, FALSE);
}

/* The parts follow each other in the split's order as they do in the dataset. */
static char *
describe_span (const TsDataset *dataset, TsPart part)
{
  const TsSplit *split = dataset->split;
  gsize first = dataset->parts[part].first, last;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;

  if (part == TS_PART_TEST && dataset->outside[TS_PART_VALIDATION] != NULL)
    first -= dataset->parts[TS_PART_VALIDATION].n;
  last = first + dataset->parts[part].n - 1;
  first = MIN (MAX (first, split->n_untimed), last);
  from = describe_time (dataset, ts_row_set_get (split->rows, split->order[first]));
  to = describe_time (dataset, ts_row_set_get (split->rows, split->order[last]));
  return g_strdup_printf (C_ ("range", "%s to %s"), from, to);
}

char *
ts_held_out_describe_part (const TsDataset *dataset, TsPart part)
{
  gsize n = dataset->parts[part].n, n_groups = dataset->n_clusters[part];
  g_autofree char *rows = g_strdup_printf (ngettext ("%'zu row", "%'zu rows", n), n);
  g_autofree char *more = NULL;

  if (dataset->outside[part] != NULL)
    more = g_strdup (get_title (dataset->data, (int) part - TS_PART_VALIDATION));
  else if (n > 0 && dataset->split->rule.kind == TS_SPLIT_TIME)
    more = describe_span (dataset, part);
  else if (n > 0 && dataset->split->rule.kind == TS_SPLIT_GROUP)
    more = g_strdup_printf (ngettext ("%'zu group", "%'zu groups", n_groups), n_groups);
  return g_strjoin (" · ", rows, more, NULL);
}

json_t *
ts_held_out_to_json (const TsData *data, const TsSplit *split)
{
  const char *rule = ts_split_kind_get_name (split->rule.kind);
  const char *const *columns = (const char *const *) split->rule.columns;
  gboolean has_file = data->held_out[0] != NULL || data->held_out[1] != NULL;

  return json_pack ("{ss ss? so ss sI}", "kind", has_file ? "file" : rule, "column",
                    columns != NULL ? columns[0] : NULL, "columns",
                    columns != NULL ? ts_json_strings (columns) : json_array (), "rule", rule,
                    "copies", (json_int_t) split->n_copies);
}
