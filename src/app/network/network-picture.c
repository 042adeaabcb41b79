#include "app/network/network-picture.h"

#include "app/pictures/pictures.h"
#include "plot/network/network.h"

TsNetworkRequest *
ts_network_request_new (TsDocument *document, TsPlotView *view, const TsNetworkPicture *last,
                        GHashTable *opened)
{
  TsNetworkRequest *request = g_new0 (TsNetworkRequest, 1);
  TsDataset *dataset = ts_document_get_dataset (document);
  TsPlane *plane = ts_document_get_plane (document);
  GtkWidget *widget = GTK_WIDGET (view);

  if (plane == NULL && last != NULL && last->plane != NULL && last->plane->dataset == dataset)
    plane = last->plane;

  request->dataset = dataset != NULL ? ts_dataset_ref (dataset) : NULL;
  request->plane = plane != NULL ? ts_plane_ref (plane) : NULL;
  ts_set_counted (&request->image_layout, ts_pictures_get_layout (document), ts_picture_layout);
  request->focus = *ts_document_get_focus (document);
  request->folding = request->focus.active
                         ? ts_folding_new_open (ts_document_get_model (document))
                         : ts_folding_new (ts_document_get_model (document), opened);
  request->palette = *ts_plot_view_get_palette (view);
  request->scale = gtk_widget_get_scale_factor (widget);
  ts_network_layout_init (&request->layout, request->folding->shown,
                          ts_portrait_shows_images (request->image_layout), &request->palette,
                          gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  request->palette.font = NULL;
  return request;
}

void
ts_network_request_free (TsNetworkRequest *request)
{
  ts_folding_unref (request->folding);
  g_clear_pointer (&request->image_layout, ts_picture_layout_unref);
  g_clear_pointer (&request->dataset, ts_dataset_unref);
  g_clear_pointer (&request->plane, ts_plane_unref);
  g_free (request);
}

static void
draw_art (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  const TsNetworkPicture *picture = data;

  ts_network_art_draw (&(TsNetworkScene){ cr, palette, picture->portrait, &picture->layout });
}

TsNetworkPicture *
ts_network_picture_new (const TsNetworkRequest *request)
{
  TsNetworkPicture *picture = g_new0 (TsNetworkPicture, 1);
  TsPassage passage = { request->focus.row, request->focus.layer, request->focus.backward,
                        request->focus.zhou };

  /* The stepper takes the place of the boundary panel, which would choose the plane. */
  if (request->plane != NULL)
    picture->plane = ts_plane_ref (request->plane);
  else if (request->focus.active && request->dataset != NULL)
    picture->plane = ts_plane_new_default (request->dataset);

  picture->portrait = ts_portrait_new (request->folding, request->image_layout, request->dataset,
                                       picture->plane, request->focus.active ? &passage : NULL);
  picture->layout = request->layout;
  ts_network_layout_fill_grids (&picture->layout, picture->portrait);
  picture->palette = request->palette;
  if (request->layout.width > 0 && request->layout.height > 0)
    picture->art =
        ts_image_render (draw_art, picture, (int) request->layout.width,
                         (int) request->layout.height, request->scale, &request->palette);
  return picture;
}

void
ts_network_picture_free (TsNetworkPicture *picture)
{
  ts_portrait_free (picture->portrait);
  g_clear_pointer (&picture->plane, ts_plane_unref);
  g_clear_pointer (&picture->art, cairo_surface_destroy);
  g_free (picture);
}

static gboolean
art_suits (const TsNetworkPicture *picture, cairo_surface_t *target, double width, double height,
           const TsPalette *palette)
{
  return picture->art != NULL && picture->layout.width == width && picture->layout.height == height
         && picture->palette.dark == palette->dark
         && picture->palette.high_contrast == palette->high_contrast
         && cairo_surface_get_type (target) == CAIRO_SURFACE_TYPE_IMAGE
         && cairo_image_surface_get_width (target) == cairo_image_surface_get_width (picture->art);
}

void
ts_network_picture_draw (const TsNetworkPicture *picture, cairo_t *cr, double width, double height,
                         const TsPalette *palette)
{
  if (!art_suits (picture, cairo_get_target (cr), width, height, palette))
    {
      ts_network_plot_draw (cr, width, height, palette, picture->portrait);
      return;
    }

  cairo_set_source_surface (cr, picture->art, 0, 0);
  cairo_paint (cr);
  ts_network_plot_annotate (&(TsNetworkScene){ cr, palette, picture->portrait, &picture->layout });
}
