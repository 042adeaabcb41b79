#include "table/packing.h"

/* How many bytes come before the first that is no digit. */
static inline gint64
count_digits (guint64 digits)
{
  guint64 nondigits = ts_bytes_find_nondigits (digits);
  guint64 ones = ((nondigits - 1) & ~nondigits) >> 7 & TS_EACH_BYTE (1);

  ones += ones >> 32;
  ones += ones >> 16;
  return (gint64) ((ones + (ones >> 8)) & 0xff);
}

/* All bits set if the condition holds. */
#define IF(condition) (-(guint64) (condition))
#define CHOOSE(mask, yes, no) (((yes) & (mask)) | ((no) & ~(mask)))

/* It has no branches, so that the compiler can give each field one lane of a vector. The decimal
 * mark must be @point or @comma. */
static inline __attribute__ ((always_inline)) TsCell
pack (guint64 head, guint64 tail, gint64 length, guint64 point, guint64 comma)
{
  const guint64 is_negative = IF ((head & 0xff) == '-');
  const guint64 middle = head >> 8 | tail << 8;
  const guint64 first = CHOOSE (is_negative, middle, head) ^ TS_EACH_BYTE ('0');
  const guint64 shifted = CHOOSE (is_negative, tail, middle) ^ TS_EACH_BYTE ('0');
  const gint64 n_whole = count_digits (first);
  const gint64 n_unsigned = length + (gint64) is_negative;
  const guint64 has_mark = IF (n_unsigned != n_whole);
  const gint64 n_digits = n_unsigned + (gint64) has_mark;

  const guint64 mark = (first >> (8 * n_whole & 63) & 0xff) ^ '0';
  const guint64 from_mark = has_mark << (8 * n_whole & 63);
  const guint64 digits = CHOOSE (from_mark, shifted, first) << (-8 * n_digits & 63);
  const guint64 number = ts_bytes_join_digits (digits);

  const guint64 has_bad_mark =
      has_mark & (IF (n_digits <= n_whole) | (IF (mark != point) & IF (mark != comma)));
  const guint64 faults = IF (n_whole == 0) | IF (n_digits > TS_MAX_PACKED_DIGITS) | has_bad_mark
                         | (IF ((first & 0xff) == 0) & IF (n_whole > 1))
                         | ts_bytes_find_nondigits (digits) | number >> (32 - TS_CELL_DIGITS_SHIFT);
  const guint64 cell =
      number << TS_CELL_DIGITS_SHIFT | (guint64) (n_digits - n_whole) << TS_CELL_DECIMALS_SHIFT
      | (has_mark & IF (mark == ',') & TS_CELL_COMMA) | (is_negative & TS_CELL_NEGATIVE);

  return faults != 0 ? TS_NOT_PACKED : cell;
}

/* A chosen mark stands for both. */
static guint64
get_mark (const TsVocabulary *vocabulary, char usual)
{
  return (guchar) (vocabulary->decimal_mark != 0 ? vocabulary->decimal_mark : usual);
}

static TsCell
refuse_gap (TsCell cell, const TsVocabulary *vocabulary)
{
  return vocabulary->missing_numbers->len > 0 && cell != TS_NOT_PACKED
                 && ts_vocabulary_is_missing_number (vocabulary, ts_cell_unpack (cell))
             ? TS_NOT_PACKED
             : cell;
}

TS_WIDE_VECTORS static void
pack_all (TsFields *fields, gsize n, guint64 point, guint64 comma)
{
  for (gsize i = 0; i < n; i++)
    fields->cells[i] = pack (fields->heads[i], fields->tails[i],
                             fields->starts[i + 1] - fields->starts[i] - 1, point, comma);
}

void
ts_fields_pack (TsFields *fields, gsize n, const TsVocabulary *vocabulary)
{
  pack_all (fields, n, get_mark (vocabulary, '.'), get_mark (vocabulary, ','));
  for (gsize i = 0; i < n && vocabulary->missing_numbers->len > 0; i++)
    fields->cells[i] = refuse_gap (fields->cells[i], vocabulary);
}

TsCell
ts_cell_pack (const char *text, gsize length, const TsVocabulary *vocabulary)
{
  char padded[TS_MAX_PACKED_LENGTH] = "";

  if (length == 0 || length > TS_MAX_PACKED_LENGTH || !g_ascii_isdigit (text[length - 1]))
    return TS_NOT_PACKED;
  memcpy (padded, text, length);
  return refuse_gap (pack (ts_bytes_load (padded), ts_bytes_load (padded + 2), (gint64) length,
                           get_mark (vocabulary, '.'), get_mark (vocabulary, ',')),
                     vocabulary);
}
