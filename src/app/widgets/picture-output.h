/* Sends a drawn picture to the clipboard or a file, and says how that went in a toast. */

#pragma once

#include "base/worker.h"

#include <gtk/gtk.h>

/* @image is one of ts_image_render(). */
void ts_picture_output_copy (GtkWidget *widget, cairo_surface_t *image);

/* A worker for @widget to own. It saves an @image of ts_image_draw_for_path() in the background. */
TsWorker *ts_picture_output_create_saver (GtkWidget *widget);
void ts_picture_output_save (TsWorker *saver, cairo_surface_t *image, const char *path);
