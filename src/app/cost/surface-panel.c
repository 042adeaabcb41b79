#include "app/cost/surface-panel.h"

#include "app/cost/rewind.h"
#include "app/cost/runs-menu.h"
#include "app/cost/weight-chooser.h"
#include "plot/training/surface.h"

#include <glib/gi18n.h>
#include <math.h>

#define KEY_STEP 0.025

typedef struct
{
  TsSurfaceWish *wish;
  TsPathFinder *finder;
  TsSurface *previous; /* or NULL */
} Request;

struct _TsSurfacePanel
{
  TsPlotPanel parent_instance;

  TsWeightChooser *chooser;
  TsWorker *worker;
  TsPathFinder *finder;
  TsSurfaceWish *wish; /* the last one, to tell whether anything has changed */
  TsSurface *surface;
  double cursor[2]; /* from 0 to 1 along each side; NAN when there is none */
};

G_DEFINE_FINAL_TYPE (TsSurfacePanel, ts_surface_panel, TS_TYPE_PLOT_PANEL)

gboolean
ts_surface_panel_applies (TsDocument *document)
{
  const TsSnapshot *snapshot = ts_document_get_snapshot (document);

  return snapshot != NULL && snapshot->dataset != NULL;
}

static TsSurfacePlot
describe (TsSurfacePanel *self)
{
  return (TsSurfacePlot){ self->surface, ts_document_get_epoch (ts_panel_get_document (self)) };
}

static gboolean
has_relief (TsSurfacePanel *self)
{
  return self->surface != NULL && self->surface->relief != NULL;
}

static void
refresh (TsSurfacePanel *self)
{
  TsSurfacePlot plot = describe (self);
  g_autofree char *summary = ts_surface_plot_summarize (&plot);
  g_autofree char *caption = has_relief (self) ? ts_surface_dup_caption (self->surface) : NULL;
  gboolean complete = self->surface != NULL && self->surface->complete;

  ts_plot_panel_set_caption (self, complete ? _ ("Click to start there") : caption);
  gtk_widget_set_visible (GTK_WIDGET (self->chooser), !complete);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (ts_plot_panel_get_view (self)),
                                   complete ? "crosshair" : NULL);
  ts_plot_view_set_summary (ts_plot_panel_get_view (self), summary);
  ts_plot_view_invalidate (ts_plot_panel_get_view (self));
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_surface_wish_free (request->wish);
  ts_path_finder_unref (request->finder);
  g_clear_pointer (&request->previous, ts_surface_unref);
  g_free (request);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_surface_new (request->wish, request->finder, request->previous, job);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsSurfacePanel *self = owner;

  g_clear_pointer (&self->surface, ts_surface_unref);
  self->surface = result;
  refresh (self);
}

static const TsWorkerClass worker_class = { compute, deliver, free_request,
                                            (GDestroyNotify) ts_surface_unref, .live = TRUE };

/* Even while hidden, so that it keeps no data alive that has been closed. */
static void
forget (TsSurfacePanel *self)
{
  g_clear_pointer (&self->wish, ts_surface_wish_free);
  ts_worker_cancel (self->worker);
  deliver (self, NULL, NULL, NULL);
}

static TsSurfaceWish *
make_wish (TsSurfacePanel *self)
{
  TsDocument *document = ts_panel_get_document (self);
  TsSnapshot *snapshot = ts_document_get_snapshot (document);
  const TsRunRecord *shown = ts_document_get_run (document);
  g_autoptr (GPtrArray) earlier = ts_runs_menu_list (document);
  TsSurfaceWish *wish = ts_surface_wish_new ();

  ts_surface_wish_add (wish, snapshot, shown->number > 0 ? shown->name : _ ("This run"),
                       shown->color);
  for (guint i = earlier->len; i-- > 0;)
    {
      const TsRunRecord *run = g_ptr_array_index (earlier, i);

      ts_surface_wish_add (wish, run->snapshot, run->name, run->color);
    }
  wish->chosen = ts_weight_chooser_get (self->chooser, &snapshot->model->network, wish->weights);
  return wish;
}

static gboolean
is_same_wish (const TsSurfaceWish *a, const TsSurfaceWish *b)
{
  for (guint i = 0; i < MIN (a->runs->len, b->runs->len); i++)
    {
      const TsSurfaceRun *first = &g_array_index (a->runs, TsSurfaceRun, i);
      const TsSurfaceRun *second = &g_array_index (b->runs, TsSurfaceRun, i);

      if (first->snapshot != second->snapshot || first->color != second->color
          || g_strcmp0 (first->name, second->name) != 0)
        return FALSE;
    }
  return a->runs->len == b->runs->len && a->chosen == b->chosen
         && memcmp (a->weights, b->weights, sizeof a->weights) == 0;
}

static void
update (TsSurfacePanel *self)
{
  g_autoptr (TsSurfaceWish) before = g_steal_pointer (&self->wish);
  Request *request;

  if (!ts_surface_panel_applies (ts_panel_get_document (self)))
    return;

  self->wish = make_wish (self);
  if (before != NULL && is_same_wish (before, self->wish))
    {
      refresh (self);
      return;
    }

  request = g_new0 (Request, 1);
  request->wish = make_wish (self);
  request->finder = ts_path_finder_ref (self->finder);
  ts_set_counted (&request->previous, self->surface, ts_surface);
  ts_worker_submit (self->worker, request);
}

static void
draw_plot (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsSurfacePlot plot = describe (data);

  ts_surface_plot_draw (cr, width, height, palette, &plot);
}

static TsRect
find_area (TsSurfacePanel *self)
{
  TsPlotView *view = ts_plot_panel_get_view (self);
  TsSurfacePlot plot = describe (self);

  return ts_surface_plot_lay_out (&plot, ts_plot_view_get_palette (view),
                                  gtk_widget_get_width (GTK_WIDGET (view)),
                                  gtk_widget_get_height (GTK_WIDGET (view)))
      .area;
}

static void
draw_cursor (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsSurfacePanel *self = data;
  TsSurfacePlot plot = describe (self);
  g_autofree char *text = NULL;
  TsRect area;
  double x, y;

  if (isnan (self->cursor[0]) || !has_relief (self))
    return;

  area = find_area (self);
  x = area.x + self->cursor[0] * area.width;
  y = area.y + (1 - self->cursor[1]) * area.height;
  text = ts_surface_plot_read (&plot, self->cursor);
  cairo_new_path (cr);
  cairo_arc (cr, x, y, 5, 0, 2 * G_PI);
  ts_color_stroke (cr, palette->accent, 1, 2);
  ts_label_draw_bubble (cr, palette, text, x, y, &(TsRect){ 0, 0, width, height });
}

static void
point_at (TsSurfacePanel *self, double x, double y)
{
  TsRect area = has_relief (self) ? find_area (self) : (TsRect){ 0 };
  gboolean inside = ts_rect_contains (&area, x, y);

  self->cursor[0] = inside ? (x - area.x) / area.width : NAN;
  self->cursor[1] = inside ? 1 - (y - area.y) / area.height : NAN;
  gtk_widget_queue_draw (GTK_WIDGET (ts_plot_panel_get_view (self)));
}

static void
on_leave (TsSurfacePanel *self)
{
  point_at (self, -1, -1);
}

static gboolean
start_at_cursor (TsSurfacePanel *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsSurface *surface = self->surface;
  g_autoptr (TsModel) model = NULL;

  if (isnan (self->cursor[0]) || !has_relief (self) || !surface->complete
      || surface->dataset != ts_document_get_dataset (document))
    return FALSE;

  model = ts_surface_dup_model (
      surface, (const double[]){ surface->low[0] + self->cursor[0] * surface->span,
                                 surface->low[1] + self->cursor[1] * surface->span });
  ts_document_begin_run (document, ts_document_get_settings (document), model);
  ts_document_set_playing (document, TRUE);
  return TRUE;
}

static void
on_release (TsSurfacePanel *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (ts_plot_panel_get_view (self)));
  point_at (self, x, y);
  if (n_presses == 1)
    start_at_cursor (self);
}

/* The arrows move the cursor, so only the other keys of the timeline go back in time. */
static gboolean
on_key (TsSurfacePanel *self, guint key, guint code, GdkModifierType state)
{
  int steps[2] = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                   (key == GDK_KEY_Up) - (key == GDK_KEY_Down) };
  TsSurfacePlot plot = describe (self);
  g_autofree char *text = NULL;

  if (!has_relief (self) || (state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return FALSE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    return start_at_cursor (self);
  if (steps[0] == 0 && steps[1] == 0)
    return ts_rewind_by_key (ts_panel_get_document (self), key, state);

  for (int axis = 0; axis < 2; axis++)
    self->cursor[axis] = isnan (self->cursor[axis])
                             ? 0.5
                             : CLAMP (self->cursor[axis] + steps[axis] * KEY_STEP, 0, 1);
  text = ts_surface_plot_read (&plot, self->cursor);
  ts_plot_view_set_summary (ts_plot_panel_get_view (self), text);
  gtk_widget_queue_draw (GTK_WIDGET (ts_plot_panel_get_view (self)));
  return TRUE;
}

static void
ts_surface_panel_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::dataset", G_CALLBACK (forget), panel,
                           G_CONNECT_SWAPPED);
}

static void
ts_surface_panel_finalize (GObject *object)
{
  TsSurfacePanel *self = TS_SURFACE_PANEL (object);

  ts_path_finder_unref (self->finder);
  g_clear_pointer (&self->wish, ts_surface_wish_free);
  g_clear_pointer (&self->surface, ts_surface_unref);
  G_OBJECT_CLASS (ts_surface_panel_parent_class)->finalize (object);
}

static void
ts_surface_panel_class_init (TsSurfacePanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_surface_panel_finalize;
  TS_PANEL_CLASS (klass)->attach = ts_surface_panel_attach;
  ts_panel_class_follow (klass, "changed", G_CALLBACK (update));
}

static void
ts_surface_panel_init (TsSurfacePanel *self)
{
  GtkWidget *view = GTK_WIDGET (ts_plot_panel_get_view (self));
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->cursor[0] = self->cursor[1] = NAN;
  self->worker = ts_panel_add_worker (self, &worker_class);
  self->finder = ts_path_finder_new (TS_PATH_QUICK);
  self->chooser = g_object_new (TS_TYPE_WEIGHT_CHOOSER, NULL);
  ts_plot_panel_add_tool (self, GTK_WIDGET (self->chooser));
  ts_plot_view_set_plot (TS_PLOT_VIEW (view), draw_plot, self);
  ts_plot_view_set_overlay (TS_PLOT_VIEW (view), draw_cursor, self);

  g_signal_connect_swapped (self->chooser, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (point_at), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_release), self);
  gtk_widget_add_controller (view, motion);
  gtk_widget_add_controller (view, keys);
  gtk_widget_add_controller (view, focus);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (click));
}
