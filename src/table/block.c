#include "table/block.h"

#define SIGNED(power) power, -(power), power, -(power)
const double ts_cell_divisors[] = { SIGNED (1e0), SIGNED (1e1), SIGNED (1e2), SIGNED (1e3),
                                    SIGNED (1e4), SIGNED (1e5), SIGNED (1e6), SIGNED (1e7) };

static const char *
format_exactly (double value, char buffer[TS_CELL_TEXT_SIZE])
{
  if (g_ascii_strtod (g_ascii_formatd (buffer, TS_CELL_TEXT_SIZE, "%.15g", value), NULL) != value)
    g_ascii_formatd (buffer, TS_CELL_TEXT_SIZE, "%.17g", value);
  return buffer;
}

const char *
ts_block_get_text (const TsBlock *block, TsCell cell, char buffer[TS_CELL_TEXT_SIZE])
{
  int decimals = (cell >> TS_CELL_DECIMALS_SHIFT) & 7;
  guint digits = cell >> TS_CELL_DIGITS_SHIFT;
  char mark = cell & TS_CELL_COMMA ? ',' : '.';
  char *p = buffer + TS_CELL_TEXT_SIZE;

  if (cell & TS_CELL_WORD)
    {
      const TsWord *word = &block->words[cell >> 1];

      return word->offset != TS_WORD_NO_TEXT ? block->text + word->offset
                                             : format_exactly (word->value, buffer);
    }
  if (decimals == 0 && (cell & TS_CELL_COMMA))
    {
      decimals = 3;
      mark = block->thousands_mark;
    }
  *--p = '\0';
  for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10)
    {
      if (place == decimals && place > 0)
        *--p = mark;
      *--p = '0' + digits % 10;
    }
  if (cell & TS_CELL_NEGATIVE)
    *--p = '-';
  return p;
}

void
ts_block_free (TsBlock *block)
{
  g_free (block->cells);
  g_free (block->words);
  if (!block->borrows_text)
    g_free (block->text);
  g_free (block->forms);
  g_free (block);
}
