/* Consecutive rows of a table, at four bytes a cell. A short plain decimal is packed into the cell
 * itself, exactly as it was written. Any other cell is an index into its block's list of words.
 * Blocks are read through cursor.h and written through block-writer.h. */

#pragma once

#include "base/number.h"

typedef guint32 TsCell;

#define TS_CELL_WORD 1u /* the other bits are then the word's index */
#define TS_CELL_NEGATIVE 2u
#define TS_CELL_COMMA 4u /* with no decimals: the block's thousands mark is written instead */
#define TS_CELL_DECIMALS_SHIFT 3 /* three bits */
#define TS_CELL_DIGITS_SHIFT 6
#define TS_CELL_TEXT_SIZE 32
#define TS_CELL_EMPTY TS_CELL_WORD /* every block's first word is the empty one */
#define TS_WORD_NO_TEXT G_MAXUINT32

/* A cell that could not be packed: text, a gap or a long number. */
typedef struct
{
  double value;
  guint32 offset; /* in the block's text; TS_WORD_NO_TEXT for a number that never was text */
  TsForm form;
} TsWord;

typedef struct _TsBlock
{
  gsize first_row; /* in its table */
  gsize n_rows;
  gsize width;
  TsCell *cells; /* row by row */
  TsWord *words;
  gsize n_words;
  char *text;
  gsize text_length;
  gboolean borrows_text; /* from a block of the written table */
  char thousands_mark;   /* or 0 if no packed cell has one */
  guint32 *forms;        /* as ts_table_get_forms(), until the block joins a table */
} TsBlock;

void ts_block_free (TsBlock *block);

/* Returns @buffer or the block's own text. */
const char *ts_block_get_text (const TsBlock *block, TsCell cell, char buffer[TS_CELL_TEXT_SIZE]);

/* Indexed by a cell's sign, comma and decimals bits, so that unpacking is one division. */
extern const double ts_cell_divisors[1 << (TS_CELL_DIGITS_SHIFT - 1)];

static inline double
ts_cell_unpack (TsCell cell)
{
  return (int) (cell >> TS_CELL_DIGITS_SHIFT)
         / ts_cell_divisors[(cell >> 1) % G_N_ELEMENTS (ts_cell_divisors)];
}

static inline double
ts_block_get_value (const TsBlock *block, TsCell cell)
{
  return cell & TS_CELL_WORD ? block->words[cell >> 1].value : ts_cell_unpack (cell);
}

/* Of a packed cell. It has no branches, so that a loop over a row can be vectorised. */
static inline TsForm
ts_cell_get_form (TsCell cell)
{
  int decimals = (cell >> TS_CELL_DECIMALS_SHIFT) & 7;
  int digits = cell >> TS_CELL_DIGITS_SHIFT;
  int is_unsure = (decimals == 3) & (digits >= 1000) & (digits < 1000000);
  int form = (is_unsure ? TS_FORM_UNSURE_POINT : TS_FORM_POINT) + ((cell & TS_CELL_COMMA) != 0);

  return decimals == 0 ? TS_FORM_WHOLE : form;
}

G_STATIC_ASSERT (TS_FORM_COMMA == TS_FORM_POINT + 1
                 && TS_FORM_UNSURE_COMMA == TS_FORM_UNSURE_POINT + 1);

static inline TsForm
ts_block_get_form (const TsBlock *block, TsCell cell)
{
  return cell & TS_CELL_WORD ? block->words[cell >> 1].form : ts_cell_get_form (cell);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsBlock, ts_block_free)
