#include "app/pictures/picture-grid.h"

#include <glib/gi18n.h>

struct _TsPictureGrid
{
  TsScrolledPlot parent_instance;

  TsPlotView *view;
  TsSheet sheet;
  int lane; /* of the cursor */
  gssize index;
  gboolean has_cursor;
};

G_DEFINE_FINAL_TYPE (TsPictureGrid, ts_picture_grid, TS_TYPE_SCROLLED_PLOT)

static GtkAdjustment *
get_adjustment (TsPictureGrid *self, GtkOrientation orientation)
{
  return ts_scrolled_plot_get_adjustment (self, orientation);
}

static TsSheetGrid
lay_out (TsPictureGrid *self)
{
  self->sheet.scroll_x =
      gtk_adjustment_get_value (get_adjustment (self, GTK_ORIENTATION_HORIZONTAL));
  self->sheet.scroll_y = gtk_adjustment_get_value (get_adjustment (self, GTK_ORIENTATION_VERTICAL));
  return ts_sheet_lay_out (&self->sheet, gtk_widget_get_width (GTK_WIDGET (self)),
                           ts_plot_view_get_palette (self->view));
}

static void
draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsPictureGrid *self = data;

  if (self->sheet.album == NULL)
    return;
  lay_out (self);
  ts_sheet_draw (cr, width, height, palette, &self->sheet);
}

static char *
describe_cursor (TsPictureGrid *self)
{
  const TsAlbum *album = self->sheet.album;
  const TsAlbumItem *item =
      album != NULL && self->has_cursor ? ts_album_get_item (album, self->lane, self->index) : NULL;

  return item != NULL ? ts_album_describe_item (album, item) : NULL;
}

static void
draw_cursor (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsPictureGrid *self = data;
  g_autofree char *text = describe_cursor (self);
  TsSheetGrid grid;
  TsRect tile;
  double below;

  if (text == NULL || !gtk_widget_is_focus (GTK_WIDGET (self->view)))
    return;
  grid = lay_out (self);
  tile = ts_sheet_get_tile (&self->sheet, &grid, self->lane, self->index);
  if (tile.y < grid.heading || tile.y > height)
    return;
  cairo_rectangle (cr, tile.x - 1, tile.y - 1, tile.width + 2, tile.height + 2);
  ts_color_stroke (cr, palette->accent, 1, 2);

  /* The read-out must not cover the picture that it is about. */
  below = tile.y + grid.pitch_y;
  ts_label_draw_bubble (cr, palette, text, tile.x, tile.y,
                        tile.y > height - below ? &(TsRect){ 0, 0, width, tile.y - 4 }
                                                : &(TsRect){ 0, below, width, height - below });
}

static void
update_summary (TsPictureGrid *self)
{
  g_autofree char *cursor = describe_cursor (self);
  g_autofree char *summary =
      self->sheet.album != NULL ? g_strjoin ("\n", self->sheet.album->summary, cursor, NULL) : NULL;

  ts_plot_view_set_summary (self->view, summary);
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

static void
move_cursor (TsPictureGrid *self, int lane, gssize index)
{
  TsSheetGrid grid = lay_out (self);
  gssize last = MAX (ts_album_count_items (self->sheet.album, lane) - 1, 0);
  TsRect tile;

  self->has_cursor = TRUE;
  self->lane = lane;
  self->index = CLAMP (index, 0, last);
  tile = ts_sheet_get_tile (&self->sheet, &grid, lane, self->index);
  tile.x += self->sheet.scroll_x;
  tile.y += self->sheet.scroll_y - grid.heading - 2;
  gtk_adjustment_clamp_page (get_adjustment (self, GTK_ORIENTATION_HORIZONTAL), tile.x,
                             tile.x + grid.pitch_x);
  gtk_adjustment_clamp_page (get_adjustment (self, GTK_ORIENTATION_VERTICAL), tile.y,
                             tile.y + grid.pitch_y);
  update_summary (self);
}

/* Past the edge of a lane lies the next lane, or in a single one the next line. */
static void
move_across (TsPictureGrid *self, int step, int across)
{
  int place = (int) (self->index % across) + step, lane = self->lane + step;
  int n_lanes = (int) self->sheet.album->lanes->len;

  if (n_lanes == 1
      || (place >= 0 && place < across
          && ts_album_get_item (self->sheet.album, self->lane, self->index + step) != NULL))
    move_cursor (self, self->lane, self->index + step);
  else if (lane >= 0 && lane < n_lanes)
    move_cursor (self, lane, self->index / across * across + (step > 0 ? 0 : across - 1));
}

static gboolean
on_key (TsPictureGrid *self, guint key, guint code, GdkModifierType modifiers)
{
  TsSheetGrid grid;
  gssize line, page;

  if (self->sheet.album == NULL || key < GDK_KEY_Home || key > GDK_KEY_End
      || (modifiers & (GDK_ALT_MASK | GDK_CONTROL_MASK)) != 0
      || !gtk_widget_is_focus (GTK_WIDGET (self->view)))
    return FALSE;

  grid = lay_out (self);
  line = grid.across;
  page = line * MAX ((gssize) (gtk_widget_get_height (GTK_WIDGET (self)) / grid.pitch_y) - 1, 1);
  if (key == GDK_KEY_Home || key == GDK_KEY_End)
    move_cursor (self, self->lane, key == GDK_KEY_Home ? 0 : G_MAXSSIZE);
  else if (!self->has_cursor)
    move_cursor (self, 0, line * (gssize) (self->sheet.scroll_y / grid.pitch_y));
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_across (self, key == GDK_KEY_Left ? -1 : 1, grid.across);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Page_Up)
    move_cursor (self, self->lane,
                 MAX (self->index - (key == GDK_KEY_Up ? line : page), self->index % line));
  else
    move_cursor (self, self->lane, self->index + (key == GDK_KEY_Down ? line : page));
  return TRUE;
}

static const TsAlbumItem *
find_item (TsPictureGrid *self, double x, double y, int *lane, gssize *index)
{
  TsSheetGrid grid;

  if (self->sheet.album == NULL)
    return NULL;
  grid = lay_out (self);
  return ts_sheet_find (&self->sheet, &grid, x, y, lane, index);
}

static void
on_pressed (TsPictureGrid *self, int n_presses, double x, double y)
{
  gssize index;
  int lane;

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  if (find_item (self, x, y, &lane, &index) != NULL)
    move_cursor (self, lane, index);
}

static gboolean
ts_picture_grid_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                               GtkTooltip *tooltip)
{
  TsPictureGrid *self = TS_PICTURE_GRID (widget);
  gssize index;
  int lane;
  const TsAlbumItem *item = by_keyboard ? NULL : find_item (self, x, y, &lane, &index);
  g_autofree char *text = item != NULL ? ts_album_describe_item (self->sheet.album, item) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
ts_picture_grid_resize (TsScrolledPlot *plot, int width, int height)
{
  TsPictureGrid *self = TS_PICTURE_GRID (plot);
  TsSheetGrid grid = self->sheet.album != NULL ? lay_out (self) : (TsSheetGrid){ 0 };

  ts_scrolled_plot_set_range (self, GTK_ORIENTATION_HORIZONTAL, grid.width, width, grid.pitch_x);
  ts_scrolled_plot_set_range (self, GTK_ORIENTATION_VERTICAL, grid.height, height - grid.heading,
                              grid.pitch_y);
}

void
ts_picture_grid_show (TsPictureGrid *self, TsAlbum *album, TsPictureLayout *layout)
{
  if (album == NULL || self->sheet.album == NULL || album->dataset != self->sheet.album->dataset)
    {
      self->has_cursor = FALSE;
      self->lane = 0;
      gtk_adjustment_set_value (get_adjustment (self, GTK_ORIENTATION_HORIZONTAL), 0);
      gtk_adjustment_set_value (get_adjustment (self, GTK_ORIENTATION_VERTICAL), 0);
    }
  ts_set_counted (&self->sheet.album, album, ts_album);
  ts_set_counted (&self->sheet.layout, layout, ts_picture_layout);
  update_summary (self);
  ts_plot_view_invalidate (self->view);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

const TsSheet *
ts_picture_grid_get_sheet (TsPictureGrid *self)
{
  return &self->sheet;
}

static void
ts_picture_grid_finalize (GObject *object)
{
  TsPictureGrid *self = TS_PICTURE_GRID (object);

  g_clear_pointer (&self->sheet.album, ts_album_unref);
  g_clear_pointer (&self->sheet.layout, ts_picture_layout_unref);
  G_OBJECT_CLASS (ts_picture_grid_parent_class)->finalize (object);
}

static void
ts_picture_grid_class_init (TsPictureGridClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_picture_grid_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = ts_picture_grid_query_tooltip;
  TS_SCROLLED_PLOT_CLASS (klass)->resize = ts_picture_grid_resize;
}

static void
ts_picture_grid_init (TsPictureGrid *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->view = ts_scrolled_plot_get_view (self);
  g_object_set (self->view, "title", _ ("Pictures"), NULL);
  ts_plot_view_set_plot (self->view, draw, self);
  ts_plot_view_set_overlay (self->view, draw_cursor, self);

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
