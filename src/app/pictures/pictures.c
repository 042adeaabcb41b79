#include "app/pictures/pictures.h"

struct _TsPictures
{
  GObject parent_instance;

  gboolean turned;
  char *location; /* of the data that the turn is for */

  /* What the layout was sought for, which is remembered even if there is none. */
  TsEncoder *encoder;
  TsDataset *dataset;
  TsPictureLayout *layout;
};

G_DEFINE_FINAL_TYPE (TsPictures, ts_pictures, G_TYPE_OBJECT)

enum
{
  PROP_TURNED = 1,
};

static void
forget (TsPictures *self)
{
  g_clear_pointer (&self->layout, ts_picture_layout_unref);
  g_clear_pointer (&self->encoder, ts_encoder_unref);
  g_clear_pointer (&self->dataset, ts_dataset_unref);
}

static void
follow_dataset (TsPictures *self, GParamSpec *pspec, TsDocument *document)
{
  const TsData *data = ts_document_get_data (document);

  if (self->dataset != ts_document_get_dataset (document))
    forget (self);
  if (data == NULL || g_strcmp0 (data->source->location, self->location) == 0)
    return;
  g_free (self->location);
  self->location = g_strdup (data->source->location);
  if (self->turned)
    g_object_set (self, "turned", FALSE, NULL);
}

TsPictures *
ts_pictures_get (TsDocument *document)
{
  TsPictures *self = g_object_get_data (G_OBJECT (document), "ts-pictures");

  if (self != NULL)
    return self;
  self = g_object_new (TS_TYPE_PICTURES, NULL);
  g_object_set_data_full (G_OBJECT (document), "ts-pictures", self, g_object_unref);
  g_signal_connect_object (document, "notify::dataset", G_CALLBACK (follow_dataset), self,
                           G_CONNECT_SWAPPED);
  follow_dataset (self, NULL, document);
  return self;
}

TsPictureLayout *
ts_pictures_get_layout (TsDocument *document)
{
  TsPictures *self = ts_pictures_get (document);
  TsDataset *dataset = ts_document_get_dataset (document);
  TsModel *model = ts_document_get_model (document);
  TsEncoder *encoder = model != NULL ? model->encoder : dataset != NULL ? dataset->encoder : NULL;

  if (encoder == self->encoder && dataset == self->dataset)
    return self->layout;
  forget (self);
  ts_set_counted (&self->encoder, encoder, ts_encoder);
  ts_set_counted (&self->dataset, dataset, ts_dataset);
  if (encoder != NULL)
    self->layout = ts_picture_layout_new (encoder, dataset, self->turned);
  return self->layout;
}

gboolean
ts_pictures_are_turned (TsDocument *document)
{
  return ts_pictures_get (document)->turned;
}

void
ts_pictures_follow_turn (TsDocument *document, GCallback func, gpointer object)
{
  g_signal_connect_object (ts_pictures_get (document), "notify::turned", func, object,
                           G_CONNECT_SWAPPED);
}

static void
ts_pictures_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, TS_PICTURES (object)->turned);
}

static void
ts_pictures_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TS_PICTURES (object)->turned = g_value_get_boolean (value);
  forget (TS_PICTURES (object));
}

static void
ts_pictures_finalize (GObject *object)
{
  forget (TS_PICTURES (object));
  g_free (TS_PICTURES (object)->location);
  G_OBJECT_CLASS (ts_pictures_parent_class)->finalize (object);
}

static void
ts_pictures_class_init (TsPicturesClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = ts_pictures_get_property;
  object_class->set_property = ts_pictures_set_property;
  object_class->finalize = ts_pictures_finalize;
  g_object_class_install_property (
      object_class, PROP_TURNED,
      g_param_spec_boolean ("turned", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void
ts_pictures_init (TsPictures *self)
{
}
