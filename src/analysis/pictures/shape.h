/* Finds the columns of a table that make a picture in each row. */

#pragma once

#include "dataset/dataset.h"

/* The shape that the file declares, or else one in which neighbouring pixels are alike both across
 * and down. FALSE if the rows are no pictures. */
gboolean ts_picture_shape_find (const TsDataset *dataset, TsPictureShape *shape);

/* How many of @n_rows pictures of @n_values each are enough to judge them all by, and few enough to
 * read between two frames. */
gsize ts_pictures_count_sample (gsize n_rows, int n_values);
