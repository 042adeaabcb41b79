#include "analysis/evaluate/answer.h"
#include "analysis/pictures/album.h"
#include "analysis/pictures/hand.h"
#include "support/support.h"

#include <math.h>

#define DIGITS "--candidate 0 --hidden 32 --epochs 20"

typedef double (*Painter) (int column, const double *luck);

static TsPictureLayout *
lay_out (const TsSnapshot *run, gboolean turned)
{
  return ts_picture_layout_new (run->model->encoder, run->dataset, turned);
}

/* A table of @n columns and a label, untrained. Each row has three random numbers of its own. */
static TsSnapshot *
paint_table (Painter painter, int n, const char *options)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *all = g_strconcat ("--candidate 0 --epochs 0 ", options, NULL);
  g_autofree char *path = NULL;

  for (int row = 0; row < 120; row++)
    {
      double luck[4] = { g_rand_double (rand), g_rand_double (rand), g_rand_double (rand) };

      for (int column = 0; column < n; column++)
        {
          luck[3] = g_rand_double (rand);
          g_string_append_printf (text, "%d,", (int) painter (column, luck));
        }
      g_string_append (text, row % 2 == 0 ? "a\n" : "b\n");
    }
  path = ts_test_scratch_path ("painted.csv", text->str);
  return ts_test_train (path, all);
}

static double
paint_spot (int x, int y, const double *luck)
{
  return 255 * CLAMP (3 - hypot (x - 2 - 7 * luck[0], y - 2 - 5 * luck[1]), 0, 1);
}

/* 12 across and 10 down. */
static double
paint_dark_spot (int column, const double *luck)
{
  return 255 - paint_spot (column % 12, column / 12, luck);
}

static double
paint_pixel_by_pixel (int column, const double *luck)
{
  return paint_spot (column / 3 % 12, column / 36, luck) * (column % 3 == 0 ? 1 : luck[2]);
}

static double
paint_plane_by_plane (int column, const double *luck)
{
  return paint_pixel_by_pixel (column % 120 * 3 + column / 120, luck);
}

static double
paint_noise (int column, const double *luck)
{
  return 255 * luck[3];
}

static double
paint_survey (int column, const double *luck)
{
  return 1 + 3 * luck[column / 8 % 3] + 2 * luck[3];
}

static double
paint_spectrum (int column, const double *luck)
{
  return 255 * exp (-pow ((column - 64 * luck[0]) / (4 + 12 * luck[1]), 2));
}

static void
test_ordinary_tables (void)
{
  const Painter painters[] = { paint_noise, paint_survey, paint_spectrum };
  const int widths[] = { 16, 36, 64, 75 };

  for (gsize i = 0; i < G_N_ELEMENTS (painters); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (widths); k++)
      {
        g_autoptr (TsSnapshot) run = paint_table (painters[i], widths[k], "");

        g_assert_null (lay_out (run, FALSE));
      }
}

static void
test_dark_ink (void)
{
  g_autoptr (TsSnapshot) run = paint_table (paint_dark_spot, 120, "--ignore 1,2,40,120");
  g_autoptr (TsPictureLayout) layout = lay_out (run, FALSE);
  g_autoptr (TsPictureLayout) turned = lay_out (run, TRUE);
  g_autofree float *levels = ts_picture_layout_read (layout, 0);
  g_autofree float *turned_levels = ts_picture_layout_read (turned, 0);

  g_assert_cmpint (layout->width, ==, 12);
  g_assert_cmpint (layout->height, ==, 10);
  g_assert_true (layout->is_drawing && layout->is_whole);
  g_assert_cmpfloat (layout->zero, ==, 255);
  g_assert_cmpfloat_with_epsilon (layout->one, 0, 1);
  g_assert_cmpint (layout->inputs[39], ==, -1);
  g_assert_cmpint (layout->inputs[40], ==, 37);
  g_assert_cmpint (turned->width, ==, 10);
  for (int i = 0; i < 120; i++)
    g_assert_cmpfloat (levels[i], ==, turned_levels[i % 12 * 10 + i / 12]);
}

static void
test_colour (void)
{
  g_autoptr (TsSnapshot) pixels = paint_table (paint_pixel_by_pixel, 360, "");
  g_autoptr (TsSnapshot) planes = paint_table (paint_plane_by_plane, 360, "");
  g_autoptr (TsPictureLayout) by_pixel = lay_out (pixels, FALSE);
  g_autoptr (TsPictureLayout) by_plane = lay_out (planes, FALSE);

  g_assert_true (by_pixel->channels == 3 && by_pixel->width == 12 && !by_pixel->is_drawing);
  g_assert_true (by_plane->channels == 3 && by_plane->width == 12);
  g_assert_cmpint (by_pixel->inputs[4], ==, 4);
  g_assert_cmpint (by_plane->inputs[4], ==, 121);
}

static void
test_albums (void)
{
  g_autoptr (TsSnapshot) run =
      ts_test_train ("sample:digits", "--candidate 0 --hidden 8 --epochs 1");
  g_autoptr (TsEvaluation) evaluation =
      ts_evaluation_new (run->model, run->dataset, TS_PART_TEST, NULL);
  g_autoptr (TsAlbum) all = ts_album_new (run->dataset);
  g_autoptr (TsAlbum) wrong = ts_album_new_mistakes (run->model, run->dataset, TS_PART_TEST, NULL);
  g_autoptr (TsAlbum) cell = ts_album_new_cell (evaluation, 3, 3);
  const TsScore *score = evaluation->scores[TS_PART_TEST];

  g_assert_cmpint (ts_album_count_items (all, 0), ==, 178);
  g_assert_cmpint (ts_album_count_items (all, 8), ==, 174);
  g_assert_cmpint (ts_album_count_items (cell, 0), ==, score->confusion[33]);
  g_assert_cmpint (ts_album_count_items (wrong, 0), ==,
                   lround (score->rows * (1 - score->accuracy)));
  for (gssize i = 1; i < ts_album_count_items (wrong, 0); i++)
    g_assert_cmpfloat (ts_album_get_item (wrong, 0, i)->verdict.confidence, <=,
                       ts_album_get_item (wrong, 0, i - 1)->verdict.confidence);
}

/* Each pair of digits is a point on a grid of ten by ten, and a slash lifts the pen. */
static const char *const strokes[] = {
  "40 21 14 16 28 49 68 76 73 61 40",
  "50 49",
  "22 31 40 50 61 63 55 28 19 79",
  "21 30 50 61 62 53 44 64 76 77 68 59 39 28",
  "40 15 16 76/53 49",
  "70 20 24 43 64 76 68 49 28",
  "50 32 25 27 39 59 77 76 55 35 26",
  "10 70 54 39",
  "61 40 21 22 44 66 68 49 28 26 44 62 61",
  "61 40 21 13 34 54 62 61 65 68 49 29",
};

static char *
recognise (const TsModel *model, const TsPictureLayout *layout, int digit, double size, double left)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TsPenPoint));
  g_autofree double *record = g_new (double, model->encoder->n_inputs);
  g_autofree float *levels = NULL;
  g_autoptr (TsAnswer) answer = NULL;
  const char *text = strokes[digit];
  TsHand hand;

  for (gsize i = 0; i < strlen (text); i += 3)
    {
      TsPenPoint point = { left + size * (text[i] - '0'), size * (text[i + 1] - '0') - left,
                           i == 0 || text[i - 1] == '/' };

      g_array_append_val (points, point);
    }
  g_assert_true (ts_hand_learn (&hand, layout));
  levels = ts_hand_redraw (&hand, (gpointer) points->data, points->len);
  ts_picture_layout_write (layout, levels, record);
  answer = ts_answer_new (model, record);
  return g_strdup (answer->headline);
}

static void
test_drawn_digits (void)
{
  g_autoptr (TsSnapshot) run = ts_test_train ("sample:digits", DIGITS);
  g_autoptr (TsPictureLayout) layout = lay_out (run, FALSE);
  int n_right = 0;

  g_assert_true (layout->width == 8 && layout->height == 8 && layout->zero == 0);
  for (int size = 1; size < 100; size *= 4)
    {
      g_autofree char *answer = recognise (run->model, layout, 3, size / 100.0, size % 7);

      g_assert_cmpstr (answer, ==, "3");
    }
  for (int digit = 0; digit < 10; digit++)
    {
      g_autofree char *answer = recognise (run->model, layout, digit, 1, 0);

      g_test_message ("%d is read as %s", digit, answer);
      n_right += answer[0] == '0' + digit;
    }
  g_assert_cmpint (n_right, >=, 8);
}

/* Nothing, a dot and a flat line have no box to scale. */
static void
test_thin_drawings (void)
{
  const TsHand hand = { { 28, 28 }, 20, 10, 20, { TRUE, TRUE }, { 14, 14 }, 3, 0, 3 };
  const TsPenPoint points[] = { { 0.2, 0.9, TRUE }, { 0.3, 0.9, FALSE } };

  for (gsize n = 0; n <= 2; n++)
    {
      g_autofree float *levels = ts_hand_redraw (&hand, points, n);

      g_assert_cmpfloat_with_epsilon (levels[14 * 28 + 14], n > 0, 0.3);
      g_assert_cmpfloat_with_epsilon (levels[14 * 28 + 6], n > 1, 0.3);
      g_assert_cmpfloat (levels[6 * 28 + 14], ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pictures/ordinary-tables", test_ordinary_tables);
  g_test_add_func ("/pictures/dark-ink", test_dark_ink);
  g_test_add_func ("/pictures/colour", test_colour);
  g_test_add_func ("/pictures/albums", test_albums);
  g_test_add_func ("/pictures/drawn-digits", test_drawn_digits);
  g_test_add_func ("/pictures/thin-drawings", test_thin_drawings);
  return g_test_run ();
}
