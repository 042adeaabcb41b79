#include "app/widgets/plot-view.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/widget.h"
#include "base/worker.h"
#include "plot/image.h"
#include "plot/label.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#define COPY_SCALE 2
#define CORNER_RADIUS 12

struct _TsPlotView
{
  GtkWidget parent_instance;

  char *title;
  char *summary;
  TsPlotFunc plot;
  gpointer plot_data;
  TsPlotFunc overlay;
  gpointer overlay_data;

  TsPalette palette;
  PangoFontDescription *font;
  GskRenderNode *picture;

  GMenu *menu;
  GActionGroup *actions;
  GtkWidget *popover;
  TsWorker *saver;
};

G_DEFINE_FINAL_TYPE (TsPlotView, ts_plot_view, GTK_TYPE_WIDGET)

enum
{
  PROP_TITLE = 1,
};

void
ts_plot_view_invalidate (TsPlotView *self)
{
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ts_plot_view_set_plot (TsPlotView *self, TsPlotFunc plot, gpointer data)
{
  self->plot = plot;
  self->plot_data = data;
  ts_plot_view_invalidate (self);
}

void
ts_plot_view_set_overlay (TsPlotView *self, TsPlotFunc overlay, gpointer data)
{
  self->overlay = overlay;
  self->overlay_data = data;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const char *
ts_plot_view_get_summary (TsPlotView *self)
{
  return self->summary;
}

void
ts_plot_view_set_summary (TsPlotView *self, const char *summary)
{
  if (g_strcmp0 (summary, self->summary) == 0)
    return;

  g_free (self->summary);
  self->summary = g_strdup (summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  summary != NULL ? summary : "", -1);
}

const TsPalette *
ts_plot_view_get_palette (TsPlotView *self)
{
  PangoContext *context = gtk_widget_get_pango_context (GTK_WIDGET (self));
  const PangoFontDescription *font = pango_context_get_font_description (context);

  if (self->font == NULL || !pango_font_description_equal (font, self->font))
    {
      pango_font_description_free (self->font);
      self->font = pango_font_description_copy (font);
      g_clear_pointer (&self->picture, gsk_render_node_unref);
    }
  self->palette.font = self->font;
  return &self->palette;
}

TsPalette
ts_plot_view_choose_palette (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  return ts_palette_get (adw_style_manager_get_dark (style),
                         adw_style_manager_get_high_contrast (style));
}

static void
follow_style (TsPlotView *self)
{
  self->palette = ts_plot_view_choose_palette ();
  self->palette.font = self->font;
  ts_plot_view_invalidate (self);
}

/* Rounds the picture's corners, so that they do not stick out of a card's. */
static void
cut_corners (cairo_surface_t *surface, int width, int height)
{
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_set_operator (cr, CAIRO_OPERATOR_CLEAR);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_rectangle (cr, 0, 0, width, height);
  ts_rect_add_rounded (cr, &(TsRect){ 0, -CORNER_RADIUS, width, height + CORNER_RADIUS },
                       CORNER_RADIUS);
  cairo_fill (cr);
  cairo_surface_flush (surface);
}

static gboolean
can_draw (TsPlotView *self)
{
  return self->plot != NULL && gtk_widget_get_width (GTK_WIDGET (self)) > 0
         && gtk_widget_get_height (GTK_WIDGET (self)) > 0;
}

/* Pixels to a unit, which a presentation's zoom adds to. */
static double
find_scale (GtkWidget *widget)
{
  graphene_matrix_t matrix;
  gboolean known =
      gtk_widget_compute_transform (widget, GTK_WIDGET (gtk_widget_get_root (widget)), &matrix);

  return gtk_widget_get_scale_factor (widget)
         * (known ? (double) graphene_matrix_get_x_scale (&matrix) : 1);
}

static TsFigure
describe_figure (TsPlotView *self)
{
  TsData *data = ts_document_get_data (ts_dialogs_get_document (GTK_WIDGET (self)));

  return (TsFigure){ self->plot, self->plot_data, self->title,
                     data != NULL ? data->source->title : NULL };
}

/* Not a texture, which GTK's Cairo renderer converts pixel by pixel in every frame. */
static GskRenderNode *
create_picture (TsPlotView *self, int width, int height)
{
  GskRenderNode *node = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, width, height));
  g_autoptr (cairo_t) cr = gsk_cairo_node_get_draw_context (node);
  g_autoptr (cairo_surface_t) surface =
      ts_image_render (self->plot, self->plot_data, width, height, find_scale (GTK_WIDGET (self)),
                       ts_plot_view_get_palette (self));

  cut_corners (surface, width, height);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  return node;
}

static void
ts_plot_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TsPlotView *self = TS_PLOT_VIEW (widget);
  const TsPalette *palette = ts_plot_view_get_palette (self);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);

  if (!can_draw (self))
    return;

  if (self->picture == NULL)
    self->picture = create_picture (self, width, height);
  gtk_snapshot_append_node (snapshot, self->picture);

  if (self->overlay != NULL)
    {
      g_autoptr (cairo_t) cr =
          gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));

      self->overlay (cr, width, height, palette, self->overlay_data);
    }
}

/* A drawn picture on its way to a file. */
typedef struct
{
  cairo_surface_t *image;
  char *path;
} Request;

/* @image is one of ts_image_render(). */
static void
copy_image (GtkWidget *widget, cairo_surface_t *image)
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

static const TsWorkerClass saver_class = { write_file, report, free_request };

static void
copy_picture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TsFigure figure = describe_figure (data);
  g_autoptr (cairo_surface_t) image = NULL;

  if (!can_draw (data))
    return;
  image = ts_image_render (ts_figure_draw, &figure, TS_FIGURE_WIDTH, TS_FIGURE_HEIGHT, COPY_SCALE,
                           ts_plot_view_get_palette (data));
  copy_image (data, image);
}

static void
save_to_path (GtkWidget *widget, const char *path)
{
  TsPlotView *self = TS_PLOT_VIEW (widget);
  TsFigure figure = describe_figure (self);
  Request *request;

  if (!can_draw (self))
    return;
  request = g_new (Request, 1);
  request->image = ts_image_draw_for_path (ts_figure_draw, &figure, TS_FIGURE_WIDTH,
                                           TS_FIGURE_HEIGHT, ts_plot_view_get_palette (self), path);
  request->path = g_strdup (path);
  ts_worker_submit (self->saver, request);
}

static void
save_picture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TsPlotView *self = data;
  const char *suffixes[] = { g_variant_get_string (parameter, NULL), NULL };
  g_autofree char *format = g_ascii_strup (suffixes[0], -1);
  g_autofree char *name = g_strconcat (self->title, ".", suffixes[0], NULL);
  TsFileRequest request = { _ ("Save Picture"), g_strdelimit (name, "/", '-'), format, suffixes };

  ts_dialogs_choose_file (data, &request, save_to_path);
}

static void
show_menu_at (TsPlotView *self, int x, int y)
{
  if (self->popover == NULL)
    {
      self->popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (self->menu));
      gtk_popover_set_has_arrow (GTK_POPOVER (self->popover), FALSE);
      gtk_widget_set_halign (self->popover, GTK_ALIGN_START);
      gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
    }
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover), &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static void
show_menu (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  show_menu_at (data, gtk_widget_get_width (data) / 2, gtk_widget_get_height (data) / 2);
}

static void
on_secondary_press (GtkGesture *gesture, int n_presses, double x, double y, TsPlotView *self)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  show_menu_at (self, (int) x, (int) y);
}

void
ts_plot_view_extend_menu (TsPlotView *self, GMenuModel *section)
{
  g_menu_append_section (self->menu, NULL, section);
}

GtkWidget *
ts_plot_view_create_menu_button (TsPlotView *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic",
                                    "menu-model", self->menu, "tooltip-text", _ ("Copy or Save"),
                                    "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_insert_action_group (button, "plot", self->actions);
  ts_widget_set_spoken_name (button, _ ("Copy or Save"));
  return button;
}

static void
ts_plot_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TsPlotView *self = TS_PLOT_VIEW (widget);

  g_clear_pointer (&self->picture, gsk_render_node_unref);
  if (self->popover != NULL)
    gtk_popover_present (GTK_POPOVER (self->popover));
}

static void
ts_plot_view_unmap (GtkWidget *widget)
{
  g_clear_pointer (&TS_PLOT_VIEW (widget)->picture, gsk_render_node_unref);
  GTK_WIDGET_CLASS (ts_plot_view_parent_class)->unmap (widget);
}

static void
ts_plot_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, TS_PLOT_VIEW (object)->title);
}

static void
ts_plot_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsPlotView *self = TS_PLOT_VIEW (object);
  const char *title = g_value_get_string (value);

  if (title != NULL && g_strcmp0 (title, self->title) == 0)
    return;
  g_free (self->title);
  self->title = g_strdup (title != NULL ? title : _ ("Plot"));
  ts_widget_set_spoken_name (self, self->title);
}

static void
ts_plot_view_dispose (GObject *object)
{
  TsPlotView *self = TS_PLOT_VIEW (object);

  self->plot = NULL;
  g_clear_pointer (&self->saver, ts_worker_free);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_pointer (&self->picture, gsk_render_node_unref);
  G_OBJECT_CLASS (ts_plot_view_parent_class)->dispose (object);
}

static void
ts_plot_view_finalize (GObject *object)
{
  TsPlotView *self = TS_PLOT_VIEW (object);

  g_object_unref (self->menu);
  g_object_unref (self->actions);
  pango_font_description_free (self->font);
  g_free (self->title);
  g_free (self->summary);
  G_OBJECT_CLASS (ts_plot_view_parent_class)->finalize (object);
}

/* Not bound to the action, or the menu would show the key in every view. */
static gboolean
on_copy_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  return gtk_widget_activate_action (widget, "plot.copy", NULL);
}

static void
ts_plot_view_class_init (TsPlotViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = ts_plot_view_get_property;
  object_class->set_property = ts_plot_view_set_property;
  object_class->dispose = ts_plot_view_dispose;
  object_class->finalize = ts_plot_view_finalize;
  widget_class->size_allocate = ts_plot_view_size_allocate;
  widget_class->snapshot = ts_plot_view_snapshot;
  widget_class->unmap = ts_plot_view_unmap;

  g_object_class_install_property (
      object_class, PROP_TITLE,
      g_param_spec_string ("title", NULL, NULL, NULL,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_css_name (widget_class, "plotview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, on_copy_key, NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "plot.menu",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Menu, 0, "plot.menu", NULL);
}

/* A view that takes no focus gets no keys, and its owner may have another use for this one. */
static void
offer_copying (GtkWidget *widget, GParamSpec *pspec, GMenu *section)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (_ ("_Copy Picture"), "plot.copy");

  if (gtk_widget_get_focusable (widget))
    g_menu_item_set_attribute (item, "accel", "s", "<Control>c");
  if (pspec != NULL)
    g_menu_remove (section, 0);
  g_menu_prepend_item (section, item);
}

static void
add_actions (TsPlotView *self)
{
  static const GActionEntry entries[] = {
    { "copy", copy_picture },
    { "save", save_picture, "s" },
    { "menu", show_menu },
  };
  g_autoptr (GMenu) section = g_menu_new ();

  self->actions = G_ACTION_GROUP (g_simple_action_group_new ());
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "plot", self->actions);

  offer_copying (GTK_WIDGET (self), NULL, section);
  g_signal_connect_object (self, "notify::focusable", G_CALLBACK (offer_copying), section, 0);
  g_menu_append (section, _ ("Save as _PNG…"), "plot.save::png");
  g_menu_append (section, _ ("Save as _SVG…"), "plot.save::svg");
  g_menu_append (section, _ ("Save as P_DF…"), "plot.save::pdf");
  self->menu = g_menu_new ();
  ts_plot_view_extend_menu (self, G_MENU_MODEL (section));
}

static void
ts_plot_view_init (TsPlotView *self)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  self->saver = ts_worker_new (&saver_class, self);
  add_actions (self);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect (click, "pressed", G_CALLBACK (on_secondary_press), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));

  g_signal_connect_object (style, "notify::dark", G_CALLBACK (follow_style), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (style, "notify::high-contrast", G_CALLBACK (follow_style), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (ts_plot_view_invalidate), NULL);
  follow_style (self);
}
