/* Random edits, undos, saves and reopenings lose no run, and each run can be trained again, to the
 * bit, from what it records. With -m thorough there are many more seeds. */

#include "driving.h"

#include "settings/json.h"

#define N_DEEDS 70

typedef struct
{
  GRand *random;
  TsDocument *document;
  char *path;

  /* The weights that each run had when it last trained, and the runs that were deleted. */
  GHashTable *trained;
  GHashTable *deleted;
} Session;

static guint
roll (Session *session, guint n)
{
  return (guint) g_rand_int_range (session->random, 0, (gint32) n);
}

static TsRunRecord *
pick_run (Session *session)
{
  guint n = count_runs (session->document);

  return n > 0 ? get_run (session->document, roll (session, n)) : NULL;
}

static void
advance_to (TsTraining *training, gint64 epoch)
{
  while (ts_training_get_epoch (training) < epoch && ts_training_advance (training, epoch))
    continue;
}

static void
repeat_change (TsTraining *training, const json_t *change)
{
  const json_t *values = json_object_get (change, "settings");
  TsSettings settings;

  if (values == NULL)
    {
      ts_training_set_weight (training, json_integer_value (json_object_get (change, "weight")),
                              (float) json_number_value (json_object_get (change, "value")));
      return;
    }
  g_assert_true (ts_settings_from_json (&settings, values, NULL, NULL));
  ts_training_apply_settings (training, &settings);
}

/* More epochs leave no mark where they change nothing else. */
static void
make_room (TsTraining *training, gint64 epoch)
{
  TsSettings settings = *ts_training_get_settings (training);

  if (settings.epochs >= epoch)
    return;

  g_assert_cmpint (settings.schedule, ==, TS_SCHEDULE_CONSTANT);
  settings.epochs = (int) epoch;
  ts_training_apply_settings (training, &settings);
}

/* Everything is made anew: the data, the encoder and, unless they were typed, the start weights. */
static void
assert_reproduces (const TsSnapshot *run)
{
  const GArray *marks = run->history->marks;
  TsOptions options = { .settings = run->start->settings };
  g_autoptr (TsData) data = ts_data_load (run->origin->source, &run->origin->options, NULL, NULL);
  g_autoptr (TsTraining) training = NULL;
  g_autoptr (TsSnapshot) again = NULL;

  options.settings.given = G_MAXUINT64;
  training = ts_training_prepare_from (data, &options, NULL, run->start, NULL, NULL);
  for (guint i = 0; i <= marks->len; i++)
    {
      gint64 epoch = i < marks->len ? g_array_index (marks, TsMark, i).epoch : run->epoch;

      if (i < marks->len)
        g_test_message ("%ld: %s", (long) epoch, g_array_index (marks, TsMark, i).label);
      make_room (training, epoch);
      advance_to (training, epoch);
      if (i < marks->len)
        repeat_change (training, g_array_index (marks, TsMark, i).change);
    }

  again = ts_training_take_snapshot (training, FALSE);
  g_assert_cmpint (again->epoch, ==, run->epoch);
  ts_assert_same_weights (again, run);
}

static void
check (Session *session)
{
  GHashTableIter iter;
  TsRunRecord *run;
  GBytes *weights;

  settle (session->document);
  run = ts_document_get_run (session->document);
  if (run != NULL && ts_run_record_has_trained (run))
    g_hash_table_insert (session->trained, g_object_ref (run),
                         g_bytes_ref (run->snapshot->model->weight_bytes));

  g_hash_table_iter_init (&iter, session->trained);
  while (g_hash_table_iter_next (&iter, (gpointer *) &run, (gpointer *) &weights))
    {
      g_assert_true (run->number > 0 || g_hash_table_contains (session->deleted, run));
      g_assert_true (g_bytes_equal (run->snapshot->model->weight_bytes, weights));
    }
}

static void
change_option (Session *session)
{
  static const char *const changes[][2] = {
    { "rate", "0.01" },       { "rate", "0.2" },
    { "rate", "" },           { "hidden", "3" },
    { "hidden", "4,2" },      { "lambda", "0.5" },
    { "batch", "7" },         { "optimizer", "momentum" },
    { "epochs", "9" },        { "draw", "2" },
    { "test", "0.3" },        { "dropout", "0.1" },
    { "ignore", "x1" },       { "ignore", "" },
    { "noise", "0.3" },       { "target", "nothing" },
    { "activation", "relu" }, { "schedule", "constant" },
  };
  guint which = roll (session, G_N_ELEMENTS (changes));

  g_test_message ("%s %s", changes[which][0], changes[which][1]);
  ts_document_set_option (session->document, changes[which][0], changes[which][1], NULL);
}

/* Playing is waited for, so that a seed always gives the same runs. */
static void
train_some (Session *session)
{
  settle (session->document);
  if (roll (session, 2) == 0 && ts_document_get_epoch (session->document) < 20)
    ts_document_set_playing (session->document, TRUE);
  else
    ts_document_step (session->document);
  check (session);
}

static void
go_back_in_time (Session *session)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (session->document);

  if (snapshot != NULL && snapshot->epoch > 1)
    ts_document_show_checkpoint (
        session->document, ts_snapshot_find_checkpoint (snapshot, roll (session, snapshot->epoch)));
}

static void
type_weight (Session *session)
{
  ts_document_set_weight (session->document, roll (session, 3), (float) roll (session, 9) / 4);
}

static void
draw (Session *session)
{
  TsDocument *document = session->document;
  TsSketch *sketch;

  settle (document);
  if (ts_document_get_dataset (document) != NULL)
    ts_boundary_unref (begin_drawing (document));
  sketch = ts_document_get_sketch (document);
  if (sketch == NULL)
    return;

  if (roll (session, 6) == 0)
    ts_sketch_erase_all (sketch);
  else
    ts_sketch_add (sketch, (TsSpot){ (float) g_rand_double (session->random), 0.5F },
                   ts_sketch_get_classes (sketch)[roll (session, 2)]);
  ts_document_end_stroke (document);
}

static void
reset (Session *session)
{
  ts_document_reset (session->document);
}

static void
undo (Session *session)
{
  ts_document_undo (session->document);
}

static void
redo (Session *session)
{
  ts_document_redo (session->document);
}

static void
handle_run (Session *session)
{
  TsRunRecord *run = pick_run (session);
  guint deed = roll (session, 4);

  if (run != NULL && deed == 0)
    {
      g_hash_table_add (session->deleted, g_object_ref (run));
      ts_document_delete_runs (session->document, &run, 1);
    }
  else if (run != NULL && deed == 1)
    ts_document_rename_run (session->document, run, "名字 \"x\"");
  else if (run != NULL)
    ts_document_show_run (session->document, run);
}

static void
save_and_reopen (Session *session)
{
  TsDocument *before = session->document;
  TsDocument *after;

  settle (before);
  if (ts_document_get_chosen_run (before) == NULL)
    return;

  save (before, session->path);
  after = open_model (session->path);
  g_assert_true (g_bytes_equal (ts_document_get_chosen_model (before)->weight_bytes,
                                ts_document_get_chosen_model (after)->weight_bytes));
  if (count_runs (before) > 0)
    g_assert_cmpuint (count_runs (after), ==, count_runs (before));
  if (ts_document_get_run (before) != NULL)
    g_assert_cmpint (
        ts_settings_compare (ts_document_get_settings (before), ts_document_get_settings (after)),
        ==, TS_EFFECT_NONE);

  g_hash_table_remove_all (session->trained);
  for (guint i = 0; i < count_runs (before); i++)
    {
      TsRunRecord *run = get_run (after, i);

      g_assert_cmpstr (run->name, ==, get_run (before, i)->name);
      ts_test_assert_same_history (run->snapshot->history, get_run (before, i)->snapshot->history);
      assert_reproduces (run->snapshot);
      g_hash_table_insert (session->trained, g_object_ref (run),
                           g_bytes_ref (get_run (before, i)->snapshot->model->weight_bytes));
    }
  g_assert_finalize_object (before);
  session->document = after;
}

static void
test_random_edits (gconstpointer seed)
{
  static void (*const deeds[]) (Session *) = {
    change_option,   change_option, change_option, train_some, train_some, train_some, train_some,
    go_back_in_time, type_weight,   draw,          reset,      undo,       undo,       redo,
    handle_run,      handle_run,    check,         check,
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autofree char *path = ts_test_scratch_path ("random.theta", NULL);
  g_autoptr (GHashTable) trained =
      g_hash_table_new_full (NULL, NULL, g_object_unref, (GDestroyNotify) g_bytes_unref);
  g_autoptr (GHashTable) deleted = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  Session session = {
    random,  open_document ("sample:moons", "--rows 60 --hidden 4 --epochs 6 --threads 1"),
    path,    trained,
    deleted,
  };

  for (int i = 1; i <= N_DEEDS; i++)
    {
      guint deed = roll (&session, G_N_ELEMENTS (deeds));

      g_test_message ("deed %u", deed);
      deeds[deed](&session);
      if (i % (N_DEEDS / 2) == 0)
        {
          check (&session);
          save_and_reopen (&session);
        }
    }
  close_document (session.document);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint seed = 1; seed <= (g_test_thorough () ? 2000 : 40); seed++)
    {
      g_autofree char *name = g_strdup_printf ("/random-edits/%u", seed);

      g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_random_edits);
    }
  return g_test_run ();
}
