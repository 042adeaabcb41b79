#include "table/shapes.h"

#include <math.h>

#define SEED 7
#define HALF_WIDTH 5.6
#define SQUARES 4

typedef struct
{
  double x1, x2;
  double value;
} Point;

/* Places a point of class @label, given two numbers from 0 to 1. */
typedef Point (*PlaceFunc) (int label, double u, double v);

struct _TsShape
{
  PlaceFunc place;
  int n_classes;  /* 0 for regression */
  double scatter; /* the deviation that a noise of 1 adds to the place, or else to the value */
  gboolean one_input;
};

static Point
from_polar (double radius, double angle)
{
  return (Point){ radius * cos (angle), radius * sin (angle) };
}

static Point
place_circles (int label, double u, double v)
{
  return from_polar (label == 0 ? 2.3 * sqrt (u) : 3.7 + 1.5 * u, 2 * G_PI * v);
}

static Point
place_moons (int label, double u, double v)
{
  Point point = from_polar (3.2 + 0.4 * v, G_PI * u);
  double side = label == 0 ? 1 : -1;

  return (Point){ side * (point.x1 - 1.7), side * (1.25 * point.x2 - 0.9) };
}

static Point
place_spiral (int label, double u, double v)
{
  double along = pow (u, 0.7);

  return from_polar (0.4 + 5.1 * along, 3.2 * G_PI * along + G_PI * label);
}

static Point
place_blobs (int label, double u, double v)
{
  static const Point centres[] = { { -3.4, 2.9 }, { 2.3, 3.5 }, { -2.2, -3.2 }, { 3.5, -2.1 } };
  Point offset = from_polar (0.85 * sqrt (-2 * log (1 - u)), 2 * G_PI * v);

  return (Point){ centres[label].x1 + offset.x1, centres[label].x2 + offset.x2 };
}

/* Points keep away from the edges of their square, so that the pattern stays crisp. */
static double
place_in_square (int square, double within)
{
  return HALF_WIDTH * (2 * (square + 0.07 + 0.86 * within) / SQUARES - 1);
}

static Point
place_checker (int label, double u, double v)
{
  double row, pair;
  double up = modf (v * SQUARES, &row);
  double across = modf (u * SQUARES / 2, &pair);
  int column = 2 * (int) pair + ((int) row + label) % 2;

  return (Point){ place_in_square (column, across), place_in_square ((int) row, up) };
}

static Point
place_plane (int label, double u, double v)
{
  Point point = { HALF_WIDTH * (2 * u - 1), HALF_WIDTH * (2 * v - 1) };

  point.value = 0.12 * point.x1 + 0.08 * point.x2;
  return point;
}

static Point
place_waves (int label, double u, double v)
{
  Point point = place_plane (label, u, v);

  point.value = sin (0.7 * point.x1) * cos (0.55 * point.x2);
  return point;
}

static Point
place_sine (int label, double u, double v)
{
  double x = 1.5 * G_PI * (2 * u - 1);

  return (Point){ x, 0, sin (x) };
}

const TsShape ts_shape_circles = { place_circles, 2, 2.0 };
const TsShape ts_shape_moons = { place_moons, 2, 3.0 };
const TsShape ts_shape_spiral = { place_spiral, 2, 1.4 };
const TsShape ts_shape_blobs = { place_blobs, 4, 3.0 };
const TsShape ts_shape_checker = { place_checker, 2, 1.0 };
const TsShape ts_shape_plane = { place_plane, 0, 0.6 };
const TsShape ts_shape_waves = { place_waves, 0, 0.6 };
const TsShape ts_shape_sine = { place_sine, 0, 1.0, .one_input = TRUE };

static double
draw_normal (GRand *generator)
{
  double radius = sqrt (-2 * log (1 - g_rand_double (generator)));

  return radius * cos (2 * G_PI * g_rand_double (generator));
}

static void
append_value (GString *out, double value, char after)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (out, g_ascii_formatd (buffer, sizeof buffer, "%.4f", value));
  g_string_append_c (out, after);
}

static void
append_row (GString *out, const TsShape *shape, int row, double deviation, GRand *generator)
{
  int label = row % MAX (shape->n_classes, 1);
  double u = g_rand_double (generator);
  Point point = shape->place (label, u, g_rand_double (generator));
  double shift = shape->n_classes > 0 ? deviation : 0;

  append_value (out, point.x1 + shift * draw_normal (generator), ',');
  if (!shape->one_input)
    append_value (out, point.x2 + shift * draw_normal (generator), ',');
  if (shape->n_classes > 0)
    g_string_append_printf (out, "%c\n", 'A' + label);
  else
    append_value (out, point.value + deviation * draw_normal (generator), '\n');
}

GBytes *
ts_shape_generate (const TsShape *shape, int rows, double noise)
{
  g_autoptr (GRand) generator = g_rand_new_with_seed (SEED);
  GString *out = g_string_new (shape->one_input ? "x," : "x1,x2,");

  g_string_append (out, shape->n_classes > 0 ? "class\n" : "y\n");
  for (int row = 0; row < rows; row++)
    append_row (out, shape, row, noise * shape->scatter, generator);
  return g_string_free_to_bytes (out);
}
