/* The visible part of a table of any size: a heading over each column, with its role, type and
 * histogram, and the cells below. Headings and row numbers stay in place as the cells scroll. */

#pragma once

#include "plot/label.h"
#include "table/infer/histogram.h"

typedef struct
{
  TsData *data;
  TsHistograms *histograms;
  double row_height;
  double heading_height;
  double margin;   /* the width of the row numbers */
  double *natural; /* each column's width */
  double *edges;   /* where each column begins, from 0, and where the last ends */

  /* The owner sets these. */
  double scroll_x, scroll_y;
  int column;
  gsize row;
  gboolean shows_cursor;
} TsTableView;

TsTableView *ts_table_view_new (TsData *data, const TsPalette *palette);
void ts_table_view_free (TsTableView *view);

/* Widens the columns if they would not fill @width. */
void ts_table_view_fit (TsTableView *view, double width);

/* FALSE outside the columns. @row is -1 in a heading. */
gboolean ts_table_view_find (const TsTableView *view, double x, double y, int *column, gssize *row);

/* A TsPlotFunc. */
void ts_table_view_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                         gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTableView, ts_table_view_free)
