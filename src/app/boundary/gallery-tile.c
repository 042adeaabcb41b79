#include "app/boundary/gallery-tile.h"

#include "analysis/boundary/thumbnail.h"
#include "app/widgets/plot-view.h"
#include "app/widgets/widget.h"
#include "base/worker.h"
#include "plot/boundary/marks.h"

#include <glib/gi18n.h>

struct _TsGalleryTile
{
  GtkFlowBoxChild parent_instance;

  TsPlotView *picture;
  GtkWidget *pencil;
  GtkLabel *title;
  GtkLabel *description;
  GtkLabel *credit;

  const TsSample *sample;
  TsWorker *worker;
  TsBoundary *thumbnail;
};

G_DEFINE_FINAL_TYPE (TsGalleryTile, ts_gallery_tile, GTK_TYPE_FLOW_BOX_CHILD)

static void
draw_picture (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsGalleryTile *self = data;
  TsRect area = { 0, 0, width, height };

  ts_color_set_source (cr, palette->text, 0.05);
  cairo_paint (cr);
  if (self->thumbnail == NULL)
    return;

  if (self->thumbnail->regions != NULL)
    ts_boundary_draw_shading (cr, palette, &area, self->thumbnail, FALSE);
  ts_boundary_draw_points (cr, palette, &area, self->thumbnail);
}

static gpointer
compute_thumbnail (gpointer sample, TsJob *job, GError **error)
{
  return ts_thumbnail_new (sample, job, error);
}

static void
deliver_thumbnail (gpointer owner, gpointer sample, gpointer thumbnail, const GError *error)
{
  TsGalleryTile *self = owner;

  self->thumbnail = thumbnail;
  ts_plot_view_invalidate (self->picture);
}

static const TsWorkerClass thumbnail_class = {
  .compute = compute_thumbnail,
  .deliver = deliver_thumbnail,
  .free_result = (GDestroyNotify) ts_boundary_unref,
};

static void
ts_gallery_tile_dispose (GObject *object)
{
  TsGalleryTile *self = TS_GALLERY_TILE (object);

  g_clear_pointer (&self->worker, ts_worker_free);
  g_clear_pointer (&self->thumbnail, ts_boundary_unref);
  G_OBJECT_CLASS (ts_gallery_tile_parent_class)->dispose (object);
}

static void
ts_gallery_tile_class_init (TsGalleryTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_gallery_tile_dispose;

  g_type_ensure (TS_TYPE_PLOT_VIEW);
  ts_widget_class_set_template (widget_class, "gallery-tile.ui");
  gtk_widget_class_bind_template_child (widget_class, TsGalleryTile, picture);
  gtk_widget_class_bind_template_child (widget_class, TsGalleryTile, pencil);
  gtk_widget_class_bind_template_child (widget_class, TsGalleryTile, title);
  gtk_widget_class_bind_template_child (widget_class, TsGalleryTile, description);
  gtk_widget_class_bind_template_child (widget_class, TsGalleryTile, credit);
}

static void
ts_gallery_tile_init (TsGalleryTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ts_plot_view_set_plot (self->picture, draw_picture, self);
  self->worker = ts_worker_new (&thumbnail_class, self);
}

static void
describe (TsGalleryTile *self, const char *title, const char *description, const char *credit)
{
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->description, description);
  ts_widget_show_text (self->credit, credit);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  g_object_set (self->picture, "title", title, NULL);
}

GtkWidget *
ts_gallery_tile_new (const TsSample *sample)
{
  TsGalleryTile *self = g_object_new (TS_TYPE_GALLERY_TILE, NULL);

  self->sample = sample;
  gtk_widget_set_visible (self->pencil, sample == NULL);
  if (sample == NULL)
    describe (self, _ ("Blank Canvas"), _ ("Draw points of your own."), NULL);
  else
    {
      describe (self, _ (sample->title), _ (sample->description), sample->credit);
      ts_worker_submit (self->worker, (gpointer) sample);
    }
  return GTK_WIDGET (self);
}

const TsSample *
ts_gallery_tile_get_sample (TsGalleryTile *self)
{
  return self->sample;
}
