#include "app/data/table-grid.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/widget.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define TOOLTIP_CHARACTERS 400
#define SHORT_TEXT 12

struct _TsTableGrid
{
  TsScrolledPlot parent_instance;

  TsPlotView *picture;
  TsTableView *view;
};

G_DEFINE_FINAL_TYPE (TsTableGrid, ts_table_grid, TS_TYPE_SCROLLED_PLOT)

static gssize
count_rows (TsTableGrid *self)
{
  return ts_table_count_rows (self->view->data->table);
}

static void
draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsTableGrid *self = data;

  if (self->view == NULL)
    return;
  self->view->scroll_x =
      gtk_adjustment_get_value (ts_scrolled_plot_get_adjustment (self, GTK_ORIENTATION_HORIZONTAL));
  self->view->scroll_y =
      gtk_adjustment_get_value (ts_scrolled_plot_get_adjustment (self, GTK_ORIENTATION_VERTICAL));
  self->view->shows_cursor = gtk_widget_is_focus (GTK_WIDGET (self->picture));
  ts_table_view_draw (cr, width, height, palette, self->view);
}

static void
ts_table_grid_resize (TsScrolledPlot *plot, int width, int height)
{
  TsTableGrid *self = TS_TABLE_GRID (plot);
  TsTableView *view = self->view;

  if (view == NULL)
    return;
  ts_table_view_fit (view, width);
  ts_scrolled_plot_set_range (self, GTK_ORIENTATION_HORIZONTAL, view->edges[view->data->n_columns],
                              width - view->margin, view->natural[0] / 2);
  ts_scrolled_plot_set_range (self, GTK_ORIENTATION_VERTICAL, count_rows (self) * view->row_height,
                              height - view->heading_height, view->row_height);
}

static char *
dup_cell (TsTableGrid *self, gsize row, int column)
{
  char *text = ts_table_dup_text (self->view->data->table, row, column);

  if (g_utf8_strlen (text, -1) > TOOLTIP_CHARACTERS)
    *g_utf8_offset_to_pointer (text, TOOLTIP_CHARACTERS) = '\0';
  return text;
}

static void
describe_cursor (TsTableGrid *self)
{
  const TsTableView *view = self->view;
  g_autofree char *text = dup_cell (self, view->row, view->column);
  /* Translators: a row's number, a column's name, and the value there. */
  g_autofree char *summary = g_strdup_printf (_ ("Row %zu, %s: %s"), view->row + 1,
                                              view->data->columns[view->column].name, text);

  ts_plot_view_set_summary (self->picture, summary);
  ts_plot_view_invalidate (self->picture);
}

static void
move_cursor (TsTableGrid *self, gssize row, int column)
{
  TsTableView *view = self->view;
  int before = view->column;

  view->row = CLAMP (row, 0, count_rows (self) - 1);
  view->column = CLAMP (column, 0, view->data->n_columns - 1);
  gtk_adjustment_clamp_page (ts_scrolled_plot_get_adjustment (self, GTK_ORIENTATION_HORIZONTAL),
                             view->edges[view->column], view->edges[view->column + 1]);
  gtk_adjustment_clamp_page (ts_scrolled_plot_get_adjustment (self, GTK_ORIENTATION_VERTICAL),
                             view->row * view->row_height, (view->row + 1) * view->row_height);
  describe_cursor (self);
  if (view->column != before)
    g_signal_emit_by_name (self, "column-chosen");
}

static gssize
count_page_rows (TsTableGrid *self)
{
  return MAX (gtk_adjustment_get_page_size (
                  ts_scrolled_plot_get_adjustment (self, GTK_ORIENTATION_VERTICAL))
                      / self->view->row_height
                  - 1,
              1);
}

void
ts_table_grid_choose_column (TsTableGrid *self, int column)
{
  gssize top = ceil (
      gtk_adjustment_get_value (ts_scrolled_plot_get_adjustment (self, GTK_ORIENTATION_VERTICAL))
      / self->view->row_height);

  move_cursor (self, CLAMP ((gssize) self->view->row, top, top + count_page_rows (self) - 1),
               column);
}

static void
on_pressed (TsTableGrid *self, int n_presses, double x, double y)
{
  gssize row;
  int column;

  gtk_widget_grab_focus (GTK_WIDGET (self->picture));
  if (self->view == NULL || !ts_table_view_find (self->view, x, y, &column, &row))
    return;
  if (row < 0)
    ts_table_grid_choose_column (self, column);
  else
    move_cursor (self, row, column);
}

static void
copy_cell (TsTableGrid *self)
{
  const TsTableView *view = self->view;
  g_autofree char *text = ts_table_dup_text (view->data->table, view->row, view->column);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  ts_dialogs_toast (GTK_WIDGET (self), _ ("Value copied"));
}

static gboolean
on_key (TsTableGrid *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean control = (modifiers & GDK_CONTROL_MASK) != 0;
  gssize row = self->view != NULL ? self->view->row : 0;
  int column = self->view != NULL ? self->view->column : 0;

  if (self->view == NULL || (modifiers & (GDK_ALT_MASK | GDK_SHIFT_MASK)) != 0
      || !gtk_widget_is_focus (GTK_WIDGET (self->picture)))
    return FALSE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_cursor (self, row, column + (key == GDK_KEY_Left ? -1 : 1));
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    move_cursor (self, row + (key == GDK_KEY_Up ? -1 : 1), column);
  else if ((key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down) && !control)
    move_cursor (self, row + (key == GDK_KEY_Page_Up ? -1 : 1) * count_page_rows (self), column);
  else if (key == GDK_KEY_Home)
    move_cursor (self, control ? 0 : row, control ? column : 0);
  else if (key == GDK_KEY_End)
    move_cursor (self, control ? G_MAXSSIZE : row, control ? column : G_MAXINT);
  else if (key == GDK_KEY_c && control)
    copy_cell (self);
  else
    return FALSE;
  return TRUE;
}

static char *
dup_tooltip (TsTableGrid *self, gssize row, int index)
{
  const TsColumn *column = &self->view->data->columns[index];
  g_autofree char *text = NULL;

  if (row < 0)
    return g_strdup_printf ("%s\n%s\n%s", column->name, column->type_reason, column->role_reason);
  text = dup_cell (self, row, index);
  return ts_text_measure_width (text) > SHORT_TEXT ? g_steal_pointer (&text) : NULL;
}

static gboolean
ts_table_grid_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                             GtkTooltip *tooltip)
{
  TsTableGrid *self = TS_TABLE_GRID (widget);
  g_autofree char *text = NULL;
  gssize row;
  int column;

  if (self->view != NULL && ts_table_view_find (self->view, x, y, &column, &row))
    text = dup_tooltip (self, row, column);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

void
ts_table_grid_set_data (TsTableGrid *self, TsData *data)
{
  g_autoptr (TsTableView) old = g_steal_pointer (&self->view);
  gboolean stays = old != NULL && data != NULL && old->data->source == data->source
                   && old->data->n_columns == data->n_columns;

  gtk_widget_queue_resize (GTK_WIDGET (self));
  if (data == NULL)
    return;
  self->view = ts_table_view_new (data, ts_plot_view_get_palette (self->picture));
  self->view->column = stays ? old->column : data->targets[0];
  self->view->row = stays ? MIN ((gssize) old->row, count_rows (self) - 1) : 0;
  for (int i = 0; i < 2 && !stays; i++)
    gtk_adjustment_set_value (ts_scrolled_plot_get_adjustment (self, i), 0);
  describe_cursor (self);
}

TsTableView *
ts_table_grid_get_view (TsTableGrid *self)
{
  return self->view;
}

static void
ts_table_grid_finalize (GObject *object)
{
  g_clear_pointer (&TS_TABLE_GRID (object)->view, ts_table_view_free);
  G_OBJECT_CLASS (ts_table_grid_parent_class)->finalize (object);
}

static void
ts_table_grid_class_init (TsTableGridClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_table_grid_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = ts_table_grid_query_tooltip;
  TS_SCROLLED_PLOT_CLASS (klass)->resize = ts_table_grid_resize;
  ts_signal_new ("column-chosen", klass, 0);
}

static void
ts_table_grid_init (TsTableGrid *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->picture = ts_scrolled_plot_get_view (self);
  g_object_set (self->picture, "title", _ ("Table"), NULL);
  ts_plot_view_set_plot (self->picture, draw, self);

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
