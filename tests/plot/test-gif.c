#include "plot/gif.h"
#include "plot/image.h"
#include "support/support.h"

#include <gif_lib.h>

#define WIDTH 67
#define HEIGHT 41
#define N_FRAMES 4

static guint32 *
get_pixels (cairo_surface_t *frame)
{
  return (gpointer) cairo_image_surface_get_data (frame);
}

/* Each frame changes about half of the pixels of the one before. */
static GPtrArray *
create_frames (guint32 seed, int n_colors)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  GPtrArray *frames = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  g_autofree guint32 *colors = g_new0 (guint32, n_colors);

  for (int i = 0; i < n_colors; i++)
    colors[i] = g_rand_int (rand) & 0xf8f8f8;
  for (int i = 0; i < N_FRAMES; i++)
    {
      cairo_surface_t *frame = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);

      for (int at = 0; at < WIDTH * HEIGHT; at++)
        get_pixels (frame)[at] = i > 0 && g_rand_boolean (rand)
                                     ? get_pixels (frames->pdata[i - 1])[at]
                                     : colors[g_rand_int_range (rand, 0, n_colors)];
      g_ptr_array_add (frames, frame);
    }
  return frames;
}

/* Plays the file as a viewer would, and returns the mean error of a channel. */
static double
compare (const char *path, const GPtrArray *frames)
{
  GifFileType *file = DGifOpenFileName (path, NULL);
  GifColorType screen[WIDTH * HEIGHT] = { 0 };
  double error = 0;

  g_assert_cmpint (DGifSlurp (file), ==, GIF_OK);
  g_assert_cmpint (file->ImageCount, ==, N_FRAMES);
  for (int i = 0; i < N_FRAMES; i++)
    {
      GraphicsControlBlock control;

      DGifSavedExtensionToGCB (file, i, &control);
      g_assert_cmpint (control.DelayTime, ==, i + 1 < N_FRAMES ? 10 : 200);
      for (int at = 0; at < WIDTH * HEIGHT; at++)
        {
          int index = file->SavedImages[i].RasterBits[at];
          int pixel = (int) get_pixels (frames->pdata[i])[at];

          if (index != control.TransparentColor)
            screen[at] = file->SColorMap->Colors[index];
          error += abs (screen[at].Red - (pixel >> 16))
                   + abs (screen[at].Green - (pixel >> 8 & 0xff))
                   + abs (screen[at].Blue - (pixel & 0xff));
        }
    }
  DGifCloseFile (file, NULL);
  return error / (3 * N_FRAMES * WIDTH * HEIGHT);
}

static double
round_trip (guint32 seed, int n_colors)
{
  g_autoptr (GPtrArray) frames = create_frames (seed, n_colors);
  g_autofree char *path = ts_test_scratch_path ("film.gif", NULL);

  g_assert_true (ts_gif_write (frames, path, NULL, NULL));
  return compare (path, frames);
}

static void
test_few_colors_are_exact (void)
{
  g_assert_cmpfloat (round_trip (1, 1), ==, 0);
  g_assert_cmpfloat (round_trip (2, 17), ==, 0);
  g_assert_cmpfloat (round_trip (3, 255), ==, 0);
}

/* An even grid of six levels a channel would be off by 256 / 6 / 4 on average. */
static void
test_many_colors_are_near (void)
{
  g_assert_cmpfloat (round_trip (4, 2000), <, 256.0 / 6 / 4);
}

static void
test_cancelled_writes_nothing (void)
{
  g_autoptr (GPtrArray) frames = create_frames (5, 3);
  g_autofree char *path = ts_test_scratch_path ("cancelled.gif", NULL);
  g_autoptr (TsJob) job = ts_job_new ();
  g_autoptr (GError) error = NULL;

  ts_job_cancel (job);
  g_assert_false (ts_gif_write (frames, path, job, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gif/few-colors-are-exact", test_few_colors_are_exact);
  g_test_add_func ("/gif/many-colors-are-near", test_many_colors_are_near);
  g_test_add_func ("/gif/cancelled-writes-nothing", test_cancelled_writes_nothing);
  return g_test_run ();
}
