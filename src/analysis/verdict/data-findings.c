#include "analysis/verdict/data-findings.h"

#include "analysis/verdict/leaks.h"
#include "base/text.h"
#include "dataset/split/copies.h"
#include "dataset/split/keys.h"

#include <glib/gi18n.h>

/* A stray copy or two moves no score. */
#define FEWEST_COPIES 5
#define LEAST_SHARE_OF_COPIES 0.02

static void
set_columns (TsFinding *finding, const TsData *data, const GArray *columns)
{
  g_strfreev (finding->columns);
  finding->columns = g_new0 (char *, columns->len + 1);
  for (guint i = 0; i < columns->len; i++)
    finding->columns[i] = g_strdup (data->columns[g_array_index (columns, int, i)].name);
}

static char *
quote_columns (const TsData *data, const GArray *columns)
{
  g_autofree const char **names = g_new0 (const char *, columns->len + 1);

  for (guint i = 0; i < columns->len; i++)
    names[i] = data->columns[g_array_index (columns, int, i)].name;
  return ts_text_quote_list (names);
}

/* The value of @option with @columns added to those that it names already. */
static char *
extend_option (const TsData *data, TsDataOption option, const GArray *columns)
{
  const char *value = data->options.values[option];
  g_autoptr (GArray) all = value != NULL ? ts_table_find_columns (data->table, value, NULL)
                                         : g_array_new (FALSE, FALSE, sizeof (int));

  g_array_append_vals (all, columns->data, columns->len);
  return ts_table_name_columns (data->table, (const int *) all->data, (int) all->len);
}

/* Whoever asks for a column by name knows that it will be there to predict from. */
static void
drop_wanted (const TsData *data, GArray *leaks)
{
  const char *value = data->options.values[TS_DATA_OPTION_USE];
  g_autoptr (GArray) wanted =
      value != NULL ? ts_table_find_columns (data->table, value, NULL) : NULL;

  for (guint i = 0; wanted != NULL && i < wanted->len; i++)
    for (guint k = leaks->len; k-- > 0;)
      if (g_array_index (leaks, int, k) == g_array_index (wanted, int, i)
          && !data->columns[g_array_index (leaks, int, k)].ignored_by_default)
        g_array_remove_index (leaks, k);
}

static void
find_leaks (GPtrArray *findings, const TsData *data, const TsSplit *split, TsJob *job)
{
  g_autoptr (GArray) leaks = NULL;
  g_autofree char *names = NULL;
  g_autofree char *ignored = NULL;
  TsFinding *finding;
  guint n_inputs = 0;

  for (int i = 0; i < data->n_columns; i++)
    n_inputs += data->columns[i].role == TS_ROLE_INPUT;
  /* Points drawn on a plane are often parted by one of its axes. */
  if (n_inputs <= 2 && data->source->kind != TS_SOURCE_FILE)
    return;

  leaks = ts_leaks_find (data, split, job);
  /* If most of the inputs can tell, the problem is only an easy one. */
  if (2 * leaks->len > n_inputs + (n_inputs > 2))
    return;
  drop_wanted (data, leaks);
  if (leaks->len == 0)
    return;

  names = quote_columns (data, leaks);
  ignored = extend_option (data, TS_DATA_OPTION_IGNORE, leaks);
  finding = ts_findings_add (
      findings, TS_FINDING_LEAK, NULL,
      g_strdup_printf (ngettext ("%s alone gives the answer away, so leave it out unless it is "
                                 "known before the answer is.",
                                 "%s each give the answer away, so leave them out unless they are "
                                 "known before the answer is.",
                                 leaks->len),
                       names));
  set_columns (finding, data, leaks);
  ts_finding_offer (finding, _ ("Leave Out"), "ignore", ignored);
}

static gboolean
are_many (gsize n_copies, gsize n_rows)
{
  return n_copies >= FEWEST_COPIES && (double) n_copies >= LEAST_SHARE_OF_COPIES * (double) n_rows;
}

/* The split takes no risks, but two passengers who differ only in name are not called copies. */
static gsize
count_sure_copies (const TsData *data, const TsSplit *split)
{
  g_autofree const char **ignored = g_new0 (const char *, data->n_columns + 1);
  gsize n = 0;

  for (int i = 0; i < data->n_columns; i++)
    if (data->columns[i].role == TS_ROLE_IGNORED && data->columns[i].is_identifier)
      ignored[n++] = data->columns[i].name;
  g_free (ts_copies_find (data, split->rows, ignored, &n));
  return split->n_copies > 0 ? MIN (n, split->n_copies) : n;
}

static void
find_copies (GPtrArray *findings, const TsData *data, const TsSplit *split,
             const TsDataset *dataset)
{
  gboolean apart = split->rule.kind == TS_SPLIT_RANDOM && split->n_copies == 0;
  gsize n = split->n_copies;
  TsFinding *finding;

  if (n > 0 || split->rule.kind == TS_SPLIT_TIME
      || data->options.values[TS_DATA_OPTION_SPLIT] != NULL)
    n = count_sure_copies (data, split);
  if (!are_many (n, split->rows.n)
      || (dataset != NULL && dataset->parts[TS_PART_TRAIN].n == split->rows.n))
    return;

  finding = ts_findings_add (
      findings, TS_FINDING_DUPLICATES, NULL,
      g_strdup_printf (apart ? _ ("%'zu of the %'zu rows are copies of others, so a random split "
                                  "tests the network on rows that it has learned.")
                             : _ ("%'zu of the %'zu rows are copies of others, and stay in one "
                                  "part with them, so that no row is both learned and tested."),
                       n, split->rows.n));
  finding->is_handled = !apart;
  if (apart)
    ts_finding_offer (finding, _ ("Keep Them Together"), "split", "auto");
  else if (split->rule.kind == TS_SPLIT_RANDOM)
    ts_finding_offer (finding, _ ("They Are Separate Cases"), "split", "random");
}

/* Rows of another file are compared as the network sees them. */
static guint64
hash_encoded_row (const TsDataset *dataset, gsize row)
{
  gsize width = dataset->encoder->n_features, n_outputs = dataset->encoder->n_outputs;
  guint64 key = 0;

  for (gsize i = 0; i < width + n_outputs; i++)
    {
      guint32 bits;

      memcpy (&bits,
              i < width ? dataset->x + row * width + i : dataset->y + row * n_outputs + i - width,
              sizeof bits);
      key = (key ^ key >> 32) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) + bits;
    }
  return ts_key_mix (key);
}

/* Where few rows are possible, the training rows repeat each other too. */
static void
find_shared_rows (GPtrArray *findings, const TsDataset *dataset)
{
  gsize n_training = dataset->parts[TS_PART_TRAIN].n, n_test = dataset->parts[TS_PART_TEST].n;
  g_autofree guint64 *keys = g_new (guint64, dataset->n_rows);
  g_autofree guint32 *leaders = NULL;
  g_autofree guint32 *sizes = g_new0 (guint32, n_training);
  gsize shared = 0, lone = 0;

  for (gsize row = 0; row < dataset->n_rows; row++)
    keys[row] = hash_encoded_row (dataset, row);
  leaders = ts_keys_find_leaders (keys, dataset->n_rows);
  for (gsize row = 0; row < n_training; row++)
    sizes[leaders[row]]++;
  for (gsize row = 0; row < n_training; row++)
    lone += sizes[row] == 1;
  for (gsize row = dataset->n_rows - n_test; row < dataset->n_rows; row++)
    shared += leaders[row] < n_training;

  if (are_many (shared, n_test) && shared * n_training > 2 * (n_training - lone) * n_test)
    ts_finding_offer (
        ts_findings_add (findings, TS_FINDING_DUPLICATES, NULL,
                         g_strdup_printf (_ ("%'zu of the %'zu rows of the test data are also "
                                             "training rows, so its score flatters the network."),
                                          shared, n_test)),
        _ ("Do Without the File"), "test-data", "auto");
}

static void
find_codes (GPtrArray *findings, const TsData *data)
{
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GPtrArray) codes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char *names = NULL;
  g_autofree char *list = NULL;
  g_autofree char *literal = NULL;
  TsFinding *finding;
  gsize cells = 0;

  for (int i = 0; i < data->n_columns; i++)
    for (int k = 0;
         data->columns[i].role != TS_ROLE_IGNORED && k < data->columns[i].reading.n_codes; k++)
      {
        g_autofree char *code = ts_text_format_number (data->columns[i].reading.codes[k], 15);

        if (!g_ptr_array_find_with_equal_func (codes, code, g_str_equal, NULL))
          g_ptr_array_add (codes, g_steal_pointer (&code));
        if (k == 0)
          g_array_append_val (columns, i);
        cells += data->columns[i].code_rows[k];
      }
  if (columns->len == 0)
    return;

  names = quote_columns (data, columns);
  list = ts_text_quote_list ((const char *const *) codes->pdata);
  literal = extend_option (data, TS_DATA_OPTION_LITERAL, columns);
  finding = ts_findings_add (
      findings, TS_FINDING_MISSING_CODE, NULL,
      /* Translators: a number such as “-999”, and the names of columns. */
      g_strdup_printf (
          ngettext ("%s lies far outside the rest of %s, so it is read as a code for a "
                    "gap, in %'zu cell.",
                    "%s lies far outside the rest of %s, so it is read as a code for a "
                    "gap, in %'zu cells.",
                    cells),
          list, names, cells));
  finding->is_handled = TRUE;
  set_columns (finding, data, columns);
  ts_finding_offer (finding, _ ("It Is a Real Value"), "literal", literal);
}

static gboolean
is_tested (const TsDataset *dataset, guint32 table_row)
{
  TsSpan span = dataset->parts[TS_PART_TEST];

  for (gsize i = 0; dataset->outside[TS_PART_TEST] == NULL && i < span.n; i++)
    if (dataset->table_rows[span.first + i] == table_row)
      return TRUE;
  return FALSE;
}

/* A value that is called missing is so in every column. */
static gboolean
is_ordinary_elsewhere (const TsData *data, const TsWildValue *wild)
{
  for (int i = 0; i < data->n_columns; i++)
    if (i != wild->column && data->columns[i].role != TS_ROLE_IGNORED
        && wild->value >= data->columns[i].min && wild->value <= data->columns[i].max)
      return TRUE;
  return FALSE;
}

/* One sentence for them all, which names a target's before an input's. Scores use the target as it
 * is written, so a wild one in a test row is not dealt with. */
static void
find_outliers (GPtrArray *findings, const TsData *data, const TsSplit *split,
               const TsDataset *dataset, TsJob *job)
{
  g_autoptr (GArray) wild = dataset != NULL && dataset->wild_values->len > 0
                                ? g_array_ref (dataset->wild_values)
                                : ts_wild_values_find (data, split->rows, job, NULL);
  g_autofree gboolean *seen = g_new0 (gboolean, data->n_columns);
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (int));
  gboolean is_tamed = dataset == NULL || dataset->wild_values->len > 0, spoils = FALSE;
  const TsWildValue *shown = NULL;
  g_autofree char *cell = NULL;
  g_autofree char *name = NULL;
  g_autofree char *missing = NULL;
  TsFinding *finding;

  for (guint i = 0; wild != NULL && i < wild->len; i++)
    {
      const TsWildValue *value = &g_array_index (wild, TsWildValue, i);
      gboolean is_target = data->columns[value->column].role == TS_ROLE_TARGET;
      gboolean is_first = !seen[value->column];
      gboolean tested = is_target && !spoils && dataset != NULL && is_tested (dataset, value->row);

      seen[value->column] = TRUE;
      if (is_first)
        g_array_append_val (columns, value->column);
      if (shown == NULL || tested || (is_target && is_first && !spoils))
        shown = value;
      spoils |= tested;
    }
  if (shown == NULL)
    return;

  cell = ts_table_dup_text (data->table, shown->row, shown->column);
  name = ts_text_quote (data->columns[shown->column].name);
  finding = ts_findings_add (
      findings, TS_FINDING_OUTLIER, NULL,
      g_strdup_printf (
          /* Translators: a row's number, a value, and the name of a column. */
          spoils ? _ ("Row %u has %s for %s, far from all its other values, and as a test row it "
                      "spoils the score.")
          : is_tamed ? _ ("Row %u has %s for %s, far from all its other values, so it may be "
                          "mistyped, and is kept from spoiling the fit.")
                     : _ ("Row %u has %s for %s, far from all its other values, which can spoil "
                          "the fit."),
          shown->row + 1, cell, name));
  finding->is_handled = is_tamed && !spoils;
  finding->spoils_score = spoils;
  set_columns (finding, data, columns);
  missing = g_strjoin (",", cell, data->options.values[TS_DATA_OPTION_MISSING], NULL);
  if (strchr (cell, ',') == NULL && !is_ordinary_elsewhere (data, shown))
    ts_finding_offer (finding, _ ("Count It as Missing"), "missing", missing);
}

GPtrArray *
ts_findings_examine_data (const TsData *data, const TsSplit *split, const TsDataset *dataset,
                          TsJob *job)
{
  GPtrArray *findings = ts_findings_new ();

  find_leaks (findings, data, split, job);
  find_copies (findings, data, split, dataset);
  if (dataset != NULL && dataset->outside[TS_PART_TEST] != NULL)
    find_shared_rows (findings, dataset);
  find_codes (findings, data);
  find_outliers (findings, data, split, dataset, job);
  return findings;
}
