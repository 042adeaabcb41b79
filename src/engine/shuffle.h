/* The order of the rows in an epoch, drawn only as far as it is needed. Private to the engine. */

#pragma once

#include <glib.h>

typedef struct
{
  guint32 *order;
  gsize n;
  gsize n_drawn;
  guint64 key;
} TsShuffle;

/* Draws the first @n places of the order that @key determines. */
void ts_shuffle_draw (TsShuffle *shuffle, guint64 key, gsize n);
