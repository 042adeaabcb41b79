#include "model/predict.h"

#include "support/wire.h"

/* The chance of the second class is the sigmoid of x. */
static TsSnapshot *
wire_classifier (void)
{
  return ts_test_wire ("x,y\n-1,=no\n1,\"yes, really\"\n", "[[0, 1]]", "");
}

/* Returns what the output holds afterwards; before, it holds "old". */
static char *
predict (const TsSnapshot *run, const char *table, const char *keep, TsJob *job, GError **error)
{
  g_autofree char *input = ts_test_scratch_path ("input.csv", table);
  g_autofree char *output = ts_test_scratch_path ("output.csv", "old");
  g_autoptr (TsSource) source = ts_source_new (input);
  g_autoptr (TsPredicted) predicted = ts_predict_file (
      run->model, source, &(TsDataOptions){ 0 }, &(TsPredictOptions){ keep }, output, job, error);

  g_assert_true ((predicted == NULL) == (error != NULL));
  return ts_test_read_file (output);
}

static void
test_classes (void)
{
  g_autoptr (TsSnapshot) run = wire_classifier ();
  g_autofree char *csv =
      predict (run, "note,X,id\n@a,0,007\n\"b,c\",-200,-8\n", "ID,1", NULL, NULL);

  g_assert_cmpstr (csv, ==,
                   "id,note,prediction,p_=no,\"p_yes, really\"\n"
                   "007,'@a,\"yes, really\",0.5,0.5\n"
                   "-8,\"b,c\",'=no,1,0\n");
}

static void
test_regression (void)
{
  g_autoptr (TsSnapshot) one = ts_test_wire ("x,y\n1,0.5\n2,1.5\n", "[[1, 0.33333333]]", "");
  g_autoptr (TsSnapshot) two =
      ts_test_wire ("x,u,v\n1,0.5,2\n2,1.5,3\n", "[[1, 2], [0, -1]]", "--target u,v");
  g_autofree char *first = predict (one, "x\n1\n", NULL, NULL, NULL);
  g_autofree char *second = predict (two, "x\n3\n", NULL, NULL, NULL);

  g_assert_cmpstr (first, ==, "prediction\n1.333333\n");
  g_assert_cmpstr (second, ==, "u,v\n7,-3\n");
}

static void
test_large_close_targets (void)
{
  g_autoptr (TsSnapshot) run = ts_test_wire ("x,y\n-1,1700000010\n1,1700000012\n", "[[0.25, 0]]",
                                             "--scale yes --task regress");
  g_autofree char *csv = predict (run, "x\n0\n", NULL, NULL, NULL);

  g_assert_cmpstr (csv, ==, "prediction\n1700000011.25\n");
}

static void
test_many_blocks (void)
{
  g_autoptr (TsSnapshot) run = ts_test_wire ("x,y\n1,0.5\n2,1.5\n", "[[0, 2]]", "");
  g_autoptr (GString) table = g_string_new ("x\n");
  g_autoptr (GString) expected = g_string_new ("x,prediction\n");
  g_autofree char *csv = NULL;

  for (int i = 0; i < 400000; i++)
    {
      g_string_append_printf (table, "%d\n", i);
      g_string_append_printf (expected, "%d,%d\n", i, 2 * i);
    }
  csv = predict (run, table->str, "x", NULL, NULL);
  g_assert_true (g_str_equal (csv, expected->str));
}

static void
test_failure_keeps_old_file (void)
{
  const char *cases[][2] = {
    { "other\n1\n", NULL },
    { "x\n1\n", "absent" },
    { "x,z\n1,2\n3,4\n5,\"never closed\n", NULL },
  };
  g_autoptr (TsSnapshot) run = wire_classifier ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *csv = predict (run, cases[i][0], cases[i][1], NULL, &error);

      g_assert_nonnull (error);
      g_assert_cmpstr (csv, ==, "old");
    }
}

static void
test_cancel (void)
{
  g_autoptr (TsSnapshot) run = wire_classifier ();
  g_autoptr (TsJob) job = ts_job_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *csv = NULL;

  ts_job_cancel (job);
  csv = predict (run, "x\n1\n", NULL, job, &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpstr (csv, ==, "old");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/predict/classes", test_classes);
  g_test_add_func ("/predict/regression", test_regression);
  g_test_add_func ("/predict/large-close-targets", test_large_close_targets);
  g_test_add_func ("/predict/many-blocks", test_many_blocks);
  g_test_add_func ("/predict/failure-keeps-old-file", test_failure_keeps_old_file);
  g_test_add_func ("/predict/cancel", test_cancel);
  return g_test_run ();
}
