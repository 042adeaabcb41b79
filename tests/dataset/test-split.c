#include "dataset/held-out-text.h"
#include "support/reading.h"

static const TsPreparation usual = { .validation = 0.1, .test = 0.2, .seed = 1, .degree = 1 };

/* Each table row's part; TS_N_PARTS for one that is left out. */
static guint8 *
list_parts (const TsDataset *dataset)
{
  gsize n = ts_table_count_rows (dataset->table);
  guint8 *parts = memset (g_new (guint8, n), TS_N_PARTS, n);

  for (gsize row = 0; row < dataset->n_rows; row++)
    if (ts_dataset_get_source (dataset, row) == dataset)
      parts[dataset->table_rows[row]] = ts_dataset_get_part (dataset, row);
  return parts;
}

/* Row i belongs to group i mod @n_groups. */
static char *
make_groups (const char *name, const char *prefix, int n_groups, int n, GRand *generator)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "x,%s,y\n", name);
  for (int i = 0; i < n; i++)
    g_string_append_printf (text, "%d,%s%d,%s\n", g_rand_int_range (generator, 0, 1000000), prefix,
                            i % n_groups, g_rand_boolean (generator) ? "yes" : "no");
  return g_string_free (text, FALSE);
}

static void
assert_rule (const char *text, const char *options, const char *expected)
{
  g_autoptr (TsDataset) dataset = prepare (text, options, usual);
  const TsSplitRule *rule = &dataset->split->rule;
  g_autofree char *columns = rule->columns != NULL ? g_strjoinv (",", rule->columns) : NULL;
  g_autofree char *found = g_strjoin (" ", ts_split_kind_get_name (rule->kind), columns, NULL);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_identifiers (void)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);
  const struct
  {
    const char *name, *prefix;
    int n_groups;
    const char *options, *rule;
  } cases[] = {
    { "patient_id", "", 30, NULL, "group patient_id" },
    { "Subject", "S", 30, NULL, "group Subject" },
    { "customer no", "", 30, NULL, "group customer no" },
    { "deviceId", "d-", 12, NULL, "group deviceId" },
    { "患者编号", "", 30, NULL, "group 患者编号" },
    { "patient_id", "", 120, NULL, "random" },
    { "shop_id", "", 4, NULL, "random" },
    { "town", "t", 30, NULL, "random" },
    { "patient_id", "", 30, "use=patient_id", "random" },
    { "patient_id", "", 30, "split=random", "random" },
    { "patient_id", "", 30, "split=time", "time" },
    { "town", "t", 4, "split-by=town", "group town" },
    { "town", "t", 4, "split=time split-by=x", "time x" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          make_groups (cases[i].name, cases[i].prefix, cases[i].n_groups, 120, generator);

      assert_rule (text, cases[i].options, cases[i].rule);
    }
}

static void
test_refusals (void)
{
  const char *const options[][2] = {
    { "split=group", "No column looks like an identifier" },
    { "split-by=same", "one group" },
    { "split=time split-by=word", "earlier rows" },
    { "split=group split-by=x,same", "only one column" },
    { "split-by=absent", "absent" },
  };
  g_autofree char *text = repeat_rows ("same,x,word,y\n", "7,%1$d.5,w%2$d,%2$d\n", 30);

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (TsData) data = load (text, options[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (ts_dataset_new (data, &usual, NULL, &error));
      assert_contains (error->message, options[i][1]);
    }
}

/* Whatever the sizes, a group is in one part, and the folds test each group that is not held out
 * exactly once. */
static void
test_groups (void)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (2);

  for (guint32 seed = 0; seed < 40; seed++)
    {
      int n_groups = g_rand_int_range (generator, 8, 60);
      int n = n_groups + g_rand_int_range (generator, 1, 300);
      g_autofree char *text = make_groups ("g", "g", n_groups, n, generator);
      TsPreparation preparation = { 0.1, 0.2, seed, .degree = 1 };
      g_autoptr (TsDataset) whole = prepare (text, "split-by=g", preparation);
      g_autofree guint8 *held = list_parts (whole);
      g_autofree int *tests = g_new0 (int, n);

      g_assert_cmpuint (whole->parts[TS_PART_TEST].n, >, 0);
      g_assert_cmpuint (whole->parts[TS_PART_VALIDATION].n, >, 0);
      g_assert_cmpfloat_with_epsilon (whole->parts[TS_PART_TEST].n, 0.2 * n,
                                      1.5 + n / (double) n_groups);
      for (preparation.n_folds = 3; preparation.fold < 3; preparation.fold++)
        {
          g_autoptr (TsDataset) fold = prepare (text, "split-by=g", preparation);
          g_autofree guint8 *parts = list_parts (fold);

          for (int i = 0; i < n; i++)
            {
              g_assert_cmpint (held[i], ==, held[i % n_groups]);
              g_assert_cmpint (parts[i], ==, parts[i % n_groups]);
              g_assert_cmpint (parts[i] == TS_N_PARTS, ==, held[i] == TS_PART_TEST);
              tests[i] += parts[i] == TS_PART_TEST;
            }
        }
      for (int i = 0; i < n; i++)
        g_assert_cmpint (tests[i], ==, held[i] != TS_PART_TEST);
    }
}

/* The rows differ in their number, which is no input, and run over several blocks. */
static void
test_copies (void)
{
  g_autoptr (GString) text = g_string_new ("id,a,b,c,y\n");
  g_autoptr (TsDataset) dataset = NULL;
  g_autofree guint8 *parts = NULL;

  for (int i = 0; i < 30000; i++)
    {
      int k = i % 10000;

      g_string_append_printf (text, "%d,%d.25,%d,%s,%d\n", i, k, k * 7919 % 10007,
                              (const char *[]){ "oak", "elm", "" }[k % 3], k % 2);
    }
  dataset = prepare (text->str, NULL, usual);
  parts = list_parts (dataset);
  g_assert_cmpuint (dataset->split->n_copies, ==, 20000);
  g_assert_cmpuint (dataset->parts[TS_PART_TEST].n, ==, 6000);
  for (int i = 0; i < 30000; i++)
    g_assert_cmpint (parts[i], ==, parts[i % 10000]);
}

static void
test_chance_repeats (void)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (3);

  for (int width = 1; width <= 8; width++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (TsDataset) chosen = NULL;
      g_autoptr (TsDataset) plain = NULL;

      for (int i = 0; i < 1000 * (width + 1); i++)
        g_string_append_printf (text, "%d%c", g_rand_int_range (generator, 1, 4),
                                i % (width + 1) == width ? '\n' : ',');
      chosen = prepare (text->str, NULL, usual);
      plain = prepare (text->str, "split=random", usual);
      g_assert_cmpmem (chosen->table_rows, 4000, plain->table_rows, 4000);
    }
}

/* 50 days of four rows each. */
static char *
make_days (const char *header, const char *format, gboolean falling)
{
  GString *text = g_string_new (header);

  for (int i = 0; i < 200; i++)
    {
      int day = (falling ? 199 - i : i) / 4;

      g_string_append_printf (text, format, 2023 + day / 30, 1 + day / 10 % 3, 1 + day % 10);
      g_string_append_printf (text, ",%d,%d.5\n", i * 37 % 101, i % 7);
    }
  return g_string_free (text, FALSE);
}

static void
assert_latest (const char *header, const char *format, const char *span)
{
  for (gboolean falling = FALSE; falling <= TRUE; falling++)
    {
      g_autofree char *text = make_days (header, format, falling);
      g_autoptr (TsDataset) dataset = prepare (text, NULL, usual);
      g_autofree guint8 *parts = list_parts (dataset);
      g_autofree char *described = ts_held_out_describe_part (dataset, TS_PART_TEST);

      for (int i = 0; i < 200; i++)
        g_assert_cmpint (parts[falling ? 199 - i : i], ==, (i >= 140) + (i >= 160));
      assert_contains (described, span);
    }
}

static void
test_latest (void)
{
  g_autofree char *years = repeat_rows ("x,year,y\n", "%2$d,%1$d,%2$d\n", 50);

  assert_latest ("year,month,day,x,y\n", "%d,%d,%d", "2024-2-1 to 2024-2-10");
  assert_latest ("日,月,年,x,y\n", "%3$d,%2$d,%1$d", "2024-2-1 to 2024-2-10");
  assert_latest ("when,x,y\n", "%d-%02d-%02d", "2024-02-01 to 2024-02-10");
  assert_rule (years, NULL, "random");
}

/* Each fold learns only from what came before the rows that it tests. */
static void
test_folds_in_time (void)
{
  g_autofree char *text = make_days ("year,month,day,x,y\n", "%d,%d,%d", FALSE);

  for (int fold = 0; fold < 3; fold++)
    {
      g_autoptr (TsDataset) dataset =
          prepare (text, NULL, (TsPreparation){ 0, 0.2, 1, .n_folds = 3, fold, .degree = 1 });
      g_autofree guint8 *parts = list_parts (dataset);

      for (int i = 0; i < 200; i++)
        g_assert_cmpint (parts[i], ==,
                         i / 40 <= fold       ? TS_PART_TRAIN
                         : i / 40 == fold + 1 ? TS_PART_TEST
                                              : TS_N_PARTS);
    }
}

/* A recorded rule holds even where another would now be chosen, and its rows are frozen. */
static void
test_recorded_rule (void)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (5);
  g_autofree char *text = make_groups ("town", "t", 10, 40, generator);
  g_autoptr (TsDataset) first = prepare (text, "split-by=town", usual);
  g_autoptr (json_t) json = ts_split_rule_to_json (&first->split->rule);
  g_autoptr (TsData) data = load (text, NULL);
  g_auto (TsSplitRule) rule = { 0 };
  g_autoptr (TsDataset) again = NULL;
  g_autofree guint8 *parts = NULL;
  char digits[11] = "";

  g_assert_true (ts_split_rule_from_json (&rule, json));
  again = ts_dataset_new_with_encoder (data, &usual, &rule, first->encoder, NULL, NULL);
  g_assert_cmpmem (again->table_rows, 160, first->table_rows, 160);
  parts = list_parts (again);
  for (int i = 0; i < 10; i++)
    digits[i] = (char) ('0' + parts[i]);
  g_assert_cmpstr (digits, ==, "0000020021");
}

static void
test_other_tables (void)
{
  g_autofree char *text = repeat_rows ("x,kind,y\n", "%1$d.5,k%2$d,%1$d.25\n", 50);
  g_autofree char *path = ts_test_scratch_path ("other.csv", "y,extra,kind,x\n7.5,a,k1,2\n,b,k0,3\n"
                                                             "8.5,c,k0,4\n");
  g_autofree char *options = g_strconcat ("validation-data=", path, NULL);
  g_autoptr (TsDataset) dataset = prepare (text, options, usual);
  TsSpan span = dataset->parts[TS_PART_VALIDATION];
  double record[2];

  g_assert_cmpuint (span.first, ==, 40);
  g_assert_cmpuint (span.n, ==, 2);
  g_assert_cmpuint (dataset->parts[TS_PART_TEST].n, ==, 10);
  g_assert_cmpfloat (ts_dataset_get_target (dataset, 41, 0), ==, 8.5);
  assert_contains (dataset->warnings->items[0].text, "In the validation data");

  /* Nothing is scaled, so the network's inputs are the file's numbers. */
  for (gsize row = 0; row < dataset->n_rows; row++)
    {
      ts_dataset_read_record (dataset, row, record);
      g_assert_cmpfloat (dataset->x[row * dataset->encoder->n_features], ==, record[0]);
      g_assert_cmpfloat (record[0], ==,
                         row == 40   ? 2
                         : row == 41 ? 4
                                     : dataset->table_rows[row] + 1.5);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/split/identifiers", test_identifiers);
  g_test_add_func ("/split/refusals", test_refusals);
  g_test_add_func ("/split/groups", test_groups);
  g_test_add_func ("/split/copies", test_copies);
  g_test_add_func ("/split/chance-repeats", test_chance_repeats);
  g_test_add_func ("/split/latest", test_latest);
  g_test_add_func ("/split/folds-in-time", test_folds_in_time);
  g_test_add_func ("/split/other-tables", test_other_tables);
  g_test_add_func ("/split/recorded-rule", test_recorded_rule);
  return g_test_run ();
}
