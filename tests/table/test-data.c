#include "base/text.h"
#include "dataset/column-choices.h"
#include "support/reading.h"
#include "table/infer/histogram.h"
#include "table/samples.h"

typedef struct
{
  const char *name;
  const char *header;
  const char *row; /* repeated as in repeat_rows() */
  const char *more;
  const char *columns; /* the initials of each type, in capitals for a target; and - if ignored */
  const char *classes; /* NULL unless the task is to classify */
  const char *options;
  const char *warning;
} Decision;

static const Decision decisions[] = {
  { "binary", "x,y\n", "%1$d.5,%2$d\n", "", "nN", "0,1" },
  { "classes-by-value", "x,y\n", "%1$d.5,1%2$d\n", "1,9.0\n2,9\n", "nN", "9,10,11" },
  { "many-whole-numbers", "x,y\n", "%2$d,%1$d\n", "", "nN" },
  { "forced-classes", "x,y\n", "%1$d.5,%2$d.5\n", "", "nN", "0.5,1.5", "task=classify" },
  { "forced-regression", "x,y\n", "%1$d.5,%2$d\n", "", "nN", NULL, "task=regress" },
  { "grades", "k,y\n", "%2$d,%1$d.5\n", "3+,1\n3+,2\n", "cN" },
  { "stray-word", "x,y\n", "%1$d.5,%2$d\n", "oops,1\n1e99,0\n", "nN", "0,1", NULL, "2 values" },
  { "dashes", "k,y\n", "%2$d,%1$d.5\n-,0\n", "", "nN", NULL, NULL, "“-”, in row 2" },
  { "half-words", "x,k,y\n", "%1$d.5,%1$d.5,%2$d\n1,%1$d.2,1\n2,w%1$d,0\n", "", "nt-N", "0,1", NULL,
    "--numeric" },
  { "forced-numbers", "x,y\n", "%1$d.5,%2$d\nw%1$d,0\n", "", "nN", "0,1", "numeric=x", "“w1”" },
  { "named-identifier", "x,PassengerId,paid,y\n", "%1$d.5,7%1$d,%2$d,%2$d\n", "", "nn-nN", "0,1" },
  { "counter", "k,x,y\n", "%1$d,%1$d,%2$d\n", "", "n-nN", "0,1" },
  { "used-counter", "k,x,y\n", "%1$d,%1$d,%2$d\n", "", "nnN", "0,1", "use=K" },
  { "only-input", "id,y\n", "%1$d,%2$d\n", "", "nN", "0,1" },
  { "sorted-measurement", "k,x,y\n", "%1$d0,%1$d,%2$d\n", "", "nnN", "0,1" },
  { "years", "k,x,y\n", "19%1$02d,%1$d,%2$d\n", "", "nnN", "0,1" },
  { "row-names", ",x,y\n", "%1$d0,%1$d,%2$d\n", "", "n-nN", "0,1" },
  { "dates", "x,d,t,m,y\n", "%1$d.5,2020-01-1%2$d,1%2$d:30,%1$d Mar 2020,%2$d\n", "", "ndddN",
    "0,1" },
  { "ranges", "x,age,y\n", "%1$d.5,1%2$d-19,%2$d\n", "", "ncN", "0,1" },
  { "text-last", "x,z,note,none\n", "%1$d.5,%2$d,n%1$d,\n", "", "nNt-t-", "0,1", NULL,
    "“note” looks like remarks" },
  { "constant-last", "x,y,k\n", "%1$d.5,%2$d,5\n", "", "nNn", "0,1", NULL, "constant" },
  { "lone-class", "x,y\n", "%1$d.5,a\n", "", "nC", "a", NULL, "constant" },
  { "lone-word-after-classes", "x,y,k\n", "%1$d.5,c%2$d,a\n", "", "nCc", "c0,c1", NULL,
    "constant" },
  { "units", "k,x,y\n", "%1$d.5 mm,%1$d.5,%2$d\n", "", "nnN", "0,1" },
  { "few-units", "k,x,y\n", "1%2$d min,%1$d.5,%2$d\n", "", "cnN", "0,1" },
  { "remarks-last", "x,z,note\n", "%1$d.5,%2$d,\n", "1,1,odd\n2,0,late\n", "nNc", "0,1", NULL,
    "“note” looks like remarks" },
  { "no-target", "x,y\n", "%1$d.5,%2$d\n", "1,\n2,NA\n", "nN", "0,1", NULL, "2 rows" },
  { "similar-classes", "x,y\n", "%1$d.5,c%2$d\n", "1,C1.\n", "nC", "C1.,c0,c1", "literal=y",
    "“c1”, “C1.”" },
  { "rare-spelling", "x,y\n", "%1$d.5,c%2$d\n", "1,C1.\n", "nC", "c0,c1" },
  { "unicode-forms", "x,y\n", "%1$d.5,caf\u00e9%2$d\n", "1,cafe\u03011\n", "nC",
    "caf\u00e90,caf\u00e91" },
  { "chosen", "a,b,c\n", "%1$d.5,%2$d,%2$d\n", "", "Ncn-", NULL,
    "target=1 categorical=B ignore=c" },
};

static char *
abbreviate_columns (const TsData *data)
{
  GString *text = g_string_new (NULL);

  for (const TsColumn *column = data->columns; column < data->columns + data->n_columns; column++)
    {
      char initial = *ts_column_type_get_name (column->type);

      g_assert_true (column->type_reason != NULL && column->role_reason != NULL);
      g_string_append_c (text,
                         column->role == TS_ROLE_TARGET ? g_ascii_toupper (initial) : initial);
      g_string_append (text, column->role == TS_ROLE_IGNORED ? "-" : "");
    }
  return g_string_free (text, FALSE);
}

static void
test_decision (gconstpointer pointer)
{
  const Decision *decision = pointer;
  g_autofree char *rows = repeat_rows (decision->header, decision->row, 30);
  g_autofree char *text = g_strconcat (rows, decision->more, NULL);
  g_autoptr (TsData) data = load (text, decision->options);
  g_autofree char *columns = abbreviate_columns (data);
  g_autofree char *classes = g_strjoinv (",", data->classes);
  g_auto (GStrv) warnings = ts_warnings_spell_out (data->warnings);

  g_assert_cmpstr (columns, ==, decision->columns);
  g_assert_cmpint (data->task, ==, decision->classes != NULL ? TS_TASK_CLASSIFY : TS_TASK_REGRESS);
  g_assert_cmpstr (classes, ==, decision->classes != NULL ? decision->classes : "");
  if (decision->warning != NULL)
    assert_contains (warnings[0], decision->warning);
  g_assert_cmpstr (warnings[decision->warning != NULL], ==, NULL);
}

static void
test_several_targets (void)
{
  g_autoptr (TsData) labels = load ("x,p,q\n1,0,1\n2,1,\n3,1,1\n", "target=q,p");
  g_autoptr (TsData) values = load ("x,p,q\n0.5,0.23,-0.07\n", "target=p,q");
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (labels->task, ==, TS_TASK_MULTILABEL);
  g_assert_cmpuint (labels->n_usable_rows, ==, 2);
  g_assert_cmpint (labels->targets[0], ==, 2);
  g_assert_cmpint (values->task, ==, TS_TASK_REGRESS);
  g_assert_null (try_loading ("x,p,q\n1,a,1\n2,b,0\n", "target=p,q", &error));
  g_assert_error (error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET);
}

static void
apply (TsData **data, TsDataOptions *options, const char *expected)
{
  g_autoptr (TsData) old = *data;
  g_autofree char *columns = NULL;

  *data = ts_data_reload (old, options, NULL, NULL);
  g_assert_true ((*data)->table == old->table);
  g_assert_cmpstr (columns = abbreviate_columns (*data), ==, expected);
}

static void
test_choices (void)
{
  g_autofree char *text = repeat_rows ("id,a,b,y\n", "%1$d,%1$d.5,%2$d,%2$d\n", 30);
  g_autoptr (TsData) data = load (text, NULL);
  g_auto (TsDataOptions) options = { 0 };

  ts_column_choose_role (data, 0, TS_ROLE_INPUT, &options);
  apply (&data, &options, "nnnN");
  ts_column_choose_role (data, 0, TS_ROLE_IGNORED, &options);
  apply (&data, &options, "n-nnN");
  g_assert_false (ts_column_forget_choices (&options));
  ts_column_add_target (data, 2, &options);
  apply (&data, &options, "n-nNN");
  g_assert_cmpstr (options.values[TS_DATA_OPTION_TARGET], ==, "b,y");
  ts_column_choose_role (data, 1, TS_ROLE_TARGET, &options);
  apply (&data, &options, "n-Nnn");
  ts_column_choose_type (data, 2, TS_COLUMN_CATEGORICAL, &options);
  apply (&data, &options, "n-Ncn");
  ts_column_choose_type (data, 2, TS_COLUMN_TEXT, &options);
  apply (&data, &options, "n-Nnn");
}

static void
test_histograms (void)
{
  g_autoptr (TsData) data = load ("n,k,y\n1,q,a\n1,p,b\n3,q,b\n,q,a\n1,,a\n", NULL);
  g_autoptr (TsHistograms) histograms = ts_histograms_new (data);
  const TsHistogram *numbers = ts_histograms_get (histograms, 0);
  const TsHistogram *levels = ts_histograms_get (histograms, 1);

  g_assert_cmpint (numbers->n_bars, ==, 3);
  g_assert_cmpuint (numbers->counts[0][0], ==, 2);
  g_assert_cmpuint (numbers->counts[2][1], ==, 1);
  g_assert_cmpuint (numbers->highest, ==, 3);
  g_assert_cmpstr (levels->labels[1], ==, "q");
  g_assert_cmpuint (levels->counts[1][0], ==, 2);
}

static void
test_samples (void)
{
  const TsSample *sample;
  int n = 0;

  for (; (sample = ts_sample_get (n)) != NULL; n++)
    {
      g_autofree char *location = g_strconcat (TS_SAMPLE_PREFIX, sample->name, NULL);
      g_autoptr (TsSource) source = ts_source_new (location);
      g_autoptr (TsData) data = ts_data_load (source, &(TsDataOptions){ 0 }, NULL, NULL);

      g_assert_cmpint (data->targets[0], ==, data->n_columns - 1);
      g_assert_cmpint (sample->credit != NULL, ==, sample->kind == TS_SAMPLE_REAL);
      if (sample->kind == TS_SAMPLE_GENERATED)
        g_assert_cmpuint (data->n_usable_rows, ==, sample->rows);
    }
  g_assert_cmpint (n, ==, 18);
}

static void
assert_digest (const GString *text, const char *expected)
{
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_MD5, text->str, -1);

  g_assert_cmpstr (digest, ==, expected);
}

/* A model file holds its data's fingerprint and repeats the split, so neither may drift. */
static void
test_samples_are_stable (void)
{
  g_autoptr (GString) first_release = g_string_new (NULL);
  g_autoptr (GString) second_release = g_string_new (NULL);
  const TsSample *sample;

  for (int i = 0; (sample = ts_sample_get (i)) != NULL; i++)
    {
      g_autofree char *location = g_strconcat (TS_SAMPLE_PREFIX, sample->name, NULL);
      g_autoptr (TsSource) source = ts_source_new (location);
      g_autoptr (TsData) data = ts_data_load (
          source, &(TsDataOptions){ .values[TS_DATA_OPTION_SPLIT] = (char *) "random" }, NULL,
          NULL);
      g_autoptr (TsDataset) dataset =
          ts_dataset_new (data, &(TsPreparation){ 0.1, 0.2, 1 }, NULL, NULL);
      GString *prints = g_str_equal (sample->name, "sine") ? second_release : first_release;

      g_string_append (prints, ts_table_get_fingerprint (data->table));
      for (gsize row = 0; row < dataset->n_rows; row++)
        g_string_append_printf (prints, " %u", dataset->table_rows[row]);
    }
  assert_digest (first_release, "fe5c2cdec4adcd6d1fbf97bf3a215ce8");
  assert_digest (second_release, "d318d882e57d91e24ca2eee8bd7827db");
}

static void
test_text (void)
{
  g_autoptr (GString) cells = g_string_new (NULL);
  g_autofree char *shown = ts_text_escape_controls ("a\x1b[2J\n瓜");

  for (const char **cell = (const char *[]){ "=1+1", "-1.5", "-a", "a,\"b\"", NULL }; *cell != NULL;
       cell++)
    ts_text_append_csv_cell (g_string_append_c (cells, ' '), *cell, TRUE);
  g_assert_cmpstr (cells->str, ==, " '=1+1 -1.5 '-a \"a,\"\"b\"\"\"");
  g_assert_cmpstr (shown, ==, "a\\x1b[2J\\n瓜");
  g_assert_cmpint (ts_text_measure_width ("e\u0301好瓜"), ==, 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (decisions); i++)
    {
      g_autofree char *path = g_strconcat ("/data/decide/", decisions[i].name, NULL);

      g_test_add_data_func (path, &decisions[i], test_decision);
    }
  g_test_add_func ("/data/several-targets", test_several_targets);
  g_test_add_func ("/data/choices", test_choices);
  g_test_add_func ("/data/histograms", test_histograms);
  g_test_add_func ("/data/samples", test_samples);
  g_test_add_func ("/data/samples-are-stable", test_samples_are_stable);
  g_test_add_func ("/data/text", test_text);
  return g_test_run ();
}
