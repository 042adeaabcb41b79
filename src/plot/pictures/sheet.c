#include "plot/pictures/sheet.h"

#include "base/display.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12
#define GAP 4
#define LANE_GAP 9
#define MIN_PITCH 42
#define MAX_PITCH 96
#define CAPTIONED_PITCH 58
#define MAX_ZOOM 2.5
#define ZOOM_STEP 0.1
#define MAX_CAPTION 150
#define MAX_MEASURED_CLASSES 30

static char *
format_caption (const char *actual, const char *predicted)
{
  return g_strdup_printf ("%s → %s", actual, predicted);
}

static double
measure_captions (const TsEncoder *encoder, const TsPalette *palette)
{
  double widest = 0;

  for (int i = 0; i < MIN (encoder->n_classes, MAX_MEASURED_CLASSES); i++)
    {
      g_autofree char *text = format_caption (encoder->classes[i], encoder->classes[i]);
      double width = ts_label_measure (palette, text, NULL).width;

      widest = MAX (widest, width);
    }
  return MIN (widest + 2 * GAP, MAX_CAPTION);
}

TsSheetGrid
ts_sheet_lay_out (const TsSheet *sheet, double width, const TsPalette *palette)
{
  const TsAlbum *album = sheet->album;
  const TsPictureLayout *layout = sheet->layout;
  int n_lanes = (int) album->lanes->len, side = MAX (layout->width, layout->height);
  double line = ts_label_get_height (palette);
  double room = floor ((width - 2 * MARGIN + GAP + LANE_GAP) / n_lanes) - LANE_GAP;
  double pitch = CLAMP (1.25 * side, album->has_verdicts ? CAPTIONED_PITCH : MIN_PITCH, MAX_PITCH);
  TsSheetGrid grid = { .heading = n_lanes > 1 ? ceil (2 * line) + MARGIN + 2 * GAP : 0 };
  gssize longest = 0;

  if (album->has_verdicts)
    pitch = fmax (pitch, measure_captions (layout->encoder, palette));
  grid.across = (int) MAX (round (room / pitch), 1);
  grid.pitch_x = MAX (floor (room / grid.across), ceil (0.75 * pitch));
  grid.lane = grid.across * grid.pitch_x + LANE_GAP;
  grid.tile_width = grid.pitch_x - GAP;
  grid.tile_height = ceil (MIN (grid.tile_width, MAX_PITCH) * layout->height / side);
  grid.pitch_y = grid.tile_height + GAP + (album->has_verdicts ? ceil (line) + 2 * GAP : 0);

  for (int lane = 0; lane < n_lanes; lane++)
    longest = MAX (longest, ts_album_count_items (album, lane));
  grid.width = n_lanes * grid.lane - LANE_GAP - GAP + 2 * MARGIN;
  grid.height = ceil ((double) longest / grid.across) * grid.pitch_y + MARGIN;
  return grid;
}

TsRect
ts_sheet_get_tile (const TsSheet *sheet, const TsSheetGrid *grid, int lane, gssize index)
{
  gssize line = index / grid->across, place = index % grid->across;

  return (TsRect){
    MARGIN + lane * grid->lane + (double) place * grid->pitch_x - round (sheet->scroll_x),
    grid->heading + GAP + (double) line * grid->pitch_y - round (sheet->scroll_y),
    grid->tile_width,
    grid->tile_height,
  };
}

const TsAlbumItem *
ts_sheet_find (const TsSheet *sheet, const TsSheetGrid *grid, double x, double y, int *lane,
               gssize *index)
{
  TsRect first = ts_sheet_get_tile (sheet, grid, 0, 0);
  int place = (int) (fmod (x - first.x, grid->lane) / grid->pitch_x);

  if (x < first.x || y < MAX (first.y, grid->heading) || place >= grid->across)
    return NULL;
  *lane = (int) ((x - first.x) / grid->lane);
  *index = (gssize) ((y - first.y) / grid->pitch_y) * grid->across + place;
  return ts_album_get_item (sheet->album, *lane, *index);
}

static void
draw_item (cairo_t *cr, const TsPalette *palette, const TsSheet *sheet, const TsAlbumItem *item,
           TsRect tile)
{
  const TsDataset *dataset = sheet->album->dataset;
  g_autofree float *levels = ts_picture_layout_read (sheet->layout, item->row);
  g_autofree char *caption = NULL;

  ts_picture_draw (cr, palette, sheet->layout, levels, tile);
  if (!sheet->album->has_verdicts)
    return;
  caption = format_caption (dataset->encoder->classes[dataset->labels[item->row]],
                            dataset->encoder->classes[item->verdict.predicted]);
  ts_label_draw (
      cr, palette, caption, tile.x + tile.width / 2, tile.y + tile.height + 1,
      &(TsLabelStyle){ .align_x = 0.5, .max_width = tile.width, .color = &palette->text });
}

static void
draw_heading (cairo_t *cr, const TsPalette *palette, const TsSheet *sheet, const TsSheetGrid *grid,
              int lane)
{
  double x = ts_sheet_get_tile (sheet, grid, lane, 0).x, width = grid->lane - LANE_GAP - GAP;
  g_autofree char *count =
      ts_display_number ((double) ts_album_count_items (sheet->album, lane), 7);
  TsLabelStyle name = { .align_x = 0.5, .max_width = width, .bold = TRUE, .color = &palette->text };
  TsRect above;

  ts_rect_fill (cr, (TsRect){ x, 0, grid->lane, grid->heading }, palette->background, 1);
  above = ts_label_draw (cr, palette, sheet->layout->encoder->classes[lane], x + width / 2,
                         MARGIN - GAP, &name);
  ts_label_draw (cr, palette, count, x + width / 2, above.y + above.height,
                 &(TsLabelStyle){ .align_x = 0.5, .max_width = width });
  ts_rect_fill (cr, (TsRect){ x, grid->heading - 2 * GAP, width, GAP },
                ts_palette_class (palette, lane), 1);
}

void
ts_sheet_draw (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  const TsSheet *sheet = data;
  const TsAlbum *album = sheet->album;
  TsSheetGrid grid = ts_sheet_lay_out (sheet, width, palette);
  gssize first = (gssize) (MAX (sheet->scroll_y - GAP, 0) / grid.pitch_y) * grid.across;
  double bottom = sheet->whole_lines ? height - grid.pitch_y : height;

  if (album->has_verdicts && ts_album_count_items (album, 0) == 0)
    ts_label_draw (cr, palette, _ ("No mistakes"), width / 2, height / 2,
                   &(TsLabelStyle){ .align_x = 0.5, .align_y = 0.5, .scale = 1.3 });

  for (int lane = (int) (MAX (sheet->scroll_x - MARGIN, 0) / grid.lane);
       lane < (int) album->lanes->len && ts_sheet_get_tile (sheet, &grid, lane, 0).x < width;
       lane++)
    {
      for (gssize index = first; index < ts_album_count_items (album, lane); index++)
        {
          TsRect tile = ts_sheet_get_tile (sheet, &grid, lane, index);

          if (tile.y > bottom)
            break;
          draw_item (cr, palette, sheet, ts_album_get_item (album, lane, index), tile);
        }
      if (grid.heading > 0)
        draw_heading (cr, palette, sheet, &grid, lane);
    }
}

void
ts_sheet_draw_figure (cairo_t *cr, double width, double height, const TsPalette *palette,
                      gpointer data)
{
  TsSheet sheet = *(const TsSheet *) data;
  double zoom = MAX_ZOOM;

  while (zoom > 1 && ts_sheet_lay_out (&sheet, width / zoom, palette).height > height / zoom)
    zoom = fmax (zoom - ZOOM_STEP, 1);
  sheet.whole_lines = TRUE;
  cairo_save (cr);
  cairo_scale (cr, zoom, zoom);
  ts_sheet_draw (cr, width / zoom, height / zoom, palette, &sheet);
  cairo_restore (cr);
}
