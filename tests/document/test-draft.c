#include "driving.h"

#include "document/draft.h"

#include <signal.h>

#define XOR "--recipe standard-bp --hidden 2 --epochs 40"

static guint
count_orphans (void)
{
  g_autoptr (GPtrArray) orphans = ts_orphans_find ();

  return orphans->len;
}

static gboolean
has_written_draft (void)
{
  g_autofree char *folder =
      g_build_filename (g_get_user_state_dir (), "thetascope", "drafts", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, ".theta"))
      return TRUE;
  return FALSE;
}

static TsDocument *
recover (TsDraft **draft)
{
  g_autoptr (GPtrArray) orphans = ts_orphans_find ();
  TsDocument *document = ts_document_new ();

  g_assert_cmpuint (orphans->len, ==, 1);
  *draft = ts_draft_new (document);
  ts_draft_recover (*draft, g_ptr_array_steal_index (orphans, 0));
  settle (document);
  return document;
}

static void
train_until_killed (void)
{
  TsDocument *document = open_document ("sample:xor", XOR);

  ts_draft_new (document);
  train (document);
  set_option (document, "hidden", "3");
  set_option (document, "epochs", "100000000");
  ts_document_set_pace (document, 1000);
  ts_document_set_playing (document, TRUE);
  while (!has_written_draft ())
    g_main_context_iteration (NULL, TRUE);

  /* No other window is offered the draft of one that is open. */
  g_assert_cmpuint (count_orphans (), ==, 0);
  raise (SIGKILL);
}

static void
test_survives_a_kill (void)
{
  TsDocument *document;
  TsDraft *draft;

  if (g_test_subprocess ())
    train_until_killed ();
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_failed ();
  g_test_trap_assert_stderr ("");

  document = recover (&draft);
  g_assert_cmpint (get_run (document, 0)->snapshot->epoch, ==, 40);
  g_assert_cmpfloat (ts_document_get_settings (document)->hidden.values[0], ==, 3);
  g_assert_true (ts_document_is_modified (document));
  g_assert_null (ts_document_get_path (document));
  g_assert_cmpuint (count_orphans (), ==, 0);
  g_assert_true (has_written_draft ());

  ts_draft_free (draft);
  g_assert_false (has_written_draft ());
  close_document (document);
}

static void
test_remembers_its_file (void)
{
  g_autofree char *path = ts_test_scratch_path ("named.theta", NULL);
  TsDocument *document = open_document ("sample:xor", XOR);
  TsDraft *draft = ts_draft_new (document);

  train (document);
  save (document, path);
  train (document);
  ts_draft_leave (draft);
  close_document (document);

  document = recover (&draft);
  g_assert_cmpint (ts_document_get_epoch (document), ==, 80);
  g_assert_cmpstr (ts_document_get_path (document), ==, path);
  g_assert_true (ts_document_has_unsaved_work (document));
  save (document, path);
  g_assert_false (has_written_draft ());
  ts_draft_free (draft);
  close_document (document);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/draft/survives-a-kill", test_survives_a_kill);
  g_test_add_func ("/draft/remembers-its-file", test_remembers_its_file);
  return g_test_run ();
}
