#include "plot/gif.h"

#include "base/output.h"

#include <gif_lib.h>
#include <glib/gi18n.h>

/* In hundredths of a second. */
#define FRAME_DELAY 10
#define LAST_DELAY 200

/* Colours are counted in bins of five bits a channel. */
#define N_BINS (1 << 15)

/* The last index means that a pixel is as it was, which makes the file several times smaller. */
#define N_COLORS 255
#define UNCHANGED N_COLORS

typedef struct
{
  double count, sums[3];
  double distance; /* squared, to the nearest colour of the table */
  GifByteType nearest;
} Bin;

static const guint32 *
get_row (cairo_surface_t *frame, int y)
{
  return (gconstpointer) (cairo_image_surface_get_data (frame)
                          + (gsize) y * cairo_image_surface_get_stride (frame));
}

static int
find_bin (guint32 pixel)
{
  return (int) ((pixel >> 9 & 0x7c00) | (pixel >> 6 & 0x3e0) | (pixel >> 3 & 0x1f));
}

static void
count_colors (Bin *bins, cairo_surface_t *frame)
{
  int width = cairo_image_surface_get_width (frame);

  for (int y = 0; y < cairo_image_surface_get_height (frame); y++)
    {
      const guint32 *row = get_row (frame, y);

      for (int x = 0; x < width; x++)
        {
          Bin *bin = &bins[find_bin (row[x])];

          bin->count++;
          for (int channel = 0; channel < 3; channel++)
            bin->sums[channel] += row[x] >> (16 - 8 * channel) & 0xff;
        }
    }
}

/* Each new colour is that of the bin whose pixels are, in sum, furthest from those so far. One
 * table serves all frames, so that nothing flickers. */
static void
choose_colors (Bin *bins, GifColorType *colors)
{
  for (int i = 0; i < N_BINS; i++)
    bins[i].distance = 3 * 256 * 256;

  for (int index = 0; index < N_COLORS; index++)
    {
      const Bin *worst = bins;
      GifByteType mean[3];

      for (const Bin *bin = bins; bin < bins + N_BINS; bin++)
        if (bin->count > 0
            && (worst->count == 0 || bin->count * bin->distance > worst->count * worst->distance))
          worst = bin;
      for (int channel = 0; channel < 3; channel++)
        mean[channel] = (GifByteType) (worst->sums[channel] / worst->count + 0.5);
      colors[index] = (GifColorType){ mean[0], mean[1], mean[2] };

      for (Bin *bin = bins; bin < bins + N_BINS; bin++)
        {
          double distance = 0;

          for (int channel = 0; channel < 3 && bin->count > 0; channel++)
            {
              double gap = (int) (bin->sums[channel] / bin->count + 0.5) - mean[channel];

              distance += gap * gap;
            }
          if (distance < bin->distance)
            {
              bin->distance = distance;
              bin->nearest = (GifByteType) index;
            }
        }
    }
}

static int
append_bytes (GifFileType *file, const GifByteType *bytes, int size)
{
  g_byte_array_append (file->UserData, bytes, size);
  return size;
}

static gboolean
put_header (GifFileType *file, cairo_surface_t *frame, GifColorType *colors)
{
  ColorMapObject table = { N_COLORS + 1, 8, FALSE, colors };

  EGifSetGifVersion (file, TRUE);
  return EGifPutScreenDesc (file, cairo_image_surface_get_width (frame),
                            cairo_image_surface_get_height (frame), 8, 0, &table)
         && EGifPutExtensionLeader (file, APPLICATION_EXT_FUNC_CODE)
         && EGifPutExtensionBlock (file, 11, "NETSCAPE2.0") /* the block that asks for a loop */
         && EGifPutExtensionBlock (file, 3, "\1\0") && EGifPutExtensionTrailer (file);
}

/* @before is NULL for the first frame. */
static gboolean
put_frame (GifFileType *file, const Bin *bins, cairo_surface_t *frame, cairo_surface_t *before,
           int delay)
{
  GraphicsControlBlock control = { DISPOSE_DO_NOT, FALSE, delay, UNCHANGED };
  g_autofree GifPixelType *line = g_malloc (file->SWidth);
  GifByteType extension[4];
  gboolean good = EGifPutExtension (file, GRAPHICS_EXT_FUNC_CODE,
                                    (int) EGifGCBToExtension (&control, extension), extension)
                  && EGifPutImageDesc (file, 0, 0, file->SWidth, file->SHeight, FALSE, NULL);

  for (int y = 0; good && y < file->SHeight; y++)
    {
      const guint32 *row = get_row (frame, y);
      const guint32 *old = before != NULL ? get_row (before, y) : NULL;

      for (int x = 0; x < file->SWidth; x++)
        {
          line[x] = bins[find_bin (row[x])].nearest;
          if (old != NULL && bins[find_bin (old[x])].nearest == line[x])
            line[x] = UNCHANGED;
        }
      good = EGifPutLine (file, line, file->SWidth);
    }
  return good;
}

gboolean
ts_gif_write (const GPtrArray *frames, const char *path, TsJob *job, GError **error)
{
  cairo_surface_t **images = (cairo_surface_t **) frames->pdata;
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree Bin *bins = g_new0 (Bin, N_BINS);
  GifColorType colors[N_COLORS + 1] = { 0 };
  GifFileType *file = EGifOpen (bytes, append_bytes, NULL);
  gboolean good;

  for (guint i = 0; i < frames->len; i++)
    count_colors (bins, images[i]);
  choose_colors (bins, colors);

  good = file != NULL && put_header (file, images[0], colors);
  for (guint i = 0; good && i < frames->len && !ts_job_is_cancelled (job); i++)
    good = put_frame (file, bins, images[i], i > 0 ? images[i - 1] : NULL,
                      i + 1 < frames->len ? FRAME_DELAY : LAST_DELAY);
  if (!EGifCloseFile (file, NULL) || !good)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                           _ ("There is not enough memory to make the animation."));
      return FALSE;
    }
  return ts_job_report (job, 1, error) && ts_output_save (path, bytes->data, bytes->len, error);
}
