#include "app/rows/table-grid.h"

#include "app/rows/grid-cells.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/widget.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define SETTLE_MILLISECONDS 150
#define SHORT_TEXT 12

struct _TsTableGrid
{
  TsScrolledPlot parent_instance;

  TsPlotView *picture;
  TsTableView *view;
  GtkWidget *cells;
  guint settling;
};

G_DEFINE_FINAL_TYPE (TsTableGrid, ts_table_grid, TS_TYPE_SCROLLED_PLOT)

static gssize
count_lines (TsTableGrid *self)
{
  return (gssize) ts_table_view_count_lines (self->view);
}

static GtkAdjustment *
get_scroll (TsTableGrid *self, gboolean vertical)
{
  return ts_scrolled_plot_get_adjustment (self, vertical ? GTK_ORIENTATION_VERTICAL
                                                         : GTK_ORIENTATION_HORIZONTAL);
}

static gboolean
has_focus (TsTableGrid *self)
{
  return gtk_widget_get_focus_child (GTK_WIDGET (self)) == self->cells;
}

static void
follow_scrolling (TsTableGrid *self)
{
  self->view->scroll_x = gtk_adjustment_get_value (get_scroll (self, FALSE));
  self->view->scroll_y = gtk_adjustment_get_value (get_scroll (self, TRUE));
}

static void
update_cells (TsTableGrid *self, gboolean takes_focus)
{
  GtkWidget *focus;

  g_clear_handle_id (&self->settling, g_source_remove);
  if (self->view == NULL)
    return;
  follow_scrolling (self);
  takes_focus |= has_focus (self);
  focus = ts_grid_cells_update (
      self->cells, self->view,
      ts_table_view_get_window (self->view, gtk_widget_get_width (GTK_WIDGET (self)),
                                gtk_widget_get_height (GTK_WIDGET (self))));
  if (takes_focus && focus != NULL)
    gtk_widget_grab_focus (focus);
}

static gboolean
on_settled (gpointer data)
{
  TS_TABLE_GRID (data)->settling = 0;
  update_cells (data, FALSE);
  return G_SOURCE_REMOVE;
}

/* The unseen cells wait until scrolling rests, as they would slow it. */
static void
draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsTableGrid *self = data;

  if (self->view == NULL)
    return;
  follow_scrolling (self);
  self->view->shows_cursor = has_focus (self);
  ts_table_view_draw (cr, width, height, palette, self->view);
  g_clear_handle_id (&self->settling, g_source_remove);
  self->settling = g_timeout_add (SETTLE_MILLISECONDS, on_settled, self);
}

static void
set_ranges (TsTableGrid *self, int width, int height)
{
  TsTableView *view = self->view;

  ts_table_view_fit (view, width);
  ts_scrolled_plot_set_range (self, GTK_ORIENTATION_HORIZONTAL, view->edges[view->list->n_columns],
                              width - view->margin, view->natural[0] / 2);
  ts_scrolled_plot_set_range (self, GTK_ORIENTATION_VERTICAL, count_lines (self) * view->row_height,
                              height - view->heading_height, view->row_height);
}

static void
ts_table_grid_resize (TsScrolledPlot *plot, int width, int height)
{
  TsTableGrid *self = TS_TABLE_GRID (plot);
  GtkRequisition size;

  gtk_widget_get_preferred_size (self->cells, &size, NULL);
  gtk_widget_allocate (self->cells, size.width, size.height, -1, NULL);
  if (self->view != NULL)
    set_ranges (self, width, height);
}

/* A negative @line leaves the rows as they are. */
static void
move_cursor (TsTableGrid *self, gssize line, int column, gboolean extends)
{
  TsTableView *view = self->view;
  TsTableView before = *view;

  view->column = CLAMP (column, 0, view->list->n_columns - 1);
  gtk_adjustment_clamp_page (get_scroll (self, FALSE), view->edges[view->column],
                             view->edges[view->column + 1]);
  if (line >= 0 && count_lines (self) > 0)
    {
      view->line = MIN (line, count_lines (self) - 1);
      view->anchor = extends && view->has_pick ? view->anchor : view->line;
      view->has_pick = TRUE;
      gtk_adjustment_clamp_page (get_scroll (self, TRUE), view->line * view->row_height,
                                 (view->line + 1) * view->row_height);
    }
  update_cells (self, FALSE);
  ts_plot_view_invalidate (self->picture);
  if (view->column != before.column)
    g_signal_emit_by_name (self, "column-chosen");
  if (view->line != before.line || view->anchor != before.anchor
      || view->has_pick != before.has_pick)
    g_signal_emit_by_name (self, "row-picked");
}

void
ts_table_grid_choose_column (TsTableGrid *self, int column)
{
  move_cursor (self, -1, column, FALSE);
}

void
ts_table_grid_pick (TsTableGrid *self, gsize line)
{
  move_cursor (self, (gssize) line, self->view->column, FALSE);
}

static void
sort_by_cursor (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const TsTableView *view = TS_TABLE_GRID (widget)->view;

  if (view != NULL)
    g_signal_emit_by_name (widget, "sort", view->column, g_variant_get_int32 (parameter));
}

/* A column's name sorts up, down and not at all in turn. What lies below it only chooses. */
static void
press_heading (TsTableGrid *self, int column, double y)
{
  const TsTableView *view = self->view;
  TsSort now = view->sort_column == column ? view->sort : TS_SORT_NONE;

  if (column >= 0)
    ts_table_grid_choose_column (self, column);
  if (view->data == NULL || y < view->row_height)
    g_signal_emit_by_name (self, "sort", view->column,
                           column < 0 || now == TS_SORT_DESCENDING ? TS_SORT_NONE : now + 1);
}

static void
on_pressed (TsTableGrid *self, int n_presses, double x, double y, GtkGestureSingle *click)
{
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (click));
  gboolean for_menu = gtk_gesture_single_get_current_button (click) != GDK_BUTTON_PRIMARY;
  const TsTableView *view = self->view;
  gssize line;
  int column;

  if (view == NULL || !ts_table_view_find (view, x, y, &column, &line)
      || gdk_event_get_surface (
             gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (click)))
             != gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self))))
    return;
  update_cells (self, TRUE);
  /* The menu acts on the selection, so a click for it leaves that whole. */
  if (for_menu && view->has_pick && line >= (gssize) MIN (view->line, view->anchor)
      && line <= (gssize) MAX (view->line, view->anchor))
    line = -1;
  if (line < 0 && !for_menu)
    press_heading (self, column, y);
  else
    move_cursor (self, line, column >= 0 ? column : view->column, (keys & GDK_SHIFT_MASK) != 0);
}

static void
copy_cell (TsTableGrid *self)
{
  const TsTableView *view = self->view;
  g_autofree char *text =
      ts_row_list_dup_text (view->list, ts_table_view_get_entry (view, view->line), view->column);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  ts_dialogs_toast (GTK_WIDGET (self), _ ("Value copied"));
}

static gboolean
on_key (TsTableGrid *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean control = (modifiers & GDK_CONTROL_MASK) != 0, shift = (modifiers & GDK_SHIFT_MASK) != 0;
  gssize line, page;
  int column;

  if (self->view == NULL || (modifiers & GDK_ALT_MASK) != 0 || !has_focus (self))
    return FALSE;
  line = (gssize) self->view->line;
  column = self->view->column;
  page =
      MAX (gtk_adjustment_get_page_size (get_scroll (self, TRUE)) / self->view->row_height - 1, 1);
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    ts_table_grid_choose_column (self, column + (key == GDK_KEY_Left ? -1 : 1));
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    move_cursor (self, MAX (line + (key == GDK_KEY_Up ? -1 : self->view->has_pick), 0), column,
                 shift);
  else if ((key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down) && !control)
    move_cursor (self, MAX (line + (key == GDK_KEY_Page_Up ? -page : page), 0), column, shift);
  else if ((key == GDK_KEY_Home || key == GDK_KEY_End) && control)
    move_cursor (self, key == GDK_KEY_Home ? 0 : G_MAXSSIZE, column, shift);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    ts_table_grid_choose_column (self, key == GDK_KEY_Home ? 0 : G_MAXINT);
  else if (key == GDK_KEY_c && control && count_lines (self) > 0)
    copy_cell (self);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && shift))
    gtk_widget_activate_action (GTK_WIDGET (self->picture), "plot.menu", NULL);
  else
    return FALSE;
  return TRUE;
}

static char *
dup_tooltip (const TsTableView *view, gssize line, int index)
{
  const char *name = ts_row_list_get_name (view->list, index);
  g_autofree char *text = NULL;

  if (line < 0 && view->data != NULL && index >= view->list->n_added)
    return g_strjoin ("\n", name, view->data->columns[index - view->list->n_added].type_reason,
                      view->data->columns[index - view->list->n_added].role_reason, NULL);
  text = line < 0 ? g_strdup (name) : ts_grid_cells_dup_text (view, line, index);
  return ts_text_measure_width (text) > SHORT_TEXT ? g_steal_pointer (&text) : NULL;
}

static gboolean
ts_table_grid_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                             GtkTooltip *tooltip)
{
  TsTableGrid *self = TS_TABLE_GRID (widget);
  g_autofree char *text = NULL;
  gssize line;
  int column;

  if (self->view != NULL && ts_table_view_find (self->view, x, y, &column, &line) && column >= 0)
    text = dup_tooltip (self->view, line, column);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* The picked row stays picked if it is still listed. While a network trains, the list is replaced
 * over and over, so the search starts where the row most likely still is. */
static void
keep_pick (TsTableView *view, const TsTableView *old)
{
  gsize row = old->has_pick ? ts_table_view_get_row (old, old->line) : 0;
  gsize n_lines = ts_table_view_count_lines (view);

  for (gsize i = 0; old->has_pick && i < n_lines; i++)
    {
      gsize line = (old->line + i) % n_lines;

      if (ts_table_view_get_row (view, line) != row)
        continue;
      view->has_pick = TRUE;
      view->line = view->anchor = line;
      if (line == old->line && old->anchor < n_lines
          && ts_table_view_get_row (view, old->anchor) == ts_table_view_get_row (old, old->anchor))
        view->anchor = old->anchor;
      return;
    }
}

void
ts_table_grid_show (TsTableGrid *self, TsRowList *list, GArray *entries, const TsRowQuery *query,
                    gboolean stays)
{
  g_autoptr (TsTableView) old = g_steal_pointer (&self->view);

  stays = stays && old != NULL;
  gtk_widget_queue_resize (GTK_WIDGET (self));
  gtk_widget_set_visible (self->cells, list != NULL);
  ts_plot_view_invalidate (self->picture);
  if (list != NULL)
    {
      self->view = ts_table_view_new (list, ts_plot_view_get_palette (self->picture));
      self->view->entries = entries != NULL ? g_array_ref (entries) : NULL;
      self->view->sort = query->sort;
      self->view->sort_column = query->column;
      self->view->column = stays                ? old->column
                           : list->data != NULL ? list->n_added + list->data->targets[0]
                                                : 0;
      if (stays)
        keep_pick (self->view, old);
      set_ranges (self, gtk_widget_get_width (GTK_WIDGET (self)),
                  gtk_widget_get_height (GTK_WIDGET (self)));
    }
  for (int vertical = 0; vertical < 2 && !stays; vertical++)
    gtk_adjustment_set_value (get_scroll (self, vertical), 0);
  g_signal_emit_by_name (self, "column-chosen");
  g_signal_emit_by_name (self, "row-picked");
}

TsTableView *
ts_table_grid_get_view (TsTableGrid *self)
{
  return self->view;
}

static void
ts_table_grid_dispose (GObject *object)
{
  TsTableGrid *self = TS_TABLE_GRID (object);

  g_clear_handle_id (&self->settling, g_source_remove);
  g_clear_pointer (&self->cells, gtk_widget_unparent);
  G_OBJECT_CLASS (ts_table_grid_parent_class)->dispose (object);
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
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_table_grid_dispose;
  G_OBJECT_CLASS (klass)->finalize = ts_table_grid_finalize;
  widget_class->query_tooltip = ts_table_grid_query_tooltip;
  TS_SCROLLED_PLOT_CLASS (klass)->resize = ts_table_grid_resize;
  ts_signal_new ("column-chosen", klass, 0);
  ts_signal_new ("row-picked", klass, 0);
  ts_signal_new ("sort", klass, 2, G_TYPE_INT, G_TYPE_INT);
  gtk_widget_class_install_action (widget_class, "grid.sort", "i", sort_by_cursor);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "grid.sort", "i",
                                       TS_SORT_ASCENDING);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK, "grid.sort", "i",
                                       TS_SORT_DESCENDING);
}

static void
ts_table_grid_init (TsTableGrid *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  self->picture = ts_scrolled_plot_get_view (self);
  g_object_set (self->picture, "title", _ ("Table"), "focusable", FALSE, NULL);
  ts_plot_view_set_plot (self->picture, draw, self);
  self->cells = ts_grid_cells_new ();
  gtk_widget_set_parent (self->cells, GTK_WIDGET (self));
  g_signal_connect_object (focus, "notify::contains-focus", G_CALLBACK (ts_plot_view_invalidate),
                           self->picture, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (self->cells, focus);

  g_menu_append (menu, _ ("Sort _Ascending"), "grid.sort(1)");
  g_menu_append (menu, _ ("Sort D_escending"), "grid.sort(2)");
  g_menu_append (menu, _ ("_Original Order"), "grid.sort(0)");
  ts_plot_view_extend_menu (self->picture, G_MENU_MODEL (menu));

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
