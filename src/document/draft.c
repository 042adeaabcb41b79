#include "document/draft.h"

#include "base/worker.h"
#include "model/file/model-file.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* Beside each draft lies a note of its title, its number of runs, and the path and version of the
 * file that it holds changes to. A window locks its note, and the lock ends with the process. */
#define NOTE_SUFFIX ".note"
#define NOTE_TYPE "(suayms)"

#define LEAST_WAIT G_TIME_SPAN_SECOND

/* It waits this many times as long as writing took, so that training is hardly slowed. */
#define WAIT_FACTOR 30

struct _TsDraft
{
  TsDocument *document;
  gulong handler;
  TsWorker *worker;
  char *stem;
  int lock; /* -1 while there are no files */
  guint64 written_revision;
  GTimeSpan wait;
  guint timeout;
  gboolean has_failed;
  TsOrphan *orphan; /* being opened */
  guint64 revision_before_orphan;
};

typedef struct
{
  TsProject *project;
  char *path;
  char *note;
  GTimeSpan duration;
} Request;

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "thetascope", "drafts", NULL);
}

static void
remove_files (const char *stem)
{
  g_autofree char *model = g_strconcat (stem, TS_MODEL_FILE_SUFFIX, NULL);
  g_autofree char *note = g_strconcat (stem, NOTE_SUFFIX, NULL);

  g_unlink (model);
  g_unlink (note);
}

/* -1 if another window holds it. */
static int
lock_note (const char *stem, int flags)
{
  g_autofree char *path = g_strconcat (stem, NOTE_SUFFIX, NULL);
  int lock = g_open (path, O_RDWR | O_CLOEXEC | flags, 0600);

  if (lock < 0 || flock (lock, LOCK_EX | LOCK_NB) == 0)
    return lock;
  close (lock);
  return -1;
}

static void
write_note (TsDraft *draft)
{
  TsDocument *document = draft->document;
  const TsSource *source = ts_document_get_chosen_run (document)->snapshot->origin->source;
  const char *path = ts_document_get_path (document);
  g_autofree char *folder = get_folder ();
  g_autofree char *title = path != NULL ? g_filename_display_basename (path)
                                        : g_strdup (source != NULL ? source->title : "");
  g_autoptr (GVariant) note = g_variant_ref_sink (
      g_variant_new ("(su^ayms)", title, g_list_model_get_n_items (ts_document_get_runs (document)),
                     path != NULL ? path : "", ts_document_get_version (document)));
  gsize size = g_variant_get_size (note);

  if (draft->lock < 0 && g_mkdir_with_parents (folder, 0700) == 0)
    draft->lock = lock_note (draft->stem, O_CREAT);

  /* The runs can be recovered without it, and a full disk is reported when they are written. */
  if (pwrite (draft->lock, g_variant_get_data (note), size, 0) < 0
      || ftruncate (draft->lock, (off_t) size) != 0)
    g_debug ("Could not write the note of a draft");
}

static Request *
create_request (TsDraft *draft)
{
  Request *request = g_new0 (Request, 1);

  write_note (draft);
  draft->written_revision = ts_document_get_revision (draft->document);
  request->project = ts_document_dup_project (draft->document);
  request->project->is_private = TRUE;
  request->path = g_strconcat (draft->stem, TS_MODEL_FILE_SUFFIX, NULL);
  request->note = g_strconcat (draft->stem, NOTE_SUFFIX, NULL);
  return request;
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_project_free (request->project);
  g_free (request->path);
  g_free (request->note);
  g_free (request);
}

static gpointer
write_draft (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  gint64 start = g_get_monotonic_time ();
  gboolean written = ts_project_write (request->project, request->path, job, error);

  request->duration = g_get_monotonic_time () - start;

  /* It was withdrawn too late to stop the writing. */
  if (!g_file_test (request->note, G_FILE_TEST_EXISTS) && ts_job_is_cancelled (job))
    g_unlink (request->path);
  return written ? request : NULL;
}

static void follow (TsDraft *draft);

static void
deliver (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  TsDraft *draft = owner;
  const Request *request = data;

  draft->wait = MAX (LEAST_WAIT, WAIT_FACTOR * request->duration);
  if (result == NULL && !draft->has_failed)
    g_signal_emit_by_name (draft->document, "message",
                           _ ("Could not keep a draft. Save your work to be safe."));
  draft->has_failed = result == NULL;
  follow (draft);
}

static const TsWorkerClass worker_class = { write_draft, deliver, free_request };

static void
on_timeout (gpointer data)
{
  TsDraft *draft = data;

  draft->timeout = 0;
  ts_worker_submit (draft->worker, create_request (draft));
}

static void
stop_writing (TsDraft *draft)
{
  g_clear_handle_id (&draft->timeout, g_source_remove);
  ts_worker_cancel (draft->worker);
}

static void
withdraw (TsDraft *draft)
{
  stop_writing (draft);
  draft->written_revision = 0;
  if (draft->lock < 0)
    return;

  remove_files (draft->stem);
  close (draft->lock);
  draft->lock = -1;
}

/* Once the orphan is open, its files are this draft's. */
static void
adopt_orphan (TsDraft *draft)
{
  TsOrphan *orphan = g_steal_pointer (&draft->orphan);

  if (ts_document_get_revision (draft->document) != draft->revision_before_orphan
      && ts_document_is_modified (draft->document))
    {
      withdraw (draft);
      g_free (draft->stem);
      draft->stem = g_steal_pointer (&orphan->stem);
      draft->lock = g_steal_fd (&orphan->lock);
    }
  ts_orphan_free (orphan);
}

static void
follow (TsDraft *draft)
{
  if (draft->orphan != NULL && !ts_document_is_busy (draft->document))
    adopt_orphan (draft);

  if (!ts_document_is_modified (draft->document))
    withdraw (draft);
  else if (draft->written_revision != ts_document_get_revision (draft->document)
           && draft->timeout == 0 && ts_worker_get_job (draft->worker) == NULL)
    draft->timeout = g_timeout_add_once (draft->wait / G_TIME_SPAN_MILLISECOND, on_timeout, draft);
}

TsDraft *
ts_draft_new (TsDocument *document)
{
  TsDraft *draft = g_new0 (TsDraft, 1);
  g_autofree char *folder = get_folder ();
  g_autofree char *name = g_uuid_string_random ();

  draft->document = document;
  draft->handler = g_signal_connect_swapped (document, "changed", G_CALLBACK (follow), draft);
  draft->worker = ts_worker_new (&worker_class, draft);
  draft->stem = g_build_filename (folder, name, NULL);
  draft->lock = -1;
  draft->wait = LEAST_WAIT;
  return draft;
}

void
ts_draft_free (TsDraft *draft)
{
  withdraw (draft);
  g_signal_handler_disconnect (draft->document, draft->handler);
  ts_worker_free (draft->worker);
  g_clear_pointer (&draft->orphan, ts_orphan_free);
  g_free (draft->stem);
  g_free (draft);
}

void
ts_draft_leave (TsDraft *draft)
{
  stop_writing (draft);
  if (ts_document_is_modified (draft->document))
    {
      Request *request = create_request (draft);

      write_draft (request, NULL, NULL);
      free_request (request);
      if (draft->lock >= 0)
        close (g_steal_fd (&draft->lock));
    }
  ts_draft_free (draft);
}

void
ts_draft_recover (TsDraft *draft, TsOrphan *orphan)
{
  g_autofree char *model = g_strconcat (orphan->stem, TS_MODEL_FILE_SUFFIX, NULL);

  draft->revision_before_orphan = ts_document_get_revision (draft->document);
  ts_document_open_draft (draft->document, model, *orphan->path != '\0' ? orphan->path : NULL,
                          orphan->version);
  g_clear_pointer (&draft->orphan, ts_orphan_free);
  draft->orphan = orphan;
}

/* NULL if its window is still open, or had yet to write the runs. */
static TsOrphan *
read_orphan (const char *stem)
{
  g_autofree char *model = g_strconcat (stem, TS_MODEL_FILE_SUFFIX, NULL);
  int lock = lock_note (stem, 0);
  g_autoptr (GMappedFile) file = lock >= 0 ? g_mapped_file_new_from_fd (lock, FALSE, NULL) : NULL;
  g_autoptr (GBytes) bytes = file != NULL ? g_mapped_file_get_bytes (file) : NULL;
  g_autoptr (GVariant) note = NULL;
  TsOrphan *orphan;
  GStatBuf status;

  if (bytes == NULL || g_stat (model, &status) != 0)
    {
      if (bytes != NULL)
        remove_files (stem);
      if (lock >= 0)
        close (lock);
      return NULL;
    }

  orphan = g_new0 (TsOrphan, 1);
  orphan->stem = g_strdup (stem);
  orphan->lock = lock;
  orphan->written = g_date_time_new_from_unix_local (status.st_mtime);
  note = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (NOTE_TYPE), bytes, FALSE));
  g_variant_get (note, "(su^ayms)", &orphan->title, &orphan->n_runs, &orphan->path,
                 &orphan->version);
  return orphan;
}

GPtrArray *
ts_orphans_find (void)
{
  GPtrArray *orphans = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_orphan_free);
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (name, NOTE_SUFFIX))
      {
        g_autofree char *stem = g_build_filename (folder, name, NULL);
        TsOrphan *orphan;

        *strrchr (stem, '.') = '\0';
        orphan = read_orphan (stem);
        if (orphan != NULL)
          g_ptr_array_add (orphans, orphan);
      }
  return orphans;
}

void
ts_orphan_free (TsOrphan *orphan)
{
  if (orphan->lock >= 0)
    close (orphan->lock);
  g_free (orphan->title);
  g_date_time_unref (orphan->written);
  g_free (orphan->stem);
  g_free (orphan->path);
  g_free (orphan->version);
  g_free (orphan);
}

void
ts_orphan_discard (TsOrphan *orphan)
{
  remove_files (orphan->stem);
}
