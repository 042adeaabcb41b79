#include "plot/table-view.h"

#include "base/text.h"
#include "plot/histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#define TEXT_SCALE 1.1
#define PADDING 10
#define BARS_HEIGHT 36
#define DOT_RADIUS 4
#define MIN_CHARACTERS 11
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
  int first_column, end_column;
  gsize first_row, end_row;
} Painter;

static int
count_characters (const TsData *data, int column)
{
  gsize rows = MIN (MIN (MEASURED_CELLS / data->n_columns, MEASURED_ROWS),
                    ts_table_count_rows (data->table));
  int dot = data->columns[column].role == TS_ROLE_TARGET ? 2 : 0;
  int role = data->columns[column].role == TS_ROLE_INPUT           ? 0
             : data->columns[column].type == TS_COLUMN_CATEGORICAL ? 2 * ROLE_CHARACTERS
                                                                   : ROLE_CHARACTERS;
  int widest = ts_text_measure_width (data->columns[column].name) + 1;

  for (gsize row = 0; row < rows; row++)
    {
      g_autofree char *text = ts_table_dup_text (data->table, row, column);

      widest = MAX (widest, ts_text_measure_width (text) + dot);
    }
  return CLAMP (widest, MIN_CHARACTERS + role, MAX_CHARACTERS);
}

TsTableView *
ts_table_view_new (TsData *data, const TsPalette *palette)
{
  TsRect digit = ts_label_measure (palette, "0", &(TsLabelStyle){ .scale = TEXT_SCALE });
  TsTableView *view = g_new0 (TsTableView, 1);

  view->data = ts_data_ref (data);
  view->histograms = ts_histograms_new (data);
  view->row_height = ceil (digit.height) + 10;
  view->heading_height = 3 * ceil (digit.height) + BARS_HEIGHT + 28;
  view->margin =
      ceil (digit.width * (floor (log10 (ts_table_count_rows (data->table))) + 1)) + 2 * PADDING;
  view->natural = g_new0 (double, data->n_columns);
  view->edges = g_new0 (double, data->n_columns + 1);
  for (int i = 0; i < data->n_columns; i++)
    view->natural[i] = ceil (0.95 * digit.width * count_characters (data, i)) + 2 * PADDING;
  ts_table_view_fit (view, 0);
  return view;
}

void
ts_table_view_free (TsTableView *view)
{
  ts_histograms_free (view->histograms);
  ts_data_unref (view->data);
  g_free (view->natural);
  g_free (view->edges);
  g_free (view);
}

void
ts_table_view_fit (TsTableView *view, double width)
{
  double total = 0, edge = 0;

  for (int i = 0; i < view->data->n_columns; i++)
    total += view->natural[i];
  for (int i = 0; i < view->data->n_columns; i++)
    {
      edge += view->natural[i] * MAX ((width - view->margin) / total, 1);
      view->edges[i + 1] = round (edge);
    }
}

static int
find_column (const TsTableView *view, double x)
{
  int column = 0;

  while (column < view->data->n_columns
         && view->edges[column + 1] <= x - view->margin + view->scroll_x)
    column++;
  return column;
}

gboolean
ts_table_view_find (const TsTableView *view, double x, double y, int *column, gssize *row)
{
  *column = find_column (view, x);
  *row = y < view->heading_height ? -1
                                  : (y - view->heading_height + view->scroll_y) / view->row_height;
  return x >= view->margin && *column < view->data->n_columns
         && *row < (gssize) ts_table_count_rows (view->data->table);
}

static TsRect
locate (const TsTableView *view, int column, gsize row)
{
  return (TsRect){ view->margin + view->edges[column] - round (view->scroll_x),
                   view->heading_height + row * view->row_height - round (view->scroll_y),
                   view->edges[column + 1] - view->edges[column], view->row_height };
}

static void
draw_class_dot (const Painter *painter, TsRect *place, gsize row)
{
  int label = ts_histograms_get_class (painter->view->histograms, row);

  if (label < 0)
    return;
  cairo_new_path (painter->cr);
  cairo_arc (painter->cr, place->x + PADDING + DOT_RADIUS, place->y + place->height / 2, DOT_RADIUS,
             0, 2 * G_PI);
  ts_color_fill (painter->cr, ts_palette_class (painter->palette, label), 1);
  place->x += 4 * DOT_RADIUS;
  place->width -= 4 * DOT_RADIUS;
}

static void
draw_cell (const Painter *painter, int index, gsize row)
{
  const TsData *data = painter->view->data;
  const TsColumn *column = &data->columns[index];
  gboolean is_class = column->role == TS_ROLE_TARGET && data->task == TS_TASK_CLASSIFY;
  gboolean is_numeric = ts_column_type_has_values (column->type);
  gboolean is_gap = is_numeric ? isnan (ts_table_get_number (data->table, row, index))
                               : ts_table_is_missing (data->table, row, index);
  g_autofree char *text = ts_table_dup_text (data->table, row, index);
  TsRect place = locate (painter->view, index, row);
  TsLabelStyle style = { is_numeric && !is_class, 0.5, .scale = TEXT_SCALE };

  if (is_gap && column->role != TS_ROLE_IGNORED)
    ts_rect_fill (painter->cr, place, painter->palette->warning, 0.13);
  if (is_class)
    draw_class_dot (painter, &place, row);
  if (g_utf8_strlen (text, 4 * SHOWN_CHARACTERS) > SHOWN_CHARACTERS)
    *g_utf8_offset_to_pointer (text, SHOWN_CHARACTERS) = '\0';
  style.max_width = place.width - 2 * PADDING;
  style.color = is_gap || column->role == TS_ROLE_IGNORED ? NULL : &painter->palette->text;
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
draw_heading (const Painter *painter, int index)
{
  const TsPalette *palette = painter->palette;
  const TsColumn *column = &painter->view->data->columns[index];
  gboolean ignored = column->role == TS_ROLE_IGNORED;
  TsRect place = locate (painter->view, index, 0);
  double line = painter->view->row_height - 10;
  TsRect bars = { place.x + PADDING, 2 * line + 15, place.width - 2 * PADDING, BARS_HEIGHT };
  TsLabelStyle style = { .max_width = bars.width, .scale = 0.92 };
  g_autofree char *type = describe_type (column);
  g_autofree char *missing =
      g_strdup_printf (ngettext ("%'zu missing", "%'zu missing", column->missing), column->missing);

  ts_label_draw (painter->cr, palette, column->name, bars.x, 8,
                 &(TsLabelStyle){ .max_width = bars.width,
                                  .scale = TEXT_SCALE,
                                  .bold = TRUE,
                                  .color = ignored ? NULL : &palette->text });
  if (column->role != TS_ROLE_INPUT)
    style.max_width -= draw_role (painter, column, bars.x, line + 11).width + 5;
  ts_label_draw (painter->cr, palette, type, bars.x + bars.width - style.max_width, line + 11,
                 &style);
  ts_histogram_draw_bars (painter->cr, &bars, palette,
                          ts_histograms_get (painter->view->histograms, index), ignored);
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
draw_row_numbers (const Painter *painter)
{
  const TsTableView *view = painter->view;

  clip (painter, 0, view->heading_height);
  for (gsize row = painter->first_row; row < painter->end_row; row++)
    {
      double y = locate (view, 0, row).y;
      char number[24];

      g_snprintf (number, sizeof number, "%zu", row + 1);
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
  double bottom = MIN (locate (view, 0, painter->end_row).y, painter->height);
  TsRect chosen = locate (view, view->column, 0);

  ts_rect_fill (painter->cr, (TsRect){ 0, view->heading_height - 1, painter->width, 1 },
                painter->palette->grid, 1);
  clip (painter, view->margin, 0);
  ts_rect_fill (painter->cr, (TsRect){ chosen.x, 0, chosen.width, bottom },
                painter->palette->accent, 0.08);
  ts_rect_fill (painter->cr, (TsRect){ chosen.x, view->heading_height - 3, chosen.width, 3 },
                painter->palette->accent, 1);
  for (int column = painter->first_column; column < painter->end_column; column++)
    {
      ts_rect_fill (painter->cr, (TsRect){ locate (view, column, 0).x, 0, 1, bottom },
                    painter->palette->grid, 0.5);
      draw_heading (painter, column);
    }
  cairo_restore (painter->cr);
}

static void
draw_cells (const Painter *painter)
{
  const TsTableView *view = painter->view;
  TsRect cursor = locate (view, view->column, view->row);

  clip (painter, view->margin, view->heading_height);
  for (gsize row = painter->first_row; row < painter->end_row; row++)
    for (int column = painter->first_column; column < painter->end_column; column++)
      draw_cell (painter, column, row);
  if (view->shows_cursor && view->row >= painter->first_row && view->row < painter->end_row
      && view->column >= painter->first_column && view->column < painter->end_column)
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
  TsTableView *view = data;
  double last_row = (view->scroll_y + MAX (height - view->heading_height, 0)) / view->row_height;
  Painter painter = {
    cr,
    palette,
    view,
    width,
    height,
    find_column (view, view->margin),
    MIN (find_column (view, width) + 1, view->data->n_columns),
    view->scroll_y / view->row_height,
    MIN ((gsize) last_row + 1, ts_table_count_rows (view->data->table)),
  };

  draw_row_numbers (&painter);
  draw_headings (&painter);
  draw_cells (&painter);
}
