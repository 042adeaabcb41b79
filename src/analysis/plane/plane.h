/* The two-dimensional cut through the inputs that the boundary and the units' heat maps show,
 * with the rows that are drawn on it. Immutable and reference-counted. Making one may take a
 * while: do it off the main thread. */

#pragma once

#include "analysis/plane/axis.h"
#include "analysis/plane/components.h"
#include "base/counted.h"
#include "model/model.h"

/* A place on a plane: from 0 to 1, rightwards and upwards. */
typedef struct
{
  float x, y;
} TsSpot;

/* The squared distance, where 1 is the rim of an ellipse whose half axes are @reach. */
static inline float
ts_spot_measure (TsSpot from, TsSpot to, TsSpot reach)
{
  float x = (to.x - from.x) / reach.x, y = (to.y - from.y) / reach.y;

  return x * x + y * y;
}

typedef enum
{
  TS_PLANE_AUTOMATIC, /* the most telling columns, or for wide data the components if they tell as
                         much */
  TS_PLANE_COLUMNS,
  TS_PLANE_COMPONENTS,
} TsPlaneKind;

/* Zeroed, it leaves everything to the data. What does not suit a dataset is passed over. */
typedef struct
{
  TsPlaneKind kind;
  int inputs[2];
  gsize held_row; /* the table's row, from 1, that gives the other inputs; 0 for typical values */
  TsRange ranges[2]; /* an empty one is fitted to the rows */
  TsRange answers;   /* likewise, for a predicted value */
} TsPlaneChoice;

typedef struct
{
  TsDataset *dataset;
  TsPlaneChoice choice; /* as settled */
  int layer;            /* it cuts through this layer's inputs: 0 for the network's own */
  TsPlaneAxis axes[2];  /* with one input, the second is TS_AXIS_NONE */

  /* A plane of columns has only a record, which holds the other inputs. Components are those of the
   * layer's inputs or, where there is a record too, of the records' offsets from it. */
  double *record;
  TsComponents *components;

  /* All of the dataset's rows, or a sample of them. */
  gsize n_points;
  guint32 *rows;
  TsSpot *spots; /* NAN for a row that has no place */
} TsPlane;

TsPlane *ts_plane_new (TsDataset *dataset, const TsPlaneChoice *choice);
TsPlane *ts_plane_new_default (TsDataset *dataset);

/* The rows of @base as hidden layer number @layer, from 1, passes them on. @previous may be the
 * same view of earlier weights, or NULL. */
TsPlane *ts_plane_new_for_layer (const TsPlane *base, const TsModel *model, int layer,
                                 const TsPlane *previous);
TS_DECLARE_COUNTED (TsPlane, ts_plane)

/* The inputs of the plane's layer at each spot. */
void ts_plane_encode (const TsPlane *plane, const TsSpot *spots, gsize n_spots, float *x);

/* The network's inputs at the centres of a grid's cells, the top row first:
 * height × width × n_features. */
void ts_plane_encode_grid (const TsPlane *plane, int width, int height, float *x);
