/* What people read follows their language. What programs read does not. */

#include "support/support.h"

static TsTestResult
run_in (const char *language, const char *arguments)
{
  ts_test_set_language (language);
  return ts_test_run_cli ("%s", arguments);
}

static void
assert_answer_holds (const char *arguments, const char *text)
{
  g_auto (TsTestResult) result = run_in ("zh_CN", arguments);
  g_autofree char *answer = g_strconcat (result.out, result.err, NULL);

  if (strstr (answer, text) == NULL)
    g_error ("%s answered without %s:\n%s", arguments, text, answer);
}

static char *
train_model (const char *language, const char *name)
{
  char *model = ts_test_scratch_path (name, NULL);
  g_autofree char *arguments = g_strdup_printf ("train sample:penguins --epochs 3 -o '%s'", model);
  g_auto (TsTestResult) result = run_in (language, arguments);

  g_assert_cmpint (result.status, ==, 0);
  return model;
}

static void
test_answers_in_chinese (void)
{
  g_autofree char *model = train_model ("", "explained.theta");
  g_autofree char *explain = g_strdup_printf ("explain '%s' sample:penguins --row 1", model);

  assert_answer_holds ("--help", "用表格训练网络");
  assert_answer_holds ("train --help", "各隐层的神经元数");
  assert_answer_holds ("train sample:xor --epochs 1", "梯度校验");
  assert_answer_holds ("train sample:xor --rate x", "不是 rate 的有效值");
  assert_answer_holds ("inspect sample:iris", "分类，3 个类别");
  assert_answer_holds (explain, "反向传播：输出层");
}

static void
test_html_in_chinese (void)
{
  g_autofree char *model = train_model ("", "reported.theta");
  g_autofree char *path = ts_test_scratch_path ("report.html", NULL);
  g_autofree char *arguments = g_strdup_printf ("report '%s' sample:penguins -o '%s'", model, path);
  g_auto (TsTestResult) result = run_in ("zh_CN", arguments);
  g_autofree char *html = ts_test_read_file (path);

  g_assert_cmpint (result.status, ==, 0);
  g_assert_nonnull (strstr (html, "<html lang=\"zh-CN\">"));
  g_assert_nonnull (strstr (html, "<h2>结论</h2>"));
}

static void
test_report_stays (void)
{
  const char *arguments = "train sample:penguins --epochs 3 --json";
  g_auto (TsTestResult) english = run_in ("", arguments);
  g_auto (TsTestResult) chinese = run_in ("zh_CN", arguments);
  g_autoptr (json_t) expected = json_loads (english.out, 0, NULL);
  g_autoptr (json_t) report = json_loads (chinese.out, 0, NULL);

  g_assert_cmpint (json_object_del (expected, "seconds"), ==, 0);
  g_assert_cmpint (json_object_del (report, "seconds"), ==, 0);
  g_assert_true (json_equal (report, expected));
}

static char *
use_model (const char *language, const char *command, const char *model, const char *options)
{
  g_autofree char *arguments =
      g_strdup_printf ("%s '%s' sample:penguins %s", command, model, options);
  g_auto (TsTestResult) result = run_in (language, arguments);

  g_assert_cmpint (result.status, ==, 0);
  g_assert_cmpstr (result.out, !=, "");
  return g_steal_pointer (&result.out);
}

/* The same name in a file of the user's is left as it is. */
static void
test_columns_of_samples (void)
{
  g_autofree char *sample = train_model ("", "sample.theta");
  g_autofree char *table = ts_test_scratch_path ("own.csv", "island,species\n1,a\n2,b\n3,a\n4,b\n");
  g_autofree char *own = ts_test_scratch_path ("own.theta", NULL);
  g_autoptr (json_t) report =
      ts_test_run_cli_json ("train '%s' --epochs 1 --json -o '%s'", table, own);
  g_autofree char *of_sample = g_strdup_printf ("explain '%s' sample:penguins --row 1", sample);
  g_autofree char *of_own = g_strdup_printf ("explain '%s' '%s' --row 1", own, table);

  assert_answer_holds (of_sample, "岛屿");
  assert_answer_holds (of_own, "island");
}

static void
test_results_stay (void)
{
  static const char *const uses[][2] = {
    { "predict", "--keep sex" },
    { "evaluate", "--json --importance" },
    { "explain", "--json --row 4" },
  };
  g_autofree char *english_model = train_model ("", "english.theta");
  g_autofree char *chinese_model = train_model ("zh_CN", "chinese.theta");

  for (gsize i = 0; i < G_N_ELEMENTS (uses); i++)
    {
      g_autofree char *english = use_model ("", uses[i][0], english_model, uses[i][1]);
      g_autofree char *chinese = use_model ("zh_CN", uses[i][0], chinese_model, uses[i][1]);

      g_assert_cmpstr (chinese, ==, english);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/language/answers-in-chinese", test_answers_in_chinese);
  g_test_add_func ("/language/html-in-chinese", test_html_in_chinese);
  g_test_add_func ("/language/report-stays", test_report_stays);
  g_test_add_func ("/language/results-stay", test_results_stay);
  g_test_add_func ("/language/columns-of-samples", test_columns_of_samples);
  return g_test_run ();
}
