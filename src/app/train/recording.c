#include "app/train/recording.h"

#include "app/cost/rewind.h"
#include "app/widgets/dialogs.h"
#include "base/worker.h"
#include "plot/gif.h"
#include "plot/image.h"

#include <glib/gi18n.h>
#include <math.h>

#define KEY "ts-recording"
#define MOST_FRAMES 60
#define LARGEST_SIDE 1280.0

/* A view that has caught up is painted in the next frame, and can be filmed in the one after. */
#define FRAMES_TO_SETTLE 2

typedef struct
{
  GPtrArray *frames;
  char *path;
} Film;

typedef struct
{
  GtkWidget *window, *cards;
  TsWorker *writer;

  /* The rest is set only while recording. */
  GtkWindow *dialog;
  GtkProgressBar *bar;
  Film *film;
  GdkPaintable *paintable;
  TsSnapshot *snapshot;
  TsCheckpoint *shown_before;
  int place; /* in the timeline; its length stands for the newest weights */
  int n_settled;
  guint tick;
} Recorder;

gboolean
ts_recording_is_possible (TsDocument *document)
{
  return ts_document_get_dataset (document) != NULL
         && ts_rewind_is_possible (ts_document_get_snapshot (document));
}

static void
free_film (gpointer data)
{
  Film *film = data;

  g_ptr_array_unref (film->frames);
  g_free (film->path);
  g_free (film);
}

static void
stop_filming (Recorder *self)
{
  TsDocument *document = ts_dialogs_get_document (self->window);

  if (self->tick == 0)
    return;

  gtk_widget_remove_tick_callback (self->cards, self->tick);
  self->tick = 0;
  gtk_widget_remove_css_class (self->cards, "recording");
  if (ts_document_get_snapshot (document) == self->snapshot)
    ts_document_show_checkpoint (document, self->shown_before);
  g_clear_pointer (&self->snapshot, ts_snapshot_unref);
  g_clear_pointer (&self->film, free_film);
  g_clear_object (&self->paintable);
}

static void
finish (Recorder *self)
{
  stop_filming (self);
  ts_worker_cancel (self->writer);
  if (self->dialog != NULL)
    gtk_window_destroy (g_steal_pointer (&self->dialog));
}

static void
on_cancel (Recorder *self)
{
  self->dialog = NULL; /* it closes by itself */
  finish (self);
}

static gpointer
write_film (gpointer data, TsJob *job, GError **error)
{
  Film *film = data;

  return ts_gif_write (film->frames, film->path, job, error) ? film : NULL;
}

static void
report (gpointer data, gpointer film, gpointer result, const GError *error)
{
  Recorder *self = data;

  finish (self);
  ts_dialogs_toast (self->window, result != NULL ? _ ("Animation saved") : error->message);
}

static const TsWorkerClass writer_class = { write_film, report, free_film };

/* Every frame gets the size of the first, even if the window is resized meanwhile. */
static void
take_frame (Recorder *self)
{
  GPtrArray *frames = self->film->frames;
  double width = gtk_widget_get_width (self->cards);
  double height = gtk_widget_get_height (self->cards);
  double scale = MIN (1, LARGEST_SIDE / MAX (width, height));
  int columns =
      frames->len > 0 ? cairo_image_surface_get_width (frames->pdata[0]) : (int) (width * scale);
  int rows =
      frames->len > 0 ? cairo_image_surface_get_height (frames->pdata[0]) : (int) (height * scale);
  cairo_surface_t *frame = cairo_image_surface_create (CAIRO_FORMAT_RGB24, columns, rows);
  g_autoptr (cairo_t) cr = cairo_create (frame);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;

  gdk_paintable_snapshot (self->paintable, snapshot, columns, rows);
  node = gtk_snapshot_free_to_node (snapshot);
  if (node != NULL)
    gsk_render_node_draw (node, cr);
  cairo_surface_flush (frame);
  g_ptr_array_add (frames, frame);
}

/* Most of the learning comes early, so the steps start short and grow. */
static int
choose_place (int frame, int before, int last)
{
  int place = (int) lround (last * pow (frame / (MOST_FRAMES - 1.0), 1.5));

  return MIN (MAX (place, before + 1), last);
}

static void
show_place (Recorder *self, int place)
{
  GPtrArray *timeline = self->snapshot->timeline;

  self->place = place;
  self->n_settled = 0;
  gtk_progress_bar_set_fraction (self->bar, (double) place / timeline->len);
  ts_document_show_checkpoint (ts_dialogs_get_document (self->window),
                               place < (int) timeline->len ? timeline->pdata[place] : NULL);
}

static gboolean
on_tick (GtkWidget *cards, GdkFrameClock *clock, gpointer data)
{
  Recorder *self = data;
  TsDocument *document = ts_dialogs_get_document (self->window);
  TsSnapshot *snapshot = ts_document_get_snapshot (document);

  /* A run that was playing ends with one more snapshot. Any later one is other work. */
  if (snapshot != self->snapshot && self->film->frames->len == 0
      && ts_recording_is_possible (document))
    {
      ts_snapshot_unref (self->snapshot);
      self->snapshot = ts_snapshot_ref (snapshot);
      self->shown_before = NULL;
      show_place (self, 0);
    }
  else if (snapshot != self->snapshot || !gtk_widget_get_mapped (cards))
    {
      finish (self);
      ts_dialogs_toast (self->window, _ ("The recording was interrupted"));
    }
  else if (snapshot->running || !ts_worker_catch_up ())
    self->n_settled = 0;
  else if (++self->n_settled >= FRAMES_TO_SETTLE)
    {
      int last = (int) snapshot->timeline->len;

      take_frame (self);
      if (self->place < last)
        show_place (self, choose_place ((int) self->film->frames->len, self->place, last));
      else
        {
          ts_worker_submit (self->writer, g_steal_pointer (&self->film));
          stop_filming (self);
        }
    }
  return G_SOURCE_CONTINUE;
}

/* Modal, since an edit would change what is being filmed. */
static void
show_dialog (Recorder *self)
{
  AdwMessageDialog *dialog =
      ts_dialogs_new_message (GTK_WIDGET (self->window), _ ("Recording the Run…"), NULL);

  self->dialog = GTK_WINDOW (dialog);
  self->bar = GTK_PROGRESS_BAR (gtk_progress_bar_new ());
  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (self->bar));
  adw_message_dialog_add_response (dialog, "close", _ ("_Cancel"));
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_cancel), self);
  gtk_window_present (self->dialog);
}

static void
record (GtkWidget *window, const char *path)
{
  Recorder *self = g_object_get_data (G_OBJECT (window), KEY);
  TsDocument *document = ts_dialogs_get_document (window);

  if (self->dialog != NULL || !ts_recording_is_possible (document))
    return;

  gtk_widget_activate_action (window, "win.page", "s", "train");
  show_dialog (self);
  self->film = g_new (Film, 1);
  self->film->frames = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  self->film->path = g_strdup (path);
  self->paintable = gtk_widget_paintable_new (self->cards);
  self->snapshot = ts_snapshot_ref (ts_document_get_snapshot (document));
  self->shown_before = ts_document_get_shown_checkpoint (document);
  self->tick = gtk_widget_add_tick_callback (self->cards, on_tick, self, NULL);
  gtk_widget_add_css_class (self->cards, "recording");
  show_place (self, 0);
}

static void
on_record (GSimpleAction *action, GVariant *path, gpointer window)
{
  record (window, g_variant_get_string (path, NULL));
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const char *const suffixes[] = { "gif", NULL };
  TsData *data = ts_document_get_data (ts_dialogs_get_document (window));
  g_autofree char *stem = ts_dialogs_dup_stem (data->source->title);
  g_autofree char *name = g_strconcat (stem, ".gif", NULL);

  ts_dialogs_choose_file (window, &(TsFileRequest){ _ ("Export Animation"), name, "GIF", suffixes },
                          record);
}

static void
free_recorder (gpointer data)
{
  ts_worker_free (((Recorder *) data)->writer);
  g_free (data);
}

void
ts_recording_install (GtkWidget *window, GtkWidget *cards)
{
  static const GActionEntry entries[] = {
    { "export-animation", on_export },
    { "record", on_record, "s" },
  };
  Recorder *self = g_new0 (Recorder, 1);

  self->window = window;
  self->cards = cards;
  self->writer = ts_worker_new (&writer_class, self);
  g_object_set_data_full (G_OBJECT (window), KEY, self, free_recorder);
  g_signal_connect_swapped (cards, "unrealize", G_CALLBACK (finish), self);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
