#include "app/widgets/zoom.h"

#include "app/widgets/widget.h"

#include <math.h>

/* A presentation is laid out for about this size, whatever the screen's. */
#define STAGE_WIDTH 960.0
#define STAGE_HEIGHT 560.0

struct _TsZoom
{
  AdwBin parent_instance;

  gboolean presenting;
};

G_DEFINE_FINAL_TYPE (TsZoom, ts_zoom, ADW_TYPE_BIN)

enum
{
  PROP_PRESENTING = 1,
};

static gboolean
fits (GtkWidget *child, int width, int height)
{
  return ts_widget_measure_minimum (child, GTK_ORIENTATION_HORIZONTAL, -1) <= width
         && ts_widget_measure_minimum (child, GTK_ORIENTATION_VERTICAL, width) <= height;
}

/* In eighths, so that it stays put while labels change, and never so much that something is cut. */
static double
choose_zoom (GtkWidget *child, int width, int height)
{
  int eighths = (int) (8 * MIN (width / STAGE_WIDTH, height / STAGE_HEIGHT));

  while (eighths > 8 && !fits (child, width * 8 / eighths, height * 8 / eighths))
    eighths--;
  return MAX (eighths, 8) / 8.0;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (widget), orientation, for_size, minimum, natural,
                      NULL, NULL);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *child = gtk_widget_get_first_child (widget);
  double zoom = TS_ZOOM (widget)->presenting ? choose_zoom (child, width, height) : 1;

  gtk_widget_allocate (child, (int) ceil (width / zoom), (int) ceil (height / zoom), -1,
                       gsk_transform_scale (NULL, (float) zoom, (float) zoom));
}

static void
ts_zoom_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, TS_ZOOM (object)->presenting);
}

static void
ts_zoom_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsZoom *self = TS_ZOOM (object);

  self->presenting = g_value_get_boolean (value);
  ts_widget_set_css_class (self, "presenting", self->presenting);
  g_object_set (gtk_widget_get_root (GTK_WIDGET (self)), "fullscreened", self->presenting, NULL);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  if (!TS_ZOOM (widget)->presenting)
    return FALSE;
  g_object_set (widget, "presenting", FALSE, NULL);
  return TRUE;
}

static void
ts_zoom_class_init (TsZoomClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = ts_zoom_get_property;
  object_class->set_property = ts_zoom_set_property;
  g_object_class_install_property (
      object_class, PROP_PRESENTING,
      g_param_spec_boolean ("presenting", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
ts_zoom_init (TsZoom *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self),
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
}

TsZoom *
ts_zoom_wrap (AdwApplicationWindow *window)
{
  g_autoptr (GtkWidget) content = g_object_ref (adw_application_window_get_content (window));
  TsZoom *self = g_object_new (TS_TYPE_ZOOM, NULL);

  adw_application_window_set_content (window, GTK_WIDGET (self));
  adw_bin_set_child (ADW_BIN (self), content);
  return self;
}
