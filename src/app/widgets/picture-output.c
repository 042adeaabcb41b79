#include "app/widgets/picture-output.h"

#include "app/widgets/dialogs.h"
#include "plot/image.h"

#include <glib/gi18n.h>

typedef struct
{
  cairo_surface_t *image;
  char *path;
} Request;

void
ts_picture_output_copy (GtkWidget *widget, cairo_surface_t *image)
{
  int height = cairo_image_surface_get_height (image);
  gsize stride = cairo_image_surface_get_stride (image);
  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (
      cairo_image_surface_get_data (image), stride * height, (GDestroyNotify) cairo_surface_destroy,
      cairo_surface_reference (image));
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (
      cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT, pixels, stride);

  gdk_clipboard_set_texture (gtk_widget_get_clipboard (widget), texture);
  ts_dialogs_toast (widget, _ ("Picture copied"));
}

static void
free_request (gpointer data)
{
  Request *request = data;

  cairo_surface_destroy (request->image);
  g_free (request->path);
  g_free (request);
}

static gpointer
write_file (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_image_write (request->image, request->path, error) ? request : NULL;
}

static void
report (gpointer widget, gpointer request, gpointer result, const GError *error)
{
  ts_dialogs_toast (widget, result != NULL ? _ ("Picture saved") : error->message);
}

TsWorker *
ts_picture_output_create_saver (GtkWidget *widget)
{
  static const TsWorkerClass saver = { write_file, report, free_request };

  return ts_worker_new (&saver, widget);
}

void
ts_picture_output_save (TsWorker *saver, cairo_surface_t *image, const char *path)
{
  Request request = { cairo_surface_reference (image), g_strdup (path) };

  ts_worker_submit (saver, g_memdup2 (&request, sizeof request));
}
