/* Lets the pointer and the arrow keys pick a cell of a plot that is laid out as a grid. The cell
 * gets a frame and a read-out, and a click or Enter activates it. */

#pragma once

#include "app/widgets/plot-view.h"
#include "plot/label.h"

typedef struct
{
  TsRect area;
  int n_columns; /* 0 while there is nothing to pick */
  int n_rows;
} TsCellGrid;

typedef struct
{
  TsCellGrid (*lay_out) (gpointer owner);
  char *(*describe) (gpointer owner, int column, int row);
  void (*activate) (gpointer owner, int column, int row);
} TsCellCursorClass;

/* The cursor lives as long as @view, and takes over its overlay. */
void ts_cell_cursor_attach (TsPlotView *view, const TsCellCursorClass *cursor_class,
                            gpointer owner);
