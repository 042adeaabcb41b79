#include "app/evaluate/cell-cursor.h"

typedef struct
{
  const TsCellCursorClass *class;
  gpointer owner;
  GtkWidget *view;
  int column, row;
  gboolean pointed; /* the pointer is over the cell */
  gboolean typed;   /* the keyboard led to it */
} Cursor;

static gboolean
is_within (const Cursor *cursor, const TsCellGrid *grid)
{
  return cursor->column < grid->n_columns && cursor->row < grid->n_rows;
}

/* Beside the cell, on its roomier side. */
static void
draw_read_out (cairo_t *cr, const TsPalette *palette, const char *text, const TsRect *cell,
               TsRect bounds)
{
  gboolean on_left = cell->x + cell->width / 2 > bounds.width / 2;

  if (on_left)
    bounds.width = cell->x;
  ts_label_draw_bubble (cr, palette, text, on_left ? cell->x : cell->x + cell->width,
                        cell->y + cell->height / 2, &bounds);
}

static void
draw_cursor (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  Cursor *cursor = data;
  TsCellGrid grid = cursor->class->lay_out (cursor->owner);
  g_autofree char *text = NULL;
  TsRect cell;

  if (!(cursor->pointed || cursor->typed) || !is_within (cursor, &grid))
    return;

  cell.width = grid.area.width / grid.n_columns;
  cell.height = grid.area.height / grid.n_rows;
  cell.x = grid.area.x + cursor->column * cell.width;
  cell.y = grid.area.y + cursor->row * cell.height;
  ts_rect_add_rounded (cr, &cell, MIN (cell.height / 7, 8) + 1);
  ts_color_stroke (cr, palette->text, 0.7, 2);

  text = cursor->class->describe (cursor->owner, cursor->column, cursor->row);
  draw_read_out (cr, palette, text, &cell, (TsRect){ 0, 0, width, height });
}

static void
point_at (Cursor *cursor, double x, double y)
{
  TsCellGrid grid = cursor->class->lay_out (cursor->owner);
  Cursor before = *cursor;

  cursor->pointed = grid.n_columns > 0 && ts_rect_contains (&grid.area, x, y);
  if (cursor->pointed)
    {
      cursor->typed = FALSE;
      cursor->column = (int) ((x - grid.area.x) * grid.n_columns / grid.area.width);
      cursor->row = (int) ((y - grid.area.y) * grid.n_rows / grid.area.height);
    }

  gtk_widget_set_cursor_from_name (cursor->view, cursor->pointed ? "pointer" : NULL);
  if (cursor->pointed != before.pointed || cursor->column != before.column
      || cursor->row != before.row)
    gtk_widget_queue_draw (cursor->view);
}

static void
on_pointer_leave (Cursor *cursor)
{
  point_at (cursor, -1, -1);
}

static void
on_release (Cursor *cursor, int n_presses, double x, double y)
{
  point_at (cursor, x, y);
  if (cursor->pointed && n_presses == 1)
    cursor->class->activate (cursor->owner, cursor->column, cursor->row);
}

static gboolean
move_to (Cursor *cursor, const TsCellGrid *grid, int column, int row)
{
  g_autofree char *text = NULL;

  cursor->column = CLAMP (column, 0, grid->n_columns - 1);
  cursor->row = CLAMP (row, 0, grid->n_rows - 1);
  cursor->typed = TRUE;

  text = cursor->class->describe (cursor->owner, cursor->column, cursor->row);
  ts_plot_view_set_summary (TS_PLOT_VIEW (cursor->view), text);
  gtk_widget_queue_draw (cursor->view);
  return GDK_EVENT_STOP;
}

static gboolean
on_key (Cursor *cursor, guint key, guint code, GdkModifierType state)
{
  TsCellGrid grid = cursor->class->lay_out (cursor->owner);
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = grid.n_rows > 1 ? (key == GDK_KEY_Down) - (key == GDK_KEY_Up) : 0;

  if (grid.n_columns == 0 || (state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;
  if (across != 0 || down != 0)
    return move_to (cursor, &grid, cursor->column + across, cursor->row + down);
  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || !is_within (cursor, &grid))
    return GDK_EVENT_PROPAGATE;

  cursor->class->activate (cursor->owner, cursor->column, cursor->row);
  return GDK_EVENT_STOP;
}

static void
on_focus_change (Cursor *cursor)
{
  cursor->typed = gtk_widget_has_focus (cursor->view) && !cursor->pointed;
  gtk_widget_queue_draw (cursor->view);
}

void
ts_cell_cursor_attach (TsPlotView *view, const TsCellCursorClass *cursor_class, gpointer owner)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  Cursor *cursor = g_new (Cursor, 1);

  *cursor = (Cursor){ cursor_class, owner, GTK_WIDGET (view) };
  g_object_set_data_full (G_OBJECT (view), "cell-cursor", cursor, g_free);
  ts_plot_view_set_overlay (view, draw_cursor, cursor);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (point_at), cursor);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_pointer_leave), cursor);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_release), cursor);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), cursor);
  g_signal_connect_swapped (view, "notify::has-focus", G_CALLBACK (on_focus_change), cursor);
  gtk_widget_add_controller (cursor->view, motion);
  gtk_widget_add_controller (cursor->view, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (cursor->view, keys);
}
