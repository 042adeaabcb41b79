/* How the training pictures were drawn: how large, where in the frame, and with how thick a pen.
 * A network knows only that hand, so a new drawing is redrawn in it. */

#pragma once

#include "analysis/pictures/layout.h"

/* In any unit, with y running down. */
typedef struct
{
  double x, y;
  gboolean begins_stroke;
} TsPenPoint;

/* All in pixels. Pairs are across, then down. */
typedef struct
{
  int frame[2];
  double height;            /* of the ink's box, as a rule */
  double narrowest, widest; /* the same box, rare cases aside */
  gboolean by_mass[2];      /* it is the centre of mass that stays put, and not the box's middle */
  double centre[2];
  double pen;                      /* the usual width of a stroke */
  double ink_base, ink_per_length; /* the ink in a picture, as a line in its strokes' length */
} TsHand;

/* FALSE unless the pictures are drawings, and some training rows have ink. */
gboolean ts_hand_learn (TsHand *hand, const TsPictureLayout *layout);

/* The levels of the picture that the points make, to free. */
float *ts_hand_redraw (const TsHand *hand, const TsPenPoint *points, gsize n_points);
