/* The visible part of a list of any size: a heading over each column, and the cells below. Headings
 * and row numbers stay in place as the cells scroll. Where the list has its data, a heading also
 * shows the column's role, type and histogram.
 *
 * A line is a place on screen, counted from the top of the whole list as it is sorted. */

#pragma once

#include "plot/label.h"
#include "table/infer/histogram.h"
#include "table/rows/query.h"

typedef struct
{
  TsRowList *list;
  TsData *data; /* the list's, or NULL; then there are no histograms either */
  TsHistograms *histograms;
  double row_height;
  double heading_height;
  double margin;   /* the width of the row numbers */
  double *natural; /* each column's width */
  double *edges;   /* where each column begins, from 0, and where the last ends */

  /* The owner sets these. */
  GArray *entries; /* of each line, or NULL for all in their order; the view frees it */
  TsSort sort;
  int sort_column;
  double scroll_x, scroll_y;
  int column;
  gsize line;
  gsize anchor; /* the lines from here to the cursor's are selected */
  gboolean has_pick;
  gboolean shows_cursor;
} TsTableView;

/* What shows at a size: the first of each, and the one after the last. */
typedef struct
{
  int first_column, end_column;
  gsize first_line, end_line;
} TsTableWindow;

TsTableView *ts_table_view_new (TsRowList *list, const TsPalette *palette);
void ts_table_view_free (TsTableView *view);

gsize ts_table_view_count_lines (const TsTableView *view);
gsize ts_table_view_get_entry (const TsTableView *view, gsize line);
gsize ts_table_view_get_row (const TsTableView *view, gsize line);
gboolean ts_table_view_is_left_out (const TsTableView *view, gsize line);

/* Widens the columns if they would not fill @width. */
void ts_table_view_fit (TsTableView *view, double width);
TsTableWindow ts_table_view_get_window (const TsTableView *view, double width, double height);
TsRect ts_table_view_locate (const TsTableView *view, int column, gsize line);

/* FALSE beyond the cells. @line is -1 in a heading, and @column among the row numbers. */
gboolean ts_table_view_find (const TsTableView *view, double x, double y, int *column,
                             gssize *line);

/* A TsPlotFunc. */
void ts_table_view_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                         gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTableView, ts_table_view_free)
