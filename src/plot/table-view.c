#include "plot/table-view.h"

#include "base/text.h"
#include "plot/histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#define TEXT_SCALE 1.1
#define PADDING 10
#define BARS_HEIGHT 36
#define DOT_RADIUS 4
#define ARROW_WIDTH 14
#define MIN_CHARACTERS 11
#define MIN_PLAIN_CHARACTERS 5
#define ROLE_CHARACTERS 4
#define MAX_CHARACTERS 30
#define MEASURED_CELLS 4000
#define MEASURED_ROWS 40
#define SHOWN_CHARACTERS 120

typedef struct
{
  cairo_t *cr;
  const TsPalette *palette;
  TsTableView *view;
  double width, height;
  TsTableWindow shown;
} Painter;

/* NULL if the list has no data, or the column is an added one. */
static const TsColumn *
get_column (const TsRowList *list, int index)
{
  return list->data != NULL && index >= list->n_added ? &list->data->columns[index - list->n_added]
                                                      : NULL;
}

static int
count_characters (const TsRowList *list, int index)
{
  gsize n = MIN ((gsize) MIN (MEASURED_CELLS / list->n_columns, MEASURED_ROWS), list->rows.n);
  const TsColumn *column = get_column (list, index);
  int dot = index < list->n_added || (column != NULL && column->role == TS_ROLE_TARGET) ? 2 : 0;
  int least = column == NULL                          ? MIN_PLAIN_CHARACTERS
              : column->role == TS_ROLE_INPUT         ? MIN_CHARACTERS
              : column->type == TS_COLUMN_CATEGORICAL ? MIN_CHARACTERS + 2 * ROLE_CHARACTERS
                                                      : MIN_CHARACTERS + ROLE_CHARACTERS;
  g_autofree char *heading = ts_row_list_dup_heading (list, index);
  int widest = ts_text_measure_width (heading) + 3;

  for (gsize i = 0; i < n; i++)
    {
      g_autofree char *text = ts_row_list_dup_text (list, i * list->rows.n / n, index);

      widest = MAX (widest, ts_text_measure_width (text) + dot + 1);
    }
  return CLAMP (widest, least, MAX_CHARACTERS);
}

TsTableView *
ts_table_view_new (TsRowList *list, const TsPalette *palette)
{
  TsRect digit = ts_label_measure (palette, "0", &(TsLabelStyle){ .scale = TEXT_SCALE });
  TsTableView *view = g_new0 (TsTableView, 1);
  double n_digits = floor (log10 (MAX (ts_table_count_rows (list->table), 1))) + 1;

  view->list = ts_row_list_ref (list);
  view->data = list->data;
  view->histograms = list->data != NULL ? ts_histograms_new (list->data) : NULL;
  view->row_height = ceil (digit.height) + 10;
  view->heading_height =
      list->data != NULL ? 3 * ceil (digit.height) + BARS_HEIGHT + 28 : view->row_height + 7;
  view->margin = ceil (digit.width * n_digits) + 2 * PADDING;
  view->natural = g_new0 (double, list->n_columns);
  view->edges = g_new0 (double, list->n_columns + 1);
  for (int i = 0; i < list->n_columns; i++)
    view->natural[i] = ceil (0.95 * digit.width * count_characters (list, i)) + 2 * PADDING;
  ts_table_view_fit (view, 0);
  return view;
}

void
ts_table_view_free (TsTableView *view)
{
  g_clear_pointer (&view->histograms, ts_histograms_free);
  g_clear_pointer (&view->entries, g_array_unref);
  ts_row_list_unref (view->list);
  g_free (view->natural);
  g_free (view->edges);
  g_free (view);
}

gsize
ts_table_view_count_lines (const TsTableView *view)
{
  return view->entries != NULL ? view->entries->len : view->list->rows.n;
}

gsize
ts_table_view_get_entry (const TsTableView *view, gsize line)
{
  return view->entries != NULL ? g_array_index (view->entries, guint32, line) : line;
}

gsize
ts_table_view_get_row (const TsTableView *view, gsize line)
{
  return ts_row_set_get (view->list->rows, ts_table_view_get_entry (view, line));
}

void
ts_table_view_fit (TsTableView *view, double width)
{
  double total = 0, edge = 0;

  for (int i = 0; i < view->list->n_columns; i++)
    total += view->natural[i];
  for (int i = 0; i < view->list->n_columns; i++)
    {
      edge += view->natural[i] * MAX ((width - view->margin) / total, 1);
      view->edges[i + 1] = round (edge);
    }
}

static int
find_column (const TsTableView *view, double x)
{
  int column = 0;

  while (column < view->list->n_columns
         && view->edges[column + 1] <= x - view->margin + view->scroll_x)
    column++;
  return column;
}

gboolean
ts_table_view_find (const TsTableView *view, double x, double y, int *column, gssize *line)
{
  *column = x < view->margin ? -1 : find_column (view, x);
  *line = y < view->heading_height ? -1
                                   : (y - view->heading_height + view->scroll_y) / view->row_height;
  return *column < view->list->n_columns && *line < (gssize) ts_table_view_count_lines (view);
}

TsTableWindow
ts_table_view_get_window (const TsTableView *view, double width, double height)
{
  double last = (view->scroll_y + MAX (height - view->heading_height, 0)) / view->row_height;
  gsize end = MIN ((gsize) last + 1, ts_table_view_count_lines (view));

  return (TsTableWindow){ find_column (view, view->margin),
                          MIN (find_column (view, width) + 1, view->list->n_columns),
                          MIN ((gsize) (view->scroll_y / view->row_height), end), end };
}

TsRect
ts_table_view_locate (const TsTableView *view, int column, gsize line)
{
  return (TsRect){ view->margin + view->edges[column] - round (view->scroll_x),
                   view->heading_height + line * view->row_height - round (view->scroll_y),
                   view->edges[column + 1] - view->edges[column], view->row_height };
}

/* Negative if the cell is no class. fmax() passes over a gap. */
static int
find_class (const TsTableView *view, int index, gsize line)
{
  const TsColumn *column = get_column (view->list, index);

  if (index < view->list->n_added && view->list->added[index].are_classes)
    return (int) fmax (view->list->added[index].values[ts_table_view_get_entry (view, line)], -1);
  if (column != NULL && column->role == TS_ROLE_TARGET && view->data->task == TS_TASK_CLASSIFY)
    return ts_histograms_get_class (view->histograms, ts_table_view_get_row (view, line));
  return -1;
}

gboolean
ts_table_view_is_left_out (const TsTableView *view, gsize line)
{
  return view->data != NULL && ts_data_is_left_out (view->data, ts_table_view_get_row (view, line));
}

static gboolean
holds_numbers (const TsRowList *list, int index)
{
  const TsColumn *column = get_column (list, index);

  if (column != NULL)
    return ts_column_type_has_values (column->type)
           && !(column->role == TS_ROLE_TARGET && list->data->task == TS_TASK_CLASSIFY);
  if (index < list->n_added)
    return list->added[index].levels == NULL;
  return !ts_forms_have (ts_table_get_forms (list->table, index - list->n_added), TS_FORM_WORD);
}

static void
draw_cell (const Painter *painter, int index, gsize line)
{
  const TsTableView *view = painter->view;
  const TsColumn *column = get_column (view->list, index);
  gsize entry = ts_table_view_get_entry (view, line);
  gboolean is_numeric = holds_numbers (view->list, index);
  gboolean is_gap = is_numeric ? isnan (ts_row_list_get_number (view->list, entry, index))
                               : ts_row_list_is_missing (view->list, entry, index);
  gboolean is_unused =
      column != NULL && (column->role == TS_ROLE_IGNORED || ts_table_view_is_left_out (view, line));
  int label = find_class (view, index, line);
  g_autofree char *text = ts_row_list_dup_text (view->list, entry, index);
  TsRect place = ts_table_view_locate (view, index, line);
  TsLabelStyle style = { is_numeric, 0.5, .scale = TEXT_SCALE };

  if (is_gap && column != NULL && !is_unused)
    ts_rect_fill (painter->cr, place, painter->palette->warning, 0.13);
  if (label >= 0)
    {
      cairo_new_path (painter->cr);
      cairo_arc (painter->cr, place.x + PADDING + DOT_RADIUS, place.y + place.height / 2,
                 DOT_RADIUS, 0, 2 * G_PI);
      ts_color_fill (painter->cr, ts_palette_class (painter->palette, label), 1);
      place.x += 4 * DOT_RADIUS;
      place.width -= 4 * DOT_RADIUS;
    }
  if (g_utf8_strlen (text, 4 * SHOWN_CHARACTERS) > SHOWN_CHARACTERS)
    *g_utf8_offset_to_pointer (text, SHOWN_CHARACTERS) = '\0';
  style.max_width = place.width - 2 * PADDING;
  style.color = is_gap || is_unused ? NULL : &painter->palette->text;
  ts_label_draw (painter->cr, painter->palette, text,
                 place.x + PADDING + style.align_x * style.max_width, place.y + place.height / 2,
                 &style);
}

static TsRect
draw_role (const Painter *painter, const TsColumn *column, double x, double y)
{
  const TsPalette *palette = painter->palette;
  gboolean is_target = column->role == TS_ROLE_TARGET;
  TsColor color = is_target ? palette->background : palette->dim_text;
  TsLabelStyle style = { .scale = 0.92, .bold = is_target, .color = &color };
  const char *label = ts_column_role_get_label (column->role);
  TsRect pill = ts_label_measure (palette, label, &style);

  pill = (TsRect){ x, y - 1, ceil (pill.width) + 12, ceil (pill.height) + 2 };
  ts_rect_add_rounded (painter->cr, &pill, pill.height / 2);
  ts_color_fill (painter->cr, is_target ? palette->accent : palette->text, is_target ? 1 : 0.08);
  ts_label_draw (painter->cr, palette, label, x + 6, y, &style);
  return pill;
}

static char *
describe_type (const TsColumn *column)
{
  if (column->type != TS_COLUMN_CATEGORICAL)
    return g_strdup (ts_column_type_get_label (column->type));
  return g_strdup_printf (ngettext ("%d category", "%d categories", column->n_levels),
                          column->n_levels);
}

static void
draw_name (const Painter *painter, int index)
{
  const TsTableView *view = painter->view;
  const TsColumn *column = get_column (view->list, index);
  gboolean is_sorted = view->sort != TS_SORT_NONE && view->sort_column == index;
  gboolean at_end = column == NULL && holds_numbers (view->list, index);
  TsRect place = ts_table_view_locate (view, index, 0);
  TsLabelStyle style = { at_end, .max_width = place.width - 2 * PADDING - is_sorted * ARROW_WIDTH,
                         .scale = TEXT_SCALE, .bold = TRUE };
  g_autofree char *heading = ts_row_list_dup_heading (view->list, index);
  double tip = view->sort == TS_SORT_ASCENDING ? -2.5 : 2.5;
  TsRect name;

  style.color = column != NULL && column->role == TS_ROLE_IGNORED ? NULL : &painter->palette->text;
  name = ts_label_draw (painter->cr, painter->palette, heading,
                        at_end ? place.x + place.width - PADDING : place.x + PADDING, 8, &style);
  if (!is_sorted)
    return;
  cairo_move_to (painter->cr, at_end ? name.x - ARROW_WIDTH : name.x + name.width + 5,
                 name.y + name.height / 2 - tip);
  cairo_rel_line_to (painter->cr, 9, 0);
  cairo_rel_line_to (painter->cr, -4.5, 2 * tip);
  ts_color_fill (painter->cr, painter->palette->accent, 1);
}

static void
draw_details (const Painter *painter, int index, const TsColumn *column)
{
  const TsPalette *palette = painter->palette;
  gboolean ignored = column->role == TS_ROLE_IGNORED;
  TsRect place = ts_table_view_locate (painter->view, index, 0);
  double line = painter->view->row_height - 10;
  TsRect bars = { place.x + PADDING, 2 * line + 15, place.width - 2 * PADDING, BARS_HEIGHT };
  TsLabelStyle style = { .max_width = bars.width, .scale = 0.92 };
  g_autofree char *type = describe_type (column);
  g_autofree char *missing =
      g_strdup_printf (ngettext ("%'zu missing", "%'zu missing", column->missing), column->missing);

  if (column->role != TS_ROLE_INPUT)
    style.max_width -= draw_role (painter, column, bars.x, line + 11).width + 5;
  ts_label_draw (painter->cr, palette, type, bars.x + bars.width - style.max_width, line + 11,
                 &style);
  ts_histogram_draw_bars (
      painter->cr, &bars, palette,
      ts_histograms_get (painter->view->histograms, index - painter->view->list->n_added), ignored);
  style.max_width = bars.width;
  style.color = column->missing > 0 && !ignored ? &palette->warning : NULL;
  ts_label_draw (painter->cr, palette, column->missing > 0 ? missing : _ ("None missing"), bars.x,
                 bars.y + BARS_HEIGHT + 6, &style);
}

static void
clip (const Painter *painter, double x, double y)
{
  cairo_save (painter->cr);
  cairo_rectangle (painter->cr, x, y, painter->width - x, painter->height - y);
  cairo_clip (painter->cr);
}

static void
draw_lines (const Painter *painter)
{
  const TsTableView *view = painter->view;

  clip (painter, 0, view->heading_height);
  for (gsize line = painter->shown.first_line; line < painter->shown.end_line; line++)
    {
      double y = ts_table_view_locate (view, 0, line).y;
      char number[24];

      if (view->has_pick && line >= MIN (view->line, view->anchor)
          && line <= MAX (view->line, view->anchor))
        ts_rect_fill (painter->cr, (TsRect){ 0, y, painter->width, view->row_height },
                      painter->palette->accent, 0.16);
      if (ts_table_view_is_left_out (view, line))
        ts_rect_fill (painter->cr,
                      (TsRect){ view->margin, y + floor (view->row_height / 2), painter->width, 1 },
                      painter->palette->dim_text, 0.7);
      g_snprintf (number, sizeof number, "%zu", ts_table_view_get_row (view, line) + 1);
      ts_rect_fill (painter->cr, (TsRect){ 0, y + view->row_height - 1, painter->width, 1 },
                    painter->palette->grid, 0.5);
      ts_label_draw (painter->cr, painter->palette, number, view->margin - PADDING,
                     y + view->row_height / 2, &(TsLabelStyle){ 1, 0.5 });
    }
  cairo_restore (painter->cr);
}

static void
draw_headings (const Painter *painter)
{
  const TsTableView *view = painter->view;
  double bottom = MIN (ts_table_view_locate (view, 0, painter->shown.end_line).y, painter->height);
  TsRect chosen = ts_table_view_locate (view, view->column, 0);

  ts_rect_fill (painter->cr, (TsRect){ 0, view->heading_height - 1, painter->width, 1 },
                painter->palette->grid, 1);
  clip (painter, view->margin, 0);
  if (view->data != NULL)
    {
      ts_rect_fill (painter->cr, (TsRect){ chosen.x, 0, chosen.width, bottom },
                    painter->palette->accent, 0.08);
      ts_rect_fill (painter->cr, (TsRect){ chosen.x, view->heading_height - 3, chosen.width, 3 },
                    painter->palette->accent, 1);
    }
  ts_rect_fill (painter->cr,
                (TsRect){ view->margin - round (view->scroll_x), 0,
                          view->edges[view->list->n_added], bottom },
                painter->palette->text, 0.04);
  for (int column = painter->shown.first_column; column < painter->shown.end_column; column++)
    {
      ts_rect_fill (painter->cr, (TsRect){ ts_table_view_locate (view, column, 0).x, 0, 1, bottom },
                    painter->palette->grid, 0.5);
      draw_name (painter, column);
      if (get_column (view->list, column) != NULL)
        draw_details (painter, column, get_column (view->list, column));
    }
  cairo_restore (painter->cr);
}

static void
draw_cells (const Painter *painter)
{
  const TsTableView *view = painter->view;
  TsRect cursor = ts_table_view_locate (view, view->column, view->line);

  clip (painter, view->margin, view->heading_height);
  for (gsize line = painter->shown.first_line; line < painter->shown.end_line; line++)
    for (int column = painter->shown.first_column; column < painter->shown.end_column; column++)
      draw_cell (painter, column, line);
  if (view->shows_cursor && view->line >= painter->shown.first_line
      && view->line < painter->shown.end_line && view->column >= painter->shown.first_column
      && view->column < painter->shown.end_column)
    {
      ts_rect_add_rounded (
          painter->cr, &(TsRect){ cursor.x + 1, cursor.y + 1, cursor.width - 2, cursor.height - 3 },
          4);
      ts_color_stroke (painter->cr, painter->palette->accent, 0.8, 2);
    }
  cairo_restore (painter->cr);
}

void
ts_table_view_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                    gpointer data)
{
  Painter painter = { cr,    palette, data,
                      width, height,  ts_table_view_get_window (data, width, height) };

  draw_lines (&painter);
  draw_headings (&painter);
  draw_cells (&painter);
}
