#include "app/rows/grid-cells.h"

#include "app/widgets/widget.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define MOST_CHARACTERS 400

GtkWidget *
ts_grid_cells_new (void)
{
  GtkWidget *cells =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "accessible-role",
                    GTK_ACCESSIBLE_ROLE_GRID, "can-target", FALSE, NULL);

  ts_widget_set_spoken_name (cells, _ ("Table"));
  return cells;
}

char *
ts_grid_cells_dup_text (const TsTableView *view, gsize line, int column)
{
  char *text = ts_row_list_dup_text (view->list, ts_table_view_get_entry (view, line), column);

  if (g_utf8_strlen (text, 4 * MOST_CHARACTERS + 4) > MOST_CHARACTERS)
    *g_utf8_offset_to_pointer (text, MOST_CHARACTERS) = '\0';
  return text;
}

/* Shows the child after @previous, which is made if there is none. Spare ones are only hidden, so
 * scrolling makes no new widgets. */
static GtkWidget *
take_next (GtkWidget *box, GtkWidget *previous, GtkAccessibleRole role)
{
  GtkWidget *next =
      previous != NULL ? gtk_widget_get_next_sibling (previous) : gtk_widget_get_first_child (box);

  if (next == NULL)
    {
      next = g_object_new (role == GTK_ACCESSIBLE_ROLE_ROW ? GTK_TYPE_BOX : ADW_TYPE_BIN,
                           "accessible-role", role, NULL);
      gtk_box_append (GTK_BOX (box), next);
    }
  gtk_widget_set_visible (next, TRUE);
  return next;
}

static void
hide_rest (GtkWidget *last)
{
  while (last != NULL && (last = gtk_widget_get_next_sibling (last)) != NULL)
    gtk_widget_set_visible (last, FALSE);
}

static void
describe (GtkWidget *cell, const TsTableView *view, gssize line, int column)
{
  const char *name = ts_row_list_get_name (view->list, column);
  g_autofree char *text = line >= 0 ? ts_grid_cells_dup_text (view, line, column) : NULL;
  g_autofree char *label = NULL;
  TsSort sort = column == view->sort_column ? view->sort : TS_SORT_NONE;

  if (line >= 0)
    /* Translators: a row's number, a column's name, and the value there. */
    label =
        g_strdup_printf (ts_table_view_is_left_out (view, line) ? _ ("Row %zu, left out, %s: %s")
                                                                : _ ("Row %zu, %s: %s"),
                         ts_table_view_get_row (view, line) + 1, name, text);
  else
    gtk_accessible_update_property (GTK_ACCESSIBLE (cell), GTK_ACCESSIBLE_PROPERTY_SORT,
                                    sort == TS_SORT_NONE        ? GTK_ACCESSIBLE_SORT_NONE
                                    : sort == TS_SORT_ASCENDING ? GTK_ACCESSIBLE_SORT_ASCENDING
                                                                : GTK_ACCESSIBLE_SORT_DESCENDING,
                                    -1);
  ts_widget_set_spoken_name (cell, label != NULL ? label : name);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (cell), GTK_ACCESSIBLE_RELATION_ROW_INDEX,
                                  (int) line + 2, GTK_ACCESSIBLE_RELATION_COL_INDEX, column + 1,
                                  -1);
}

/* @line is -1 for the headings. Returns the cell nearest to the cursor's column. */
static GtkWidget *
update_row (GtkWidget *row, const TsTableView *view, TsTableWindow shown, gssize line,
            gboolean has_cursor)
{
  GtkWidget *cell = NULL, *nearest = NULL;
  int cursor = CLAMP (view->column, shown.first_column, shown.end_column - 1);

  for (int column = shown.first_column; column < shown.end_column; column++)
    {
      TsRect place = ts_table_view_locate (view, column, MAX (line, 0));
      double height = line < 0 ? view->heading_height
                               : MIN (place.height, place.y + place.height - view->heading_height);

      cell = take_next (
          row, cell, line < 0 ? GTK_ACCESSIBLE_ROLE_COLUMN_HEADER : GTK_ACCESSIBLE_ROLE_GRID_CELL);
      gtk_widget_set_size_request (
          cell, (int) CLAMP (place.x + place.width - view->margin, 1, place.width),
          (int) MAX (height, 1));
      gtk_widget_set_focusable (cell, has_cursor && column == cursor);
      describe (cell, view, line, column);
      if (column == cursor)
        nearest = cell;
    }
  hide_rest (cell);
  return nearest;
}

GtkWidget *
ts_grid_cells_update (GtkWidget *cells, const TsTableView *view, TsTableWindow shown)
{
  gboolean is_empty = shown.first_line == shown.end_line;
  GtkWidget *row = take_next (cells, NULL, GTK_ACCESSIBLE_ROLE_ROW);
  GtkWidget *focus = update_row (row, view, shown, -1, is_empty);

  gtk_widget_set_margin_start (cells, (int) view->margin);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (cells), GTK_ACCESSIBLE_RELATION_ROW_COUNT,
                                  (int) ts_table_view_count_lines (view) + 1,
                                  GTK_ACCESSIBLE_RELATION_COL_COUNT, view->list->n_columns, -1);
  for (gsize line = shown.first_line; line < shown.end_line; line++)
    {
      gboolean has_cursor = line == CLAMP (view->line, shown.first_line, shown.end_line - 1);
      GtkWidget *nearest;

      row = take_next (cells, row, GTK_ACCESSIBLE_ROLE_ROW);
      nearest = update_row (row, view, shown, (gssize) line, has_cursor);
      focus = has_cursor ? nearest : focus;
    }
  hide_rest (row);
  return focus;
}
