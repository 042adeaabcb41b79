#include "base/worker.h"
#include "lesson/course.h"
#include "lesson/guide.h"
#include "lesson/handout.h"
#include "lesson/outline.h"
#include "lesson/terms.h"
#include "run/run.h"
#include "support/support.h"

#define HEAD "Title = T\n[Step]\n"
#define AND HEAD "Data = sample:and\nSet = --recipe batch-descent\n"

static GStrv
list_names (TsNames which)
{
  return g_strsplit (which == TS_NAMES_BUTTONS ? "play" : "train network", " ", -1);
}

static TsLesson *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  TsLesson *lesson = ts_lesson_parse (text, strlen (text), list_names, &error);

  g_assert_no_error (error);
  return lesson;
}

static const TsLessonStep *
get_step (const TsLesson *lesson, guint index)
{
  return g_ptr_array_index (lesson->steps, index);
}

static GBytes *
read_built_in (const char *name)
{
  g_autofree char *file = g_strconcat (name, TS_LESSON_SUFFIX, NULL);
  char *text;
  gsize size;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "..", "data", "lessons", file, NULL), &text, &size, NULL));
  return g_bytes_new_take (text, size);
}

/* Opens @text in @document, and waits for the verdict on its first step. */
static TsGuideState
take (TsDocument *document, const char *text)
{
  g_autoptr (TsLesson) lesson = parse (text);
  g_autoptr (TsGuide) guide = ts_guide_new (document);

  ts_guide_open (guide, lesson);
  while (ts_guide_get_state (guide) == TS_GUIDE_PREPARING)
    g_main_context_iteration (NULL, TRUE);
  if (ts_document_get_failure (document) != NULL)
    g_assert_no_error (ts_document_get_failure (document)->error);
  return ts_guide_get_state (guide);
}

static void
test_text (void)
{
  static const char text[] = "\xef\xbb\xbf# A remark\r\nTitle[zh_CN] = 题\r\nTitle = T\r\n\r\n"
                             "[Step]\nText = One\n  two.\n\n\tThree\nText[zh] = 一，\n  二 x\n  y\n"
                             "Task[de] = Los\n";
  g_autoptr (TsLesson) english = parse (text);
  g_autoptr (TsLesson) chinese = NULL;

  g_assert_cmpstr (english->title, ==, "T");
  g_assert_cmpstr (get_step (english, 0)->text, ==, "One two.\n\nThree");
  g_assert_cmpstr (get_step (english, 0)->task, ==, "Los");

  g_setenv ("LANGUAGE", "zh_CN", TRUE);
  chinese = parse (text);
  g_setenv ("LANGUAGE", "", TRUE);
  g_assert_cmpstr (chinese->title, ==, "题");
  g_assert_cmpstr (get_step (chinese, 0)->text, ==, "一，二 x y");
}

static void
test_setups (void)
{
  g_autoptr (TsLesson) lesson = parse (AND "Weights = 1, 2 3\n[Step]\n[Step]\nSet = --rate 3\n"
                                           "[Step]\nData =\n  a,b\n  1,2\n");

  g_assert_true (get_step (lesson, 1)->setup == get_step (lesson, 0)->setup);
  g_assert_false (get_step (lesson, 1)->sets_up);
  g_assert_cmpint (get_step (lesson, 2)->setup->options.settings.recipe, ==,
                   TS_RECIPE_BATCH_DESCENT);
  g_assert_cmpfloat (get_step (lesson, 2)->setup->options.settings.rate, ==, 3);
  g_assert_null (get_step (lesson, 2)->setup->weights);
  g_assert_cmpuint (get_step (lesson, 3)->setup->options.settings.given, ==, 0);
  g_assert_cmpuint (g_bytes_get_size (get_step (lesson, 3)->setup->source->text), ==, 7);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "Line 1: A lesson needs" },
    { "[Step]", "Line 1: Give the lesson a Title" },
    { "Title = T\n[Stpe]", "Line 2: “Stpe”" },
    { HEAD "Text = a\nb\n", "Line 4: “b” is neither" },
    { HEAD "Text = \xff", "Line 3: Save the lesson as UTF-8" },
    { HEAD "Text = a\n\nText = b", "Line 5: This key was given already" },
    { HEAD "Run = ls", "Line 3: “Run”" },
    { HEAD "Set = --rate 1", "Line 3: Data must come" },
    { HEAD "Data = mine.csv", "Line 3: Data is a sample" },
    { HEAD "Data = sample:or\nSet = --rate", "Line 4: Give each option" },
    { HEAD "Data = sample:or\nSet = --rate fast", "Line 4: " },
    { HEAD "Data = sample:or\nSet = --test-data mine.csv", "Line 4: A lesson cannot read" },
    { HEAD "Data = sample:or\nSet = --thetas mine.json", "Line 4: Unknown option" },
    { HEAD "Do = set --labels mine.csv", "Line 3: A lesson cannot read" },
    { HEAD "Do = save", "Line 3: “save”" },
    { HEAD "Do = press save", "Line 3: “save”" },
    { HEAD "Do = train twice", "Line 3: Put each thing" },
    { AND "Weights = 1 nan", "Line 5: Weights are numbers" },
    { AND "Pace = 0", "Line 5: Pace is" },
    { HEAD "Show[de] = train", "Line 3: Only a text" },
    { HEAD "Show = kitchen", "Line 3: “kitchen”" },
    { HEAD "Until = cost", "Line 3: “cost” is not a comparison" },
    { HEAD "Until = price < 1", "Line 3: “price”" },
    { HEAD "Until = cost < low", "Line 3: Compare a number" },
    { HEAD "Until = stop < early", "Line 3: Compare a number" },
    { HEAD "Until = stopped = maybe", "Line 3: “maybe”" },
    { HEAD "Expect = showing = kitchen", "Line 3: “kitchen”" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (ts_lesson_parse (cases[i][0], strlen (cases[i][0]), list_names, &error));
      if (!g_str_has_prefix (error->message, cases[i][1]))
        g_error ("“%s” gave “%s”", cases[i][0], error->message);
    }
}

/* Any damage gives a lesson or a message, and nothing for the sanitizers. */
static void
test_damage (void)
{
  static const char whole[] =
      AND "Weights = 1 2 3\nPace = 2\nText[zh_CN] = 一\n  二\nShow = train\n"
          "Do = set --rate 1; weights 1 2; press play\n"
          "Until = cost < 1; hidden = 2\n[Step]\nData-Base64 = YSxiCg==\n";
  static const char marks[] = "\n =;[]'\"#<\\\xe4";
  g_autoptr (GRand) generator = g_rand_new_with_seed (1);

  for (int i = 0; i < 1500; i++)
    {
      g_autofree char *text = g_strdup (whole);
      g_autoptr (GError) error = NULL;
      g_autoptr (TsLesson) lesson = NULL;

      text[g_rand_int_range (generator, 0, sizeof whole - 1)] =
          marks[g_rand_int_range (generator, 0, sizeof marks)];
      lesson =
          ts_lesson_parse (text, g_rand_int_range (generator, 0, sizeof whole), list_names, &error);
      g_assert_true (lesson != NULL ? error == NULL : g_utf8_validate (error->message, -1, NULL));
    }
}

/* The unit computes OR, so on AND it has two of four rows right, each wrong one at a loss of 10. */
static void
test_claims (void)
{
  static const struct
  {
    const char *claims;
    TsGuideState state;
  } cases[] = {
    { "Until = training-score = 0.5; cost > 4.99; training-loss < 5.01", TS_GUIDE_DONE },
    { "Until = largest-weight = 20; unit-spread = 0; first-layer-change <= 0", TS_GUIDE_DONE },
    { "Until = hidden = 0; rate >= 1; optimizer != adam; stopped = no", TS_GUIDE_DONE },
    { "Until = epoch > 0", TS_GUIDE_WAITING },
    { "Until = rate < 1", TS_GUIDE_WAITING },
    { "Until = test-score != 1", TS_GUIDE_WAITING },
    { "Until = showing = train", TS_GUIDE_WAITING },
    { "Until = epoch = 0\nExpect = training-score = 1", TS_GUIDE_DIFFERENT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TsDocument) document = ts_document_new ();
      g_autofree char *text = g_strconcat (AND "Weights = -10 20 20\n", cases[i].claims, NULL);

      g_assert_cmpint (take (document, text), ==, cases[i].state);
    }
}

static void
assert_same_start (TsDocument *one, TsDocument *other)
{
  g_assert_true (g_bytes_equal (ts_document_get_model (one)->weight_bytes,
                                ts_document_get_model (other)->weight_bytes));
  g_assert_cmpfloat (ts_document_get_cost (one), ==, ts_document_get_cost (other));
  g_assert_cmpint (
      ts_settings_compare (ts_document_get_settings (one), ts_document_get_settings (other)), ==,
      TS_EFFECT_NONE);
}

static void
test_handout (void)
{
  static const char *const setups[] = {
    "Data = sample:moons\nSet = --noise 0.3 --rows 50 --recipe standard-bp --test 0.2",
    "Data = sample:xor",
    "Data =\n  a;b c;y\n  1,5;2;\"#x\n  z\"\n  2;1;[y]\n  3;0;[y]\n"
    "Set = --recipe batch-descent --ignore 'b c'\nWeights = 0.1 -1e-7",
    /* “甲,乙” in GB18030, and two rows. */
    "Data-Base64 = vNcs0tIKMSwwCjIsMQo=\nSet = --encoding GB18030 --recipe perceptron",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (setups); i++)
    {
      g_autoptr (TsDocument) teacher = ts_document_new ();
      g_autoptr (TsDocument) student = ts_document_new ();
      g_autofree char *first = g_strconcat (HEAD, setups[i], NULL);
      g_autofree char *text = NULL;
      g_autoptr (GError) error = NULL;

      g_assert_cmpint (take (teacher, first), ==, TS_GUIDE_DONE);
      text = ts_handout_format (&(TsHandout){ (char *) "T", (char *) "# Do\nData = x", (char *) "",
                                              ts_document_get_dataset (teacher),
                                              ts_document_get_model (teacher),
                                              *ts_document_get_settings (teacher) },
                                NULL, &error);
      g_assert_no_error (error);
      g_assert_cmpint (take (student, text), ==, TS_GUIDE_DONE);
      assert_same_start (teacher, student);
    }
}

static void
test_translated (void)
{
  for (int i = 0; ts_course_names[i] != NULL; i++)
    {
      g_autoptr (GBytes) bytes = read_built_in (ts_course_names[i]);
      int line;
      g_autoptr (GPtrArray) entries =
          ts_outline_parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &line, NULL);

      for (guint j = 0; j < entries->len; j++)
        {
          const TsEntry *entry = entries->pdata[j];
          const TsEntry *next = entries->pdata[MIN (j + 1, entries->len - 1)];
          g_autofree char *text = NULL;

          if (entry->language != NULL
              || !g_regex_match_simple ("^(Title|Summary|Text|Task|Result)$", entry->key, 0, 0))
            continue;
          g_assert_cmpstr (next->key, ==, entry->key);
          g_assert_cmpstr (next->language, ==, "zh_CN");
          text = ts_outline_reflow (next->value->str);
          g_assert_false (g_regex_match_simple ("[。，；：？！] ", text, 0, 0));
        }
    }
}

static void
test_terms (void)
{
  g_assert_cmpstr (ts_term_for_caption ("Validation accuracy")->word, ==, "Validation");
  g_assert_cmpstr (ts_term_for_caption ("Epochs")->word, ==, "Epoch");
  g_assert_cmpstr (ts_term_for_caption ("Training accuracy")->word, ==, "Accuracy");
  g_assert_null (ts_term_for_caption ("Cost of a miss"));
  g_assert_null (ts_term_for_caption ("Testing"));
  g_assert_null (ts_term_for_caption (""));
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lesson/text", test_text);
  g_test_add_func ("/lesson/setups", test_setups);
  g_test_add_func ("/lesson/refusals", test_refusals);
  g_test_add_func ("/lesson/damage", test_damage);
  g_test_add_func ("/lesson/translated", test_translated);
  g_test_add_func ("/lesson/terms", test_terms);
  g_test_add_func ("/lesson/claims", test_claims);
  g_test_add_func ("/lesson/handout", test_handout);
  status = g_test_run ();
  ts_worker_join_all ();
  ts_run_join_all ();
  return status;
}
