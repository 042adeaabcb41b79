#include "dataset/row-stream.h"
#include "support/reading.h"

#include <math.h>

#define assert_floats(actual, ...)                                                                 \
  check_floats (actual, (const float[]){ __VA_ARGS__ },                                            \
                sizeof ((const float[]){ __VA_ARGS__ }) / sizeof (float))

static void
check_floats (const float *actual, const float *expected, gsize n)
{
  for (gsize i = 0; i < n; i++)
    g_assert_cmpfloat_with_epsilon (actual[i], expected[i], 1e-6);
}

static void
test_encoding (void)
{
  g_autoptr (TsDataset) dataset = prepare ("n,k,y\n1,q,b\n,p,a\n2,NA,b\n9,q,a\n4,q,a\n", NULL,
                                           (TsPreparation){ .balance_classes = TRUE });
  g_autofree char *name = ts_encoder_dup_feature_name (dataset->encoder, 2);

  assert_floats (dataset->x, 1, 0, 1, 0, 3, 1, 0, 0, 2, 0, 0, 1);
  assert_floats (dataset->y, 1, 0, 1, 0, 0);
  assert_floats (dataset->weights, 5 / 4.0, 5 / 6.0);
  g_assert_cmpstr (name, ==, "k = q");
}

static void
test_scaling (void)
{
  g_autoptr (TsDataset) dataset = prepare ("t,k,y\n1700000000001,5,10.5\n1700000000003,5,30.5\n",
                                           NULL, (TsPreparation){ .scale = TRUE });
  g_autoptr (TsDataset) tiny = prepare ("x,y\n1e-30,1.5\n3e-30,2\n", NULL,
                                        (TsPreparation){ .scale = TRUE, .clip = 3, .degree = 2 });
  float features[2];

  assert_floats (dataset->x, -1, 0, 1, 0);
  assert_floats (dataset->y, -1, 1);
  g_assert_cmpfloat (ts_dataset_get_target (dataset, 1, 0), ==, 30.5);
  assert_floats (tiny->x, -3 / sqrt (10));
  ts_encoder_encode (tiny->encoder, &(double){ 1e38 }, features);
  assert_floats (features, 3);
  g_assert_true (isfinite (features[1]));
}

static void
test_derived (void)
{
  g_autoptr (TsDataset) dataset =
      prepare ("a,b,y\n2,3,0.5\n", NULL, (TsPreparation){ .degree = 3, .sines = TRUE });
  g_autofree char *name = ts_encoder_dup_feature_name (dataset->encoder, 6);

  g_assert_cmpint (dataset->encoder->n_features, ==, 11);
  g_assert_cmpint (ts_dataset_estimate_features (dataset->data, 3, TRUE), ==, 11);
  assert_floats (dataset->x, 2, 3, 4, 6, 9, 8, 12, 18, 27, sin (2), sin (3));
  g_assert_cmpstr (name, ==, "a²·b");
}

static void
test_pooling (void)
{
  g_autofree char *text = repeat_rows ("k,y\n", "rare%1$d,%2$d\ncommon,0\n", 150);
  g_autoptr (TsDataset) dataset = prepare (text, NULL, (TsPreparation){ 0 });

  g_assert_cmpint (dataset->encoder->n_features, ==, 101);
  g_assert_cmpstr (dataset->encoder->inputs[0].levels[0], ==, "common");
  assert_contains (dataset->warnings->items[0].text, "151 categories");
}

static gsize
count_class (const TsDataset *dataset, TsPart part, int label)
{
  gsize n = 0;

  for (gsize row = 0; row < dataset->n_rows; row++)
    n += ts_dataset_get_part (dataset, row) == part && dataset->labels[row] == label;
  return n;
}

static void
test_split (void)
{
  g_autofree char *text = repeat_rows ("x,y\n0.5,z\n", "%1$d.1,c%2$d\n%1$d.7,c0\n", 100);

  for (guint32 seed = 1; seed <= 20; seed++)
    {
      g_autoptr (TsDataset) dataset =
          prepare (text, NULL, (TsPreparation){ 0.1, 0.2, seed, .scale = TRUE });
      TsSpan training = dataset->parts[TS_PART_TRAIN];
      double sum = 0;

      g_assert_cmpuint (count_class (dataset, TS_PART_TEST, 0), ==, 30);
      g_assert_cmpuint (count_class (dataset, TS_PART_TEST, 1), ==, 10);
      g_assert_cmpuint (count_class (dataset, TS_PART_VALIDATION, 1), ==, 5);
      g_assert_cmpuint (count_class (dataset, TS_PART_TRAIN, 2), ==, 1);
      assert_contains (dataset->warnings->items[0].text, "“z”");
      /* Fitted on the training rows alone, it centres just those. */
      for (gsize row = 0; row < training.n; row++)
        sum += dataset->x[row];
      g_assert_cmpfloat_with_epsilon (sum, 0, 1e-4);
    }
}

static void
test_folds (void)
{
  g_autofree char *text = repeat_rows ("x,y\n", "%1$d.5,%2$d\n", 100);
  int uses[100] = { 0 };

  for (int fold = -1; fold < 4; fold++)
    {
      g_autoptr (TsDataset) dataset =
          prepare (text, NULL, (TsPreparation){ 0.1, 0.2, 1, .n_folds = fold >= 0 ? 4 : 0, fold });

      g_assert_cmpuint (dataset->n_rows, ==, fold >= 0 ? 80 : 100);
      for (gsize row = dataset->parts[TS_PART_TEST].first; row < dataset->n_rows; row++)
        uses[dataset->table_rows[row]]++;
    }
  for (int row = 0; row < 100; row++)
    g_assert_cmpint (uses[row], ==, 1);
}

#define TRAINING "a,y,k,b\n1,no,007,2\n3,yes,red,4\n5,no,red,9\n"

static GArray *
stream_features (const char *text, TsEncoder *encoder, GStrv *warnings, GError **error)
{
  g_autoptr (TsSource) source = create_source (text);
  g_autoptr (TsRowStream) stream =
      ts_row_stream_new (source, &(TsDataOptions){ 0 }, encoder, NULL, error);
  g_autoptr (GArray) features = g_array_new (FALSE, FALSE, sizeof (float));
  TsRowBlock block;

  do
    {
      if (stream == NULL || !ts_row_stream_next (stream, &block, error))
        return NULL;
      g_array_append_vals (features, block.x, block.n_rows * encoder->n_features);
    }
  while (block.n_rows > 0);
  if (warnings != NULL)
    {
      g_autoptr (TsWarnings) found = ts_row_stream_dup_warnings (stream);

      *warnings = ts_warnings_spell_out (found);
    }
  return g_steal_pointer (&features);
}

static void
test_matching (void)
{
  static const char *const files[] = { "B;extra;K_;a\n8;x;007;-9\n", "-9,yes,007,8\n",
                                       "-9,007,8\n" };
  g_autoptr (TsDataset) dataset = prepare (TRAINING, "target=y missing=-9", (TsPreparation){ 0 });

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_auto (GStrv) warnings = NULL;
      g_autoptr (GArray) features = stream_features (files[i], dataset->encoder, &warnings, NULL);

      g_assert_cmpuint (features->len, ==, 4);
      assert_floats ((float *) features->data, 3, 1, 0, 8);
      g_assert_null (warnings[0]);
    }
}

static void
test_surprises (void)
{
  g_autoptr (TsDataset) dataset = prepare (TRAINING, "target=y", (TsPreparation){ 0 });
  g_auto (GStrv) warnings = NULL;
  g_autoptr (GArray) features =
      stream_features ("a,k,b\n1,7,x\n2,blue,y\n", dataset->encoder, &warnings, NULL);
  g_autoptr (GError) error = NULL;

  assert_floats ((float *) features->data, 1, 0, 0, 4, 2, 0, 0, 4);
  g_assert_cmpuint (g_strv_length (warnings), ==, 2);
  assert_contains (warnings[0], "2 values are categories unseen");
  assert_contains (warnings[1], "“x”, in row 1");
  g_assert_null (stream_features ("k,c\nred,1\n", dataset->encoder, NULL, &error));
  assert_contains (error->message, "“a”, “b”");
}

static void
test_stream_reads_alike (void)
{
  g_autofree char *rows =
      repeat_rows ("Title\nn;k;m;y\n", "%1$d,25;\"k\n%2$d\";1.20%2$d;%2$d\n", 60000);
  g_autofree char *text = g_strconcat (rows, "Total;;;\n", NULL);
  g_autoptr (TsDataset) dataset = prepare (text, NULL, (TsPreparation){ .scale = TRUE });
  g_auto (GStrv) warnings = NULL;
  g_autoptr (GArray) features = stream_features (text, dataset->encoder, &warnings, NULL);
  g_auto (GStrv) expected = ts_warnings_spell_out (dataset->data->warnings);

  g_assert_cmpfloat (dataset->encoder->inputs[2].max, ==, 1201);
  g_assert_cmpmem (features->data, features->len * sizeof (float), dataset->x,
                   60000 * 4 * sizeof (float));
  g_assert_cmpstrv (warnings, expected);
}

static void
test_stream_will_not_change_its_mind (void)
{
  g_autoptr (TsDataset) dataset = prepare ("x,y\n1,2.5\n", NULL, (TsPreparation){ 0 });
  g_autofree char *rows = repeat_rows ("k|x\n", "%1$d|1.20%2$d\n", 60000);
  g_autofree char *text = g_strconcat (rows, "1|0,5\n", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (stream_features (text, dataset->encoder, NULL, &error));
  g_assert_error (error, TS_DATA_ERROR, TS_DATA_ERROR_DECIMAL);
}

static void
test_scoring (void)
{
  g_autoptr (TsDataset) dataset = prepare (TRAINING, "target=y", (TsPreparation){ 0 });
  g_autoptr (TsSource) source =
      create_source ("y,a,b,k\nYes.,1,2,red\nmaybe,1,2,red\n,1,2,red\nno,3,4,red\n");
  g_autoptr (TsDataset) scored =
      ts_dataset_new_for_scoring (source, &(TsDataOptions){ 0 }, dataset->encoder, NULL, NULL);

  g_assert_cmpuint (scored->parts[TS_PART_TEST].n, ==, 2);
  assert_floats (scored->y, 1, 0);
  g_assert_cmpuint (scored->table_rows[1], ==, 3);
  assert_contains (scored->warnings->items[1].text, "“maybe”");
}

static void
test_untrainable (void)
{
  static const char *const files[] = { "x\n1\n2\n", "x,y\n1,a\n2,a\n", "x、y\n1、a\n2、b\n" };
  static const char *const causes[] = { "only one column", "only one class", "“、” between" };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (TsData) data = load (files[i], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (ts_dataset_new (data, &(TsPreparation){ 0 }, NULL, &error));
      assert_contains (error->message, causes[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dataset/encoding", test_encoding);
  g_test_add_func ("/dataset/scaling", test_scaling);
  g_test_add_func ("/dataset/derived", test_derived);
  g_test_add_func ("/dataset/pooling", test_pooling);
  g_test_add_func ("/dataset/split", test_split);
  g_test_add_func ("/dataset/folds", test_folds);
  g_test_add_func ("/dataset/untrainable", test_untrainable);
  g_test_add_func ("/dataset/scoring", test_scoring);
  g_test_add_func ("/row-stream/matching", test_matching);
  g_test_add_func ("/row-stream/surprises", test_surprises);
  g_test_add_func ("/row-stream/reads-alike", test_stream_reads_alike);
  g_test_add_func ("/row-stream/will-not-change-its-mind", test_stream_will_not_change_its_mind);
  return g_test_run ();
}
