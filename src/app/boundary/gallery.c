#include "app/boundary/gallery.h"

#include "app/boundary/gallery-tile.h"
#include "app/widgets/widget.h"

/* The gallery leaves this much of its parent in view. */
#define INSET 48

struct _TsGallery
{
  AdwWindow parent_instance;

  GtkFlowBox *shapes;
  GtkFlowBox *truth_tables;
  GtkFlowBox *real;
  TsDocument *document;
};

G_DEFINE_FINAL_TYPE (TsGallery, ts_gallery, ADW_TYPE_WINDOW)

/* Closes first, since opening may have a question to ask. */
static void
on_activated (TsGallery *self, TsGalleryTile *tile)
{
  g_autoptr (TsDocument) document = g_object_ref (self->document);
  const TsSample *sample = ts_gallery_tile_get_sample (tile);
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));
  g_autofree char *location = NULL;
  g_autoptr (TsSource) source = NULL;

  gtk_window_close (GTK_WINDOW (self));
  if (sample == NULL)
    {
      gtk_widget_activate_action (parent, "win.blank-canvas", NULL);
      return;
    }

  location = g_strconcat (TS_SAMPLE_PREFIX, sample->name, NULL);
  source = ts_source_new (location);
  ts_document_open (document, source, NULL);
}

/* Merely grabbing the focus would not tell a flow box where its arrow keys start from. */
static gboolean
focus_end (GtkFlowBox *group, gboolean last)
{
  GtkWidget *box = GTK_WIDGET (group);

  return gtk_widget_child_focus (last ? gtk_widget_get_last_child (box)
                                      : gtk_widget_get_first_child (box),
                                 GTK_DIR_TAB_FORWARD);
}

/* The arrow keys carry on into the group above or below. */
static gboolean
on_keynav_failed (TsGallery *self, GtkDirectionType direction, GtkFlowBox *group)
{
  GtkFlowBox *groups[] = { self->shapes, self->truth_tables, self->real };
  int step = direction == GTK_DIR_DOWN || direction == GTK_DIR_RIGHT ? 1 : -1;

  for (int i = 0; i < (int) G_N_ELEMENTS (groups); i++)
    if (i - step >= 0 && i - step < (int) G_N_ELEMENTS (groups) && groups[i - step] == group)
      return focus_end (groups[i], step < 0);
  return TRUE;
}

static void
ts_gallery_dispose (GObject *object)
{
  g_clear_object (&TS_GALLERY (object)->document);
  G_OBJECT_CLASS (ts_gallery_parent_class)->dispose (object);
}

static void
ts_gallery_class_init (TsGalleryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_gallery_dispose;

  ts_widget_class_set_template (widget_class, "gallery.ui");
  gtk_widget_class_bind_template_child (widget_class, TsGallery, shapes);
  gtk_widget_class_bind_template_child (widget_class, TsGallery, truth_tables);
  gtk_widget_class_bind_template_child (widget_class, TsGallery, real);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_keynav_failed);
}

static GtkFlowBox *
find_group (TsGallery *self, TsSampleKind kind)
{
  if (kind == TS_SAMPLE_GENERATED)
    return self->shapes;
  return kind == TS_SAMPLE_REAL ? self->real : self->truth_tables;
}

static void
ts_gallery_init (TsGallery *self)
{
  const TsSample *sample;

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; (sample = ts_sample_get (i)) != NULL; i++)
    gtk_flow_box_append (find_group (self, sample->kind), ts_gallery_tile_new (sample));
  gtk_flow_box_append (self->shapes, ts_gallery_tile_new (NULL));
}

void
ts_gallery_present (GtkWindow *parent, TsDocument *document)
{
  TsGallery *self = g_object_new (TS_TYPE_GALLERY, "transient-for", parent, NULL);
  int width, height;

  self->document = g_object_ref (document);
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  gtk_window_set_default_size (
      GTK_WINDOW (self), CLAMP (gtk_widget_get_width (GTK_WIDGET (parent)) - INSET, 1, width),
      CLAMP (gtk_widget_get_height (GTK_WIDGET (parent)) - INSET, 1, height));
  gtk_window_present (GTK_WINDOW (self));
}
