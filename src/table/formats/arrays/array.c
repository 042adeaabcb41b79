#include "table/formats/arrays/array.h"

#include "table/date.h"
#include "table/formats/refusals.h"

#include <math.h>

#define MAX_TEXT_BYTES (1 << 20)

/* The years 1 to 9999. NumPy's "not a time" lies outside them. */
#define FIRST_SECOND (-62135596800.0)
#define LAST_SECOND 253402300799.0

static void
clear_field (gpointer field)
{
  g_free (((TsField *) field)->name);
}

TsArray *
ts_array_new (const char *name)
{
  TsArray *array = g_new0 (TsArray, 1);

  array->name = g_utf8_make_valid (name, -1);
  array->fields = g_array_new (FALSE, FALSE, sizeof (TsField));
  g_array_set_clear_func (array->fields, clear_field);
  return array;
}

void
ts_array_free (TsArray *array)
{
  g_free (array->name);
  g_array_unref (array->fields);
  g_bytes_unref (array->data);
  g_free (array);
}

static gboolean
can_read (const TsField *field)
{
  gboolean is_word = field->size == 2 || field->size == 4 || field->size == 8;

  switch (field->kind)
    {
    case 'b':
    case 'i':
    case 'u':
      return is_word || field->size == 1;
    case 'f':
      return is_word;
    case 'M':
      return field->size == 8 && field->seconds > 0;
    case 'S':
    case 'U':
      return field->size > 0 && field->size <= MAX_TEXT_BYTES;
    default:
      return FALSE;
    }
}

gboolean
ts_array_add_field (TsArray *array, TsField field)
{
  field.offset = array->item_size;
  array->item_size += field.size;
  g_array_append_val (array->fields, field);
  return can_read (&field);
}

gboolean
ts_array_set_data (TsArray *array, GBytes *bytes, gsize offset, GError **error)
{
  gboolean fits = offset <= g_bytes_get_size (bytes);
  gsize size;

  array->n_items = 1;
  for (int i = 0; i < array->n_dimensions; i++)
    fits &= g_size_checked_mul (&array->n_items, array->n_items, array->shape[i]);
  if (!fits || !g_size_checked_mul (&size, array->n_items, array->item_size)
      || size > g_bytes_get_size (bytes) - offset)
    return ts_refuse_damaged (error);
  array->data = g_bytes_new_from_bytes (bytes, offset, size);
  return TRUE;
}

gboolean
ts_array_is_numeric (const TsArray *array)
{
  return array->fields->len == 1 && ts_array_get_field (array, 0)->name == NULL
         && ts_field_is_number (ts_array_get_field (array, 0));
}

gsize
ts_array_get_stride (const TsArray *array, int axis)
{
  gsize stride = 1;

  for (int i = 0; i < array->n_dimensions; i++)
    if (array->by_column ? i < axis : i > axis)
      stride *= array->shape[i];
  return stride;
}

static const guchar *
locate (const TsArray *array, gsize item, const TsField *field)
{
  return (const guchar *) g_bytes_get_data (array->data, NULL) + item * array->item_size
         + field->offset;
}

static guint64
read_bits (const guchar *bytes, gsize size, gboolean big_endian)
{
  guint64 bits = 0;

  for (gsize i = 0; i < size; i++)
    bits = bits << 8 | bytes[big_endian ? i : size - 1 - i];
  return bits;
}

static double
read_half (guint64 bits)
{
  int exponent = (int) (bits >> 10 & 31);
  double fraction = (double) (bits & 1023);
  double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                : exponent == 0 ? ldexp (fraction, -24)
                                : ldexp (fraction + 1024, exponent - 25);

  return bits >> 15 ? -size : size;
}

/* Whoever stored 0.1 in single precision meant 0.1, and not 0.100000001. */
static double
read_single (guint32 bits)
{
  float value;

  memcpy (&value, &bits, sizeof value);
  for (int scale = 1; scale <= 10000000; scale *= 10)
    {
      double rounded = rint ((double) value * scale) / scale;

      if ((float) rounded == value)
        return rounded;
    }
  return value;
}

double
ts_array_get_number (const TsArray *array, gsize item, const TsField *field)
{
  guint64 bits = read_bits (locate (array, item, field), field->size, field->big_endian);
  guint64 sign = G_GUINT64_CONSTANT (1) << (8 * field->size - 1) % 64;
  double value;

  if (field->kind == 'u' || field->kind == 'b')
    return (double) bits;
  if (field->kind != 'f')
    return (double) (gint64) ((bits ^ sign) - sign);
  if (field->size < sizeof value)
    return field->size == 2 ? read_half (bits) : read_single ((guint32) bits);
  memcpy (&value, &bits, sizeof value);
  return value;
}

char *
ts_array_dup_text (const TsArray *array, gsize item, const TsField *field)
{
  const guchar *bytes = locate (array, item, field);
  GString *text;

  if (field->kind == 'S')
    return g_utf8_make_valid ((const char *) bytes,
                              (gssize) strnlen ((const char *) bytes, field->size));
  if (field->kind == 'M')
    {
      double seconds = floor (ts_array_get_number (array, item, field) * field->seconds + 1e-4);

      return seconds >= FIRST_SECOND && seconds <= LAST_SECOND
                 ? ts_date_format (seconds, TRUE, fmod (seconds, TS_SECONDS_PER_DAY) != 0)
                 : g_strdup ("");
    }

  text = g_string_new (NULL);
  for (gsize i = 0; i < field->size; i += 4)
    {
      gunichar c = (gunichar) read_bits (bytes + i, 4, field->big_endian);

      g_string_append_unichar (text, g_unichar_validate (c) ? c : 0xfffd);
    }
  return g_string_free (text, FALSE);
}
