#include "app/widgets/panel.h"

typedef struct
{
  TsPanel *panel;
  void (*func) (TsPanel *self);
  gboolean behind;
  gulong handler;
} Follower;

typedef struct
{
  TsDocument *document;
  GPtrArray *followers;
  GSList *workers;
} TsPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TsPanel, ts_panel, ADW_TYPE_BIN)

enum
{
  PROP_DOCUMENT = 1,
};

TsDocument *
ts_panel_get_document (gpointer panel)
{
  TsPanelPrivate *priv = ts_panel_get_instance_private (TS_PANEL (panel));

  return priv->document;
}

TsWorker *
ts_panel_add_worker (gpointer panel, const TsWorkerClass *worker_class)
{
  TsPanelPrivate *priv = ts_panel_get_instance_private (TS_PANEL (panel));

  priv->workers = g_slist_prepend (priv->workers, ts_worker_new (worker_class, panel));
  return priv->workers->data;
}

static void
update_follower (Follower *follower)
{
  follower->behind = !gtk_widget_get_mapped (GTK_WIDGET (follower->panel));
  if (!follower->behind)
    follower->func (follower->panel);
}

void
ts_panel_follow (TsPanel *self, const char *signal, void (*func) (TsPanel *self))
{
  TsPanelPrivate *priv = ts_panel_get_instance_private (self);
  Follower *follower = g_new (Follower, 1);

  follower->panel = self;
  follower->func = func;
  follower->handler =
      g_signal_connect_swapped (priv->document, signal, G_CALLBACK (update_follower), follower);
  g_ptr_array_add (priv->followers, follower);
  update_follower (follower);
}

void
ts_panel_class_follow (gpointer klass, const char *signal, GCallback func)
{
  TsPanelClass *panel_class = TS_PANEL_CLASS (klass);

  panel_class->followed = g_renew (TsFollowed, panel_class->followed, panel_class->n_followed + 1);
  panel_class->followed[panel_class->n_followed++] =
      (TsFollowed){ signal, (void (*) (TsPanel *)) func };
}

static void
free_follower (gpointer data)
{
  Follower *follower = data;

  g_signal_handler_disconnect (ts_panel_get_document (follower->panel), follower->handler);
  g_free (follower);
}

static void
ts_panel_map (GtkWidget *widget)
{
  TsPanelPrivate *priv = ts_panel_get_instance_private (TS_PANEL (widget));

  GTK_WIDGET_CLASS (ts_panel_parent_class)->map (widget);

  for (guint i = 0; i < priv->followers->len; i++)
    {
      Follower *follower = g_ptr_array_index (priv->followers, i);

      if (follower->behind)
        update_follower (follower);
    }
}

static void
ts_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, ts_panel_get_document (object));
}

static void
ts_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsPanel *self = TS_PANEL (object);
  TsPanelClass *klass = TS_PANEL_GET_CLASS (self);
  TsPanelPrivate *priv = ts_panel_get_instance_private (self);

  if (priv->document != NULL || g_value_get_object (value) == NULL)
    return;

  priv->document = g_value_dup_object (value);
  if (klass->attach != NULL)
    klass->attach (self, priv->document);
  for (int i = 0; i < klass->n_followed; i++)
    ts_panel_follow (self, klass->followed[i].signal, klass->followed[i].func);
  g_object_notify_by_pspec (object, pspec);
}

static void
ts_panel_dispose (GObject *object)
{
  TsPanelPrivate *priv = ts_panel_get_instance_private (TS_PANEL (object));

  g_ptr_array_set_size (priv->followers, 0);
  g_clear_slist (&priv->workers, (GDestroyNotify) ts_worker_free);
  G_OBJECT_CLASS (ts_panel_parent_class)->dispose (object);
}

static void
ts_panel_finalize (GObject *object)
{
  TsPanelPrivate *priv = ts_panel_get_instance_private (TS_PANEL (object));

  g_ptr_array_unref (priv->followers);
  g_clear_object (&priv->document);
  G_OBJECT_CLASS (ts_panel_parent_class)->finalize (object);
}

static void
ts_panel_class_init (TsPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = ts_panel_get_property;
  object_class->set_property = ts_panel_set_property;
  object_class->dispose = ts_panel_dispose;
  object_class->finalize = ts_panel_finalize;
  GTK_WIDGET_CLASS (klass)->map = ts_panel_map;

  g_object_class_install_property (
      object_class, PROP_DOCUMENT,
      g_param_spec_object ("document", NULL, NULL, TS_TYPE_DOCUMENT,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
}

static void
ts_panel_init (TsPanel *self)
{
  TsPanelPrivate *priv = ts_panel_get_instance_private (self);

  priv->followers = g_ptr_array_new_with_free_func (free_follower);
}
