#include "app/pictures/mistakes-panel.h"

#include "app/pictures/picture-grid.h"
#include "app/pictures/pictures.h"

typedef struct
{
  TsModel *model;
  TsPictureLayout *layout;
  TsPart part;
} Request;

struct _TsMistakesPanel
{
  TsPanel parent_instance;

  GtkBox *header;
  GtkLabel *caption;
  TsPictureGrid *grid;

  TsWorker *worker;
};

G_DEFINE_FINAL_TYPE (TsMistakesPanel, ts_mistakes_panel, TS_TYPE_PANEL)

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_album_new_mistakes (request->model, request->layout->dataset, request->part, job);
}

static void
deliver (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  TsMistakesPanel *self = owner;
  g_autoptr (TsAlbum) album = result;
  Request *request = data;
  g_autofree char *caption =
      g_strjoin (" · ", ts_part_get_label (request->part), album->summary, NULL);

  gtk_label_set_text (self->caption, caption);
  ts_picture_grid_show (self->grid, album, request->layout);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->model);
  ts_picture_layout_unref (request->layout);
  g_free (request);
}

static const TsWorkerClass worker_class = {
  compute, deliver, free_request, (GDestroyNotify) ts_album_unref, .live = TRUE,
};

gboolean
ts_mistakes_panel_applies (TsDocument *document)
{
  const TsPictureLayout *layout = ts_pictures_get_layout (document);

  return layout != NULL && layout->dataset != NULL && layout->dataset->labels != NULL;
}

/* Whoever watches training also steers it, so the test rows are kept out of sight if possible. */
static TsPart
choose_part (const TsDataset *dataset)
{
  return dataset->parts[TS_PART_VALIDATION].n > 0 ? TS_PART_VALIDATION
                                                  : ts_evaluation_choose_part (dataset);
}

static void
refresh (TsMistakesPanel *self)
{
  TsDocument *document = ts_panel_get_document (self);
  TsModel *model = ts_document_get_model (document);
  Request *request;

  if (model == NULL || !ts_mistakes_panel_applies (document))
    return;
  request = g_new (Request, 1);
  request->model = ts_model_ref (model);
  request->layout = ts_picture_layout_ref (ts_pictures_get_layout (document));
  request->part = choose_part (request->layout->dataset);
  ts_worker_submit (self->worker, request);
}

/* Even while hidden, so that the old pictures do not keep their table in memory. */
static void
empty (TsMistakesPanel *self)
{
  ts_worker_cancel (self->worker);
  gtk_label_set_text (self->caption, "");
  ts_picture_grid_show (self->grid, NULL, NULL);
}

static void
ts_mistakes_panel_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::dataset", G_CALLBACK (empty), panel,
                           G_CONNECT_SWAPPED);
  ts_pictures_follow_turn (document, G_CALLBACK (refresh), panel);
}

static void
ts_mistakes_panel_class_init (TsMistakesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TS_PANEL_CLASS (klass)->attach = ts_mistakes_panel_attach;
  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (refresh));
  ts_panel_class_follow (klass, "notify::model", G_CALLBACK (refresh));

  g_type_ensure (TS_TYPE_PICTURE_GRID);
  ts_widget_class_set_template (widget_class, "mistakes-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsMistakesPanel, header);
  gtk_widget_class_bind_template_child (widget_class, TsMistakesPanel, caption);
  gtk_widget_class_bind_template_child (widget_class, TsMistakesPanel, grid);
}

static void
ts_mistakes_panel_init (TsMistakesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_append (self->header,
                  ts_plot_view_create_menu_button (ts_scrolled_plot_get_view (self->grid)));
  self->worker = ts_panel_add_worker (self, &worker_class);
}
