#include "table/formats/decoder/sheet.h"

#include "base/memory.h"
#include "table/formats/refusals.h"

/* Excel's limits. */
#define MAX_ROWS (1 << 20)
#define MAX_COLUMNS (1 << 14)

#define MAX_COVER_ROWS 12

/* A sheet that is mostly holes is written in far more cells than it was stored in. */
#define BYTES_PER_CELL 16

typedef struct
{
  guint32 row, column, offset;
} Cell;

/* The rows of the table have several cells each. The rest are titles and notes. */
typedef struct
{
  TsSheet *sheet;
  guint n_rows;
  guint32 *filled; /* how many cells each row has */
  TsRange table;
  gsize width;
  guint32 *offsets;
} Grid;

void
ts_sheet_init (TsSheet *sheet)
{
  *sheet = (TsSheet){ g_string_new_len ("", 1), g_array_new (FALSE, FALSE, sizeof (Cell)),
                      g_array_new (FALSE, FALSE, sizeof (TsRange)) };
}

void
ts_sheet_clear (TsSheet *sheet)
{
  g_string_free (sheet->text, TRUE);
  g_array_unref (sheet->cells);
  g_array_unref (sheet->merged);
}

void
ts_sheet_empty (TsSheet *sheet)
{
  g_array_set_size (sheet->cells, 0);
  g_array_set_size (sheet->merged, 0);
  sheet->n_uncomputed = 0;
}

guint32
ts_sheet_store (TsSheet *sheet, const char *text)
{
  gsize offset = sheet->text->len;

  if (text[strspn (text, " \t\r\n")] == '\0' || offset > G_MAXUINT32)
    return 0;
  g_string_append_len (sheet->text, text, (gssize) strlen (text) + 1);
  return (guint32) offset;
}

void
ts_sheet_set (TsSheet *sheet, guint row, guint column, guint32 offset)
{
  Cell cell = { row, column, offset };

  if (offset != 0)
    g_array_append_val (sheet->cells, cell);
}

void
ts_sheet_set_text (TsSheet *sheet, guint row, guint column, const char *text)
{
  ts_sheet_set (sheet, row, column, ts_sheet_store (sheet, text));
}

static const Cell *
get_cell (const TsSheet *sheet, guint index)
{
  return &g_array_index (sheet->cells, Cell, index);
}

gboolean
ts_sheet_check_size (const TsSheet *sheet, GError **error)
{
  for (guint i = 0; i < sheet->cells->len; i++)
    if (get_cell (sheet, i)->row >= MAX_ROWS || get_cell (sheet, i)->column >= MAX_COLUMNS)
      return ts_refuse_damaged (error);
  return sheet->text->len <= G_MAXUINT32 || ts_memory_check (G_MAXDOUBLE, error);
}

static gboolean
is_number (const TsSheet *sheet, guint32 offset)
{
  char *end;

  g_ascii_strtod (sheet->text->str + offset, &end);
  return offset != 0 && *end == '\0';
}

TsSheetRating
ts_sheet_rate (const TsSheet *sheet)
{
  guint rows = 0, numbers = 0, widest = 0;

  for (guint i = 0, run = 0; i < sheet->cells->len && rows <= MAX_COVER_ROWS; i++)
    {
      run = i > 0 && get_cell (sheet, i - 1)->row == get_cell (sheet, i)->row ? run + 1 : 1;
      rows += run == 2;
      widest = MAX (widest, run);
      numbers += is_number (sheet, get_cell (sheet, i)->offset);
    }
  if (rows < 2)
    return sheet->cells->len > 0 ? TS_SHEET_NOTES : TS_SHEET_EMPTY;
  return rows > MAX_COVER_ROWS || widest > 2 || numbers + 1 >= rows ? TS_SHEET_TABLE
                                                                    : TS_SHEET_SMALL;
}

static void
include_cell (TsRange *range, const Cell *cell)
{
  *range = (TsRange){ MIN (range->top, cell->row), MIN (range->left, cell->column),
                      MAX (range->bottom, cell->row), MAX (range->right, cell->column) };
}

static void
find_table (Grid *grid)
{
  const TsSheet *sheet = grid->sheet;
  TsRange *table = &grid->table;

  for (guint i = 0; i < sheet->cells->len; i++)
    grid->n_rows = MAX (grid->n_rows, get_cell (sheet, i)->row + 1);
  grid->filled = g_new0 (guint32, grid->n_rows + 1);
  for (guint i = 0; i < sheet->cells->len; i++)
    grid->filled[get_cell (sheet, i)->row]++;

  *table = (TsRange){ MAX_ROWS, MAX_COLUMNS };
  for (guint i = 0; i < sheet->cells->len; i++)
    if (grid->filled[get_cell (sheet, i)->row] > 1)
      include_cell (table, get_cell (sheet, i));
  if (table->top == MAX_ROWS)
    *table = (TsRange){ 0, MAX_COLUMNS, MAX_ROWS };
  for (guint i = 0; i < sheet->cells->len; i++)
    if (get_cell (sheet, i)->row >= table->top && get_cell (sheet, i)->row <= table->bottom)
      include_cell (table, get_cell (sheet, i));
  grid->width = table->right - table->left + 1;
}

/* A title or a note that lies beside the table's columns moves into the first of them. */
static guint32 *
locate (const Grid *grid, guint row, guint column)
{
  gboolean is_within = column >= grid->table.left && column <= grid->table.right;

  return &grid->offsets[row * grid->width + (is_within ? column - grid->table.left : 0)];
}

/* Whether @range is a name for several columns, each of which has its own name below. */
static gboolean
heads_group (const Grid *grid, const TsRange *range)
{
  if (range->top != grid->table.top || range->left == range->right
      || range->bottom + 1 >= grid->table.bottom)
    return FALSE;
  for (guint column = grid->table.left; column <= grid->table.right; column++)
    {
      guint32 below = *locate (grid, range->bottom + 1, column);
      gboolean is_under = column >= range->left && column <= range->right;

      if (is_under ? below == 0 : is_number (grid->sheet, below))
        return FALSE;
    }
  return TRUE;
}

static void
fill_range (const Grid *grid, const TsRange *range)
{
  for (guint row = range->top; row <= range->bottom; row++)
    for (guint column = range->left; column <= range->right; column++)
      *locate (grid, row, column) = *locate (grid, range->top, range->left);
}

/* Makes one header of two rows: "Petal" over "length" becomes "Petal length". */
static void
join_headers (const Grid *grid, guint last)
{
  for (guint column = grid->table.left; column <= grid->table.right; column++)
    {
      guint32 *name = locate (grid, last, column);
      guint32 group = *locate (grid, grid->table.top, column);
      const char *text = grid->sheet->text->str;
      g_autofree char *both = g_strconcat (text + group, " ", text + *name, NULL);

      if (group != *name)
        *name = ts_sheet_store (grid->sheet, g_strstrip (both));
      for (guint row = grid->table.top; row < last; row++)
        *locate (grid, row, column) = 0;
    }
}

/* A merged cell's value belongs to every cell that it covers. */
static void
unmerge (const Grid *grid)
{
  gsize left_to_fill = grid->n_rows * grid->width; /* more would mean that ranges overlap */
  guint last_header = 0;

  for (guint i = 0; i < grid->sheet->merged->len; i++)
    {
      TsRange range = g_array_index (grid->sheet->merged, TsRange, i);
      gsize area;

      range.bottom = MIN (range.bottom, grid->n_rows - 1);
      range.right = MIN (range.right, grid->table.right);
      area = (gsize) (range.bottom - range.top + 1) * (range.right - range.left + 1);
      if (range.top > range.bottom || range.left > range.right || range.left < grid->table.left
          || grid->filled[range.top] < 2 || area > left_to_fill)
        continue;
      if (heads_group (grid, &range))
        last_header = MAX (last_header, range.bottom + 1);
      fill_range (grid, &range);
      left_to_fill -= area;
    }
  if (last_header > 0)
    join_headers (grid, last_header);
}

static void
append_field (GString *line, const char *text)
{
  if (text[strcspn (text, ",\"\r\n")] == '\0' && *text != '#')
    {
      g_string_append (line, text);
      return;
    }
  g_string_append_c (line, '"');
  for (; *text != '\0'; text++)
    g_string_append_len (line, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
  g_string_append_c (line, '"');
}

static void
write_rows (const Grid *grid, FILE *out)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint row = 0; row < grid->n_rows; row++)
    {
      g_string_truncate (line, 0);
      for (gsize i = 0; i < grid->width && grid->filled[row] > 0; i++)
        {
          if (i > 0)
            g_string_append_c (line, ',');
          append_field (line, grid->sheet->text->str + grid->offsets[row * grid->width + i]);
        }
      g_string_append_c (line, '\n');
      fwrite (line->str, 1, line->len, out);
    }
}

gboolean
ts_sheet_emit (TsSheet *sheet, FILE *out, GError **error)
{
  Grid grid = { sheet };
  gboolean fits;

  find_table (&grid);
  if ((fits = ts_memory_check ((double) grid.n_rows * (double) grid.width * BYTES_PER_CELL, error)))
    {
      grid.offsets = g_new0 (guint32, grid.n_rows * grid.width + 1);
      for (guint i = 0; i < sheet->cells->len; i++)
        *locate (&grid, get_cell (sheet, i)->row, get_cell (sheet, i)->column) =
            get_cell (sheet, i)->offset;
      unmerge (&grid);
      write_rows (&grid, out);
    }
  g_free (grid.offsets);
  g_free (grid.filled);
  return fits;
}
