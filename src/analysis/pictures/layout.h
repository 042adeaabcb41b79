/* How a row's inputs make a picture, for every view that shows one. Immutable and
 * reference-counted.
 *
 * A picture's levels run from 0 to 1, line by line from the top, with a pixel's channels together.
 * They measure ink if the pictures are drawings, and otherwise light. */

#pragma once

#include "dataset/dataset.h"

typedef struct
{
  TsEncoder *encoder;
  TsDataset *dataset; /* NULL if only the encoder was there to judge by */
  int width, height;
  int channels; /* 1 or 3 */
  int n_levels;
  int *inputs;         /* of each level, or −1 where the column is ignored */
  gboolean is_whole;   /* the network has no inputs but the picture's */
  gboolean is_drawing; /* ink on plain paper, rather than a photograph */
  double zero, one;    /* the values of those levels; dark ink on white has zero > one */
} TsPictureLayout;

/* NULL unless the rows are pictures. @dataset may be NULL, and is passed over unless it has this
 * @encoder. @turned swaps the pictures' lines and columns. */
TsPictureLayout *ts_picture_layout_new (TsEncoder *encoder, TsDataset *dataset, gboolean turned);
TS_DECLARE_COUNTED (TsPictureLayout, ts_picture_layout)

/* The levels of a record, or of a row of the layout's dataset, to free. */
float *ts_picture_layout_shade (const TsPictureLayout *layout, const double *record);
float *ts_picture_layout_read (const TsPictureLayout *layout, gsize row);

/* Fills a whole record. Inputs outside the picture get their typical values. */
void ts_picture_layout_write (const TsPictureLayout *layout, const float *levels, double *record);
