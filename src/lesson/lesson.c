#include "lesson/lesson.h"

#include "document/player.h"
#include "lesson/outline.h"
#include "table/samples.h"

#include <glib/gi18n.h>
#include <math.h>

/* In characters. The window cuts the middle out of a label that is much longer. */
#define LONGEST_TEXT 3500

typedef struct
{
  TsLesson *lesson;
  TsLessonStep *step; /* NULL before the first */
  TsNamesFunc list_names;
  GHashTable *seen;  /* the section's keys, with their languages */
  GHashTable *ranks; /* of the language that each text is in so far */
} Reader;

static void
free_move (gpointer data)
{
  TsMove *move = data;

  g_strfreev (move->words);
  g_clear_pointer (&move->weights, g_bytes_unref);
  g_free (move);
}

static void
free_step (gpointer data)
{
  TsLessonStep *step = data;

  if (step->sets_up)
    {
      g_clear_pointer (&step->setup->source, ts_source_unref);
      ts_options_clear (&step->setup->options);
      g_clear_pointer (&step->setup->weights, g_bytes_unref);
      g_free (step->setup);
    }
  g_free (step->text);
  g_free (step->task);
  g_free (step->result);
  g_ptr_array_unref (step->show);
  g_ptr_array_unref (step->point);
  g_ptr_array_unref (step->moves);
  g_ptr_array_unref (step->until);
  g_ptr_array_unref (step->expect);
  g_free (step);
}

static void
clear_lesson (gpointer data)
{
  TsLesson *lesson = data;

  g_free (lesson->name);
  g_free (lesson->title);
  g_free (lesson->summary);
  g_ptr_array_unref (lesson->steps);
}

TS_DEFINE_COUNTED (TsLesson, ts_lesson, clear_lesson)

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, TS_LESSON_ERROR, 0, message);
  return FALSE;
}

/* Keeps the text in the language that the user likes best, and else the untranslated one. */
static gboolean
read_text (Reader *reader, char **text, const TsEntry *entry, GError **error)
{
  const char *const *languages = g_get_language_names ();
  const char *language = entry->language != NULL ? entry->language : "C";
  guint rank = 0;

  if (g_utf8_strlen (entry->value->str, -1) > LONGEST_TEXT)
    return refuse (error, _ ("This text is too long. Spread it over several steps."));

  while (languages[rank] != NULL && !g_str_equal (languages[rank], language))
    rank++;
  if (*text == NULL || rank < GPOINTER_TO_UINT (g_hash_table_lookup (reader->ranks, text)))
    {
      g_free (*text);
      *text = ts_outline_reflow (entry->value->str);
      g_hash_table_insert (reader->ranks, text, GUINT_TO_POINTER (rank));
    }
  return TRUE;
}

static gboolean
check_name (Reader *reader, TsNames which, const char *name, GError **error)
{
  g_auto (GStrv) names = reader->list_names (which);
  g_autofree char *known = g_strjoinv (", ", names);

  return g_strv_contains ((const char *const *) names, name)
         || ts_outline_refuse_word (name, known, error);
}

/* Applies words such as “--rate”, “0.1” to @options. */
static gboolean
apply_options (TsOptions *options, char **words, GError **error)
{
  for (; words[0] != NULL; words += 2)
    {
      if (!g_str_has_prefix (words[0], "--") || words[1] == NULL)
        return refuse (error, _ ("Give each option with its value, as in “--rate 0.1”."));
      for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
        if (ts_data_option_names_file (option)
            && g_str_equal (words[0] + 2, ts_data_option_get_spec (option)->name))
          return refuse (error, _ ("A lesson cannot read other files."));
      if (!ts_options_edit (options, words[0] + 2, words[1], error))
        return FALSE;
    }
  return TRUE;
}

TsSource *
ts_lesson_create_source (const char *title, GBytes *table, const TsDataOptions *options)
{
  TsSource *source = ts_source_new_for_text (title, table);

  /* Other text is taken to be UTF-8, whatever the options say. */
  source->copies_file = options->values[TS_DATA_OPTION_ENCODING] != NULL;
  return source;
}

static gboolean
read_weights (const char *text, GBytes **weights, GError **error)
{
  static const char gaps[] = " \t\n,";
  g_autoptr (GByteArray) array = g_byte_array_new ();

  for (text += strspn (text, gaps); *text != '\0'; text += strspn (text, gaps))
    {
      char *end;
      float weight = (float) g_ascii_strtod (text, &end);

      if (end == text || !isfinite (weight))
        return refuse (error, _ ("Weights are numbers, with spaces or commas between them."));
      g_byte_array_append (array, (const guint8 *) &weight, sizeof weight);
      text = end;
    }
  *weights = g_byte_array_free_to_bytes (g_steal_pointer (&array));
  return TRUE;
}

static gboolean
read_move (Reader *reader, const char *text, GError **error)
{
  static const char *const verbs[] = { "set",  "weights", "train", "best",
                                       "show", "press",   "sweep", NULL };
  g_autofree char *known = g_strjoinv (", ", (GStrv) verbs);
  g_auto (GStrv) words = NULL;
  g_auto (TsOptions) scratch = { 0 };
  TsMove *move = g_new0 (TsMove, 1);

  g_ptr_array_add (reader->step->moves, move);
  if (!g_shell_parse_argv (text, NULL, &words, error))
    return FALSE;
  while (!g_str_equal (verbs[move->kind], words[0]))
    if (verbs[++move->kind] == NULL)
      return ts_outline_refuse_word (words[0], known, error);

  move->words = g_strdupv (words + 1);
  ts_options_init (&scratch);
  if (move->kind == TS_MOVE_SET)
    return apply_options (&scratch, move->words, error);
  if (move->kind == TS_MOVE_WEIGHTS)
    return read_weights (text + strlen (words[0]), &move->weights, error);
  if (g_strv_length (move->words) != (move->kind >= TS_MOVE_SHOW))
    return refuse (error,
                   _ ("Put each thing to do on a line of its own. Only “show”, “press” and “sweep” "
                      "are followed by a name."));
  if (move->kind == TS_MOVE_SWEEP)
    return ts_sweep_parse_setting (words[1], &(TsSetting){ 0 }, error);
  return move->kind < TS_MOVE_SHOW
         || check_name (reader, move->kind == TS_MOVE_SHOW ? TS_NAMES_PLACES : TS_NAMES_BUTTONS,
                        words[1], error);
}

static gboolean
read_item (Reader *reader, GPtrArray *list, const char *text, GError **error)
{
  TsLessonStep *step = reader->step;
  TsClaim *claim;

  if (list == step->moves)
    return read_move (reader, text, error);
  if (list == step->show || list == step->point)
    {
      g_ptr_array_add (list, g_strdup (text));
      return check_name (reader, list == step->show ? TS_NAMES_PLACES : TS_NAMES_CONTROLS, text,
                         error);
    }

  claim = ts_claim_parse (text, error);
  if (claim == NULL)
    return FALSE;
  g_ptr_array_add (list, claim);
  return ts_claim_get_place (claim) == NULL
         || check_name (reader, TS_NAMES_PLACES, claim->word, error);
}

static gboolean
read_list (Reader *reader, GPtrArray *list, const char *value, GError **error)
{
  g_auto (GStrv) items = g_strsplit_set (value, ";\n", -1);

  if (g_utf8_strlen (value, -1) > LONGEST_TEXT)
    return refuse (error, _ ("This text is too long. Spread it over several steps."));
  for (int i = 0; items[i] != NULL; i++)
    if (*g_strstrip (items[i]) != '\0' && !read_item (reader, list, items[i], error))
      return FALSE;
  return TRUE;
}

/* Gives the step a setup of its own, which begins as a copy of @before unless that is NULL. */
static TsSetup *
add_setup (TsLessonStep *step, const TsSetup *before)
{
  TsSetup *setup = step->setup = g_new0 (TsSetup, 1);

  step->sets_up = TRUE;
  setup->opens = before == NULL;
  setup->pace = before != NULL ? before->pace : TS_PACE_AUTOMATIC;
  ts_options_init (&setup->options);
  if (before != NULL)
    {
      setup->source = ts_source_ref (before->source);
      setup->options.settings = before->options.settings;
      ts_data_options_copy (&setup->options.data, &before->options.data);
    }
  return setup;
}

static gboolean
read_data (Reader *reader, char *value, gboolean encoded, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  gsize size = strlen (value);
  gpointer contents;

  if (reader->step->sets_up)
    return refuse (error, _ ("Data must come once in a step, before Set, Weights and Pace."));
  if (!encoded && strchr (value, '\n') == NULL)
    {
      if (ts_sample_find (g_strchomp (value)) == NULL)
        return refuse (error, _ ("Data is a sample, such as sample:xor, or a table on the indented "
                                 "lines below."));
      add_setup (reader->step, NULL)->source = ts_source_new (value);
      return TRUE;
    }

  contents = encoded ? (gpointer) g_base64_decode (value, &size) : g_strdup (value);
  bytes = g_bytes_new_take (contents, size);
  add_setup (reader->step, NULL)->source = ts_source_new_for_text (reader->lesson->title, bytes);
  return TRUE;
}

static gboolean
read_setup (TsLessonStep *step, const char *key, char *value, GError **error)
{
  g_auto (GStrv) words = NULL;
  TsSetup *setup;
  char *end;

  if (step->setup == NULL)
    return refuse (error, _ ("Data must come once in a step, before Set, Weights and Pace."));

  setup = step->sets_up ? step->setup : add_setup (step, step->setup);
  if (g_str_equal (key, "Weights"))
    return read_weights (value, &setup->weights, error);
  if (g_str_equal (key, "Set"))
    return *value == '\0'
           || (g_shell_parse_argv (value, NULL, &words, error)
               && apply_options (&setup->options, words, error));

  setup->pace = g_ascii_strtod (g_strchomp (value), &end);
  if (g_str_equal (value, "max"))
    setup->pace = TS_PACE_UNLIMITED;
  else if (*end != '\0' || !isfinite (setup->pace) || setup->pace <= 0)
    return refuse (error, _ ("Pace is a number of epochs a second, or max."));
  return TRUE;
}

static gboolean
read_step_entry (Reader *reader, const TsEntry *entry, GError **error)
{
  static const char *const keys[] = { "Text", "Task",    "Result", "Show", "Point",
                                      "Do",   "Until",   "Expect", "Data", "Data-Base64",
                                      "Set",  "Weights", "Pace",   NULL };
  TsLessonStep *step = reader->step;
  char **texts[] = { &step->text, &step->task, &step->result };
  GPtrArray *lists[] = { step->show, step->point, step->moves, step->until, step->expect };
  g_autofree char *known = g_strjoinv (", ", (GStrv) keys);
  gsize index = 0;

  while (!g_str_equal (keys[index], entry->key))
    if (keys[++index] == NULL)
      return ts_outline_refuse_word (entry->key, known, error);

  if (index < G_N_ELEMENTS (texts))
    return read_text (reader, texts[index], entry, error);
  if (entry->language != NULL)
    return refuse (error, _ ("Only a text can have a translation."));
  if (index < G_N_ELEMENTS (texts) + G_N_ELEMENTS (lists))
    return read_list (reader, lists[index - G_N_ELEMENTS (texts)], entry->value->str, error);
  if (g_str_has_prefix (entry->key, "Data"))
    return read_data (reader, entry->value->str, !g_str_equal (entry->key, "Data"), error);
  return read_setup (step, entry->key, entry->value->str, error);
}

static gboolean
begin_step (Reader *reader, const char *heading, GError **error)
{
  TsLessonStep *step;

  if (!g_str_equal (heading, "Step"))
    return ts_outline_refuse_word (heading, "[Step]", error);
  if (reader->lesson->title == NULL)
    return refuse (error, _ ("Give the lesson a Title before its first step."));

  step = g_new0 (TsLessonStep, 1);
  step->setup = reader->step != NULL ? reader->step->setup : NULL;
  step->show = g_ptr_array_new_with_free_func (g_free);
  step->point = g_ptr_array_new_with_free_func (g_free);
  step->moves = g_ptr_array_new_with_free_func (free_move);
  step->until = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_claim_free);
  step->expect = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_claim_free);
  g_ptr_array_add (reader->lesson->steps, step);
  reader->step = step;
  g_hash_table_remove_all (reader->seen);
  return TRUE;
}

static gboolean
read_entry (Reader *reader, const TsEntry *entry, GError **error)
{
  if (entry->value == NULL)
    return begin_step (reader, entry->key, error);
  if (!g_hash_table_add (reader->seen, g_strjoin (" ", entry->key, entry->language, NULL)))
    return refuse (error, _ ("This key was given already. Is a [Step] missing above it?"));
  if (reader->step != NULL)
    return read_step_entry (reader, entry, error);
  if (g_str_equal (entry->key, "Title"))
    return read_text (reader, &reader->lesson->title, entry, error);
  if (g_str_equal (entry->key, "Summary"))
    return read_text (reader, &reader->lesson->summary, entry, error);
  return ts_outline_refuse_word (entry->key, "Title, Summary, [Step]", error);
}

/* So that a step looks the same however it is reached. */
static void
carry_views_on (GPtrArray *steps)
{
  for (guint i = 1; i < steps->len; i++)
    {
      TsLessonStep *step = steps->pdata[i], *before = steps->pdata[i - 1];

      if (step->show->len == 0)
        {
          g_ptr_array_unref (step->show);
          step->show = g_ptr_array_ref (before->show);
        }
    }
}

TsLesson *
ts_lesson_parse (const char *text, gsize size, TsNamesFunc list_names, GError **error)
{
  g_autoptr (TsLesson) lesson = g_atomic_rc_box_new0 (TsLesson);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);
  g_autoptr (GError) fault = NULL;
  Reader reader = { lesson, NULL, list_names, seen, ranks };
  int line = 1;
  g_autoptr (GPtrArray) entries = ts_outline_parse (text, size, &line, &fault);

  lesson->steps = g_ptr_array_new_with_free_func (free_step);
  for (guint i = 0; entries != NULL && i < entries->len && fault == NULL; i++)
    {
      const TsEntry *entry = g_ptr_array_index (entries, i);

      line = entry->line;
      read_entry (&reader, entry, &fault);
    }
  if (fault == NULL && lesson->steps->len == 0)
    refuse (&fault, _ ("A lesson needs at least one [Step]."));
  carry_views_on (lesson->steps);
  if (fault == NULL)
    return g_steal_pointer (&lesson);

  g_set_error (error, TS_LESSON_ERROR, 0, C_ ("in a lesson file", "Line %d: %s"), line,
               fault->message);
  return NULL;
}
