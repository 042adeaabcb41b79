/* The input is one cell. Where the C library reads it as a plain decimal, we must agree to the bit.
 */

#include "fuzz/fuzz.h"

#include "base/number.h"

#include <float.h>
#include <math.h>

/* Far longer cells are words, whatever they hold. */
#define MAX_LENGTH 300

static void
check_against_library (const char *text, gsize length)
{
  g_autofree char *terminated = g_strndup (text, length);
  char *end;
  double expected = g_ascii_strtod (terminated, &end);
  double value;

  if (length == 0 || end != terminated + length || strspn (terminated, "0123456789.eE+-") != length)
    return;

  if (ts_form_is_number (ts_number_parse (text, length, '.', &value)))
    g_assert_cmpfloat (value, ==, expected);
  else
    g_assert_cmpfloat (fabs (expected), >=, FLT_MAX);
}

int
LLVMFuzzerTestOneInput (const uint8_t *bytes, size_t size)
{
  static const char marks[] = { 0, '.', ',' };
  const char *text = (const char *) bytes;

  /* The reader lets no other text through. */
  if (!g_utf8_validate_len (text, size, NULL))
    return 0;

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      double value;
      TsForm form = ts_number_parse (text, size, marks[i], &value);

      g_assert_true (ts_form_is_number (form) ? isfinite ((float) value) : isnan (value));
    }
  if (size <= MAX_LENGTH)
    check_against_library (text, size);
  return 0;
}
