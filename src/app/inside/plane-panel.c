#include "app/inside/plane-panel.h"

typedef struct
{
  const TsPlanePanelClass *class;
  gpointer data;
} Picture;

typedef struct
{
  const TsPlanePanelClass *class;
  TsPlane *plane;
  TsModel *model;
  int target;
} Request;

typedef struct
{
  TsWorker *worker;
  Picture *picture;
} TsPlanePanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TsPlanePanel, ts_plane_panel, TS_TYPE_PLOT_PANEL)

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_plane_unref (request->plane);
  ts_model_unref (request->model);
  g_free (request);
}

static void
free_picture (gpointer data)
{
  Picture *picture = data;

  g_clear_pointer (&picture->data, picture->class->free_picture);
  g_free (picture);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  const Request *request = data;
  Picture picture = { request->class, request->class->compute (request->plane, request->model,
                                                               request->target, job) };

  return g_memdup2 (&picture, sizeof picture);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsPlanePanelPrivate *priv = ts_plane_panel_get_instance_private (owner);

  g_clear_pointer (&priv->picture, free_picture);
  priv->picture = result;
  priv->picture->class->show (owner, priv->picture->data);
}

static const TsWorkerClass worker_class = { compute, deliver, free_request, free_picture,
                                            .live = TRUE };

static void
refresh (TsPanel *panel)
{
  TsPlanePanelPrivate *priv = ts_plane_panel_get_instance_private (TS_PLANE_PANEL (panel));
  TsDocument *document = ts_panel_get_document (panel);
  Request request = { TS_PLANE_PANEL_GET_CLASS (panel), ts_document_get_plane (document),
                      ts_document_get_model (document), ts_document_get_wish (document)->target };

  if (request.plane == NULL || request.model == NULL || !request.class->applies (request.model))
    return;

  ts_plane_ref (request.plane);
  ts_model_ref (request.model);
  ts_worker_submit (priv->worker, g_memdup2 (&request, sizeof request));
}

static gboolean
on_key_pressed (TsPlanePanel *self, guint key, guint code, GdkModifierType state)
{
  TsPlanePanelPrivate *priv = ts_plane_panel_get_instance_private (self);

  if (priv->picture == NULL || (key != GDK_KEY_Left && key != GDK_KEY_Right)
      || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;

  TS_PLANE_PANEL_GET_CLASS (self)->move (self, key == GDK_KEY_Left ? -1 : 1);
  return GDK_EVENT_STOP;
}

static void
ts_plane_panel_attach (TsPanel *panel, TsDocument *document)
{
  ts_panel_follow (panel, "notify::plane", refresh);
  ts_panel_follow (panel, "notify::model", refresh);
}

static void
ts_plane_panel_finalize (GObject *object)
{
  TsPlanePanelPrivate *priv = ts_plane_panel_get_instance_private (TS_PLANE_PANEL (object));

  g_clear_pointer (&priv->picture, free_picture);
  G_OBJECT_CLASS (ts_plane_panel_parent_class)->finalize (object);
}

static void
ts_plane_panel_class_init (TsPlanePanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_plane_panel_finalize;
  TS_PANEL_CLASS (klass)->attach = ts_plane_panel_attach;
}

static void
ts_plane_panel_init (TsPlanePanel *self)
{
  TsPlanePanelPrivate *priv = ts_plane_panel_get_instance_private (self);
  GtkWidget *view = GTK_WIDGET (ts_plot_panel_get_view (self));
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  priv->worker = ts_panel_add_worker (self, &worker_class);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (view, keys);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (gtk_widget_grab_focus), view);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (click));
}
