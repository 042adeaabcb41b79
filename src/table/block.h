/* Consecutive rows of a table, at four bytes a cell. A short plain decimal is packed into its
 * cell, exactly as it was written; any other cell refers to a word of its block. */

#pragma once

#include "table/formats/csv/layout.h"

typedef guint32 TsCell;

#define TS_CELL_WORD 1u /* the other bits are then the word's index */
#define TS_CELL_NEGATIVE 2u
#define TS_CELL_COMMA 4u
#define TS_CELL_DECIMALS_SHIFT 3 /* three bits */
#define TS_CELL_DIGITS_SHIFT 6
#define TS_CELL_TEXT_SIZE 16

typedef struct
{
  double value;
  guint32 offset; /* in the block's text */
  TsForm form;
} TsWord;

typedef struct
{
  gsize first_row;
  gsize n_rows;
  TsCell *cells; /* row by row */
  TsWord *words;
  char *text;
  gsize bytes;
  gsize repeated_header; /* the first line that was left out for being one, or 0 */
} TsBlock;

/* Whole rows of a file. */
typedef struct
{
  GString *text;
  gsize index;
  gsize line;
  gsize n_lines;
} TsChunk;

/* Sets a bit in @forms, which has an entry per column, for each TsForm met. */
TsBlock *ts_block_parse (TsChunk *chunk, const TsLayout *layout, const TsVocabulary *vocabulary,
                         guint16 *forms, GError **error);
void ts_block_free (TsBlock *block);

/* Returns @buffer or the block's own text. */
const char *ts_block_get_text (const TsBlock *block, TsCell cell, char buffer[TS_CELL_TEXT_SIZE]);

extern const double ts_cell_divisors[1 << (TS_CELL_DIGITS_SHIFT - 1)];

static inline double
ts_cell_unpack (TsCell cell)
{
  return (int) (cell >> TS_CELL_DIGITS_SHIFT)
         / ts_cell_divisors[(cell >> 1) % G_N_ELEMENTS (ts_cell_divisors)];
}

/* Takes the mark of an unsure number for a decimal one. */
static inline double
ts_block_get_value (const TsBlock *block, TsCell cell)
{
  return cell & TS_CELL_WORD ? block->words[cell >> 1].value : ts_cell_unpack (cell);
}

static inline TsForm
ts_block_get_form (const TsBlock *block, TsCell cell)
{
  guint decimals = (cell >> TS_CELL_DECIMALS_SHIFT) & 7;
  guint digits = cell >> TS_CELL_DIGITS_SHIFT;

  if (cell & TS_CELL_WORD)
    return block->words[cell >> 1].form;
  if (decimals == 0)
    return TS_FORM_WHOLE;
  if (decimals == 3 && digits >= 1000 && digits < 1000000)
    return cell & TS_CELL_COMMA ? TS_FORM_UNSURE_COMMA : TS_FORM_UNSURE_POINT;
  return cell & TS_CELL_COMMA ? TS_FORM_COMMA : TS_FORM_POINT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsBlock, ts_block_free)
